"""Scoring one student, through ``mentor.score``."""

import pytest

from kibitz.engine import InputError
from kibitz.games.mentor.game import Mentor

[CALCULATOR] = Mentor.calculators()


def lesson(player="Ana", styles="V", power=(3, 2), **more):
    return {"player": player, "styles": styles, "power": list(power), **more}


def score(*lessons, styles="VK", interested=False, numb=False):
    student = {"low": 3, "high": 7, "styles": styles}
    student |= {"interests": ["art"] * interested, "numb": ["art"] * numb}
    return CALCULATOR({"subject": "art", "student": student, "lessons": list(lessons)})


def test_m3_power_depends_on_interest():
    assert score(lesson(), interested=True)["powers"] == [3]
    assert score(lesson())["powers"] == [2]


def test_m16_the_prices_of_abilities_add_up():
    aided = lesson(styles="A", power=(9, 9), assistant={"styles": "VR", "cures": True, "price": 2})
    assert score(aided, numb=True)["powers"] == [3]


def test_m17_nothing_works_before_the_cure():
    assert score(lesson(), lesson(cures=True), lesson(), numb=True)["powers"] == [0, 2, 2]


@pytest.mark.parametrize("flaw", [{"styles": "A"}, {"power": (3, None)}, {"power": (3, 0)}])
def test_m17_a_cure_counts_only_from_a_lesson_that_would_work(flaw):
    assert score(lesson(cures=True, **flaw), lesson(), numb=True)["powers"] == [0, 0]


def test_m17_a_lesson_shares_a_style_or_is_style_free():
    lessons = [lesson(styles="AR"), lesson(styles="AK"), lesson(styles="A", style_free=True)]
    assert score(*lessons)["powers"] == [0, 2, 2]


def test_m17_a_student_without_styles_hears_only_style_free_lessons():
    lessons = [lesson(styles="VARK"), lesson(styles=""), lesson(styles="", skill_styles="V")]
    assert score(*lessons, styles="")["powers"] == [0, 2, 2]


def test_m17_power_must_end_at_one_or_more_and_nothing_lifts_an_x():
    costly = {"styles": "K", "price": 2}
    lessons = [
        lesson(assistant=costly),
        lesson(assistant=costly, bonus=1),
        lesson(styles="VK", power=(4, None), bonus=4),
    ]
    assert score(*lessons)["powers"] == [0, 1, 0]


@pytest.mark.parametrize(
    ("how", "power"),
    [
        ({"styles": "VAK"}, 4),
        ({"skill_styles": "K"}, 4),
        ({"assistant": {"styles": "K", "price": 0}}, 2),
        ({"style_free": True}, 2),
        ({"styles": "VK", "style_free": True}, 4),
    ],
)
def test_m18_two_more_for_all_of_the_students_styles(how, power):
    assert score(lesson(**how))["powers"] == [power]


def test_m19_an_effective_inspiration_counts_from_the_next_lesson_on():
    result = score(lesson(inspires=True), lesson())
    assert (result["powers"], result["outcome"]) == ([2, 3], "enlightened")
    assert score(lesson(styles="A", inspires=True), lesson())["powers"] == [0, 2]


@pytest.mark.parametrize(
    ("interested", "power", "outcome"),
    [
        (True, 2, "failed"),
        (True, 3, "enlightened"),
        (True, 6, "enlightened"),
        (True, 7, "outstanding"),
        (False, 6, "failed"),
        (False, 7, "enlightened"),
        (False, 20, "enlightened"),
    ],
)
def test_m20_thresholds(interested, power, outcome):
    assert score(lesson(power=(power, power)), interested=interested)["outcome"] == outcome


@pytest.mark.parametrize(("interested", "times"), [(False, 1), (True, 2)])
def test_m21_a_point_for_reaching_and_one_for_the_most_power_summed(interested, times):
    given = [("Ana", 2), ("Bo", 3), ("Ana", 2), ("Cy", 4)]
    lessons = [lesson(player, power=(power, power)) for player, power in given]
    points = score(*lessons, lesson("Di", "A"), interested=interested)["points"]
    assert points == {"Ana": 2 * times, "Bo": times, "Cy": 2 * times, "Di": 0}


def test_m22_a_miss_costs_one_point_once_if_the_student_fails():
    lessons = [lesson(), lesson(styles="A"), lesson(styles="R"), lesson("Bo")]
    assert score(*lessons)["points"] == {"Ana": -1, "Bo": 0}


def test_m23_the_first_cure_earns_one_point_whatever_the_outcome():
    cures = [lesson(assistant={"cures": True, "price": 1}), lesson("Bo", cures=True)]
    assert score(*cures, numb=True)["points"] == {"Ana": 1, "Bo": 0}
    outstanding = score(*cures, lesson("Bo"), numb=True, interested=True)
    assert outstanding["points"] == {"Ana": 3, "Bo": 4}
    assert score(*cures)["points"] == {"Ana": 0, "Bo": 0}


def test_each_lesson_gets_its_reason_in_words():
    lessons = [lesson(), lesson(styles="A"), lesson(styles="VK", cures=True)]
    assert score(*lessons, numb=True)["reasons"] == [
        "The student is still numb in this subject.",
        "It shares no style with the student.",
        "It works, with 4 power. (2 printed, +2 for all the student’s styles, cures the numbness)",  # noqa: RUF001
    ]


@pytest.mark.parametrize(
    ("change", "problem"),
    [
        ({"subject": "latin"}, '"subject"'),
        ({"student": {"low": 7, "high": 3}}, "is above"),
        ({"lessons": [lesson(styles="Q")]}, "lessons.0.styles"),
        ({"lessons": [lesson(power=(1,))]}, "lessons.0.power"),
    ],
)
def test_bad_input_says_where(change, problem):
    with pytest.raises(InputError, match=problem):
        CALCULATOR({**CALCULATOR.example, **change})


def test_m30_a_lesson_that_works_meets_an_uninterested_student_halfway():
    assert score(lesson(power=(5, 5)))["outcome"] == "failed"
    assert score(lesson(power=(5, 5), halfway=True))["outcome"] == "enlightened"
    assert score(lesson("Bo"), lesson(halfway=True))["threshold"] == 5
    assert score(lesson("Bo"), lesson(styles="A", halfway=True))["threshold"] == 7
    assert score(lesson(halfway=True), interested=True)["threshold"] == 3
