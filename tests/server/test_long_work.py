"""Long work holds up nobody else, and what cannot be exact in time says that it is an estimate."""

import asyncio
import csv
import io
import multiprocessing
import os
import shutil
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from fractions import Fraction
from pathlib import Path

import pytest

from kibitz.engine import odds
from kibitz.library import open_game
from kibitz.tables.workers import JobKind, WorkerPool
from support import dawdler
from support.server import Server, Table, environment, eventually


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("dawdler")


@pytest.fixture(scope="module")
def stranger(folder):
    """A client of a server that has the dawdler installed."""
    shutil.copy(dawdler.__file__, folder)
    (record := folder / "dawdler-0.dist-info").mkdir()
    (record / "METADATA").write_text("Metadata-Version: 2.1\nName: dawdler\nVersion: 0\n")
    (record / "entry_points.txt").write_text("[kibitz.games]\ndawdler = dawdler:Dawdler\n")
    env = environment() | {"DAWDLE": str(folder)}
    env["PYTHONPATH"] += f"{os.pathsep}{folder}"
    with Server(folder / "kibitz.db", env=env) as server:
        server.client.timeout = 20
        yield server.client


def writing_end(pipe):
    """None until somebody has the pipe open to read."""
    try:
        return os.open(pipe, os.O_WRONLY | os.O_NONBLOCK)
    except OSError:
        return None


@contextmanager
def stuck_in(pipe, request):
    """The request stands still in that part of the game. Afterwards, it must be answered."""
    os.mkfifo(pipe)
    with ThreadPoolExecutor() as threads:
        answer = threads.submit(request)
        held = eventually(lambda: writing_end(pipe))
        try:
            yield
            assert not answer.done()
        finally:
            os.close(held)
        assert answer.result().status_code == 200


@pytest.mark.slow
@pytest.mark.parametrize(
    ("part", "ask"),
    [
        ("calculator", lambda t: t.client.post("/api/calc/dawdler.total", json={"dice": 1})),
        ("choose", lambda t: t.post("/choices", 0)),
        ("choose", lambda t: t.get("/actions", 0)),
        ("forecast", lambda t: t.post("/choices", 0, {"action": {"sides": 6}})),
        ("details", lambda t: t.get("/replay?scene=details")),
    ],
    ids=["calculator", "choices", "actions", "odds", "replay"],
)
def test_another_table_plays_while_a_strangers_code_stands_still(stranger, folder, part, ask):
    slow, other = Table(stranger, "dawdler"), Table(stranger, "connect_four")
    with stuck_in(folder / part, lambda: ask(slow)):
        assert other.post("/choices", 0).json()["field"] == "column"
        assert other.act(0, {"column": 1}) == 1


@pytest.mark.slow
def test_an_import_holds_up_no_suggestion_and_no_bot(stranger, folder):
    played, advised = Table(stranger, "dawdler"), Table(stranger, "dawdler")
    played.act(0, {"sides": 6})
    file = played.get("/export").content
    with stuck_in(folder / "apply", lambda: stranger.post("/api/imports", content=file)):
        assert advised.get("/suggestion", 0).json()["action"]["sides"] in (4, 6)
        bots = Table(stranger, "connect_four", ["random", "human"])
        eventually(lambda: bots.look()["seq"])


@pytest.mark.slow
def test_a_strangers_calculator_says_when_it_has_estimated(stranger):
    few, many = (stranger.post("/api/calc/dawdler.total", json={"dice": n}).json() for n in (2, 9))
    assert few == {"mean": "7"}
    assert many["exact"] is False
    assert 30 < Fraction(many["mean"]) < 33


@pytest.mark.slow
def test_a_job_that_overruns_is_ended_alone(tmp_path):
    from kibitz.tables.workers import JobKind, TooMuchWork, WorkerPool

    os.mkfifo(pipe := tmp_path / "pipe")

    async def run(pool):
        patient = asyncio.create_task(pool.run(JobKind.BOT, Path.read_text, pipe, seconds=600))
        held = await asyncio.to_thread(eventually, lambda: writing_end(pipe))
        with pytest.raises(TooMuchWork):
            await pool.run(JobKind.CALCULATION, time.sleep, 600, seconds=0.01)
        os.write(held, b"unharmed")
        os.close(held)
        assert await patient == "unharmed"
        assert await pool.run(JobKind.CALCULATION, abs, -1) == 1
        assert pool.replaced == 1

    async def with_a_pool():
        pool = WorkerPool()
        try:
            await run(pool)
        finally:
            pool.stop()

    asyncio.run(with_a_pool())


