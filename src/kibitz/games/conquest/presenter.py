"""What the table draws beyond the view: every number worked out, so that it need know no rule."""

from collections.abc import Iterator, Mapping, Sequence
from math import fsum
from typing import Any

from kibitz.engine import Cards, Event, Facts, Log, Panel, Presenter, Tile, plain
from kibitz.games.conquest.rules import (
    aid,
    air_raids,
    alliances,
    armies,
    attacks,
    conscription,
    forts,
    logistics,
    offers,
    pacts,
    public_works,
    recruiting,
    state_level,
    supply,
    victory,
    wars,
    workforce,
)
from kibitz.games.conquest.rules.actions import TURN, Match
from kibitz.games.conquest.rules.alliances import ALLIANCE
from kibitz.games.conquest.rules.answers import inbox, why_not_accept
from kibitz.games.conquest.rules.armies import AIRCRAFT, DICE, UNIT, army_of, dice
from kibitz.games.conquest.rules.logistics import line_price, travel_turns
from kibitz.games.conquest.rules.numbers import Flag, Goods, Land, Numbers
from kibitz.games.conquest.rules.pacts import PACT
from kibitz.games.conquest.rules.public_works import BOOSTS, turns_of_output, works_price
from kibitz.games.conquest.rules.records import Realm, Request, Territory
from kibitz.games.conquest.rules.state import OWNER_LETTERS
from kibitz.games.conquest.rules.stocks import treasury
from kibitz.games.conquest.rules.turns import CLOSING, OPENING

EASY_STARTS, EASY_OR_FAIR_STARTS = 0.25, 0.6
"""As shares of the nations."""
WHY_NOT_HERE = {
    "attack": attacks.why_not_attack,
    "air_raid": air_raids.why_not_raid,
    "recruit": recruiting.why_not_recruit,
    "muster": recruiting.why_not_muster,
    "supply": supply.why_not_supply,
    "gather": supply.why_not_gather,
    "build_line": logistics.why_not_build_line,
    "ship": logistics.why_not_ship,
    "fortify": forts.why_not_fortify,
    "works": public_works.why_not_works,
}
"""The actions that a territory's panel offers, and what may rule each out there."""
REINFORCING = ("standing_orders", "convoys", "conscripts", "rally")
"""The steps between two turns that add troops to an army."""


