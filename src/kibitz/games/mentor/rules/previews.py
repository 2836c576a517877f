"""How a student would be scored if the semester ended now, for the table and the bots."""

from kibitz.games.mentor.rules.bonuses import Attempt
from kibitz.games.mentor.rules.cards import Aid, Student
from kibitz.games.mentor.rules.desks import Desk
from kibitz.games.mentor.rules.scoring import Assessment, aids_in, handy_aid, untaught
from kibitz.games.mentor.rules.state import Position
from kibitz.games.mentor.rules.terms import Subject


def after_lesson(assessment: Assessment, attempt: Attempt, aids: list[Aid]) -> Assessment:
    """The student after one more lesson, which has its ``handy_aid``."""
    return assessment.after(assessment.judge(attempt, handy_aid(assessment, attempt, aids)))


def project(position: Position, desk: Desk, student: Student, subject: Subject) -> Assessment:
    """How the desk's lessons would do with this student, if each had its ``handy_aid``."""
    assessment = untaught(position, student, subject)
    aids = aids_in(position, subject)
    for taught in desk.lessons:
        attempt = position.bonuses[taught.seat].attempt(taught.lesson, subject)
        assessment = after_lesson(assessment, attempt, aids)
    return assessment
