"""Copying a whole database at one moment. A backup is an SQLite database, whatever it is of."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import sqlalchemy as sa

from kibitz.engine import InputError
from kibitz.library.saving import replacing
from kibitz.storage import schema
from kibitz.storage.database import (
    begin_writing,
    connect,
    explained,
    path_of,
    revision_of,
    shown,
    upgrade,
)

ROWS_AT_ONCE = 500
PICTURES_AT_ONCE = 8


def copy_database(source: str, target: str) -> int:
    """Copy into a new file or an empty database, all or nothing. Returns how many matches.

    The source may be in use. It is only read, and the copy keeps its format.
    """
    path = path_of(target)
    if path and (path.exists() or Path(f"{path}-wal").exists()):
        taken = path if path.exists() else f"{path}-wal"
        raise InputError("bad_input", f"{taken} exists. Move it away, or give another name.")
    with explained(f"Cannot copy {shown(source)} to {shown(target)}"), _opened(source) as old:
        revision = _take_snapshot(old, source)
        if path is None:
            _copy_rows(old, revision, target)
        else:
            path.parent.mkdir(parents=True, exist_ok=True)
            with replacing(path, private=True) as draft:
                if old.dialect.name == "sqlite":
                    _copy_pages(old, draft)
                else:
                    _copy_rows(old, revision, str(draft))
        return old.scalar(sa.select(sa.func.count()).select_from(schema.tables)) or 0


@contextmanager
def _opened(location: str, create: bool = False) -> Iterator[sa.Connection]:
    engine = connect(location, create)
    try:
        with engine.connect() as db:
            yield db
    finally:
        engine.dispose()


def _take_snapshot(db: sa.Connection, location: str) -> str:
    if db.dialect.name == "sqlite":
        db.exec_driver_sql("BEGIN")
    else:
        db.exec_driver_sql("SET idle_in_transaction_session_timeout = 0")  # it holds no lock
        db.exec_driver_sql("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")
    return str(revision_of(db, location))


def _copy_pages(old: sa.Connection, path: Path) -> None:
    source: Any = old.connection.driver_connection
    with closing(sqlite3.connect(path)) as new:
        source.backup(new)
        new.execute("PRAGMA journal_mode = DELETE")  # one file, which opens on a read-only disk
        if (verdict := new.execute("PRAGMA quick_check(1)").fetchone()[0]) != "ok":
            raise sqlite3.DatabaseError(f"it is damaged ({' '.join(verdict.split())})")


def _copy_rows(old: sa.Connection, revision: str, target: str) -> None:
    with _opened(target, create=True) as new:
        begin_writing(new)
        if sa.inspect(new).get_table_names():
            raise InputError("bad_database", f"{shown(target)} is in use. Give an empty database.")
        upgrade(new, revision)
        layout = sa.MetaData()
        sa.event.listen(layout, "column_reflect", _portable)
        layout.reflect(new, only=lambda name, _: name != "alembic_version")
        for table in layout.sorted_tables:
            for rows in _rows(old, table):
                new.execute(table.insert(), [row._asdict() for row in rows])
        new.commit()


def _rows(db: sa.Connection, table: sa.Table) -> Iterator[Any]:
    """A few at a time, in the order of their key, so that memory does not grow with the table."""
    key = list(table.primary_key)
    at_once = PICTURES_AT_ONCE if table.name == schema.pictures.name else ROWS_AT_ONCE
    query = table.select().order_by(*key).limit(at_once)
    rows = db.execute(query).all()
    while rows:
        yield rows
        last = tuple(rows[-1]._mapping[column] for column in key)
        rows = db.execute(query.where(sa.tuple_(*key) > last)).all()


def _portable(_inspector: object, _table: object, column: dict[str, Any]) -> None:
    if isinstance(column["type"], sa.JSON):
        column["type"] = sa.JSON(none_as_null=column["nullable"])
    elif isinstance(column["type"], sa.LargeBinary):
        column["type"] = sa.LargeBinary()
    elif isinstance(column["type"], sa.String):
        column["type"] = schema.Prose()