class ConquestPresenter(Presenter[Match]):
    """Nothing is secret, but only the viewer's own state is worked out in full."""

    def __init__(self, numbers: Numbers) -> None:
        self.numbers = numbers

    def panels(self, position: Match, viewer: int) -> Sequence[Panel]:
        most = max(territory.troops() for territory in position.territories)
        tiles = [_tile(position, territory, most) for territory in position.territories]
        turn = {"field.round": position.round, "field.attacks_left": position.attacks_left}
        return [Facts(turn), Cards("ui.map", tiles, fields=["territory", "from", "to"])]

    def details(self, position: Match, viewer: int) -> Mapping[str, object]:
        own = next((realm for realm in position.survivors() if realm.seat == viewer), None)
        return {
            "territories": {at.land.id: _territory(position, at) for at in position.territories},
            "states": {realm.flag.id: _realm(position, realm) for realm in position.survivors()},
            "standings": _standings(position) if position.round else None,
            "own": _own(position, own) if own and position.round else None,
        }

    def rolls(
        self, position: Match, mover: int, events: Sequence[Event], draws: Sequence[list[int]]
    ) -> Iterator[tuple[int, int, int, int]]:
        """The dice of battles. Those of the defence are the defender's."""
        seats = {realm.flag.id: realm.seat for realm in position.realms}
        for event in events:
            args: dict[str, Any] = event.args
            if event.key == "rolled":
                defender = seats[args["other"]]
                yield from ((mover, 1, sides, face) for face, sides in args["attack"])
                yield from ((defender, 1, sides, face) for face, sides in args["defence"])

    def figures(self) -> Mapping[str, object]:
        numbers, pack = self.numbers, self.numbers.pack
        return {
            "rivals": len(numbers.nations) - 1,
            "round_limit": numbers.round_limit or "off",
            "taxes": numbers.has_taxes,
            "logistics": numbers.has_logistics,
            "shipped": [troop.id for troop in numbers.troops if troop.shipped],
            "level_resources": pack.level.per_root_resources / 100,
            "diplomacy_resources": pack.diplomacy.per_root_resources / 100,
            "unit": UNIT,
            "troops_per_die": armies.TROOPS_PER_DIE,
            "most_dice": armies.MOST_DICE,
            "least_attackers": attacks.LEAST_ATTACKERS,
            "fort_bonus": forts.BONUS_PER_FORT,
            "most_fort": forts.MOST_FORT,
            "air_fleet": air_raids.AIR_FLEET,
            "raiders": air_raids.RAIDERS,
            "small_boost": public_works.SMALL_BOOST,
            "large_boost": public_works.LARGE_BOOST,
            "small_turns": turns_of_output(public_works.SMALL_BOOST),
            "large_turns": turns_of_output(public_works.LARGE_BOOST),
            "most_level": state_level.MOST_LEVEL,
            "shortest_pact": pacts.SHORTEST_PACT,
            "longest_pact": pacts.LONGEST_PACT,
            "aid_share": aid.MOST_SHARE,
        }

    def options_in_force(self, options: Mapping[str, object]) -> Mapping[str, object]:
        """The short game has a round limit of its own, and a pack may leave an option idle."""
        in_force = self.figures()
        return {**options, **{key: in_force[key] for key in ("round_limit", "taxes", "logistics")}}

    def reference(self) -> Mapping[str, object]:
        numbers, pack = self.numbers, self.numbers.pack
        return {
            "lands": {
                row.id: row.model_dump(include={"population", "wealth", "longitude", "latitude"})
                | {"workers": land.workers, "capital": land.capital}
                | {"neighbours": plain(land.neighbours), "coasts": plain(land.coasts)}
                | {"natural": land.natural, "refined": land.refined}
                for row, land in zip(pack.territories, numbers.lands, strict=True)
            },
            "straits": [[link.one, link.other] for link in pack.links if link.kind == "strait"],
            "starts": _starts(numbers),
            "routes": _routes(numbers) if numbers.options.logistics else {},
            "troops": [
                {"id": each.id, "die": DICE[each.index], "price": each.price, "upkeep": each.upkeep}
                for each in numbers.troops
            ],
            "taxes": [row.model_dump() for row in pack.taxes],
            "works": pack.works.model_dump()
            | {"cuts": {str(boost): turns_of_output(boost) for boost in BOOSTS}},
            "natural_follows": pack.economy.natural_follows,
            "level": pack.level.model_dump(),
            "computer_income": numbers.computer_income,
            "round_limit": numbers.round_limit,
            "unit": UNIT,
            "raiders": air_raids.RAIDERS,
            "raid_dice": dice(army_of(AIRCRAFT, air_raids.RAIDERS), proportional=False),
            "owner_letters": OWNER_LETTERS,
        }


def _tile(position: Match, territory: Territory, most_troops: int) -> Tile:
    realm, land = position.realm(territory.owner), territory.land.id
    seat = None if position.is_computer(realm) else realm.seat
    return Tile(land, f"territory.{land}", seat, (territory.troops(), most_troops))


def _territory(position: Match, territory: Territory) -> dict[str, object]:
    return {
        "dice": dice(territory.army, position.numbers.battle.proportional),
        "bonus": forts.fort_bonus(territory.fort),
        "workforce": workforce.workforce(position, territory),
        "output": workforce.output(position, territory),
    }


def _realm(position: Match, realm: Realm) -> dict[str, object]:
    return {
        "territories": len(realm.territories),
        "troops": realm.troops(),
        "treasury": treasury(realm),
    }


