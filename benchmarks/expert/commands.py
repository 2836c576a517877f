"""Training and simulating with the installed command, in a cache that begins empty."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import entry_points
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import psutil

from benchmarks.measure import KIBITZ, Row
from kibitz.kit.projects import read_project

ROOT = Path(__file__).parent.parent.parent
BARE_GAMES = {
    f"bare_{name}": f"benchmarks.expert.bare_games:{name.title()}" for name in ("tactics", "mentor")
}
FRESH_SEED = 20_261_231
"""No training has played it."""


@contextmanager
def workshop() -> Iterator[None]:
    """Within it, this process and its children know the examples and the bare games."""
    projects = [read_project(path.parent) for path in ROOT.glob("examples/*/pyproject.toml")]
    games = BARE_GAMES | {game: at for each in projects for game, at in each.games.items()}
    with TemporaryDirectory() as folder:
        (record := Path(folder, "examples-0.dist-info")).mkdir()
        (record / "METADATA").write_text("Metadata-Version: 2.1\nName: examples\nVersion: 0\n")
        points = ["[kibitz.games]", *(f"{game} = {at}" for game, at in games.items())]
        (record / "entry_points.txt").write_text("\n".join(points))
        paths = [folder, str(ROOT), *(str(each.package.parent) for each in projects)]
        sys.path += paths
        os.environ |= {"PYTHONPATH": os.pathsep.join(paths), "KIBITZ_CACHE": folder}
        os.environ["KIBITZ_COMPILE"] = "0"  # the targets are for interpreted rules
        yield


def kibitz(*words: object) -> dict[str, Any]:
    """What it prints with ``--json``; the seconds it ``took``; and its processes' ``megabytes``."""
    command, began, most = [*KIBITZ, *map(str, words), "--json"], time.monotonic(), 0
    with psutil.Popen(command, stdout=subprocess.PIPE) as process:
        while True:
            try:
                printed, _ = process.communicate(timeout=1)
                break
            except subprocess.TimeoutExpired:
                most = max(most, _memory_of(process))
    found: dict[str, Any] = json.loads(printed)
    return found | {"took": time.monotonic() - began, "megabytes": most / 2**20}


def _memory_of(process: Any) -> int:
    try:
        return sum(each.memory_info().rss for each in [process, *process.children(recursive=True)])
    except psutil.NoSuchProcess:
        return 0


def trained(game: str, seats: int, minutes: float) -> str:
    """Train, and say what that took. Its checks go to stderr."""
    done = kibitz("train", game, f"--seats={seats}", f"--minutes={minutes}")
    return f"{done['took']:.0f} s, {done['matches']:,} matches, {done['megabytes']:.0f} MB"


def simulated(game: str, bots: list[str], games: int) -> dict[str, Any]:
    """On a fresh seed, with the seats swapped."""
    flags = [f"--bots={','.join(bots)}", f"--games={games}", f"--seed={FRESH_SEED}"]
    return kibitz("sim", game, *flags)


def share_of(bot: str, summary: dict[str, Any]) -> str:
    """With its 95% interval."""
    share, (low, high) = summary["bots"][bot]["win_share"], summary["bots"][bot]["ci"]
    return f"{share:.1%} ({low:.1%} to {high:.1%}) of {summary['games']:,}"


def contest(game: str, bots: list[str], games: int, training: str, target: str) -> Row:
    """A row for the first of the bots."""
    work = f"{game}, {len(bots)} players: {bots[0]} against {bots[1]}"
    return Row(work, share_of(bots[0], simulated(game, bots, games)), training, target=target)


def example(game: str, options: dict[str, object] | None = None) -> Any:
    """An example's game, in this process."""
    [point] = entry_points(group="kibitz.games", name=game)
    return point.load()(options)
