"""What things are worth to a bot, in points. These are guesses, and no rule depends on them."""

from typing import Final

from kibitz.games.mentor.rules.cards import BonusCard, Card, Lesson, Skill
from kibitz.games.mentor.rules.scoring import ENLIGHTENED, FAILED, OUTSTANDING, Assessment
from kibitz.games.mentor.rules.state import Position
from kibitz.games.mentor.schema import STYLES

HOPE: Final = 0.6
"""The chance that later lessons reach a threshold that is all but reached."""


def add_expected(points: list[float], assessment: Assessment, room: int) -> None:
    """Add what each seat may expect of a student who has room for so many more lessons."""
    outcome = assessment.outcome()
    hope = 0.0
    if room and assessment.total:
        if outcome == FAILED:
            hope = HOPE * assessment.total / assessment.threshold()
        elif outcome == ENLIGHTENED and assessment.interested:
            hope = HOPE * assessment.total / assessment.student.high
    for award in assessment.awards(outcome):
        points[award.seat] += (1 - hope) * award.points
    if hope:
        for award in assessment.awards(ENLIGHTENED if outcome == FAILED else OUTSTANDING):
            points[award.seat] += hope * award.points


def lead(assessment: Assessment, room: int, seat: int, seats: int) -> float:
    """What a seat may expect of a student, less what its average rival may."""
    points = [0.0] * seats
    add_expected(points, assessment, room)
    total = 0.0
    for each in points:
        total += each
    return points[seat] - (total - points[seat]) / (seats - 1)


def time_left(position: Position) -> float:
    """Roughly how many semesters are still to be played."""
    fullest = 0
    for desk in position.desks:
        fullest = max(fullest, len(desk.lessons))
    played = fullest / position.numbers.lessons_per_student
    return position.numbers.semesters - position.semester + 1 - 0.8 * played


def bonus_worth(card: BonusCard) -> float:
    """What a skill or an environment is worth for a semester."""
    worth = 0.5 * card.die_bonus + 0.5 * card.look_discount + 0.4 * card.power
    worth += 0.6 * _count_styles(card.styles) + 0.6 * card.style_free
    worth += 1.2 * card.cures + 0.8 * card.inspires + 0.6 * card.halfway
    return worth + (0.15 * card.imprint_power if isinstance(card, Skill) else 0.0)


def card_worth(card: Card) -> float:
    """What a card in the hand is worth, whoever the students are. An average one is near 1."""
    if isinstance(card, Lesson):
        power = (card.interested or 0) + 2 * (card.uninterested or 0)
        reach = len(card.subjects) + 2 * (_count_styles(card.styles) or len(STYLES))
        return 0.05 * power + 0.07 * reach + 0.4 * card.cures + 0.2 * (card.inspires + card.looks)
    return 0.5 + bonus_worth(card) if isinstance(card, Skill) else 0.6


def _count_styles(styles: int) -> int:
    count = 0
    while styles:
        count += styles & 1
        styles >>= 1
    return count
