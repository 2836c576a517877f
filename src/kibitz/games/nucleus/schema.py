"""The options of a table, and the tables of a pack."""

from collections import Counter
from collections.abc import Iterator
from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from kibitz.engine import Percent, Schema
from kibitz.games.nucleus.terms import (
    DEEDS,
    LONGEST_NAME,
    MOST_A_SIDE,
    MOST_HP,
    MOST_LEVEL,
    MOST_SKILLS,
    MOST_WEAPONS,
    NO_ENCOUNTER,
    PORTRAITS,
)


def _words(value: object) -> object:
    return value.split() if isinstance(value, str) else value


Id = Annotated[str, Field(pattern=r"^[a-z][a-z0-9_]*$", max_length=40)]
Name = Annotated[str, Field(min_length=1, max_length=LONGEST_NAME - 3)]
Amount = Annotated[int, Field(ge=0, le=999)]
Count = Annotated[int, Field(ge=1, le=999)]
Modifier = Annotated[int, Field(ge=-10, le=10)]
Score = Annotated[int, Field(ge=1, le=10)]
Ids = Annotated[tuple[str, ...], BeforeValidator(_words)]
Stat = Literal["strength", "endurance", "agility", "precision", "intelligence", "karma"]
DodgeRule = Literal["lower", "half"]
GapRule = Literal["absolute", "signed"]


class Options(Schema):
    """Chosen when a table or a simulation is made."""

    encounter: str | None = None
    """One fight of the sample party, or "none" for a table that the GM fills and keeps."""
    dodge: DodgeRule = "lower"
    gap: GapRule = "absolute"
    hidden_stats: bool = False
    real_dice: bool = False


class HitNumbers(Schema):
    """N6 to N10."""

    by_gap: Annotated[tuple[Amount, ...], Field(min_length=11, max_length=11)]
    critical: Count
    ultra: Count
    soak_per_point: Percent
    normal_attack: Percent
    most_armour: Percent
    ultra_against_ultra: Amount
    ultra_riposte: Amount


class GroundNumbers(Schema):
    """N16."""

    exposed: Modifier
    duel_shot: Modifier
    sheltered: Modifier


class PointNumbers(Schema):
    """N17 to N21."""

    round: Count
    rested: Count
    rested_above: Amount
    attack: Count
    move: Count
    skill: Count
    reload: Count
    shelter: Count
    short_cooldown: Count
    long_cooldown: Count
    support: Count
    quorum: Percent


class _Row(Schema):
    id: Id
    name: Name


class WeaponRow(_Row):
    """A row of weapons.csv. ``close`` is range 1 and ``far`` range 3. No ``shots``, no magazine."""

    stat: Stat
    bonus: Amount
    range: Annotated[int, Field(ge=1, le=3)]
    shots: Amount = 0
    needs_strength: Amount = 0
    every_rounds: Amount = 0
    agility_penalty: Modifier = 0
    close_bonus: Amount = 0
    close_modifier: Modifier = 0
    far_modifier: Modifier = 0


class ArmourRow(_Row):
    """A row of armours.csv. The penalty is for a wearer without the Strength."""

    removes: Percent
    needs_strength: Amount = 0
    agility_penalty: Modifier = 0


class SkillRow(_Row):
    """A row of skills.csv. ``amount`` is an attack's bonus, or the change to what it affects."""

    kind: Literal["burst", "piercing", "power", "support", "hindrance", "condition"]
    stat: Stat
    amount: Annotated[int, Field(ge=-999, le=999)] = 0
    affects: Literal["", "hp", "attack", "defence", "rolls", "damage", "armour"] = ""
    resisted_by: Literal["", "intelligence", "karma"] = ""
    condition: str = ""

    @model_validator(mode="after")
    def _has_what_its_kind_needs(self) -> Self:
        needs = {
            "support": ["amount", "affects"],
            "hindrance": ["amount", "affects", "resisted_by"],
            "condition": ["condition"],
        }
        for column in needs.get(self.kind, []):
            if not getattr(self, column):
                raise ValueError(f'the kind "{self.kind}" needs "{column}"')
        if self.kind == "power" and self.stat != "intelligence":
            raise ValueError("a power rolls intelligence")
        if self.affects == "hp" and (self.kind != "support" or self.amount < 0):
            raise ValueError('only a support with an amount above 0 affects "hp"')
        return self


