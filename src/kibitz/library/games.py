"""Finding games through the ``kibitz.games`` entry point. Each is imported only when wanted."""

import json
import logging
import threading
from collections.abc import Collection, Iterator, Mapping
from functools import cache, lru_cache
from importlib.metadata import EntryPoint, entry_points
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from weakref import WeakValueDictionary

from kibitz.dice.calculator import DICE
from kibitz.engine import Calculator, Game, GameError, InputError
from kibitz.engine.packs import PackFiles, parse_pack
from kibitz.errors import did_you_mean
from kibitz.packs.columns import tables_of
from kibitz.packs.files import GivenFiles, read_path
from kibitz.packs.names import files_of
from kibitz.packs.pictures import ART, loaders_of

AnyGame = Game[Any, Any]

_OPENING: "WeakValueDictionary[object, threading.Lock]" = WeakValueDictionary()
"""Threads that want one pack at once would otherwise each read it."""

logger = logging.getLogger(__name__)


@cache
def _entry_points() -> dict[str, EntryPoint]:
    return {point.name: point for point in entry_points(group="kibitz.games")}


def game_ids() -> list[str]:
    """The id of each installed game."""
    return sorted(_entry_points())


def find_game(game_id: str) -> type[AnyGame]:
    """The class of an installed game."""
    if game_id not in _entry_points():
        problem = f'There is no game "{game_id[:60]}". {did_you_mean(game_id[:60], game_ids())}'
        raise InputError("unknown_game", problem)
    point = _entry_points()[game_id]
    found = point.load()
    if not (isinstance(found, type) and issubclass(found, Game) and found.id == game_id):
        raise GameError(f'{point.value} should be a Game class whose id is "{game_id}".')
    return found


def source_of(game_id: str) -> Path | None:
    """The package or module that a game is in. It is not imported, so it may be broken."""
    point = _entry_points().get(game_id)
    spec = find_spec(point.module.partition(".")[0]) if point else None
    if point is None or spec is None:
        return None
    if not spec.submodule_search_locations:
        return Path(spec.origin) if spec.origin else None
    package = Path(next(iter(spec.submodule_search_locations)))  # it needs no __init__.py
    inner = package.joinpath(*point.module.split(".")[1:-1])
    return inner if spec.name == "kibitz" else package


def working_games() -> Iterator[type[AnyGame]]:
    """Each installed game. One that cannot be imported is reported, and spoils no other."""
    for game_id in game_ids():
        try:
            yield find_game(game_id)
        except Exception as error:  # noqa: BLE001 - a stranger's code may raise anything
            logger.warning('The game "%s" cannot be loaded: %r', game_id, error)


def open_game(
    game_id: str, options: Mapping[str, object] | None = None, pack: PackFiles | None = None
) -> AnyGame:
    """A game with these options and this pack, or its own. Equal games are made only once."""
    if isinstance(pack, GivenFiles):
        check_meant_for(game_id, pack)
        check_given(game_id, pack)
    files = None if pack is None else tuple(sorted(pack.items()))
    with _OPENING.setdefault((game_id, files), threading.Lock()):
        game = _open(game_id, json.dumps(options or {}, sort_keys=True), files)
    if pack and loaders_of(pack):  # it may first have been opened with no pictures at hand
        game.pack_files = {**game.pack_files, ART: pack[ART]}
    return game


def check_given(game_id: str, files: GivenFiles) -> None:
    """Refuse a person's pack that is faulty. A workbook may use the game's own pictures."""
    game = find_game(game_id)
    if files.is_workbook and (own := game.folder() / "pack").is_dir():
        files.borrow_pictures(read_path(own))
    parse_pack(game.pack_type, files)


def check_meant_for(game_id: str, names: Collection[str]) -> None:
    """Refuse, in one sentence, files that are another game's pack or have none of the tables."""
    found, lacking = _tables_among(find_game(game_id), names)
    if len(found) >= len(lacking):
        return
    problem = f"This has {'few' if found else 'none'} of the tables of {game_id}"
    problem += f": it lacks {', '.join(lacking)}."
    for other in working_games():
        has, lacks = _tables_among(other, names)
        if len(has) > len(found) and not lacks:
            raise InputError("bad_pack", f"{problem} It looks like a pack for {other.id}.")
    if not found:
        raise InputError("bad_pack", f"{problem} Export the game's own pack, and edit that.")


def _tables_among(game: type[AnyGame], names: Collection[str]) -> tuple[list[str], list[str]]:
    """The game's tables that these files have, and the required ones that they have not."""
    tables, fields = tables_of(game.pack_type), game.pack_type.model_fields
    found = [table for table in tables if files_of(table, tables, names)]
    return found, [each for each in tables if each not in found and fields[each].is_required()]


@lru_cache(maxsize=64)
def _open(game_id: str, options: str, files: tuple[tuple[str, str], ...] | None) -> AnyGame:
    return find_game(game_id)(json.loads(options), None if files is None else dict(files))


@cache
def _calculators_of(game_id: str) -> dict[str, Calculator[Any]]:
    return {calculator.name: calculator for calculator in find_game(game_id).calculators()}


def calculators() -> list[Calculator[Any]]:
    """Every game's calculators, and then the one for any dice."""
    games = [each for game in working_games() for each in _calculators_of(game.id).values()]
    return [*games, DICE]


def game_of_calculator(name: str) -> AnyGame | None:
    """The game whose words a calculator has, if it is a game's."""
    return None if name == DICE.name else open_game(name.partition(".")[0])


def find_calculator(name: str) -> Calculator[Any]:
    """A calculator by its full name, such as ``game.damage``."""
    if name == DICE.name:
        return DICE
    game_id = name.partition(".")[0]
    own = _calculators_of(game_id) if game_id in _entry_points() else {}
    if name not in own:
        advice = did_you_mean(name[:60], [each.name for each in calculators()])
        raise InputError("unknown_calculator", f'There is no calculator "{name[:60]}". {advice}')
    return own[name]
