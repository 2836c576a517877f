"""Which matches each round of a training plays, and how.

The first rounds are of quick matches, with no thought in them. They cost little, and there are so
many that they show what tends to win. After those, the network plays itself.
"""

from dataclasses import dataclass

QUICK_ROUNDS = 15
QUICK_STATES = 6_000
QUICK_MOVES = 120_000
"""A quick round stops short of either."""
STATES_A_QUICK_MATCH = 20
STATES_A_ROUND = 3_000
FEWEST_MATCHES = 4
LAST_FORESIGHT = 0.8


@dataclass(frozen=True)
class Batch:
    """In the round with this ``number``, so many ``matches``, numbered from ``first``."""

    number: int
    first: int
    matches: int
    stride: int
    """In quick matches, one state in so many is learnt from. Otherwise it is 0."""

    def foresight(self) -> float:
        """The λ of TD(λ). While the network knows little, what really came of a state counts."""
        return float(LAST_FORESIGHT + (1 - LAST_FORESIGHT) * 0.85**self.number)


def first_batch(rounds_before: int) -> Batch:
    """That of a network that has had so many rounds."""
    return Batch(rounds_before, 0, FEWEST_MATCHES, int(rounds_before < QUICK_ROUNDS))


def next_batch(last: Batch, states: int, moves: int) -> Batch:
    """After one that gave so many states, in so many moves."""
    number, first = last.number + 1, last.first + last.matches
    a_match = max(1, states) / last.matches * max(1, last.stride)
    if number < QUICK_ROUNDS:
        stride = max(1, round(a_match / STATES_A_QUICK_MATCH))
        matches = min(QUICK_STATES * stride / a_match, QUICK_MOVES * last.matches / max(1, moves))
    else:
        stride, matches = 0, STATES_A_ROUND / a_match
    return Batch(number, first, max(FEWEST_MATCHES, min(int(matches), STATES_A_ROUND)), stride)
