"""While nobody can play, no clock runs; and what is not stored is not served."""

import asyncio
import json
import resource
import time
from contextlib import closing
from pathlib import Path

import pytest

from kibitz.tables.hall import Hall
from kibitz.tables.store import Store
from support.postgres import pooled, run_sql
from support.server import Socket, Table, eventually, site

DROP = {"column": 4}
OPEN = {"type": "open", "reserve": 0}
HOUR = 3600


def timed_sale(client):
    table = Table(client, "auction", ["human"] * 3, {"turn_seconds": 600})
    table.act(0, OPEN)
    return table


def let_an_hour_pass(location, table):
    """The table becomes an hour older, as if servers had been up all that time."""
    [(clocks,)] = run_sql(
        location, f"SELECT CAST(clocks AS TEXT) FROM tables WHERE id = '{table.id}'"
    )
    earlier = [clock | {"deadline": clock["deadline"] - HOUR} for clock in json.loads(clocks)]
    run_sql(
        location,
        f"UPDATE tables SET clocks = '{json.dumps(earlier)}', due_at = due_at - {HOUR},"
        f" changed_at = changed_at - {HOUR}, revision = revision + 1 WHERE id = '{table.id}'",
    )


def test_the_time_that_the_server_was_down_is_given_back(location, monkeypatch):
    with site(location) as client:
        table = timed_sale(client)
    monkeypatch.setattr(time, "time", lambda now=time.time: now() + HOUR)
    with site(location) as table.client:
        seen = table.look()
        assert seen["seq"] == 1
        assert [500 < each - time.time() <= 600 for each in seen["deadlines"].values()] == [
            True
        ] * 2


def test_time_during_which_a_server_was_up_is_not(location):
    with site(location) as client:
        table = timed_sale(client)
        eventually(lambda: run_sql(location, "SELECT at FROM heartbeats"))
    let_an_hour_pass(location, table)
    with site(location) as table.client:
        eventually(lambda: table.look()["seq"] > 1)


def test_a_server_that_slept_gives_the_time_back(tmp_path, monkeypatch):
    with site(tmp_path / "kibitz.db") as client:
        table = timed_sale(client)
        before, now = table.look()["deadlines"]["1"], time.time
        monkeypatch.setattr(time, "time", lambda: now() + HOUR)
        eventually(lambda: table.look()["deadlines"].get("1") != before)
        assert table.look()["seq"] == 1
        assert table.look()["deadlines"]["1"] >= before + HOUR


def test_a_discord_bot_alone_runs_no_clock_of_a_table_that_only_the_site_reaches(tmp_path):
    from kibitz.tables.uptime import DISCORD_ALONE

    location = str(tmp_path / "kibitz.db")
    with site(location) as client:
        on_site, in_channel = timed_sale(client), timed_sale(client)
    run_sql(
        location, f"INSERT INTO discord_channels VALUES (1, 1, '{in_channel.id}', 0, 0, 0, NULL)"
    )
    for table in (on_site, in_channel):
        let_an_hour_pass(location, table)
    run_sql(location, "DELETE FROM heartbeats")
    run_sql(location, f"INSERT INTO heartbeats VALUES ('discord', {time.time()}, NULL)")

    async def run(store):
        async with Hall(store, DISCORD_ALONE), asyncio.timeout(60):
            while (await store.load(in_channel.id)).seq == 1:
                await asyncio.sleep(0.01)

    with closing(Store(location)) as store:
        asyncio.run(run(store))
    with site(location) as on_site.client:
        assert on_site.look()["seq"] == 1


@pytest.mark.slow
def test_health_fails_while_the_disk_is_full(server):
    table = Table(server.client, "connect_four")
    assert server.client.get("/health").status_code == 200
    pid, limit = server.process.pid, resource.RLIMIT_FSIZE
    roomy = resource.prlimit(pid, limit)
    nearly_full = Path(f"{server.database}-wal").stat().st_size + 5000
    resource.prlimit(pid, limit, (nearly_full, roomy[1]))
    assert table.try_act(0, DROP).status_code == 503
    assert server.client.get("/health").status_code == 503
    resource.prlimit(pid, limit, roomy)
    assert server.client.get("/health").status_code == 200


def test_a_table_that_is_pruned_while_in_memory_is_gone(location, monkeypatch):
    with site(location) as client:
        table = Table(client, "connect_four")
        table.post("/resign", 0)
        with Socket(table) as socket:
            socket.send(type="hello")
            socket.receive()
            for name in ("entries", "tables"):
                run_sql(location, f"DELETE FROM {name}")
            assert table.get("/export").status_code == 404
            monkeypatch.setattr("kibitz.tables.feed.SWEEP_SECONDS", 0)
            assert socket.receive()["code"] == "no_such_table"
        assert table.get().status_code == 404


def test_a_seat_gets_another_device_after_its_rematch_is_pruned(location):
    with site(location) as client:
        table = Table(client, "connect_four")
        table.post("/resign", 0)
        rematch = table.post("/rematch", 0).json()["id"]
        run_sql(location, f"DELETE FROM entries WHERE table_id = '{rematch}'")
        run_sql(location, f"DELETE FROM tables WHERE id = '{rematch}'")
        token = table.post("/tokens", 0).raise_for_status().json()["token"]
        assert table.look(token)["seat"] == 0


@pytest.mark.slow
def test_two_servers_play_through_a_pooler_in_transaction_mode(postgres, monkeypatch):
    monkeypatch.setattr("kibitz.tables.feed.SWEEP_SECONDS", HOUR)
    with pooled(postgres, postgres.empty()) as url, site(url) as one, site(url) as other:
        table = Table(one, "connect_four")
        with Socket(table) as socket:
            socket.send(type="hello")
            for turn in range(18):
                table.client = (one, other)[turn % 3 > 0]
                table.act(turn % 2, {"column": 1 + turn // 6})
            while socket.receive()["seq"] < 18:
                pass
