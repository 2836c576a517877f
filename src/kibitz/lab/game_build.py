"""A designer's game, compiled unasked for a long run of the lab."""

import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import kibitz
from kibitz.bots.expert.cache import cache_folder
from kibitz.builds import Build, may_compile
from kibitz.library.games import source_of

KIBITZ = Path(kibitz.__file__).parent
LONG_SECONDS = 20.0
"""A run that has lasted this long starts the compiler."""
LOOK_SECONDS = 1.0


class GameBuild:
    """A crew asks it for the ``folder`` between batches."""

    def __init__(self, game_id: str, package: Path, say: Callable[[str], object]) -> None:
        self._game_id, self._package, self._say = game_id, package, say
        self._files = self._listing()
        self._build = Build(cache_folder().with_name("builds"), [KIBITZ, package])
        self._began = self._due = time.monotonic()
        self._compiler: subprocess.Popen[bytes] | None = None
        self._folder: Path | None = None

    def folder(self, niceness: int) -> Path | None:
        """The build to play with, once there is one.

        The compiler is as nice as the workers. Any nicer, and it would get no core until the end.
        """
        if time.monotonic() >= self._due:
            self._due = float("inf")
            with suppress(OSError):  # the cache may be read-only, or have just been deleted
                self._look(niceness)
        return self._folder

    def give_up(self) -> None:
        """Play without it from now on."""
        self._folder = None
        self._say(f"{self._game_id} failed while compiled, so it goes on interpreted.")

    def _look(self, niceness: int) -> None:
        now, game = time.monotonic(), self._game_id
        is_long = now >= self._began + LONG_SECONDS
        if self._build.is_ready():
            if self._listing() == self._files:  # or new workers would play an edit, in mid-run
                self._build.folder.touch()
                self._folder = self._build.folder
                if self._compiler:
                    self._say(f"{game} is now compiled. Its results are the same, only sooner.")
        elif is_long and self._build.has_failed():
            self._say(f"{game} would be faster compiled. {self._build.failure} says why it is not.")
        else:
            if is_long and self._compiler is None:
                self._compiler = self._build.start(Path(sys.executable), niceness, game)
                if self._compiler:
                    self._say(f"Compiling {game} in the background, for this run and later ones.")
            self._due = now + LOOK_SECONDS

    def _listing(self) -> dict[Path, int]:
        paths = (path for folder in (KIBITZ, self._package) for path in folder.rglob("*.*"))
        return {
            path: path.stat().st_mtime_ns
            for path in paths
            if path.suffix != ".pyc" and path.is_file()
        }


def build_for(game_id: str, say: Callable[[str], object]) -> GameBuild | None:
    """None for one of our own games, for one that is compiled already, or with no compiler."""
    package = source_of(game_id)
    if package is None or not package.is_dir() or package.is_relative_to(KIBITZ):
        return None
    if not may_compile() or any(path.suffix in (".so", ".pyd") for path in package.rglob("*")):
        return None
    try:
        return GameBuild(game_id, package, say)
    except OSError:  # a file cannot be read
        return None
