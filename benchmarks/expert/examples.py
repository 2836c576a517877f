"""The draft, the deck-builder and the hex game, interpreted, against the usual ``mcts``."""

from collections.abc import Iterator

from benchmarks.expert.commands import contest, simulated, trained, workshop
from benchmarks.measure import Row

MINUTES = 1.25
GAMES = {
    "harvest": {2: 20, 3: 9, 4: 4},
    "meadows": {2: 20, 3: 12, 4: 12},
    "foundry": {2: 8, 3: 6, 4: 4},
}
"""By the number of players. They are few, as one match of ``mcts`` takes up to three minutes."""
LAB_GAMES = 2_000


def rows() -> Iterator[Row]:
    """The expert takes one seat, and ``mcts`` all the others."""
    with workshop():
        for game, counts in GAMES.items():
            for players, games in counts.items():
                bots, target = ["expert", *["mcts"] * (players - 1)], f"{1.3 / players:.1%}"
                yield contest(game, bots, games, trained(game, players, MINUTES), target)
            took = simulated(game, ["expert"] * 2, LAB_GAMES)["took"]
            yield Row(f"{game}: {LAB_GAMES:,} matches of expert, s", f"{took:.0f}", target="60")
