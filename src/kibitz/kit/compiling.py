"""``kibitz compile``: a game and the engine, built together into an environment of their own.

The environment holds copies of the two, and borrows every library from the one that made it.
"""

import json
import os
import re
import shutil
import site
import subprocess
import sys
import sysconfig
import tempfile
import venv
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from importlib.metadata import distributions
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import kibitz
from kibitz import builds, compilation
from kibitz.engine import InputError
from kibitz.errors import RunFailed
from kibitz.example_files import copy_examples
from kibitz.kit.projects import Project, read_project
from kibitz.kit.scaffold import shell

HOME = ".compiled"
MYPY = "2.5.0"
MOST_LINES = 30
BUILD_FILES = shutil.ignore_patterns("__pycache__", ".#*", "*.so", "*.pyd")

SETUP = """\
import runpy, sys
from setuptools import setup

found = runpy.run_path("kibitz/compilation.py")["extensions"](sys.argv[1:], "kibitz_game")
setup(name="built", packages=[], ext_modules=found, script_args=["-q", "build_ext", "--inplace"])
"""


@dataclass(frozen=True)
class Compiled:
    """The program that runs it; and by game, the matches compared and how much faster they were."""

    program: Path
    trials: dict[str, tuple[int, float]]


def compile_game(folder: Path, say: Callable[[str], object]) -> Compiled:
    """Build it, and hold it against the plain game. An earlier build stays until both succeed."""
    project = read_project(folder)
    project.modules_to_compile()
    home = folder.absolute() / HOME
    if home.exists() and not (home / "pyvenv.cfg").is_file():
        raise InputError("bad_input", f"{home} is in the way. Move it, and compile again.")
    if not os.access(folder, os.W_OK):
        raise InputError("bad_input", f"Cannot write {home}: there is no permission to.")
    if lack := builds.lack_of_compiler():
        raise RunFailed(f"{lack} The game runs without it, only slower.")
    with tempfile.TemporaryDirectory() as scratch:
        built, trials = build_game(project, Path(scratch), say)
        copy_examples(built)
        with _restored_on_failure(home):
            return Compiled(_install(built, home), trials)


def build_game(
    project: Project, scratch: Path, say: Callable[[str], object]
) -> tuple[Path, dict[str, tuple[int, float]]]:
    """A folder with the game and the engine compiled, in which it played as it does without."""
    modules, plain, built = project.modules_to_compile(), scratch / "plain", scratch / "built"
    _copy_game(project, plain)
    before = {game: _play(game, 0, plain, project) for game in project.games}
    _copy_game(project, built)
    say(f"Compiling {', '.join(m.name for m in modules)} with the engine: a minute or two…")
    done = _build(built, compilation.ENGINE, modules, say)
    if done.returncode and re.search(r"(?m)^\S+\.py:\d+: error", done.stdout + done.stderr):
        problem = "The game cannot be compiled until its types are right:"
        raise InputError("bad_input", problem, _tail(done, built, project))
    if done.returncode:
        raise RunFailed(f"The compiler failed:\n{_tail(done, built, project)}")
    return built, {game: _compare(game, was, built, project) for game, was in before.items()}


def build_kibitz(scratch: Path) -> Path:
    """A folder with all that the wheel has compiled, which is known to load."""
    done = _build(built := scratch / "built", compilation.WHEEL, [], print)
    if not done.returncode:
        done = _run(built, sys.executable, "-m", "kibitz", "--version")
    if done.returncode:
        raise RunFailed(f"The compiler failed:\n{done.stdout}{done.stderr}")
    return built


@contextmanager
def _restored_on_failure(home: Path) -> Iterator[None]:
    """An environment knows its own path, so it cannot be drafted elsewhere and then renamed."""
    with tempfile.TemporaryDirectory(prefix=".kibitz-", dir=home.parent) as aside:
        earlier = home.rename(Path(aside, HOME)) if home.exists() else None
        try:
            yield
        except BaseException:
            shutil.rmtree(home, ignore_errors=True)
            if earlier:
                earlier.rename(home)
            raise


def _copy_game(project: Project, into: Path) -> None:
    name = project.package.name
    shutil.copytree(project.package, into / name, ignore=BUILD_FILES)
    record = into / f"kibitz_game_{name}-0.dist-info"
    record.mkdir()
    (record / "METADATA").write_text(
        f"Metadata-Version: 2.1\nName: kibitz-game-{name}\nVersion: 0", "utf-8"
    )
    points = "".join(f"{game} = {point}\n" for game, point in project.games.items())
    (record / "entry_points.txt").write_text(f"[kibitz.games]\n{points}", "utf-8")


