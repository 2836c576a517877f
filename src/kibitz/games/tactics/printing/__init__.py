"""FGA Tactics on paper: a board for each map, tokens, piece cards and the rules."""

from collections.abc import Sequence

from kibitz.engine.printing import CARD, Component, Cutouts, Piece, Printer, Say
from kibitz.games.tactics.printing.boards import board
from kibitz.games.tactics.printing.pieces import TOKEN, armies, markers, piece_card
from kibitz.games.tactics.printing.reference import reference, rosters
from kibitz.games.tactics.rules.numbers import Numbers
from kibitz.games.tactics.schema import Pack


class TacticsPrinter(Printer):
    """Either player can field any course."""

    def __init__(self, pack: Pack, numbers: Numbers) -> None:
        self._pack, self._numbers = pack, numbers

    def components(self, say: Say) -> Sequence[Component]:
        pack, numbers = self._pack, self._numbers
        cards = [
            Piece(piece_card(kind, say), 1 if kind.course else 2, row=row, label=f"kind.{kind.id}")
            for kind, row in zip(numbers.kinds, pack.pieces, strict=True)
        ]
        return [
            reference(numbers, say),
            rosters(numbers, say),
            Cutouts(say("print.cards"), CARD, cards),
            Cutouts(say("print.armies"), (TOKEN, TOKEN), armies(numbers, say)),
            Cutouts(say("print.markers"), (TOKEN, TOKEN), markers(pack, numbers, say)),
            *(board(pack, place, say) for place in pack.maps),
        ]
