"""Flags that several commands share, and what the lab's commands make of them."""

from __future__ import annotations

import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from kibitz.cli.values import parse_settings
from kibitz.engine import InputError, read_pack

if TYPE_CHECKING:
    from kibitz.lab import Job
    from kibitz.lab.crew import Crew

STOPPED = 130
"""The exit status after Ctrl-C."""

AsJson = Annotated[bool, Option("--json", help="Print JSON.")]
GameId = Annotated[str, Argument(metavar="GAME", help="Its id, from `kibitz games`.")]
Bots = Annotated[
    str | None,
    Option(metavar="A,B,…", help="One a player: random, greedy (the default), mcts, mcts:N."),
]
Seed = Annotated[int, Option(help="The same seed gives the same matches.")]
Jobs = Annotated[int | None, Option(help="Processes. By default, one a core.")]
Cluster = Annotated[str | None, Option(metavar="ADDRESS", help="A Dask scheduler to play on.")]
Settings = Annotated[
    list[str] | None, Option("--set", metavar="KEY=VALUE", help="An option of the game.")
]
Pack = Annotated[
    Path | None, Option(help="Your own numbers: a folder, an .xlsx workbook or a .zip.")
]


def job_of(
    game: str,
    games: int,
    bots: str | None,
    seed: int,
    settings: list[str] | None,
    pack: Path | None,
) -> Job:
    """The job that these flags describe, checked."""
    from kibitz.lab import Job
    from kibitz.library import find_game

    players = ["greedy"] * find_game(game).least_players() if bots is None else bots.split(",")
    job = Job(
        game=game,
        games=games,
        bots=tuple(name.strip() for name in players),
        seed=seed,
        options=parse_settings(settings or []),
        pack=read_pack(pack) if pack else None,
        pack_name=str(pack),
    )
    job.open()
    return job


@contextmanager
def crew_of(jobs: int | None, cluster: str | None) -> Iterator[Crew]:
    """A crew that Ctrl-C stops in good order. A second Ctrl-C does not wait for that."""
    from kibitz.lab.crew import Crew
    from kibitz.lab.simulate import Stopped

    def stop(*_: object) -> None:
        crew.stopping.set()
        signal.signal(signal.SIGINT, before)

    with Crew(jobs, cluster) as crew:
        before = signal.signal(signal.SIGINT, stop)
        try:
            yield crew
        except Stopped:
            print("kibitz: Stopped before there was anything to show.", file=sys.stderr)
            raise SystemExit(STOPPED) from None
        finally:
            signal.signal(signal.SIGINT, before)


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """A failure to write the file becomes a message."""
    try:
        yield
    except OSError as error:
        raise InputError("bad_input", f"Cannot write {path}: {error.strerror}.") from None


def check_writable(path: Path | None) -> None:
    """Refuse now a file that could not be written after a long run."""
    if path is None:
        return
    if path.is_dir() or not path.parent.is_dir():
        raise InputError("bad_input", f"Cannot write {path}: name a file in a folder that exists.")
    if not os.access(path if path.exists() else path.parent, os.W_OK):
        raise InputError("bad_input", f"Cannot write {path}: there is no permission to.")