def _run(folder: Path, *command: object) -> subprocess.CompletedProcess[str]:
    words = [str(word) for word in command]
    env = os.environ | {builds.IN_USE: "", "PYTHONIOENCODING": "utf-8"}
    return subprocess.run(  # noqa: S603
        words, cwd=folder, env=env, capture_output=True, encoding="utf-8", errors="replace"
    )


def _tail(done: subprocess.CompletedProcess[str], copy: Path, project: Project) -> str:
    """The end of its output, speaking of the designer's files and not of their copies."""
    name = project.package.name
    copied = re.compile(f"(?m)(^|{re.escape(f'{copy}{os.sep}')}){name}(?=[/\\\\])")
    text = copied.sub(lambda _: str(project.package), done.stdout + done.stderr)
    return "\n".join(text.strip().splitlines()[-MOST_LINES:])


def _environment(folder: Path, with_pip: bool = False) -> tuple[Path, Path]:
    """The Python and the site-packages of an environment that falls back on this one's."""
    venv.create(folder, clear=True, symlinks=os.name != "nt", with_pip=with_pip)
    paths = sysconfig.get_paths("venv", {"base": str(folder), "platbase": str(folder)})
    borrowed = site.getsitepackages() + [site.getusersitepackages()] * bool(site.ENABLE_USER_SITE)
    lines = "".join(f"import site; site.addsitedir({each!a})\n" for each in borrowed)
    Path(paths["purelib"], "borrowed.pth").write_text(lines, "ascii")
    return Path(paths["scripts"], "python"), Path(paths["purelib"])


def _python_with_tools(folder: Path, say: Callable[[str], object]) -> Path:
    has_mypy = any(each.version == MYPY for each in distributions(name="mypy"))
    if has_mypy and find_spec("setuptools"):
        return Path(sys.executable)
    say("Fetching the compiler, mypyc…")
    python, _ = _environment(folder, with_pip=find_spec("pip") is None)
    done = _run(folder, python, "-m", "pip", "install", "-q", f"mypy=={MYPY}", "setuptools>=77")
    if done.returncode:
        raise RunFailed(f"pip could not fetch mypy {MYPY} and setuptools:\n{done.stderr.strip()}")
    return python


def _build(
    built: Path, ours: Iterable[str], theirs: list[Path], say: Callable[[str], object]
) -> subprocess.CompletedProcess[str]:
    """Copy Kibitz into the folder, and compile those of its modules with the others."""
    shutil.copytree(Path(kibitz.__file__).parent, built / "kibitz", ignore=BUILD_FILES)
    modules = [each.relative_to(built) for each in compilation.modules(built / "kibitz", ours)]
    python = _python_with_tools(built.with_name("tools"), say)
    done = _run(built, python, "-I", "-c", SETUP, *modules, *theirs)
    for leftover in ("build", ".mypy_cache"):
        shutil.rmtree(built / leftover, ignore_errors=True)
    return done


def _play(game: str, games: int, copy: Path, project: Project) -> dict[str, Any]:
    """``-m`` puts the folder that it runs in before all that is installed."""
    is_built = (copy / "kibitz").is_dir()
    done = _run(copy, sys.executable, "-m", "kibitz.kit.loading", game)
    if not done.returncode:
        done = _run(copy, sys.executable, "-m", "kibitz.lab.timing", game, games)
    if done.returncode and is_built:
        raise RunFailed(
            f"Compiled, {game} fails. Each value must then be of the type that is declared for it:"
            f"\n{_tail(done, copy, project)}"
        )
    if done.returncode:
        problem = f"{game} does not play as it is. `kibitz check {game}` says more."
        raise InputError("bad_input", problem, _tail(done, copy, project))
    played: dict[str, Any] = json.loads(done.stdout.splitlines()[-1])
    return played


def _compare(game: str, was: dict[str, Any], built: Path, project: Project) -> tuple[int, float]:
    now = _play(game, was["games"], built, project)
    if now["summary"] != was["summary"]:
        crashes = "".join(f" {each['error']}." for each in now["summary"].get("crashes", []))
        raise RunFailed(
            f"Compiled, {game} plays differently, so the build was not kept.{crashes} Look for a "
            "value that is not of its declared type, or dice that do not come from `chance`."
        )
    return was["games"], was["seconds"] / max(now["seconds"], 1e-6)


def _install(built: Path, home: Path) -> Path:
    python, packages = _environment(home)
    shutil.copytree(built, packages, dirs_exist_ok=True)
    command = shell(python, "-I", "-m", "kibitz")  # -I, or $PYTHONPATH could hide the build
    if os.name == "nt":
        program, script = python.with_name("kibitz.cmd"), f"@{command} %*\n"
    else:
        program, script = python.with_name("kibitz"), f'#!/bin/sh\nexec {command} "$@"\n'
    program.write_text(script, "utf-8")
    program.chmod(0o755)
    return program
