"""A real server process: its bots, its clocks, and kill -9."""

import os
import random
import signal
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx2
import pytest

from support.server import Socket, Table, eventually

pytestmark = pytest.mark.slow


def workers_of(server):
    tasks = Path(f"/proc/{server.process.pid}/task").iterdir()
    children = [pid for task in tasks for pid in (task / "children").read_text().split()]
    return [
        int(pid) for pid in children if b"spawn_main" in Path(f"/proc/{pid}/cmdline").read_bytes()
    ]


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    except OSError:
        return False


@pytest.mark.parametrize(
    ("game", "seats", "options"),
    [
        ("tactics", ["mcts:20", "greedy"], {"blind_deployment": True}),
        ("auction", ["greedy", "random", "mcts:20"], {"house": True}),
    ],
)
def test_bots_play_a_whole_match_with_nobody_watching(server, game, seats, options):
    table = Table(server.client, game, seats, options)
    assert table.tokens == [None] * len(seats)
    eventually(lambda: table.look()["result"], 120)
    assert server.errors.read_text() == ""


def test_a_bot_answers_over_a_real_socket_within_its_deadline(server):
    table = Table(server.client, "connect_four", ["human", "mcts:10000000"])
    with Socket(table) as socket:
        socket.send(token=table.tokens[0])
        socket.send(id="a", action={"column": 1})
        while socket.receive().get("seq") != 2:
            pass
    assert server.errors.read_text() == ""  # it was the bot's own move, not the fallback


def test_a_worker_that_dies_is_replaced_and_none_outlives_the_server(server):
    table = Table(server.client, "connect_four", ["human", "greedy"])
    for seq in (2, 4, 6):
        table.act(0, {"column": seq})
        eventually(lambda seq=seq: table.look()["seq"] == seq)
        if seq == 2:
            for pid in workers_of(server):
                os.kill(pid, signal.SIGKILL)
    workers = workers_of(server)
    assert workers
    server.kill()
    eventually(lambda: not any(map(is_running, workers)))


def test_bots_and_clocks_carry_on_after_a_restart(server):
    bots = Table(server.client, "connect_four", ["mcts:300"] * 2)
    clock = Table(server.client, "tactics", options={"turn_seconds": 0.4})
    server.kill()
    server.start()
    assert eventually(lambda: clock.look()["result"])["ending"] == "timeouts"
    assert clock.look()["seq"] == 5
    eventually(lambda: bots.look()["result"])
    assert bots.look()["seq"] == len(bots.look()["view"]["drops"])


class Player:
    """Plays both seats of tables as fast as it can, and resends what was not answered."""

    def __init__(self, server, seed):
        self.client = httpx2.Client(base_url=server.url, timeout=60, trust_env=False)
        self.random = random.Random(seed)
        self.acknowledged = {}
        self.table = self.unanswered = None

    def move(self):
        if not self.unanswered:
            if self.table is None or self.table.look()["result"]:
                self.table = Table(self.client, "connect_four")
                self.acknowledged[self.table] = []
            turn = len(self.acknowledged[self.table])
            self.unanswered = (
                turn % 2,
                self.random.choice(self.table.actions(turn % 2)),
                f"move {turn}",
            )
        seq = self.table.act(*self.unanswered)
        self.acknowledged[self.table].append(self.unanswered[1]["column"])
        self.unanswered = None
        assert seq == len(self.acknowledged[self.table])

    def play_until_cut_off(self, moved):
        try:
            for _ in range(5000):
                self.move()
                moved.release()
        except httpx2.TransportError:
            pass


@pytest.mark.parametrize("rounds", [3, pytest.param(20, marks=pytest.mark.long)])
def test_kill_9_loses_no_acknowledged_move_and_applies_none_twice(server, rounds):
    players = [Player(server, seed) for seed in range(6)]
    for number in range(rounds):
        moved = threading.Semaphore(0)
        with ThreadPoolExecutor(len(players)) as pool:
            playing = [pool.submit(player.play_until_cut_off, moved) for player in players]
            try:
                assert all(moved.acquire(timeout=60) for _ in range(30 + 7 * number))
            finally:
                server.kill()
            for each in playing:
                each.result()
        server.start()
    for player in players:
        player.move()
        for table, drops in player.acknowledged.items():
            assert table.look()["view"]["drops"] == drops
        player.client.close()
