"""The original's commands, which also work with no fight as a plain tracker (N24 to N26)."""

from collections.abc import Callable
from fractions import Fraction

from kibitz.engine import GM, IllegalAction
from kibitz.engine.commands import DOT, Command, Option, Parameter, among
from kibitz.games.nucleus.chat import status
from kibitz.games.nucleus.chat.characters import plain_sheet
from kibitz.games.nucleus.chat.parameters import (
    AS,
    NucleusCall,
    actor,
    by_name,
    is_bare,
    own_fighters,
    tagged,
)
from kibitz.games.nucleus.rules.damage import amplified, multiplier
from kibitz.games.nucleus.rules.fighters import Arm, Fighter
from kibitz.games.nucleus.rules.numbers import fields_of
from kibitz.games.nucleus.rules.rolls import CRITICAL, ULTRA
from kibitz.games.nucleus.rules.terms import ENEMY, RELOAD
from kibitz.games.nucleus.schema import LONGEST_NAME


def counted(call: NucleusCall) -> Fighter:
    """Whom to count for. With no fight on, a name that is new gets a counter of its own."""
    tag = call.values.get(AS.name)
    if call.state.fighting:
        return actor(call)
    if not own_fighters(call) and (call.seat != GM or tag is None):
        _enter(call, _free_name(call))
    if isinstance(tag, str) and by_name(call.state, tag) is None:
        _enter(call, tag)
        return call.state.fighters[-1]
    return actor(call)


def _enter(call: NucleusCall, name: str) -> None:
    """What the GM counts for is no part of the party, so the round does not wait for it."""
    if call.seat == GM:
        call.act({"type": "create", "side": ENEMY, **plain_sheet(call, name)})
    else:
        call.act({"type": "enter", "name": name})


def _free_name(call: NucleusCall) -> str:
    name = call.name[: LONGEST_NAME - 3].strip()
    return f"{name} {call.seat}" if by_name(call.state, name) else name


def mark(call: NucleusCall, points: int) -> None:
    """``:pa:`` and ``:2pa:``."""
    call.act({"type": "mark", "fighter": counted(call).id, "points": points})


def _looked_at(call: NucleusCall) -> list[Fighter]:
    """The tag's fighter, or all that the caller may act for."""
    tag = call.values.get(AS.name)
    if isinstance(tag, str) and not call.state.fighting and not by_name(call.state, tag):
        return []
    fighter = tagged(call)
    return [fighter] if fighter else call.state.commanded_by(call.seat)


def _points(call: NucleusCall) -> None:
    known = _looked_at(call)
    for fighter in known:
        call.answer("chat.points", name=fighter.name, count=fighter.ap)
    if not known and call.state.fighting:
        raise IllegalAction("make_a_character")
    if not known:
        name = call.values.get(AS.name, call.name)
        call.answer("chat.points", name=name, count=call.state.numbers.ap.round)


def _turn(call: NucleusCall) -> None:
    call.act({"type": "reset" if call.values.get("reset") else "next_round"})


def _amplifier(result: int) -> Callable[[NucleusCall], None]:
    def run(call: NucleusCall) -> None:
        scale, value, decimal = call.state.numbers.scale, call.values["value"], call.words.decimal
        factor = Fraction(multiplier(scale, result), 100)
        whole = amplified(scale, value, result)
        key = "chat.amplified" if whole == value * factor else "chat.amplified_rounded"
        exact = decimal(value * factor, 2)
        call.answer(key, value=value, factor=decimal(factor, 2), exact=exact, whole=whole)

    return run


def _cooldown(call: NucleusCall) -> None:
    if "length" not in call.values:
        _list(call, status.cooldowns, "chat.no_cooldowns")
        return
    length, name = call.values["length"], call.values.get("name")
    name = name or call.words.text(f"length.{length}")
    call.act({"type": "cooldown", "fighter": counted(call).id, "length": length, "name": name})


def _skills(call: NucleusCall) -> list[Option]:
    known = [skill.id for each in call.state.commanded_by(call.seat) for skill in each.skills]
    return [call.option("gear", each) for each in dict.fromkeys(known)]


def _reload(call: NucleusCall) -> None:
    fighter = counted(call)
    guns = sorted((arm for arm in fighter.arms if arm.weapon.shots), key=lambda arm: arm.shots)
    weapon = call.values.get("weapon") or (guns[0].weapon.id if guns else None)
    if weapon is None:
        raise IllegalAction("say_which_weapon")
    if is_bare(call.state, fighter) and not call.state.fighting:
        _hold_empty(call, fighter, weapon)
    call.act({"type": "act", "fighter": fighter.id, "do": RELOAD, "weapon": weapon})


def _hold_empty(call: NucleusCall, fighter: Fighter, weapon: str) -> None:
    """A tracker sees no shots, so it takes their word that they have the gun and it is empty."""
    sheet = fields_of(fighter.sheet(), with_hp=call.seat == GM)
    if weapon not in sheet["weapons"]:
        sheet["weapons"].append(weapon)
        call.act({"type": "rewrite", "fighter": fighter.id, **sheet})
    arm = next(each for each in call.state.fighter(fighter.id).arms if each.weapon.id == weapon)
    if arm.shots:
        empty = {"weapon": weapon, "shots": 0, "magazines": arm.magazines}
        call.act({"type": "ammo", "fighter": fighter.id, **empty})


def _arm(call: NucleusCall) -> Arm:
    arm = next((each for each in actor(call).arms if each.weapon.id == call.values["weapon"]), None)
    if arm is None:
        raise IllegalAction("not_carried")
    return arm


def _ammunition(call: NucleusCall) -> None:
    fighter, weapon, arm = actor(call), call.values["weapon"], _arm(call)
    stock = {
        "shots": call.values["shots"],
        "magazines": call.values.get("magazines", arm.magazines),
    }
    call.act({"type": "ammo", "fighter": fighter.id, "weapon": weapon, **stock})


def _list(call: NucleusCall, describe: status.Describer, otherwise: str) -> None:
    found = {each.name: describe(call.state, each, call.words) for each in _looked_at(call)}
    for name, parts in found.items():
        if parts:
            call.answers.append(call.words.fact(call.words.named(name), DOT.join(parts)))
    if not any(found.values()):
        call.answer(otherwise)


GUNS = among(
    "gear", lambda position: [name for name, w in position.numbers.weapons.items() if w.shots]
)
VALUE = Parameter("value", "number", signed=True)
COMMANDS = [
    Command("pa", [AS], run=_points, after_markers=True),
    Command("turn", [Parameter("reset", "text", required=False)], referee=True, run=_turn),
    Command("rc", [VALUE], public=True, run=_amplifier(CRITICAL)),
    Command("urc", [VALUE], public=True, run=_amplifier(ULTRA)),
    Command(
        "cd",
        [
            Parameter(
                "length", required=False, options=among("length", lambda _: ("short", "long"))
            ),
            Parameter("name", "text", required=False, options=_skills, free=True),
            AS,
        ],
        run=_cooldown,
        after_markers=True,  # what the skill itself costs does not recharge it
    ),
    Command("recharge", [Parameter("weapon", required=False, options=GUNS), AS], run=_reload),
    Command("stock", [AS], run=lambda call: _list(call, status.ammunition, "chat.no_ammunition")),
    Command(
        "ammo",
        [
            Parameter("weapon", options=GUNS),
            Parameter("shots", "number", current=lambda call: _arm(call).shots),
            Parameter("magazines", "number", False, current=lambda call: _arm(call).magazines),
            AS,
        ],
        run=_ammunition,
    ),
]
