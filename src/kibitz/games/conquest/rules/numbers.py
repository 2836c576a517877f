"""A pack and the options, as the fixed things that a match refers to."""

from __future__ import annotations

from math import acos, cos, isqrt, radians, sin
from typing import Final, final

from kibitz.engine import Item
from kibitz.games.conquest import schema

Goods = list[int]
"""Money, natural resources and refined resources: a stock, a price or an income."""

MONEY: Final = 0
NATURAL: Final = 1
REFINED: Final = 2
GOODS: Final = ("money", "natural", "refined")
EARTH_RADIUS_KM: Final = 6371


def total_goods(amounts: list[Goods]) -> Goods:
    """Each good, added up."""
    total = [0, 0, 0]
    for amount in amounts:
        for good in range(len(GOODS)):
            total[good] += amount[good]
    return total


@final
class Land(Item):
    """What never changes about a territory."""

    def __init__(self, row: schema.TerritoryRow, index: int, economy: schema.Economy) -> None:
        super().__init__(row.id)
        self.index: Final = index
        self.region: Final = row.region
        self.root_population: Final = isqrt(row.population)
        self.workers: Final = self.root_population * economy.per_root_million
        self.capital: Final = row.wealth * economy.per_wealth
        self.workforce: Final = self.workers + self.capital
        self.natural: Final = row.natural
        self.refined: Final = row.refined
        self.army: Final = [row.infantry, row.artillery, row.tanks, row.aircraft]
        self.coastal: Final = row.coastal
        self.longitude: Final = radians(row.longitude)
        self.latitude: Final = radians(row.latitude)
        self.neighbours: Final[list[Land]] = []  # across a border or a strait
        self.coasts: Final[list[Land]] = []  # within reach of aircraft
        self.landmass = index  # shared by all that can be reached on foot

    def kilometres_to(self, other: Land) -> int:
        """The distance over the globe, to the nearest 100."""
        along = cos(self.latitude) * cos(other.latitude) * cos(self.longitude - other.longitude)
        angle = acos(max(-1.0, min(1.0, sin(self.latitude) * sin(other.latitude) + along)))
        return round(angle * EARTH_RADIUS_KM / 100) * 100


@final
class Flag(Item):
    """The name of a state: a nation or a region. ``index`` is that of its first land."""

    def __init__(self, name: str, lands: list[Land]) -> None:
        super().__init__(name)
        self.lands: Final = lands
        self.index: Final = lands[0].index


@final
class Troop(Item):
    """A type of troops. ``index`` is its place in an army; prices are for a thousand."""

    def __init__(self, row: schema.TroopRow, index: int) -> None:
        super().__init__(row.id)
        self.index: Final = index
        self.price: Final = [row.money, row.natural, row.refined]
        self.equipment: Final = [0, row.natural, row.refined]
        self.upkeep: Final = row.upkeep
        self.shipped: Final = row.shipped


@final
class Tax(Item):
    """A tax rate, in percentages."""

    def __init__(self, row: schema.TaxRow) -> None:
        super().__init__(row.id)
        self.rate: Final = row.rate
        self.workforce: Final = row.workforce


@final
class Carrier(Item):
    """A kind of line."""

    def __init__(self, row: schema.CarrierRow) -> None:
        super().__init__(row.id)
        self.overland: Final = row.overland
        self.price_per_1000_km: Final = [row.money, row.natural, row.refined]
        self.speed: Final = row.speed
        self.capacity: Final = row.capacity


@final
class LevelWeights:
    """What counts towards State Level."""

    def __init__(self, section: schema.Level) -> None:
        self.per_root_strength: Final = section.per_root_strength
        self.per_territory: Final = section.per_territory
        self.per_root_resources: Final = section.per_root_resources
        self.per_ally: Final = section.per_ally
        self.per_level: Final = section.per_level


@final
class Habits:
    """How the bot plays a state. The pack's row says what each means."""

    def __init__(self, row: schema.Habits) -> None:
        self.caution: Final = row.caution
        self.reserve: Final = row.reserve
        self.idleness: Final = row.idleness
        self.sorts_troops: Final = row.sorts_troops
        self.finishing: Final = row.finishing
        self.offers: Final = row.offers
        self.asks_aid: Final = row.asks_aid
        self.fortifies: Final = row.fortifies
        self.builds: Final = row.builds
        self.supplies: Final = row.supplies
        self.conscription_savings: Final = row.conscription_savings


@final
class BattleOptions:
    """The options that bear on a battle. A fort wears one time in ``wear_one_in``; at 0, never."""

    def __init__(self, proportional: bool, random_losses: bool, wear_one_in: int) -> None:
        self.proportional: Final = proportional
        self.random_losses: Final = random_losses
        self.wear_one_in: Final = wear_one_in


@final
class Numbers:
    """Everything that the rules look up.

    Plain numbers stay in the pack's own sections, but for those that every turn reads: compiled
    code reads its own classes much faster.
    """

    def __init__(self, pack: schema.Pack, options: schema.Options) -> None:
        self.pack: Final = pack
        self.options: Final = options
        self.lands: Final = _lands(pack)
        self.nations: Final = [Flag(land.id, [land]) for land in self.lands]
        self.regions: Final = [
            Flag(row.id, [land for land in self.lands if land.region == row.id])
            for row in pack.regions
        ]
        self.starts: Final = self.regions if options.start == "region" else self.nations
        self.troops: Final = [Troop(row, index) for index, row in enumerate(pack.troops)]
        self.taxes: Final = [Tax(row) for row in pack.taxes]
        self.normal_tax: Final = next(tax for tax in self.taxes if tax.id == "normal")
        self.has_taxes: Final = options.taxes and len(self.taxes) > 1
        self.carriers: Final = [Carrier(row) for row in pack.carriers]
        self.has_logistics: Final = options.logistics and len(self.carriers) > 0
        incomes = {row.id: row.income for row in pack.difficulties}
        self.computer_income: Final = incomes[options.difficulty]
        self.natural_follows: Final = pack.economy.natural_follows
        self.level: Final = LevelWeights(pack.level)
        self.roots_a_recruit: Final = pack.recruiting.roots_each
        self.workers_a_recruit: Final = pack.recruiting.workers_each
        habits: dict[str, Habits] = {row.id: Habits(row) for row in pack.habits}
        self.seat_habits: Final = habits["seat"]
        self.computer_habits: Final = habits[options.difficulty]
        self.round_limit: Final = _round_limit(pack, options)
        self.battle: Final = BattleOptions(
            proportional=options.mixed_dice == "proportional",
            random_losses=options.losses == "random",
            wear_one_in=pack.forts.wear_one_in if options.fort_wear else 0,
        )


def _round_limit(pack: schema.Pack, options: schema.Options) -> int | None:
    limit = options.round_limit if isinstance(options.round_limit, int) else None
    if options.length == "short":
        return min(pack.short_rounds, limit or pack.short_rounds)
    return limit


def _lands(pack: schema.Pack) -> list[Land]:
    lands = {row.id: Land(row, index, pack.economy) for index, row in enumerate(pack.territories)}
    for link in pack.links:
        one, other = lands[link.one], lands[link.other]
        for here, there in [(one, other), (other, one)]:
            (here.coasts if link.kind == "coast" else here.neighbours).append(there)
        if link.kind == "border":
            for land in [land for land in lands.values() if land.landmass == other.landmass]:
                land.landmass = one.landmass
    return list(lands.values())
