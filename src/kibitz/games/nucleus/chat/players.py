"""The players' commands in a fight: attacks, moves, defences, ripostes and rolls."""

from dataclasses import replace
from functools import partial

from kibitz.engine import GM, Action, IllegalAction, Refusal
from kibitz.engine.commands import Command, Option, Parameter, action_command, among
from kibitz.games.nucleus.chat import odds
from kibitz.games.nucleus.chat.parameters import (
    AS,
    DIE,
    MODIFIER,
    STAT,
    NucleusCall,
    act_with_die,
    actor,
    as_names,
    fighters,
    offered,
    option_of,
    own_fighters,
    tagged,
)
from kibitz.games.nucleus.rules.defending import defences
from kibitz.games.nucleus.rules.fighters import Fighter
from kibitz.games.nucleus.rules.pending import Attack, Opening
from kibitz.games.nucleus.rules.targets import opponents, skill_targets
from kibitz.games.nucleus.rules.terms import (
    DODGE,
    EMERGE,
    ENDURE,
    MOVE,
    PASS,
    RANKS,
    RESIST,
    SHELTER,
    STANCES,
)


def _act(call: NucleusCall, chosen: str, **more: object) -> Action:
    return {"type": "act", "fighter": actor(call).id, "do": chosen, **more}


def _why_not(call: NucleusCall, action: Action) -> Refusal | None:
    try:
        call.forecast(action)
    except Refusal as refusal:
        return refusal
    return None


def _means(call: NucleusCall, target: int) -> str:
    """The weapon or skill that was named, or else the first weapon that can be used."""
    weapons = [arm.weapon.id for arm in actor(call).arms]
    usable = (each for each in weapons if not _why_not(call, _act(call, each, target=target)))
    return str(call.values.get("with") or call.values.get("skill") or next(usable, weapons[0]))


def _attack_odds(call: NucleusCall, means: str | None, target: int | None) -> str:
    """The odds of an attack, or why it cannot be done."""
    if target is None:
        return ""
    means = means or _means(call, target)
    if refusal := _why_not(call, _act(call, means, target=target)):
        why = call.words.text(f"refusal.{refusal.code}", refusal.details)
        return call.words.text("chat.no_odds", {"means": means, "why": why})
    return odds.of_attack(call, actor(call), means, call.state.fighter(target))


def _targets(call: NucleusCall) -> list[Option]:
    position, fighter = call.state, actor(call)
    skill = position.numbers.skills.get(call.values.get("skill", ""))
    some = skill_targets(position, fighter, skill) if skill else opponents(position, fighter)
    return [
        replace(each, hint=partial(_attack_odds, call, None, int(each.value)))
        for each in fighters(call, some)
    ]


def _gear(call: NucleusCall, ids: list[str]) -> list[Option]:
    target = call.values.get("target")
    return [call.option("gear", each, partial(_attack_odds, call, each, target)) for each in ids]


def _means_of_attack(fighter: Fighter) -> list[str]:
    return [arm.weapon.id for arm in fighter.arms] + [
        skill.id for skill in fighter.skills if not skill.supports
    ]


def _target(call: NucleusCall) -> int:
    """The one named; or else its user for a support, and for an attack the only opponent."""
    if "target" in call.values:
        target = call.state.fighter(call.values["target"])
        if not target.hp:
            raise IllegalAction("fallen", name=target.name)
        return target.id
    fighter = actor(call)
    if not call.state.fighting:
        raise IllegalAction("no_fight")
    ids = [int(each.value) for each in _targets(call) if each.offered]
    if fighter.id in ids:
        return fighter.id
    if len(ids) != 1:
        raise IllegalAction("say_whom", names=[call.state.fighter(each).name for each in ids])
    return ids[0]


def _attack(call: NucleusCall) -> None:
    target = _target(call)
    act_with_die(call, _act(call, _means(call, target), target=target))


def _odds(call: NucleusCall) -> None:
    """Of the defences that the caller owes, or else of their attacks."""
    position, words = call.state, call.words
    if not {"target", "with"} & call.values.keys() and (attacks := _attacks_on(call)):
        lines = [odds.of_defences(position, each, words) for each in attacks]
    elif "target" in call.values and "with" not in call.values:
        lines = [
            _attack_odds(call, each, call.values["target"])
            for each in _means_of_attack(actor(call))
        ]
    else:
        means, wanted = call.values.get("with"), call.values.get("target")
        targets = [e for e in _targets(call) if (e.value == wanted if wanted else e.offered)]
        lines = [
            words.fact(each.label, _attack_odds(call, means, int(each.value))) for each in targets
        ]
    secret = call.seat == GM and any(each.hidden for each in position.fighters)
    (call.whispers if secret else call.answers).extend(lines or [words.text("refusal.no_target")])


