"""Timing a request, and the moves that another table makes meanwhile."""

import multiprocessing
import os
import sys
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import dataclass
from http.client import HTTPConnection
from itertools import count
from multiprocessing.connection import Connection
from typing import Any
from urllib.parse import urlencode

from kibitz import jsons

PAUSE_SECONDS = 0.005
AFTERMATH_SECONDS = 0.25
"""The other table is watched for this long after an answer, while the server tidies up."""


class RefusedError(Exception):
    """The server did not take a request that should be legal."""


class Api:
    """A client of the server on loopback."""

    def __init__(self, address: str) -> None:
        self.address = address

    def call(self, method: str, path: str, body: object = None, token: str | None = None) -> Any:
        """The answer, read as JSON if it is that. A body that is not bytes is sent as JSON."""
        data = body if body is None or isinstance(body, bytes) else jsons.dumps(body)
        headers = {"authorization": f"Bearer {token}"} if token else {}
        with closing(HTTPConnection(self.address.removeprefix("http://"), timeout=120)) as link:
            link.request(method, path, data, headers)
            answer = link.getresponse()
            content = answer.read()
        if answer.status >= 400:
            raise RefusedError(f"{method} {path[:80]}: {answer.status} {content[:500].decode()}")
        is_json = answer.getheader("content-type") == "application/json"
        return jsons.loads(content) if is_json and content else content


@dataclass(frozen=True)
class Timing:
    """The seconds that one request took, and the longest that a move beside it did."""

    name: str
    route: str
    answer: float
    wait: float


class Stopwatch:
    """Makes requests, and keeps their timings. With $STALLS_VERBOSE it prints each."""

    def __init__(self, api: Api, longest_wait: Callable[[], float]) -> None:
        self.api = api
        self.timings: list[Timing] = []
        self._longest_wait = longest_wait

    def time(
        self,
        about: str,
        route: str,
        body: object = None,
        token: str | None = None,
        query: Mapping[str, object] | None = None,
        **places: object,
    ) -> Any:
        """``route`` is a method and a path as OpenAPI has it, which ``places`` fill in."""
        method, path = route.format(**places).split()
        path += f"?{urlencode(query, doseq=True)}" if query else ""
        self._longest_wait()
        began = time.perf_counter()
        try:
            return self.api.call(method, path, body, token)
        finally:
            self._note(about, route, time.perf_counter() - began)

    def _note(self, about: str, route: str, seconds: float) -> None:
        time.sleep(AFTERMATH_SECONDS)
        name = f"`{route.replace('/api/tables/{table_id}', '…')}` {about}"
        self.timings.append(timing := Timing(name, route, seconds, self._longest_wait()))
        if os.environ.get("STALLS_VERBOSE"):
            print(f"{seconds:6.2f} {timing.wait:6.3f} {name}", file=sys.stderr)


@contextmanager
def playing_beside(address: str) -> Iterator[Callable[[], float]]:
    """Another process plays Connect Four. Ask for its longest wait since you last asked."""
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    player = context.Process(target=_play, args=(address, theirs), daemon=True)
    player.start()
    theirs.close()

    def longest_wait() -> float:
        ours.send(None)
        return float(ours.recv())

    try:
        yield longest_wait
    finally:
        player.kill()
        player.join()


def _play(address: str, asker: Connection) -> None:
    api, longest = Api(address), 0.0
    made = api.call("POST", "/api/tables", {"game": "connect_four", "seats": ["human"] * 2})
    path, token = f"/api/tables/{made['id']}", made["seats"][0]["token"]
    for number in count():
        move = {"id": number, "action": {"column": 1}}
        for route, body in (("actions", move), ("undo", None)):
            began = time.perf_counter()
            api.call("POST", f"{path}/{route}", body, token)
            longest = max(longest, time.perf_counter() - began)
            if asker.poll(PAUSE_SECONDS):
                asker.recv()
                asker.send(longest)
                longest = 0.0
