"""Playing a filed match again, to see that its states and events follow from its actions and dice.

What comes out is the rules' own work, so a file can bring in no state that play cannot reach.
"""

from typing import Any

from pydantic import BaseModel, Field, TypeAdapter, ValidationError

from kibitz import jsons
from kibitz.dice.notation import LONGEST_TITLE
from kibitz.engine import COMPUTER, PLAYER, Chance, Event, InputError, Log, Refusal, State
from kibitz.engine.events import SILENT
from kibitz.engine.questions import read_action
from kibitz.engine.state import dump_again
from kibitz.library import open_game
from kibitz.library.games import AnyGame
from kibitz.packs.files import ORIGIN
from kibitz.packs.limits import MOST_PICTURES, check_size, check_stored_art
from kibitz.packs.pictures import ART, digest_of
from kibitz.tables import steps
from kibitz.tables.archive.format import FiledEntry, Hex, MatchFile
from kibitz.tables.archive.seeds import IMPORTED, RESEEDED, MismatchError
from kibitz.tables.clocks import has_own_rule
from kibitz.tables.names import LONGEST_NAME
from kibitz.tables.patches import diff, patched
from kibitz.tables.rolls import carry_out
from kibitz.tables.table import ASIDES, Entry

Fields = dict[str, Any]


class _FiledDice(Chance):
    def __init__(self, draws: list[list[int]]) -> None:
        self.left = draws[::-1]

    def below(self, count: int) -> int:
        _require(bool(self.left), "it needs more dice than are listed")
        _, ways, result = self.left.pop()
        _require(ways == count and result < ways, "it needs other dice than are listed")
        return result


class _Origin(BaseModel):
    """The one file of a pack that Kibitz writes itself, and that its reader takes on trust."""

    workbook: bool = False
    rows: dict[str, int] = {}


class _Asked(BaseModel, strict=True):
    """A roll's action."""

    roll: str
    title: str = Field(max_length=LONGEST_TITLE)
    secret: bool
    name: str = Field("", max_length=LONGEST_NAME)


class _UntrueError(Exception):
    """Says what is wrong with an entry."""


def game_of(match: MatchFile) -> AnyGame:
    """The game of a whole file, with the file's own options and pack."""
    if not match.whole or match.pack is None:
        raise InputError(
            "partial_match",
            "This file has the match only as one viewer saw it, so it cannot be opened. "
            "Download it again after the end (as the game master, if there is one).",
        )
    size = sum(len(name) + len(text) for name, text in match.pack.items())
    check_size("The match file's pack", size, len(match.pack.keys() - {ORIGIN, ART}))
    try:
        _Origin.model_validate_json(match.pack.get(ORIGIN, "{}"), strict=True)
    except ValidationError:
        raise InputError("bad_match", f'The match file\'s "pack.{ORIGIN}" is damaged.') from None
    _check_art(match.pack, match.pictures)
    return open_game(match.game, match.options, match.pack)


def _check_art(pack: dict[str, str], pictures: dict[str, bytes]) -> None:
    check_stored_art(sum(map(len, pictures.values())))
    try:
        digests = TypeAdapter(dict[str, Hex]).validate_json(pack.get(ART, "{}"), strict=True)
    except ValidationError:
        raise InputError("bad_match", f'The match file\'s "pack.{ART}" is damaged.') from None
    for path, digest in digests.items():
        if digest_of(pictures.get(digest, b"")) != digest or len(digests) > MOST_PICTURES:
            problem = f'The match file\'s picture "{path[:60]}" is missing or damaged.'
            raise InputError("bad_match", problem)


def retrace(
    match: MatchFile, trusting: bool = False, *, word_for_word: bool = False
) -> tuple[list[Entry], Fields]:
    """The log, and the last state. ``trusting`` runs no rule, and takes the states as filed.

    The log has the events that the rules give today, which may tell the same match in other
    words than the file does. ``word_for_word`` refuses that.
    """
    game = game_of(match)
    entries: list[Entry] = []
    past: list[Fields] = []
    heads = [entry.parent for entry in match.entries[1:]] + [match.head]
    filed: Any = None
    state: Any = None
    leavers = 0
    for entry, head in zip(match.entries, heads, strict=True):
        try:
            _check_links(entry, head)
            change = entry.change or {}
            filed = change["whole"] if "whole" in change else patched(filed, change["patch"])
            if trusting or entry.state_version > game.state_version:  # which load refuses
                state, events = game.load(filed, entry.state_version), _filed_events(entry)
            else:
                earlier = game.load(past[head]) if entry.kind == "undo" else None
                state, events = _play(game, entry, state, earlier, filed, leavers)
                if word_for_word:
                    _require(events == _filed_events(entry), "it leads to other events than filed")
            whole = entry.seq % steps.WHOLE_STATE_EVERY == 0
            fields = state.dump() if whole else dump_again(state, past[-1])
            if fields == filed:
                filed = fields  # so that the next two share all that does not change
            elif not trusting:
                same = game.load(filed, entry.state_version).dump() == fields
                _require(same, "it leads to another state than is filed")
        except Exception as error:  # the file's fault, whatever it is that trips over it
            if isinstance(error, InputError) and error.code == "newer_format":
                raise
            raise MismatchError(_explain(match, entry, error)) from None
        change = {"whole": fields} if whole else {"patch": diff(past[-1], fields)}
        past.append(fields)
        leavers += entry.kind == "resign"
        entries.append(_entry(entry, events, change, game.state_version))
    return entries, state.dump()


