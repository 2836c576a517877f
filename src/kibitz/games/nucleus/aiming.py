"""Who may attack whom with what, and the roll that it would take (N3, N13, N14, N22, N23)."""

from typing import Final, final

from kibitz.games.nucleus.fighters import Arm, Fighter
from kibitz.games.nucleus.ground import distance, position_modifier
from kibitz.games.nucleus.hits import Blow
from kibitz.games.nucleus.orders import No
from kibitz.games.nucleus.points import why_not_pay
from kibitz.games.nucleus.rolls import Check
from kibitz.games.nucleus.rulebook import Skill
from kibitz.games.nucleus.scene import Scene
from kibitz.games.nucleus.terms import ATTACK, DAMAGE, ENEMY, PARTY, RANKS, STRENGTH


@final
class Aim:
    """A weapon or a skill, pointed at someone: all that is settled before the die."""

    def __init__(
        self, using: str, skill: Skill | None, stat: str, check: Check, blow: Blow
    ) -> None:
        self.using: Final = using
        self.skill: Final = skill
        self.stat: Final = stat
        self.check: Final = check
        self.blow: Final = blow


def aim_weapon(scene: Scene, fighter: Fighter, arm: Arm, target: Fighter, extra: int = 0) -> Aim:
    """A normal attack. ``extra`` is a riposte's bonus."""
    weapon, reach = arm.weapon, distance(fighter, target)
    bonus = weapon.bonus + extra + fighter.boost(DAMAGE)
    modifier = position_modifier(scene, fighter, target, weapon.stat) + fighter.boost(ATTACK)
    if reach == 1:
        bonus += weapon.close_bonus
        modifier += weapon.close_modifier
    elif reach == len(RANKS):
        modifier += weapon.far_modifier
    check = fighter.check(weapon.stat, modifier)
    return Aim(weapon.id, None, weapon.stat, check, Blow(bonus, False, False))


def aim_skill(scene: Scene, fighter: Fighter, skill: Skill, target: Fighter) -> Aim:
    """A module or a power, at any range. A support is no attack, so positions do not count."""
    modifier = 0
    if not skill.supports:
        modifier = position_modifier(scene, fighter, target, skill.stat) + fighter.boost(ATTACK)
    bonus = skill.amount + fighter.boost(DAMAGE) if skill.strikes else 0
    check = fighter.check(skill.stat, modifier)
    return Aim(skill.id, skill, skill.stat, check, Blow(bonus, True, skill.pierces))


def opponents(scene: Scene, fighter: Fighter) -> list[Fighter]:
    """Those of the other side who still stand."""
    return scene.standing(ENEMY if fighter.side == PARTY else PARTY)


def skill_targets(scene: Scene, fighter: Fighter, skill: Skill) -> list[Fighter]:
    """A support goes to a friend, or to its user."""
    return scene.standing(fighter.side) if skill.supports else opponents(scene, fighter)


def why_not_wield(fighter: Fighter, arm: Arm) -> No | None:
    """Whether a weapon can be used at all, whoever pays for it."""
    if fighter.sheltered:
        return No("sheltered", fighter.name)
    if fighter.body.stats[STRENGTH] < arm.weapon.needs_strength:
        return No("too_weak", fighter.name, arm.weapon.needs_strength)
    if arm.weapon.shots and not arm.shots:
        return No("empty", fighter.name)
    return No("weapon_rests", fighter.name, arm.rests) if arm.rests else None


def why_not_reach(fighter: Fighter, arm: Arm, target: Fighter) -> No | None:
    """Weapons care about range."""
    reach = distance(fighter, target)
    return No("out_of_reach", target.name, reach) if reach > arm.weapon.range else None


def why_not_turn_on(scene: Scene, fighter: Fighter, target: Fighter) -> No | None:
    """Someone outnumbered can take on only so many opponents a round."""
    most = 1 + fighter.level // scene.rules.pack.levels_per_target
    if len(fighter.targets) < most or target.id in fighter.targets or target.side == fighter.side:
        return None
    outnumbered = len(scene.standing(fighter.side)) < len(opponents(scene, fighter))
    return No("too_many_targets", fighter.name, most) if outnumbered else None


def why_not_strike(scene: Scene, fighter: Fighter, arm: Arm, target: Fighter) -> No | None:
    """Whether a weapon may be turned on this target."""
    return why_not_reach(fighter, arm, target) or why_not_turn_on(scene, fighter, target)


def why_not_weapon(scene: Scene, fighter: Fighter, arm: Arm) -> No | None:
    """Whether a normal attack with this weapon is possible, on anyone."""
    if no := _why_not_fight(scene, fighter, scene.rules.ap.attack) or why_not_wield(fighter, arm):
        return no
    foes = [each for each in opponents(scene, fighter) if not why_not_reach(fighter, arm, each)]
    return _why_no_target(scene, fighter, foes)


def why_not_skill(scene: Scene, fighter: Fighter, skill: Skill) -> No | None:
    """Whether a skill can be used, on anyone."""
    if skill.id in fighter.cooldowns:
        return No("recharging", fighter.name, fighter.cooldowns[skill.id])
    if no := _why_not_fight(scene, fighter, scene.rules.ap.skill):
        return no
    if fighter.sheltered and not skill.supports:
        return No("sheltered", fighter.name)
    return _why_no_target(scene, fighter, skill_targets(scene, fighter, skill))


def why_not_riposte(fighter: Fighter, arm: Arm, target: Fighter) -> No | None:
    """A riposte costs no AP, and counts as no new opponent."""
    return why_not_wield(fighter, arm) or why_not_reach(fighter, arm, target)


def _why_not_fight(scene: Scene, fighter: Fighter, cost: int) -> No | None:
    return why_not_pay(fighter, cost) if scene.fighting else No("no_fight")


def _why_no_target(scene: Scene, fighter: Fighter, targets: list[Fighter]) -> No | None:
    no: No | None = No("no_target", fighter.name)
    for target in targets:
        no = why_not_turn_on(scene, fighter, target)
        if no is None:
            break
    return no
