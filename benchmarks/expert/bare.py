"""Our two largest games for two, learnt with no heuristic, against the hand-written ``greedy``."""

from collections.abc import Iterator

from benchmarks.expert.commands import contest, trained, workshop
from benchmarks.measure import Row

MINUTES = {"bare_tactics": (4.0,), "bare_mentor": (6.0, 10.0, 14.0)}
"""Each training goes on from the one before, so several make a learning curve."""
GAMES = 400


def rows() -> Iterator[Row]:
    """A row after each training."""
    with workshop():
        for game, stages in MINUTES.items():
            for minutes in stages:
                training = trained(game, 2, minutes)
                yield contest(game, ["expert", "hand_written"], GAMES, training, "50%")
