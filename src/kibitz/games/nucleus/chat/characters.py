"""Commands that make, pick, show and remove characters and enemies."""

from dataclasses import replace

from kibitz.engine import GM, Action, IllegalAction
from kibitz.engine.commands import (
    Command,
    Option,
    Parameter,
    action_command,
    among,
    referee_only,
    seats,
)
from kibitz.games.nucleus.chat import status
from kibitz.games.nucleus.chat.parameters import (
    AS,
    WHO,
    NucleusCall,
    actor,
    as_names,
    by_name,
    fighters,
    is_bare,
    own_fighters,
)
from kibitz.games.nucleus.rules.characters import unclaimed
from kibitz.games.nucleus.rules.fighters import Fighter
from kibitz.games.nucleus.rules.numbers import fields_of
from kibitz.games.nucleus.rules.terms import ENEMY, PARTY, STATS
from kibitz.games.nucleus.schema import MOST_A_SIDE, PORTRAITS


def plain_sheet(call: NucleusCall, name: str) -> Action:
    """The fields of ``create``, for someone of whom only the name is known."""
    return fields_of(call.state.numbers.bare_sheet(name), with_hp=call.seat == GM)


def _counter(call: NucleusCall) -> Fighter | None:
    """The player's counter from before they had a character, which the character replaces."""
    if call.seat == GM or call.state.fighting:
        return None
    counters = [each for each in own_fighters(call) if is_bare(call.state, each)]
    return next((each for each in counters if each.name.startswith(call.name[:30])), None)


def _write(call: NucleusCall, side: str) -> None:
    """Make a sheet; or, under a name that is at the table, change the fields that are given."""
    given = {name: value for name, value in call.values.items() if name not in (AS.name, "count")}
    known = by_name(call.state, given["name"])
    if known and call.seat not in (GM, known.seat):
        raise IllegalAction("name_taken", name=known.name)
    if known and known.side != side:
        raise IllegalAction("on_other_side", name=known.name)
    if fighter := known or _counter(call):
        sheet = fields_of(fighter.sheet(), with_hp=call.seat == GM) | given
        call.act({"type": "rewrite", "fighter": fighter.id, **sheet})
    else:
        call.act({"type": "create", "side": side, **plain_sheet(call, given["name"]), **given})
        fighter = call.state.fighters[-1]
    _show(call, call.state.fighter(fighter.id))


def _characters(call: NucleusCall) -> list[Option]:
    minded = [] if call.seat == GM else unclaimed(call.state)
    names = {each.name for each in minded}
    ready = [call.option("character", each) for each in call.state.numbers.characters]
    return fighters(call, minded) + [each for each in ready if each.label not in names]


def _name(side: str) -> Parameter:
    """A new name, or one that is at the table in any spelling."""

    def names(call: NucleusCall) -> list[Option]:
        own = [each for each in call.state.commanded_by(call.seat) if each.side == side]
        return as_names(call, fighters(call, own))

    return Parameter("name", options=names, free=True)


def _pick(call: NucleusCall) -> None:
    chosen = call.values["character"]
    if counter := _counter(call):
        call.act({"type": "remove", "fighter": counter.id})
    if isinstance(chosen, int):
        call.act({"type": "take", "fighter": chosen})
    else:
        call.act({"type": "pick", "character": chosen})
    _show(call, call.state.fighter(chosen) if isinstance(chosen, int) else call.state.fighters[-1])


def _show(call: NucleusCall, fighter: Fighter) -> None:
    secret = fighter.hidden and call.seat == GM
    board = status.sheet(call.state, fighter, call.words, secret or not fighter.hidden)
    (call.whispers if secret else call.answers).append(board)


def _sheet(call: NucleusCall) -> None:
    named = call.values.get(WHO.name)
    _show(call, actor(call) if named is None else call.state.fighter(named))


def _spawn(call: NucleusCall) -> None:
    count = call.values.get("count", 1)
    if not 1 <= count <= MOST_A_SIDE:
        raise IllegalAction("out_of_range", field="count", low=1, high=MOST_A_SIDE)
    for _ in range(count):
        call.act({"type": "spawn", "enemy": call.values["enemy"]})


def _assign(call: NucleusCall) -> None:
    call.act({"type": "assign", "fighter": call.values[WHO.name], "seat": call.values["player"]})


SHEET = [
    *(Parameter(stat, "number", required=False) for stat in STATS),
    Parameter("weapons", options=among("gear", lambda s: s.numbers.weapons), many=True).keyword(),
    Parameter("armour", options=among("gear", lambda s: s.numbers.armours)).keyword(),
    Parameter("skills", options=among("gear", lambda s: s.numbers.skills), many=True).keyword(),
    Parameter("implants", options=among("stat", lambda _: STATS), many=True).keyword(),
    Parameter("level", "number").keyword(),
    Parameter("portrait", options=among("portrait", lambda _: PORTRAITS)).keyword(),
]
HP = Parameter("hp", "number").keyword()
KIND = Parameter("enemy", options=among("enemy", lambda s: s.numbers.enemies))
COMMANDS = [
    Command("character", [_name(PARTY), *SHEET], run=lambda call: _write(call, PARTY)),
    Command("pick", [Parameter("character", options=_characters)], run=_pick),
    Command("sheet", [WHO.optional(), AS], run=_sheet),
    action_command("remove", replace(WHO, options=AS.options)),
    *referee_only(
        Command("enemy", [KIND, Parameter("count", "number", required=False)], run=_spawn),
        Command("npc", [_name(ENEMY), *SHEET, HP], run=lambda call: _write(call, ENEMY)),
        Command("give", [WHO, Parameter("player", options=seats)], run=_assign),
    ),
]
