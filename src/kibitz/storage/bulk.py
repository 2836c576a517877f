"""Writing many rows at once.

Python's SQLite gives up the interpreter lock and waits for it again at every row of an
``executemany``. So there, one statement takes many rows, and runs beside the server's own thread.
"""

import sqlite3
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import chain
from typing import Any

import sqlalchemy as sa

from kibitz.storage.database import as_json

MOST_ROWS = 48
"""Of one statement. Each length is prepared once, and a connection keeps 128."""
UPDATES_FROM = (3, 33)
"""The first SQLite that has ``UPDATE … FROM``."""

Rows = Sequence[Sequence[Any]]


def insert_rows(db: sa.Connection, columns: tuple[sa.Column[Any], ...], rows: Rows) -> None:
    """Add rows, each of which has a value for each column."""
    if _is_quicker(db):
        _run(db, _insert, columns, rows)
    elif rows:
        names = [column.name for column in columns]
        db.execute(columns[0].table.insert(), [dict(zip(names, row, strict=True)) for row in rows])


def update_rows(db: sa.Connection, columns: tuple[sa.Column[Any], ...], rows: Rows) -> int:
    """Change rows, and count them. Each is found by its first two values: its key, and a guard."""
    if _is_quicker(db):
        return _run(db, _update, columns, rows)
    key, guard, *rest = columns
    names = ["sought", "expected", *(column.name for column in rest)]
    update = key.table.update().where(
        key == sa.bindparam(names[0]), guard == sa.bindparam(names[1])
    )
    named = [dict(zip(names, row, strict=True)) for row in rows]
    return db.execute(update, named).rowcount if rows else 0


def _is_quicker(db: sa.Connection) -> bool:
    return db.dialect.name == "sqlite" and sqlite3.sqlite_version_info >= UPDATES_FROM


def _run(
    db: sa.Connection,
    statement: Callable[[tuple[sa.Column[Any], ...], int], str],
    columns: tuple[sa.Column[Any], ...],
    rows: Rows,
) -> int:
    count = 0
    for at in range(0, len(rows), MOST_ROWS):
        some = rows[at : at + MOST_ROWS]
        stored = _stored(columns, zip(*some, strict=True), db.dialect)
        values = tuple(chain.from_iterable(zip(*stored, strict=True)))
        count += db.exec_driver_sql(statement(columns, len(some)), values).rowcount
    return count


def _stored(
    columns: Iterable[sa.Column[Any]], values: Iterable[Sequence[Any]], dialect: sa.Dialect
) -> Iterator[Iterable[Any]]:
    """Each column's values, as the driver takes them."""
    for column, given in zip(columns, values, strict=True):
        if isinstance(kind := column.type, sa.JSON):
            yield as_json(given)
        elif isinstance(kind, sa.TypeDecorator) and not _is_plain(given):
            yield [kind.process_bind_param(each, dialect) for each in given]
        else:
            yield given


def _is_plain(texts: Iterable[str | None]) -> bool:
    return "".join(filter(None, texts)).isprintable()


def _values(width: int, count: int) -> str:
    return "VALUES " + ", ".join([f"({', '.join('?' * width)})"] * count)


@cache
def _insert(columns: tuple[sa.Column[Any], ...], count: int) -> str:
    names = ", ".join(f'"{column.name}"' for column in columns)
    return f"INSERT INTO {columns[0].table.name} ({names}) {_values(len(columns), count)}"


@cache
def _update(columns: tuple[sa.Column[Any], ...], count: int) -> str:
    key, guard, *rest = (f'"{c.name}" = given.column{n}' for n, c in enumerate(columns, 1))
    given = f"({_values(len(columns), count)}) AS given"
    table = columns[0].table.name
    return f"UPDATE {table} SET {', '.join(rest)} FROM {given} WHERE {key} AND {guard}"  # noqa: S608
