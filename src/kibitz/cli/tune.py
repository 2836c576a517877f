"""``kibitz tune``."""

import json
import os
from pathlib import Path
from typing import Annotated

from typer import Exit, Option

from kibitz.cli import flags
from kibitz.engine import InputError


def tune(
    game: flags.GameId,
    vary: Annotated[
        list[str] | None,
        Option(
            metavar="NAME=RANGE",
            help="TABLE.ROW.COLUMN or a key of pack.toml, with * for any; "
            "then 10..30, 0..50/5, +-2 or +-20%.",
        ),
    ] = None,
    goal: Annotated[
        list[str] | None,
        Option(
            metavar="NAME[=LOW..HIGH]",
            help="factions, matchups, seats, wins, moves, or a metric of the game. "
            "By default, factions and seats.",
        ),
    ] = None,
    out: Annotated[
        Path | None, Option(metavar="FOLDER", help="A new folder. By default, GAME-tuned.")
    ] = None,
    trials: Annotated[int, Option(help="How many packs to try.")] = 60,
    games: Annotated[int, Option(help="Matches for each trial.")] = 1000,
    confirm: Annotated[
        int | None, Option(help="Fresh matches to confirm with. By default, ten trials' worth.")
    ] = None,
    bots: flags.Bots = None,
    seed: flags.Seed = 0,
    jobs: flags.Jobs = None,
    settings: flags.Settings = None,
    pack: flags.Pack = None,
    encoding: flags.Encoding = None,
    cluster: flags.Cluster = None,
    as_json: flags.AsJson = False,
) -> None:
    """Search for a small change to a pack that meets your goals, and write it as a new pack."""
    from kibitz.cli.output import print_tuning, steps_bar
    from kibitz.lab import tune as tuner
    from kibitz.lab.names import Names
    from kibitz.lab.tune.goals import read_goals
    from kibitz.lab.tune.knobs import read_knobs

    job = flags.job_of(game, games, bots, seed, settings, pack, encoding)
    if out is not None and os.path.lexists(out):
        raise InputError("bad_input", f"{out} exists already. Name a new folder with --out.")
    out = out or Path(f"{game}-tuned")
    if not out.parent.is_dir() or not os.access(out.parent, os.W_OK):
        raise InputError("bad_input", f"Cannot make {out}: its folder must exist and be writable.")
    read_knobs(job.open(), vary or [])  # a mistake in these is not to wait for a training
    read_goals(goal or [])
    with flags.crew_of(game, jobs, cluster) as crew:
        job, effort = (
            flags.trained(job, crew, bots is not None),
            tuner.Effort(trials, games, confirm),
        )
        with steps_bar() as progress:
            tuning = tuner.tune(job, vary or [], goal or [], effort, crew, progress)
    folder = None
    if tuning.changes():
        try:
            folder = tuning.write(pack or job.open().folder() / "pack", out)
        except (OSError, InputError) as error:
            problem = f"{error} These are the changes:"
            raise InputError("bad_input", problem, tuning.diff()) from None
    summary = tuning.summary(folder)
    if as_json:
        print(json.dumps(summary, indent=2))
    else:
        print_tuning(summary, Names(job.open()))
    raise Exit(0 if tuning.confirmed else flags.STOPPED)
