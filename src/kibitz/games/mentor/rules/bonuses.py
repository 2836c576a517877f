"""What skills and environments add up to for one teacher (M24, M27, M29, M30)."""

from typing import Final, final

from kibitz.engine import Public, Record
from kibitz.games.mentor.rules.cards import BonusCard, Environment, Lesson, Skill
from kibitz.games.mentor.rules.terms import SUBJECTS, Subject


@final
class Learnt(Record):
    """A skill in play, with the lesson imprinted on it. It never changes."""

    skill: Public[Skill]
    seat: Public[int]
    imprint: Public[Lesson | None]

    def __init__(self, skill: Skill, seat: int, imprint: Lesson | None) -> None:
        self.skill = skill
        self.seat = seat
        self.imprint = imprint


def skills_are_shared(environments: list[Environment]) -> bool:
    """Whether the Independent Educators' Community, or its like, is in play."""
    return any(environment.shares_skills for environment in environments)


@final
class Attempt:
    """A lesson as its owner gives it: the card, with their skills worked in."""

    def __init__(
        self,
        seat: int,
        interested: int | None,
        uninterested: int | None,
        styles: int,
        skill_styles: int,
        style_free: bool,
        bonus: int,
        cures: bool,
        inspires: bool,
    ) -> None:
        self.seat: Final = seat
        self.interested: Final = interested
        self.uninterested: Final = uninterested
        self.styles: Final = styles | skill_styles
        self.style_free: Final = style_free or styles == 0
        self.bonus: Final = bonus
        self.cures: Final = cures
        self.inspires: Final = inspires


@final
class Bonuses:
    """The skills and environments that work for a seat. Copies of a card count once."""

    def __init__(self, seat: int, skills: list[Learnt], environments: list[Environment]) -> None:
        self.seat: Final = seat
        self.cards: Final[list[BonusCard]] = []
        self.die_bonus = 0
        self.look_discount = 0
        self.styles = 0
        self.style_free = False
        self.cures = False
        self.inspires = False
        self.power = 0
        self.halfway = False
        self.expertise: Final = [0] * len(SUBJECTS)
        shared = skills_are_shared(environments)
        for environment in environments:
            self._gain(environment)
        for learnt in skills:
            if shared or learnt.seat == seat:
                self._gain(learnt.skill)
                if learnt.imprint is not None:
                    self._specialise(learnt.imprint, learnt.skill.imprint_power)

    def attempt(self, lesson: Lesson, subject: Subject) -> Attempt:
        """The lesson, as this teacher gives it."""
        return Attempt(
            self.seat,
            lesson.interested,
            lesson.uninterested,
            lesson.styles,
            self.styles,
            self.style_free,
            self.power + self.expertise[subject.index],
            lesson.cures or self.cures,
            lesson.inspires or self.inspires,
        )

    def _gain(self, card: BonusCard) -> None:
        if card in self.cards:
            return
        self.cards.append(card)
        self.die_bonus += card.die_bonus
        self.look_discount += card.look_discount
        self.styles |= card.styles
        self.style_free |= card.style_free
        self.cures |= card.cures
        self.inspires |= card.inspires
        self.power += card.power
        self.halfway |= card.halfway

    def _specialise(self, imprint: Lesson, power: int) -> None:
        for subject in imprint.subjects:
            self.expertise[subject.index] = max(self.expertise[subject.index], power)
