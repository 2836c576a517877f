"""The skills, assistants, environments and specials that the rules name, played in a match."""

import pytest

from mentor.classroom import Classroom

KEEN, NUMB, READER, BLANK = 1, 2, 3, 4


@pytest.fixture
def room():
    return Classroom()


def scored(room, lesson, desk, subject="maths"):
    """The verdict on one lesson, after the semester is ended at another desk."""
    room.teach(lesson, desk, subject)
    room.fill(READER if desk != READER else KEEN)
    return room.report(desk)["desk"]["verdicts"][0]


def at_the_hearing(room, assistant, lesson, desk, subject):
    room.play(assistant)
    room.teach(lesson, desk, subject)
    room.end_turn()
    room.fill(BLANK)


def test_m16_the_owner_picks_an_assistant_with_the_student_face_up(room):
    at_the_hearing(room, "lab_rat", "lecture", NUMB, "science")
    assert (room.state.acting(), room.students(1)) == ([0], ["keen", "numb", None, None])
    assert room.refusal("draw") == "scoring_under_way"
    assert room.refusal("assist", assistant="owl", abilities=["V"]) == "no_such_assistant"
    room.act("alone")
    assert room.powers(NUMB) == [0]


def test_m16_owners_choose_in_lesson_order_and_only_where_it_matters(room):
    room.play("lab_rat")
    for lesson in ("lecture", "shapes", "lecture"):
        room.teach(lesson, KEEN)
        room.end_turn()
    room.fill(BLANK)
    asked = []
    while room.view()["phase"] == "scoring":
        asked.append((room.state.mover, len(room.view()["desks"][0]["verdicts"])))
        room.act("assist", assistant="lab_rat", abilities=["K"])
    assert (asked, room.powers(KEEN)) == ([(0, 0), (0, 2)], [3, 3, 3])


def test_m16_the_suggested_help_is_the_cheapest_that_scores_most(room):
    at_the_hearing(room, "lab_rat", "shapes", NUMB, "maths")
    options = room.details()["hearing"]["options"]
    assert [(each["abilities"], each["points"]) for each in options if each["best"]] == [
        (["cure"], [1, 0])
    ]


def test_m16_skills_count_as_they_are_at_scoring_time(room):
    room.teach("sums", KEEN)
    room.play("clarity")
    room.fill(READER)
    assert room.powers(KEEN) == [2 + 2]


@pytest.mark.parametrize(
    ("cards", "needed", "chance"),
    [
        (["rapport"], 2, "5/6"),
        (["equal_dignity"], 2, "5/6"),
        (["equal_dignity", "rapport"], 1, "1"),
    ],
)
def test_m24_m27_rapport_and_equal_dignity_help_the_die(room, cards, needed, chance):
    for card in cards:
        room.play(card)
    landed = []
    for face in range(1, 4):
        room.play("sums", die=face, desk=KEEN)
        landed.append(room.events[0].args["lands"])
    assert landed == [face >= needed for face in range(1, 4)]
    assert room.details()["teachers"][0]["lands"] == chance


def test_m24_perceptive_makes_a_look_cost_one(room):
    room.play("perceptive")
    room.state.points = 2
    room.act("look", desk=1)
    assert room.view()["points"] == 1


@pytest.mark.parametrize(
    ("skill", "lesson", "power"), [("imagery", "shapes", 5), ("hands_on", "sums", 4)]
)
def test_m24_imagery_and_hands_on_add_a_style_that_completes_a_match(room, skill, lesson, power):
    room.play(skill)
    assert scored(room, lesson, KEEN)["power"] == power


def test_m24_heart_to_heart_reaches_any_style_without_the_bonus(room):
    room.play("heart_to_heart")
    assert scored(room, "lecture", BLANK)["power"] == 4


@pytest.mark.parametrize(("subject", "bonus"), [("maths", 4), ("art", 4), ("science", 0)])
def test_m24_expertise_gives_four_in_its_subjects_even_where_two_overlap(room, subject, bonus):
    room.play("expertise", imprint="shapes")
    room.play("expertise", imprint="sums", payment=["essay"])
    assert (room.hand(), room.view()["discards"]) == ([], ["essay"])
    assert scored(room, "anything", KEEN, subject)["bonus"] == bonus