def _standings(position: Match) -> dict[str, object]:
    """The states as the match would rank them if it ended now, and what parts the first two."""
    by_allies = position.result is not None and position.result.ending in ("alliance", "conquest")
    if by_allies or position.numbers.round_limit is None:
        criteria, rank = ["territories", "points"], victory.rank_among_allies
    else:
        criteria, rank = ["level", "territories"], victory.rank_at_limit
    scores = {realm.flag.id: rank(position, realm) for realm in position.survivors()}
    order = sorted(scores, key=scores.__getitem__, reverse=True)
    ranked = [scores[state] for state in order]
    parting = [name for at, name in enumerate(criteria) if len({it[at] for it in ranked[:2]}) > 1]
    fallen = [flag for flag in position.picks if flag and flag.id not in scores]
    return {
        "criteria": criteria,
        "decisive": parting[0] if parting else None,
        "rows": [
            {"state": state, "place": 1 + ranked.index(scores[state]), "scores": scores[state]}
            for state in order
        ],
        "fallen": {flag.id: _last_round(position, flag) for flag in fallen},
    }


def _last_round(position: Match, flag: Flag) -> int:
    """The round in which a state was annihilated."""
    return sum(OWNER_LETTERS[flag.index] in owners for owners in position.chronicle)


def _own(position: Match, realm: Realm) -> dict[str, object]:
    own_turn = position.clone()  # the table says what is open to a state even while it waits
    own_turn.mover = realm.flag
    obstacles = {action.name: action.why_not(own_turn, realm.seat) for action in TURN.actions}
    others = [other for other in position.survivors() if other is not realm]
    return {
        "state": realm.flag.id,
        "outlook": _outlook(position, realm),
        "weakened_by_conscription": _weakened_by_conscription(position, realm),
        "requests": {each.sender.id: _request(position, each) for each in inbox(position, realm)},
        "at_work": workforce.at_work(position, realm),
        "level_points": state_level.level_points(position, realm),
        "next_level": state_level.state_level(position, realm),
        "forts": [forts.fort_levels(realm), forts.fort_allowance(position, realm)],
        "obstacles": obstacles,
        "territories": {each.land.id: _own_territory(position, each) for each in realm.territories},
        "relations": {
            other.flag.id: _relation(position, realm, other, obstacles["offer"]) for other in others
        },
    }


def _outlook(position: Match, realm: Realm) -> dict[str, Any]:
    """Its accounts and dice as its next turn opens, if nothing else happens, by playing a copy."""
    future, log, weakened = position.clone(), Log(), []
    later, changes = future.realm(realm.flag), {}
    for name, step in (CLOSING | OPENING if position.mover is realm.flag else OPENING).items():
        before, pools = treasury(later), _pools(future, later) if name in REINFORCING else None
        step(future, later, log)
        if treasury(later) != before:
            changes[name] = _gain(later, before)
        if pools:
            weakened += [each | {"step": name} for each in _weakened(pools, _pools(future, later))]
    deserters = next((event.args["troops"] for event in log.events if event.key == "deserted"), 0)
    net = _gain(later, treasury(realm))
    return {"changes": changes, "net": net, "deserters": deserters, "weakened": weakened}


def _weakened_by_conscription(position: Match, realm: Realm) -> list[dict[str, object]]:
    """The armies whose dice would shrink next turn, if it began conscription now."""
    if realm.conscription:
        return []
    future = position.clone()
    conscripting = future.realm(realm.flag)
    conscription.switch_conscription(future, conscripting, True, Log())
    weakened = _outlook(future, conscripting)["weakened"]
    return [each for each in weakened if each["step"] == "conscripts"]


def _pools(position: Match, realm: Realm) -> dict[str, list[int]]:
    proportional = position.numbers.battle.proportional
    return {each.land.id: dice(each.army, proportional) for each in realm.territories}


def _weakened(before: dict[str, list[int]], after: dict[str, list[int]]) -> list[dict[str, object]]:
    """The armies in which a die has become smaller, matching the largest with the largest."""
    return [
        {"land": land, "before": pool, "after": after[land]}
        for land, pool in before.items()
        if any(new < old for old, new in zip(pool[::-1], after[land][::-1], strict=False))
    ]


def _gain(realm: Realm, before: Goods) -> Goods:
    return [now - then for now, then in zip(treasury(realm), before, strict=True)]


