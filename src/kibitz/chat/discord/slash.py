"""The slash commands, described to Discord from the same signatures that text uses.

Discord takes them all or none, so whatever a game calls them is first made to fit.
"""

import logging
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from discord import AppCommandOptionType as OptionType
from discord.app_commands import Choice

from kibitz.chat.arguments import WHOLE_LINE
from kibitz.chat.calculations import calculations
from kibitz.chat.context import commands_of
from kibitz.chat.declarations import Option, Parameter, Signature
from kibitz.chat.discord.channel_commands import GENERAL_COMMANDS, chat_games
from kibitz.chat.discord.limits import (
    COMMAND,
    DESCRIPTION,
    MOST_CHOICES,
    MOST_COMMANDS,
    Json,
    distinct_names,
    in_batches,
    localised,
    weight,
    worded,
)
from kibitz.chat.discord.markup import clipped
from kibitz.chat.matching import BEFORE_HINT
from kibitz.chat.table_commands import CALC
from kibitz.chat.words import ChatWords, languages
from kibitz.library.games import AnyGame, game_of_calculator

LONGEST_ARGUMENT = 2000
IN_SERVERS = 0
ADDED_TO_A_SERVER = 0
"""Added to a user, the commands would follow them to servers where the bot cannot post."""
TABLE_GROUP, CALCULATOR_GROUP = "kibitz", "calc"
ALL_ARGUMENTS = "arguments"
"""The one option of a command that has more parameters than Discord takes."""

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Slash:
    """A subcommand. ``game`` is that of a game's own command, or of a calculator."""

    signature: Signature
    game: AnyGame | None = None
    calculates: bool = False

    def parameters(self) -> dict[str, Parameter]:
        """By the names of their options."""
        own = self.signature.parameters
        if len(own) > MOST_CHOICES:
            return {ALL_ARGUMENTS: Parameter(WHOLE_LINE, "text", any(p.required for p in own))}
        return dict(zip(distinct_names(each.name for each in own), own, strict=True))


@dataclass(frozen=True)
class Group:
    """A command, and its subcommands by name."""

    declaration: Json
    slashes: Mapping[str, Slash]


@cache
def groups() -> dict[str, Group]:
    """By name. What is too much for one goes on in another, such as ``/nucleus-2``."""
    wanted, made = [], []
    for name, about, slashes in _families():
        names = distinct_names(each.signature.name for each in slashes)
        by_name = dict(zip(names, slashes, strict=True))
        subcommands = localised([_subcommand(name, each) for name, each in by_name.items()])
        for batch in in_batches(subcommands, COMMAND - weight({"name": "-" * 32, **about})):
            wanted.append(name)
            made.append(
                ({**about, "options": batch}, {e["name"]: by_name[e["name"]] for e in batch})
            )
    names = distinct_names(wanted)
    if beyond := names[MOST_COMMANDS:]:
        logger.warning("Discord has no room for /%s. Their $ commands work.", ", /".join(beyond))
    places = {"type": 1, "contexts": [IN_SERVERS], "integration_types": [ADDED_TO_A_SERVER]}
    return {
        name: Group({"name": name, **places, **declared}, slashes)
        for name, (declared, slashes) in zip(names[:MOST_COMMANDS], made, strict=False)
    }


def _families() -> Iterator[tuple[str, Json, Sequence[Slash]]]:
    """Ours come first, so that no game takes their names."""
    yield TABLE_GROUP, _about(TABLE_GROUP), [Slash(e) for e in GENERAL_COMMANDS if e is not CALC]
    each_one = [Slash(e.signature, game_of_calculator(n), True) for n, e in calculations().items()]
    yield CALCULATOR_GROUP, _about(CALCULATOR_GROUP), each_one
    for game in chat_games():
        for suffix, referee in (("", False), ("-gm", True)):
            own = [Slash(each, game) for each in commands_of(game) if each.referee == referee]
            yield game.id + suffix, _about(f"game{suffix}", game), own


def declarations() -> list[Json]:
    """What Discord is told at each start. Each user sees the names in their own language."""
    return [group.declaration for group in groups().values()]


def invoked(data: Mapping[str, Any]) -> tuple[Slash | None, list[Json]]:
    """The subcommand of an interaction, if it still exists, and its arguments by parameter."""
    [sub] = data.get("options") or [{"name": ""}]
    group, options = groups().get(data["name"]), sub.get("options", [])
    slash = group.slashes.get(sub["name"]) if group else None
    parameters = slash.parameters() if slash else {}
    if any(each["name"] not in parameters for each in options):
        return None, []
    return slash, [each | {"name": parameters[each["name"]].name} for each in options]


def choice_of(option: Option) -> Choice[str]:
    """An option, for autocomplete."""
    name = BEFORE_HINT.join(filter(None, [option.label, option.hint and option.hint()]))
    return Choice(name=clipped(name, DESCRIPTION), value=option.label[:DESCRIPTION])


def _about(kind: str, game: AnyGame | None = None) -> Json:
    def about(language: str) -> str:
        words = ChatWords(game, language)
        return words.text(f"slash.{kind}", {"game": words.text("game.name")})

    return worded(about, kind)


def _subcommand(name: str, slash: Slash) -> Json:
    words = {language: ChatWords(slash.game, language) for language in languages()}
    key = f"{'calc' if slash.calculates else 'command'}.{slash.signature.name}"
    options = localised([_option(n, each, slash, words) for n, each in slash.parameters().items()])
    return {
        "type": OptionType.subcommand.value,
        **_named(name, "" if slash.calculates else key, words),
        **worded(lambda language: words[language].text(f"{key}.about", {}, name), name),
        "options": sorted(options, key=lambda option: not option["required"]),
    }


def _option(name: str, parameter: Parameter, slash: Slash, words: Mapping[str, ChatWords]) -> Json:
    kind = _type_of(parameter, slash)
    return {
        "type": kind.value,
        **_named(name, "" if slash.calculates else f"parameter.{parameter.name}", words),
        **worded(lambda language: _described(parameter, slash, words[language]), name),
        "required": parameter.required,
        **({"max_length": LONGEST_ARGUMENT} if kind is OptionType.string else {}),
        **({"autocomplete": True} if kind is OptionType.string and parameter.options else {}),
    }


def _type_of(parameter: Parameter, slash: Slash) -> OptionType:
    """Discord's integers lose a plus sign, so a number that one adds to is text."""
    if slash.game is None and parameter.name == "member":
        return OptionType.user
    if parameter.kind == "number" and not (
        parameter.options or parameter.many or parameter.current
    ):
        return OptionType.integer
    return OptionType.boolean if parameter.kind == "flag" else OptionType.string


def _described(parameter: Parameter, slash: Slash, words: ChatWords) -> str:
    signature = slash.signature
    if parameter.name == WHOLE_LINE:
        return words.text("slash.arguments")
    if not slash.calculates:
        return words.about(signature, parameter)
    about = words.text(f"calc.{signature.name}.{parameter.name}")
    pattern = calculations()[signature.name].pattern(parameter.name)
    return words.fact(about, pattern) if pattern else about


def _named(name: str, key: str, words: Mapping[str, ChatWords]) -> Json:
    local = {language: each.names(key)[0] for language, each in words.items() if each.has(key)}
    return {"name": name, "name_localizations": local}
