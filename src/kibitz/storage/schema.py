"""The database's tables. A change here needs a migration in ``migrations/versions``."""

import re

import sqlalchemy as sa

_UNSTORABLE = re.compile("[\0\ud800-\udfff]")


class Name(sa.TypeDecorator[str]):
    """Short text. NUL, which PostgreSQL refuses, and lone surrogates become U+FFFD."""

    impl = sa.String
    cache_ok = True

    def process_bind_param(self, value: str | None, dialect: sa.Dialect) -> str | None:
        return value and _UNSTORABLE.sub("\ufffd", value)


class Prose(Name):
    """The same, of any length."""

    impl = sa.Text
    cache_ok = True


# Documents are JSON and never JSONB, which would reorder their keys and refuse a NUL.
metadata = sa.MetaData()

packs = sa.Table(
    "packs",
    metadata,
    sa.Column("digest", Name(64), primary_key=True),
    sa.Column("files", sa.JSON, nullable=False),
    sa.Column("stored_at", sa.Double, nullable=False, server_default="0"),
    sa.Column("owner", Name(64)),
)

pictures = sa.Table(
    "pictures",
    metadata,
    sa.Column("digest", Name(64), primary_key=True),
    sa.Column("data", sa.LargeBinary, nullable=False),
)

pack_pictures = sa.Table(
    "pack_pictures",
    metadata,
    sa.Column("pack", Name(64), sa.ForeignKey("packs.digest"), primary_key=True),
    sa.Column("picture", Name(64), primary_key=True, index=True),
)

tables = sa.Table(
    "tables",
    metadata,
    sa.Column("id", Name(32), primary_key=True),
    sa.Column("game", Prose, nullable=False),
    sa.Column("options", sa.JSON, nullable=False),
    sa.Column("pack", Name(64), sa.ForeignKey("packs.digest"), nullable=False, index=True),
    sa.Column("host", Name(64), nullable=False),
    sa.Column("revision", sa.Integer, nullable=False),
    sa.Column("seq", sa.Integer, nullable=False),
    sa.Column("head", sa.Integer, nullable=False),
    sa.Column("notes", sa.Integer, nullable=False),
    sa.Column("state", sa.JSON, nullable=False),
    sa.Column("state_version", sa.Integer, nullable=False),
    sa.Column("seats", sa.JSON, nullable=False),
    sa.Column("waits_for_seats", sa.Boolean, nullable=False),
    sa.Column("clocks", sa.JSON, nullable=False),
    sa.Column("seed", Name(64), nullable=False),
    sa.Column("drawn", sa.BigInteger, nullable=False),
    sa.Column("undo_seat", sa.Integer),
    sa.Column("undo_count", sa.Integer, nullable=False),
    sa.Column("rematch", Name(32)),
    sa.Column("door", Name(64)),
    sa.Column("due_at", sa.Double, index=True),
    sa.Column("changed_at", sa.Double, nullable=False, index=True),
    sa.Column("advice", sa.Boolean, nullable=False, server_default=sa.true()),
    sa.Column("asked", sa.JSON, nullable=False, server_default="[]"),
    sa.Column("pace", sa.JSON, nullable=False, server_default="{}"),
)

entries = sa.Table(
    "entries",
    metadata,
    sa.Column("table_id", Name(32), sa.ForeignKey("tables.id"), primary_key=True),
    sa.Column("seq", sa.Integer, primary_key=True),
    sa.Column("kind", Name(16), nullable=False),
    sa.Column("seat", sa.Integer),
    sa.Column("action_id", Prose),
    sa.Column("action", sa.JSON),
    sa.Column("dice", sa.JSON, nullable=False),
    sa.Column("events", sa.JSON, nullable=False),
    sa.Column("change", sa.JSON, nullable=False),
    sa.Column("state_version", sa.Integer, nullable=False),
    sa.Column("parent", sa.Integer, nullable=False),
    sa.Column("clocks", sa.JSON, nullable=False),
    sa.Column("at", sa.Double, nullable=False),
    sa.Column("packed_change", sa.LargeBinary),
    sa.UniqueConstraint("table_id", "seat", "action_id", name="one_entry_per_action"),
)

notes = sa.Table(
    "notes",
    metadata,
    sa.Column("table_id", Name(32), sa.ForeignKey("tables.id"), primary_key=True),
    sa.Column("number", sa.Integer, primary_key=True),
    sa.Column("key", Prose, nullable=False),
    sa.Column("args", sa.JSON, nullable=False),
    sa.Column("at", sa.Double, nullable=False),
    sa.Column("sent_as", Prose),
    sa.Index("one_note_per_remark", "table_id", "sent_as", unique=True),
)

ratings = sa.Table(
    "ratings",
    metadata,
    sa.Column("table_id", Name(32), sa.ForeignKey("tables.id"), primary_key=True),
    sa.Column("seat", sa.Integer, primary_key=True),
    sa.Column("stars", sa.Integer, nullable=False),
    sa.Column("remark", Prose, nullable=False),
    sa.Column("at", sa.Double, nullable=False),
)

heartbeats = sa.Table(
    "heartbeats",
    metadata,
    sa.Column("name", Name(16), primary_key=True),
    sa.Column("at", sa.Double, nullable=False),
    sa.Column("ballast", Prose),
)


def put(db: sa.Connection, table: sa.Table, row: dict[str, object]) -> None:
    """Add a row, or change the one with its key. Only under the write lock."""
    [key] = table.primary_key
    if not db.execute(table.update().where(key == row[key.name]).values(row)).rowcount:
        db.execute(table.insert(), row)


def remove_table(table_id: str, db: sa.Connection) -> None:
    """Delete a table with its log, its notes and its ratings."""
    for rows in (entries, notes, ratings):
        db.execute(rows.delete().where(rows.c.table_id == table_id))
    db.execute(tables.delete().where(tables.c.id == table_id))
