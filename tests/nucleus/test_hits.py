"""N5 to N10, through the calculator."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kibitz.engine import InputError
from kibitz.library import find_game
from support.nucleus import duel

[CALCULATOR] = find_game("nucleus").calculators()


def hit(attack, defence, defend="endure", stat=1, **more):
    return CALCULATOR({"attack": attack, "defence": defence, "defend": defend, "stat": stat} | more)


def damage(*results, **more):
    """Of a skill, so that it is not halved."""
    return hit(*results, **{"skill": True} | more)["damage"]


@pytest.mark.parametrize(
    ("defence", "stat", "rule", "dodged"),
    [
        (5, 5, "lower", True),
        (6, 9, "lower", False),
        (5, 4, "lower", False),
        (3, 9, "half", True),
        (4, 9, "half", False),
    ],
)
def test_n5_a_dodge_must_succeed_and_be_low_enough(defence, stat, rule, dodged):
    assert (damage(6, defence, "dodge", stat, dodge=rule) == 0) is dodged


def test_n5_a_failed_dodge_soaks_nothing():
    assert (damage(3, 4, "dodge", 9), damage(3, 4, "endure", 9)) == (10, 4)


def test_n6_the_gap_gives_the_base():
    assert [damage(2, defence) for defence in range(2, 11)] == [5, 10, 10, 20, 20, 30, 30, 40, 40]
    assert damage(10, 1, piercing=True) == 50


def test_n6_an_absolute_gap_punishes_a_good_defence_and_a_signed_one_does_not():
    assert [damage(9, 2, gap=gap) for gap in ("absolute", "signed")] == [40, 5]
    assert damage(9, 2, stat=4) > damage(9, 8, stat=4)


def test_n7_the_steps_in_order_with_one_rounding():
    worked = hit(1, 4, stat=6, bonus=8, armour=25)
    assert worked["damage"] == 10
    assert worked["steps"] == [
        "A gap of 3 does 20.",
        "A bonus of 8 makes 28.",
        "A critical raises it to 140%: 39.2.",
        "Armour removes 25%: 29.4.",
        "Enduring soaks 30%: 20.58.",
        "A normal attack does 50%: 10.29.",
        "Rounded down: 10.",
    ]
    assert worked["formula"] == " \u00d7 ".join(["(20 + 8)", "1.4", "0.75", "0.7", "0.5 = 10.29"])


def test_n7_piercing_skips_armour_and_soak_and_soak_stops_at_everything():
    assert damage(2, 5, stat=9, bonus=20, armour=50, piercing=True) == 40
    assert damage(5, 1, stat=10, bonus=40) == 0


@pytest.mark.parametrize("defend", ["dodge", "endure"])
def test_n8_an_ultra_ignores_the_defence_but_not_the_gap(defend):
    assert hit(0, 1, defend, 10, bonus=10, armour=50)["damage"] == 18
    assert damage(0, 5, defend, 10, bonus=10, armour=50) == 72


@pytest.mark.parametrize("defend", ["dodge", "endure"])
def test_n9_an_ultra_defence_cancels_all_but_an_ultra(defend):
    assert damage(1, 0, defend, bonus=40, piercing=True) == 0
    assert damage(0, 0, defend, bonus=40, armour=50) == 9


@pytest.mark.parametrize(
    ("attack", "defence", "defend", "riposte"),
    [
        (4, 1, "dodge", 0),
        (4, 0, "dodge", 5),
        (4, 2, "dodge", None),
        (1, 1, "dodge", None),
        (0, 0, "dodge", None),
        (4, 0, "endure", None),
    ],
)
def test_n10_which_defences_give_a_riposte(attack, defence, defend, riposte):
    assert hit(attack, defence, defend, 5)["riposte"] == riposte


@given(
    attack=st.integers(1, 10),
    die=st.integers(1, 10),
    stat=st.integers(1, 10),
    implant=st.booleans(),
    defend=st.sampled_from(["dodge", "endure"]),
    dodge=st.sampled_from(["lower", "half"]),
    gap=st.sampled_from(["absolute", "signed"]),
)
def test_the_table_and_its_odds_agree_with_the_calculator(
    attack, die, stat, implant, defend, dodge, gap
):
    implants = ["agility", "endurance"] if implant else []
    foe = {"agility": stat, "endurance": stat, "implants": implants, "armour": "light"}
    room = duel({"precision": 10}, foe, dodge=dodge, gap=gap)
    room.do("Ada", "pistol", "Orc", [attack])
    [shown] = room.details(0)["attacks"].values()
    rules = {"implant": implant, "bonus": 8, "armour": 10, "dodge": dodge, "gap": gap}
    expected = hit(attack, die - implant, defend, stat, **rules)["damage"]
    assert room.defend(defend, die) == expected == shown["defences"][defend]["faces"][die - 1]


@pytest.mark.parametrize("bad", [{"attack": 11}, {"stat": 0}, {"defend": "parry"}, {"armour": 101}])
def test_bad_input_is_named(bad):
    with pytest.raises(InputError, match=next(iter(bad))):
        CALCULATOR({"attack": 1, "defence": 1, "defend": "dodge", "stat": 5} | bad)
