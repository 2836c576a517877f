"""The options and the pack."""

from collections import Counter
from collections.abc import Iterable
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from kibitz.engine import Refusal, Schema
from kibitz.engine.errors import suggestion
from kibitz.games.szilank import terms
from kibitz.games.szilank.characters import Character, write_sheet
from kibitz.games.szilank.rulebook import Rulebook

Id = Annotated[str, Field(pattern=r"^[a-z][a-z0-9_]*$", max_length=40)]
Name = Annotated[str, Field(min_length=1, max_length=terms.LONGEST_NAME)]
Title = Annotated[str, Field(min_length=1, max_length=terms.LONGEST_TITLE)]
Story = Annotated[str, Field(max_length=600)]
Amount = Annotated[int, Field(ge=0, le=99)]
Count = Annotated[int, Field(ge=1, le=99)]

SHEET_PROBLEMS = {
    "rating_out_of_range": '"{name}" should be from {low} to {high}',
    "rating_missing": '"{name}" needs a number after it',
    "rating_unnamed": "{value} needs a skill or an attribute before it",
    "too_long": '"{field}" is over {longest} characters long',
    "sheet_full": "a sheet holds at most {most} skills and feats",
}


class Options(Schema):
    """What is settled when a table is set up."""

    story: Literal["adventure", "open"] = "adventure"
    real_dice: bool = False


class SkillRow(Schema):
    """A row of skills.csv: a skill, and the attribute that usually goes with it."""

    name: Name
    attribute: Name


class CharacterRow(Schema):
    """A row of party.csv."""

    name: Name
    look: Annotated[int, Field(ge=0, lt=terms.LOOKS)] = 0
    sheet: Annotated[str, Field(max_length=terms.LONGEST_SHEET)] = ""


class SceneRow(Schema):
    """A row of scenes.csv. ``reward`` and ``penalty`` go to the last scene's modifier."""

    id: Id
    title: Title
    kind: Literal["single", "weakest_link", "help", "teamwork"]
    skill: str = ""
    attribute: str = ""
    target: Amount = 0
    least: Amount = 0
    """The party chooses who takes part, and must send this many. With 0, everybody does."""
    hidden: bool = False
    limit: Annotated[int, Field(ge=0, le=terms.MOST_PARTS)] = 0
    reward: Amount = 0
    penalty: Amount = 0
    art: Literal["camp", "marsh", "lair", "shrine", "mill", "trap"] = "camp"
    story: Story = ""


class PartRow(Schema):
    """A row of parts.csv: one part of a teamwork scene."""

    scene: Id
    name: Name
    skill: Name
    attribute: str = ""
    target: Count
    hours: Annotated[int, Field(ge=0, le=terms.MOST_HOURS)]
    feat: Annotated[str, Field(max_length=terms.LONGEST_NAME)] = ""


class Coordinator(Schema):
    """The feat of G4."""

    name: Name
    ranks: Amount
    least_skill: Amount


class Adventure(Schema):
    """The scenes' name as a whole, and their two endings."""

    name: Title
    won: Story
    lost: Story


class Pack(Schema):
    """Every number, the sample party and the sample adventure."""

    die_sides: Annotated[int, Field(ge=2, le=20)]
    notable_margin: Count
    highest_target: Count
    lowest_attribute: Annotated[int, Field(ge=-99, le=0)]
    highest_attribute: Amount
    highest_skill: Count
    reach: Amount
    group_limit: Amount
    least_skill: Amount
    standard_step: Count
    attributes: Annotated[list[Name], Field(min_length=1, max_length=20)]
    feats: list[Name]
    coordinator: Coordinator
    targets: Annotated[dict[Id, Count], Field(min_length=1)]
    adventure: Adventure
    skills: Annotated[list[SkillRow], Field(min_length=1, max_length=200)]
    party: Annotated[list[CharacterRow], Field(min_length=1, max_length=terms.MOST_CHARACTERS)]
    scenes: Annotated[list[SceneRow], Field(min_length=1, max_length=30)]
    parts: list[PartRow]

    @model_validator(mode="after")
    def _sound_party(self) -> Self:
        _unique("skills.csv", (row.name for row in self.skills))
        _unique("party.csv", (row.name for row in self.party))
        for skill in self.skills:
            _known(f'skills.csv, "{skill.name}"', "attribute", skill.attribute, self.attributes)
        rules = Rulebook(self)
        for row in self.party:
            try:
                write_sheet(rules, Character(row.name), row.sheet, rules.skill_names)
            except Refusal as refusal:
                problem = SHEET_PROBLEMS[refusal.code].format(**refusal.details)
                raise ValueError(f'party.csv, "{row.name}": {problem}.') from None
        return self

    @model_validator(mode="after")
    def _sound_adventure(self) -> Self:
        _unique("scenes.csv", (row.id for row in self.scenes))
        jobs = [row.id for row in self.scenes if row.kind == terms.TEAMWORK]
        for scene in self.scenes:
            names = [part.name for part in self.parts if part.scene == scene.id]
            _unique("parts.csv", names)
            if scene.id not in jobs:
                self._sound_check(f'scenes.csv, "{scene.id}"', scene)
            elif not 1 <= len(names) <= terms.MOST_PARTS:
                raise ValueError(f'parts.csv: "{scene.id}" needs 1 to {terms.MOST_PARTS} parts.')
        for part in self.parts:
            _known(f'parts.csv, "{part.name}"', "teamwork scene", part.scene, jobs)
            self._sound_check(f'parts.csv, "{part.name}"', part)
        return self

    def _sound_check(self, where: str, row: SceneRow | PartRow) -> None:
        _known(where, "skill", row.skill, [skill.name for skill in self.skills])
        if row.attribute:
            _known(where, "attribute", row.attribute, self.attributes)
        if not 1 <= row.target <= self.highest_target:
            raise ValueError(f"{where}: the target should be from 1 to {self.highest_target}.")


def _unique(table: str, names: Iterable[str]) -> None:
    for name, times in Counter(names).items():
        if times > 1:
            raise ValueError(f'{table}: "{name}" is listed twice.')


def _known(where: str, noun: str, name: str, known: list[str]) -> None:
    if name not in known:
        raise ValueError(f'{where}: there is no {noun} "{name}". {suggestion(name, known)}')