class ConditionRow(_Row):
    """A row of conditions.csv. ``damage`` falls each round; ``modifier`` is to every roll."""

    resisted_by: Literal["intelligence", "karma"]
    rounds: Annotated[int, Field(ge=1, le=3)]
    damage: Amount = 0
    modifier: Modifier = 0
    knocks_out: bool = False


class SheetRow(_Row):
    """A row of characters.csv or enemies.csv. Lists are ids with spaces between them."""

    portrait: str
    level: Annotated[int, Field(ge=1, le=MOST_LEVEL)]
    hp: Annotated[int, Field(ge=0, le=MOST_HP)] = 0
    """The pack's ``hp``, unless stated."""
    strength: Score
    endurance: Score
    agility: Score
    precision: Score
    intelligence: Score
    karma: Score
    implants: Annotated[tuple[Stat, ...], BeforeValidator(_words)] = ()
    weapons: Annotated[Ids, Field(min_length=1, max_length=MOST_WEAPONS)]
    armour: str
    skills: Annotated[Ids, Field(max_length=MOST_SKILLS)] = ()

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        if self.portrait not in PORTRAITS:
            raise ValueError(f"its portrait should be one of {', '.join(PORTRAITS)}")
        if len({*self.weapons, *self.skills}) < len(self.weapons) + len(self.skills):
            raise ValueError("it lists a weapon or a skill twice")
        return self


class EncounterRow(_Row):
    """A row of encounters.csv."""

    enemies: Annotated[Ids, Field(min_length=1, max_length=MOST_A_SIDE)]


class Pack(Schema):
    """Every number of the game."""

    hp: Annotated[int, Field(ge=1, le=MOST_HP)]
    plain_stat: Score
    bare_hands: str
    magazines: Amount
    levels_per_target: Count
    round_limit: Count
    default_encounter: str
    hit: HitNumbers
    ground: GroundNumbers
    ap: PointNumbers
    weapons: list[WeaponRow]
    armours: list[ArmourRow]
    skills: list[SkillRow]
    conditions: list[ConditionRow]
    characters: list[SheetRow]
    enemies: list[SheetRow]
    encounters: list[EncounterRow]

    @model_validator(mode="after")
    def _hangs_together(self) -> Self:
        if problems := [*self._clashing_ids(), *self._unknown_ids(), *self._shortages()]:
            raise ValueError("\n".join(problems))
        return self

    def _ids(self, *tables: str) -> list[str]:
        return [row.id for table in tables for row in getattr(self, table)]

    def _clashing_ids(self) -> Iterator[str]:
        for tables, reserved in (
            (("weapons", "armours", "skills", "conditions"), DEEDS),
            (("characters", "enemies"), ()),
            (("encounters",), (NO_ENCOUNTER,)),
        ):
            where = ", ".join(f"{table}.csv" for table in tables)
            for name, count in Counter(self._ids(*tables)).items():
                if count > 1:
                    yield f'{where}: {count} rows have the id "{name}".'
                if name in reserved:
                    yield f'{where}: the id "{name}" is reserved. Choose another.'

    def _unknown_ids(self) -> Iterator[str]:
        gear = [("weapons", "weapons"), ("armour", "armours"), ("skills", "skills")]
        for table, column, other in (
            ("skills", "condition", "conditions"),
            ("encounters", "enemies", "enemies"),
            *((sheets, *link) for sheets in ("characters", "enemies") for link in gear),
        ):
            known = self._ids(other)
            for row in getattr(self, table):
                cell = getattr(row, column)
                for name in cell.split() if isinstance(cell, str) else cell:
                    if name not in known:
                        yield f'{table}.csv, "{row.id}": "{name}" is not in {other}.csv.'
        for setting, other in (("bare_hands", "weapons"), ("default_encounter", "encounters")):
            if getattr(self, setting) not in self._ids(other):
                yield f'pack.toml: "{setting}" is not in {other}.csv.'

    def _shortages(self) -> Iterator[str]:
        if not 1 <= len(self.characters) <= MOST_A_SIDE:
            yield f"characters.csv: the sample party needs 1 to {MOST_A_SIDE} characters."
        if not self.armours:
            yield "armours.csv: a row is needed. The first is what a bare character wears."
