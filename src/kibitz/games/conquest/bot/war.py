"""The bot at war: where to strike, with what, and where to stand afterwards."""

from typing import Final, final

from kibitz.engine import Answers, PairedDice
from kibitz.games.conquest.rules import armies, supply
from kibitz.games.conquest.rules.air_raids import AIR_FLEET, AIR_RAID
from kibitz.games.conquest.rules.armies import AIRCRAFT, DICE, TYPES, UNIT, dice_count, weakest
from kibitz.games.conquest.rules.attacks import ATTACK
from kibitz.games.conquest.rules.forts import MOST_FORT, fort_bonus
from kibitz.games.conquest.rules.numbers import Flag, Habits
from kibitz.games.conquest.rules.records import Network, Realm, Territory
from kibitz.games.conquest.rules.state import Position
from kibitz.games.conquest.rules.supply import EVERYWHERE, GATHER, INTERIOR, SUPPLY, TROOPS
from kibitz.games.conquest.rules.wars import DECLARE_WAR

_WIN_RATES: Final[dict[int, float]] = {}


def habits(position: Position, realm: Realm) -> Habits:
    """How well the bot plays this state."""
    numbers = position.numbers
    return numbers.computer_habits if position.is_computer(realm) else numbers.seat_habits


def win_rate(attack_type: int, attack_dice: int, target: Territory) -> float:
    """The share of pairs that an attack would win, from the exact odds of its first roll."""
    defence_type, defence_dice = weakest(target.army), dice_count(target.troops())
    key = (((attack_type * 10 + attack_dice) * 10 + defence_type) * 10 + defence_dice) * 10
    key += min(MOST_FORT, target.fort)
    rate = _WIN_RATES.get(key)
    if rate is None:
        attack, defence = [DICE[attack_type]] * attack_dice, [DICE[defence_type]] * defence_dice
        pools = PairedDice(attack, defence, fort_bonus(target.fort))
        wins = sum([wins * float(p) for wins, p in pools.odds().chances.items()])
        rate = _WIN_RATES[key] = max(0.01, wins / pools.pairs)
    return rate


@final
class Front:
    """An attack that a network could make with all its spare troops."""

    def __init__(self, origin: Territory, target: Territory, promise: float) -> None:
        self.origin: Final = origin
        self.target: Final = target
        self.promise: Final = promise


def field_army(network: Network) -> armies.Army:
    """All the troops of a network, less the weakest 1000 of each territory."""
    army = [0] * TYPES
    for territory in network.territories:
        armies.merge(army, territory.army)
        army[weakest(territory.army)] -= UNIT
    return army


def backbone(army: armies.Army) -> int:
    """The type whose die the army will mostly roll: a few weaker troops soon fall."""
    weaker = 0
    for troop_type in range(TYPES):
        weaker += army[troop_type]
        if weaker * 3 > armies.size(army):
            return troop_type
    return 0


def fronts(position: Position, realm: Realm, most: int) -> list[Front]:
    """The most promising of the attacks that it has the troops for."""
    habit = habits(position, realm)
    caution, reserve = habit.caution / 100, habit.reserve / 100
    best: list[Front] = []
    for network in realm.networks:
        army = field_army(network)
        troops, troop_type = armies.size(army), backbone(army)
        dangers = _dangers(position, realm, network)
        for origin in network.territories:
            for land in origin.land.neighbours:
                target = position.at(land)
                if origin.locked or not realm.may_fight(target.owner):
                    continue
                rate = win_rate(troop_type, dice_count(troops + UNIT), target)
                losses = _expected_losses(position, target, rate)
                if troops < UNIT + caution * losses + reserve * _other_danger(dangers, target):
                    continue
                promise = _worth(position, realm, target) / (UNIT * 3 + losses + target.troops())
                if origin.spare() * 2 > troops:  # of two ways in, the one where the army is
                    promise *= 1.05
                if len(best) < most or promise > best[-1].promise:
                    _rank(best, Front(origin, target, promise), most)
    return best


def _dangers(position: Position, realm: Realm, network: Network) -> dict[Flag, int]:
    """The troops that each state on the network's borders could attack it with."""
    dangers: dict[Flag, int] = {}
    for territory in network.territories:
        for land in territory.land.neighbours:
            neighbour = position.at(land)
            if realm.may_fight(neighbour.owner) and neighbour.owner not in dangers:
                dangers[neighbour.owner] = position.network(neighbour).spare()
    return dangers


def _other_danger(dangers: dict[Flag, int], target: Territory) -> int:
    """The worst of them, once the target's troops are gone."""
    worst = 0
    for flag, troops in dangers.items():
        worst = max(worst, troops - target.spare() if flag is target.owner else troops)
    return worst


