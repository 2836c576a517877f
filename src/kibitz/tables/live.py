"""One table in memory: one change at a time, committed before anybody hears of it."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from kibitz import jsons
from kibitz.engine import InputError, Refusal
from kibitz.errors import Unavailable
from kibitz.storage.writer import ConflictError
from kibitz.tables.steps import WHOLE_STATE_EVERY
from kibitz.tables.store import Store
from kibitz.tables.table import Change, Entry, Table
from kibitz.tables.views import common_part, history

RECENT_ENTRIES = 8

Step = Callable[[Table], Change | Awaitable[Change | None] | None]
"""Works out a change, or None for none. It runs again if the table turns out to be stale."""

logger = logging.getLogger(__name__)


class Watch:
    """Whether the table has changed since its watcher last looked. Lighter than an ``Event``."""

    __slots__ = ("_loop", "changed")

    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self.reset()

    def reset(self) -> None:
        """The watcher is about to look."""
        self.changed: asyncio.Future[None] = self._loop.create_future()


class LiveTable:
    """A cached table, and those who watch it."""

    def __init__(
        self, table: Table, store: Store, on_change: Callable[["LiveTable"], None]
    ) -> None:
        self.table = table
        self.used_at = time.monotonic()
        self.ours = True
        """Whether the latest change was this process's, which then has the bots answer it."""
        self.gone = False
        """Whether it has been removed from the database."""
        self._store = store
        self._on_change = on_change
        self._lock = asyncio.Lock()
        self._recent: Sequence[Entry] = ()
        """Those of the latest change, which the watchers are about to be sent."""
        self._watchers: set[Watch] = set()
        self._common: tuple[Table, bytes] | None = None

    @property
    def in_use(self) -> bool:
        """Whether it is being watched or changed."""
        return bool(self._watchers) or self._lock.locked()

    @property
    def watchers(self) -> int:
        """How many are watching it."""
        return len(self._watchers)

    async def change(self, step: Step) -> Table:
        """Take a step, commit it, and only then show it. Returns the table after it."""
        async with self._lock:
            while True:
                try:
                    change = await _attempt(step, self.table)
                except Refusal:
                    if await self._catch_up():
                        continue
                    raise
                if change is None:
                    return self.table
                table = change.table.but(revision=self.table.revision + 1)
                try:
                    await self._store.commit(Change(table, change.entries, change.note))
                except ConflictError:
                    if await self._catch_up():
                        continue
                    raise
                self._recent = change.entries[-RECENT_ENTRIES:]
                self._become(table, ours=True)
                self._on_change(self)
                return table

    async def refresh(self, revision: int | None = None) -> None:
        """Take in what another process has written, unless we have ``revision`` by then."""
        async with self._lock:
            if revision is None or self.table.revision < revision:
                await self._catch_up()

    def vanish(self) -> None:
        """It is no longer stored. Those who watch it are woken, to learn that."""
        self.gone = True
        self._become(self.table, ours=False)

    async def entries(self, first: int, last: int) -> list[Entry]:
        """The log from ``first`` to ``last``."""
        if first == last and self._recent and self._recent[-1].seq == last:
            return [self._recent[-1]]
        recent = [entry for entry in self._recent if first <= entry.seq <= last]
        if len(recent) > last - first:
            return recent
        return await self._store.entries(self.table.id, first, last)

    def common_json(self, table: Table) -> bytes:
        """What every watcher is told of that table. It is worked out for the first to ask."""
        if self._common is None or self._common[0] is not table:
            self._common = (table, jsons.dumps(common_part(table)))
        return self._common[1]

    async def past(self, first: int, last: int) -> list[tuple[Entry, dict[str, Any]]]:
        """Those entries, each with the stored state after it."""
        entries = await self.entries(first - first % WHOLE_STATE_EVERY, last)
        return [(entry, fields) for entry, fields in history(entries) if entry.seq >= first]

    @contextmanager
    def watching(self) -> Iterator[Watch]:
        """It is told of each change. Nothing queues up for a watcher that is slow."""
        watch = Watch()
        self._watchers.add(watch)
        try:
            yield watch
        finally:
            self._watchers.remove(watch)

    async def _catch_up(self) -> bool:
        if await self._store.revision(self.table.id) == self.table.revision:
            return False
        self._become(await self._store.load(self.table.id) or self.table, ours=False)
        return True

    def _become(self, table: Table, ours: bool) -> None:
        self.table, self.ours = table, ours
        self.used_at = time.monotonic()
        for watch in self._watchers:
            if not watch.changed.done():
                watch.changed.set_result(None)


async def _attempt(step: Step, table: Table) -> Change | None:
    try:
        change = step(table)
        return change if change is None or isinstance(change, Change) else await change
    except (Refusal, InputError):
        raise
    except Exception as error:
        logger.exception("The rules of %s failed. The table is as it was.", table.game.id)
        raise Unavailable("rules_failed") from error
