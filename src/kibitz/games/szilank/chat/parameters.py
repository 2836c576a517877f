"""The parameters that several commands share."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict, replace
from functools import partial

from kibitz.engine import Action
from kibitz.engine.commands import Call, Option, Parameter
from kibitz.games.szilank.rules.state import Position

SzilankCall = Call[Position]


def listed(
    names: Callable[[SzilankCall], Iterable[str]],
) -> Callable[[SzilankCall], Sequence[Option]]:
    """Names as options. The pack's are shown in the reader's language, and may be typed in any."""
    return lambda call: [_option(call, name) for name in dict.fromkeys(names(call))]


def _option(call: SzilankCall, name: str) -> Option:
    if name not in call.state.numbers.names:
        return Option(name, name)
    return Option(name, call.words.named(name), [name, *call.words.everywhere(f"named.{name}")])


def _targets(call: SzilankCall) -> list[Option]:
    return [
        replace(call.option("difficulty", name, partial(str, target)), value=target)
        for name, target in call.state.numbers.targets.items()
    ]


def _skills(call: SzilankCall) -> list[str]:
    known = [skill for each in call.state.characters for skill in each.skills]
    return [*call.state.numbers.skill_names, *known]


def traits(call: SzilankCall) -> list[Option]:
    """What a sheet may name. Only the pack's attributes and skills may be cut short."""
    numbers = call.state.numbers
    rated = [*numbers.attributes, *numbers.skill_names, numbers.coordinator]
    known = listed(lambda _: filter(None, [*rated, *call.state.spellings()]))(call)
    return [replace(each, offered=each.value in rated) for each in known]


def _parts(call: SzilankCall) -> list[str]:
    challenge = call.state.pending()
    return [part.name for part in challenge.parts] if challenge else []


EVERYBODY = listed(lambda call: call.state.names())
SKILL = Parameter("skill", options=listed(_skills), free=True, abbreviated=True)
TARGET = Parameter("target", "number", options=_targets)
ATTRIBUTE = Parameter("attribute", options=listed(lambda c: c.state.numbers.attributes)).keyword()
MEMBERS = Parameter("members", "text", False, EVERYBODY, many=True)
DICE = Parameter("dice", "dice")
PART = Parameter("part", options=listed(_parts))


def dice_of(call: SzilankCall) -> Action:
    """The fields of a throw."""
    return {"title": call.values.get("title", ""), **asdict(call.values[DICE.name])}
