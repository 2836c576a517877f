"""How a seat stands with the students, from what it has seen, and what a card would change."""

from typing import Final, final

from kibitz.games.mentor.bot.worth import bonus_worth, lead, time_left
from kibitz.games.mentor.rules.bonuses import Learnt
from kibitz.games.mentor.rules.cards import Assistant, Card, Environment, Lesson, Skill, Student
from kibitz.games.mentor.rules.desks import Desk
from kibitz.games.mentor.rules.previews import after_lesson, project
from kibitz.games.mentor.rules.scoring import Assessment, aids_in
from kibitz.games.mentor.rules.state import Position
from kibitz.games.mentor.rules.teaching import why_not_teach
from kibitz.games.mentor.rules.terms import Subject

LESSON_IN_HAND: Final = 0.5
"""The share of a lesson's gain that counts before it is given."""


@final
class Outlook:
    """In points of lead over the average rival. An unknown student is any of the ``unseen``."""

    def __init__(self, position: Position, seat: int, unseen: list[Student]) -> None:
        self.position: Final = position
        self.seat: Final = seat
        self.unseen: Final = unseen

    def standing(self, desk: Desk, subject: Subject) -> float:
        """The lead at a desk, as its lessons stand."""
        position, students, total = self.position, self._students(desk), 0.0
        for student in students:
            total += self._lead(project(position, desk, student, subject), position.room_at(desk))
        return total / len(students)

    def gain(self, lesson: Lesson, desk: Desk) -> float:
        """What the lesson adds if it lands, in its best subject."""
        position, students = self.position, self._students(desk)
        room = position.room_at(desk)
        best = float("-inf")
        for subject in lesson.subjects if desk.subject is None else [desk.subject]:
            attempt = position.bonuses[self.seat].attempt(lesson, subject)
            aids, gain = aids_in(position, subject), 0.0
            for student in students:
                before = project(position, desk, student, subject)
                gain += self._lead(after_lesson(before, attempt, aids), room - 1)
                gain -= self._lead(before, room) if desk.lessons else 0.0
            best = max(best, gain / len(students))
        return best

    def lasting_gain(self, card: Card, imprint: Lesson | None = None) -> float:
        """What a card that stays in play adds. It also works on lessons that are already given."""
        later = self.position.clone()
        if isinstance(card, Skill):
            later.skills.append(Learnt(card, self.seat, imprint))
            if imprint is not None:
                later.hands[self.seat].remove(imprint)
        elif isinstance(card, Environment):
            later.environments.append(card)
        elif isinstance(card, Assistant):
            later.assistants.append(card)
        later.derive()
        return Outlook(later, self.seat, self.unseen).prospects() - self.prospects()

    def prospects(self) -> float:
        """From the lessons that are given, the best one in the hand, and the bonuses in play."""
        position, total, best = self.position, 0.0, 0.0
        for desk in position.desks:
            if desk.subject is not None:
                total += self.standing(desk, desk.subject)
            for card in position.hands[self.seat] if desk.known_to(self.seat) else []:
                if isinstance(card, Lesson) and why_not_teach(position, card, desk) is None:
                    best = max(best, self.gain(card, desk))
        rivals = len(position.roster) - 1
        for bonuses in position.bonuses:
            worth = sum([bonus_worth(card) for card in bonuses.cards]) * time_left(position)
            total += worth if bonuses.seat == self.seat else -worth / rivals
        return total + LESSON_IN_HAND * best

    def _students(self, desk: Desk) -> list[Student]:
        return [desk.student] if desk.known_to(self.seat) else self.unseen

    def _lead(self, assessment: Assessment, room: int) -> float:
        return lead(assessment, room, self.seat, len(self.position.roster))
