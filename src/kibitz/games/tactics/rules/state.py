"""Everything on the table."""

from typing import Any, Final, cast, final

from kibitz.engine import Derived, Public, Record, State
from kibitz.games.tactics.rules.army import Army, Piece
from kibitz.games.tactics.rules.board import SQUARES, Square
from kibitz.games.tactics.rules.numbers import Ability, Map, Numbers, Obstacle

COURSES: Final = "courses"
DEPLOYMENT: Final = "deployment"
BATTLE: Final = "battle"

_EMPTY_BOARD: Final[list[Piece | Obstacle | None]] = [None] * len(SQUARES)


@final
class Balloon(Record):
    """Left by a piece of ``seat``. It stays through this many more of that seat's turns."""

    square: Public[Square]
    seat: Public[int]
    ability: Public[Ability]
    turns: Public[int]

    def __init__(self, square: Square, seat: int, ability: Ability, turns: int) -> None:
        self.square = square
        self.seat = seat
        self.ability = ability
        self.turns = turns


class Position(State[Any]):
    """The fields of a match, and who stands where."""

    phase: Public[str] = COURSES
    mover: Public[int] = 0
    turn: Public[int] = 0  # battle turns played, by both sides together
    quiet_turns: Public[int] = 0  # of those, the latest in a row with no damage
    map: Public[Map]
    armies: Public[list[Army]]
    obstacles: Public[dict[Square, Obstacle]]
    balloons: Public[list[Balloon]]
    numbers: Derived[Numbers]
    cells: Derived[list[Piece | Obstacle | None]]

    def __init__(self, game: Any, roster: tuple[str, ...], armies: list[Army]) -> None:
        """Call ``derive`` once the fields are as they should be."""
        super().__init__(game, roster)
        self.map = game.numbers.map
        self.armies = armies
        self.obstacles = {}
        self.balloons = []

    def derive(self) -> None:
        self.numbers = self.game.numbers
        self.cells = _EMPTY_BOARD.copy()
        for square, obstacle in self.obstacles.items():
            self.cells[square.index] = obstacle
        for army in self.armies:
            for piece in army.pieces:
                self.cells[piece.square.index] = piece
        self.count_bonuses()

    def count_bonuses(self) -> None:
        """Work out the numbers of both armies' pieces."""
        for army in self.armies:
            army.standoff_range = self.numbers.standoff_range(self.quiet_turns)
            army.count_bonuses(self.numbers)

    def is_free(self, square: Square) -> bool:
        """Whether no piece and no obstacle is there."""
        return self.cells[square.index] is None

    def piece_at(self, square: Square) -> Piece:
        """The piece that is known to be there."""
        return cast("Piece", self.cells[square.index])

    def allies(self, piece: Piece) -> list[Piece]:
        """The pieces of its side, itself included."""
        return self.armies[piece.seat].pieces

    def enemies(self, piece: Piece) -> list[Piece]:
        """The pieces of the other side."""
        return self.armies[1 - piece.seat].pieces

    def balloon_at(self, square: Square) -> Balloon | None:
        """The balloon there, if any."""
        for balloon in self.balloons:
            if balloon.square is square:
                return balloon
        return None