def _request(position: Match, request: Request) -> dict[str, object]:
    """What saying yes would hand over, or what stands in the way of it."""
    goods, troops = aid.aid_due(position, request)
    return {"goods": goods, "troops": troops, "obstacle": why_not_accept(position, request)}


def _own_territory(position: Match, territory: Territory) -> dict[str, object]:
    return {
        "obstacles": {name: why_not(position, territory) for name, why_not in WHY_NOT_HERE.items()},
        "recruit_limit": recruiting.recruit_limit(position, territory),
        "fort_price": forts.fort_price(position, territory),
        "works_prices": {str(boost): works_price(position, territory, boost) for boost in BOOSTS},
        "network": position.network(territory).territories[0].land.id,
        "guard": _guard(position, territory),
        "scopes": [scope for scope in supply.SCOPES if supply.in_scope(position, territory, scope)],
        "spare": {
            cargo: supply.load_troops([*territory.army], cargo, supply.movable(territory, cargo))
            for cargo in supply.ARMY_CARGOES
        },
    }


def _guard(position: Match, territory: Territory) -> dict[str, object] | None:
    """The largest army that could attack it, and what it keeps by default: as many, up to half."""
    realm = position.realm(territory.owner)
    around = [position.at(land) for land in territory.land.neighbours]
    threats = [each for each in around if realm.may_fight(each.owner)]
    if not threats:
        return None
    threat = max(threats, key=Territory.troops)
    half = territory.troops() // 2 // UNIT * UNIT
    return {"against": threat.land.id, "troops": max(UNIT, min(threat.troops(), half))}


def _relation(position: Match, realm: Realm, other: Realm, no_offer: object) -> dict[str, object]:
    offer = no_offer or offers.why_not_offer_to(position, realm, other)
    chances = {
        ALLIANCE: offers.treaty_chance(position, realm, other, ALLIANCE),
        PACT: offers.treaty_chance(position, realm, other, PACT),
        aid.AID: position.numbers.pack.diplomacy.aid,
    }
    return {
        "chances": chances if position.is_computer(other) else dict.fromkeys(chances),
        "obstacles": {
            ALLIANCE: offer,
            PACT: offer or wars.why_not_fight(realm, other),
            "ask_aid": aid.why_not_ask_aid(position, realm, other),
            "declare_war": wars.why_not_declare(position, realm, other),
            "leave_alliance": alliances.why_not_leave(position, realm, other),
        },
    }


def _routes(numbers: Numbers) -> dict[str, object]:
    """For each pair of lands, in alphabetical order: each carrier's price, and then its turns."""
    return {
        f"{one.id} {other.id}": {
            carrier.id: [*line_price(carrier, one, other), travel_turns(carrier, one, other)]
            for carrier in numbers.carriers
        }
        for one in numbers.lands
        for other in numbers.lands
        if one.id < other.id
    }


def _starts(numbers: Numbers) -> dict[str, object]:
    """The starts, best first. A region too is judged against the nations, which it will face."""
    nations = [_room_to_grow([land]) for land in numbers.lands]
    room = {flag: _room_to_grow(flag.lands) for flag in numbers.starts}
    return {
        flag.id: {"lands": plain(flag.lands), "outlook": _rating(room[flag], nations)}
        for flag in sorted(numbers.starts, key=lambda flag: -room[flag])
    }


def _rating(room: float, rivals: Sequence[float]) -> str:
    better = sum(rival > room for rival in rivals) / len(rivals)
    return "easy" if better < EASY_STARTS else "fair" if better < EASY_OR_FAIR_STARTS else "hard"


def _room_to_grow(lands: Sequence[Land]) -> float:
    """Weak neighbours to grow on foretell more wins than the lack of strong ones does."""
    around = {other for land in lands for other in land.neighbours} - set(lands)
    own = sum(map(_power, lands))
    return own * fsum((own / _power(land)) ** 2 for land in around)


def _power(land: Land) -> float:
    return max(1, land.workforce + 4 * armies.strength(land.army) / 1000)
