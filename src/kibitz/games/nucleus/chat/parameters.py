"""The parameters that several commands share, and whom a command is for."""

from collections.abc import Iterable
from dataclasses import replace

from kibitz.engine import GM, Action, IllegalAction, next_question
from kibitz.engine.commands import Call, Option, Parameter, among
from kibitz.games.nucleus.rules.fighters import Fighter
from kibitz.games.nucleus.rules.state import Position
from kibitz.games.nucleus.rules.terms import STATS

NucleusCall = Call[Position]


def option_of(call: NucleusCall, fighter: Fighter) -> Option:
    """A pack's enemy, and its twins, are shown in the reader's language, and typed in any."""
    stem = fighter.name.rstrip("0123456789").rstrip()
    if all(sheet.name != stem for sheet in call.state.numbers.enemies.values()):
        return Option(fighter.id, fighter.name)
    names = [name + fighter.name[len(stem) :] for name in call.words.everywhere(f"named.{stem}")]
    return Option(fighter.id, call.words.named(fighter.name), [fighter.name, *names])


def fighters(call: NucleusCall, some: Iterable[Fighter]) -> list[Option]:
    """Some fighters, by name. The others' names are known too, so that none is misread."""
    ids = {each.id for each in some}
    return [replace(option_of(call, each), offered=each.id in ids) for each in call.state.fighters]


def as_names(call: NucleusCall, options: Iterable[Option]) -> list[Option]:
    """The same options, each standing for its fighter's name."""
    return [replace(each, value=call.state.fighter(int(each.value)).name) for each in options]


def everybody(call: NucleusCall) -> list[Option]:
    """Whoever is at the table."""
    return fighters(call, call.state.fighters)


AS = Parameter(
    "as", "tag", False, lambda call: fighters(call, call.state.commanded_by(call.seat)), free=True
)
WHO = Parameter("fighter", options=everybody)
STAT = Parameter("stat", options=among("stat", lambda _: STATS))
MODIFIER = Parameter("modifier", "number", required=False, signed=True)
DIE = Parameter("die", "number").keyword()


def own_fighters(call: NucleusCall) -> list[Fighter]:
    """Those that the caller plays."""
    return [each for each in call.state.fighters if each.seat == call.seat]


def by_name(position: Position, name: str) -> Fighter | None:
    """The fighter who has just this name."""
    return next(
        (each for each in position.fighters if each.name.casefold() == name.casefold()), None
    )


def tagged(call: NucleusCall) -> Fighter | None:
    """The fighter that ``#name`` names, if there is a tag."""
    tag = call.values.get(AS.name)
    if tag is None:
        return None
    if isinstance(tag, int):
        return call.state.fighter(tag)
    if fighter := by_name(call.state, tag):
        return fighter
    raise IllegalAction("unknown_tag", name=tag[:60])


def actor(call: NucleusCall) -> Fighter:
    """Whom the caller speaks for: the tag's fighter, or their first. The GM must say which."""
    if fighter := tagged(call):
        return fighter
    own = own_fighters(call)
    standing = [each for each in own if each.hp > 0] or own
    if call.seat == GM and call.state.fighters and len(standing) != 1:
        raise IllegalAction("say_who")
    if not standing:
        raise IllegalAction("make_a_character")
    return standing[0]


def is_bare(position: Position, fighter: Fighter) -> bool:
    """Whether they are only a name, whose points are counted."""
    plain = position.numbers.bare_sheet(fighter.name)
    same_stats = fighter.hidden or fighter.body.stats == plain.stats
    return same_stats and fighter.arms[0].weapon is plain.weapons[0]


def offered(call: NucleusCall, partial: Action) -> list[int | str]:
    """What the rules offer for the next field of an action."""
    question = next_question(call.state, call.seat, partial)
    return list(question["options"]) if question else []


def act_with_die(call: NucleusCall, action: Action) -> None:
    """Take an action, with the real die if one was typed in."""
    if DIE.name in call.values:
        action |= {"type": "real_die", "face": call.values[DIE.name], "then": action["type"]}
    call.act(action)
