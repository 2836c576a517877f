"""Which entries of a log are moves worth telling, and which of their events tell them."""

from collections.abc import Sequence
from typing import Any

from kibitz.engine import State
from kibitz.library.messages import DEFAULT_LANGUAGE, read_catalogue
from kibitz.tables import views
from kibitz.tables.table import Entry

ROUTINE = "review.routine"
"""In a game's catalogue: the events that are only upkeep, such as a turn's beginning."""


class Highlighter:
    """For one viewer of a match that has come to ``state``."""

    def __init__(self, state: State[Any], viewer: int) -> None:
        self._state = state
        self._viewer = viewer
        words = read_catalogue(state.game.folder() / "locale" / f"{DEFAULT_LANGUAGE}.po")
        self._routine = str(words.get(ROUTINE, "")).split()

    def heard(self, entry: Entry) -> list[dict[str, Any]]:
        """All of its events that reached the viewer."""
        events: list[dict[str, Any]] = views.entry_seen(entry, self._state, self._viewer)["events"]
        return events

    def highlights(self, entry: Entry) -> list[dict[str, Any]]:
        """What was done, and what came of it."""
        return [event for event in self.heard(entry) if event["key"] not in self._routine]

    def is_move(self, entry: Entry) -> bool:
        """Whether a seat did something of which there is anything to tell."""
        told = bool(self.highlights(entry)) or not entry.events
        return told and entry.kind in ("action", "timeout")

    def is_played_out(self, last: Entry) -> bool:
        """Whether a player's move or the dice ended the match, and not a referee's mere word."""
        if last.seat is None or last.kind != "action":
            return False
        return bool(last.dice) or not self._state.is_referee(last.seat)


def end_of_set_up(entries: Sequence[Entry], blank: int) -> int:
    """The place of the first entry after the set-up, or 0 in a game that has none.

    A game's ``evaluate`` has nothing to say of its set-up, which is the first ``blank`` entries,
    and then jumps, though nothing has happened. Unlike a quiet opening, a set-up ends with a kind
    of action that does not come again.
    """
    if not 1 < blank < len(entries):
        return 0
    later = {_kind(entry) for entry in entries[blank + 1 :] if entry.kind == "action"}
    return 0 if _kind(entries[blank - 1]) in later else blank + 1


def _kind(entry: Entry) -> str:
    return str(entry.action.get("type")) if entry.action else entry.kind
