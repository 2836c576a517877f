"""What mypyc compiles, and how. ``setup.py`` and ``kibitz compile`` run this file by its path."""

import os
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any

ENGINE = (
    "engine/*.py",
    "engine/parts/*.py",
    "bots/*.py",
    "bots/expert/*.py",
    "lab/audit/options.py",
    *(f"lab/solving/{name}.py" for name in ("graph", "outcomes", "tree")),
    *(f"lab/training/{name}.py" for name in ("lessons", "self_play")),
    *(f"lab/{name}.py" for name in ("batches", "matches", "observer", "stalemates", "tally")),
)
"""What a simulation spends its time in, whatever the game."""
WHEEL = (*ENGINE, "games/*/rules/**/*.py", "games/*/bot/**/*.py", "tables/patches.py")
INTERPRETED = (
    "__init__.py",
    *("engine/calculators.py", "engine/commands.py", "engine/encoding.py"),
    *("engine/game.py", "engine/packs.py", "engine/printing.py"),
    "engine/visibility.py",
    *(f"bots/expert/{name}.py" for name in ("bot", "cache", "files", "network", "outline")),
    "bots/expert/solution.py",
)
"""These hold Pydantic schemas, read annotations, or only run at the edges."""


def modules(package: Path, patterns: Iterable[str]) -> list[Path]:
    """The files to compile, of the ``kibitz`` package in that folder."""
    found = {path for pattern in patterns for path in package.glob(pattern)}
    return sorted(path for path in found if not any(map(path.match, INTERPRETED)))


def extensions(paths: Iterable[object], group: str) -> list[Any]:
    """For setuptools: these files, compiled together."""
    from mypyc.build import mypycify

    level = os.environ.get("KIBITZ_OPTIMISE", "3")
    flags = ["--config-file=", "--ignore-missing-imports", "--follow-imports=silent"]
    found = mypycify([*flags, *map(str, paths)], group_name=group, opt_level=level, debug_level="0")
    # Fused multiply-add rounds unlike the interpreter, so bots would play differently.
    # With no PLT, each call into libpython saves a jump.
    more = ["-ffp-contract=off", *(["-fno-plt"] if sys.platform == "linux" else [])]
    for extension in found if os.name == "posix" else []:
        extension.extra_compile_args = [*extension.extra_compile_args, *more]
    return found
