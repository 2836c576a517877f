"""What each seat has rolled, against what fair dice give.

Until the end it is counted from the events that the viewer was told, so it holds no secret.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from math import sqrt
from typing import Any, Protocol, runtime_checkable

from kibitz.engine import SILENT, SPECTATOR, Chance, Event, Flow, State, play
from kibitz.engine.declarations import record_shape
from kibitz.engine.state import masked
from kibitz.errors import GameError, Refusal
from kibitz.tables.table import Entry

Roll = tuple[int, int, int, int]
"""Whose die it was, its lowest face, its highest, and the face that it showed."""
Faces = defaultdict[tuple[int, int, int], Counter[int]]
"""How often each face has shown, by the first three of those."""
Moment = tuple[Entry, dict[str, Any]]
"""An entry of the log, with the stored state after it."""


@runtime_checkable
class ReadsRolls(Protocol):
    """A presenter that can tell dice from other draws, and knows whose each is."""

    def rolls(
        self, state: Any, mover: int, events: Sequence[Event], draws: Sequence[list[int]]
    ) -> Iterable[Roll]:
        """The table's dice in the events of one move. Real dice are left out.

        ``draws`` are the move's ``[n, ways, result]``, or none if any of it was whispered.
        """


class Luck:
    """One viewer's count of the dice. Rolls that were undone count too, as they were rolled."""

    def __init__(self, state: State[Any], viewer: int) -> None:
        self._game = state.game
        self._viewer = viewer
        self._over = state.result is not None
        self._hears_all = self._over or state.is_referee(viewer)
        self._presenter = state.game.presenter()
        self.faces: Faces = defaultdict(Counter)

    def count(self, entry: Entry, fields: dict[str, Any], before: Moment) -> None:
        """Add an entry of the log, given the stored state after it, and the one before."""
        if entry.dice and entry.seat is not None and entry.kind in ("action", "timeout", "roll"):
            for seat, low, high, face in self._rolls(entry, entry.seat, fields, before):
                if low < high:
                    self.faces[seat, low, high][face] += 1

    def _rolls(
        self, entry: Entry, mover: int, fields: dict[str, Any], before: Moment
    ) -> Iterable[Roll]:
        events = entry.loaded_events()
        whispered = any(event.only is not None for event in events)
        if entry.kind == "roll":
            is_known = events[0].reaches(self._viewer, self._hears_all)
            return [(mover, 1, ways, result + 1) for _, ways, result in entry.dice if is_known]
        if isinstance(self._presenter, ReadsRolls):
            then = self._game.load(fields, entry.state_version)  # as pieces may change hands
            heard = [event for event in events if event.reaches(self._viewer, self._hears_all)]
            known = then if then.knows_all(SPECTATOR) else masked(then, SPECTATOR)
            return self._presenter.rolls(known, mover, heard, [] if whispered else entry.dice)
        if (whispered or _has_secrets(self._game.state_type)) and not self._over:
            return ()
        if record_shape(self._game.state_type).zoned:
            return _dice_among_cards(
                self._game.load(before[1], before[0].state_version), entry, mover
            )
        return _draws(mover, entry.dice)


class _DiceWatcher(Chance):
    """Gives a move its draws again, and notes those that it asks for as dice."""

    def __init__(self, draws: list[list[int]]) -> None:
        self._draws = iter(draws)
        self.rolls: list[tuple[int, int, int]] = []

    def below(self, count: int) -> int:
        _, ways, result = next(self._draws, (0, 0, 0))
        if ways != count:
            raise GameError("The rules have changed since this move.")
        return result

    def between(self, low: int, high: int) -> int:
        face = low + self.below(high - low + 1)
        self.rolls.append((low, high, face))
        return face

    def die(self, sides: int) -> int:
        return self.between(1, sides)


def by_seat(counts: Iterable[Faces]) -> list[dict[str, Any]]:
    """The figures of each seat that has rolled, over several parts of a log."""
    total: Faces = defaultdict(Counter)
    for count in counts:
        for die, faces in count.items():
            total[die] += faces
    return [
        {"seat": seat, **_figures([(low, high, faces) for (_, low, high), faces in dice])}
        for seat, dice in groupby(sorted(total.items()), lambda each: each[0][0])
    ]


def _has_secrets(kind: type) -> bool:
    """A sealed choice is none, as it is carried out only once it is shown."""
    fields = record_shape(kind).fields
    own = [each for each in fields if not (issubclass(kind, Flow) and each.name == "sealed")]
    return any(not each.public or each.shape.secretive for each in own)


def _dice_among_cards(state: State[Any], entry: Entry, mover: int) -> list[Roll]:
    """The log does not say what a draw was for, so the move is made again from its state."""
    watcher = _DiceWatcher(entry.dice)
    try:
        if entry.kind == "timeout":
            state.time_out(mover, watcher, SILENT)
        else:
            play(state, mover, entry.action or {}, watcher, SILENT)
    except (GameError, Refusal):
        return []
    return [(mover, *roll) for roll in watcher.rolls]


def _draws(mover: int, dice: list[list[int]]) -> Iterator[Roll]:
    """With no word from the game, each draw is the mover's die, unless it is part of a shuffle."""
    shuffled = set()
    for at in reversed(range(len(dice) - 1)):
        ways, following = dice[at][1], dice[at + 1][1]
        if ways == following + 1 and (following == 2 or at + 1 in shuffled):
            shuffled |= {at, at + 1}
    for at, (_, ways, result) in enumerate(dice):
        if at not in shuffled:
            yield mover, 1, ways, result + 1


def _figures(dice: list[tuple[int, int, Counter[int]]]) -> dict[str, Any]:
    variance = sum(faces.total() * ((high - low + 1) ** 2 - 1) / 12 for low, high, faces in dice)
    return {
        "rolls": sum(faces.total() for _, _, faces in dice),
        "total": sum(face * times for _, _, faces in dice for face, times in faces.items()),
        "expected": sum(faces.total() * (low + high) / 2 for low, high, faces in dice),
        "deviation": round(sqrt(variance), 3),
        "dice": [
            {"low": low, "high": high, "faces": sorted(faces.items())} for low, high, faces in dice
        ],
    }
