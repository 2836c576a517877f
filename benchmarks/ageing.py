"""Whether a move costs more at a table's 5,000th action than at its 50th."""

import json
import random
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, suppress
from itertools import count
from statistics import median
from time import perf_counter
from typing import Any, ClassVar
from urllib.request import Request, urlopen

from websockets.sync.client import connect

from benchmarks.measure import Row, site

YOUNG, OLD = 50, 5000
PAIRS = 3
"""Of a young table and an old one, which take turns."""
MOVES = 20
"""Timed at each table."""
TRIES = 10


class Sitting:
    """A table with a socket at each seat, asking for what the page asks for."""

    game: ClassVar[str]
    seats: ClassVar[int]
    options: ClassVar[Mapping[str, object]]
    rare: ClassVar[Mapping[str, float]] = {}
    """How often some types of action are taken, where the others have 1."""

    def __init__(self, address: str, stack: ExitStack) -> None:
        wanted = {"game": self.game, "seats": ["human"] * self.seats, "options": self.options}
        made = _fetch(Request(f"{address}/api/tables", json.dumps(wanted).encode()))
        self.url = f"{address}/api/tables/{made['id']}"
        self.tokens = [seat["token"] for seat in made["seats"]]
        self.sockets = []
        for token in self.tokens:
            url = f"ws{self.url.removeprefix('http')}/socket"
            socket = stack.enter_context(connect(url, max_size=None, max_queue=None, proxy=None))
            socket.send(json.dumps({"type": "hello", "token": token, "scene": "details"}))
            self.sockets.append(socket)
        self.table: dict[str, Any] = {"seq": -1}
        self.ids = count()
        self.await_push()

    def await_push(self) -> None:
        """Wait until the first seat is shown a later table."""
        seq = self.table["seq"]
        while self.table["seq"] == seq:
            message = json.loads(self.sockets[0].recv(60))
            if message["type"] == "refused":
                raise RuntimeError(message["message"])
            if message["type"] == "update":
                self.table = message

    def act(self, seat: int, action: dict[str, Any]) -> float:
        """The ms from sending an action to its push."""
        sent = perf_counter()
        self.sockets[seat].send(json.dumps({"type": "act", "id": next(self.ids), "action": action}))
        self.await_push()
        return 1000 * (perf_counter() - sent)

    def move(self) -> float:
        """Wait for a person's turn, and time an action of a random type."""
        while not (due := [seat for seat in self.table["acting"] if seat < self.seats]):
            if self.table["result"]:
                raise EOFError
            self.await_push()
        seat = random.choice(due)
        headers = {"authorization": f"Bearer {self.tokens[seat]}"}
        actions = _fetch(Request(f"{self.url}/actions", headers=headers))
        kinds = sorted({action["type"] for action in actions})
        [kind] = random.choices(kinds, [self.rare.get(each, 1) for each in kinds])
        return self.act(seat, random.choice([each for each in actions if each["type"] == kind]))


class War(Sitting):
    """Three slow and peaceful people: others are conquered before the 5,000th action."""

    game, seats, options = "conquest", 3, {"difficulty": "easy"}
    rare: ClassVar[Mapping[str, float]] = {"end_turn": 0.1, "attack": 0.001}


class Campaign(Sitting):
    """A GM and a player with the sample party, in one fight after another."""

    game, seats, options = "nucleus", 2, {"encounter": "none"}

    def move(self) -> float:
        if not self.table["view"]["fighters"]:
            for character in ("ilse", "brann", "sable", "oriel"):
                self.act(1, {"type": "pick", "character": character})
        if not self.table["view"]["fighting"]:
            self.act(0, {"type": "rest"})
            if all(each["side"] == "party" for each in self.table["view"]["fighters"]):
                self.act(0, {"type": "stage", "encounter": "boarders"})
            self.act(0, {"type": "begin"})
        return super().move()


def _fetch(request: Request) -> Any:
    request.add_header("content-type", "application/json")
    with urlopen(request) as answer:
        return json.load(answer)


def timed_pair(kind: type[Sitting], address: str) -> list[tuple[float, float]]:
    """The waits at a young table and an old one. If a match ends first, another pair is played."""
    for _ in range(TRIES):
        with ExitStack() as stack, suppress(EOFError):
            old, young = kind(address, stack), kind(address, stack)
            for sitting, age in ((old, OLD), (young, YOUNG)):
                while sitting.table["seq"] < age:
                    sitting.move()
            return [(young.move(), old.move()) for _ in range(MOVES)]
    raise RuntimeError(f"None of {TRIES} matches of {kind.game} lasted {OLD} actions.")


def rows() -> Iterator[Row]:
    """The median wait from send to push, at each age."""
    with site() as server:
        for kind in (War, Campaign):
            waits = [pair for _ in range(PAIRS) for pair in timed_pair(kind, server.address)]
            young, old = (median(each) for each in zip(*waits, strict=True))
            work = f"A {kind.game.title()} move at action {OLD:,}, ms"
            yield Row(work, f"{old:.1f}", f"at {YOUNG}: {young:.1f}", f"{old / young:.2f}x", "2x")
