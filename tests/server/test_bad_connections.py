"""Clients that stall, never finish, or stop reading, against a real process."""

import json
import time
from contextlib import ExitStack, suppress

import pytest
from websockets.frames import Frame, Opcode

from support.hosting import deaf_socket, frame, head, is_cut_off, metric, wire
from support.server import Server, Table, eventually

pytestmark = pytest.mark.slow

MEGABYTE = 2**20
CHUNKED = "Transfer-Encoding: chunked"


@pytest.fixture(scope="module")
def impatient(tmp_path_factory):
    """No rate is limited on the server's own machine, so only the server's own bounds hold."""
    flags = ["--limit", "wait_seconds=1", "--limit", "connections=20"]
    with Server(tmp_path_factory.mktemp("impatient") / "kibitz.db", flags=flags) as server:
        yield server
        assert server.errors.read_text() == ""


def peak_memory(server):
    with open(f"/proc/{server.process.pid}/status") as status:  # noqa: PTH123
        return next(int(line.split()[1]) * 1024 for line in status if line.startswith("VmHWM"))


def all_heard(bare):
    heard = b""
    with suppress(ConnectionError):
        while more := bare.recv(65536):
            heard += more
    return heard


def test_silence_half_a_head_and_half_a_body_are_not_waited_for(impatient):
    half_a_body = head("POST /api/tables", "Content-Length: 50") + b"{"
    with ExitStack() as stack:
        silent, in_head, in_body = (
            stack.enter_context(wire(impatient.client, first))
            for first in (b"", b"GET / HTTP/1.1\r\nHo", half_a_body)
        )
        with wire(impatient.client, half_a_body):
            pass  # one that leaves is no error either
        assert all_heard(silent) == all_heard(in_head) == b""
        heading, _, body = all_heard(in_body).partition(b"\r\n\r\n")
        assert heading.startswith(b"HTTP/1.1 408")
        assert json.loads(body)["code"] == "too_slow"


def test_a_body_that_drips_does_not_earn_more_time(impatient):
    with wire(impatient.client, head("POST /api/tables", "Content-Length: 60000")) as bare:
        eventually(lambda: is_cut_off(bare, b" ", 1))


def test_a_body_too_large_is_refused_before_it_is_sent(impatient):
    with wire(impatient.client, head("POST /api/tables", f"Content-Length: {10**12}")) as bare:
        assert bare.recv(100).startswith(b"HTTP/1.1 413")


def test_a_connection_too_many_is_closed_and_each_that_closes_is_given_back(impatient):
    def answers(stack):
        with suppress(ConnectionError):
            return bool(stack.enter_context(wire(impatient.client, head("GET /health"))).recv(9))
        return False

    with ExitStack() as stack:
        eventually(lambda: not all(answers(stack) for _ in range(25)))
    table = Table(impatient.client, "connect_four")
    for _ in range(25):
        with deaf_socket(table):
            pass
    assert metric(impatient.client, "kibitz_limited_total", limit="connections") > 0


def test_nothing_endless_grows_the_servers_memory(impatient):
    client = impatient.client
    table = Table(client, "connect_four")
    table.act(0, {"column": 1}, "first")
    client.get("/api/messages")
    requests = {
        "address": (b"GET /", b"a"),
        "header": (b"GET / HTTP/1.1\r\nA: ", b"a"),
        "headers": (b"GET / HTTP/1.1\r\n", b"A: a\r\n"),
        "body": (head("POST /api/tables", CHUNKED), b"400\r\n" + b" " * 1024 + b"\r\n"),
        "trailers": (head("POST /api/tables", CHUNKED) + b"0\r\n", b"A: a\r\n"),
        "requests": (b"", head("GET /api/messages")),
    }
    messages = {
        "ping frames": (b"", Frame(Opcode.PING, b"a" * 125).serialize(mask=True)),
        "fragments": (
            Frame(Opcode.TEXT, b"", fin=False).serialize(mask=True),
            Frame(Opcode.CONT, b"", fin=False).serialize(mask=True),
        ),
        "refused actions": (b"", frame({"id": "a" * 5000, "action": {}})),
    }
    before = peak_memory(impatient)
    for name, (first, again) in (requests | messages).items():
        with wire(client) if name in requests else deaf_socket(table, table.tokens[0]) as bare:
            bare.sendall(first)
            most = (8192 if name == "body" else 64) * MEGABYTE  # a refused body is read for a while
            assert is_cut_off(bare, again * (65536 // len(again)), most), name
        assert peak_memory(impatient) - before < 10 * MEGABYTE, name
    assert table.act(1, {"column": 1}) == 2


@pytest.mark.long
@pytest.mark.parametrize("message", [{"type": "ping"}, {"id": "a" * 100, "action": {"column": 1}}])
def test_a_deaf_client_that_keeps_pinging_or_acting_is_cut_off(impatient, message):
    table = Table(impatient.client, "connect_four")
    before = peak_memory(impatient)
    with deaf_socket(table, table.tokens[0]) as bare:
        bare.settimeout(600)
        assert is_cut_off(bare, frame(message) * 1000)
    assert peak_memory(impatient) - before < 10 * MEGABYTE


@pytest.mark.long
def test_deaf_watchers_of_a_busy_table_are_dropped_and_play_goes_on(impatient):
    client = impatient.client
    table = Table(client, "tactics", options={"turn_seconds": "off"})
    for _ in range(100):
        table.post("/chat", 0, {"text": "🎲" * 500})
    before = peak_memory(impatient)
    with ExitStack() as stack:
        for _ in range(5):
            stack.enter_context(deaf_socket(table))
        eventually(lambda: metric(client, "kibitz_sockets") == 5)
        deadline = time.monotonic() + 120
        while metric(client, "kibitz_sockets"):
            assert time.monotonic() < deadline
            for _ in range(100):
                assert table.post("/chat", 0, {"text": "🎲" * 500}).status_code == 204
    assert peak_memory(impatient) - before < 10 * MEGABYTE
