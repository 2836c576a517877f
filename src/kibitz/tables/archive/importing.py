"""Seating a filed match at a table of its own, with new tokens."""

import gc
import pickle
import time
from dataclasses import dataclass, replace
from typing import Any, Literal

from kibitz import jsons
from kibitz.engine import COMPUTER, InputError
from kibitz.library import open_game
from kibitz.packs.pictures import listed, with_pictures
from kibitz.storage.packing import packed
from kibitz.tables import seating, steps
from kibitz.tables.archive.format import read_match
from kibitz.tables.archive.retrace import game_of, retrace
from kibitz.tables.archive.seeds import IMPORTED, MismatchError, check_dice
from kibitz.tables.dice import new_seed, seed_hash
from kibitz.tables.table import HUMAN, Change, Entry, Note, Pace, Seat, Table, TurnSeconds

ROWS_A_PAGE = 400


@dataclass(frozen=True)
class Checked:
    """A match that adds up, as data that a worker can hand back."""

    game: str
    options: dict[str, Any]
    pack: dict[str, str]
    pictures: dict[str, bytes]
    seats: list[tuple[str, str | None]]
    fields: dict[str, Any]
    entries: list[Entry]
    notes: list[Note]
    former: list[list[dict[str, Any]]]
    """Each seat's earlier holders."""
    seq: int
    note_count: int
    head: int
    seed: str | None
    seed_hash: str
    drawn: int
    advice: bool
    turn_seconds: TurnSeconds | None
    left_at: dict[int, int]
    """By seat, where its holder left."""


@dataclass(frozen=True)
class Page:
    """Some rows of a log or of its notes, pickled, so that a server can take in a few at a time.

    Lists and dicts are already written as JSON, in bytes.
    """

    of: Literal["entries", "notes"]
    rows: bytes


def check_match(data: bytes, trusting: bool = False) -> Checked:
    """Read a file, check its dice, and play it through. A stranger's file needs a worker."""
    match = read_match(data)
    game = game_of(match)
    last = check_dice(match)[-1]
    entries, fields = retrace(match, trusting)
    state = game.load(fields)
    if len(match.seats) != len(state.roster):
        raise MismatchError(f"The match has {len(state.roster)} seats, not {len(match.seats)}.")
    if (match.seed is None) != (state.result is None) or match.drawn is None:
        raise MismatchError("A file has its last seed if the match is over, and not otherwise.")
    seats = [
        (game.computer_bot() if role == COMPUTER else seat.controller, seat.name)
        for role, seat in zip(state.roster, match.seats, strict=True)
    ]
    for number, note in enumerate(match.notes):
        seat = note.args.get("seat", 0)
        said = note.key != "chat" or ("seat" in note.args and type(note.args.get("text")) is str)
        if not (said and type(seat) is int):
            raise InputError("bad_match", f"The match file's note {number} is incomplete.")
    notes = [Note(n, note.key, note.args, note.at) for n, note in enumerate(match.notes, 1)]
    return Checked(
        game=game.id,
        options=game.settings,
        pack=dict(game.pack_files),
        pictures={each: match.pictures[each] for each in listed(game.pack_files).values()},
        seats=seats,
        fields=fields,
        entries=entries,
        notes=notes,
        former=[seating.former_holders(notes, seat) for seat in range(len(seats))],
        seq=len(entries) - 1,
        note_count=len(notes),
        head=match.head,
        seed=match.seed,
        seed_hash=last.seed_hash,
        drawn=match.drawn,
        advice=match.advice,
        turn_seconds=match.turn_seconds,
        left_at={} if state.result else _leavers(entries, match.head),
    )


def _leavers(entries: list[Entry], head: int) -> dict[int, int]:
    latest: dict[int, Entry] = {}
    while head > 0:
        entry, head = entries[head], entries[head].parent
        if entry.seat is not None and entry.kind != "timeout":
            latest.setdefault(entry.seat, entry)
    return {seat: entry.seq for seat, entry in latest.items() if entry.kind == "resign"}


def check_in_pages(data: bytes) -> tuple[Checked, list[Page]]:
    """The same, with the entries and the notes taken out of the match and put in pages."""
    gc.disable()  # a long log is millions of objects, and none is garbage before the end
    try:
        match = check_match(data)
        pages = [*_pages("entries", match.entries), *_pages("notes", match.notes)]
        match = replace(match, entries=[], notes=[])
    finally:
        gc.enable()
    return match, pages


def _pages(of: Literal["entries", "notes"], rows: list[Entry] | list[Note]) -> list[Page]:
    return [
        Page(of, pickle.dumps([_written(row) for row in rows[at : at + ROWS_A_PAGE]]))
        for at in range(0, len(rows), ROWS_A_PAGE)
    ]


def _written(row: Entry | Note) -> dict[str, Any]:
    """Documents are made JSON here, in a worker, so that the server has only to store them."""
    written = {
        name: jsons.Raw(jsons.dumps(value)) if isinstance(value, list | dict) else value
        for name, value in vars(row).items()
    }
    if isinstance(row, Entry):
        written["change"], written["packed_change"] = packed(bytes(written["change"]))
    return written


def seat_match(match: Checked) -> tuple[Change, list[Note], dict[str, Any]]:
    """The table to store, its notes, and its id with the only copies of its tokens.

    One that is not over takes a new seed, so whoever wrote the file cannot know its rolls.
    """
    pack, now = with_pictures(match.pack, match.pictures), time.time()
    game = open_game(match.game, match.options, pack)
    made = [_seat(*each, over=match.seed is not None) for each in match.seats]
    host = seating.new_token()
    join = seating.new_token() if game.late_join else None
    notes = [*match.notes, Note(match.note_count + 1, IMPORTED, {}, now)]
    table = Table(
        id=steps.new_id(),
        game=game,
        state=game.load(match.fields),
        fields=match.fields,
        state_version=game.state_version,
        seats=[
            replace(seat, former=match.former[number], left_at=match.left_at.get(number))
            for number, (seat, _) in enumerate(made)
        ],
        host=seating.digest(host),
        seed=match.seed or new_seed(),
        drawn=match.drawn,
        waits_for_seats=True,
        seq=match.seq,
        head=match.head,
        notes=match.note_count + 1,
        join_link=join and seating.digest(join),
        advice=match.advice,
        asked=[match.seq] * len(made),
        pace=Pace(match.turn_seconds),
    )
    start = Change(table, match.entries)
    if match.seed is None:
        swap = _swap(table, match.seed_hash, now)
        start = Change(table.but(seq=swap.seq), [*match.entries, swap])
    tokens = [token and {"token": token} for _, token in made]
    return start, notes, {"id": table.id, "host": host, "seats": tokens, "join": join}


def _swap(table: Table, old_hash: str, now: float) -> Entry:
    args = {"old_hash": old_hash, "drawn": table.drawn, "seed_hash": seed_hash(table.seed)}
    return Entry(
        seq=table.seq + 1,
        kind="reseed",
        seat=None,
        action_id=None,
        action=None,
        dice=[],
        events=[{"key": IMPORTED, "args": args}],
        change={"whole": table.fields},
        state_version=table.state_version,
        parent=table.head,
        clocks=[],
        at=now,
    )


def _seat(controller: str, name: str | None, over: bool) -> tuple[Seat, str | None]:
    seat, token = seating.new_seat(controller, name)
    return replace(seat, arrived=over or controller != HUMAN), token
