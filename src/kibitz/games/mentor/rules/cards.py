"""The cards (M2 to M4). Copies of a card are one item, so an id says only what is printed."""

from __future__ import annotations

from enum import Enum
from typing import Final, final

from mypy_extensions import i64

from kibitz.engine import Item
from kibitz.games.mentor import schema
from kibitz.games.mentor.rules.terms import SUBJECT_NAMED, Subject, style_mask, subject_mask

CURE: Final = "cure"
INSPIRE: Final = "inspire"
KINDS: Final = ["teach", "assistant", "environment", "skill", "special"]


@final
class Student(Item):
    """Somebody to be taught."""

    def __init__(
        self, name: str, low: int, high: int, styles: str, interests: list[str], numb: list[str]
    ) -> None:
        super().__init__(name)
        self.low: Final = low
        self.high: Final = high
        self.styles: Final = style_mask(styles)
        self.interests: Final = subject_mask(interests)
        self.numb: Final = subject_mask(numb)


class Card(Item):
    """A card of the education deck. ``kind`` is also the ``type`` of the action that plays it."""

    def __init__(self, row: schema.CardRow, kind: str, cost: int) -> None:
        super().__init__(row.id)
        self.kind: Final = kind
        self.kind_index: Final[i64] = KINDS.index(kind)
        self.cost: Final = cost
        self.copies: Final = row.copies
        self.index = 0  # its place in ``Numbers.cards``


@final
class Lesson(Card):
    """Played on a student. A power of None is the printed x."""

    def __init__(self, row: schema.LessonRow, cost: int) -> None:
        super().__init__(row, "teach", cost)
        self.subjects: Final = [SUBJECT_NAMED[name] for name in row.subjects]
        self.styles: Final = style_mask(row.styles)
        self.interested: Final = row.interested
        self.uninterested: Final = row.uninterested
        self.cures: Final = row.cures
        self.inspires: Final = row.inspires
        self.looks: Final = row.looks
        self.imprintable: Final = row.imprintable
        self._subject_mask: Final = subject_mask(row.subjects)

    def covers(self, subject: Subject) -> bool:
        """Whether it can be taught in this subject."""
        return self._subject_mask & subject.bit != 0


@final
class Aid:
    """Some of an assistant's abilities, used on one lesson. Their prices add up (M16)."""

    def __init__(self, assistant: Assistant | None, abilities: list[str], price: int) -> None:
        self.assistant: Final = assistant
        self.abilities: Final = abilities
        self.styles: Final = style_mask([each for each in abilities if each in schema.STYLES])
        self.cures: Final = CURE in abilities
        self.inspires: Final = INSPIRE in abilities
        self.cost: Final = price * len(abilities)


UNAIDED: Final = Aid(None, [], 0)


@final
class Assistant(Card):
    """Shared by all for a semester, and called on when lessons are judged."""

    def __init__(self, row: schema.AssistantRow, cost: int) -> None:
        super().__init__(row, "assistant", cost)
        self.price: Final = row.price
        self.abilities: Final = [*row.styles, *[CURE] * bool(row.cures), *[INSPIRE] * row.inspires]
        self._cures: Final = subject_mask(row.cures)
        subsets: list[list[str]] = [[]]
        for ability in self.abilities:
            subsets += [[*subset, ability] for subset in subsets]
        self.aids: Final = [Aid(self, subset, row.price) for subset in sorted(subsets[1:], key=len)]

    def cures_in(self, subject: Subject) -> bool:
        """Whether its cure works in this subject."""
        return self._cures & subject.bit != 0


class BonusCard(Card):
    """A card that stays in play until the game ends, and improves somebody's teaching."""

    def __init__(self, row: schema.BonusRow, kind: str, cost: int) -> None:
        super().__init__(row, kind, cost)
        self.die_bonus: Final = row.die_bonus
        self.look_discount: Final = row.look_discount
        self.styles: Final = style_mask(row.styles)
        self.style_free: Final = row.style_free
        self.cures: Final = row.cures
        self.inspires: Final = row.inspires
        self.power: Final = row.power
        self.halfway: Final = row.halfway


@final
class Skill(BonusCard):
    """Its owner's. One with ``imprint_power`` is played together with a lesson."""

    def __init__(self, row: schema.SkillRow, cost: int) -> None:
        super().__init__(row, "skill", cost)
        self.imprint_power: Final = row.imprint_power


@final
class Environment(BonusCard):
    """Everybody's."""

    def __init__(self, row: schema.EnvironmentRow, cost: int) -> None:
        super().__init__(row, "environment", cost)
        self.shares_skills: Final = row.shares_skills


class Effect(Enum):
    """What a special does (M29)."""

    PEEK = "peek"
    REVEAL = "reveal"
    ENROL = "enrol"
    RECOVER = "recover"
    REPLACE = "replace"


@final
class Special(Card):
    """Takes effect at once, and is discarded."""

    def __init__(self, row: schema.SpecialRow) -> None:
        super().__init__(row, "special", row.cost)
        self.effect: Final = Effect(row.effect)
