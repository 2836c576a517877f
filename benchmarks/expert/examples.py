"""The draft, the deck-builder and the hex game, interpreted, against the usual ``mcts``."""

from collections.abc import Iterator

from benchmarks.expert.commands import contest, simulated, trained, workshop
from benchmarks.measure import Row

SEARCH = "expert:200"
"""It thinks for less long than ``mcts``."""
MINUTES = 5
GAMES = {
    "harvest": {2: 40, 3: 45, 4: 24},
    "meadows": {2: 40, 3: 18, 4: 12},
    "foundry": {2: 14, 3: 12, 4: 8},
}
"""By the number of players. They are few, as one match of ``mcts`` takes up to four minutes."""
LAB_GAMES = 2_000


def rows() -> Iterator[Row]:
    """The expert takes one seat, and ``mcts`` all the others."""
    with workshop():
        for game, counts in GAMES.items():
            for players, games in counts.items():
                training, target = trained(game, players, MINUTES), f"{1.3 / players:.1%}"
                bots = ["expert" if players == 2 else SEARCH, *["mcts"] * (players - 1)]
                yield contest(game, bots, games, training, target)
            took = simulated(game, ["expert"] * 2, LAB_GAMES)["took"]
            yield Row(f"{game}: {LAB_GAMES:,} matches of expert, s", f"{took:.0f}", target="60")
