"""A roll's exact odds, by icepool. One that would take over a second or two is refused at once."""

from fractions import Fraction
from math import log10
from typing import Any, NamedTuple

import icepool

from kibitz.dice.rolls import MOST_EXPLOSIONS, OPERATIONS, Dice, Roll
from kibitz.engine import MalformedAction

MOST_STEPS = 2_000_000
MOST_DIGITS = 1_000_000
"""Of all the answer's fractions together."""
LONGEST_FRACTION = 1500


class _Size(NamedTuple):
    """Bounds on a part's totals, on how many there are, and on the work; and a chance's digits."""

    low: int
    high: int
    outcomes: int
    steps: float
    digits: float


def check_work(rolls: list[Roll]) -> None:
    """Refuse rolls whose odds are too much work, taken together."""
    sizes = [_size(roll) for roll in rolls]
    steps = sum(size.steps + 30 * size.outcomes for size in sizes)
    digits = sum(size.outcomes * size.digits for size in sizes)
    longest = max(size.digits for size in sizes)
    if steps > MOST_STEPS or digits > MOST_DIGITS or longest > LONGEST_FRACTION:
        raise MalformedAction("odds_too_large")


def chances(roll: Roll) -> dict[int, Fraction]:
    """Of each total, from the lowest."""
    die = _die(roll)
    return {total: Fraction(ways, die.denominator()) for total, ways in die.items() if ways}


def _die(roll: Roll) -> Any:
    if isinstance(roll, int):
        return icepool.Die([roll])
    if isinstance(roll, Dice):
        return _group(roll).simplify()
    return OPERATIONS[roll.sign](_die(roll.left), _die(roll.right))


def _group(dice: Dice) -> Any:
    one: Any = icepool.Die(dice.faces)
    if dice.rerolls:
        one = one.reroll(dice.rerolls, depth=1 if dice.rerolls_once else "inf")
    explodes = dice.explodes & set(one.outcomes())
    if explodes and dice.compounds:
        one, explodes = one.explode(explodes, depth=MOST_EXPLOSIONS), frozenset()
    if dice.keep is None:

        def with_explosion(face: int) -> Any:
            return dice.score(face) + icepool.Again if face in explodes else dice.score(face)

        return dice.count @ one.map(with_explosion, again_depth=MOST_EXPLOSIONS, again_end=0)
    pool = one.explode_to_pool(dice.count, explodes, depth=MOST_EXPLOSIONS)
    from_the_end = pool.highest if dice.keep.highest else pool.lowest
    kept = from_the_end(**{"drop" if dice.keep.drops else "keep": dice.keep.count})
    return kept.sum(dice.score)


def _size(roll: Roll) -> _Size:
    if isinstance(roll, int):
        return _Size(roll, roll, 1, 0, log10(abs(roll) + 1))
    if isinstance(roll, Dice):
        return _size_of_group(roll)
    left, right = _size(roll.left), _size(roll.right)
    corners = [OPERATIONS[roll.sign](a, b) for a in left[:2] for b in right[:2]]
    pairs, digits = left.outcomes * right.outcomes, left.digits + right.digits
    steps = left.steps + right.steps + pairs * (1 + digits / 150)
    low, high = min(corners), max(corners)
    return _Size(low, high, min(pairs, high - low + 1), steps, digits)


def _size_of_group(dice: Dice) -> _Size:
    faces, chain = len(dice.faces), 1 + MOST_EXPLOSIONS * bool(dice.explodes)
    digits = dice.count * chain * log10(faces) * (1 + dice.rerolls_once)
    counts_chain = not (dice.keep and not dice.keep.drops and not dice.compounds)
    least, most = (-1, 1) if dice.successes else (dice.faces[0], dice.faces[-1])
    counted = dice.keep.count if dice.keep and not dice.keep.drops else dice.count
    counted *= chain if counts_chain else 1
    low, high = min(least, least * counted), most * counted
    outcomes = high - low + 1
    steps = faces * chain**2 * len(dice.explodes) * 3.0
    if dice.keep is None:
        steps += outcomes**2 / 2 * (dice.count > 1)
    elif dice.explodes and not dice.compounds:
        steps += faces * len(dice.explodes) * (dice.count * chain) ** 2 * (outcomes + 50) * 2
    else:
        steps += faces * chain * dice.count**2 * (outcomes / 4 + 10)
    return _Size(low, high, outcomes, steps * (1 + digits / 150), digits)
