"""kill -9, again and again, while people, bots and clocks play every game."""

import asyncio
import itertools
import random
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import httpx2
import pytest

from kibitz.tables.archive.export import export_match
from kibitz.tables.archive.importing import check_match
from kibitz.tables.store import Store
from support.postgres import run_sql
from support.server import Server, Table, eventually

pytestmark = pytest.mark.slow

TURN_SECONDS = 1
SET_UPS = [
    ("auction", ["human", "human", "random"], {"house": True}),
    ("connect_four", ["human", "human"], {}),
    ("conquest", ["human", "greedy"], {}),
    ("mentor", ["human", "human", "greedy"], {}),
    ("nucleus", ["human", "human", "greedy"], {}),
    ("szilank", ["human", "human", "greedy"], {}),
    ("tactics", ["human", "greedy"], {"turn_seconds": TURN_SECONDS}),
]


class Player:
    """Plays the people's seats as fast as it can, and sends again what was not answered."""

    def __init__(self, server, set_up):
        self.client = httpx2.Client(base_url=server.url, timeout=60, trust_env=False, verify=False)
        self.set_up, self.random = set_up, random.Random(set_up[0])
        self.ids = (f"move {number}" for number in itertools.count())
        self.acknowledged = {}
        self.table = self.unanswered = None

    def move(self):
        """Whether it has made one."""
        self.unanswered = self.unanswered or self.think()
        if not self.unanswered:
            return False
        answer = self.table.try_act(*self.unanswered)
        (seat, action, action_id), self.unanswered = self.unanswered, None
        assert answer.status_code in (200, 409, 422), answer.text  # a bot or a clock may be first
        if answer.is_success:
            self.acknowledged[self.table.id].append((answer.json()["seq"], seat, action_id, action))
        return answer.is_success

    def think(self):
        if self.table is None or (seen := self.table.look())["result"]:
            self.table = Table(self.client, *self.set_up)
            self.acknowledged[self.table.id] = []
            return None
        seats = [seat for seat in seen["acting"] if seen["seats"][seat]["controller"] == "human"]
        if seats and (actions := self.table.actions(seat := self.random.choice(seats))):
            return seat, self.random.choice(actions), next(self.ids)
        return None

    def play_until_cut_off(self, moved, killed):
        try:
            for _ in range(5000):
                if self.move():
                    moved.release()
                else:
                    killed.wait(0.05)
        except httpx2.TransportError:
            pass


async def logs_of(location):
    """Each table's log, once it has been played again through the rules, on its own dice."""
    logs = {}
    with closing(Store(location)) as store:
        for (table_id,) in run_sql(location, "SELECT id FROM tables"):
            table = await store.load(table_id)
            checked = check_match(await export_match(store, table, None))
            assert (checked.fields, len(checked.entries)) == (table.fields, table.seq + 1)
            logs[table_id] = await store.entries(table_id, 0, table.seq)
            draws = [draw[0] for entry in logs[table_id] for draw in entry.dice]
            assert draws == list(range(table.drawn))
    return logs


@pytest.mark.parametrize(
    ("location", "rounds"),
    [
        ("sqlite", 2),
        pytest.param("sqlite", 50, marks=pytest.mark.long),
        pytest.param("postgres", 50, marks=pytest.mark.long),
    ],
    indirect=["location"],
)
def test_kill_9_loses_no_acknowledged_action_and_applies_none_twice(tmp_path, location, rounds):
    chooser = random.Random(9)
    with closing(Server(tmp_path / "server", url=location)) as server:
        players = [Player(server, set_up) for set_up in SET_UPS]
        unwatched = []
        for _ in range(rounds):
            moved, killed = threading.Semaphore(0), threading.Event()
            with ThreadPoolExecutor(len(players)) as pool:
                playing = [pool.submit(each.play_until_cut_off, moved, killed) for each in players]
                try:
                    # Never before the bots are at work, nor at the same point twice.
                    bots = Table(server.client, "connect_four", ["random", "random"])
                    eventually(lambda bots=bots: bots.look()["seq"])
                    clock = Table(server.client, "tactics", options={"turn_seconds": TURN_SECONDS})
                    unwatched += [bots, clock]
                    assert all(moved.acquire(timeout=60) for _ in range(chooser.randint(20, 60)))
                finally:
                    server.kill()
                    killed.set()
                for each in playing:
                    each.result()
            server.start()
        for player in players:
            if player.unanswered:
                player.move()
            player.client.close()
        eventually(lambda: not run_sql(location, "SELECT 1 FROM tables WHERE due_at >= 0"), 300)
        assert all(table.look()["result"] for table in unwatched[::2])
        assert all(table.look()["deserted"] for table in unwatched[1::2])

    logs = asyncio.run(logs_of(location))
    for player in players:
        assert any(player.acknowledged.values()), player.set_up
        for table_id, acknowledged in player.acknowledged.items():
            people = [entry for entry in logs[table_id] if entry.action_id]
            assert [(e.seq, e.seat, e.action_id, e.action) for e in people] == acknowledged
    for clock in unwatched[1::2]:
        times = [entry.at for entry in logs[clock.id]]
        assert all(b - a > TURN_SECONDS - 0.001 for a, b in itertools.pairwise(times))
    acknowledged = sum(len(moves) for each in players for moves in each.acknowledged.values())
    print(
        f"{len(logs)} tables, {sum(map(len, logs.values()))} entries, {acknowledged} acknowledged"
    )