@pytest.mark.parametrize(
    ("card", "why"),
    [
        ("anything", "not_imprintable"),
        ("tutoring", "not_imprintable"),
        ("interview", "not_imprintable"),
        ("parrot", "not_a_lesson"),
    ],
)
def test_m24_what_expertise_cannot_imprint(room, card, why):
    room.deal(0, "expertise", card)
    assert room.details()["stuck"]["expertise"] == "nothing_to_imprint"
    room.deal(0, "expertise", card, "sums")
    assert room.refusal("skill", card="expertise", imprint=card) == why


def test_m25_tutoring_looks_after_the_die_and_before_the_subject(room):
    room.play("tutoring", die=2, desk=KEEN)
    assert room.students(0)[0] is None
    room.play("tutoring", die=3, desk=KEEN)
    assert (room.students(0)[0], room.students(1)[0]) == ("keen", None)
    assert len(room.question("subject")["options"]) == 7


def test_m26_lab_rat_adds_k_and_cures_at_one_power_each(room):
    at_the_hearing(room, "lab_rat", "lecture", NUMB, "science")
    room.act("assist", assistant="lab_rat", abilities=["cure", "K"])
    assert (room.powers(NUMB), room.view()["scores"][0]) == ([2], 3)


def test_m26_lab_rat_cures_only_in_maths_and_science(room):
    room.play("school_dog")
    at_the_hearing(room, "lab_rat", "shapes", NUMB, "art")
    assert room.refusal("assist", assistant="lab_rat", abilities=["cure"]) == "no_cure_here"
    room.act("assist", assistant="school_dog", abilities=["cure"])
    assert room.powers(NUMB) == [4]  # the dog is free


def test_m27_the_community_shares_skills_past_and_future_at_no_discards(room):
    room.play("rapport")
    room.play("community")
    room.play("perceptive")
    room.end_turn()
    room.play("rapport")
    teachers = room.details()["teachers"]
    assert [(t["lands"], t["look_cost"], t["payment"]) for t in teachers] == [("5/6", 1, 0)] * 2


def test_m29_skills_that_cure_inspire_and_add_power(room):
    room.play("community")
    for skill in ("patience", "passion", "clarity"):
        room.play(skill)
    verdict = scored(room, "shapes", NUMB)
    assert (verdict["cures"], verdict["inspires"], verdict["power"]) == (True, True, 6)


def test_m29_an_assistant_inspires_at_a_price_of_four(room):
    room.play("expertise", imprint="lecture")
    room.teach("anything", KEEN, "science")
    room.play("hands_on", payment=["sums"])
    room.play("firefly")
    room.fill(READER)
    room.act("assist", assistant="firefly", abilities=["inspire"])
    assert (room.powers(KEEN), room.report(KEEN)["interested"]) == ([3], True)


def test_m29_a_home_visit_is_a_free_look(room):
    room.play("home_visit", desk=READER)
    assert (room.students(0)[2], room.students(1)[2]) == ("reader", None)
    assert (room.view()["points"], room.view()["discards"]) == (2, ["home_visit"])


def test_m29_an_open_day_turns_everybody_face_up(room):
    room.play("open_day")
    assert (room.students(1), room.view()["points"]) == (["keen", "numb", "reader", "blank"], 2)


def test_m29_a_new_arrival_sits_face_down(room):
    room.play("new_arrival")
    assert (room.students(0), room.view()["points"]) == ([None] * 5, 1)


def test_m29_lost_and_found_takes_a_discard(room):
    room.deal(0, "lost_and_found")
    assert room.details()["stuck"]["lost_and_found"] == "no_discards"
    room.play("essay", die=1, desk=KEEN)
    room.play("lost_and_found", take="essay")
    view = room.view()
    assert (room.hand(), view["discards"], view["points"]) == (["essay"], ["lost_and_found"], 1)


def test_m29_an_exchange_replaces_a_student_and_discards_their_lessons(room):
    room.act("look", desk=KEEN)
    room.teach("sums", KEEN)
    room.play("exchange", desk=KEEN)
    view = room.view()
    desk = view["desks"][0]
    assert (desk["student"], desk["subject"], desk["lessons"]) == (None, None, [])
    assert (view["discards"], view["leavers"], view["points"]) == (
        ["sums", "exchange"],
        ["keen"],
        0,
    )
