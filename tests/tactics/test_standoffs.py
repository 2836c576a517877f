"""The rule against hiding (T10)."""

import pytest

from kibitz.games.tactics.game import Tactics
from kibitz.library import open_game
from kibitz.library.messages import Messages
from support.tactics import FROM_FOUR, PASS, STILL, act, do, position, refusal


def after(quiet_turns, diagram, pack=FROM_FOUR):
    return position(diagram, pack=pack, fields={"quiet_turns": quiet_turns})


def shown(state, name):
    pieces = state.game.presenter().details(state, 0)["pieces"]
    return [details[name] for details in pieces.values()]


def test_t10_in_a_standoff_every_range_grows_by_one_a_turn():
    state, ranges, told = after(0, "F . . . . . . . . e"), [], []
    for _ in range(6):
        told += [event for event in do(state, PASS) if event[0] != "passed"]
        ranges.append(shown(state, "range"))
    assert ranges == [[1, 3], [1, 3], [1, 3], [2, 4], [3, 5], [4, 6]]
    assert told == [("standoff_began", {"count": 4})]
    assert shown(state.clone(), "range") == shown(state.game.load(state.dump()), "range") == [4, 6]


def test_t10_an_attack_reaches_just_as_far_as_the_range_has_grown():
    assert refusal(after(4, "F . . f f"), act("a1", attack="d1")) == "nothing_here"
    assert refusal(after(5, "F . . f f"), act("a1", attack="e1")) == "out_of_reach"
    assert do(after(5, "F . . f f"), act("a1", attack="d1"), 5)[0][0] == "attacked"


@pytest.mark.parametrize(
    ("roll", "ranges", "last"), [(0, [6, 4], "attacked"), (1, [3, 1], "standoff_over")]
)
def test_t10_damage_ends_a_standoff_and_a_miss_does_not(roll, ranges, last):
    state = after(5, "E . . . f")
    assert do(state, act("a1", attack="e1"), roll)[-1][0] == last
    assert shown(state, "range") == ranges


def test_t10_a_satellite_adds_to_the_grown_range():
    state = after(4, "S F . . . . . . . f")
    before = shown(state, "range")
    do(state, act("a1", ability="b1"))
    satellite = state.armies[0].pieces[0].kind.ability.range
    assert shown(state, "range") == [before[0] + 1, before[1] + 1 + satellite, before[2] + 1]


@pytest.mark.parametrize("quiet_turns", range(2, 6))
def test_t10_the_waiting_sides_reach_is_what_it_will_have_if_nobody_is_hurt(quiet_turns):
    state = after(quiet_turns, "F . . . . . . . . f")
    foretold = shown(state, "reach")[1]
    do(state, PASS)
    assert shown(state, "reach")[1] == foretold


def test_t10_no_corner_is_safe_until_the_limit():
    corners = "\n".join([". . . . . . . . . p", *["."] * 6, "F"])
    limit = open_game("tactics").pack.quiet_turn_limit
    state = position(corners, pack=None, fields={"quiet_turns": limit - 4})
    assert ["j8" in shown(state, "reach")[0], "a1" in shown(state, "reach")[1]] == [True, True]


def test_t10_a_pack_that_does_not_have_the_rule_is_played_and_explained_without_it():
    assert shown(after(39, "F . . . . . . . . e", STILL), "range") == [1, 3]
    told = [Messages(Tactics({}, pack)).text("rules.6.text") for pack in (STILL, FROM_FOUR)]
    assert ["range" in text for text in told] == [False, True]
    assert "after 4 turns" in told[1]
