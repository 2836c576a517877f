"""The options of a match, and the tables of a pack."""

from collections import Counter
from collections.abc import Iterator
from typing import Annotated, Literal, Self

from pydantic import Field, field_validator, model_validator

from kibitz.engine import Percent, Schema
from kibitz.games.conquest.army import DICE, TROOP_TYPES, UNIT

MOST_ROUNDS = 5000
MOST_TERRITORIES = 62
"""The chronicle writes each owner as one letter or digit."""

Id = Annotated[str, Field(pattern=r"^[a-z][a-z0-9_]*$", max_length=40)]
Name = Annotated[str, Field(min_length=1, max_length=60)]
Amount = Annotated[int, Field(ge=0, le=10_000)]
Count = Annotated[int, Field(ge=1, le=10_000)]
Troops = Annotated[int, Field(ge=0, le=10_000_000, multiple_of=UNIT)]
MixedDice = Literal["weakest", "proportional"]
Difficulty = Literal["easy", "normal", "hard"]


class Options(Schema):
    """Chosen when a table or a simulation is made."""

    difficulty: Difficulty = "normal"
    start: Literal["nation", "region"] = "nation"
    length: Literal["full", "short"] = "full"
    round_limit: int | Literal["off"] = 200
    play_on: bool = False
    taxes: bool = True
    logistics: bool = True
    mixed_dice: MixedDice = "weakest"
    losses: Literal["die_type", "random"] = "die_type"
    fort_wear: bool = True

    @field_validator("round_limit", mode="before")
    @classmethod
    def _rounds_or_off(cls, value: object) -> object:
        if value is None or value is False or value == "off":
            return "off"
        if value is True or not isinstance(value, int) or not 0 < value <= MOST_ROUNDS:
            raise ValueError(f'should be a number of rounds from 1 to {MOST_ROUNDS}, or "off"')
        return value


class RegionRow(Schema):
    """A row of regions.csv."""

    id: Id
    name: Name


class TerritoryRow(Schema):
    """A row of territories.csv. The population is in millions."""

    id: Id
    name: Name
    region: str
    population: Count
    wealth: Annotated[int, Field(ge=1, le=10)]
    natural: Amount
    refined: Amount
    infantry: Troops = 0
    artillery: Troops = 0
    tanks: Troops = 0
    aircraft: Troops = 0
    coastal: bool
    longitude: Annotated[int, Field(ge=-180, le=180)]
    latitude: Annotated[int, Field(ge=-90, le=90)]

    @model_validator(mode="after")
    def _has_an_army(self) -> Self:
        if not self.infantry + self.artillery + self.tanks + self.aircraft:
            raise ValueError("a territory needs a starting army")
        return self


class LinkRow(Schema):
    """A row of links.csv. Borders and straits make neighbours; only aircraft reach a coast."""

    kind: Literal["border", "strait", "coast"]
    one: str
    other: str


class TroopRow(Schema):
    """A row of troops.csv: the price and upkeep of a thousand, and whether lines carry them."""

    id: Id
    name: Name
    die: Count
    money: Count
    natural: Amount
    refined: Amount
    upkeep: Amount
    shipped: bool


class TaxRow(Schema):
    """A row of taxes.csv: money per 100 workforce, and the percentage of workforce that stays."""

    id: Id
    name: Name
    rate: Count
    workforce: Count


class CarrierRow(Schema):
    """A row of carriers.csv: the price of 1,000 km, km a turn, and troops a convoy."""

    id: Id
    name: Name
    overland: bool
    money: Amount
    natural: Amount
    refined: Amount
    speed: Count
    capacity: Annotated[Troops, Field(ge=UNIT)]


class DifficultyRow(Schema):
    """A row of difficulties.csv: the percentage of its output that the computer receives."""

    id: Difficulty
    income: Count


class Habits(Schema):
    """A row of habits.csv: how the bot plays a seat, or the computer's states at a difficulty."""

    id: Literal["seat"] | Difficulty
    caution: Count
    """It attacks with this percentage of the troops that it expects to lose..."""
    reserve: Amount
    """...and this percentage of the largest other army on its borders besides."""
    idleness: Percent
    """The share of turns in which it makes no attack."""
    sorts_troops: bool
    """Whether it sends its weakest troops back, to roll larger dice."""
    finishing: Count
    """What a state's last territory is worth to it, as a percentage of any other."""
    offers: Percent
    asks_aid: Percent
    fortifies: Percent
    builds: Percent
    supplies: Amount
    """How many threatened borders it reinforces in a turn."""
    conscription_savings: Amount
    """The turns of upkeep that it must have saved before it conscripts."""


class Economy(Schema):
    """C6."""

    per_root_million: Count
    per_wealth: Count
    natural_follows: Percent
    starting_turns: Amount