def _may_answer_for(call: NucleusCall) -> list[int]:
    """Those whose reactions the caller gives. The GM's own come first."""
    fighter = tagged(call)
    if fighter and call.seat not in (GM, fighter.seat):
        raise IllegalAction("not_yours", name=fighter.name)
    some = [fighter] if fighter else call.state.commanded_by(call.seat)
    return [each.id for each in sorted(some, key=lambda each: each.seat != call.seat)]


def _attacks_on(call: NucleusCall) -> list[Attack]:
    return [
        each for me in _may_answer_for(call) for each in call.state.attacks if each.target == me
    ]


def _attackers(call: NucleusCall, defence: str) -> list[Option]:
    position, found = call.state, {}
    for attack in reversed(_attacks_on(call)):
        if defence in defences(position, attack):
            hint = partial(odds.of_defence, position, attack, defence, call.words)
            attacker = position.fighter(attack.attacker)
            found[attacker.id] = replace(option_of(call, attacker), value=attack.id, hint=hint)
    others = [each for each in fighters(call, ()) if each.value not in found]
    return [*found.values(), *as_names(call, others)]


def _defence(defence: str) -> Command:
    def run(call: NucleusCall) -> None:
        attacks = _attacks_on(call)
        fitting = [each for each in attacks if defence in defences(call.state, each)] or attacks
        if not fitting:
            raise IllegalAction("nothing_pending")
        attack = call.values.get("attacker", fitting[0].id)
        if isinstance(attack, str):
            raise IllegalAction("not_attacking", name=attack)
        act_with_die(call, {"type": "defend", "attack": attack, "defence": defence})

    attacker = Parameter("attacker", required=False, options=lambda c: _attackers(c, defence))
    return Command(defence, [attacker, DIE, AS], run=run)


def _opening(call: NucleusCall) -> Opening:
    openings = call.state.openings
    for fighter in _may_answer_for(call):
        for opening in openings:
            if opening.fighter == fighter:
                return opening
    raise IllegalAction("nothing_pending")


def _riposte_means(call: NucleusCall) -> list[Option]:
    arms = call.state.fighter(_opening(call).fighter).arms
    return [*(call.option("gear", arm.weapon.id) for arm in arms), call.option("riposte", PASS)]


def _riposte(call: NucleusCall) -> None:
    action = {"type": "riposte", "opening": _opening(call).id}
    act_with_die(call, action | {"do": call.values.get("with") or offered(call, action)[0]})


def _roll(call: NucleusCall) -> None:
    """With no stat, the roll that the GM has called for."""
    if STAT.name in call.values:
        how = {"stat": call.values[STAT.name], "modifier": call.values.get(MODIFIER.name, 0)}
        act_with_die(call, {"type": "roll", "fighter": actor(call).id, **how})
        return
    called = [
        each for me in _may_answer_for(call) for each in call.state.calls if each.fighter == me
    ]
    if not called:
        raise IllegalAction("say_which_stat")
    act_with_die(call, {"type": "answer", "call": called[0].id})


def _stance(call: NucleusCall) -> None:
    call.act({"type": "stance", "fighter": actor(call).id, "stance": call.values["stance"]})


def _simple(chosen: str) -> Command:
    return Command(chosen, [AS], run=lambda call: call.act(_act(call, chosen)))


def _pass(call: NucleusCall) -> None:
    """With no tag, for all of the caller's fighters."""
    own = [each for each in own_fighters(call) if not each.has_finished()]
    for fighter in own if own and not tagged(call) else [actor(call)]:
        call.act({"type": "act", "fighter": fighter.id, "do": PASS})


TARGET = Parameter("target", required=False, options=_targets)
WITH = Parameter(
    "with", required=False, options=lambda call: _gear(call, _means_of_attack(actor(call)))
)
SKILL = Parameter("skill", options=lambda call: _gear(call, [s.id for s in actor(call).skills]))
STANCE = Parameter("stance", options=among("stance", lambda _: STANCES))
RANK = Parameter("rank", options=lambda _: [Option(each, str(each)) for each in RANKS])
COMMANDS = [
    Command("attack", [TARGET, WITH, DIE, AS], run=_attack),
    Command("skill", [SKILL, TARGET, DIE, AS], run=_attack),
    Command("odds", [TARGET, WITH, AS], run=_odds),
    Command(MOVE, [RANK, AS], run=lambda c: c.act(_act(c, MOVE, rank=c.values["rank"]))),
    _simple(SHELTER),
    _simple(EMERGE),
    Command(PASS, [AS], run=_pass),
    *(_defence(each) for each in (DODGE, ENDURE, RESIST)),
    action_command("defend", type="defend_all"),
    Command("stance", [STANCE, AS], run=_stance),
    Command("riposte", [Parameter("with", "word", False, _riposte_means), DIE, AS], run=_riposte),
    Command("roll", [STAT.optional(), MODIFIER, DIE, AS], run=_roll),
]
