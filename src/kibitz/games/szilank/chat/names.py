"""The parameters that several commands share, and how they are read."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial

from kibitz.engine import Action, MalformedAction
from kibitz.engine.commands import Call, Option, Parameter
from kibitz.games.szilank.session import Session

Said = Call[Session]

DICE = re.compile(r"([0-9]{0,4})d([0-9]{1,4})([-+][0-9]{1,4})?", re.IGNORECASE)
WORDS = re.compile(r"[^\W\d](?:[^,;\d]*[^\W\d])?")


def listed(names: Callable[[Said], Iterable[str]]) -> Callable[[Said], Sequence[Option]]:
    """Options that are their own labels. The pack's names may be typed in any language."""
    return lambda call: [
        Option(name, name, _translations(call, name)) for name in dict.fromkeys(names(call))
    ]


def _translations(call: Said, name: str) -> list[str]:
    return call.words.everywhere(f"named.{name}") if name in call.state.rules.names else []


def in_pack_spelling(call: Said, text: str) -> str:
    """A name or a sheet, with the pack's own names for those typed in another language."""
    originals = {
        each.casefold(): name
        for name in call.state.rules.names
        for each in _translations(call, name)
    }
    return WORDS.sub(lambda found: originals.get(found[0].casefold(), found[0]), text)


def worded(call: Said, prefix: str, name: str, value: int | str) -> Option:
    """A value that goes by a message, in any language."""
    label, *others = call.words.everywhere(f"{prefix}.{name}")
    return Option(value, label, [name, *others])


def _targets(call: Said) -> list[Option]:
    return [
        replace(worded(call, "difficulty", name, target), hint=partial(str, target))
        for name, target in call.state.rules.targets.items()
    ]


def _skills(call: Said) -> list[str]:
    known = [skill for each in call.state.characters for skill in each.skills]
    return [*call.state.rules.skill_names, *known]


def _parts(call: Said) -> list[str]:
    challenge = call.state.pending()
    return [part.name for part in challenge.parts] if challenge else []


EVERYBODY = listed(lambda call: call.state.names())
CONTROLLED = listed(lambda c: [n for n in c.state.names() if c.state.controls(c.seat, n)])
SKILL = Parameter("skill", options=listed(_skills), free=True)
TARGET = Parameter("target", options=_targets, free=True)
ATTRIBUTE = Parameter(
    "attribute", "word", False, listed(lambda call: call.state.rules.attributes), named=True
)
MEMBERS = Parameter("members", "text", False, EVERYBODY, many=True)
PART = Parameter("part", options=listed(_parts))


def number(field: str, given: int | str) -> int:
    """An argument that may be a name, where it is none."""
    if not re.fullmatch(r"[-+]?[0-9]{1,9}", str(given).strip()):
        raise MalformedAction("needs_number", field=field)
    return int(given)


def dice_of(call: Said) -> Action:
    """The fields of a throw, from such as ``2d6+1`` and what it is for."""
    found = DICE.fullmatch(call.values["dice"])
    if found is None:
        raise MalformedAction("not_dice", value=call.values["dice"][:40])
    count, sides, bonus = int(found[1] or 1), int(found[2]), int(found[3] or 0)
    return {"title": call.values.get("title", ""), "count": count, "sides": sides, "bonus": bonus}
