"""``mentor.score``."""

from functools import cache
from pathlib import Path
from typing import Annotated

from babel.messages import Catalog
from babel.messages.pofile import read_po
from pydantic import Field, StrictBool, StrictInt

from kibitz.engine import Calculator, Schema
from kibitz.games.mentor.rules.bonuses import Attempt
from kibitz.games.mentor.rules.cards import CURE, INSPIRE, Aid, Student
from kibitz.games.mentor.rules.desks import Verdict
from kibitz.games.mentor.rules.scoring import Assessment
from kibitz.games.mentor.rules.terms import SUBJECT_NAMED, style_mask
from kibitz.games.mentor.schema import Name, Styles, SubjectName, Thresholds

Number = Annotated[StrictInt, Field(ge=0, le=999)]

PARTS = ("printed", "bonus", "match", "cost", "cures", "inspires")
EXAMPLE = {
    "subject": "science",
    "student": {"low": 3, "high": 7, "styles": "VK", "interests": ["science"], "numb": ["science"]},
    "lessons": [
        {"player": "Ana", "styles": "K", "power": [3, 1], "cures": True},
        {"player": "Bo", "styles": "VK", "power": [4, None]},
    ],
}


class StudentInput(Thresholds):
    """The student who is scored."""

    low: Number
    high: Number
    styles: Styles = ""
    interests: list[SubjectName] = Field(default_factory=list)
    numb: list[SubjectName] = Field(default_factory=list)


class AssistantInput(Schema):
    """Only the abilities that are used. Each costs ``price``."""

    styles: Styles = ""
    cures: StrictBool = False
    inspires: StrictBool = False
    price: Number = 0


class LessonInput(Schema):
    """A lesson, with what its player's skills add."""

    player: Name
    styles: Styles = ""
    power: tuple[Number | None, Number | None]
    cures: StrictBool = False
    inspires: StrictBool = False
    style_free: StrictBool = False
    skill_styles: Styles = ""
    bonus: Number = 0
    halfway: StrictBool = False
    assistant: AssistantInput | None = None


class ScoreInput(Schema):
    """One student, and their lessons in the order played."""

    subject: SubjectName
    student: StudentInput
    lessons: Annotated[list[LessonInput], Field(max_length=100)]
    verdicts: StrictBool = False


def score_calculator(full_match_bonus: int) -> Calculator[ScoreInput]:
    """The calculator, for a pack with this bonus for matching all of a student's styles."""

    def score(given: ScoreInput) -> dict[str, object]:
        student = Student("student", **given.student.model_dump())
        players = list(dict.fromkeys(lesson.player for lesson in given.lessons))
        halfway = sum({1 << players.index(each.player) for each in given.lessons if each.halfway})
        assessment = Assessment(student, SUBJECT_NAMED[given.subject], full_match_bonus, halfway)
        for lesson in given.lessons:
            attempt = _attempt(lesson, players.index(lesson.player))
            verdict = assessment.judge(attempt, _aid(lesson.assistant or AssistantInput()))
            assessment = assessment.after(verdict)
        points = dict.fromkeys(players, 0)
        for award in assessment.awards(assessment.outcome()):
            points[players[award.seat]] += award.points
        output: dict[str, object] = {
            "outcome": assessment.outcome(),
            "total": assessment.total,
            "threshold": assessment.threshold(),
            "powers": [verdict.power for verdict in assessment.verdicts],
            "points": points,
            "reasons": [_in_words(verdict) for verdict in assessment.verdicts],
        }
        if given.verdicts:
            output["verdicts"] = [_as_data(verdict) for verdict in assessment.verdicts]
        return output

    return Calculator("mentor.score", ScoreInput, score, EXAMPLE)


def _attempt(lesson: LessonInput, seat: int) -> Attempt:
    return Attempt(
        seat,
        *lesson.power,
        styles=style_mask(lesson.styles),
        skill_styles=style_mask(lesson.skill_styles),
        style_free=lesson.style_free,
        bonus=lesson.bonus,
        cures=lesson.cures,
        inspires=lesson.inspires,
    )


def _aid(used: AssistantInput) -> Aid:
    return Aid(None, [*used.styles, *[CURE] * used.cures, *[INSPIRE] * used.inspires], used.price)


def _as_data(verdict: Verdict) -> dict[str, object]:
    """For a page to put in its reader's language."""
    return {name: getattr(verdict, name) for name in ("reason", "power", *PARTS)}


def _in_words(verdict: Verdict) -> str:
    """The verdict in the English that the table uses."""
    words = _english(f"reason.{verdict.reason}").format(power=verdict.power)
    if not verdict.power:
        return words
    parts = [
        _english(f"part.{part}").format(amount=amount)
        for part in PARTS
        if (amount := getattr(verdict, part))
    ]
    return f"{words} ({', '.join(parts)})"


def _english(key: str) -> str:
    return str(_catalogue()[key].string)


@cache
def _catalogue() -> Catalog:
    with (Path(__file__).parent / "locale" / "en.po").open("rb") as file:
        return read_po(file)
