"""Tables in the database. It is the truth; memory is a cache of it."""

import asyncio
import time
from collections import deque
from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, fields
from operator import attrgetter
from typing import Any

import sqlalchemy as sa

from kibitz.errors import NotFound, Unavailable
from kibitz.library import open_game
from kibitz.storage import postgres, schema
from kibitz.storage.access import Database
from kibitz.storage.bulk import insert_rows, update_rows
from kibitz.storage.database import as_json
from kibitz.storage.packing import packed, unpacked, unpacked_text
from kibitz.storage.writer import UNSURE, ConflictError
from kibitz.tables.pack_rows import store_pack, store_pictures
from kibitz.tables.table import (
    DOCUMENTS,
    Change,
    Clock,
    Entry,
    Heading,
    Note,
    Pace,
    Seat,
    Table,
    UnparsedEntry,
)

IDS_AT_ONCE = 500
MOST_UNSURE = 1000

_SAME_NAME = (
    *("revision", "seq", "head", "notes", "state_version", "waits_for_seats"),
    *("seed", "drawn", "undo_seat", "undo_count", "rematch", "asked", "host"),
)
_ENTRY_COLUMNS = [schema.entries.c[field.name] for field in fields(Entry)]
_PACKED = schema.entries.c.packed_change
_AS_THEY_ARE = [column for column in _ENTRY_COLUMNS if column.name != "change"]
_UNPARSED_COLUMNS = {
    c.name: sa.func.coalesce(sa.cast(c, sa.Text), "null") if c.name in DOCUMENTS else c
    for c in _ENTRY_COLUMNS
}
_NOTE_COLUMNS = [schema.notes.c[field.name] for field in fields(Note)]
_CHANGING = {
    **{name: name for name in _SAME_NAME},
    "state": "fields",
    "seats": "seats",
    "door": "join_link",
    "clocks": "clocks",
    "pace": "pace",
}
"""The columns of a table's row that a change may alter, and the fields that they hold."""
_ROW_COLUMNS = tuple(schema.tables.c[name] for name in (*_CHANGING, "due_at", "changed_at"))
_FOLLOWING = (schema.tables.c.id, schema.tables.c.revision, *_ROW_COLUMNS)
_LOGGED = (schema.entries.c.table_id, *_AS_THEY_ARE, schema.entries.c.change, _PACKED)
_row_of = attrgetter(*_CHANGING.values())
_row_of_entry = attrgetter(*(column.name for column in _AS_THEY_ARE))


@dataclass(slots=True)
class _Commit:
    change: Change
    history: Sequence[Note]
    at: float | None = None
    """The stamp that it was written with, by which it can be told from another process's."""


