"""Everything that is sent to a viewer is made here, from what that viewer may see."""

from collections.abc import Iterable, Iterator
from typing import Any, Literal

from kibitz.engine import SPECTATOR, State
from kibitz.engine.presenting.panels import as_data
from kibitz.engine.state import masked
from kibitz.tables.dice import seed_hash
from kibitz.tables.patches import patched
from kibitz.tables.steps import may_undo
from kibitz.tables.table import Entry, Note, Table

Scene = Literal["panels", "details"]
"""What a page draws from: the generic table's panels, or the details for a game's own."""


def snapshot(table: Table, viewer: int, scene: Scene | None = None) -> dict[str, Any]:
    """The table now."""
    return common_part(table) | own_part(table, viewer, scene)


def common_part(table: Table) -> dict[str, Any]:
    """What a snapshot says to every viewer alike."""
    state = table.state
    return {
        "id": table.id,
        "game": table.game.id,
        "options": table.game.settings,
        "seq": table.seq,
        "head": table.head,
        "seats": seats_seen(table),
        "waiting": table.waiting,
        **_clocks_seen(table),
        "advice": table.advice,
        "has_secrets": state.hides_from(SPECTATOR),
        "seed_hash": seed_hash(table.seed),
        "seed": table.seed if state.result else None,
        "rematch": table.rematch,
    }


def own_part(table: Table, viewer: int, scene: Scene | None) -> dict[str, Any]:
    """The rest of it."""
    state, is_seated = table.state, viewer != SPECTATOR
    seen = frame(state, viewer, scene)
    seen["seat"] = viewer if is_seated else None
    seen["may_undo"] = is_seated and may_undo(table, viewer)
    seen["may_intervene"] = is_seated and not state.result and state.may_intervene(viewer)
    return seen


def summary(table: Table) -> dict[str, Any]:
    """What a list of tables says of one. Anybody may see it."""
    result = table.state.result
    return {
        "id": table.id,
        "game": table.game.id,
        "seats": seats_seen(table),
        "acting": table.state.acting(),
        "winners": result and result.winners,
        "waiting": table.waiting,
        **_clocks_seen(table),
        "rematch": table.rematch,
    }


def seats_seen(table: Table) -> list[dict[str, Any]]:
    """Who holds each seat."""
    return [
        {
            "role": role,
            "controller": seat.controller,
            "name": seat.name,
            "claimed": seat.claimed,
            "arrived": seat.arrived,
            "former": seat.former,
            "quiet": seat.quiet,
            "stand_in": seat.stand_in,
            "left": seat.left_at is not None,
        }
        for role, seat in zip(table.state.roster, table.seats, strict=True)
    ]


def _clocks_seen(table: Table) -> dict[str, Any]:
    stopped, deadlines = table.pace.paused_at, {str(c.seat): c.deadline for c in table.clocks}
    return {
        "turn_seconds": table.turn_seconds,
        "deadlines": {} if stopped else deadlines,
        "paused": {seat: at - stopped for seat, at in deadlines.items()} if stopped else None,
        "deserted": table.state.result is None and table.is_deserted,
    }


def frame(state: State[Any], viewer: int, scene: Scene | None) -> dict[str, Any]:
    """The match at one moment."""
    view = state.view(viewer)
    seen = {"view": view, "acting": state.acting(), "result": view["result"]}
    if scene is not None:
        presenter = state.game.presenter()
        known = masked(state, viewer)  # so that no presenter can leak a secret
        if scene == "panels":
            seen["scene"] = [as_data(panel) for panel in presenter.panels(known, viewer)]
        else:
            seen["scene"] = presenter.details(known, viewer)
    return seen


def entry_seen(entry: Entry, state: State[Any], viewer: int) -> dict[str, Any]:
    """An entry of the log, without its action, its dice or the events meant for others."""
    events = entry.events
    if not _are_public(events):
        referee, loaded = state.is_referee(viewer), entry.loaded_events()
        events = [{"key": e.key, "args": e.args} for e in loaded if e.reaches(viewer, referee)]
    return {"seq": entry.seq, "kind": entry.kind, "parent": entry.parent, "events": events}


def entry_to_push(entry: Entry, state: State[Any], viewer: int) -> dict[str, Any]:
    """The same, marked ``secret`` if the viewer hears anything in it that a spectator does not."""
    seen = entry_seen(entry, state, viewer)
    if seen["events"] is not entry.events:
        referee, loaded = state.is_referee(viewer), entry.loaded_events()
        if any(e.reaches(viewer, referee) and not e.reaches(SPECTATOR) for e in loaded):
            seen["secret"] = True
    return seen


def _are_public(events: Iterable[dict[str, Any]]) -> bool:
    """Whether each has just a key and arguments, and so no audience."""
    for event in events:
        if "only" in event or "but" in event:
            return False
    return True


def note_seen(note: Note) -> dict[str, Any]:
    """A note, without its sender's id for it."""
    return {"number": note.number, "key": note.key, "args": note.args, "at": note.at}


def history(entries: Iterable[Entry]) -> Iterator[tuple[Entry, dict[str, Any]]]:
    """Each entry with the stored state after it. The first must hold a whole state."""
    fields: dict[str, Any] = {}
    for entry in entries:
        change = entry.change
        fields = change["whole"] if "whole" in change else patched(fields, change["patch"])
        yield entry, fields
