"""G1 to G4 and G9, at a table and in the calculator."""

import pytest

from kibitz.engine import InputError
from kibitz.library import find_calculator
from support.szilank import GM, Party, check

calculate = find_calculator("szilank.group")


def group(mode, *members, target=12):
    """Each member is a skill, or (skill, attribute, Coordinator's rank)."""
    rows = [each if isinstance(each, tuple) else (each, 0, 0) for each in members]
    listed = [
        {"name": name, "skill": skill, "attribute": attribute, "coordinator": rank}
        for name, (skill, attribute, rank) in zip("ABCDEFGH", rows, strict=False)
    ]
    return calculate({"mode": mode, "target": target, "members": listed})


def brief(output):
    return output["roller"], output["modifier"], output["value"]


@pytest.mark.parametrize(
    ("die", "target", "margin", "grade"),
    [
        (4, 9, 0, "success"),
        (3, 9, -1, "failure"),
        (9, 9, 5, "success"),
        (10, 9, 6, "notable_success"),
        (2, 12, -5, "failure"),
        (1, 12, -6, "notable_failure"),
        (1, 6, 0, "success"),
        (10, 16, -1, "failure"),
    ],
)
def test_g1_a_check_is_the_die_plus_attribute_and_skill(die, target, margin, grade):
    party = Party(Ada="Dexterity -1, Stealth 6")
    party.do(GM, check("single", ["Ada"], target))
    party.do(1, "roll", die)
    roll = party.challenge()["roll"]
    assert (roll["value"], roll["margin"], roll["grade"]) == (5, margin, grade)
    assert party.heard()["rolled"]["total"] == die + 5


def test_g1_names_six_targets():
    output = group("help", 8)
    assert list(output["targets"].values()) == [6, 9, 12, 15, 18, 21]
    assert list(output["by_target"].values()) == ["1", "1", "7/10", "2/5", "1/10", "0"]


@pytest.mark.parametrize("member", [(16, 0, 0), (-1, 0, 0), (1, 8, 0), (1, -6, 0), (3, 0, 4)])
def test_g1_ratings_have_ranges(member):
    assert brief(group("weakest_link", (0, -5, 0), (15, 7, 3), target=30)) == ("A", 0, -5)
    with pytest.raises(InputError, match=r"members\.0\.\w+\" is -?\d+, but should be from"):
        group("help", member)


def test_g2_the_lowest_rolls_at_minus_one_for_each_within_three():
    assert brief(group("weakest_link", 7, 5, 4, 6)) == ("C", -3, 1)
    assert brief(group("weakest_link", 4, 7, 8)) == ("A", -1, 3)
    assert brief(group("weakest_link", 4, 5, 5, 5, 5)) == ("A", -3, 1)


def test_g2_equal_totals_count_and_the_first_listed_rolls():
    assert brief(group("weakest_link", 9, (0, 2, 0), 2)) == ("B", -1, 1)


def test_g3_the_highest_rolls_at_plus_one_for_each_within_three():
    assert brief(group("help", 6, 9, 8, 7)) == ("B", 3, 12)
    assert brief(group("help", 9, 9, 5)) == ("A", 1, 10)
    assert brief(group("help", 9, 8, 8, 8, 8)) == ("A", 3, 12)


def test_g3_only_those_who_know_the_skill_take_part():
    assert brief(group("help", (0, 7, 0), (0, 2, 0), 1)) == ("C", 0, 1)
    nobody = group("help", (0, 7, 0), target=6)
    assert (nobody["roller"], nobody["success"]) == (None, "0")
    assert "Nobody knows the skill" in nobody["reason"]


def test_g3_a_table_waits_for_the_gm_when_nobody_can_help():
    party = Party(Ada="Dexterity 3")
    party.do(GM, check("help", ["Ada"]))
    assert (party.refusal(1, "roll"), party.state.acting()) == ("nobody_can", [GM])


def test_g4_each_rank_allows_one_more_helper_and_only_the_best_counts():
    assert group("help", 6, (5, 0, 1), 5, 5, 5, 5, 5)["modifier"] == 4
    assert group("help", 6, (5, 0, 1), (5, 0, 2), 5, 5, 5, 5)["modifier"] == 5
    assert group("help", 6, (5, 0, 3))["modifier"] == 1


def test_g4_lowers_the_limit_of_the_penalty_and_not_the_penalty():
    assert group("weakest_link", 4, 5, 6, (7, 0, 1))["modifier"] == -2
    assert group("weakest_link", 4, 5, (12, 0, 1))["modifier"] == -1
    assert group("weakest_link", 4, 5, (12, 0, 3))["modifier"] == 0


def test_g4_needs_three_in_the_skill():
    assert group("weakest_link", 4, 5, 6, (2, 5, 3))["modifier"] == -3
    assert group("weakest_link", 4, 5, 6, (3, 4, 3))["modifier"] == 0


def test_g9_says_who_counts_and_why_and_the_odds_without_each():
    ratings = {"Ada": 9, "Bea": 8, "Cy": 8, "Dan": 7, "Eve": 6, "Fay": 5, "Gil": 0}
    party = Party(**{name: f"Stealth {rating}" for name, rating in ratings.items()})
    party.do(GM, check("help", party.names, 18, modifier=1))
    advice = party.advice()
    assert (advice["roller"], advice["value"], advice["success"]) == ("Ada", 13, "3/5")
    assert [(each["role"], each["without"]) for each in advice["members"]] == [
        ("rolls", "1/2"),
        *[("counts", "3/5")] * 3,
        ("over_limit", "3/5"),
        ("too_far", "3/5"),
        ("unskilled", "3/5"),
    ]
    assert party.refusal(2, "roll") == "not_your_roll"
    party.do(1, "roll", 5)
    assert party.challenge()["roll"]["margin"] == 0


@pytest.mark.parametrize("totals", ["4 5 6 7", " 4,5; 6\t+7 ", [4, 5, 6, 7]])
def test_totals_may_be_typed_bare(totals):
    output = calculate({"mode": "weakest_link", "target": 9, "totals": totals})
    assert (output["value"], output["success"]) == (1, "3/10")
    assert [each["without"] for each in output["members"]] == ["1/2", "2/5", "2/5", "2/5"]


def test_bare_totals_take_a_coordinator_and_a_modifier():
    asked = {"mode": "weakest_link", "target": 6, "totals": "-1 0 1 2"}
    output = calculate(asked | {"coordinator": 2, "bonus": 3})
    assert (output["modifier"], output["value"], output["margins"][4]) == (2, 1, 0)


@pytest.mark.parametrize(
    ("given", "complaint"),
    [
        ({"totals": "4 five"}, "whole numbers"),
        ({"totals": "4567"}, "from -5 to 22"),
        ({"totals": "1 " * 101}, "at most 100"),
        ({"totals": ""}, "at least one"),
        ({"totals": "4", "target": 31}, "from 1 to 30"),
        ({"totals": "4", "members": [{"name": "A", "skill": 1}]}, "either"),
    ],
)
def test_bad_input_is_named(given, complaint):
    with pytest.raises(InputError, match=complaint):
        calculate({"mode": "help", "target": 9} | given)
