"""Whom a fighter may turn on, and being outnumbered (N13)."""

from kibitz.engine import Reason
from kibitz.games.nucleus.rules.fighters import Fighter
from kibitz.games.nucleus.rules.numbers import Skill
from kibitz.games.nucleus.rules.state import Position
from kibitz.games.nucleus.rules.terms import ENEMY, PARTY


def opponents(position: Position, fighter: Fighter) -> list[Fighter]:
    """Those of the other side who still stand."""
    return position.standing(ENEMY if fighter.side == PARTY else PARTY)


def skill_targets(position: Position, fighter: Fighter, skill: Skill) -> list[Fighter]:
    """A support goes to a friend, or to its user."""
    return position.standing(fighter.side) if skill.supports else opponents(position, fighter)


def why_not_turn_on(position: Position, fighter: Fighter, target: Fighter) -> Reason | None:
    """Someone outnumbered can take on only so many opponents a round."""
    if not fighter.targets:
        return None
    most = 1 + fighter.level // position.numbers.pack.levels_per_target
    if len(fighter.targets) < most or target.id in fighter.targets or target.side == fighter.side:
        return None
    outnumbered = len(position.standing(fighter.side)) < len(opponents(position, fighter))
    return fighter.cannot("too_many_targets", most) if outnumbered else None


def why_no_target(position: Position, fighter: Fighter, targets: list[Fighter]) -> Reason | None:
    """Whether they may turn on any of these."""
    no: Reason | None = None
    for target in targets:
        if (no := why_not_turn_on(position, fighter, target)) is None:
            return None
    return no or fighter.cannot("no_target")
