"""What a process keeps in memory, and how it shares out its workers."""

import asyncio
import time
from contextlib import closing
from itertools import pairwise

import pytest

from kibitz.errors import Unavailable
from kibitz.tables import hall as hall_module
from kibitz.tables.hall import Counts, Hall
from kibitz.tables.store import Store
from kibitz.tables.visit import Visit, create_table
from support.postgres import run_sql


async def until(condition):
    async with asyncio.timeout(60):
        while not condition():
            await asyncio.sleep(0.01)


def test_idle_tables_leave_memory_and_come_back_whole(location, monkeypatch):
    monkeypatch.setattr(hall_module, "ROUND_SECONDS", 0.01)

    async def run(store):
        async with Hall(store) as hall:
            idle, watched = [
                await create_table(hall, "connect_four", ["human"] * 2, {}) for _ in range(2)
            ]
            visit = Visit(hall, await hall.find(idle["id"]), idle["seats"][0]["token"])
            await visit.act("a", {"column": 4})
            with (await hall.find(watched["id"])).watching():
                assert hall.counts() == Counts(2, 1, 0, 3, 0)
                monkeypatch.setattr(hall_module, "IDLE_SECONDS", 0)
                await until(lambda: hall.counts() == Counts(1, 1, 0, 3, 0))
            await until(lambda: hall.counts().tables_in_memory == 0)
            assert (await hall.find(idle["id"])).table.fields == visit.table.fields
        await store.ping()
        run_sql(location, "ALTER TABLE tables RENAME TO away")
        with pytest.raises(Unavailable):
            await store.ping()

    with closing(Store(location)) as store:
        asyncio.run(run(store))


def test_a_move_whose_sender_is_cut_off_during_its_commit_is_pushed_and_applies_once(location):
    async def run(store):
        async with Hall(store) as hall:
            made = await create_table(hall, "connect_four", ["human"] * 2, {})
            live = await hall.find(made["id"])
            visit = Visit(hall, live, made["seats"][0]["token"])
            with live.watching() as watch:
                moving = asyncio.create_task(visit.act("a", {"column": 4}))
                await asyncio.sleep(0)  # it is with the writer
                assert moving.cancel()
                await until(watch.changed.done)
            assert (live.table.seq, await visit.act("a", {"column": 4})) == (1, 1)

    with closing(Store(location)) as store:
        asyncio.run(run(store))


def test_a_table_whose_game_keeps_failing_is_tried_ever_more_rarely(tmp_path, monkeypatch):
    monkeypatch.setattr(hall_module, "ROUND_SECONDS", 0.001)
    monkeypatch.setattr(hall_module, "RETRY_SECONDS", 0.01)
    tries = []

    def broken(*_):
        tries.append(time.monotonic())
        raise ZeroDivisionError

    async def run(store):
        async with Hall(store) as hall:
            with monkeypatch.context() as patch:
                patch.setattr(hall_module.steps, "time_out", broken)
                made = await create_table(hall, "tactics", ["human"] * 2, {"turn_seconds": 1})
                await until(lambda: len(tries) >= 6)
            live = await hall.find(made["id"])
            await until(lambda: live.table.seq)

    with closing(Store(str(tmp_path / "kibitz.db"))) as store:
        asyncio.run(run(store))
    assert all(b - a >= 0.01 * 2**n for n, (a, b) in enumerate(pairwise(tries)))


@pytest.mark.slow
def test_tables_of_bots_take_turns_and_keep_no_person_waiting(tmp_path, monkeypatch):
    monkeypatch.setattr("os.cpu_count", lambda: 2)

    async def run(store):
        async with Hall(store) as hall:
            crowd = []
            for _ in range(40):
                made = await create_table(hall, "connect_four", ["mcts:10000000"] * 2, {})
                crowd.append(await hall.find(made["id"]))
            made = await create_table(hall, "connect_four", ["random", "human"], {})
            ours = await hall.find(made["id"])
            await until(lambda: ours.table.seq == 1)
            assert crowd[-1].table.seq == 0  # it came first, and is still waiting
            await until(lambda: crowd[9].table.seq == 1)
            assert max(live.table.seq for live in crowd) == 1
            assert hall.counts().bots_thinking >= len(crowd) - 1

    with closing(Store(str(tmp_path / "kibitz.db"))) as store:
        asyncio.run(run(store))
