"""1,000 live Tactics tables on one process and SQLite, each making a move every 5 seconds."""

from collections.abc import Iterator

from benchmarks.measure import Row, site
from benchmarks.sockets import client, install

TABLES = 1000
SECONDS = 120


def rows() -> Iterator[Row]:
    """The wait for a move, and the server's memory."""
    install()
    with site() as server:
        found = client("crowd.js", server.address, TABLES, SECONDS)
    work = f"{TABLES:,} Tactics tables, {found['moves']:,.0f} moves in {found['took']:.0f} s"
    waits = f"{found['p99']:.1f} (median {found['median']:.1f})"
    yield Row(f"{work}: p99 from send to push, ms", waits, target="50")
    yield Row("The server's peak memory meanwhile, MB", f"{server.megabytes:.0f}", target="300")