def test_with_no_time_left_few_branches_stay_exact_and_many_are_sampled():
    from kibitz.engine.time_limit import within

    def total(dice):
        return odds(lambda chance: sum(chance.die(4) for _ in range(dice)))

    assert within(0, lambda: total(2)).exact
    hurried = within(0, lambda: total(4))
    assert not hurried.exact
    assert sum(hurried.chances.values()) == 1
    assert total(4).exact


def giants(client):
    """A Tactics battle of pieces that reach everything, and one's half-built action."""
    rows = list(csv.DictReader(io.StringIO(open_game("tactics").pack_files["pieces.csv"])))
    writer = csv.DictWriter(text := io.StringIO(), list(rows[0]))
    writer.writeheader()
    writer.writerows(
        r | {"attack_min": 0, "attack_max": 999, "range": 18, "move": 18} for r in rows
    )
    pack = client.post("/api/packs/tactics?name=pieces.csv", content=text.getvalue()).json()["id"]
    table = Table(client, "tactics", pack=pack)
    while True:
        seat = table.look()["acting"][0]
        actions = table.actions(seat)
        if attacks := [each for each in actions if each.get("then") == "attack"]:
            return table, seat, attacks[0]
        table.act(seat, actions[0])


def leaves(choice):
    return [choice] if "odds" in choice else [a for b in choice.get("next", []) for a in leaves(b)]


@pytest.mark.slow
def test_choices_ahead_are_bounded_in_size_and_a_whole_actions_odds_are_exact(client):
    table, seat, attack = giants(client)
    for fields in (["type"], ["type", "piece"], ["type", "piece", "to", "then"]):
        ahead = table.post("/choices", seat, {"action": {name: attack[name] for name in fields}})
        assert len(ahead.content) < 500_000
    brief, kills = leaves(ahead.json())[ahead.json()["options"].index(attack["target"])]["odds"]
    full, same_kills = table.post("/choices", seat, {"action": attack}).json()["odds"]
    assert (brief["exact"], full["exact"], kills["exact"], kills) == (False, True, True, same_kills)
    told, true = ({n: Fraction(p) for n, p in each["chances"]} for each in (brief, full))
    assert (min(told), max(told), sum(told.values())) == (min(true), max(true), 1)
    assert abs(sum(n * p for n, p in told.items()) - sum(n * p for n, p in true.items())) < 2


@pytest.mark.slow
def test_an_import_is_stored_in_pages_and_whole_or_not_at_all(server):
    table = Table(server.client, "connect_four")
    for _ in range(110):
        table.act(0, {"column": 1})
        table.post("/undo", 0).raise_for_status()
    table.post("/resign", 0).raise_for_status()
    file = table.get("/export")
    twin = server.client.post("/api/imports", content=file.content).json()["id"]
    assert (
        server.client.get(f"/api/tables/{twin}/export").json()["entries"] == file.json()["entries"]
    )
    with closing(sqlite3.connect(server.database, timeout=30)) as db:
        db.execute(  # an error of the kind that a full disk gives
            "CREATE TRIGGER spoil AFTER INSERT ON entries WHEN new.seq = 210"
            " BEGIN SELECT abs(-9223372036854775807 - 1); END"
        )
        assert server.client.post("/api/imports", content=file.content).status_code == 503
        assert {row[0] for row in db.execute("SELECT id FROM tables")} == {table.id, twin}


@pytest.mark.slow
def test_a_stream_of_brief_look_ups_starts_no_more_workers_than_cores(monkeypatch):
    monkeypatch.setattr("kibitz.tables.workers.BRIEF_SECONDS", 9)

    async def look_up_until_all_cores_work(pool):
        seen, rounds = set(), 0
        while rounds < 50:
            jobs = [pool.run(JobKind.LOOKUP, os.getpid) for _ in range(pool.cores + 6)]
            seen |= set(await asyncio.gather(*jobs))
            rounds += len(seen) >= min(2, pool.cores)
        return len(multiprocessing.active_children()) - others

    async def run():
        pool = WorkerPool()
        try:
            assert await look_up_until_all_cores_work(pool) <= pool.cores
        finally:
            pool.stop()

    others = len(multiprocessing.active_children())
    asyncio.run(run())
