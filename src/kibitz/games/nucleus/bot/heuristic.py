"""Greedy play for either side: the most harm for each action point, on the weakest first."""

from typing import Final, final

from kibitz.engine import Action, Answers, Chance, Heuristic, copy_record
from kibitz.games.nucleus.rules import terms
from kibitz.games.nucleus.rules.acting import fighter_actions
from kibitz.games.nucleus.rules.ammunition import why_not_load
from kibitz.games.nucleus.rules.attack_rolls import Aim, aim_skill, aim_weapon
from kibitz.games.nucleus.rules.characters import why_no_room
from kibitz.games.nucleus.rules.enemies import enemies_in
from kibitz.games.nucleus.rules.fighters import Fighter, defence_check
from kibitz.games.nucleus.rules.hit_odds import best_guard, damage_spread, likely_guards, losses
from kibitz.games.nucleus.rules.numbers import Skill
from kibitz.games.nucleus.rules.pending import Opening
from kibitz.games.nucleus.rules.resisting import resisted_skill
from kibitz.games.nucleus.rules.ripostes import why_not_riposte
from kibitz.games.nucleus.rules.rolls import SIDES, successes
from kibitz.games.nucleus.rules.rounds import awaited_fighters
from kibitz.games.nucleus.rules.stances import defence_by
from kibitz.games.nucleus.rules.state import Position
from kibitz.games.nucleus.rules.targets import opponents, skill_targets, why_not_turn_on
from kibitz.games.nucleus.rules.weapons import reaches, why_not_wield

# What things are worth, in HP of damage.
POINT_OF_MODIFIER: Final = 4.0
POINT_OF_DAMAGE: Final = 1.0
POINT_OF_ARMOUR: Final = 0.4
KNOCK_OUT: Final = 40.0
ROUNDS_OF_SUFFERING: Final = 1.2
RELOADING: Final = 3.0

Option = tuple[float, Answers]


@final
class NucleusHeuristic(Heuristic[Position]):
    """Answers what is pending first, and then plays one fighter at a time."""

    def __init__(self) -> None:
        super().__init__(simulations=60, playout=0, breadth=4)

    def suggest(self, state: Position, seat: int, chance: Chance, most: int) -> list[Answers]:
        own = [each.id for each in state.fighters if each.seat == seat]
        for attack in state.attacks:
            if attack.target in own:
                return [["defend", attack.id, defence_by(state, attack, terms.BEST)]]
        for opening in state.openings:
            if opening.fighter in own:
                return [["riposte", opening.id, _riposte(state, opening)]]
        for call in state.calls:
            if call.fighter in own:
                return [["answer", call.id]]
        if not state.fighting:
            return [["one_shot", state.numbers.pack.default_encounter]]
        ready = awaited_fighters(state, seat)
        if not ready:
            return [["next_round"]]
        begun = [each for each in ready if each.spent]
        fighter = chance.pick(begun or ready)
        options = _options(state, fighter)
        chance.shuffle(options)
        options.sort(key=_worth, reverse=True)
        return [["act", fighter.id, *answers] for _, answers in options[:most]]

    def recommend(self, state: Position, seat: int, action: Action) -> Action | None:
        """A person's table outlasts the next fight, which they set up a step at a time."""
        if action["type"] != "one_shot":
            return action
        if not state.standing(terms.ENEMY):
            encounter = action["encounter"]
            no_room = why_no_room(state, terms.ENEMY, len(enemies_in(state, encounter)))
            return None if no_room else {"type": "stage", "encounter": encounter}
        return {"type": "begin"} if state.standing(terms.PARTY) else None

    def evaluate(self, state: Position) -> list[float]:
        party, enemies = _strength(state, terms.PARTY), _strength(state, terms.ENEMY)
        share = party / (party + enemies) if party + enemies else 0.5
        players = state.players()
        return [share if seat in players else 1 - share for seat in range(len(state.roster))]


def _worth(option: Option) -> float:
    return option[0]


def _strength(position: Position, side: str) -> float:
    """Hit points, and something for each who stands, less what is about to land."""
    left = [each.hp - _incoming(position, each) for each in position.standing(side)]
    return sum([hp + position.numbers.pack.hp / 2 for hp in left if hp > 0], 0.0)


@final
class _Target:
    """A foe, sized up once for all the attacks that are weighed against them."""

    def __init__(self, position: Position, foe: Fighter) -> None:
        self.foe: Final = foe
        self.scale: Final = position.numbers.scale
        self.guards: Final = likely_guards(self.scale, foe, foe.stance)
        self.left: Final = max(foe.hp - _incoming(position, foe), 1.0)
        self.weight: Final = 2 - min(self.left / position.numbers.pack.hp, 1.0)

    def harm(self, aim: Aim) -> float:
        """Expected damage, which counts for up to double on someone who is nearly down."""
        damages = damage_spread(self.scale, aim.check, aim.blow, self.guards)
        return min(damages.total / len(damages.each), self.left) * self.weight


