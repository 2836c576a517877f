"""``kibitz train`` and ``kibitz solve``."""

import json
from pathlib import Path
from typing import Annotated

from typer import Exit, Option

from kibitz.cli import flags

Seats = Annotated[
    int | None, Option(help="How many, with any referee's. By default, the fewest that can play.")
]


def train(
    game: flags.GameId,
    pack: flags.Pack = None,
    encoding: flags.Encoding = None,
    settings: flags.Settings = None,
    seats: Seats = None,
    seed: flags.Seed = 0,
    matches: Annotated[
        int | None, Option(min=1, help="Play so many, and not only until it no longer gains.")
    ] = None,
    minutes: Annotated[float, Option(help="Stop within so long, whatever is left to do.")] = 5.0,
    afresh: Annotated[
        bool, Option("--afresh", help="Do not go on from what was learnt before.")
    ] = False,
    into: Annotated[
        Path | None, Option(metavar="FOLDER", help="For the file, such as a game's own trained/.")
    ] = None,
    jobs: flags.Jobs = None,
    cluster: flags.Cluster = None,
    as_json: flags.AsJson = False,
) -> None:
    """Make a game's expert bot, by solving the game or by self-play, and say how good it is."""
    from kibitz.cli.expert_output import print_training, training_listener
    from kibitz.lab.training import train as training

    job = flags.job_of(game, 1, flags.experts(game, seats), seed, settings, pack, encoding)
    with flags.crew_of(game, jobs, cluster) as crew, training_listener() as listener:
        done = training.train(job, crew, training.Plan(matches, minutes, afresh, into), listener)
    if as_json:
        print(json.dumps(done, indent=2))
    else:
        print_training(done, job.open())
    raise Exit(flags.STOPPED if crew.stopping.is_set() else 0 if "file" in done else 1)


def solve(
    game: flags.GameId,
    pack: flags.Pack = None,
    encoding: flags.Encoding = None,
    settings: flags.Settings = None,
    seats: Seats = None,
    as_json: flags.AsJson = False,
) -> None:
    """Work out the best play of a small game, and what each seat then wins."""
    from kibitz.cli.expert_output import print_solution
    from kibitz.lab.solving.solve import solve_and_keep

    job = flags.job_of(game, 1, flags.experts(game, seats), 0, settings, pack, encoding)
    solution = solve_and_keep(job.open(), len(job.bots), flags.warn)
    if as_json:
        print(json.dumps(solution, indent=2))
    else:
        print_solution(solution, job.open())
