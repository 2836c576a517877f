"""Health, metrics, the log, and stopping."""

import re
import resource
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from websockets import ConnectionClosed

from support.hosting import head, metric, wire
from support.server import Server, Socket, Table, environment, eventually, site

KEY = "open sesame"
LEAKY = """
import os, resource
from kibitz.cli import main
from kibitz.tables import seating

def rename(table, seat, name, now):
    raise ValueError(f"quoting {table.id}, {table.seed}, {name} and {os.environ['KIBITZ_KEY']}")

seating.rename = rename
resource.setrlimit(resource.RLIMIT_NOFILE, (256, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
main()
"""


@pytest.mark.slow
def test_health_follows_the_database(tmp_path):
    with (
        site(tmp_path / "kibitz.db") as client,
        closing(sqlite3.connect(tmp_path / "kibitz.db")) as db,
    ):
        assert client.get("/health").json() == {"status": "ok"}
        db.execute("ALTER TABLE tables RENAME TO gone")
        assert client.get("/health").json()["code"] == "storage_failed"
        assert client.head("/health").status_code == 503
        db.execute("ALTER TABLE gone RENAME TO tables")
        assert client.head("/health").status_code == 200


def test_metrics_count_play_under_labels_that_no_client_can_choose(client):
    table = Table(client, "connect_four")
    table.act(0, {"column": 1})
    for path in ("/api/tables/mine", "/mine", "/static/mine", "/games/tactics/mine"):
        client.get(path)
    client.request("PURGE", "/")
    with Socket(table) as socket:
        socket.send(token=table.tokens[1])
        socket.send(id="a", action={"column": 1})
        while socket.receive()["type"] != "ack":
            pass
        assert metric(client, "kibitz_sockets") == 1
    eventually(lambda: metric(client, "kibitz_sockets") == 0)
    route = "/api/tables/{table_id}/actions"
    assert metric(client, "kibitz_requests_total", route=route, status="200") == 1
    assert metric(client, "kibitz_request_seconds_count", route=route) == 1
    assert metric(client, "kibitz_requests_total", status="404") == 4
    assert metric(client, "kibitz_socket_action_seconds_count") == 1
    assert (metric(client, "kibitz_tables"), metric(client, "kibitz_changes_total")) == (1, 3)
    assert not re.search(rf"{table.id}|\bmine|PURGE|127\.0", client.get("/metrics").text)


@pytest.mark.slow
def test_the_log_keeps_secrets_even_when_an_exception_quotes_them(tmp_path):
    env = environment() | {"KIBITZ_KEY": KEY}
    server = Server(tmp_path / "kibitz.db", (sys.executable, "-c", LEAKY), env)
    try:
        client = server.client
        assert metric(client, "process_max_fds") == resource.getrlimit(resource.RLIMIT_NOFILE)[1]
        client.headers["Kibitz-Key"] = KEY
        table = Table(client, "connect_four")
        assert table.post("/name", 0, {"name": table.tokens[0]}).status_code == 503
        table.post("/resign", 0).raise_for_status()
        with closing(sqlite3.connect(server.database)) as db:
            db.execute("CREATE TRIGGER no BEFORE UPDATE ON tables BEGIN SELECT missing(); END")
        assert table.post("/tokens", 0).status_code == 503
        secrets = [KEY, table.id, table.host, *table.tokens, table.look()["seed"]]
        server.process.terminate()
        said = server.process.stdout.read() + server.errors.read_text()
    finally:
        server.client.close()
        server.kill()
    assert "ValueError: quoting ***, ***, *** and ***" in said
    assert "no such function: missing" in said
    assert [secret for secret in secrets if secret in said] == []


@pytest.mark.slow
def test_a_database_that_cannot_be_reached_is_named_without_its_password(tmp_path):
    url = f"postgresql://club:swordfish@/kibitz?host={tmp_path}"
    command = [sys.executable, "-m", "kibitz", "serve", "--port", "0", "--db", url]
    ended = subprocess.run(command, capture_output=True, text=True, timeout=60, check=False)
    assert ended.returncode == 2
    assert "postgresql" in ended.stderr.lower()
    assert "swordfish" not in ended.stdout + ended.stderr


def children_of(process):
    tasks = Path(f"/proc/{process.pid}/task").iterdir()
    return [pid for task in tasks for pid in (task / "children").read_text().split()]


def has_ended(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] == "Z"
    except OSError:
        return True


@pytest.mark.slow
def test_sigterm_keeps_what_was_acknowledged_closes_sockets_and_leaves_no_worker(server):
    client = server.client
    Table(client, "connect_four", ["mcts:10000000"] * 2)
    table = Table(client, "connect_four")
    eventually(lambda: len(children_of(server.process)) > 1)
    children = children_of(server.process)
    unfinished = head("POST /api/tables", "Content-Length: 9")
    with Socket(table) as socket, wire(client, unfinished), wire(client):
        socket.send(token=table.tokens[0])
        socket.send(id="a", action={"column": 3})
        while socket.receive()["type"] != "ack":
            pass
        server.process.terminate()
        with pytest.raises(ConnectionClosed, match="1012"):
            eventually(lambda: not socket.receive())
        assert server.process.wait(60) == 0
    eventually(lambda: all(map(has_ended, children)))
    assert server.errors.read_text() == ""
    server.kill()
    server.start()
    assert table.look()["view"]["drops"] == [3]
