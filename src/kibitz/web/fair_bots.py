"""Shares the bots' workers out among clients."""

import asyncio
from weakref import WeakValueDictionary

from kibitz.tables.table import Table
from kibitz.tables.thinking import Move, Thinkers
from kibitz.web.clients import CLIENT, Client
from kibitz.web.limits import Limits


class FairThinkers(Thinkers):
    """Each client's tables wait in a lane of their own, which lets through one for each worker.

    So a client alone has every worker, but its hundred tables cost another's bot only one wait.
    """

    def __init__(self) -> None:
        super().__init__()
        self._lanes: WeakValueDictionary[Client, asyncio.Semaphore] = WeakValueDictionary()
        self._nobody = Client(Limits())  # for clocks, restarts and Discord

    async def decide(self, table: Table, seat: int) -> list[Move]:
        client = CLIENT.get(self._nobody)
        client.bot_tables.taken += 1  # past the limit too: a match that has begun goes on
        try:
            async with self._lanes.setdefault(client, asyncio.Semaphore(self._count)):
                return await super().decide(table, seat)
        finally:
            client.bot_tables.taken -= 1
