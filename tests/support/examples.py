"""The games in examples/. Tests can import them, but none is installed."""

import os
from importlib.metadata import EntryPoint
from pathlib import Path
from unittest.mock import patch

from kibitz.kit.projects import read_project
from kibitz.library import games
from support import bare_games
from support.server import environment

FOLDER = Path(__file__).parent.parent.parent / "examples"
PROJECTS = {path.parent.name: read_project(path.parent) for path in FOLDER.glob("*/pyproject.toml")}
ENTRY_POINTS = {game: point for each in PROJECTS.values() for game, point in each.games.items()}
EXAMPLES = sorted(ENTRY_POINTS)
FLAWED = {"skirmish": "support.skirmish:Skirmish", "handicap": "support.pig:Handicap"}


def example(game_id, options=None, pack=None):
    """An example's game, in this process."""
    return EntryPoint(game_id, ENTRY_POINTS[game_id], "kibitz.games").load()(options, pack)


def examples_installed():
    """A context in which this process finds them by their ids."""
    wanted = ENTRY_POINTS | FLAWED
    points = {game: EntryPoint(game, at, "kibitz.games") for game, at in wanted.items()}
    return patch.dict(games._entry_points(), points)


def with_examples(scratch):
    """The environment for a subprocess, such as a `Server`, with them and the bare games."""
    record = scratch / "installed" / "examples-0.dist-info"
    record.mkdir(parents=True, exist_ok=True)
    (record / "METADATA").write_text("Metadata-Version: 2.1\nName: examples\nVersion: 0\n")
    points = [
        f"{game} = {point}"
        for game, point in (ENTRY_POINTS | FLAWED | bare_games.ENTRY_POINTS).items()
    ]
    (record / "entry_points.txt").write_text("\n".join(["[kibitz.games]", *points]))
    env = environment()
    packages = [each.package.parent for each in PROJECTS.values()]
    paths = [env["PYTHONPATH"], record.parent, FOLDER.parent / "tests", *packages]
    return env | {"PYTHONPATH": os.pathsep.join(map(str, paths))}
