"""1,000 live Tactics tables on one process and SQLite, each making a move every 5 seconds."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress

import psutil

from benchmarks.measure import Row, site
from benchmarks.sockets import client, install

TABLES = 1000
SECONDS = 40
RUNS = 5


def rows() -> Iterator[Row]:
    """The waits for a move and for the odds after it, and the memory. Each run has a new server."""
    install()
    for _ in range(RUNS):
        with site() as server, ThreadPoolExecutor() as thread:
            playing, most = (
                thread.submit(client, "crowd.js", server.address, TABLES, SECONDS),
                (0.0, 0.0),
            )
            while not wait([playing], timeout=2).done:
                most = max(most, _megabytes(server.pid))
        found = playing.result()
        work = f"{TABLES:,} Tactics tables, {found['moves']:,.0f} moves: p99 of a move; of odds, ms"
        waits = f"{found['p99']:.0f} (median {found['median']:.1f}); {found['odds']:.0f}"
        yield Row(
            work, f"{waits}; in {most[0]:.0f} MB, or {most[1]:.0f} by RSS", target="100; 400 MB"
        )


def _megabytes(pid: int) -> tuple[float, float]:
    """Of the server and its workers: with a page that they share counted once, and for each."""
    server, once, for_each = psutil.Process(pid), 0, 0
    for each in [server, *server.children(recursive=True)]:
        with suppress(psutil.NoSuchProcess):
            held = each.memory_full_info()
            once, for_each = once + getattr(held, "pss", held.rss), for_each + held.rss
    return once / 2**20, for_each / 2**20
