"""Opening the database, and bringing it up to date."""

import re
import sqlite3
from pathlib import Path
from typing import Any

import orjson
import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from platformdirs import user_data_path

from kibitz.engine import InputError

BUSY_SECONDS = 10


def default_location() -> str:
    """A file in the user's data folder."""
    return str(user_data_path("kibitz", appauthor=False) / "kibitz.db")


def shown(location: str) -> str:
    """A database's path or URL, fit for a message: with no password, however it was mistyped."""
    if location.startswith("sqlite:"):
        return location
    location = re.sub(r"(?is)((?:^|[?& ])\w*password\s*=)[^&]*", r"\1***", location)
    return re.sub(r"(?s)^(\w[\w+]+:/+[^:]*:).*@", r"\1***@", location)


def open_database(location: str) -> sa.Engine:
    """The SQLite database at a path or a ``sqlite:///`` URL, made or upgraded if need be."""
    path = _path(location)
    engine = sa.create_engine(
        sa.URL.create("sqlite", database=str(path)),
        json_serializer=lambda value: orjson.dumps(value).decode(),
        json_deserializer=orjson.loads,
        hide_parameters=True,  # an error must not print a seed or a hand
        connect_args={"timeout": BUSY_SECONDS},
    )
    sa.event.listen(engine, "connect", _configure)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if not path.exists():
            path.touch(mode=0o600)  # it holds seeds and hands
        _upgrade(engine, path)
    except (OSError, sa.exc.DBAPIError, sqlite3.Error) as error:
        engine.dispose()
        cause = getattr(error, "orig", error)
        raise InputError("bad_database", f"Cannot open the database {path}: {cause}.") from None
    return engine


def begin_writing(connection: sa.Connection) -> None:
    """Take the write lock now. SQLite cannot wait for it in the middle of a transaction."""
    connection.exec_driver_sql("BEGIN IMMEDIATE")


def _path(location: str) -> Path:
    if "://" in location and not location.startswith("sqlite:///"):
        scheme = location.partition("://")[0]
        raise InputError("bad_database", f"Give a file or a sqlite:/// URL, not a {scheme} URL.")
    name = location.removeprefix("sqlite:///")
    if name in ("", ":memory:"):
        raise InputError("bad_database", "Give the database a file, so that no move is lost.")
    return Path(name).expanduser()


def _configure(connection: Any, _: object) -> None:
    connection.isolation_level = None  # transactions begin only where begin_writing says
    connection.execute("PRAGMA synchronous = FULL")
    connection.execute("PRAGMA foreign_keys = ON")


def _upgrade(engine: sa.Engine, path: Path) -> None:
    config = Config()
    config.set_main_option("script_location", "kibitz.tables:migrations")
    known = {script.revision for script in ScriptDirectory.from_config(config).walk_revisions()}
    with engine.connect() as connection:
        found = MigrationContext.configure(connection).get_current_revision()
        if found is None and sa.inspect(connection).get_table_names():
            raise InputError("bad_database", f"{path} belongs to another program.")
        if found is not None and found not in known:
            raise InputError("newer_format", f"{path} is from a newer Kibitz. Upgrade to open it.")
        connection.exec_driver_sql("PRAGMA journal_mode = WAL")
        begin_writing(connection)
        config.attributes["connection"] = connection
        command.upgrade(config, "head")
        connection.commit()
