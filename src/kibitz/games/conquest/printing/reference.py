"""The rules with the pack's numbers, and a sheet for a state's accounts."""

from kibitz.engine.printing import Leaflet, Say, Section, Table, passages
from kibitz.games.conquest import aid, army, battle, building, economy, treaties, war
from kibitz.games.conquest.rulebook import GOODS, Rulebook

LEDGER_ROUNDS = 20
TREATIES = 6


def reference(rules: Rulebook, say: Say) -> Leaflet:
    """For a table with no computer."""
    pack, numbers = rules.pack, _numbers(rules)
    goods = [say(f"ui.short_{good}") for good in GOODS]

    def columns(*names: str) -> list[str]:
        return [say(f"print.column.{name}") for name in names]

    def told(name: str, table: Table) -> Section:
        return Section(say(f"print.{name}.title"), [say(f"print.{name}.text", **numbers), table])

    troops = Table(
        [
            say("print.column.troops", **numbers),
            *columns("die"),
            *goods,
            *columns("upkeep", "lines"),
        ],
        [
            [
                say(f"troop.{troop.id}"),
                say("ui.die", sides=army.DICE[troop.index]),
                *troop.price,
                troop.upkeep,
                "\N{CHECK MARK}" * troop.shipped,
            ]
            for troop in rules.troops
        ],
    )
    sizes = [
        max(army.UNIT, at * army.TROOPS_PER_DIE * (at > 1)) for at in range(1, army.MOST_DICE + 1)
    ]
    dice = Table([*columns("from"), *sizes], [[*columns("dice"), *map(army.dice_count, sizes)]])
    taxes = Table(
        columns("taxes", "rate", "workforce"),
        [[say(f"rate.{tax.id}"), f"{tax.rate}%", f"{tax.workforce}%"] for tax in rules.taxes],
    )
    lines = Table(
        [*columns("line", "joins"), *goods, *columns("speed", "capacity")],
        [
            [
                say(f"carrier.{row.id}"),
                say("print.overland" if row.overland else "print.by_sea"),
                *(row.money, row.natural, row.refined, row.speed, row.capacity),
            ]
            for row in pack.carriers
        ],
    )
    return Leaflet(
        say("print.rules"),
        [
            *passages(say, ["setup", "turn"], **numbers),
            told("recruiting", troops),
            told("attacking", dice),
            *passages(say, ["building", "level"], **numbers),
            told("economy", taxes),
            told("moving", lines),
            *passages(say, ["diplomacy", "winning"], **numbers),
        ],
    )


def ledger(say: Say) -> Leaflet:
    """One for each player."""
    goods = [say(f"ui.short_{good}") for good in GOODS]
    names = ("round", "level", "taxes", "income", "upkeep")
    accounts = Table(
        [*(say(f"print.column.{name}") for name in names), *goods],
        [[at + 1] for at in range(LEDGER_ROUNDS)],
        form=True,
    )
    header = [say(f"print.column.{name}") for name in ("note", "with", "until")]
    notes = Table(header, [[""]] * TREATIES, form=True, shares=[3, 3, 1])
    return Leaflet(say("print.ledger"), [Section("", [say("print.ledger.text"), accounts, notes])])


def _numbers(rules: Rulebook) -> dict[str, object]:
    pack = rules.pack
    sections = ("economy", "recruiting", "level", "works", "forts", "diplomacy")
    return {
        **{f"{name}_{key}": value for name in sections for key, value in getattr(pack, name)},
        "level_resources": pack.level.per_root_resources / 100,
        "diplomacy_resources": pack.diplomacy.per_root_resources / 100,
        "short_rounds": pack.short_rounds,
        "unit": army.UNIT,
        "weakest_die": army.DICE[0],
        "least_attackers": battle.LEAST_ATTACKERS,
        "fort_bonus": battle.BONUS_PER_FORT,
        "air_fleet": war.AIR_FLEET,
        "raiders": war.RAIDERS,
        "small_boost": building.SMALL_BOOST,
        "large_boost": building.LARGE_BOOST,
        "small_turns": building.turns_of_output(building.SMALL_BOOST),
        "large_turns": building.turns_of_output(building.LARGE_BOOST),
        "most_level": economy.MOST_LEVEL,
        "shortest_pact": treaties.SHORTEST_PACT,
        "longest_pact": treaties.LONGEST_PACT,
        "aid_share": aid.MOST_SHARE,
    }
