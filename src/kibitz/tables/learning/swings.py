"""Where a match turned, found from each side's prospects at a series of moments."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

MOST_SWINGS = 4
SETTLING = 2
"""A swing counts only as far as it lasts for this many moments. Having the move does not last."""
LEAST_SWING = 0.04
"""As a share of the best prospects that any side ever had."""
CLEAR_LEAD = 0.05
"""A side leads once it passes the leader by this share of what the two may expect."""

Shares = Sequence[float]


@dataclass(frozen=True)
class Swing:
    """``side`` gained between the moment before ``at`` and that one."""

    at: int
    side: int
    takes_lead: bool
    weight: float


def swings(moments: Sequence[Shares]) -> list[Swing]:
    """The few that mattered most, in order. One that changed the lead counts double.

    >>> [(s.at, s.side) for s in swings([[0.6, 0.4]] * 3 + [[0.2, 0.8]] * 3)]
    [(3, 1)]
    """
    leaders = _leaders(moments)
    least = LEAST_SWING * max((max(shares) for shares in moments), default=0)
    found = []
    for at in range(1, len(moments)):
        gain, side = max((_gain(moments, at, side), side) for side in range(len(moments[at])))
        if gain > least:
            takes_lead = leaders[at - 1] != side == leaders[at]
            found.append(Swing(at, side, takes_lead, gain * (1 + takes_lead)))
    chosen: list[Swing] = []
    for swing in sorted(found, key=lambda swing: -swing.weight):
        if all(abs(swing.at - other.at) > 1 for other in chosen):
            chosen.append(swing)
    return sorted(chosen[:MOST_SWINGS], key=lambda swing: swing.at)


def _gain(moments: Sequence[Shares], at: int, side: int) -> float:
    before = [shares[side] for shares in moments[max(0, at - SETTLING) : at]]
    after = [shares[side] for shares in moments[at : at + SETTLING]]
    return min(after[0] - before[-1], fmean(after) - fmean(before))


def _leaders(moments: Sequence[Shares]) -> list[int | None]:
    leaders: list[int | None] = []
    leader = None
    for shares in moments:
        (best, side), (second, _), *_ = sorted(((s, n) for n, s in enumerate(shares)), reverse=True)
        rival = second if leader is None else shares[leader]
        if best - rival > CLEAR_LEAD * (best + rival):
            leader = side
        leaders.append(leader)
    return leaders
