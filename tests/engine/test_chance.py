from collections import Counter
from fractions import Fraction
from itertools import product

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

from kibitz.engine import GameError, PairedDice, ScriptedChance, SeededChance, mean, odds


def sfc32(a, b, c, counter):
    """The published generator, with the wrapping spelled out."""
    while True:
        drawn = (a + b + counter) % 2**32
        a, b, c = b ^ (b >> 9), (c * 9) % 2**32, ((c << 21) % 2**32 + (c >> 11) + drawn) % 2**32
        counter += 1
        yield drawn


@given(st.integers(0, 2**64 - 1), st.integers(0, 2**32 - 1))
def test_the_seeded_stream_is_sfc32_in_either_build(seed, index):
    words = sfc32(seed % 2**32, seed >> 32, index, 1)
    expected = [next(words) >> 12 for _ in range(35)][15:]
    chance = SeededChance(seed, index)
    assert [chance.below(2**20) for _ in range(20)] == expected


@pytest.mark.parametrize("count", [3, 3 * 2**29, 3 * 2**70])
def test_draws_are_unbiased_at_any_size(count):
    chance = SeededChance(1)
    draws = [chance.below(count) for _ in range(6000)]
    for classes in (
        Counter(drawn % 3 for drawn in draws),
        Counter(drawn * 3 // count for drawn in draws),
    ):
        assert classes.keys() == {0, 1, 2}
        assert all(1850 < times < 2150 for times in classes.values())


def test_every_order_of_a_shuffle_is_as_likely():
    def shuffled(chance):
        cards = list("abcd")
        chance.shuffle(cards)
        return "".join(cards)

    assert list(odds(shuffled).chances.values()) == [Fraction(1, 24)] * 24


def test_a_script_that_does_not_fit_says_so():
    with pytest.raises(GameError, match="not below 6"):
        ScriptedChance([6]).die(6)
    with pytest.raises(GameError, match="ran out"):
        ScriptedChance([]).die(6)


def test_odds_follow_rolls_that_depend_on_rolls():
    def roll(chance):
        return sum(chance.die(4) for _ in range(chance.die(3))) if chance.happens(2, 7) else 0

    expected = icepool.Die([icepool.d(3) @ icepool.d(4), 0], times=[2, 5])
    found = odds(roll)
    assert found.exact
    assert found.chances == {outcome: expected.probability(outcome) for outcome in expected}
    assert mean(found) == expected.mean()


def test_a_roll_that_may_never_end_gets_a_labelled_estimate():
    def rerolling_ones(chance):
        while (face := chance.die(6)) == 1:
            pass
        return face

    found = odds(rerolling_ones, budget=3000)
    assert not found.exact
    assert abs(found[2] - Fraction(1, 5)) < 0.03


pools = st.lists(st.sampled_from([2, 3, 4]), min_size=1, max_size=3)


@given(pools, pools, st.integers(-2, 3))
def test_paired_dice_odds_equal_every_branch_of_their_roll(attack, defence, bonus):
    dice = PairedDice(attack, defence, bonus)
    assert dice.odds().chances == odds(lambda chance: dice.roll(chance).wins).chances


@pytest.mark.parametrize(
    ("attack", "defence"), list(product([[6, 6, 12], [10] * 4], [[8, 6], [6] * 3]))
)
def test_paired_dice_agree_with_icepool(attack, defence):
    def pool(sizes, bonus):
        return icepool.Pool([icepool.d(sides) + bonus for sides in sizes]).expand()

    def wins(ours, theirs):
        return sum(a > d for a, d in zip(ours[::-1], theirs[::-1], strict=False))

    expected = icepool.map(wins, pool(attack, 0), pool(defence, 2), star=False)
    assert PairedDice(attack, defence, 2).odds().chances == {
        n: expected.probability(n) for n in expected
    }


def test_of_equal_faces_the_smaller_die_comes_first():
    rolled = PairedDice([12, 6], [6]).roll(ScriptedChance([3, 3, 3]))
    assert (rolled.attack, rolled.wins) == ([(4, 6), (4, 12)], 0)
