"""The deal, and each action of a turn."""

import pytest

from kibitz.engine import SPECTATOR, InputError, Log, SeededChance
from mentor.classroom import PLAIN, Classroom


@pytest.fixture
def room():
    return Classroom()


@pytest.mark.parametrize(("seats", "students"), [(2, 4), (3, 4), (4, 5), (5, 5)])
def test_m5_four_cards_each_and_a_face_down_class(seats, students):
    view = PLAIN.start(PLAIN.roster(seats), SeededChance(3), Log()).view(0)
    assert [len(hand) for hand in view["hands"]] == [5] + [4] * (seats - 1)  # seat 0 has drawn
    assert [desk["student"] for desk in view["desks"]] == [None] * students


@pytest.mark.parametrize("seats", [1, 6])
def test_m5_two_to_five_play(seats):
    with pytest.raises(InputError, match="2 to 5"):
        PLAIN.roster(seats)


def test_m6_a_turn_begins_with_a_card_and_two_points(room):
    room.end_turn()
    assert (room.state.acting(), len(room.hand()), room.view()["points"]) == ([1], 5, 2)


def test_m6_points_run_out_and_the_hand_is_cut_to_four(room):
    room.act("draw")
    room.act("draw")
    assert room.refusal("draw") == "too_few_points"
    assert room.refusal("end", discards=["sums"]) == "wrong_count"
    room.act("end", discards=["sums", "sums"])
    assert (len(room.hand(0)), room.view()["discards"]) == (4, ["sums", "sums"])


def test_m6_a_free_special_can_follow_the_last_point(room):
    room.deal(0, "home_visit")
    room.act("look", desk=1)
    room.act("special", card="home_visit", desk=2)
    assert room.students(0) == ["keen", "numb", None, None]


@pytest.mark.parametrize("face", range(1, 7))
def test_m7_the_die_loses_a_lesson_on_one_or_two(room, face):
    room.act("teach", die=face, card="sums", desk=1)
    view = room.view()
    assert (len(view["desks"][0]["lessons"]), view["discards"]) == (
        (0, ["sums"]) if face <= 2 else (1, [])
    )
    assert (view["points"], len(room.hand())) == (1, 3)


def test_m7_the_subject_is_picked_after_the_roll_and_binds_later_lessons(room):
    room.play("shapes", die=3, desk=1)
    assert room.question("subject")["options"] == ["maths", "art"]
    assert room.refusal("draw") == "subject_first"
    assert room.refusal("subject", subject="sport") == "not_on_the_card"
    room.act("subject", subject="art")
    room.deal(0, "sums", "lecture")
    assert room.refusal("teach", card="sums", desk=1) == "other_subject"
    room.act("teach", die=6, card="lecture", desk=1)
    assert (room.view()["phase"], room.view()["desks"][0]["subject"]) == ("actions", "art")


def test_m7_a_lost_first_lesson_settles_no_subject(room):
    room.play("shapes", die=2, desk=1)
    assert (room.view()["phase"], room.view()["desks"][0]["subject"]) == ("actions", None)


def test_m7_a_student_takes_five_lessons():
    room = Classroom(3)
    room.fill(1)
    room.deal(0, "sums")
    assert room.refusal("teach", card="sums", desk=1) == "student_full"


def test_m8_an_assistant_stays_for_the_semester_and_goes_back_to_the_deck(room):
    room.play("parrot")
    assert (room.view(1)["assistants"], room.view()["points"]) == (["parrot"], 1)
    room.fill(1)
    secret = room.state.dump()
    assert (secret["semester"], secret["assistants"]) == (2, [])
    assert "parrot" in secret["deck"] + secret["hands"][1]
    assert "parrot" not in secret["discards"]


def test_m9_an_environment_costs_two_and_outlasts_the_semester(room):
    room.play("equal_dignity")
    assert room.view()["points"] == 0
    room.fill(1)
    assert (room.view()["semester"], room.view()["environments"]) == (2, ["equal_dignity"])


def test_m10_each_skill_costs_a_discard_for_each_that_you_own(room):
    room.play("rapport")
    assert (room.view()["points"], room.view()["discards"]) == (0, [])
    room.play("imagery", payment=["essay"])
    assert room.view()["discards"] == ["essay"]
    room.state.points = 2
    room.deal(0, "clarity", "sums")
    assert room.details()["stuck"]["clarity"] == "cannot_pay"
    room.deal(0, "clarity", "sums", "essay")
    assert room.refusal("skill", card="clarity", payment=["sums"]) == "wrong_count"
    assert room.refusal("skill", card="clarity", payment=["sums", "clarity"]) == "not_in_hand"


def test_m10_a_skill_is_its_owners_and_outlasts_the_semester(room):
    room.play("rapport")
    room.fill(1)
    teachers = room.details()["teachers"]
    assert [(each["lands"], each["payment"]) for each in teachers] == [("5/6", 1), ("2/3", 0)]


@pytest.mark.parametrize("special", ["home_visit", "exchange"])
def test_m11_no_special_targets_a_full_student(special):
    room = Classroom(3)
    room.fill(1)
    room.deal(0, special)
    room.state.points = 2
    assert room.refusal("special", card=special, desk=1) == "student_full"


def test_m12_a_look_costs_two_and_is_private_and_lasting(room):
    room.act("look", desk=2)
    assert room.view()["points"] == 0
    assert [event.key for event in room.events if event.reaches(1)] == ["looked"]
    room.end_turn()
    assert room.students(0) == [None, "numb", None, None]
    assert room.students(1) == room.students(SPECTATOR) == [None] * 4


def test_m13_a_draw_costs_one(room):
    top = room.state.deck[-1].id
    room.act("draw")
    assert (room.hand(), room.view()["points"]) == (["sums"] * 4 + [top], 1)


def test_m14_a_swap_puts_cards_under_the_deck_unseen(room):
    room.deal(0, "essay", "shapes", "sums")
    top = room.state.dump()["deck"][:-3:-1]
    room.act("swap", cards=["essay", "shapes"])
    assert (room.hand(), room.view()["points"]) == (["sums", *top], 1)
    assert room.state.dump()["deck"][:2] == ["shapes", "essay"]
    heard = [event.args for event in room.events if event.reaches(1)]
    assert heard == [{"seat": 0, "count": 2}, {"seat": 0}, {"seat": 0}]
    assert room.view()["discards"] == []
