"""A real server process: its bots, its clocks, and a full disk."""

import os
import resource
import signal
from pathlib import Path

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
    assert server.errors.read_text().count("is being replaced") == 1
    workers = workers_of(server)
    assert workers
    server.kill()
    eventually(lambda: not any(map(is_running, workers)))


def test_bots_and_clocks_carry_on_after_a_restart(server):
    bots = Table(server.client, "connect_four", ["mcts:300"] * 2)
    clock = Table(server.client, "tactics", options={"turn_seconds": 1})
    server.kill()
    server.start()
    eventually(lambda: clock.look()["deserted"])
    assert clock.look()["seq"] == 2
    eventually(lambda: bots.look()["result"])
    assert bots.look()["seq"] == len(bots.look()["view"]["drops"])


def test_a_full_disk_refuses_moves_until_there_is_room(server):
    table = Table(server.client, "connect_four")
    table.act(0, {"column": 1})
    pid, limit = server.process.pid, resource.RLIMIT_FSIZE
    roomy = resource.prlimit(pid, limit)
    nearly_full = Path(f"{server.database}-wal").stat().st_size + 5000  # so that a write is torn
    resource.prlimit(pid, limit, (nearly_full, roomy[1]))
    for _ in range(3):
        refused = table.try_act(1, {"column": 2}, "again")
        assert (refused.status_code, refused.json()["code"]) == (503, "storage_failed")
    assert table.look()["view"]["drops"] == [1]
    resource.prlimit(pid, limit, roomy)
    assert table.act(1, {"column": 3}, "again") == 2
    server.kill()
    server.start()
    assert table.look()["view"]["drops"] == [1, 3]
