"""The defences that a fighter has, and what each may cost: the hit's own rule, on every face."""

from functools import lru_cache
from typing import Final

from kibitz.games.nucleus.fighters import Fighter
from kibitz.games.nucleus.hits import Blow, Guard, Scale, hit
from kibitz.games.nucleus.orders import No
from kibitz.games.nucleus.rolls import FACES, SIDES, Check, result_of, succeeds
from kibitz.games.nucleus.terms import AGILITY, ARMOUR, DEFENCE, DODGE, ENDURANCE, ENDURE

REMEMBERED: Final = 8192


def why_not_dodge(fighter: Fighter) -> No | None:
    """The sheltered and the unconscious can only endure (N16)."""
    if fighter.sheltered or fighter.is_unconscious():
        return No("cannot_dodge", fighter.name)
    return None


def defence_check(fighter: Fighter, stat: str) -> Check:
    """A roll to dodge, endure or resist."""
    return fighter.check(stat, fighter.boost(DEFENCE))


def guard_of(scale: Scale, fighter: Fighter, dodges: bool) -> Guard:
    """One of their two defences."""
    armour = min(max(fighter.armour.removes + fighter.boost(ARMOUR), 0), scale.most_armour)
    return Guard(dodges, defence_check(fighter, AGILITY if dodges else ENDURANCE), armour)


def likely_guards(scale: Scale, fighter: Fighter, stance: str) -> tuple[Guard, ...]:
    """The defences that a standing choice leaves them."""
    if stance == ENDURE or why_not_dodge(fighter):
        return (guard_of(scale, fighter, False),)
    if stance == DODGE:
        return (guard_of(scale, fighter, True),)
    return (guard_of(scale, fighter, False), guard_of(scale, fighter, True))


@lru_cache(maxsize=REMEMBERED)
def losses(scale: Scale, blow: Blow, attack: int, guard: Guard) -> tuple[int, ...]:
    """The damage for each face of the defender's die."""
    results = [result_of(guard.check, die) for die in FACES]
    return tuple([hit(scale, blow, attack, guard, defence).damage for defence in results])


def best_guard(scale: Scale, blow: Blow, attack: int, guards: tuple[Guard, ...]) -> Guard:
    """The defence that loses least on average. A tie goes to the dodge, which may riposte."""
    best = guards[-1]
    for guard in guards[:-1]:
        if sum(losses(scale, blow, attack, guard)) < sum(losses(scale, blow, attack, best)):
            best = guard
    return best


@lru_cache(maxsize=REMEMBERED)
def spread(scale: Scale, check: Check, blow: Blow, guards: tuple[Guard, ...]) -> tuple[int, ...]:
    """The damage for each pair of faces, against the best of these defences. A miss does 0."""
    damages: list[int] = []
    for die in FACES:
        attack = result_of(check, die)
        if succeeds(check, attack):
            damages.extend(losses(scale, blow, attack, best_guard(scale, blow, attack, guards)))
        else:
            damages.extend([0] * SIDES)
    return tuple(damages)


def successes(check: Check) -> int:
    """How many faces succeed."""
    return len([die for die in FACES if succeeds(check, result_of(check, die))])
