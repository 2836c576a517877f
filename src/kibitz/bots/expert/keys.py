"""The keys under which a solution keeps its moves. Each is made only of what a seat knows."""

from hashlib import blake2b
from typing import Any, Final

from kibitz import jsons
from kibitz.engine.choices import Answers
from kibitz.engine.events import SPECTATOR, Event
from kibitz.engine.items import plain
from kibitz.engine.state import State, knowledge

KEY_BYTES: Final = 8
NOBODY: Final = -1


def position_key(state: State[Any], seat: int) -> bytes:
    """Where no seat knows more than a spectator: the position, and who is to move in it."""
    return _digest([seat, knowledge(state, SPECTATOR)])


def view_key(state: State[Any], seat: int, actions: list[Answers]) -> bytes:
    """What a seat sees and may do, with no memory of how that came about."""
    return _digest([seat, state.view(seat), plain(actions)])


def first_trails(state: State[Any], events: list[Event]) -> list[bytes]:
    """Each seat's trail once the match is set up. A trail sums up all that it has seen and done."""
    return longer_trails([b""] * len(state.roster), NOBODY, None, events, state)


def longer_trails(
    trails: list[bytes], mover: int, action: object, events: list[Event], after: State[Any]
) -> list[bytes]:
    """The trails after a move. ``action`` is as JSON has it, and only the mover knows it."""
    longer = []
    for seat, trail in enumerate(trails):
        heard = [[event.key, event.args] for event in events if event.reaches(seat)]
        done = action if seat == mover else None
        longer.append(_digest([seat, trail.hex(), mover, done, heard, after.view(seat)]))
    return longer


def _digest(data: object) -> bytes:
    return blake2b(jsons.dumps_sorted(data), digest_size=KEY_BYTES).digest()
