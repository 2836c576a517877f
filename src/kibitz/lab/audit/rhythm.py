"""How matches unfold: the decisions in a turn, the figures of each round, and the final scores."""

from collections import Counter
from dataclasses import dataclass, field
from statistics import fmean
from typing import Any

from kibitz.builds import errors_ignored
from kibitz.engine import SPECTATOR, State
from kibitz.lab.matches import Outcome
from kibitz.lab.tally import WIN, Sum, sums

MOST_ROUNDS = 80
NOBODY = -1


@dataclass
class Rhythm:
    """A turn lasts while one player decides alone, within a round. A forced move is no decision."""

    decisions_a_turn: Counter[int] = field(default_factory=Counter)
    breadths: Counter[int] = field(default_factory=Counter)
    """How many different actions a decision was among."""
    scores: Counter[int] = field(default_factory=Counter)
    margins: Counter[int] = field(default_factory=Counter)
    """Between the best score and the next."""
    by_round: dict[tuple[str, int], Sum] = field(default_factory=sums)
    """In parts of ``WIN``, as each round begins: a ``metric/NAME``, or a ``field/NAME``'s mean."""


class RhythmKeeper:
    """A game with no ``round`` has one each time that play comes back to its first mover."""

    def __init__(self) -> None:
        self.rhythm = Rhythm()
        self.begin()

    def begin(self) -> None:
        """Another match."""
        self._first = self._mover = NOBODY
        self._decisions = self._laps = self._round = 0
        self._has_waited = False

    def wait(self) -> None:
        """A move of the computer or the referee. Without rounds, it ends a lone player's turn."""
        self._has_waited = True

    def count(self, state: State[Any], seat: int, breadth: int) -> None:
        """A player's move."""
        self._first = seat if self._first == NOBODY else self._first
        declared = getattr(state, "round", None)
        declared = declared if isinstance(declared, int) and declared > 0 else 0
        is_alone_again = self._has_waited and len(state.players()) == 1
        is_later = declared != self._round if declared else is_alone_again
        if is_later or seat != self._mover or len(state.acting()) > 1:
            self._end_turn()
            self._laps += seat == self._first
        self._mover, self._has_waited = seat, False
        if breadth > 1:
            self._decisions += 1
            self.rhythm.breadths[breadth] += 1
        earlier, self._round = self._round, declared or self._laps
        if earlier != self._round <= MOST_ROUNDS:
            for name, value in _figures(state).items():
                self.rhythm.by_round[name, self._round].add(round(WIN * value))

    def end(self, outcome: Outcome) -> None:
        """The match that was followed."""
        self._end_turn()
        if scores := outcome.result.scores:
            ranked = sorted((round(scores[seat]) for seat in outcome.state.players()), reverse=True)
            self.rhythm.scores.update(ranked)
            self.rhythm.margins.update(ranked[0] - each for each in ranked[1:2])

    def _end_turn(self) -> None:
        if self._mover != NOBODY:
            self.rhythm.decisions_a_turn[self._decisions] += 1
        self._decisions = 0


def _figures(state: State[Any]) -> dict[str, float]:
    """Of the fields, those that a spectator sees, with a number for each seat."""
    figures: dict[str, float] = {}
    for name, held in state.view(SPECTATOR).items():
        if isinstance(held, list) and len(held) == len(state.roster) and name != "waiting":
            own = [held[seat] for seat in state.players()]
            if {*map(type, own)} <= {int, float}:
                figures[f"field/{name}"] = fmean(own)
    with errors_ignored():  # a game need only give its metrics at the end
        figures |= {f"metric/{name}": float(value) for name, value in state.metrics().items()}
    return figures
