"""All the tables of a process, and what happens at them unasked: bots' turns and timeouts."""

import asyncio
import logging
import secrets
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Self

from kibitz.engine import InputError, Refusal
from kibitz.errors import NotFound, Unavailable
from kibitz.storage.database import cause_of
from kibitz.tables import pace, seating, steps
from kibitz.tables.bot_turns import BotRunner
from kibitz.tables.feed import Feed
from kibitz.tables.live import LiveTable
from kibitz.tables.store import Store
from kibitz.tables.table import HUMAN, Change, Entry, Note, Table
from kibitz.tables.uptime import SITE, Service, Uptime

ROUND_SECONDS = 0.2
TAKE_OVER_SECONDS = 3.0
"""A bot is moved by the process that made it due. After this long, any other may."""
IDLE_SECONDS = 120.0
RETRY_SECONDS = 2.0
LONGEST_BACKOFF_SECONDS = 3600.0
"""A table whose game keeps failing is tried half as often each time, down to this."""

logger = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Counts:
    """What a process has in hand. The last two count up from its start."""

    tables_in_memory: int
    watchers: int
    bots_thinking: int
    changes_committed: int
    workers_replaced: int


@dataclass(frozen=True, slots=True)
class _Backoff:
    seconds: float
    until: float


class Hall:
    """Use it with ``async with``, which runs the clocks and the bots."""

    def __init__(self, store: Store, service: Service = SITE) -> None:
        self.store = store
        self._service = service
        self._uptime = Uptime(store, service)
        self._tables: dict[str, LiveTable] = {}
        self._attending: dict[str, asyncio.Task[None]] = {}
        self._backoffs: dict[str, _Backoff] = {}
        self._feed = Feed(store, self._tables)
        self.bots = BotRunner()

    async def __aenter__(self) -> Self:
        with suppress(Unavailable):  # before anybody is shown a deadline
            await self._uptime.beat()
        self._feed.start()
        self._rounds = asyncio.create_task(self._make_rounds())
        return self

    async def __aexit__(self, *_: object) -> None:
        tasks = [self._rounds, *self._attending.values()]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        await self._feed.stop()
        self.bots.stop()

    def counts(self) -> Counts:
        """Figures for whoever runs the server."""
        return Counts(
            tables_in_memory=len(self._tables),
            watchers=sum(live.watchers for live in self._tables.values()),
            bots_thinking=self.bots.thinking,
            changes_committed=self.store.committed,
            workers_replaced=self.bots.workers.replaced,
        )

    async def add(self, start: Change, history: Sequence[Note] = ()) -> LiveTable:
        """Store a new table."""
        await self.store.commit(start, history)
        live = self._keep(start.table)
        self._wake_bots(live)
        return live

    async def find(self, table_id: str) -> LiveTable:
        """A table, from memory or from the database."""
        if live := self._tables.get(table_id):
            live.used_at = time.monotonic()
        elif table := await self.store.load(table_id):
            live = self._keep(table)
        else:
            raise NotFound("no_such_table")
        if self.store.announces:  # a request may outrun the news of what its sender did elsewhere
            with suppress(Unavailable):
                if (revision := await self.store.revision(table_id)) > live.table.revision:
                    await live.refresh(revision)
        return live

    def _keep(self, table: Table) -> LiveTable:
        return self._tables.setdefault(table.id, LiveTable(table, self.store, self._wake_bots))

    def _wake_bots(self, live: LiveTable) -> None:
        self._backoffs.pop(live.table.id, None)
        if live.table.bots_to_act():
            self._attend_soon(live.table.id)

    def _attend_soon(self, table_id: str) -> None:
        if table_id not in self._attending:
            self._attending[table_id] = asyncio.create_task(self._attend(table_id))

    async def _attend(self, table_id: str) -> None:
        """Do what is due at a table, until nothing is."""
        earlier = self._backoffs.pop(table_id, None)
        try:
            live = await self.find(table_id)
            while True:
                await live.change(self._time_out)
                if not live.table.bots_to_act():
                    return
                await self._move_a_bot(live)
                earlier = None
                if not live.ours:
                    return
        except Exception as error:
            expected = isinstance(error, Refusal | InputError)
            logger.error("A table is stuck, for now: %r", error, exc_info=not expected)
            passing = isinstance(error, Unavailable) and error.code != "rules_failed"
            seconds = 2 * earlier.seconds if earlier and not passing else RETRY_SECONDS
            seconds = min(seconds, LONGEST_BACKOFF_SECONDS)
            self._backoffs[table_id] = _Backoff(seconds, time.monotonic() + seconds)
        finally:
            del self._attending[table_id]

    async def _time_out(self, table: Table) -> Change | None:
        """If a beat gives time back, this change is one behind, and so is worked out again."""
        if table.clocks:
            await self._uptime.beat()
        return pace.time_out(table, time.time())

    async def _move_a_bot(self, live: LiveTable) -> None:
        async with self.bots.turn(live.table):
            seen = live.table  # as it is after the wait
            if not seen.bots_to_act():
                return
            decision = await self.bots.decide(seen, secrets.choice(seen.bots_to_act()))

        async def move(table: Table) -> Change | None:
            if table.seq != seen.seq or (table.seats, table.pace) != (seen.seats, seen.pace):
                return None  # the table changed meanwhile, so think again
            entries: list[Entry] = []
            for seat, action in decision.moves:
                if table.controller_of(seat) == HUMAN:
                    break  # it stood in for one turn, which is over
                change = steps.act(table, seat, None, action, time.time(), by_bot=True)
                table = change.table
                entries += change.entries
                await asyncio.sleep(0)  # other tables go on between the moves of a long run
            if table.is_stalemate() or decision.at_random:
                key = "stalemate" if table.is_stalemate() else "bot_failed"
                return replace(
                    seating.add_note(table, key, time.time(), seat=seat), entries=entries
                )
            return Change(table, entries)

        await live.change(move)

    async def _make_rounds(self) -> None:
        """What is due comes from the database, so it survives a restart and needs no visitor."""
        grace_seconds, failing = (
            0.0,
            False,
        )  # at the start, whoever was to move a bot may well be dead
        while True:
            now = time.time()
            try:
                await self._feed.poll()
                self._attend_due(
                    await self.store.due(now, now - grace_seconds, self._service.reaches)
                )
                await self._uptime.beat()
            except Unavailable as error:
                if not failing:
                    logger.error("The database cannot be used: %s.", cause_of(error.__cause__))
                failing = True
            except Exception:
                logger.exception("A round of the tables failed.")
                await asyncio.sleep(RETRY_SECONDS)
            else:
                if failing:
                    logger.warning("The database is back.")
                grace_seconds, failing = TAKE_OVER_SECONDS, False
            self._forget_idle()
            await asyncio.sleep(ROUND_SECONDS)

    def _attend_due(self, due: Sequence[str]) -> None:
        self._backoffs = {each: self._backoffs[each] for each in due if each in self._backoffs}
        for table_id in due:
            backoff = self._backoffs.get(table_id)
            if backoff is None or backoff.until <= time.monotonic():
                self._attend_soon(table_id)

    def _forget_idle(self) -> None:
        long_ago = time.monotonic() - IDLE_SECONDS
        for table_id, live in list(self._tables.items()):
            if live.used_at < long_ago and not live.in_use and table_id not in self._attending:
                del self._tables[table_id]
