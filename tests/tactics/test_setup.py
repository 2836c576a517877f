from collections import Counter

import pytest

from kibitz.engine import SPECTATOR, InputError, Log, SeededChance, play
from kibitz.games.tactics.game import Tactics
from kibitz.kit import check_game
from support.tactics import do, options, refusal

COURSES = {"aerospace", "automotive", "electronics", "energy", "software"}


def fresh(*courses, **chosen):
    game = Tactics(chosen)
    state = game.start(game.roster(2), SeededChance(0), Log())
    for course in courses:
        do(state, {"type": "course", "course": course})
    return state


def place_any(state, chance=None):
    kind = min(options(state, type="place"))
    action = {"type": "place", "kind": kind, "square": min(options(state, type="place", kind=kind))}
    log = Log()
    play(state, state.mover, action, chance or SeededChance(1), log)
    return log


def test_t1_each_side_deploys_in_its_three_outer_columns_of_eight_rows():
    state = fresh("energy", "software")
    assert options(state, type="place", kind="freshman") == {
        c + r for c in "abc" for r in "12345678"
    }
    assert refusal(state, {"type": "place", "kind": "freshman", "square": "d1"}) == "outside_zone"
    for _ in range(5):
        place_any(state)
    assert options(state, type="place", kind="freshman") == {
        c + r for c in "hij" for r in "12345678"
    }


def test_t1_one_piece_to_a_square():
    state = fresh("energy", "software")
    do(state, {"type": "place", "kind": "freshman", "square": "a1"})
    assert refusal(state, {"type": "place", "kind": "engineer", "square": "a1"}) == "occupied"


def test_t2_the_courses_differ():
    assert options(fresh(), type="course") == COURSES
    assert options(fresh("energy"), type="course") == COURSES - {"energy"}
    assert refusal(fresh("energy"), {"type": "course", "course": "energy"}) == "course_taken"


def test_t2_mirror_allows_the_same_course():
    state = fresh("energy", "energy", mirror=True)
    assert [state.faction(0), state.faction(1)] == ["energy", "energy"]


@pytest.mark.parametrize("course", sorted(COURSES))
def test_t3_a_course_offers_three_of_each_common_kind_and_two_of_each_own(course):
    offered = Counter()
    for kind in options(fresh(course, course, mirror=True), type="place"):
        state = fresh(course, course, mirror=True)
        while kind in options(state, type="place"):
            offered[kind] += 1
            do(state, {"type": "place", "kind": kind, "square": f"a{offered[kind]}"})
        assert refusal(state, {"type": "place", "kind": kind, "square": "b1"}) == "none_left"
    own = {row.id for row in Tactics().pack.pieces if row.course == course}
    assert len(own) == 3
    assert offered == {"freshman": 3, "engineer": 3, "professor": 3} | dict.fromkeys(own, 2)


def test_t3_another_courses_piece_is_refused():
    action = {"type": "place", "kind": "biomedic", "square": "a1"}
    assert refusal(fresh("energy", "software"), action) == "not_in_course"


def test_t4_five_then_ten_then_five_and_only_then_the_obstacles():
    state, movers = fresh("energy", "software"), []
    while state.phase == "deployment":
        assert state.view(SPECTATOR)["obstacles"] == {}
        movers += state.acting()
        place_any(state)
    assert movers == [0] * 5 + [1] * 10 + [0] * 5
    assert state.acting() == [0]
    assert state.view(SPECTATOR)["obstacles"]


def test_t4_placements_are_open_to_both():
    state = fresh("energy", "software")
    do(state, {"type": "place", "kind": "freshman", "square": "b2"})
    assert state.view(1) == state.view(0) == state.dump()


def test_t4_blind_deployment_is_secret_until_both_are_done():
    state = fresh("energy", "software", blind_deployment=True)
    for _ in range(19):
        mover = state.mover
        told = [event.key for event in place_any(state).events if event.reaches(1 - mover)]
        assert told == ["placed_unseen"]
    assert state.view(1)["armies"][0]["pieces"] == [None] * 9
    assert state.view(0)["armies"][1]["pieces"] == [None] * 10
    assert None not in state.view(0)["armies"][0]["pieces"]
    place_any(state)
    assert state.view(SPECTATOR) == state.dump()


def test_t4_arranging_places_just_the_rest_of_the_batch():
    state = fresh("energy", "software")
    place_any(state)
    play(state, 0, {"type": "arrange"}, SeededChance(0), Log())
    assert [len(army.pieces) for army in state.armies] == [5, 0]
    assert state.acting() == [1]


@pytest.mark.parametrize(
    "chosen",
    [
        {"blind_deployment": True, "map": "ued", "rounding": "down"},
        {"exact_move": True, "mirror": True, "map": "uac", "turn_seconds": "off"},
    ],
)
def test_harness_with_every_option(chosen):
    assert check_game(Tactics(chosen), matches=2).forecasts > 0


@pytest.mark.parametrize(
    ("chosen", "advice"),
    [
        ({"map": "uad"}, 'no map "uad". Did you mean'),
        ({"miror": True}, 'Did you mean "mirror"'),
        ({"rounding": "nearest"}, "'up' or 'down'"),
        ({"turn_seconds": -1}, "number of seconds"),
    ],
)
def test_a_bad_option_is_named(chosen, advice):
    with pytest.raises(InputError, match=advice):
        Tactics(chosen)
