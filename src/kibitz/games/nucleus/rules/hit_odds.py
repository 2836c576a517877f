"""What each defence may cost a fighter: the hit's own rule, on every face."""

from typing import Final

from kibitz.games.nucleus.rules.damage import Blow, Damages, Guard, Scale
from kibitz.games.nucleus.rules.dodging import why_not_dodge
from kibitz.games.nucleus.rules.fighters import Fighter
from kibitz.games.nucleus.rules.hits import guard_of, hit
from kibitz.games.nucleus.rules.rolls import CHECK_BITS, FACES, SIDES, Check, result_of, succeeds
from kibitz.games.nucleus.rules.terms import DODGE, ENDURE

REMEMBERED: Final = 16_384


def likely_guards(scale: Scale, fighter: Fighter, stance: str) -> list[Guard]:
    """The defences that a standing choice leaves them."""
    if stance == ENDURE or why_not_dodge(fighter):
        return [guard_of(scale, fighter, False)]
    if stance == DODGE:
        return [guard_of(scale, fighter, True)]
    return [guard_of(scale, fighter, False), guard_of(scale, fighter, True)]


def losses(scale: Scale, blow: Blow, attack: int, guard: Guard) -> Damages:
    """The damage for each face of the defender's die."""
    key = _key(blow, attack, guard, guard) << 1
    if (known := scale.remembered.get(key)) is not None:
        return known
    results = [result_of(guard.check, die) for die in FACES]
    return _remember(scale, key, [hit(scale, blow, attack, guard, each).damage for each in results])


def best_guard(scale: Scale, blow: Blow, attack: int, guards: list[Guard]) -> Guard:
    """The defence that loses least on average. A tie goes to the dodge, which may riposte."""
    best = guards[-1]
    for guard in guards[:-1]:
        if losses(scale, blow, attack, guard).total < losses(scale, blow, attack, best).total:
            best = guard
    return best


def damage_spread(scale: Scale, check: Check, blow: Blow, guards: list[Guard]) -> Damages:
    """The damage for each pair of faces, against the best of these defences. A miss does 0."""
    key = _key(blow, check.key(), guards[0], guards[-1]) << 1 | 1
    if (known := scale.remembered.get(key)) is not None:
        return known
    damages: list[int] = []
    for die in FACES:
        attack = result_of(check, die)
        if succeeds(check, attack):
            damages += losses(scale, blow, attack, best_guard(scale, blow, attack, guards)).each
        else:
            damages += [0] * SIDES
    return _remember(scale, key, damages)


def _key(blow: Blow, attack: int, first: Guard, last: Guard) -> int:
    """All that a hit depends on, packed into one number. There are one or two guards."""
    key = (((blow.bonus << 2) + 2 * int(blow.skill) + int(blow.piercing)) << CHECK_BITS) + attack
    return _with_guard(_with_guard(key, first), last)


def _with_guard(key: int, guard: Guard) -> int:
    return (((key << 8) + guard.armour * 2 + int(guard.dodges)) << CHECK_BITS) + guard.check.key()


def _remember(scale: Scale, key: int, damages: list[int]) -> Damages:
    if len(scale.remembered) >= REMEMBERED:
        scale.remembered.clear()
    known = scale.remembered[key] = Damages(damages)
    return known
