"""The options of a match, and the tables of a pack."""

from collections import Counter
from collections.abc import Iterator
from typing import Annotated, Final, Literal, Self

from pydantic import Field, field_validator, model_validator

from kibitz.engine import IdOf, Percent, Schema

ROWS: Final = 8
COLUMNS: Final = 10
ZONE_COLUMNS: Final = 3
COMBAT_SQUARES = ROWS * (COLUMNS - 2 * ZONE_COLUMNS)

Id = Annotated[str, Field(pattern=r"^[a-z][a-z0-9_]*$", max_length=40)]
Name = Annotated[str, Field(min_length=1, max_length=60)]
Amount = Annotated[int, Field(ge=0, le=999)]
Count = Annotated[int, Field(ge=1, le=999)]
Distance = Annotated[int, Field(ge=0, le=ROWS + COLUMNS)]
Rounding = Literal["up", "down"]
DefenceIs = Literal["removed", "taken"]

LONGEST_TURN = 366 * 24 * 3600
MOST_OFFERS = 200_000
NEEDS = {
    "splash": ["reach", "attack_max"],
    "spotter": ["range"],
    "rally": ["turns"],
    "taunt": ["reach"],
    "heal": ["reach", "share"],
    "trail": ["amount", "turns"],
}
BONUSES = ["attack", "range", "defence", "move"]
READS = NEEDS | {
    "splash": [*NEEDS["splash"], "attack_min", "chance"],
    "rally": [*NEEDS["rally"], *BONUSES],
    "aura": BONUSES,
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


class NamedRow(Schema):
    """The first two columns of most tables."""

    id: Id
    """Its name in other tables and in actions: small letters, digits and _."""
    name: Name
    """What players see."""


class CourseRow(NamedRow):
    """A row of courses.csv."""

    original_name: str = ""
    """Its name in the original game."""


class _AttackRow(Schema):
    attack_min: Amount = 0
    """The least damage that it rolls."""
    attack_max: Amount = 0
    """The most damage that it rolls."""

    @model_validator(mode="after")
    def _attack_in_order(self) -> Self:
        if self.attack_min > self.attack_max:
            raise ValueError("attack_min is above attack_max")
        return self


class PieceRow(_AttackRow):
    """A row of pieces.csv."""

    is_card = True
    id: Id
    """Its name in other tables and in actions: small letters, digits and _."""
    course: Annotated[str, IdOf("courses")] = ""
    """The course that fields it. With none, every course does."""
    name: Name
    """What players see."""
    original_name: str = ""
    """Its name in the original game."""
    life: Count
    """The damage that it takes to remove it."""
    attack_min: Amount
    """The least damage that it rolls."""
    attack_max: Amount
    """The most damage that it rolls."""
    range: Annotated[Distance, Field(ge=1)]
    """How many squares away it can attack."""
    defence: Percent
    """The percentage of damage that it is spared, unless ``defence_is`` says otherwise."""
    move: Distance
    """How many squares it can move."""
    penalty: Percent = 0
    """The percentage of its damage that is lost from ``penalty_from`` to ``penalty_to``."""
    penalty_from: Distance = 1
    """The nearest distance at which the penalty applies."""
    penalty_to: Distance = ROWS + COLUMNS
    """The farthest distance at which the penalty applies."""
    ability: Annotated[str, IdOf("abilities")] = ""
    """What it can do besides moving and attacking."""

    @model_validator(mode="after")
    def _penalty_in_order(self) -> Self:
        if self.penalty_from > self.penalty_to:
            raise ValueError("penalty_from is above penalty_to")
        return self


class AbilityRow(NamedRow, _AttackRow):
    """A row of abilities.csv: a mechanic, and those of the numbers that it uses."""

    mechanic: Literal[
        "splash", "spotter", "rally", "taunt", "heal", "relay", "blackout", "aura", "trail"
    ]
    """What it does. Each mechanic reads only some of the other columns."""
    reach: Distance = 0
    """For splash, taunt and heal: how many squares away it works."""
    chance: Percent = 0
    """For splash: the percentage chance of sending a piece to sleep."""
    share: Percent = 0
    """For heal: the percentage of full life that is restored."""
    amount: Amount = 0
    """For trail: the life that a balloon gives or takes."""
    turns: Amount = 0
    """For rally and trail: how long it lasts."""
    attack: Amount = 0
    """For rally and aura: the bonus to attack."""
    range: Distance = 0
    """For spotter, rally and aura: the bonus to range."""
    defence: Percent = 0
    """For rally and aura: the bonus to defence, in percentage points."""
    move: Distance = 0
    """For rally and aura: the bonus to movement."""

    @model_validator(mode="after")
    def _has_its_numbers(self) -> Self:
        for column in NEEDS.get(self.mechanic, []):
            if not getattr(self, column):
                raise ValueError(f'the mechanic "{self.mechanic}" needs "{column}"')
        bonus = self.attack or self.range or self.defence or self.move
        if self.mechanic in ("rally", "aura") and not bonus:
            raise ValueError("it needs a bonus to attack, range, defence or move")
        return self

    def why_unplayable(self) -> Iterator[str]:
        read = ("id", "name", "mechanic", *READS.get(self.mechanic, ()))
        for column, value in self:
            if value and column not in read:
                yield f'"{column}" has no effect on the mechanic "{self.mechanic}". Leave it empty.'


class MapRow(NamedRow):
    """A row of maps.csv."""

    starting_pairs: Annotated[int, Field(ge=0, le=COMBAT_SQUARES // 4)]
    """The pairs of obstacles that a match begins with."""
    most_obstacles: Annotated[int, Field(ge=0, le=COMBAT_SQUARES // 2)]
    """No obstacle appears once there are this many."""
    appear: Percent
    """The percentage chance, at the end of a turn, that an obstacle appears."""
    vanish: Percent
    """The percentage chance, at the end of a turn, that an obstacle vanishes."""


class ObstacleRow(Schema):
    """A row of obstacles.csv."""

    id: Id
    """Its name in other tables and in actions: small letters, digits and _."""
    map: Annotated[str, IdOf("maps")]
    """The map on which it is found."""
    name: Name
    """What players see."""


class Pack(Schema):
    """Every number of the game."""

    defence_is: DefenceIs = "removed"
    """With "removed", a defence of 30 removes 30% of damage; "taken" lets 30% through."""
    most_defence: Percent
    """The highest percentage that defence can reach, bonuses included."""
    common_copies: Count
    """How many of each common kind a course offers."""
    course_copies: Count
    """How many of each of its own kinds a course offers."""
    army_size: Annotated[int, Field(ge=1, le=ROWS * ZONE_COLUMNS)]
    """The pieces that each player places."""
    first_placements: Count
    """The first player places this many, then the second all, then the first the rest."""
    timeouts_to_lose: Count
    """How often a player may run out of time before losing."""
    standoff_turns: Amount = 0
    """From this many quiet turns in a row, every range grows by 1 a turn. With 0, it never does."""
    quiet_turn_limit: Count
    """A match ends after this many quiet turns in a row."""
    turn_limit: Annotated[int, Field(ge=1, le=100_000)]
    """A match ends after this many turns."""
    courses: list[CourseRow]
    """The factions."""
    pieces: list[PieceRow]
    """Each kind of piece."""
    abilities: list[AbilityRow]
    """What pieces can do besides moving and attacking."""
    maps: list[MapRow]
    """Where matches are played. The first is the default."""
    obstacles: list[ObstacleRow]
    """What gets in the way on each map."""

    @model_validator(mode="after")
    def _hangs_together(self) -> Self:
        if problems := [*self._repeated_ids(), *self._shortages()]:
            raise ValueError("\n".join(problems))
        return self

    def _repeated_ids(self) -> Iterator[str]:
        for table in ("courses", "pieces", "abilities", "maps", "obstacles"):
            for name, count in Counter(row.id for row in getattr(self, table)).items():
                if count > 1:
                    yield f'{table}.csv: {count} rows have the id "{name}".'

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

    def why_unplayable(self) -> Iterator[str]:
        offers = len(self.courses) * sum(not piece.course for piece in self.pieces)
        if offers > MOST_OFFERS:
            yield f"pieces.csv: courses times common pieces is above {MOST_OFFERS:,}."
        trails = {row.id for row in self.abilities if row.mechanic == "trail"}
        for piece in [] if self._grants("move") else self.pieces:
            if piece.ability in trails and not piece.move:
                yield f'pieces.csv, "{piece.id}": it cannot move, so its trail has no effect.'
        if not any(piece.attack_max for piece in self.pieces) and not (
            self._grants("attack") or self._grants("attack_max")
        ):
            yield 'pieces.csv: no piece can ever do damage. Give some an "attack_max".'
        taken = self.defence_is == "taken"
        if self.most_defence == 100 and all(
            p.defence == (0 if taken else 100) for p in self.pieces
        ):
            yield 'pieces.csv: every "defence" removes all damage, so no piece can ever be hurt.'

    def _grants(self, bonus: str) -> bool:
        used = {piece.ability for piece in self.pieces}
        return any(getattr(row, bonus) for row in self.abilities if row.id in used)