class Recruiting(Schema):
    """C8 and C9."""

    roots_each: Count
    workers_each: Count
    conscription_bonus: Annotated[Troops, Field(ge=UNIT)]
    conscription_workforce: Percent
    conscription_pause: Amount


class Level(Schema):
    """C7."""

    per_level: Count
    per_root_strength: Amount
    per_territory: Amount
    per_root_resources: Amount
    per_ally: Amount


class Works(Schema):
    """C10."""

    turns: Count
    small_price: Amount
    large_price: Amount
    refined_left: Percent


class Forts(Schema):
    """C18."""

    natural: Amount
    refined: Amount
    wear_one_in: Count
    territories_per_level: Count
    least_levels: Amount


class Diplomacy(Schema):
    """C19 and C21."""

    alliance: Percent
    pact: Percent
    per_level: Amount
    per_root_resources: Amount
    at_war: Percent
    least: Percent
    most: Percent
    per_ally: Percent
    aid: Percent
    aid_pause: Count


class Judgement(Schema):
    """The bot's thresholds, whichever state it plays."""

    most_allies: Amount
    alliance_one_in: Count
    outmatched: Count
    plenty: Count
    enemy_worth: Count
    retreat_one_in: Annotated[Count, Field(ge=2)]
    least_column: Annotated[Troops, Field(ge=UNIT)]


class Pack(Schema):
    """Every number of the game."""

    short_rounds: Count
    economy: Economy
    recruiting: Recruiting
    level: Level
    works: Works
    forts: Forts
    diplomacy: Diplomacy
    bot: Judgement
    regions: list[RegionRow]
    territories: list[TerritoryRow]
    links: list[LinkRow]
    troops: list[TroopRow]
    taxes: list[TaxRow]
    carriers: list[CarrierRow]
    difficulties: list[DifficultyRow]
    habits: list[Habits]

    @model_validator(mode="after")
    def _hangs_together(self) -> Self:
        problems = [*self._bad_ids(), *self._bad_links(), *self._missing_rows()]
        if problems := problems or [*self._cut_off()]:
            raise ValueError("\n".join(problems))
        return self

    def _bad_ids(self) -> Iterator[str]:
        for tables in (["regions", "territories"], ["taxes"], ["carriers"], ["difficulties"]):
            ids = Counter(row.id for table in tables for row in getattr(self, table))
            for name in (name for name, count in ids.items() if count > 1):
                yield f'{tables[-1]}.csv: the id "{name}" is used more than once.'
        regions = {row.id for row in self.regions}
        for row in self.territories:
            if row.region not in regions:
                yield f'territories.csv, "{row.id}": "{row.region}" is not in regions.csv.'
        for region in sorted(regions - {row.region for row in self.territories}):
            yield f'regions.csv: "{region}" has no territory.'

    def _bad_links(self) -> Iterator[str]:
        coastal = {row.id: row.coastal for row in self.territories}
        pairs = Counter(frozenset((link.one, link.other)) for link in self.links)
        for link in self.links:
            if link.one == link.other or pairs[frozenset((link.one, link.other))] > 1:
                yield f'links.csv: link "{link.one}" and "{link.other}" once, and as two places.'
            for end in (link.one, link.other):
                if end not in coastal:
                    yield f'links.csv: "{end}" is not in territories.csv.'
                elif link.kind != "border" and not coastal[end]:
                    yield f'links.csv: "{end}" is not coastal, so it has no {link.kind}.'

    def _missing_rows(self) -> Iterator[str]:
        if not 2 <= len(self.territories) <= MOST_TERRITORIES:
            yield f"territories.csv: from 2 to {MOST_TERRITORIES} territories are needed."
        wanted = list(zip(TROOP_TYPES, DICE, strict=True))
        if [(row.id, row.die) for row in self.troops] != wanted:
            rows = ", ".join(f"{name} with a d{die}" for name, die in wanted)
            yield f"troops.csv: the rows must be {rows}."
        if all(row.id != "normal" for row in self.taxes):
            yield 'taxes.csv: the rate "normal" is needed.'
        if len(self.difficulties) < 3:
            yield 'difficulties.csv: "easy", "normal" and "hard" are needed.'
        if len({row.id for row in self.habits}) < 4:
            yield 'habits.csv: "seat", "easy", "normal" and "hard" are needed.'

    def _cut_off(self) -> Iterator[str]:
        pairs = [{link.one, link.other} for link in self.links if link.kind != "coast"]
        reached = {self.territories[0].id}
        while more := [pair for pair in pairs if len(pair & reached) == 1]:
            reached = reached.union(*more)
        for row in self.territories:
            if row.id not in reached:
                yield f'links.csv: no border or strait joins "{row.id}" to the rest of the world.'
