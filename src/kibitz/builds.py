"""Compiled modules that are kept apart from their source, and are made in the background.

A build is named for the Python files that it was made from, so an edit is never hidden by one.
This needs no library, as ``./run`` uses it before any is installed.
"""

import hashlib
import os
import shlex
import shutil
import sqlite3
import subprocess
import sys
import sysconfig
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from importlib.machinery import EXTENSION_SUFFIXES, ModuleSpec
from importlib.util import spec_from_file_location
from pathlib import Path

IN_USE = "KIBITZ_BUILD"
"""The variable that names the build for a process, and so for its children."""
RETRY_SECONDS = 24 * 3600
"""A build that failed is tried again after this, as it may only have lacked the network."""
KEPT = 6


class Build:
    """What these packages compile to, as they are now. It may be yet to be made."""

    def __init__(self, home: Path, packages: Iterable[Path]) -> None:
        digest = hashlib.sha256(sys.version.encode())
        for package in packages:
            for path in sorted(filter(Path.is_file, package.rglob("*.py"))):  # no dangling link
                digest.update(f"{path.relative_to(package.parent)}\0".encode() + path.read_bytes())
        self.folder = home / digest.hexdigest()[:20]
        self.lock = home / "lock"
        """One build is made at a time."""
        self.failure = self.folder.with_suffix(".failed")
        """Says why it could not be made."""

    def is_ready(self) -> bool:
        """Its folder appears whole, or not at all."""
        return self.folder.is_dir()

    def has_failed(self) -> bool:
        """Whether making it did, lately."""
        return self.failure.is_file() and time.time() < self.failure.stat().st_mtime + RETRY_SECONDS

    def start(self, python: Path, niceness: int, game: str = "") -> subprocess.Popen[bytes] | None:
        """Make it in a process that outlives this one, unless some build is being made."""
        with locked(self.lock, wait=False) as is_free:
            if not is_free:
                return None
        command = [python, "-m", "kibitz.kit.background_build", self.folder, niceness, game]
        quiet, flags = subprocess.DEVNULL, 0
        if sys.platform == "win32":
            flags = subprocess.CREATE_NO_WINDOW | (
                subprocess.IDLE_PRIORITY_CLASS if niceness else 0
            )
        return subprocess.Popen(  # noqa: S603
            [str(word) for word in command],
            stdin=quiet,
            stdout=quiet,
            stderr=quiet,
            env=os.environ | {IN_USE: ""},
            process_group=0 if os.name == "posix" else None,  # out of Ctrl-C's way
            creationflags=flags,
        )

    def remove_old_ones(self) -> None:
        """Keep those that were used last, as a process may still be running on one."""
        others = [path for path in self.folder.parent.iterdir() if path != self.lock]
        for path in sorted(others, key=lambda each: each.stat().st_mtime)[:-KEPT]:
            if path.is_dir():
                shutil.rmtree(path, ignore_errors=True)
            else:
                path.unlink()


@contextmanager
def locked(path: Path, wait: bool = True) -> Iterator[bool]:
    """Whether this process holds the lock. SQLite's works on any system, and ends with a crash."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with closing(sqlite3.connect(path, timeout=0.2)) as db:
        while not (is_held := _take(db)) and wait:
            pass
        yield is_held


def _take(db: sqlite3.Connection) -> bool:
    try:
        db.execute("PRAGMA journal_mode = OFF")
        db.execute("BEGIN EXCLUSIVE")
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise
        return False
    return True


def lack_of_compiler() -> str | None:
    """What is missing, if anything."""
    if sys.platform == "win32":
        studio = Path(os.environ.get("PROGRAMFILES(X86)", ""), "Microsoft Visual Studio")
        return None if studio.is_dir() else "There is no C compiler: install Visual C++."
    compiler = shlex.split(os.environ.get("CC") or sysconfig.get_config_var("CC") or "cc")[0]
    if shutil.which(compiler) is None or _is_a_stub(compiler):
        return (
            f'There is no C compiler: "{compiler}" was not found. Install one, with '
            "`apt install build-essential` or `xcode-select --install`, or name one in $CC."
        )
    if not Path(sysconfig.get_path("include"), "Python.h").is_file():
        return "Python's C headers are missing. On Debian: `apt install python3-dev`."
    return None


def _is_a_stub(compiler: str) -> bool:
    """Every Mac has these, and without the developer tools they only open a dialog."""
    if sys.platform != "darwin" or not (shutil.which(compiler) or "").startswith("/usr/bin/"):
        return False
    return subprocess.run(["/usr/bin/xcode-select", "-p"], capture_output=True).returncode != 0


def may_compile() -> bool:
    """Whether builds are wanted, and can be made."""
    return os.environ.get("KIBITZ_COMPILE") != "0" and lack_of_compiler() is None


class _Finder:
    """Imports a module from a build that has it. All else, data too, comes from the source."""

    folder: Path | None = None
    is_a_games = False

    @classmethod
    def find_spec(cls, name: str, path: Sequence[str] | None, *_: object) -> ModuleSpec | None:
        if cls.folder is None:
            return None
        file = cls.folder / f"{name.replace('.', os.sep)}{EXTENSION_SUFFIXES[0]}"
        return spec_from_file_location(name, file) if file.is_file() else None


def use(folder: Path, is_a_games: bool = False) -> None:
    """Import from this build. Two cannot be mixed, so it is too late once the engine is in."""
    if "kibitz.engine" not in sys.modules and folder.is_dir():
        _Finder.folder, _Finder.is_a_games = folder, is_a_games
        if _Finder not in sys.meta_path:
            sys.meta_path.insert(0, _Finder)


def use_kibitzs_own() -> None:
    """That which the environment names, unless the source has been edited since it was named."""
    folder = Path(os.environ[IN_USE])
    if Build(folder.parent, [Path(__file__).parent]).folder == folder:
        use(folder)


class DoubtfulBuild(BaseException):
    """A designer's rules failed while compiled, perhaps only for a value of an undeclared type."""


def doubt() -> None:
    """Call this before blaming the rules for an error. The work is then done again without."""
    if _Finder.is_a_games:
        raise DoubtfulBuild


@contextmanager
def errors_ignored() -> Iterator[None]:
    """Where rules may fairly raise anything, but for the error that compiled code adds."""
    try:
        yield
    except TypeError:
        doubt()
    except Exception:  # noqa: BLE001, S110
        pass
