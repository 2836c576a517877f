"""How semesters and matches end."""

import pytest

from kibitz.engine import Log, SeededChance
from mentor.classroom import Classroom


@pytest.mark.parametrize("seats", [2, 3, 4, 5])
def test_m15_a_semester_ends_with_one_full_student_fewer_than_players(seats):
    room = Classroom(seats)
    for desk in range(1, seats):
        assert room.view()["semester"] == 1
        room.fill(desk)
    assert room.view()["semester"] == 2


def test_m15_it_ends_in_mid_turn_and_the_next_seat_begins_with_a_new_class():
    room = Classroom()
    room.teach("essay", 3)
    for _ in range(4):
        room.teach("sums", 1)
    room.deal(0, "sums", "shapes")
    room.state.points = 2
    room.act("teach", die=6, card="sums", desk=1)
    view = room.view()
    assert [report["desk"]["student"] for report in view["reports"]] == ["keen", "reader"]
    assert view["scores"] == [8, 0]
    assert sorted(view["discards"]) == ["essay"] + ["sums"] * 5
    assert (room.hand(0), room.state.acting(), view["points"]) == (["shapes"], [1], 2)
    assert room.students(0) == [None] * 4
    assert all(desk["student"].startswith("extra") for desk in room.state.dump()["desks"])


@pytest.mark.parametrize(("scores", "payoffs"), [([9, 2], [1, 0]), ([3, 4], [0.5, 0.5])])
def test_m15_the_highest_total_wins_after_two_semesters(scores, payoffs):
    room = Classroom()
    room.fill(1)
    room.state.scores = scores.copy()
    room.fill(1)  # all of seat 1's lessons miss
    result = room.view()["result"]
    assert room.view()["scores"] == [scores[0], scores[1] - 1]
    assert (result["ending"], result["payoffs"]) == ("graduation", payoffs)


def test_m15_an_empty_deck_is_refilled_from_the_discards():
    room = Classroom()
    room.state.deck, room.state.discards = [], [room.cards["essay"]] * 2
    room.act("draw")
    assert (room.hand()[-1], room.view()["deck"], room.view()["discards"]) == ("essay", [None], [])


def test_m15_with_no_cards_anywhere_play_goes_on():
    room = Classroom()
    room.state.deck = []
    assert room.refusal("draw") == "no_cards_left"
    room.end_turn()
    assert (room.state.acting(), len(room.hand())) == ([1], 4)


def test_m15_a_semester_ends_after_thirty_turns_each():
    room = Classroom(3)
    while room.state.result is None:
        room.end_turn()
    assert (room.view()["turns"], room.view()["result"]["ending"]) == ([90, 90], "limit")


def test_students_who_have_left_return_if_too_few_are_new():
    room = Classroom()
    room.state.newcomers = room.state.newcomers[:3]
    room.fill(1)
    view = room.view()
    assert (len(view["desks"]), len(view["newcomers"]), view["leavers"]) == (4, 3, [])


def test_the_others_play_on_after_a_resignation():
    room = Classroom(3)
    room.play("shapes", die=6, desk=1)
    room.state.resign(0, SeededChance(0), Log())
    assert (room.state.acting(), room.view()["desks"][0]["subject"]) == ([1], "maths")
    room.end_turn()
    room.end_turn()
    assert room.state.acting() == [1]
    room.state.scores[0] = 99
    room.fill(1)
    room.fill(1)
    assert room.view()["result"]["winners"] == [1]


def test_the_last_to_stay_wins():
    room = Classroom(3)
    for seat in (2, 2, 0):
        assert room.state.result is None
        room.state.resign(seat, SeededChance(0), Log())
    assert room.view()["result"] == {"ending": "resignation", "winners": [1], "payoffs": [0, 1, 0]}
