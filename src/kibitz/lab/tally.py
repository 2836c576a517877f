"""Running totals. They are whole numbers, so the order of adding them up cannot matter."""

from collections.abc import Mapping
from typing import Final, cast, final

from kibitz.engine.state import Result

WIN: Final = 720_720
"""A whole win. It can be split exactly among up to 16 winners."""

Totals = dict[str, dict[str, int]]
"""A tally as plain data: each count under a heading and a name."""


@final
class Score:
    """What one bot, seat or faction has won."""

    def __init__(self) -> None:
        self.played = 0
        self.won = 0

    def add(self, payoff: float) -> None:
        """Count one match."""
        self.played += 1
        self.won += int(payoff * WIN + 0.5)


@final
class Tally:
    """The counts of some matches."""

    def __init__(self, players: int) -> None:
        self.games = 0
        self.moves = 0
        self.no_winner = 0
        self.endings: dict[str, int] = {}
        self.bots: Final = [Score() for _ in range(players)]
        self.seats: Final = [Score() for _ in range(players)]
        self.factions: dict[str, Score] = {}
        self.metrics: Final[Totals] = {}

    def count_match(self, result: Result, moves: int) -> None:
        """Count what is true of the match as a whole."""
        self.games += 1
        self.moves += moves
        self.no_winner += not result.winners
        self.endings[result.ending] = self.endings.get(result.ending, 0) + 1

    def count_metrics(self, metrics: Mapping[str, object]) -> None:
        """Count the game's own figures of a match."""
        for name, value in metrics.items():
            kind = "flags" if isinstance(value, bool) else "numbers"
            amount = cast(int, value)
            add(self.metrics, {f"{kind}.played": {name: 1}, f"{kind}.sum": {name: amount}})

    def count_player(self, place: int, bot: int, faction: str | None, payoff: float) -> None:
        """Count how one player did."""
        self.seats[place].add(payoff)
        self.bots[bot].add(payoff)
        if faction is not None:
            if faction not in self.factions:
                self.factions[faction] = Score()
            self.factions[faction].add(payoff)

    def totals(self, bot_names: list[str]) -> Totals:
        """The counts as plain data."""
        totals: Totals = {
            "all": {"games": self.games, "moves": self.moves, "no_winner": self.no_winner},
            "endings": self.endings,
            **self.metrics,
        }
        scores = [("bots", name, s) for name, s in zip(bot_names, self.bots, strict=True)]
        scores += [("seats", str(place), score) for place, score in enumerate(self.seats)]
        scores += [("factions", name, score) for name, score in self.factions.items()]
        for heading, name, score in scores:
            add(totals, {f"{heading}.played": {name: score.played}})
            add(totals, {f"{heading}.won": {name: score.won}})
        return totals


def add(totals: Totals, more: Totals) -> None:
    """Add ``more`` into ``totals``."""
    for heading, counts in more.items():
        sums = totals.setdefault(heading, {})
        for name, count in counts.items():
            sums[name] = sums.get(name, 0) + count
