"""The tables of a pack."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Annotated, Final, Literal, Self, get_args
from unicodedata import normalize

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from kibitz.engine import Schema, did_you_mean

SubjectName = Literal["maths", "chinese", "english", "science", "society", "art", "sport"]
SUBJECT_NAMES: Final[tuple[str, ...]] = get_args(SubjectName)
STYLES: Final = "VARK"
MOST_SEATS = 5
MOST_CARDS = 1000
CARD_TABLES = ("lessons", "assistants", "environments", "skills", "specials")


def _subjects(cell: object) -> object:
    if not isinstance(cell, str):
        return cell
    names = re.findall(r"[^\s,;/、]+", normalize("NFKC", cell).lower())
    if names == ["all"]:
        return list(SUBJECT_NAMES)
    for name in names:
        if name not in SUBJECT_NAMES:
            raise ValueError(f'"{name[:60]}" is not a subject. {did_you_mean(name, SUBJECT_NAMES)}')
    return list(dict.fromkeys(names))


def _styles(letters: str) -> str:
    given = set(normalize("NFKC", letters).upper()) - set(" ,")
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
    """The threshold in a subject of interest: the 3 of a card's 3/7."""
    high: Count
    """The threshold in any other subject: the 7 of a card's 3/7."""

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if self.low > self.high:
            raise ValueError(f'"low" ({self.low}) is above "high" ({self.high})')
        return self


class NamedRow(Schema):
    """What every row has."""

    is_card = True
    id: Id
    """Its name in other tables and in actions: small letters, digits and _."""
    name: Name
    """What players see."""
    chinese_name: Annotated[str, Field(max_length=60)] = ""
    """Its name in Chinese."""


class StudentRow(Thresholds, NamedRow):
    """A row of students.csv."""

    styles: Styles = ""
    """How the student learns: any of the letters V, A, R and K."""
    interests: Subjects = Field(default_factory=list)
    """Subjects, with spaces between: maths chinese english science society art sport."""
    numb: Subjects = Field(default_factory=list)
    """The subjects in which the student is numb, with spaces between them."""


class CardRow(NamedRow):
    """A card of the education deck."""

    copies: Amount = 1
    """How many are in the deck."""


class LessonRow(CardRow):
    """A row of lessons.csv. A power of ``x`` is read as None."""

    subjects: Annotated[Subjects, Field(min_length=1)]
    """``all``, or any of: maths chinese english science society art sport."""
    styles: Styles = ""
    """How it teaches: any of the letters V, A, R and K."""
    interested: Power
    """Its power on an interested student: the 4 of a card's 4/x. x never works."""
    uninterested: Power
    """Its power on an uninterested student: the x of a card's 4/x. x never works."""
    cures: bool = False
    """Whether it cures numbness."""
    inspires: bool = False
    """Whether it makes the student interested."""
    looks: bool = False
    """Whether its teacher gets to look at the student."""
    imprintable: bool = True
    """Whether it can be imprinted on a skill."""

    def why_unplayable(self) -> Iterator[str]:
        if self.copies and self.interested is None and self.uninterested is None and not self.looks:
            yield "both of its powers are x, so it never works. Give one of them a number."


class AssistantRow(CardRow):
    """A row of assistants.csv."""

    price: Amount
    """The power that a lesson gives up for each kind of help."""
    styles: Styles = ""
    """The styles that it can lend a lesson: any of V, A, R and K."""
    cures: Subjects = Field(default_factory=list)
    """The subjects in which it can cure numbness, with spaces between them."""
    inspires: bool = False
    """Whether it can make a student interested."""

    @model_validator(mode="after")
    def _does_something(self) -> Self:
        if not (self.styles or self.cures or self.inspires):
            raise ValueError('an assistant needs "styles", "cures" or "inspires"')
        return self


class BonusRow(CardRow):
    """The effects that a skill gives to its owner, or an environment to everybody."""

    rare_columns = ("halfway",)
    die_bonus: Amount = 0
    """Added to the rapport die."""
    look_discount: Amount = 0
    """The action points saved on looking at a student."""
    styles: Styles = ""
    """The styles that it adds to lessons: any of V, A, R and K."""
    style_free: bool = False
    """Whether lessons work without a matching style."""
    cures: bool = False
    """Whether lessons cure numbness."""
    inspires: bool = False
    """Whether lessons make students interested."""
    power: Amount = 0
    """Added to the power of lessons."""
    halfway: bool = False
    """Whether a lesson that works gives an uninterested student the mean of their thresholds."""

    def why_unplayable(self) -> Iterator[str]:
        effects = [name for name in type(self).model_fields if name not in CardRow.model_fields]
        if self.copies and not any(getattr(self, name) for name in effects):
            yield f"it has no effect. Fill in one of: {', '.join(effects)}."


