from fractions import Fraction

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

from kibitz.engine import InputError
from kibitz.library import find_calculator
from support.tactics import act, damage_odds, position

damage = find_calculator("tactics.damage")


def test_the_originals_example():
    output = damage({"min": 5, "max": 5, "defence": 70, "defence_is": "taken", "rounding": "down"})
    assert (output["damage"], output["mean"]) == ({"3": "1"}, "3")


@given(
    st.integers(0, 20), st.integers(0, 20), st.integers(0, 100), st.integers(0, 100), st.booleans()
)
def test_it_agrees_with_icepool(low, spread, defence, penalty, up):
    share = Fraction(100 - penalty, 100) * Fraction(100 - min(defence, 90), 100)
    die = icepool.Die(range(low, low + spread + 1)).map(
        lambda roll: -(-roll * share // 1) if up else roll * share // 1
    )
    output = damage(
        {
            "min": low,
            "max": low + spread,
            "defence": defence,
            "penalty": penalty,
            "rounding": "up" if up else "down",
        }
    )
    assert output["damage"] == {str(amount): str(die.probability(amount)) for amount in die}
    assert output["mean"] == str(die.mean())


def test_it_agrees_with_play():
    in_play = damage_odds(position("E w"), act("a1", attack="b1"))
    output = damage({"min": 0, "max": 16, "defence": 40, "penalty": 50})
    assert output["damage"] == {str(amount): str(chance) for amount, chance in in_play.items()}


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ({"min": 5, "max": 2, "defence": 0}, r'"min" \(5\) is above "max" \(2\)'),
        ({"min": 0, "max": 10**9, "defence": 0}, '"max" is 1000000000, but should be less'),
        ({"min": 0, "max": 2, "defense": 0}, 'Did you mean "defence"'),
        ({"min": True, "max": 2, "defence": 0}, '"min" is True'),
        ([], "should be an object"),
    ],
)
def test_bad_input_is_named(data, cause):
    with pytest.raises(InputError, match=cause):
        damage(data)
