"""The draft, the deck-builder and the hex game, interpreted, against the usual ``mcts``."""

from collections.abc import Iterator

from benchmarks.expert.commands import contest, simulated, trained, workshop
from benchmarks.measure import Row

MINUTES = 1.0
GAMES = {
    "harvest": {2: 18, 3: 9, 4: 8},
    "meadows": {2: 18, 3: 12, 4: 12},
    "foundry": {2: 8, 3: 4, 4: 4},
}
"""By the number of players. They are few, as one match of ``mcts`` takes up to four minutes."""
LAB_GAMES = 2_000


def rows() -> Iterator[Row]:
    """The expert takes one seat, and ``mcts`` all the others. What is timed comes first."""
    with workshop():
        trainings = {(game, n): trained(game, n, MINUTES) for game in GAMES for n in GAMES[game]}
        for game in GAMES:
            took = simulated(game, ["expert"] * 2, LAB_GAMES)["took"]
            yield Row(f"{game}: {LAB_GAMES:,} matches of expert, s", f"{took:.0f}", target="60")
        for (game, players), training in trainings.items():
            bots, target = ["expert", *["mcts"] * (players - 1)], f"{1.3 / players:.1%}"
            yield contest(game, bots, GAMES[game][players], training, target)
