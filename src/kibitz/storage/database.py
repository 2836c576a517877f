"""Opening the database, SQLite or PostgreSQL, and bringing it up to date."""

import re
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from platformdirs import user_data_path

from kibitz import jsons
from kibitz.engine import InputError, MalformedAction
from kibitz.storage import postgres

BUSY_SECONDS = 10


def default_location() -> str:
    """A file in the user's data folder."""
    return str(user_data_path("kibitz", appauthor=False) / "kibitz.db")


def shown(location: str) -> str:
    """A database's path or URL, fit for a message: with no password, however it was mistyped."""
    if location.startswith("sqlite:"):
        return location
    location = re.sub(r"(?is)((?:^|[?& ])\w*password\s*=)[^&]*", r"\1***", location)
    if "@" not in location:  # the host may have been forgotten
        return re.sub(r"(?s)^(\w[\w+]+:/+[^:/\[]*:)(?!\d+(?:[/?]|$)).*", r"\1***", location)
    return re.sub(r"(?s)^(\w[\w+]+:/+[^:]*:).*@", r"\1***@", location)


def cause_of(error: BaseException | None) -> str:
    """Why the database failed, in a line. PostgreSQL's further lines may quote a row."""
    return str(getattr(error, "orig", error)).strip().partition("\n")[0].rstrip(".")


def open_database(location: str, create: bool = True) -> sa.Engine:
    """The database at a path or a URL, made or upgraded if need be."""
    engine = connect(location, create)
    try:
        with explained(f"Cannot open the database {shown(location)}"), engine.connect() as db:
            found = revision_of(db, location, may_be_empty=create)  # before anything is written
            if db.dialect.name == "sqlite":
                _use_wal(db)
            if found != _revisions()[0]:
                begin_writing(db)
                upgrade(db)
                db.commit()
    except InputError:
        engine.dispose()
        raise
    return engine


def connect(location: str, create: bool = False) -> sa.Engine:
    """The database as it is. Transactions begin only where ``begin_writing`` says."""
    settings: dict[str, Any] = {
        "json_serializer": lambda value: as_json([value])[0],
        "json_deserializer": jsons.loads,
        "hide_parameters": True,  # an error must not print a seed or a hand
    }
    path = path_of(location)
    if path is None:
        return postgres.connect(location, BUSY_SECONDS, settings)
    with explained(f"Cannot open the database {path}"):
        if not path.exists():
            if not create:
                raise InputError("bad_database", f"There is no database at {path}.")
            path.parent.mkdir(parents=True, exist_ok=True)
            path.touch(mode=0o600)  # it holds seeds and hands
    url = sa.URL.create("sqlite", database=str(path))
    engine = sa.create_engine(url, connect_args={"timeout": BUSY_SECONDS}, **settings)
    sa.event.listen(engine, "connect", _configure)
    return engine


def path_of(location: str) -> Path | None:
    """The file of an SQLite database. None for PostgreSQL."""
    if location.startswith(postgres.SCHEMES):
        return None
    if ("://" in location and not location.startswith("sqlite:///")) or shown(location) != location:
        problem = f'Give a file, or a sqlite:/// or postgresql:// URL, not "{shown(location)}".'
        raise InputError("bad_database", problem)
    name = location.removeprefix("sqlite:///")
    if name in ("", ":memory:"):
        raise InputError("bad_database", "Give the database a file, so that no move is lost.")
    return Path(name).expanduser()


def begin_writing(connection: sa.Connection) -> None:
    """Take the one write lock of all processes, so that what is read next stays true."""
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql("BEGIN IMMEDIATE")
    else:
        postgres.begin_writing(connection, BUSY_SECONDS)


def revision_of(db: sa.Connection, location: str, may_be_empty: bool = False) -> str | None:
    """The format of a database, which must be ours and no newer. None if it is empty."""
    used = sa.inspect(db).get_table_names()  # first, as another process may be creating them
    found = MigrationContext.configure(db).get_current_revision()
    name = shown(location)
    if found is None and used:
        raise InputError("bad_database", f"{name} belongs to another program.")
    if found is None and not may_be_empty:
        raise InputError("bad_database", f"{name} is empty: no Kibitz has used it.")
    if found is not None and found not in _revisions():
        raise InputError("newer_format", f"{name} is from a newer Kibitz. Upgrade to open it.")
    return found


def upgrade(db: sa.Connection, revision: str = "head") -> None:
    """Run the migrations up to ``revision``, within the caller's ``begin_writing``."""
    config = _config()
    config.attributes["connection"] = db
    command.upgrade(config, revision)


@contextmanager
def explained(failure: str) -> Iterator[None]:
    """Turn a failure of the disk or the database into an error for the command line."""
    try:
        yield
    except (OSError, sa.exc.DBAPIError, sqlite3.Error) as error:
        raise InputError("bad_database", f"{failure}: {cause_of(error)}.") from None


def as_json(values: Iterable[object]) -> list[str]:
    """Each as a column of documents holds it."""
    try:
        return list(map(bytes.decode, map(jsons.dumps, values)))
    except UnicodeEncodeError:  # it could not be sent to anybody either
        raise MalformedAction("broken_text") from None


def _configure(connection: Any, _: object) -> None:
    connection.isolation_level = None
    connection.execute("PRAGMA synchronous = FULL")
    connection.execute("PRAGMA fullfsync = ON")  # or on macOS a commit stays in the drive's cache
    connection.execute("PRAGMA wal_autocheckpoint = 4000")  # busy tables rewrite the same pages
    connection.execute("PRAGMA foreign_keys = ON")


def _use_wal(db: sa.Connection) -> None:
    try:
        db.exec_driver_sql("PRAGMA journal_mode = WAL")
    except sa.exc.OperationalError:  # it does not wait for another process that is doing the same
        begin_writing(db)
        db.rollback()
        db.exec_driver_sql("PRAGMA journal_mode = WAL")


def _config() -> Config:
    config = Config()
    config.set_main_option("script_location", "kibitz.storage:migrations")
    return config


@cache
def _revisions() -> list[str]:
    """The latest first."""
    return [script.revision for script in ScriptDirectory.from_config(_config()).walk_revisions()]
