from fractions import Fraction

import pytest

from kibitz.engine import Log, ScriptedChance, SeededChance, play
from kibitz.engine.questions import read_action
from kibitz.games.tactics.game import Tactics
from support.tactics import (
    PASS,
    STILL,
    act,
    damage_odds,
    do,
    edited,
    moves,
    piece,
    position,
    refusal,
    targets,
    uniform,
)


def test_t5_one_action_with_one_piece_ends_the_turn():
    for action, draws in [(act("a1", "a2"), []), (act("a1", attack="b1"), [0]), (PASS, [])]:
        state = position("F f")
        do(state, action, *draws)
        assert state.acting() == [1]


def test_t5_a_piece_may_attack_at_the_end_of_its_move():
    state = position("F . . . f")
    assert refusal(state, act("a1", "c1", attack="e1")) == "no_target"
    assert [key for key, _ in do(state, act("a1", "d1", attack="e1"), 8)] == ["moved", "attacked"]
    assert piece(state, "d1")["kind"] == "freshman"
    assert piece(state, "e1")["life"] == 24 - 9


def test_t5_an_ability_takes_the_place_of_the_attack_also_after_a_move():
    state = position("M . . f")
    assert [key for key, _ in do(state, act("a1", "b1", ability=True))] == ["moved", "rallied"]
    assert state.acting() == [1]


def test_t5_only_own_pieces_act_and_only_enemies_are_attacked():
    state = position("F E . f")
    assert refusal(state, act("d1", "d2")) == "not_your_piece"
    assert refusal(state, act("b1", attack="a1")) == "not_an_enemy"
    assert refusal(state, act("b1")) == "pass_instead"


def test_t6_a_move_is_a_straight_line_through_nothing():
    state = position("""
        . . . . . . . .
        . . . # . . . .
        . . . . . . . .
        . f . F . . . .
        . . . W . . . .
    """)
    assert moves(state, "d2") == {"c2", "d3", "e2", "f2", "g2"}
    reasons = {to: refusal(state, act("d2", to)) for to in ("e3", "h2", "d5", "a2", "d4", "d1")}
    assert reasons == {
        "e3": "not_in_line",
        "h2": "too_far",
        "d5": "path_blocked",
        "a2": "path_blocked",
        "d4": "occupied",
        "d1": "occupied",
    }


def test_t6_exact_move_takes_the_whole_movement():
    state = position(". . F . . . . . . f", exact_move=True)
    assert moves(state, "c1") == {"f1", "c4"}
    assert refusal(state, act("c1", "d1")) == "exact_move"


def test_t6_range_is_rows_plus_columns_and_nothing_blocks_a_shot():
    state = position("""
        . f f .
        # # . .
        E W . f
    """)
    assert targets(state, "a1") == {"b3", "d1"}
    assert refusal(state, act("a1", attack="c3")) == "out_of_reach"


def test_t6_a_piece_that_is_boxed_in_cannot_be_picked():
    state = position("# . .\nF # . . f")
    assert refusal(state, act("a1", "a2")) == "nobody_can_act"
    assert do(state, PASS) == [("passed", {"seat": 0})]


def test_t7_damage_is_uniform_from_the_least_attack_to_the_greatest():
    assert damage_odds(position("F g"), act("a1", attack="b1")) == uniform(*range(2, 15))


@pytest.mark.parametrize(
    ("roll", "quality"), [(0, "miss"), (1, "hit"), (15, "hit"), (16, "critical")]
)
def test_t7_misses_and_criticals_are_shown_and_do_nothing_more(roll, quality):
    state = position("E . g")
    [(_, hit)] = do(state, act("a1", attack="c1"), roll)
    assert (hit["quality"], hit["damage"], piece(state, "c1")["life"]) == (quality, roll, 28 - roll)


def test_t7_the_chance_to_kill_is_exact():
    state = position("F g", life={"b1": 12})
    _, kills = state.forecast(0, read_action(state, 0, act("a1", attack="b1")))
    assert kills.distribution[True] == Fraction(3, 13)


@pytest.mark.parametrize(("rounding", "damage"), [("up", 5), ("down", 4)])
def test_t8_defence_is_the_share_removed(rounding, damage):
    [(_, hit)] = do(position("F w", rounding=rounding), act("a1", attack="b1"), 5)
    assert (hit["roll"], hit["damage"]) == (7, damage)  # 7 less 40% is 4.2


@pytest.mark.parametrize(("rounding", "damage"), [("up", 2), ("down", 1)])
def test_t8_there_is_one_rounding_after_penalty_and_defence(rounding, damage):
    # 5 halved, less 40%, is 1.5; and 3 would be 0.9 or, rounded up twice, 2.
    assert (
        do(position("E w", rounding=rounding), act("a1", attack="b1"), 5)[0][1]["damage"] == damage
    )
    assert do(position("E w"), act("a1", attack="b1"), 3)[0][1]["damage"] == 1


