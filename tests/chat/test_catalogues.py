"""Every command has its words, and can be typed and declared."""

import re
from collections import Counter
from pathlib import Path

import pytest

import kibitz
from kibitz.chat.context import commands_of
from kibitz.chat.discord.channel_commands import GENERAL_COMMANDS, chat_games
from kibitz.chat.words import ChatWords
from kibitz.spelling import folded

SOURCE = Path(kibitz.__file__).parent
GAMES = pytest.mark.parametrize("game", chat_games(), ids=lambda game: game.id)


@GAMES
def test_every_key_that_the_commands_spell_out_has_a_message(game):
    files = [*(SOURCE / "chat").rglob("*.py"), *game.commands().folder().glob("*.py")]
    code = "".join(path.read_text("utf-8") for path in files)
    keys = set(re.findall(r'"((?:chat|discord|refusal|event|type|seat)\.[a-z_.]+)"', code))
    raised = re.findall(r'(?:Action|NotFound|Forbidden)\(\s*"(\w+)"', code)
    texts = ChatWords(game, "en").texts
    keys |= {f"refusal.{each}" for each in raised}
    assert len(keys) > 40
    assert {k for k in keys if not any(t == k or t.startswith(f"{k}.") for t in texts)} == set()


@GAMES
def test_every_command_and_parameter_is_described_and_no_name_means_two_things(game):
    words, menu = ChatWords(game, "en"), [*commands_of(game), *GENERAL_COMMANDS]

    def clashes(keys):
        names = Counter(name for key in keys for name in set(map(folded, words.names(key))))
        return [name for name, times in names.items() if times > 1]

    assert clashes(f"command.{each.name}" for each in menu) == []
    for each in menu:
        keys = [f"parameter.{parameter.name}" for parameter in each.parameters]
        assert clashes(keys) == []
        keys.append(f"command.{each.name}")
        assert [k for key in keys for k in (key, f"{key}.about") if not words.has(k)] == []
