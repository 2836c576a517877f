"""What the parts share: taking turns with a peer, and running the installed command."""

import json
import os
import re
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

KIBITZ = [sys.executable, "-m", "kibitz"]


class Row(NamedTuple):
    """A line of the table."""

    work: str
    ours: str
    peer: str = ""
    ratio: str = ""
    target: str = ""


def interleaved(rounds: int, *trials: Callable[[int], float]) -> list[float]:
    """Each trial's median. They take turns, so that a slow spell of the machine hits them all."""
    figures = [[trial(number) for trial in trials] for number in range(rounds)]
    return [median(each) for each in zip(*figures, strict=True)]


def rates(work: str, ours: float, peer: str, theirs: float, target: float) -> Row:
    """A row for two figures a second, of which more is better."""
    ratio = f"{ours / theirs:.2f}x"
    return Row(work, f"{ours:,.0f}", f"{peer} {theirs:,.0f}", ratio, f"{target:g}x")


def sim(game: str, games: int, bots: str, seed: int = 0, jobs: int = 1) -> dict[str, Any]:
    """What ``kibitz sim --json`` says, with ``megabytes``, the most that one process held."""
    flags = [f"--games={games}", f"--bots={bots}", f"--seed={seed}", f"--jobs={jobs}", "--json"]
    with subprocess.Popen([*KIBITZ, "sim", game, *flags], stdout=subprocess.PIPE) as process:
        report: dict[str, Any] = json.load(process.stdout or sys.stdin)
        return report | {"megabytes": _peak_at_exit(process.pid)}


def _peak_at_exit(pid: int) -> float:
    return os.wait4(pid, 0)[2].ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


@dataclass
class Server:
    """A process that is listening."""

    address: str
    pid: int


@contextmanager
def listening(*command: str | Path) -> Iterator[Server]:
    """A server on loopback, by the address that it prints first."""
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        found = re.search(r"http://127\.0\.0\.1:\d+", (process.stdout or sys.stdin).readline())
        if found is None:
            process.terminate()
            raise RuntimeError(f"{command} did not start.")
        try:
            yield Server(found[0], process.pid)
        finally:
            process.terminate()


@contextmanager
def site() -> Iterator[Server]:
    """``kibitz serve``, with a fresh database on the checkout's own disk."""
    with (
        TemporaryDirectory(dir=sys.prefix) as folder,
        listening(*KIBITZ, "serve", "--port=0", f"--db={folder}/kibitz.db") as server,
    ):
        yield server
