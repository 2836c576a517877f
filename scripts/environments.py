"""Makes what the scripts need under .venv/, and makes it again when its inputs change.

bench     an environment with the compiled wheel, and the peers that it is measured beside
check     an environment with the tools, and the source as it is being edited
compiled  the wheel alone, to put in front of that on PYTHONPATH

run.py makes its own with the same parts.
"""

import compileall
import hashlib
import os
import runpy
import shutil
import subprocess
import sys
import tempfile
import tomllib
import venv
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT / "src"))

from kibitz.builds import locked  # noqa: E402

HOME = ROOT / ".venv"
WHEEL = "wheel" + os.environ.get("KIBITZ_OPTIMISE", "")
"""The wheel's folder. One that is less optimised is kept apart."""
PINS = ROOT / "constraints.txt"
PROJECT = [ROOT / name for name in ("pyproject.toml", "setup.py", "README.md", "LICENSE")]
SETTINGS = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
PROGRAMS = "Scripts" if os.name == "nt" else "bin"
PYTHON = Path(PROGRAMS, "python.exe" if os.name == "nt" else "python")


class InstallFailed(Exception):  # noqa: N818
    """With all that the installer said."""


def call(*command: object) -> str:
    """Run quietly. Standard output belongs to the command that the user asked for."""
    words = [str(word) for word in command]
    done = subprocess.run(words, stdin=subprocess.DEVNULL, capture_output=True, cwd=HOME)
    output, errors = (each.decode(errors="replace") for each in (done.stdout, done.stderr))
    if done.returncode:
        raise InstallFailed(f"{output}{errors}\nThis failed: {' '.join(words)}")
    return output


def ensure(name: str, inputs: Iterable[Path], news: str, make: Callable[[Path], object]) -> Path:
    """The folder of this name, made again unless it was finished with its inputs as they are."""
    digest = hashlib.sha256(f"{sys.version} {ROOT}".encode())
    for path in inputs:
        digest.update(str(path).encode() + path.read_bytes())
    folder, stamp = HOME / name, HOME / f"{name}.stamp"

    def is_made() -> bool:
        return folder.is_dir() and stamp.is_file() and stamp.read_bytes() == digest.digest()

    if is_made():
        return folder
    with locked(HOME / f"{name}.lock"):
        if not is_made():
            if news:
                print(news, file=sys.stderr, flush=True)
            stamp.unlink(missing_ok=True)
            make(folder)
            stamp.write_bytes(digest.digest())
    return folder


def environment(name: str) -> Path:
    """The Python of a virtual environment. What is in it stays, until Python itself changes."""
    builder = venv.EnvBuilder(clear=True, symlinks=os.name != "nt")
    return ensure(name, [], "", builder.create) / PYTHON


@cache
def uv() -> Path:
    """The installer, which is many times as fast as the pip that fetches it."""

    def make(folder: Path) -> None:
        call(sys.executable, "-m", "venv", "--clear", folder)
        call(folder / PYTHON, "-m", "pip", "install", "-c", PINS, "uv")

    python = ensure("uv", [PINS], "Fetching the installer...", make) / PYTHON
    for line in call(python, "-m", "pip", "config", "list").splitlines():
        setting, _, value = line.partition("=")
        if setting.endswith(".index-url"):  # uv does not read pip's settings
            os.environ.setdefault("UV_DEFAULT_INDEX", value.strip("'"))
    return python.with_stem("uv")


def install(
    python: Path, name: str, news: str, *wanted: object, after: Iterable[Path] = ()
) -> None:
    """Put these in an environment, at their pinned versions, unless that has been done."""

    def make(marker: Path) -> None:
        installer, begun = uv(), marker / "begun"
        marker.mkdir(exist_ok=True)
        again = ["--reinstall"] if begun.exists() else []  # a package may be half there
        begun.touch()
        flags = ["--system-certs", "--python", python, "-c", Path("..", PINS.name), *again]
        try:
            call(installer, "pip", "install", *flags, *wanted)
        except InstallFailed:
            if not again:
                begun.unlink()  # it gave up in good order
            raise
        begun.unlink()

    inputs = [PINS, ROOT / "pyproject.toml", *after]
    ensure(f"{python.parent.parent.name}/with-{name}", inputs, news, make)


def interrupted(python: Path) -> list[str]:
    """The names of the installs that were cut short."""
    marks = python.parent.parent.glob("with-*/begun")
    return [mark.parent.name.removeprefix("with-") for mark in marks]


def sources() -> list[Path]:
    """Every file that goes into the wheel."""
    package = ROOT / "src" / "kibitz"
    how = runpy.run_path(str(package / "example_files.py"))
    examples = [path for name in how["example_names"]() for path in how["files_of"](name)]
    files = [*package.rglob("*"), *examples]
    return sorted(path for path in files if path.is_file() and path.suffix not in (".pyc", ".so"))


def wheel() -> Path:
    """The wheel. It is built from a copy, so that no extension is left to shadow the source."""

    def make(folder: Path) -> None:
        shutil.rmtree(folder, ignore_errors=True)
        with tempfile.TemporaryDirectory() as scratch:
            for path in [*PROJECT, *sources()]:
                copy = Path(scratch, path.relative_to(ROOT))
                copy.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(path, copy)
            call(uv().with_stem("python"), "-m", "pip", "wheel", "--no-deps", "-w", folder, scratch)

    news = "Compiling Kibitz, which takes a few minutes, once…"
    return next(ensure(WHEEL, [*PROJECT[:2], *sources()], news, make).glob("*.whl"))


def bench() -> None:
    """Set up for ./bench."""
    python, built = environment("bench"), wheel()
    wanted = ["--reinstall-package=kibitz", built, *SETTINGS["dependency-groups"]["bench"]]
    after = [HOME / f"{WHEEL}.stamp"]
    install(python, "peers", "Installing the peers…", "--compile-bytecode", *wanted, after=after)


def check() -> None:
    """Set up for ./check."""
    wanted = ["--compile-bytecode", "--editable", ROOT, *SETTINGS["dependency-groups"]["check"]]
    install(environment("check"), "tools", "Installing the tools…", *wanted)


def compiled() -> None:
    """Set up for the tests of the compiled build. It needs no tools, so it can go beside check."""
    built = wheel()

    def unpack(folder: Path) -> None:
        shutil.rmtree(folder, ignore_errors=True)
        shutil.unpack_archive(built, folder, "zip")
        compileall.compile_dir(folder, quiet=1)  # as pip would; the tests start many processes

    ensure("compiled", [HOME / f"{WHEEL}.stamp"], "", unpack)


if __name__ == "__main__":
    try:
        {"bench": bench, "check": check, "compiled": compiled}[sys.argv[1]]()
    except InstallFailed as error:
        sys.exit(str(error))
