"""What the table shades as a piece's reach. Every push needs it for every piece."""

from kibitz.games.tactics.army import Piece
from kibitz.games.tactics.board import SQUARES, Square
from kibitz.games.tactics.combat import in_range
from kibitz.games.tactics.movement import destinations
from kibitz.games.tactics.position import BATTLE, Position


def reach(position: Position, piece: Piece) -> list[Square]:
    """The squares that the piece could hit in its next turn, as the board stands."""
    if position.phase != BATTLE or piece.asleep:
        return []
    origins = [piece.square, *destinations(position, piece)]
    squares = []
    for square in SQUARES:
        for origin in origins:
            if in_range(position, piece, origin, square):
                squares.append(square)
                break
    return squares
