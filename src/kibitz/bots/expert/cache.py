"""Where experts are kept: in the user's cache, and in a game's own ``trained`` folder."""

import hashlib
import json
import os
import re
import sys
from collections.abc import Callable
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from platformdirs import user_cache_path

from kibitz.bots.expert.files import FORMAT, read_expert
from kibitz.bots.expert.network import Network
from kibitz.engine.game import Game
from kibitz.errors import InputError

NOT_RULES = {"calculators.py", "chat", "encoding.py", "presenter.py", "printing", "tests", "web"}
"""Of a game's package."""
CLOCK = "turn_seconds"
"""The one option that makes no difference to play."""
UNFINISHED = "-unfinished"
DRAFT = "-draft"
"""These mark a training that was stopped, and one that was only given a moment."""
Tell = Callable[[str], object]


class Nearest(NamedTuple):
    """A network to go on from."""

    matches: int
    path: Path
    network: Network
    rows: dict[str, str]


def cache_folder() -> Path:
    """Anything in it may be deleted at any time."""
    home = os.environ.get("KIBITZ_CACHE") or user_cache_path("kibitz", appauthor=False)
    return Path(home) / "experts"


@lru_cache(maxsize=16)
def fingerprint(game: Game[Any, Any], players: int) -> str:
    """It differs if the rules, the pack's public values, the options or the players do."""
    options = {name: value for name, value in game.settings.items() if name != CLOCK}
    pack = game.pack.model_dump(mode="json", warnings=False)
    facts = [FORMAT, game.id, _rules_of(type(game).__module__), pack, options, players]
    return hashlib.sha256(json.dumps(facts, sort_keys=True).encode()).hexdigest()[:20]


def file_name(game: Game[Any, Any], players: int, mark: str = "") -> str:
    """That of the expert for just this game. One with a ``mark`` is played only if asked for."""
    return f"{game.id}-{players}-{fingerprint(game, players)}{mark}.npz"


def folders_of(game: Game[Any, Any]) -> list[Path]:
    """In the order in which they are searched."""
    return [cache_folder(), game.folder() / "trained"]


def find_expert(game: Game[Any, Any], players: int, tell: Tell, mark: str = "") -> bytes | None:
    """The file that was made for just this game. It tells of one that cannot be used."""
    name = file_name(game, players, mark)
    for path in (folder / name for folder in folders_of(game)):
        try:
            data = path.read_bytes()
            if read_expert(data).fingerprint == fingerprint(game, players):
                return data
            tell(f"{path} is not used, as it was made for other rules.")
        except (FileNotFoundError, NotADirectoryError):
            continue
        except (InputError, OSError) as error:
            tell(f"{path} is not used, as {getattr(error, 'strerror', None) or error}.")
    return None


def nearest_network(game: Game[Any, Any], players: int) -> Nearest | None:
    """Of those for this game and so many players: one for just it, or the one that played most."""
    found = []
    for folder in folders_of(game):
        for path in sorted(folder.glob(f"{game.id}-{players}-*.npz")):
            try:
                expert = read_expert(path.read_bytes())
            except (InputError, OSError):
                continue
            if isinstance(expert.skill, Network):
                found.append(Nearest(expert.history["matches"], path, expert.skill, expert.rows))
    own = fingerprint(game, players)
    return max(found, key=lambda each: (own in each.path.name, each.matches), default=None)


@cache
def _rules_of(module_name: str) -> str:
    """A digest of the game's whole package, or of its module and its imports beside it."""
    parts = module_name.split(".")
    root = sys.modules[".".join(parts[:3] if parts[0] == "kibitz" else parts[:1])]
    if folders := list(getattr(root, "__path__", [])):
        found = sorted(Path(folders[0]).rglob("*.py"))
        files = [each for each in found if NOT_RULES.isdisjoint(each.relative_to(folders[0]).parts)]
    else:
        files = _with_its_neighbours(Path(getattr(root, "__file__", None) or module_name))
    digest = hashlib.sha256()
    for path in filter(Path.is_file, files):
        digest.update(b"\n".join(path.read_bytes().splitlines()))
    return digest.hexdigest()


def _with_its_neighbours(file: Path) -> list[Path]:
    files = [file]
    for each in filter(Path.is_file, files):
        for name in re.findall(rb"^\s*(?:from|import) (\w+)", each.read_bytes(), re.MULTILINE):
            if (other := file.with_name(f"{name.decode()}.py")) not in files:
                files.append(other)
    return files