class Store(Database):
    """Loads tables and their histories, and commits their changes."""

    def __init__(self, location: str, create: bool = True) -> None:
        super().__init__(location, create)
        self._unsure: deque[tuple[str, str | None]] = deque(maxlen=MOST_UNSURE)
        self.committed = 0
        """How many changes to tables this process has stored."""

    async def commit(self, change: Change, history: Sequence[Note] = ()) -> None:
        """Store a change durably. Raises ``ConflictError`` if another came first.

        ``history`` is the notes that an imported table brings with it.
        """
        commit = _Commit(change, history)
        if change.table.revision == 0:
            await store_pictures(self, change.table.game.pack_files)
        try:
            await self._writer.submit(_write_changes, commit)
        except Unavailable as error:
            if error.code != UNSURE:
                raise
            if not await self._got_through(commit):
                self._unsure.extend((change.table.id, e.action_id) for e in change.entries)
                raise
        self.committed += 1

    async def _got_through(self, commit: _Commit) -> bool:
        """Whether a commit with no answer is known to be stored. Raises if it is known not to be.

        It asks under the write lock, by when that transaction has ended one way or the other.
        """
        table, tables = commit.change.table, schema.tables.c
        query = sa.select(tables.revision, tables.changed_at).where(tables.id == table.id)
        found: list[Sequence[Any]] = []
        with suppress(Unavailable):
            await self.write(lambda db: found.append(db.execute(query).first() or (-1, None)))
        if not found or found[-1][0] > table.revision:
            return False
        if tuple(found[-1]) != (table.revision, commit.at):
            raise Unavailable("storage_failed")
        return True

    async def load(self, table_id: str) -> Table | None:
        """A table, under the options and the pack that it began with."""
        joined = sa.select(schema.tables, schema.packs.c.files).join(schema.packs)
        rows = await self.read(joined.where(schema.tables.c.id == table_id))
        if not rows:
            return None
        row = rows[0]._mapping
        game = await asyncio.to_thread(open_game, row["game"], row["options"], row["files"])
        return Table(
            id=table_id,
            game=game,
            state=game.load(row["state"], row["state_version"]),
            fields=row["state"],
            seats=[Seat(**seat) for seat in row["seats"]],
            clocks=[Clock(**clock) for clock in row["clocks"]],
            pace=Pace(**row["pace"]),
            advice=row["advice"],
            join_link=row["door"],
            **{name: row[name] for name in _SAME_NAME},
        )

    async def revision(self, table_id: str) -> int:
        """How many changes a table has had."""
        query = sa.select(schema.tables.c.revision).where(schema.tables.c.id == table_id)
        rows = await self.read(query)
        if not rows:  # the database was put back to before it
            raise NotFound("no_such_table")
        return int(rows[0][0])

    async def revisions(self, table_ids: Sequence[str]) -> dict[str, int]:
        """The same, for many."""
        tables, found = schema.tables.c, {}
        for at in range(0, len(table_ids), IDS_AT_ONCE):
            wanted = tables.id.in_(table_ids[at : at + IDS_AT_ONCE])
            for row in await self.read(sa.select(tables.id, tables.revision).where(wanted)):
                found[row[0]] = row[1]
        return found

    async def seq_of(self, table_id: str, seat: int, action_id: str) -> int | None:
        """The entry that an action with this id made, if it was applied."""
        log = schema.entries.c
        found = (log.table_id == table_id, log.seat == seat, log.action_id == action_id)
        try:
            rows = await self.read(sa.select(log.seq).where(*found))
        except Unavailable:
            if (table_id, action_id) in self._unsure:  # so nobody is told that nothing changed
                raise Unavailable(UNSURE) from None
            raise
        return rows[0][0] if rows else None

    async def entries(self, table_id: str, first: int, last: int) -> list[Entry]:
        """The log from ``first`` to ``last``."""
        entries = []
        for *row, packed_change in await self._log(_ENTRY_COLUMNS, table_id, first, last):
            entries.append(entry := Entry(*row))
            entry.change = unpacked(entry.change, packed_change)
        return entries

    async def unparsed_entries(self, table_id: str, first: int, last: int) -> list[UnparsedEntry]:
        """The same, for a worker or a file."""
        entries = []
        for *row, packed_change in await self._log(
            _UNPARSED_COLUMNS.values(), table_id, first, last
        ):
            entries.append(entry := dict(zip(_UNPARSED_COLUMNS, row, strict=True)))
            entry["change"] = unpacked_text(entry["change"], packed_change)
        return entries

    async def _log(
        self, columns: Iterable[sa.ColumnElement[Any]], table_id: str, first: int, last: int
    ) -> Sequence[Any]:
        log = schema.entries.c
        wanted = (log.table_id == table_id, log.seq.between(first, last))
        rows = await self.read(sa.select(*columns, _PACKED).where(*wanted).order_by(log.seq))
        return _all_of(rows, first, last)

    async def standing(self, table: Table) -> AsyncIterator[Heading]:
        """The entries that led to the table's state and were not undone, the latest first."""
        log, seq = schema.entries.c, table.head
        columns = [log[name] for name in Heading._fields]
        while seq > 0:
            first = max(1, seq - IDS_AT_ONCE)
            wanted = (log.table_id == table.id, log.seq.between(first, seq))
            rows = await self.read(sa.select(*columns).where(*wanted).order_by(log.seq))
            _all_of(rows, first, seq)
            while seq >= first:
                heading = Heading(*rows[seq - first])
                yield heading
                seq = heading.parent

    async def parents(self, table_id: str) -> dict[int, int]:
        """For each entry of the log, the one that it followed on from."""
        log = schema.entries.c
        rows = await self.read(sa.select(log.seq, log.parent).where(log.table_id == table_id))
        return {row[0]: row[1] for row in rows}

    async def notes(self, table_id: str, first: int, last: int) -> list[Note]:
        """The notes from ``first`` to ``last``."""
        notes = schema.notes.c
        wanted = (notes.table_id == table_id, notes.number.between(first, last))
        rows = await self.read(sa.select(*_NOTE_COLUMNS).where(*wanted).order_by(notes.number))
        return [Note(*row) for row in _all_of(rows, first, last)]

    async def has_note(self, table_id: str, sent_as: str) -> bool:
        """Whether a remark has been posted."""
        notes = schema.notes.c
        found = (notes.table_id == table_id, notes.sent_as == sent_as)
        return bool(await self.read(sa.select(notes.number).where(*found)))

    async def due(self, now: float, left_since: float, among: sa.ColumnElement[bool]) -> list[str]:
        """The tables where a clock has run out, or a bot has been due since ``left_since``."""
        tables = schema.tables.c
        left = sa.or_(tables.due_at > 0, tables.changed_at <= left_since, tables.changed_at > now)
        query = sa.select(tables.id).where(tables.due_at <= now, left, among)
        return [row[0] for row in await self.read(query)]

    async def changed(self, since: float) -> dict[str, int]:
        """The change feed: the revision of each table that any process wrote after ``since``."""
        tables = schema.tables.c
        query = sa.select(tables.id, tables.revision).where(tables.changed_at >= since)
        return {row[0]: row[1] for row in await self.read(query)}


