"""Using the database from the event loop."""

import asyncio
import secrets
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

import sqlalchemy as sa

from kibitz.errors import Unavailable
from kibitz.storage import postgres, schema
from kibitz.storage.database import open_database
from kibitz.storage.writer import Writer

T = TypeVar("T")

READERS = 6
PROBE_BYTES = 65_536
PROBE_SECONDS = 1.0
"""Anybody may ask after the server's health, so a trial write that worked is trusted this long."""


class Database:
    """Reads on a pool of threads; writes in groups, through one."""

    def __init__(self, location: str, create: bool = True) -> None:
        self._engine = open_database(location, create)
        self.location = location
        self.announces = self._engine.dialect.name == "postgresql"
        """Whether the database tells each process of the others' writes, through ``listen``."""
        self._writer = Writer(self._engine)
        # Not the shared threads, which one client's calculations can fill.
        self._readers = ThreadPoolExecutor(READERS, "kibitz-reader")
        self._probed_at = float("-inf")

    def close(self) -> None:
        """Finish writing, and let go of the database."""
        self._writer.close()
        self._readers.shutdown()
        self._engine.dispose()

    async def ping(self) -> None:
        """Raises ``Unavailable`` unless the database can be read, and has room for a move."""
        await self.read(sa.select(schema.tables.c.id).limit(1))
        if self._probed_at > max(self._writer.refused_at, time.monotonic() - PROBE_SECONDS):
            return
        row = {"name": "health", "at": time.time(), "ballast": secrets.token_hex(PROBE_BYTES // 2)}
        await self.write(lambda db: schema.put(db, schema.heartbeats, row))
        self._probed_at = time.monotonic()

    def listen(self, hear: postgres.Hear) -> postgres.Listener:
        """If the database ``announces``: call ``hear``, on another thread, at each write."""
        return postgres.Listener(self._engine, hear)

    async def write(self, write: Callable[[sa.Connection], T]) -> T:
        """Run some statements durably, as one. Raises ``ConflictError`` at a duplicate key."""
        results: list[T] = []
        await self._writer.submit(_write_each, lambda db: results.append(write(db)))
        return results[-1]  # a write is repeated if another of its group fails

    async def read(self, query: sa.Executable) -> Sequence[Any]:
        """The rows of a query."""

        def fetch() -> Sequence[Any]:
            with self._engine.connect() as connection:
                return connection.execute(query).all()

        run = asyncio.get_running_loop().run_in_executor
        try:
            try:
                return await run(self._readers, fetch)
            except sa.exc.DBAPIError as error:
                if not error.connection_invalidated:
                    raise
                return await run(self._readers, fetch)  # it may have died while it lay idle
        except (sa.exc.DBAPIError, sa.exc.TimeoutError) as error:
            raise Unavailable("storage_failed") from error


def _write_each(db: sa.Connection, writes: list[Callable[[sa.Connection], None]]) -> None:
    for write in writes:
        write(db)
