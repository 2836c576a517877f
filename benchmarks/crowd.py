"""1,000 live Tactics tables on one process and SQLite, each making a move every 5 seconds."""

from collections.abc import Iterator

from benchmarks.measure import Row, site
from benchmarks.sockets import client, install

TABLES = 1000
ASKING = 300
"""The tables in a second run, where each mover first fetches its choices, as the page does."""
SECONDS = 120


def rows() -> Iterator[Row]:
    """The wait for a move, and the server's memory."""
    install()
    with site() as server:
        found = client("crowd.js", server.address, TABLES, SECONDS)
    work = f"{TABLES:,} Tactics tables, {found['moves']:,.0f} moves in {found['took']:.0f} s"
    yield Row(f"{work}: p99 from send to push, ms", _waits(found), target="50")
    yield Row("The server's peak memory meanwhile, MB", f"{server.megabytes:.0f}", target="300")
    with site() as server:
        found = client("crowd.js", server.address, ASKING, SECONDS, "ask")
    yield Row(f"{ASKING} tables that also fetch each turn's odds: the p99, ms", _waits(found))


def _waits(found: dict[str, float]) -> str:
    return f"{found['p99']:.1f} (median {found['median']:.1f})"