def _all_of(rows: Sequence[Any], first: int, last: int) -> Sequence[Any]:
    """A history has no gaps, so rows are missing only if the table has been pruned."""
    if len(rows) <= last - first:
        raise NotFound("no_such_table")
    return rows


def _write_changes(db: sa.Connection, commits: list[_Commit]) -> None:
    updates, entries, notes, now = [], [], [], time.time()
    for commit in commits:
        commit.at, change = now, commit.change
        table = change.table
        row = (*_row_of(table), table.due_at(), now)
        if table.revision == 0:
            _insert(db, table, {c.name: each for c, each in zip(_ROW_COLUMNS, row, strict=True)})
        else:
            updates.append((table.id, table.revision - 1, *row))
        for entry in change.entries:
            stored = packed(as_json([entry.change])[0].encode())
            entries.append((table.id, *_row_of_entry(entry), *stored))
        if change.note:
            notes.append(vars(change.note) | {"table_id": table.id})
        if commit.history:
            notes += [vars(note) | {"table_id": table.id} for note in commit.history]
    if update_rows(db, _FOLLOWING, updates) < len(updates):
        raise ConflictError
    insert_rows(db, _LOGGED, entries)
    if notes:
        db.execute(schema.notes.insert(), notes)
    if db.dialect.name == "postgresql":
        postgres.announce(
            db, {each.change.table.id: each.change.table.revision for each in commits}
        )


def _insert(db: sa.Connection, table: Table, row: dict[str, Any]) -> None:
    game = table.game
    pack = store_pack(db, game.pack_files)
    options = game.settings
    fixed = {"id": table.id, "game": game.id, "options": options, "pack": pack}
    db.execute(schema.tables.insert(), row | fixed | {"advice": table.advice})
