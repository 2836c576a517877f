"""The GM's commands: posing challenges, and mending them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from kibitz.engine import Action, IllegalAction, MalformedAction
from kibitz.engine.commands import Command, Option, Parameter
from kibitz.games.szilank.adventure import next_scene
from kibitz.games.szilank.chat.names import (
    ATTRIBUTE,
    EVERYBODY,
    MEMBERS,
    PART,
    SKILL,
    TARGET,
    Said,
    dice_of,
    in_pack_spelling,
    listed,
    number,
    worded,
)
from kibitz.games.szilank.terms import CHECKS, HELP, SINGLE, TEAMWORK, WEAKEST_LINK, spelt_as

PART_FIELDS = ("name", "skill", "target", "hours", "feat", "attribute")


def _check(call: Said, given: Mapping[str, Any]) -> Action:
    """A skill and a target, with the skill's usual attribute unless another is given."""
    rules = call.state.rules
    skill = spelt_as(in_pack_spelling(call, given["skill"]), rules.skill_names)
    attribute = given.get("attribute") or rules.usual_attribute.get(skill)
    if attribute is None:
        raise IllegalAction("say_attribute", skill=skill[:40], attributes=rules.attributes)
    attribute = spelt_as(in_pack_spelling(call, attribute), rules.attributes)
    return {"skill": skill, "attribute": attribute, "target": number("target", given["target"])}


def _posed(call: Said, kind: str) -> Action:
    given = call.values
    return {
        "type": "pose",
        "kind": kind,
        "title": given.get("title", ""),
        "members": [given["member"]]
        if kind == SINGLE
        else given.get("members", call.state.names()),
        "modifier": given.get("modifier", 0),
        "hidden": given.get("hidden", False),
    }


def _poser(name: str, kind: str) -> Command:
    who = Parameter("member", options=EVERYBODY) if kind == SINGLE else MEMBERS
    return Command(
        name,
        [SKILL, TARGET, who, ATTRIBUTE, TITLE, MODIFIER, HIDDEN],
        referee=True,
        run=lambda call: call.act(_posed(call, kind) | _check(call, call.values)),
    )


def _teamwork(call: Said) -> None:
    """The parts come with it, so that nobody can roll before the list is whole."""
    call.act(_posed(call, TEAMWORK) | {"limit": call.values.get("limit", 0)})
    for written in filter(str.strip, call.values.get("parts", "").split(";")):
        fields = [each.strip() for each in written.split(",")]
        if not PART_FIELDS.index("hours") < len(fields) <= len(PART_FIELDS):
            raise MalformedAction("not_a_part", value=written.strip()[:60])
        _list_part(call, dict(zip(PART_FIELDS, fields, strict=False)))


def _list_part(call: Said, given: Mapping[str, Any]) -> None:
    """A new part; or, under the name of one that is listed, that part anew."""
    challenge = call.state.pending()
    names = [part.name for part in challenge.parts] if challenge else []
    name = spelt_as(given["name"], names)
    action = {"type": "edit_part", "part": name} if name in names else {"type": "add_part"}
    needs = {
        "hours": number("hours", given["hours"]),
        "feat": in_pack_spelling(call, given.get("feat", "")),
    }
    call.act({**action, "name": name, **_check(call, given), **needs})


def _amend(call: Said) -> None:
    if not call.values:
        raise IllegalAction("say_what_to_amend")
    for what, value in call.values.items():
        given = number(what, value) if what == "target" else value
        call.act({"type": "amend", "what": what, what: given})


def _scenes(call: Said) -> list[Option]:
    return [worded(call, "scene", each, each) for each in call.state.rules.scenes]


def _scene(call: Said) -> None:
    scene = call.values.get("scene") or next_scene(call.state)
    if scene is None:
        raise IllegalAction("no_scene_left")
    call.act({"type": "scene", "scene": scene})


def _call(call: Said) -> None:
    members = call.values.get("members", call.state.names())
    call.act({"type": "call", "members": members, **dice_of(call)})


def _action(name: str, action: str, parameters: Sequence[Parameter] = ()) -> Command:
    """A command whose parameters are the very fields of an action."""

    def run(call: Said) -> None:
        call.act({"type": action, **call.values})

    return Command(name, parameters, referee=True, run=run)


def _named(parameter: Parameter) -> Parameter:
    return replace(parameter, required=False, named=True)


TITLE = _named(Parameter("title"))
MODIFIER = _named(Parameter("modifier", "number"))
LIMIT = _named(Parameter("limit", "number"))
HIDDEN = Parameter("hidden", "flag", required=False)
KIND = Parameter("kind", options=lambda call: [worded(call, "kind", k, k) for k in CHECKS])
FEAT = _named(Parameter("feat", options=listed(lambda call: call.state.rules.feats), free=True))
COMMANDS = [
    _poser("check", SINGLE),
    _poser("weakest", WEAKEST_LINK),
    _poser("assist", HELP),
    Command(
        "teamwork",
        [
            Parameter("title"),
            Parameter("parts", "text", required=False),
            *(_named(MEMBERS), LIMIT, MODIFIER, HIDDEN),
        ],
        referee=True,
        run=_teamwork,
    ),
    Command(
        "part",
        [Parameter("name"), SKILL, TARGET, Parameter("hours", "number"), FEAT, ATTRIBUTE],
        referee=True,
        run=lambda call: _list_part(call, call.values),
    ),
    *(_action(remedy, remedy, [PART]) for remedy in ("lower", "waive", "drop", "restore")),
    _action("strike", "remove_part", [PART]),
    Command(
        "amend",
        [*map(_named, (TARGET, SKILL, KIND)), ATTRIBUTE, TITLE, MODIFIER, LIMIT, HIDDEN],
        referee=True,
        run=_amend,
    ),
    _action("cancel", "cancel"),
    _action("secret", "secret_roll"),
    _action("reveal", "reveal"),
    Command("scene", [Parameter("scene", "text", False, _scenes)], referee=True, run=_scene),
    Command("call", [Parameter("dice"), MEMBERS, TITLE], referee=True, run=_call),
    _action("withdraw", "withdraw", [Parameter("character", options=EVERYBODY)]),
    Command(
        "dice",
        [Parameter("off", "flag", required=False)],
        referee=True,
        run=lambda call: call.act({"type": "allow", "real_dice": not call.values.get("off")}),
    ),
    _action("finish", "close"),
]
