"""Flags that several commands share, and what the lab's commands make of them."""

from __future__ import annotations

import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from kibitz.cli.values import parse_settings
from kibitz.engine import InputError
from kibitz.engine.packs import PackFiles, parse_pack
from kibitz.packs.files import read_path

if TYPE_CHECKING:
    from kibitz.lab import Job
    from kibitz.lab.crew import Crew

STOPPED = 130
"""The exit status after Ctrl-C."""

AsJson = Annotated[bool, Option("--json", help="Print JSON.")]
GameId = Annotated[str, Argument(metavar="GAME", help="Its id, from `kibitz games`.")]
Bots = Annotated[
    str | None,
    Option(
        metavar="A,B,…",
        help="One a player: random, greedy, mcts[:N], expert[:N], or a strategy. By default, "
        "greedy if the game's heuristic suggests moves, and otherwise expert.",
    ),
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
Database = Annotated[
    str | None, Option(metavar="PATH_OR_URL", help="By default, a file in your data folder.")
]
Encoding = Annotated[
    str | None,
    Option(metavar="NAME", help="Of a pack's files that are not Unicode, such as windows-1250."),
]


def warn(line: str) -> None:
    """Say something on stderr."""
    print(f"kibitz: {line}", file=sys.stderr)


def location_of(db: str | None) -> str:
    """Where ``--db`` says that the database is."""
    from kibitz.storage.database import default_location

    return default_location() if db is None else db


def pack_of(
    game: str, path: Path | None, encoding: str | None, tell: Callable[[str], object] = warn
) -> PackFiles | None:
    """The files at ``--pack``, checked. It tells what was guessed or passed over.

    With no path, the game's own are checked likewise: its author edits them as anybody would.
    """
    from kibitz.library.games import check_given, find_game

    found = find_game(game)
    if path is None:
        if encoding:
            raise InputError("bad_input", "--encoding is for the files of a --pack. Name one.")
        if (own := found.folder() / "pack").is_dir():
            parse_pack(found.pack_type, read_path(own))
        return None
    files = read_path(path, encoding)
    recoded = [f"{each} If that is wrong, name another with --encoding." for each in files.recoded]
    try:
        check_given(game, files)
    except InputError as error:
        raise InputError(error.code, *error.problems, *recoded) from None
    unread = f"Not read, as {game} has no such table: {', '.join(files.unread)}."
    for line in (*recoded, *[unread] * bool(files.unread), *files.notices):
        tell(line)
    return dict(files)


def job_of(
    game: str,
    games: int,
    bots: str | None,
    seed: int,
    settings: list[str] | None,
    pack: Path | None,
    encoding: str | None,
) -> Job:
    """The job that these flags describe, checked."""
    from kibitz.lab import Job
    from kibitz.lab.skill import usual_bot
    from kibitz.library import open_game

    options, files = parse_settings(settings or []), pack_of(game, pack, encoding)
    opened = open_game(game, options, files)
    players = [usual_bot(opened)] * opened.least_players() if bots is None else bots.split(",")
    job = Job(
        game=game,
        games=games,
        bots=tuple(name.strip() for name in players),
        seed=seed,
        options=options,
        pack=files,
        pack_name=str(pack),
        encoding=encoding,
    )
    job.open()
    return job


def experts(game: str, seats: int | None) -> str:
    """The ``--bots`` that put one in each player's seat. By default, of the fewest."""
    from kibitz.library import find_game

    found = find_game(game)
    fewest = found.least_players() + found.refereed
    if not fewest <= (seats := fewest if seats is None else seats) <= found.max_seats:
        span = " to ".join(map(str, sorted({fewest, found.max_seats})))
        raise InputError("bad_seats", f"{game} is played by bots with {span} seats, not {seats}.")
    return ",".join(["expert"] * (seats - found.refereed))


@contextmanager
def crew_of(game: str, jobs: int | None, cluster: str | None) -> Iterator[Crew]:
    """A crew that Ctrl-C stops in good order. A second Ctrl-C does not wait for that."""
    from kibitz.lab.crew import Crew
    from kibitz.lab.game_build import build_for
    from kibitz.lab.simulate import Stopped

    def stop(*_: object) -> None:
        signal.signal(signal.SIGINT, before)
        crew.interrupt()

    with Crew(jobs, cluster, build=build_for(game, warn)) as crew:
        before = signal.signal(signal.SIGINT, stop)
        try:
            yield crew
        except Stopped:
            warn("Stopped before there was anything to show.")
            raise SystemExit(STOPPED) from None
        finally:
            signal.signal(signal.SIGINT, before)


def trained(job: Job, crew: Crew, asked_for: bool = True) -> Job:
    """The job with the file for any ``expert`` bot. Any training shows how it goes.

    ``greedy`` may stand in for one that nobody ``asked_for``.
    """
    from kibitz.bots.specs import is_expert

    if not any(map(is_expert, job.bots)):
        return job
    from kibitz.cli.expert_output import training_listener
    from kibitz.lab.training.train import with_expert, with_expert_or_greedy

    with training_listener() as listener:
        return (with_expert if asked_for else with_expert_or_greedy)(job, crew, listener)


def with_any_draft(job: Job) -> Job:
    """The job with the brief expert of an audit, if it has one and no better."""
    from kibitz.bots.expert import cache

    game, players = job.open(), len(job.bots)
    found = (cache.find_expert(game, players, warn, mark) for mark in ("", cache.DRAFT))
    return replace(job, expert=next(filter(None, found), None)) if "expert" in job.bots else job