def _rank(best: list[Front], front: Front, most: int) -> None:
    place = len(best)
    while place > 0 and best[place - 1].promise < front.promise:
        place -= 1
    best.insert(place, front)
    if len(best) > most:
        best.pop()


def _expected_losses(position: Position, target: Territory, rate: float) -> float:
    """A fort that wears is a toll for a few rolls, and not for the whole battle."""
    losses = target.troops() * (1 - rate) / rate
    wear = position.numbers.battle.wear_one_in
    if target.fort and wear:
        toll = target.fort * wear * dice_count(target.troops()) * UNIT * (1 - rate)
        return min(losses, toll + target.troops())
    return losses


def _worth(position: Position, realm: Realm, target: Territory) -> float:
    """Rich land is worth more, and so is land that shortens the border or hurts an enemy."""
    land = target.land
    foreign = sum(1 for other in land.neighbours if position.at(other).owner is not realm.flag)
    worth = (land.workforce + land.natural + land.refined) / (4 + foreign)
    if len(position.realm(target.owner).territories) == 1:
        worth *= habits(position, realm).finishing / 100
    if target.owner in realm.wars:
        worth *= position.numbers.pack.bot.enemy_worth / 100
    return worth


def advance(position: Position, realm: Realm, front: Front) -> Answers | None:
    """The next step of an offensive: declare war, gather, send weak troops back, and attack."""
    origin, target, last = front.origin, front.target, position.done[-1] if position.done else ""
    if realm.allies and target.owner not in realm.wars:
        return [DECLARE_WAR.name, target.owner]
    gathered = last in (GATHER.name, SUPPLY.name)
    if (
        not gathered
        and supply.gatherable(position, origin, EVERYWHERE, TROOPS) * 4 > origin.spare()
    ):
        return [GATHER.name, origin.land, EVERYWHERE, TROOPS]
    if sorting := _send_back_weakest(position, realm, origin):
        return sorting
    if origin.spare() == 0:
        return None
    attack: Answers = [ATTACK.name, origin.land, target.land, position.attacks_left]
    if position.attacks_left > 1:
        remnant = min(origin.troops() // position.numbers.pack.bot.retreat_one_in, target.troops())
        attack.append(max(UNIT, remnant // UNIT * UNIT))
    return attack


def _send_back_weakest(position: Position, realm: Realm, origin: Territory) -> Answers | None:
    if not habits(position, realm).sorts_troops:
        return None
    troop = position.numbers.troops[weakest(origin.army)]
    weak = origin.army[troop.index]
    if dice_count(origin.troops() - weak) * 5 < dice_count(origin.troops()) * 4:
        return None
    if weak * 2 > origin.troops() or position.numbers.battle.proportional:
        return None
    for land in origin.land.neighbours:
        if position.at(land).owner is realm.flag:
            return [SUPPLY.name, origin.land, land, troop.id, weak]
    return None


def air_raid(position: Position, realm: Realm) -> Answers | None:
    """A raid kills 1000 at most, so it is for coasts that are all but empty."""
    for origin in realm.territories:
        if origin.army[AIRCRAFT] > AIR_FLEET and not origin.locked:
            for land in origin.land.coasts:
                target = position.at(land)
                if realm.may_fight(target.owner) and target.spare() <= UNIT and not target.fort:
                    return [AIR_RAID.name, origin.land, land]
    return None


def threat(position: Position, realm: Realm, territory: Territory) -> int:
    """The troops that the strongest neighbour could bring against a territory."""
    worst = 0
    for land in territory.land.neighbours:
        neighbour = position.at(land)
        if realm.may_fight(neighbour.owner):
            worst = max(worst, position.network(neighbour).spare())
    return worst


def redeploy(position: Position, realm: Realm) -> Answers | None:
    """Share the largest army with the border that is worst outnumbered."""
    column = position.numbers.pack.bot.least_column
    for network in realm.networks:
        camp = network.largest_army()
        if len(network.territories) == 1 or camp.spare() < 2 * column:
            continue
        post, gap = camp, 0
        for territory in network.territories:
            short = threat(position, realm, territory) - 2 * territory.troops()
            if territory is not camp and short > gap:
                post, gap = territory, short
        if post is not camp:
            safe = threat(position, realm, camp) == 0
            troops = camp.spare() if safe else min(gap, camp.troops() - post.troops()) // 2
            if troops >= column:
                return [SUPPLY.name, camp.land, post.land, TROOPS, troops // UNIT * UNIT]
        if (
            position.is_frontier(camp)
            and supply.gatherable(position, camp, INTERIOR, TROOPS) > 2 * column
        ):
            return [GATHER.name, camp.land, INTERIOR, TROOPS]
    return None
