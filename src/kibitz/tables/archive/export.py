"""Writing a match file. No file holds a token, or a seed that is in use."""

from base64 import b64encode
from collections.abc import AsyncIterator, Iterator
from typing import Any

from kibitz import __version__, jsons
from kibitz.tables import views
from kibitz.tables.archive.format import FORMAT, VERSION
from kibitz.tables.archive.seeds import RESEEDED, swap_in
from kibitz.tables.dice import seed_hash
from kibitz.tables.pack_rows import pictures_of
from kibitz.tables.store import Store
from kibitz.tables.table import DOCUMENTS, Table, UnparsedEntry, parsed

ROWS_AT_ONCE = 200
_WHOLE = (
    "seq",
    "kind",
    "parent",
    "events",
    "dice",
    "seat",
    "action",
    "change",
    "state_version",
    "at",
)


def file_name(table: Table) -> str:
    """What to save it as."""
    return f"{table.game.id}-{table.id}.json"


def may_have_whole(table: Table, viewer: int) -> bool:
    """After the end, anybody may. But a referee's secrets outlast an end, which they can undo."""
    over = table.state.result is not None
    return over and (not table.game.refereed or table.state.is_referee(viewer))


async def export_match(store: Store, table: Table, viewer: int | None) -> bytes:
    """The match as a viewer has seen it; or with None the whole, every hand and secret included."""
    return b"".join(await export_in_pieces(store, table, viewer))


async def export_in_pieces(store: Store, table: Table, viewer: int | None) -> list[bytes]:
    """The same in small pieces, as copying a long one whole would hold up other tables."""
    state, over = table.state, table.state.result is not None
    first_hash, lines, has_rolls = None, [], False
    unsettled: list[tuple[bytes, bytes]] = []

    def settle(revealed: bool) -> None:
        for seen, dice in unsettled:
            lines.append(b'%b,"dice":%b}' % (seen[:-1], dice if revealed else b"null"))
        unsettled.clear()

    async for entry in _entries(store, table):
        has_rolls |= entry["kind"] == "roll"
        if viewer is None:
            filed = {n: jsons.Raw(entry[n]) if n in DOCUMENTS else entry[n] for n in _WHOLE}
            lines.append(jsons.dumps(filed))
        else:
            seen = views.entry_seen(parsed(entry | {"change": "{}"}), state, viewer)
            unsettled.append((jsons.dumps(seen), entry["dice"].encode()))
        if swap := swap_in(entry["kind"], _events(entry)):
            key, args = swap
            settle(revealed=key == RESEEDED)
            old_hash = seed_hash(args["seed"]) if key == RESEEDED else args["old_hash"]
            first_hash = first_hash or old_hash
    settle(revealed=over)
    notes = []
    for first in range(1, table.notes + 1, ROWS_AT_ONCE):
        for note in await store.notes(table.id, first, min(table.notes, first + ROWS_AT_ONCE - 1)):
            notes.append(jsons.dumps({"key": note.key, "args": note.args, "at": note.at}))
    pictures = await pictures_of(store, table.game.pack_files) if viewer is None else {}
    clock = {} if table.pace.seconds is None else {"turn_seconds": table.pace.seconds}
    heading = {
        "format": FORMAT,
        "version": VERSION if has_rolls or clock else 2 if pictures else 1,
        "kibitz": __version__,
        "game": table.game.id,
        "options": table.game.settings,
        "seats": [{"controller": seat.controller, "name": seat.name} for seat in table.seats],
        "advice": table.advice,
        **clock,
        "whole": viewer is None,
        "head": table.head,
        "seed_hash": first_hash or seed_hash(table.seed),
        "seed": table.seed if over else None,
        "drawn": table.drawn if over or viewer is None else None,
        "pack": dict(sorted(table.game.pack_files.items())) if viewer is None else None,
        "view": None if viewer is None else state.view(viewer),
    }
    return [
        jsons.dumps(heading)[:-1] + b',\n"entries":[\n',
        *_pieces(lines),
        b'\n],\n"notes":[\n',
        *_pieces(notes),
        b"\n]",
        *_pictures(pictures),
        b"}\n",
    ]


def _pictures(pictures: dict[str, bytes]) -> Iterator[bytes]:
    for at, digest in enumerate(sorted(pictures)):
        opening = b"," if at else b',\n"pictures":{'
        yield b'%b\n"%b":"%b"' % (opening, digest.encode(), b64encode(pictures[digest]))
    if pictures:
        yield b"\n}"


def _pieces(lines: list[bytes]) -> Iterator[bytes]:
    """A row a line, so that a person can read it, and two files can be compared."""
    for at in range(0, len(lines), ROWS_AT_ONCE):
        yield b",\n" * (at > 0) + b",\n".join(lines[at : at + ROWS_AT_ONCE])


def _events(entry: UnparsedEntry) -> Iterator[tuple[str, Any]]:
    for event in jsons.loads(entry["events"]):
        yield event["key"], event["args"]


async def _entries(store: Store, table: Table) -> AsyncIterator[UnparsedEntry]:
    for first in range(0, table.seq + 1, ROWS_AT_ONCE):
        last = min(table.seq, first + ROWS_AT_ONCE - 1)
        for entry in await store.unparsed_entries(table.id, first, last):
            yield entry
