"""Offers, alliances, aid and pacts: C19 to C22."""

from fractions import Fraction

import pytest

from conquest.positions import RICH, Position
from kibitz.engine.questions import read_action

YES, NO = [0], [99]


def chance_of_alliance(position):
    action = {"type": "offer", "state": "italy", "treaty": "alliance"}
    [forecast] = position.match.forecast(0, read_action(position.match, 0, action))
    return forecast.distribution[True]


def test_c19_the_chance_rises_with_level_and_resources_and_falls_with_each_ally():
    usual = chance_of_alliance(Position("germany"))
    assert chance_of_alliance(Position("germany").put("germany", RICH)) > usual
    mighty = Position("germany")
    mighty.realm("germany").level += 5
    chances = [chance_of_alliance(mighty)]
    chances += [chance_of_alliance(mighty.ally("germany", ally)) for ally in ("peru", "japan")]
    assert chances[0] > usual
    assert chances[0] > chances[1] > chances[2]


def test_c19_the_chance_that_is_shown_is_the_one_that_is_rolled():
    position = Position("germany")
    shown = position.game.presenter().details(position.match, 0)["own"]["relations"]["italy"]
    percent = shown["chances"]["alliance"]
    assert chance_of_alliance(position) == Fraction(percent, 100)
    for draw, allies in [(percent - 1, 1), (percent, 0)]:
        position = Position("germany").do("offer", [draw], state="italy", treaty="alliance")
        assert len(position.realm("italy").allies) == allies
        assert position.refusal("offer") == "one_offer"


@pytest.mark.parametrize("accept", [True, False, None])
def test_c19_a_seat_answers_for_itself_and_silence_is_no(accept):
    position = Position("germany", "italy").do("offer", [], state="italy", treaty="alliance")
    position.do("end_turn")
    if accept is None:
        position.do("end_turn")
    else:
        position.do("answer", state="germany", accept=accept)
    assert position.said("answered")[0]["accepted"] == bool(accept)
    assert (len(position.realm("germany").allies), position.match.requests) == (bool(accept), [])


def test_c20_allies_never_fight_and_a_treaty_ends_a_war():
    position = Position("germany").do("declare_war", state="italy")
    position.do("offer", YES, state="italy", treaty="alliance")
    assert position.realm("germany").wars == position.realm("italy").wars == []
    assert position.refusal("attack", origin="germany", to="italy") == "allied"
    assert position.refusal("declare_war", state="italy") == "allied"
    position.until_turn_of("italy")
    assert position.refusal("attack", origin="italy", to="germany") == "allied"


def test_c20_allies_follow_to_war_unless_bound_and_it_spreads_no_further():
    position = Position("germany").ally("germany", "italy").ally("germany", "japan")
    position.ally("japan", "france").ally("italy", "peru").ally("france", "libya")
    position.do("declare_war", state="france")
    assert [flag.id for flag in position.realm("france").wars] == ["germany", "italy"]
    assert position.realm("peru").wars == position.realm("libya").wars == []


def test_c20_only_a_state_walled_in_by_allies_may_leave_one_no_larger():
    position = Position("canada").ally("canada", "usa").ally("canada", "japan")
    assert position.refusal("leave_alliance") == "alliances_last"
    position.ally("canada", "scandinavia").give("usa", "mexico")
    assert position.refusal("leave_alliance", state="usa") == "ally_is_larger"
    assert position.refusal("leave_alliance", state="japan") == "not_a_neighbour"
    position.do("leave_alliance", state="scandinavia")
    assert position.realm("scandinavia").allies == []
    assert position.refusal("attack", origin="canada", to="scandinavia") is None


PLEA = {"state": "italy", "to": "peru", "money": 80, "natural": 4, "refined": 0, "troops": 4000}


def with_rich_ally(*more_seats):
    position = Position("germany", *more_seats).give("germany", "peru").ally("germany", "italy")
    position.give("italy", "libya").put("peru", (0, 0, 0), infantry=1000)
    return position.put("italy", (300, 20, 0), tanks=16_000).put("libya", (100, 0, 0), tanks=6000)


def test_c21_aid_is_up_to_20_percent_drawn_evenly_and_arrives_where_named():
    position = with_rich_ally()
    for name, more in [("money", 81), ("natural", 5), ("refined", 1), ("troops", 5000)]:
        assert position.refusal("ask_aid", **PLEA | {name: more}) == "out_of_range"
    position.do("ask_aid", YES, **PLEA)
    assert (position["peru"].stock, position["peru"].army) == ([80, 4, 0], [1000, 0, 4000, 0])
    left = [(position[land].stock[0], position[land].troops()) for land in ("italy", "libya")]
    assert left == [(240, 13_000), (80, 5000)]


def test_c21_an_ally_may_refuse_and_is_asked_once_in_3_turns():
    position = with_rich_ally()
    assert position.refusal("ask_aid", state="france") == "not_allied"
    assert position.do("ask_aid", NO, **PLEA)["peru"].stock == [0, 0, 0]
    for _ in range(3):
        assert position.refusal("ask_aid") == "asked_recently"
        position.next_round()
    assert position.refusal("ask_aid") is None


def test_c21_a_seat_never_gives_more_than_20_percent_of_what_it_has_by_then():
    position = with_rich_ally("italy").do("ask_aid", [], **PLEA).do("end_turn")
    position.put("italy", (50, 0, 0)).put("libya", (0, 0, 0))
    assert position.do("answer", state="germany", accept=True)["peru"].stock == [10, 0, 0]


def test_c22_a_pact_lasts_4_to_7_turns():
    question = Position("germany").question("offer", state="italy", treaty="pact")
    assert (question["low"], question["high"]) == (4, 7)


@pytest.mark.parametrize(("other", "turns"), [("france", 4), ("italy", 7)])
def test_c22_it_bars_attacks_both_ways_for_just_that_long(other, turns):
    position = Position("germany").do("offer", YES, state=other, treaty="pact", turns=turns)
    for expected in ["under_pact"] * turns + [None]:
        assert position.refusal("attack", origin="germany", to=other) == expected
        position.until_turn_of(other)
        assert position.refusal("attack", origin=other, to="germany") == expected
        position.until_turn_of("germany")
