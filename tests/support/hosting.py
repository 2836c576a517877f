"""Clients with addresses of their own, and clients that speak HTTP and WebSocket by hand."""

import itertools
import json
import socket
from contextlib import contextmanager
from dataclasses import replace

from prometheus_client.parser import text_string_to_metric_families
from websockets.frames import Frame, Opcode

from kibitz.web.hosting import Hosting
from support.server import site

NEW_TABLE = {"game": "connect_four", "seats": ["human", "human"]}
NUMBERS = itertools.count(1)


def limited_site(folder, *limits, **more):
    """The site in this process. It trusts loopback as a proxy, so a test can be any client."""
    return site(folder / "kibitz.db", replace(Hosting.read(None, ["127.0.0.1"], limits), **more))


def stranger():
    """The header of a client that has not been seen yet. The address is only ever a name."""
    return {"X-Forwarded-For": f"2001:db8:{next(NUMBERS):x}::1"}


def over_limit(answer):
    """Which limit an answer says was met."""
    assert answer.status_code == 429, answer.text
    problem = answer.json()
    assert int(answer.headers["retry-after"]) == problem["retry_after"] > 0
    assert problem["code"] == "over_limit"
    assert ". Try again in " in problem["message"]
    return problem["limit"]


def metric(client, name, **labels):
    families = text_string_to_metric_families(client.get("/metrics").raise_for_status().text)
    return sum(
        sample.value
        for family in families
        for sample in family.samples
        if sample.name == name and labels.items() <= sample.labels.items()
    )


@contextmanager
def wire(client, first=b""):
    """A bare connection to the client's server, with little room for what it does not read."""
    with socket.socket() as bare:
        bare.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        bare.settimeout(60)
        bare.connect(("127.0.0.1", client.base_url.port))
        bare.sendall(first)
        yield bare


def head(line, *headers):
    return "\r\n".join([f"{line} HTTP/1.1", "Host: localhost", *headers, "", ""]).encode()


def frame(message):
    return Frame(Opcode.TEXT, json.dumps(message).encode()).serialize(mask=True)


@contextmanager
def deaf_socket(table, token=None):
    """A table's socket that says hello, and then reads nothing."""
    upgrade = ["Connection: upgrade", "Upgrade: websocket", "Sec-WebSocket-Version: 13"]
    nonce = f"Sec-WebSocket-Key: {'A' * 22}=="
    with wire(table.client, head(f"GET {table.path}/socket", *upgrade, nonce)) as bare:
        assert bare.recv(4096).startswith(b"HTTP/1.1 101")
        bare.sendall(frame({"token": token}))
        yield bare


def is_cut_off(bare, data, most_bytes=2**26):
    """Whether the server hangs up on a client that sends this again and again."""
    try:
        for _ in range(most_bytes // len(data)):
            bare.sendall(data)
    except ConnectionError:
        return True
    return False
