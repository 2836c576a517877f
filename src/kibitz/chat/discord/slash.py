"""The slash commands, described to Discord from the same signatures that text uses."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

from discord import AppCommandOptionType as OptionType
from discord.app_commands import Choice

from kibitz.chat.arguments import BEFORE_HINT
from kibitz.chat.discord.desk import TABLE_ERRANDS, commands_of
from kibitz.chat.discord.hosting import chat_games
from kibitz.chat.discord.markup import clipped
from kibitz.chat.errands import CALC, calculations
from kibitz.chat.words import ChatWords, languages
from kibitz.engine.commands import Option, Parameter, Signature
from kibitz.library import open_game
from kibitz.library.games import AnyGame
from kibitz.library.messages import DEFAULT_LANGUAGE

NAME, DESCRIPTION, MOST_CHOICES = 32, 100, 25
LONGEST_ARGUMENT = 2000
IN_SERVERS = 0
ADDED_TO_A_SERVER = 0
"""Added to a user, the commands would follow them to servers where the bot cannot post."""
TABLE_GROUP, CALCULATOR_GROUP = "kibitz", "calc"
TYPES = {"number": OptionType.integer, "flag": OptionType.boolean}

Json = dict[str, Any]


@dataclass(frozen=True)
class Slash:
    """A subcommand. ``game`` is that of a game's own command, or of a calculator."""

    signature: Signature
    game: AnyGame | None = None


@cache
def groups() -> dict[str, dict[str, Slash]]:
    """Each subcommand, by its command's name and its own."""
    found = {TABLE_GROUP: {e.name: Slash(e) for e in TABLE_ERRANDS if e is not CALC}}
    for game in chat_games():
        for command in commands_of(game):
            group = f"{game.id}-gm" if command.referee else game.id
            found.setdefault(group, {})[command.name] = Slash(command, game)
    found[CALCULATOR_GROUP] = {
        name.replace(".", "-")[:NAME].lower(): Slash(each.signature, open_game(each.game_id))
        for name, each in list(calculations().items())[:MOST_CHOICES]
    }
    return found


def invoked(data: Mapping[str, Any]) -> tuple[Slash | None, list[Json]]:
    """The subcommand of an interaction, if it still exists, and its arguments."""
    [sub] = data.get("options") or [{"name": ""}]
    return groups().get(data["name"], {}).get(sub["name"]), sub.get("options", [])


def choice_of(option: Option) -> Choice[str]:
    """An option, for autocomplete."""
    name = BEFORE_HINT.join(filter(None, [option.label, option.hint and option.hint()]))
    return Choice(name=clipped(name, DESCRIPTION), value=option.label[:DESCRIPTION])


@cache
def declarations() -> list[Json]:
    """What Discord is told at each start. Each user sees the names in their own language."""
    return [
        {
            "type": 1,
            "name": group,
            **_worded("description", _about(group, next(iter(slashes.values())).game)),
            "contexts": [IN_SERVERS],
            "integration_types": [ADDED_TO_A_SERVER],
            "options": [_subcommand(group, name, slash) for name, slash in slashes.items()],
        }
        for group, slashes in groups().items()
        if slashes
    ]


def _about(group: str, game: AnyGame | None) -> Callable[[str], str]:
    kind = group if game is None or group == CALCULATOR_GROUP else group.replace(game.id, "game")

    def about(language: str) -> str:
        words = ChatWords(game, language)
        return words.text(f"slash.{kind}", {"game": words.text("game.name")})

    return about


def _subcommand(group: str, name: str, slash: Slash) -> Json:
    signature = slash.signature
    words = {language: ChatWords(slash.game, language) for language in languages()}
    if group == CALCULATOR_GROUP:
        key, names = f"calc.{signature.name}", {"name": name}
    else:
        key = f"command.{name}"
        names = _named(name, key, words)
    options = _options(group, signature, words)
    return {
        "type": OptionType.subcommand.value,
        **names,
        **_worded("description", lambda language: words[language].text(f"{key}.about", {}, name)),
        "options": sorted(options, key=lambda option: not option["required"]),
    }


def _options(group: str, signature: Signature, words: Mapping[str, ChatWords]) -> Iterator[Json]:
    def about(parameter: Parameter) -> Callable[[str], str]:
        if group != CALCULATOR_GROUP:
            return lambda language: words[language].about(signature, parameter)
        key = f"calc.{signature.name}.{parameter.name}"
        pattern = calculations()[signature.name].pattern(parameter.name)
        if pattern:
            return lambda language: words[language].fact(words[language].text(key), pattern)
        return lambda language: words[language].text(key)

    for parameter in signature.parameters[:MOST_CHOICES]:
        kind = TYPES.get(parameter.kind, OptionType.string)
        if group == TABLE_GROUP and parameter.name == "member":
            kind = OptionType.user
        own_name = group == CALCULATOR_GROUP
        yield {
            "type": kind.value,
            **_named(parameter.name, "" if own_name else f"parameter.{parameter.name}", words),
            **_worded("description", about(parameter)),
            "required": parameter.required,
            **({"max_length": LONGEST_ARGUMENT} if kind is OptionType.string else {}),
            **({"autocomplete": True} if parameter.options else {}),
        }


def _named(name: str, key: str, words: Mapping[str, ChatWords]) -> Json:
    local = {language: each.names(key)[0] for language, each in words.items() if each.has(key)}
    others = {k: v for k, v in local.items() if k != DEFAULT_LANGUAGE and v != name}
    return {"name": name, **({"name_localizations": others} if others else {})}


def _worded(field: str, text: Callable[[str], str]) -> Json:
    texts = {language: clipped(text(language), DESCRIPTION) for language in languages()}
    return {field: texts.pop(DEFAULT_LANGUAGE), f"{field}_localizations": texts}