def test_t8_a_share_taken_is_converted_before_any_bonus():
    pack = edited(STILL, "pieces.csv", ["freshman"], defence=70)
    pack["pack.toml"] = pack["pack.toml"].replace('is = "removed"', 'is = "taken"')
    assert do(position("F f", pack=pack), act("a1", attack="b1"), 3)[0][1]["damage"] == 4  # 3.5
    assert piece(position("F f c", pack=pack), "b1")["defence"] == 30 + 15


def test_t8_defence_stops_at_ninety():
    state = position("F f c", pack=edited(STILL, "pieces.csv", ["freshman"], defence=85))
    assert piece(state, "b1")["defence"] == 90
    assert do(state, act("a1", attack="b1"), 8)[0][1]["damage"] == 1


@pytest.mark.parametrize(
    ("given", "seconds"), [({}, 120), ({"turn_seconds": 7.5}, 7.5), ({"turn_seconds": "off"}, None)]
)
def test_t9_the_clock(given, seconds):
    assert Tactics(given).turn_seconds() == seconds


def test_t9_a_timeout_passes_and_three_in_a_row_lose():
    state = position("F . . . f")

    def time_out_and_answer():
        state.time_out(0, ScriptedChance([]), Log())
        assert state.acting() == [1]
        do(state, PASS)

    time_out_and_answer()
    time_out_and_answer()
    do(state, PASS)
    do(state, PASS)
    time_out_and_answer()
    time_out_and_answer()
    state.time_out(0, ScriptedChance([]), Log())
    assert (state.result.ending, state.result.winners) == ("timeouts", [1])


def test_t9_in_set_up_choices_are_made_automatically():
    game, chance = Tactics(), SeededChance(2)
    state = game.start(game.roster(2), chance, Log())
    for seat in (0, 1, 0, 1):
        state.time_out(seat, chance, Log())
    assert state.faction(0) != state.faction(1)
    assert [len(army.pieces) for army in state.armies] == [5, 10]
    play(state, 0, {"type": "arrange"}, chance, Log())
    assert state.phase == "battle"


def test_t9_a_blackout_does_not_wind_the_clock_but_its_extra_turn_does():
    state = position("I . . . . f")
    turn = state.clock_key(0)
    do(state, {"type": "blackout"})
    assert state.clock_key(0) == turn
    do(state, PASS)
    assert state.acting() == [0]
    assert state.clock_key(0) != turn


def test_t10_removing_every_enemy_wins():
    state = position("f\nF f", life={"a2": 1, "b1": 1})
    do(state, act("a1", attack="b1"), 0)
    assert state.result is None
    do(state, PASS)
    do(state, act("a1", attack="a2"), 0)
    assert (state.result.ending, state.result.payoffs) == ("elimination", [1, 0])


@pytest.mark.parametrize(
    ("life", "winners", "payoffs"),
    [
        ({"a1": 13, "f1": 19}, [0], [1, 0]),  # less life, but the larger share
        ({"a1": 11, "f1": 19}, [1], [0, 1]),
        ({"a1": 12, "f1": 19}, [], [0.5, 0.5]),
    ],
)
def test_t10_after_forty_quiet_turns_the_larger_share_of_life_wins(life, winners, payoffs):
    state = position("F . . . . w", life=life)
    for _ in range(40):
        do(state, PASS)
    assert state.view(0)["result"] == {"ending": "limit", "winners": winners, "payoffs": payoffs}


def test_t10_damage_restarts_the_count_and_a_miss_does_not():
    for roll, over in ((0, True), (1, False)):
        state = position("E . f", fields={"quiet_turns": 39})
        do(state, act("a1", attack="c1"), roll)
        assert (state.result is not None) == over


def test_t10_four_hundred_turns_end_it_and_the_fallen_count():
    state = position("F f f", life={"a1": 13, "b1": 1}, fields={"turn": 398})
    do(state, act("a1", attack="b1"), 0)
    assert state.result is None
    do(state, PASS)
    assert (state.result.ending, state.result.winners) == ("limit", [0])


def test_t11_a_penalty_applies_at_its_stated_distances():
    def most(diagram, target):
        return max(damage_odds(position(diagram), act("a1", attack=target)))

    assert [most("E g", "b1"), most("E . g", "c1"), most("E . . g", "d1")] == [8, 16, 16]
    assert [most("J g", "b1"), most("J . g", "c1"), most("J . . g", "d1")] == [20, 20, 15]
