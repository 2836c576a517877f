"""The part of a look-up that runs a game's code, and so runs in a worker. Answers are JSON."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, Self

from kibitz import jsons
from kibitz.engine import SPECTATOR, Action, SeededChance, State, sample_actions
from kibitz.engine.time_limit import ANSWER_SECONDS, within
from kibitz.library import open_game
from kibitz.tables import views
from kibitz.tables.card_sources import add_sources
from kibitz.tables.choices import choices
from kibitz.tables.luck import Faces, Luck
from kibitz.tables.table import Entry, Table, UnparsedEntry, parsed

MOST_ACTIONS = 200


@dataclass(frozen=True)
class StoredState:
    """A table's game and state, as data that can be sent to a worker."""

    game: str
    options: dict[str, Any]
    pack: dict[str, str]
    fields: dict[str, Any]
    state_version: int
    seq: int

    @classmethod
    def of(cls, table: Table) -> Self:
        """The table as it stands."""
        game = table.game
        pack = dict(game.pack_files)
        return cls(game.id, game.settings, pack, table.fields, table.state_version, table.seq)

    def load(self) -> State[Any]:
        """The state."""
        return open_game(self.game, self.options, self.pack).load(self.fields, self.state_version)


def list_actions(stored: StoredState, seat: int) -> bytes:
    """The seat's legal actions, or a sample of them."""
    state, chance = stored.load(), SeededChance(stored.seq)
    return _in_time(lambda: sample_actions(state, seat, chance, MOST_ACTIONS))


def list_choices(stored: StoredState, seat: int, partial: Action) -> bytes:
    """What may be added to a half-built action."""
    state = stored.load()

    def listed() -> dict[str, Any]:
        root = choices(state, seat, partial)
        if not state.game.has_own_table():
            add_sources(state, seat, partial, root)
        return {"seq": stored.seq, **root}

    return _in_time(listed)


def draw_frames(
    stored: StoredState,
    viewer: int,
    entries: Sequence[Entry],
    first: int,
    scene: views.Scene | None,
) -> bytes:
    """What the viewer saw at each entry from ``first``. The entries begin at a whole state."""
    game, frames = open_game(stored.game, stored.options, stored.pack), []
    for entry, fields in views.history(entries):
        if entry.seq >= first:
            state = game.load(fields, entry.state_version)
            seen_by = viewer if viewer < len(state.roster) else SPECTATOR  # before a late join
            frames.append(
                views.entry_seen(entry, state, seen_by) | views.frame(state, seen_by, scene)
            )
    return jsons.dumps(frames)


def count_dice(stored: StoredState, viewer: int, entries: Sequence[UnparsedEntry]) -> Faces:
    """The dice that the viewer knows of in these entries, after the first: a whole state."""
    luck = Luck(stored.load(), viewer)
    for before, (entry, fields) in pairwise(views.history(map(parsed, entries))):
        luck.count(entry, fields, before)
    return luck.faces


def _in_time(work: Callable[[], object]) -> bytes:
    return jsons.dumps(within(ANSWER_SECONDS, work))