def _options(position: Position, fighter: Fighter) -> list[Option]:
    """Each thing that they can do, with its worth for one action point."""
    ap, barred = position.numbers.ap, fighter_actions(position, fighter)
    options: list[Option] = [(0.0, [terms.PASS])]
    foes = opponents(position, fighter)
    marks = [_Target(position, foe) for foe in foes if not why_not_turn_on(position, fighter, foe)]
    if fighter.ap >= ap.attack:
        options.extend(_strikes(position, fighter, marks))
    for skill in fighter.skills:
        if barred[skill.id] is None and skill.strikes:
            for mark in marks:
                harm = mark.harm(aim_skill(position, fighter, skill, mark.foe))
                options.append((harm / ap.skill, [skill.id, mark.foe.id]))
        elif barred[skill.id] is None:
            for target in skill_targets(position, fighter, skill):
                if why_not_turn_on(position, fighter, target) is None:
                    worth = _skill_worth(position, fighter, skill, target) / ap.skill
                    options.append((worth, [skill.id, target.id]))
    if barred[terms.MOVE] is None:
        options.extend(_moves(position, fighter, marks))
    if barred[terms.RELOAD] is None:
        empty = [arm for arm in fighter.arms if why_not_load(fighter, arm) is None]
        options.append((RELOADING, [terms.RELOAD, empty[0].weapon.id]))
    if barred[terms.EMERGE] is None:
        options.append((KNOCK_OUT, [terms.EMERGE]))
    return options


def _strikes(position: Position, fighter: Fighter, marks: list[_Target]) -> list[Option]:
    options: list[Option] = []
    for arm in fighter.arms:
        if why_not_wield(fighter, arm) is None:
            for mark in marks:
                if reaches(fighter, arm, mark.foe):
                    harm = mark.harm(aim_weapon(position, fighter, arm, mark.foe))
                    options.append(
                        (harm / position.numbers.ap.attack, [arm.weapon.id, mark.foe.id])
                    )
    return options


def _moves(position: Position, fighter: Fighter, marks: list[_Target]) -> list[Option]:
    """A move is worth the attacks that it leads to, in the rest of this round and the next."""
    ap = position.numbers.ap
    ahead, cost, price = fighter.ap + ap.round, ap.move, ap.attack
    scout = _scout(fighter)
    arms = [arm for arm in scout.arms if why_not_wield(scout, arm) is None]
    options: list[Option] = []
    for rank in terms.RANKS:
        if rank != fighter.rank:
            scout.rank, most = rank, 0.0
            for arm in arms:
                for mark in marks:
                    if reaches(scout, arm, mark.foe):
                        most = max(most, mark.harm(aim_weapon(position, scout, arm, mark.foe)))
            if most:
                options.append((most / price * (ahead - cost) / ahead, [terms.MOVE, rank]))
    return options


def _scout(fighter: Fighter) -> Fighter:
    """A stand-in to try other ranks with, as the state must not change."""
    scout = copy_record(fighter)
    scout.sheltered = False
    scout.duellists = []
    return scout


def _incoming(position: Position, fighter: Fighter) -> float:
    """What the pending attacks on them may be expected to do."""
    scale, total = position.numbers.scale, 0
    for attack in position.attacks:
        if attack.target == fighter.id and resisted_skill(attack) is None:
            blow = attack.blow()
            guard = best_guard(
                scale, blow, attack.result, likely_guards(scale, fighter, terms.BEST)
            )
            total += losses(scale, blow, attack.result, guard).total
    return total / SIDES


def _skill_worth(position: Position, fighter: Fighter, skill: Skill, target: Fighter) -> float:
    aim = aim_skill(position, fighter, skill, target)
    chance = successes(aim.check) / SIDES
    if not skill.supports:
        chance *= 1 - successes(defence_check(target, skill.resisted_by)) / SIDES
    return chance * _effect_worth(skill, target)


def _effect_worth(skill: Skill, target: Fighter) -> float:
    if (condition := skill.condition) is not None:
        if any(each.condition is condition for each in target.ailments):
            return 0.0
        hurt = condition.damage * ROUNDS_OF_SUFFERING + 2 * condition.modifier * POINT_OF_MODIFIER
        return hurt + (KNOCK_OUT if condition.knocks_out else 0.0)
    if skill.affects == terms.HP:
        return min(skill.amount, target.max_hp - target.hp) * (2 - target.hp / target.max_hp)
    if any(each.source == skill.id for each in target.effects):
        return 0.0
    rates = {terms.DAMAGE: POINT_OF_DAMAGE, terms.ARMOUR: POINT_OF_ARMOUR}
    return abs(skill.amount) * rates.get(skill.affects, POINT_OF_MODIFIER)


def _riposte(position: Position, opening: Opening) -> str:
    fighter, foe = position.fighter(opening.fighter), position.fighter(opening.target)
    best, most = terms.PASS, 0.0
    for arm in fighter.arms:
        if why_not_riposte(fighter, arm, foe) is None:
            harm = _Target(position, foe).harm(
                aim_weapon(position, fighter, arm, foe, opening.bonus)
            )
            if harm > most:
                best, most = arm.weapon.id, harm
    return best
