"""The options of a match, and the tables of a pack."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Annotated, Literal, Self

from pydantic import Field, field_validator, model_validator

from kibitz.engine import Percent, Schema
from kibitz.games.tactics.board import COLUMNS, COMBAT_AREA, ROWS, ZONES

Id = Annotated[str, Field(pattern=r"^[a-z][a-z0-9_]*$", max_length=40)]
Name = Annotated[str, Field(min_length=1, max_length=60)]
Amount = Annotated[int, Field(ge=0, le=999)]
Count = Annotated[int, Field(ge=1, le=999)]
Distance = Annotated[int, Field(ge=0, le=ROWS + COLUMNS)]
Rounding = Literal["up", "down"]
DefenceIs = Literal["removed", "taken"]

LONGEST_TURN = 366 * 24 * 3600
NEEDS = {
    "splash": ["reach", "attack_max"],
    "spotter": ["range"],
    "rally": ["turns"],
    "taunt": ["reach"],
    "heal": ["reach", "share"],
    "trail": ["amount", "turns"],
}


class Options(Schema):
    """Chosen when a table or a simulation is made."""

    map: str | None = None
    """The pack's first, unless stated."""
    turn_seconds: int | float | Literal["off"] = 120
    mirror: bool = False
    blind_deployment: bool = False
    exact_move: bool = False
    rounding: Rounding = "up"

    @field_validator("turn_seconds", mode="before")
    @classmethod
    def _seconds_or_off(cls, value: object) -> object:
        if value is None or value is False or value == "off":
            return "off"
        if value is True or not isinstance(value, int | float) or not 0 < value <= LONGEST_TURN:
            raise ValueError('should be a number of seconds, above 0 and within a year, or "off"')
        return value


class CourseRow(Schema):
    """A row of courses.csv."""

    id: Id
    name: Name
    original_name: str = ""


class _AttackRow(Schema):
    attack_min: Amount = 0
    attack_max: Amount = 0

    @model_validator(mode="after")
    def _attack_in_order(self) -> Self:
        if self.attack_min > self.attack_max:
            raise ValueError("attack_min is above attack_max")
        return self


class PieceRow(_AttackRow):
    """A row of pieces.csv. A piece with no course is common to all."""

    id: Id
    course: str = ""
    name: Name
    original_name: str = ""
    life: Count
    attack_min: Amount
    attack_max: Amount
    range: Annotated[Distance, Field(ge=1)]
    defence: Percent
    move: Distance
    penalty: Percent = 0
    penalty_from: Distance = 1
    penalty_to: Distance = ROWS + COLUMNS
    ability: str = ""

    @model_validator(mode="after")
    def _penalty_in_order(self) -> Self:
        if self.penalty_from > self.penalty_to:
            raise ValueError("penalty_from is above penalty_to")
        return self


class AbilityRow(_AttackRow):
    """A row of abilities.csv: a mechanic, and those of the numbers that it uses."""

    id: Id
    name: Name
    mechanic: Literal[
        "splash", "spotter", "rally", "taunt", "heal", "relay", "blackout", "aura", "trail"
    ]
    reach: Distance = 0
    chance: Percent = 0
    share: Percent = 0
    amount: Amount = 0
    turns: Amount = 0
    attack: Amount = 0
    range: Distance = 0
    defence: Percent = 0
    move: Distance = 0

    @model_validator(mode="after")
    def _has_its_numbers(self) -> Self:
        for column in NEEDS.get(self.mechanic, []):
            if not getattr(self, column):
                raise ValueError(f'the mechanic "{self.mechanic}" needs "{column}"')
        bonus = self.attack or self.range or self.defence or self.move
        if self.mechanic in ("rally", "aura") and not bonus:
            raise ValueError("it needs a bonus to attack, range, defence or move")
        return self


class MapRow(Schema):
    """A row of maps.csv. ``appear`` and ``vanish`` are chances at the end of each turn."""

    id: Id
    name: Name
    starting_pairs: Annotated[int, Field(ge=0, le=len(COMBAT_AREA) // 4)]
    most_obstacles: Annotated[int, Field(ge=0, le=len(COMBAT_AREA) // 2)]
    appear: Percent
    vanish: Percent


class ObstacleRow(Schema):
    """A row of obstacles.csv."""

    id: Id
    map: str
    name: Name


class Pack(Schema):
    """Every number of the game."""

    defence_is: DefenceIs = "removed"
    most_defence: Percent
    common_copies: Count
    course_copies: Count
    army_size: Annotated[int, Field(ge=1, le=len(ZONES[0]))]
    first_placements: Count
    timeouts_to_lose: Count
    quiet_turn_limit: Count
    turn_limit: Annotated[int, Field(ge=1, le=100_000)]
    courses: list[CourseRow]
    pieces: list[PieceRow]
    abilities: list[AbilityRow]
    maps: list[MapRow]
    obstacles: list[ObstacleRow]

    @model_validator(mode="after")
    def _hangs_together(self) -> Self:
        if problems := [*self._repeated_ids(), *self._unknown_ids(), *self._shortages()]:
            raise ValueError("\n".join(problems))
        return self

    def _repeated_ids(self) -> Iterator[str]:
        for table in ("courses", "pieces", "abilities", "maps", "obstacles"):
            for name, count in Counter(row.id for row in getattr(self, table)).items():
                if count > 1:
                    yield f'{table}.csv: {count} rows have the id "{name}".'

    def _unknown_ids(self) -> Iterator[str]:
        for table, column, other in (
            ("pieces", "course", "courses"),
            ("pieces", "ability", "abilities"),
            ("obstacles", "map", "maps"),
        ):
            known: Sequence[str] = [row.id for row in getattr(self, other)]
            for row in getattr(self, table):
                if (name := getattr(row, column)) and name not in known:
                    yield f'{table}.csv, "{row.id}": the {column} "{name}" is not in {other}.csv.'

    def _shortages(self) -> Iterator[str]:
        if len(self.courses) < 2:
            yield "courses.csv: two courses are needed."
        if not self.maps:
            yield "maps.csv: a map is needed."
        if self.first_placements > self.army_size:
            yield 'pack.toml: "first_placements" is above "army_size".'
        kinds = Counter(piece.course for piece in self.pieces)
        for course in self.courses:
            offered = kinds[""] * self.common_copies + kinds[course.id] * self.course_copies
            if offered < self.army_size:
                yield f'pieces.csv: "{course.id}" offers {offered} of {self.army_size} pieces.'
        for place in self.maps:
            if all(obstacle.map != place.id for obstacle in self.obstacles):
                yield f'obstacles.csv: the map "{place.id}" has no obstacle.'
