"""Where a match turned, found from each side's prospects at a series of moments."""

from collections.abc import Container, Sequence
from dataclasses import dataclass
from math import sqrt
from statistics import fmean, median

MOST_SWINGS = 4
APART = 0.05
"""How much of the match lies between two, at least."""
SETTLING = 2
"""A swing counts only as far as it lasts for this many moments. Having the move does not last."""
LEAST_SWING = 0.04
"""As a share of the best prospects that any side ever had."""
SMALL_STEP = 1 / 4
"""A match can be won by small steps, so a gain that is kept needs only this part of that."""
MINOR = 1 / 4
"""A swing is not worth telling if it is less than this part of the greatest."""
IN_DOUBT = 0.25
"""The last move is a turning point if it settled at least this much."""
RIVALS_PART = 1 / 3
"""A fall is told as a rival's rise, if that is at least this part of it."""
CLEAR_LEAD = 0.05
"""A side leads once it passes the leader by this share of what the two may expect."""

Shares = Sequence[float]


@dataclass(frozen=True)
class Swing:
    """``side`` rose or fell between the moment before ``at`` and that one."""

    at: int
    side: int
    rises: bool
    takes_lead: bool
    size: float
    weight: float


def swings(
    moments: Sequence[Shares], noise: float = 0, barred: Container[int] = (), ended: bool = False
) -> list[Swing]:
    """The few that mattered most, in order. Those that change the lead or are kept weigh more.

    :param noise: how far sampling alone may move even prospects. It moves uneven ones less.
    :param barred: the moments that cannot be turning points.
    :param ended: whether the last moment is the result, and no longer a matter of opinion.

    >>> [(s.at, s.side) for s in swings([[0.6, 0.4]] * 3 + [[0.2, 0.8]] * 3)]
    [(3, 1)]
    """
    opinions = moments[:-1] if ended else moments
    leaders = _leaders(moments)
    least = LEAST_SWING * max((max(shares) for shares in opinions), default=0)
    found = []
    for at in range(1, len(moments)):
        is_result = at == len(opinions)
        changes = [
            moments[at][side] - moments[at - 1][side] if is_result else _change(opinions, at, side)
            for side in range(len(moments[at]))
        ]
        rises = max(changes) >= -min(changes) * RIVALS_PART
        change = max(changes) if rises else min(changes)
        side = changes.index(change)
        share = (moments[at - 1][side] + moments[at][side]) / 2
        kept = rises and _is_kept(moments, at, side, least)
        enough = IN_DOUBT if is_result else least * SMALL_STEP if kept else least
        if at not in barred and abs(change) > max(enough, 2 * noise * _spread(share)):
            takes_lead = rises and leaders[at - 1] != side == leaders[at]
            weight = abs(change) * (1 + takes_lead) * (1 + kept / 2) * _spread(share)
            found.append(Swing(at, side, rises, takes_lead, abs(change), weight))
    return _weightiest(found, apart=max(1, len(moments) * APART), result=len(opinions))


def _weightiest(found: list[Swing], apart: float, result: int) -> list[Swing]:
    """The result's own swing crowds out no other."""
    chosen = [swing for swing in found if swing.at == result]
    others: list[Swing] = []
    for swing in sorted(found, key=lambda swing: -swing.weight):
        if swing.at != result and all(abs(swing.at - other.at) > apart for other in others):
            others.append(swing)
    greatest = max((swing.size for swing in others), default=0)
    chosen += [swing for swing in others if swing.size >= greatest * MINOR]
    return sorted(chosen[:MOST_SWINGS], key=lambda swing: swing.at)


def _spread(share: float) -> float:
    """The standard deviation of a win that has this chance: how much is still open."""
    return sqrt(abs(share * (1 - share)))


def _is_kept(moments: Sequence[Shares], at: int, side: int, least: float) -> bool:
    """Whether the side never gave the gain back, and went on to much more."""
    before, later = moments[at - 1][side], [shares[side] for shares in moments[at:]]
    return min(later) >= before - least / 2 and later[-1] > before + 2 * least


def _change(moments: Sequence[Shares], at: int, side: int) -> float:
    if not any(shares[side] for shares in moments[:at]):  # it is only now entering the match
        return 0
    before = [shares[side] for shares in moments[max(0, at - SETTLING) : at]]
    after = [shares[side] for shares in moments[at : at + SETTLING]]
    return median([0, after[0] - before[-1], fmean(after) - fmean(before)])  # 0 if they disagree


def _leaders(moments: Sequence[Shares]) -> list[int | None]:
    leaders: list[int | None] = []
    leader = None
    for shares in moments:
        if len(shares) < 2:
            return [None] * len(moments)
        (best, side), (second, _), *_ = sorted(((s, n) for n, s in enumerate(shares)), reverse=True)
        rival = second if leader is None else shares[leader]
        if best - rival > CLEAR_LEAD * (best + rival):
            leader = side
        leaders.append(leader)
    return leaders
