"""``kibitz serve --reload``: the server in a process of its own, started again after each edit."""

import signal
import subprocess
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from watchfiles import watch

from kibitz.kit.places import shortened
from kibitz.library.games import game_ids, source_of

WATCHED = {".py", ".csv", ".toml", ".po", ".js", ".css", ".svg"}
STOP_SECONDS = 10
LOAD_SECONDS = 60
POLL_MILLISECONDS = 500


def serve_reloading() -> None:
    """Run this command line without ``--reload``, and again whenever a game's files change.

    An edit that keeps a game from loading is reported, and the server goes on as it was.
    """
    command = [sys.executable, "-m", "kibitz", *(w for w in sys.argv[1:] if w != "--reload")]
    owners = {(path, game_id) for game_id in game_ids() for path in _paths_of(game_id)}
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    server: subprocess.Popen[bytes] | None = None
    try:
        for files in _edits({path for path, _ in owners}):
            if server is None:  # only once the watch has begun, so that no edit is missed
                server = subprocess.Popen(command)  # noqa: S603
                _say("Watching the games' rules, packs and words.")
            elif server.poll() is not None:
                sys.exit(server.returncode)
            elif files:
                _say(f"Changed: {', '.join(str(shortened(file)) for file in files)}")
                edited = {game for path, game in owners for f in files if f.is_relative_to(path)}
                if problem := _problem(sorted(edited)):
                    _say(f"{problem}\nThe server goes on as it was. Mend that, and save again.")
                    continue
                _stop(server)
                _say("Reloading. Refresh the page for new words; start a table for a new pack.")
                server = subprocess.Popen(command)  # noqa: S603
    except KeyboardInterrupt:
        pass
    finally:
        if server is not None:
            _stop(server)


def _paths_of(game_id: str) -> list[Path]:
    source = source_of(game_id)
    if source is None:
        return []
    beside = [source.with_name(name) for name in ("pack", "locale", "web") if source.is_file()]
    return [path.resolve() for path in (source, *beside) if path.exists()]


def _edits(paths: set[Path]) -> Iterator[list[Path]]:
    """The files of each save, and twice a second none."""
    folders = {path if path.is_dir() else path.parent for path in paths}  # editors replace files
    for changes in watch(*folders, rust_timeout=POLL_MILLISECONDS, yield_on_timeout=True):
        files = {Path(name) for _, name in changes}
        yield sorted(
            file
            for file in files
            if file.suffix.lower() in WATCHED
            and not file.name.startswith(".")
            and any(file.is_relative_to(path) for path in paths)
        )


def _problem(games: list[str]) -> str | None:
    command = [sys.executable, "-m", "kibitz.kit.loading", *games]
    try:
        done = subprocess.run(command, capture_output=True, errors="replace", timeout=LOAD_SECONDS)  # noqa: S603
    except subprocess.TimeoutExpired:
        return f"{', '.join(games)} had not set up a match after {LOAD_SECONDS} seconds."
    return (done.stderr.strip() or "The game cannot be loaded.") if done.returncode else None


def _stop(server: subprocess.Popen[bytes]) -> None:
    server.terminate()
    with suppress(subprocess.TimeoutExpired):
        server.wait(STOP_SECONDS)
    server.kill()
    server.wait()


def _say(news: str) -> None:
    print(news, file=sys.stderr, flush=True)
