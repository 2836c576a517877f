"""Our games are laid out alike, and all their rules and bots are compiled."""

import ast
from importlib import import_module
from importlib.machinery import ExtensionFileLoader
from pathlib import Path

import pytest

from kibitz import compilation
from kibitz.library import open_game

SOURCE = Path(__file__).parent.parent / "src" / "kibitz"
"""The checkout, even when the wheel is under test: a file that the wheel lacks must be noticed."""
FOLDERS = sorted(path.parent for path in SOURCE.glob("games/*/__init__.py"))

ALWAYS = {"__init__.py", "game.py", "presenter.py", "rules", "bot", "locale", "web", "trained"}
WITH_A_PACK = {"schema.py", "pack"}
OPTIONAL = {"calculators.py", "encoding.py", "chat", "printing", "__pycache__"}

every_game = pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)


def rules_and_bot(folder):
    return [*(folder / "rules").rglob("*.py"), *(folder / "bot").rglob("*.py")]


def is_compiled(path):
    name = ".".join(path.relative_to(SOURCE.parent).with_suffix("").parts)
    return isinstance(import_module(name).__spec__.loader, ExtensionFileLoader)


@every_game
def test_a_game_has_the_same_files_at_its_top(folder):
    expected = ALWAYS | WITH_A_PACK if open_game(folder.name).pack_files else ALWAYS
    assert {path.name for path in folder.glob("[!.]*")} - OPTIONAL == expected


@every_game
def test_a_game_has_the_same_classes_in_the_same_files(folder):
    def place(kind):
        return f"{kind.__module__.removeprefix(f'kibitz.games.{folder.name}.')}:{kind.__name__}"

    game = open_game(folder.name)
    name = type(game).__name__
    assert place(type(game)) == f"game:{name}"
    assert place(game.state_type) == "rules.actions:Match"
    assert place(game.state_type.__base__) == "rules.state:Position"
    assert place(type(game.heuristic())) == f"bot.heuristic:{name}Heuristic"
    assert place(type(game.presenter())) == f"presenter:{name}Presenter"
    if game.pack_files:
        assert "schema:Pack" in map(place, game.pack_type.__mro__)
        assert place(type(game.numbers)) == "rules.numbers:Numbers"


def test_each_pattern_of_files_to_compile_finds_some():
    assert [each for each in compilation.WHEEL if not compilation.modules(SOURCE, [each])] == []


@every_game
def test_rules_and_bots_are_on_the_list_to_compile(folder):
    """An ``__init__.py`` is never compiled, so it may hold only its docstring."""
    listed = compilation.modules(SOURCE, compilation.WHEEL)
    for path in [folder / "__init__.py", *rules_and_bot(folder)]:
        code = ast.parse(path.read_bytes())
        empty = len(code.body) == (ast.get_docstring(code) is not None)
        assert path in listed or empty, f"{path} would run interpreted"


@every_game
def test_rules_and_bots_are_compiled_whenever_the_engine_is(folder):
    engine = is_compiled(SOURCE / "engine" / "state.py")
    modules = [path for path in rules_and_bot(folder) if path.name != "__init__.py"]
    assert [path for path in modules if is_compiled(path) != engine] == []