class SkillRow(BonusRow):
    """A row of skills.csv."""

    imprint_power: Amount = 0
    """Above 0, a lesson is imprinted on the skill, and this is the power that it gives."""


class EnvironmentRow(BonusRow):
    """A row of environments.csv."""

    shares_skills: bool = False
    """Whether the teachers share their skills."""


class SpecialRow(CardRow):
    """A row of specials.csv."""

    effect: Literal["peek", "reveal", "enrol", "recover", "replace"]
    """What playing it does."""
    cost: Amount
    """In action points."""

    @model_validator(mode="after")
    def _turns_end(self) -> Self:
        if self.effect == "recover" and self.cost == 0:
            raise ValueError('"recover" needs a cost, or two such cards make an endless turn')
        return self


class Costs(Schema):
    """The action points that each kind of action takes."""

    teach: Count
    """Action points to teach a lesson."""
    assistant: Count
    """Action points to play an assistant."""
    environment: Count
    """Action points to play an environment."""
    skill: Count
    """Action points to learn a skill."""
    look: Count
    """Action points to look at a student."""
    draw: Count
    """Action points to draw a card."""
    swap: Count
    """Action points to swap cards."""


class Pack(Schema):
    """Every number and card of the game."""

    semesters: Count
    """How many a game lasts."""
    turns_per_player: Count
    """A semester that nobody finishes ends after this many turns for each player."""
    action_points: Count
    """What a player may spend in a turn."""
    hand_size: Annotated[int, Field(ge=1, le=12)]
    """The cards that a player may keep at the end of a turn."""
    lessons_per_student: Annotated[int, Field(ge=1, le=6)]
    """How many lessons a student takes."""
    class_sizes: Annotated[list[Count], Field(min_length=MOST_SEATS - 1, max_length=MOST_SEATS - 1)]
    """The students dealt for 2, 3, 4 and 5 players."""
    die_sides: Annotated[int, Field(ge=2, le=20)]
    """Of the rapport die."""
    die_fails_up_to: Amount
    """A lesson is lost on this roll or less."""
    full_match_bonus: Amount
    """Power for a lesson whose styles include all of the student's."""
    costs: Costs
    students: list[StudentRow]
    """The student deck."""
    lessons: list[LessonRow]
    """The cards that teach."""
    assistants: list[AssistantRow]
    """The cards that help a lesson, at a price."""
    environments: list[EnvironmentRow]
    """The cards that change the rules for everybody."""
    skills: list[SkillRow]
    """The cards that change the rules for their owner."""
    specials: list[SpecialRow]
    """The cards that are played for one effect."""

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

    def why_unplayable(self) -> Iterator[str]:
        points = self.action_points
        played: dict[str, Sequence[CardRow]] = {
            "teach": self.lessons,
            "assistant": self.assistants,
            "environment": self.environments,
            "skill": self.skills,
        }
        costs = {
            f'pack.toml: "costs.{kind}"': getattr(self.costs, kind)
            for kind, rows in played.items()
            if any(row.copies for row in rows)
        }
        costs |= {
            f'specials.csv, "{row.id}": "cost"': row.cost for row in self.specials if row.copies
        }
        for what, cost in costs.items():
            if cost > points:
                yield f"{what} is above the {points} action points of a turn, so nobody can pay it."
        best_roll = self.die_sides + sum(row.die_bonus for row in self._bonus_rows())
        if best_roll <= self.die_fails_up_to:
            yield (
                f'pack.toml: no lesson can ever land. "die_fails_up_to" is {self.die_fails_up_to}, '
                f"and the best roll, with every bonus, is {best_roll}."
            )
        yield from self._why_nobody_learns()

    def _bonus_rows(self) -> list[BonusRow]:
        return [row for row in (*self.skills, *self.environments) if row.copies]

    def _why_nobody_learns(self) -> Iterator[str]:
        lessons = [row for row in self.lessons if row.copies]
        imprinting = [row for row in self.skills if row.copies and row.imprint_power]
        if not any(row.imprintable and len(row.subjects) < len(SUBJECT_NAMES) for row in lessons):
            for row in imprinting:
                yield f'skills.csv, "{row.id}": it has no effect, as no lesson can be imprinted.'
        bonus = sum(row.power for row in self._bonus_rows()) + self.full_match_bonus
        bonus += max((row.imprint_power for row in imprinting), default=0)
        powers = [p for row in lessons for p in (row.interested, row.uninterested) if p is not None]
        most = (max(powers) + bonus) * self.lessons_per_student if powers else 0
        if most < (least := min(row.low for row in self.students)):
            yield (
                f"students.csv: nobody can ever be enlightened. The lowest threshold is {least}, "
                f"and a student's lessons add up to {most} at most."
            )
