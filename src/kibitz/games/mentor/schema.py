"""The tables of a pack."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from kibitz.engine import Schema
from kibitz.engine.errors import suggestion
from kibitz.games.mentor.terms import STYLES, SUBJECT_NAMED

MOST_SEATS = 5
MOST_CARDS = 1000
CARD_TABLES = ("lessons", "assistants", "environments", "skills", "specials")


def _subjects(cell: object) -> object:
    if not isinstance(cell, str):
        return cell
    names = re.findall(r"[^\s,;/、]+", cell.lower())
    if names == ["all"]:
        return list(SUBJECT_NAMED)
    for name in names:
        if name not in SUBJECT_NAMED:
            raise ValueError(f'"{name[:60]}" is not a subject. {suggestion(name, SUBJECT_NAMED)}')
    return list(dict.fromkeys(names))


def _styles(letters: str) -> str:
    given = set(letters.upper()) - set(" ,")
    if not given <= set(STYLES):
        raise ValueError(f'should be letters of "{STYLES}"')
    return "".join(style for style in STYLES if style in given)


def _power(cell: object) -> object:
    return None if cell in ("x", "X") else cell


Id = Annotated[str, Field(pattern=r"^[a-z][a-z0-9_]*$", max_length=40)]
Name = Annotated[str, Field(min_length=1, max_length=60)]
Amount = Annotated[int, Field(ge=0, le=99)]
Count = Annotated[int, Field(ge=1, le=99)]
Styles = Annotated[str, AfterValidator(_styles)]
Subjects = Annotated[list[str], BeforeValidator(_subjects)]
Power = Annotated[Amount | None, BeforeValidator(_power)]


class Thresholds(Schema):
    """What it takes to enlighten a student who is interested, and one who is not."""

    low: Count
    high: Count

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if self.low > self.high:
            raise ValueError(f'"low" ({self.low}) is above "high" ({self.high})')
        return self


class NamedRow(Schema):
    """What every row has."""

    id: Id
    name: Name
    chinese_name: Annotated[str, Field(max_length=60)] = ""


class StudentRow(Thresholds, NamedRow):
    """A row of students.csv."""

    styles: Styles = ""
    interests: Subjects = Field(default_factory=list)
    numb: Subjects = Field(default_factory=list)


class CardRow(NamedRow):
    """A card of the education deck."""

    copies: Amount = 1


class LessonRow(CardRow):
    """A row of lessons.csv. A power of ``x`` is read as None."""

    subjects: Annotated[Subjects, Field(min_length=1)]
    styles: Styles = ""
    interested: Power
    uninterested: Power
    cures: bool = False
    inspires: bool = False
    looks: bool = False
    imprintable: bool = True


class AssistantRow(CardRow):
    """A row of assistants.csv. Each style, the cure and the inspiration cost ``price``."""

    price: Amount
    styles: Styles = ""
    cures: Subjects = Field(default_factory=list)
    inspires: bool = False

    @model_validator(mode="after")
    def _does_something(self) -> Self:
        if not (self.styles or self.cures or self.inspires):
            raise ValueError('an assistant needs "styles", "cures" or "inspires"')
        return self


class PerkRow(CardRow):
    """The effects that a skill gives to its owner, or an environment to everybody."""

    die_bonus: Amount = 0
    look_discount: Amount = 0
    styles: Styles = ""
    style_free: bool = False
    cures: bool = False
    inspires: bool = False
    power: Amount = 0


class SkillRow(PerkRow):
    """A row of skills.csv."""

    imprint_power: Amount = 0


class EnvironmentRow(PerkRow):
    """A row of environments.csv."""

    shares_skills: bool = False


class SpecialRow(CardRow):
    """A row of specials.csv."""

    effect: Literal["peek", "reveal", "enrol", "recover", "replace"]
    cost: Amount

    @model_validator(mode="after")
    def _turns_end(self) -> Self:
        if self.effect == "recover" and self.cost == 0:
            raise ValueError('"recover" needs a cost, or two such cards make an endless turn')
        return self


class Costs(Schema):
    """The action points that each kind of action takes."""

    teach: Count
    assistant: Count
    environment: Count
    skill: Count
    look: Count
    draw: Count
    swap: Count


class Pack(Schema):
    """Every number and card of the game."""

    semesters: Count
    turns_per_player: Count
    action_points: Count
    hand_size: Annotated[int, Field(ge=1, le=12)]
    lessons_per_student: Annotated[int, Field(ge=1, le=6)]
    class_sizes: Annotated[list[Count], Field(min_length=MOST_SEATS - 1, max_length=MOST_SEATS - 1)]
    die_sides: Annotated[int, Field(ge=2, le=20)]
    die_fails_up_to: Amount
    full_match_bonus: Amount
    costs: Costs
    students: list[StudentRow]
    lessons: list[LessonRow]
    assistants: list[AssistantRow]
    environments: list[EnvironmentRow]
    skills: list[SkillRow]
    specials: list[SpecialRow]

    def cards(self) -> list[CardRow]:
        """The rows of the education deck."""
        return [row for table in CARD_TABLES for row in getattr(self, table)]

    @model_validator(mode="after")
    def _hangs_together(self) -> Self:
        if problems := [*self._repeated_ids(), *self._shortages()]:
            raise ValueError("\n".join(problems))
        return self

    def _repeated_ids(self) -> Iterator[str]:
        for tables in (("students",), CARD_TABLES):
            taken: Counter[str] = Counter()
            for table in tables:
                for row in getattr(self, table):
                    taken[row.id] += 1
                    if taken[row.id] == 2:
                        yield f'{table}.csv: another card already has the id "{row.id}".'

    def _shortages(self) -> Iterator[str]:
        if len(self.students) < max(self.class_sizes):
            yield f"students.csv: a class needs {max(self.class_sizes)} students."
        for players, size in enumerate(self.class_sizes, 2):
            if size < players - 1:
                yield f'pack.toml: "class_sizes" needs {players - 1} or more for {players} players.'
        cards, least = sum(row.copies for row in self.cards()), MOST_SEATS * self.hand_size
        if not least <= cards <= MOST_CARDS:
            yield f"The deck has {cards} cards. Give it from {least} to {MOST_CARDS}."
        if not any(row.copies for row in self.lessons):
            yield "lessons.csv: a lesson is needed."
