"""What a restriction takes from its player, as far as some experiments can tell."""

from dataclasses import dataclass, field
from math import inf, sqrt
from typing import Self

from kibitz.lab.tally import WIN, Sum

FEWEST_PAIRS = 5
USUAL_SLOPE = 0.3
"""How much of a match's luck stays in its replay, before that has been measured."""
SLOPES_WEIGHT = 8
"""Of that guess, in experiments."""


@dataclass
class Trials:
    """The payoffs of the players whom one restriction would have held back, in parts of ``WIN``."""

    everyone: Sum = field(default_factory=Sum)
    """In free play, whether their match was played again or not."""
    free: Sum = field(default_factory=Sum)
    held: Sum = field(default_factory=Sum)
    lost: Sum = field(default_factory=Sum)

    def add_pair(self, free: int, held: int) -> None:
        """One experiment, on a player who is counted in ``everyone``."""
        self.free.add(free)
        self.held.add(held)
        self.lost.add(free - held)


@dataclass(frozen=True)
class Cost:
    """What a restriction took from its player's payoff, in the matches that it changed."""

    mean: float = 0.0
    error: float = inf
    pairs: int = 0

    @classmethod
    def of(cls, trials: Trials | None, swing: float) -> Self:
        """The pairs' mean, less the luck of which matches were drawn for an experiment.

        This is the regression estimator of two-phase sampling. One more pair is imagined that
        differs by a ``swing``, so that a few prove nothing.
        """
        if trials is None or trials.lost.played < FEWEST_PAIRS:
            return cls(pairs=trials.lost.played if trials else 0)
        pairs, matches = trials.lost.played, trials.everyone.played
        free, held, lost = map(_scatter, (trials.free, trials.held, trials.lost))
        shared, guess = (free + held - lost) / 2, SLOPES_WEIGHT * swing**2 / 4
        slope = (shared + USUAL_SLOPE * guess) / (free + guess)
        luck = (trials.free.mean() - trials.everyone.mean()) * (1 - slope)
        unexplained = held - 2 * slope * shared + slope**2 * free
        variance = lost / matches + unexplained * (1 / pairs - 1 / matches) + swing**2 / pairs
        return cls((trials.lost.mean() - luck) / WIN, sqrt(variance / pairs), pairs)

    @property
    def is_known(self) -> bool:
        """Whether there were enough experiments for any interval."""
        return self.error < inf

    def times(self, factor: float) -> "Cost":
        """That, for a share of the matches; or with -1, as a gain."""
        return Cost(factor * self.mean, abs(factor) * self.error, self.pairs)

    def at_least(self, errors: float = 2.0) -> float:
        """The low end of its interval."""
        return self.mean - errors * self.error

    def at_most(self, errors: float = 2.0) -> float:
        """The high end."""
        return self.mean + errors * self.error


def _scatter(payoffs: Sum) -> float:
    """The sum of their squared distances from their mean, in wins."""
    return (payoffs.squares - payoffs.total**2 / payoffs.played) / WIN**2
