"""Our two largest games for two, learnt with no heuristic, against the hand-written ``greedy``."""

from collections.abc import Iterator

from benchmarks.expert.commands import contest, trained, workshop
from benchmarks.measure import Row

MINUTES = {"bare_tactics": 3.5, "bare_mentor": 8.0}
GAMES = 1_000


def rows() -> Iterator[Row]:
    """Each is trained afresh."""
    with workshop():
        for game, minutes in MINUTES.items():
            yield contest(game, ["expert", "hand_written"], GAMES, trained(game, 2, minutes), "50%")
