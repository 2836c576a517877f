"""How much room Mentor's log takes. Its seats' memories of the deck change at every draw."""

import asyncio
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measure import Row
from kibitz.bots import Sight, make_bot
from kibitz.engine import SeededChance
from kibitz.engine.actions import answered
from kibitz.engine.state import next_seat
from kibitz.tables.hall import Hall
from kibitz.tables.store import Store
from kibitz.tables.visit import Visit, create_table

MATCHES = 10
PLAY = (("greedy", 2), ("greedy", 5), ("random", 2), ("random", 5))


async def play(store: Store, spec: str, players: int) -> None:
    """As people would, with an id for each action."""
    chance = SeededChance(0)
    async with Hall(store) as hall:
        for _ in range(MATCHES):
            made = await create_table(hall, "mentor", ["human"] * players, {})
            live = await hall.find(made["id"])
            bot = make_bot(spec, live.table.game.heuristic(), chance)
            while (state := live.table.state).result is None:
                seat = next_seat(state, chance)
                action = answered(state, seat, bot.decide(Sight(state, seat)))
                visit = Visit(hall, live, made["seats"][seat]["token"])
                await visit.act(f"{live.table.seq:024}", action)


def rows() -> Iterator[Row]:
    """The bytes of each row of the log, as SQLite holds it."""
    for spec, players in PLAY:
        with TemporaryDirectory() as folder:
            with closing(Store(path := str(Path(folder, "kibitz.db")))) as store:
                asyncio.run(play(store, spec, players))
            with closing(sqlite3.connect(path)) as db:
                [[size]] = db.execute("SELECT sum(payload) FROM dbstat WHERE name = 'entries'")
                [[count]] = db.execute("SELECT count(*) FROM entries")
        work = f"Mentor's log, {players} seats played by {spec}: bytes an entry"
        yield Row(work, f"{size / count:,.0f}", target="1,000")