def _filed_events(entry: FiledEntry) -> list[Fields]:
    return [event.model_dump(exclude_unset=True) for event in entry.events]


def _check_links(entry: FiledEntry, head: int) -> None:
    _require(entry.change is not None and entry.dice is not None, "its state or dice are missing")
    _require(entry.parent < max(entry.seq, 1), "it follows a later entry")
    if entry.kind == "undo":
        _require(head < entry.seq, "it goes back to a later entry")
    else:
        _require(head == (entry.parent if entry.kind in ASIDES else entry.seq), "none follows it")


def _play(
    game: AnyGame,
    entry: FiledEntry,
    state: State[Any],
    earlier: State[Any] | None,
    filed: Fields,
    leavers: int,
) -> tuple[State[Any], list[Fields]]:
    dice, log = _FiledDice(entry.dice or []), Log()
    if entry.kind == "start":
        people = sum(role != COMPUTER for role in filed["roster"])
        state = game.start(game.roster(people), dice, log)
    elif earlier is not None:
        _require(
            len(filed["roster"]) <= max(len(state.roster), len(earlier.roster)), "seats appear"
        )
        for _ in filed["roster"][len(earlier.roster) :]:
            earlier.join(dice, SILENT)
        earlier.after_undo(state)
        state = earlier
    elif entry.kind == "roll":
        _require((entry.seat or 0) < len(state.roster), "there is no such seat")
        carry_out(_Asked.model_validate(entry.action).model_dump(), entry.seat, dice, log)
    elif entry.kind != "reseed":
        _apply(state, entry, dice, log, leavers)
    _require(not dice.left, "it needs fewer dice than are listed")
    if entry.kind in ("undo", "reseed"):
        return state, _own_events(entry)
    return state, jsons.loads(jsons.dumps([_as_filed(event) for event in log.events]))


def _as_filed(event: Event) -> Fields:
    parts = {"key": event.key, "args": event.args, "only": event.only, "but": event.but}
    return {name: part for name, part in parts.items() if part is not None}


def _apply(state: State[Any], entry: FiledEntry, dice: Chance, log: Log, leavers: int) -> None:
    seat = entry.seat
    _require(state.result is None, "the match was over")
    if entry.kind == "join":
        room = steps.has_room(state, leavers)
        _require(room and seat == len(state.roster), "there was no seat to take")
        state.join(dice, log)
    elif seat is None or seat >= len(state.roster):
        raise _UntrueError("there is no such seat")
    elif entry.kind == "action":
        state.apply(seat, read_action(state, seat, entry.action), dice, log)
    elif entry.kind == "timeout":
        _require(has_own_rule(state) and seat in state.acting(), "no clock ran")
        state.time_out(seat, dice, log)
    else:
        _require(state.roster[seat] == PLAYER, "only a player can resign")
        state.resign(seat, dice, log)


def _own_events(entry: FiledEntry) -> list[Fields]:
    """Those of an undo or a new seed are the table's, and public. ``check_dice`` reads a swap's."""
    keys = [event.key for event in entry.events]
    swaps = keys[1:] if entry.kind == "undo" else keys
    _require(swaps in ([], [RESEEDED], [IMPORTED]), "it has events that no table makes")
    own: list[Fields] = [{"key": event.key, "args": event.args} for event in entry.events]
    if entry.kind == "undo":
        _require(keys[:1] in (["undone"], ["rewound"]), "it does not tell of the undo")
        own[0]["args"] = {"seat": entry.seat}
    return own


def _entry(entry: FiledEntry, events: list[Fields], change: Fields, version: int) -> Entry:
    return Entry(
        seq=entry.seq,
        kind=entry.kind,
        seat=entry.seat,
        action_id=None,
        action=entry.action if entry.kind in ("action", "roll") else None,
        dice=entry.dice or [],
        events=events,
        change=change,
        state_version=version,
        parent=entry.parent,
        clocks=[],
        at=entry.at,
    )


def _require(condition: bool, otherwise: str) -> None:
    if not condition:
        raise _UntrueError(otherwise)


def _explain(match: MatchFile, entry: FiledEntry, error: Exception) -> str:
    why = str(error) if isinstance(error, _UntrueError) else f"{type(error).__name__}: {error}"
    if isinstance(error, Refusal) and error.code == "state_changed":
        why = f"its state cannot be read, as {error.details['problem']}"
    return (
        f"Entry {entry.seq} does not follow from the rules of {match.game}: {why[:200]}. "
        "The file was edited, or the rules have changed since the match was played. "
        "If it is the rules, whoever runs the server can open it with: kibitz import --trust FILE"
    )
