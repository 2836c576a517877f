"""``kibitz sim``."""

import json
from contextlib import closing
from pathlib import Path
from typing import Annotated

from typer import Exit, Option

from kibitz.cli import flags
from kibitz.engine import InputError


def sim(
    game: flags.GameId,
    games: Annotated[int, Option(help="How many matches.")] = 1000,
    bots: flags.Bots = None,
    seed: flags.Seed = 0,
    jobs: flags.Jobs = None,
    settings: flags.Settings = None,
    pack: flags.Pack = None,
    encoding: flags.Encoding = None,
    cluster: flags.Cluster = None,
    as_json: flags.AsJson = False,
    report: Annotated[
        Path | None, Option(metavar="FILE.html", help="Write findings, charts and replays.")
    ] = None,
    ladder: Annotated[
        int, Option(min=0, help="Matches for each rung of the report's skill ladder.")
    ] = 60,
    csv: Annotated[Path | None, Option(metavar="FILE.csv", help="Write a row a match.")] = None,
    match: Annotated[
        int | None, Option(help="Play just the match with this number, and tell it in words.")
    ] = None,
) -> None:
    """Have bots play many matches, and say who wins."""
    from kibitz.cli.output import print_run, progress_bar
    from kibitz.lab.job import MOST_GAMES
    from kibitz.lab.rows import Rows
    from kibitz.lab.simulate import run, with_skill
    from kibitz.lab.study import matches_in_study, study
    from kibitz.library.saving import check_writable, save_file

    job = flags.job_of(game, games, bots, seed, settings, pack, encoding)
    if match is not None:
        from kibitz.lab.replays import tell

        if report or csv or as_json:
            problem = "--match only tells a match. Leave out --report, --csv and --json."
            raise InputError("bad_input", problem)
        if not 0 <= match < MOST_GAMES:
            raise InputError("bad_input", f"Matches are numbered from 0 to {MOST_GAMES - 1:,}.")
        with flags.crew_of(game, jobs, cluster) as crew:
            job = flags.trained(flags.with_any_draft(job), crew, bots is not None)
        return tell(job, match, print)
    for path in (report, csv):
        check_writable(path)
    if report and csv and report.resolve() == csv.resolve():
        raise InputError("bad_input", "Give --report and --csv a file each.")
    with closing(Rows()) as rows, flags.crew_of(game, jobs, cluster) as crew:
        job, keep_rows = flags.trained(job, crew, bots is not None), rows.keep if csv else None
        with progress_bar(matches_in_study(job, ladder) if report else games) as progress:
            if report:
                from kibitz.lab.report import write_up

                studied = study(job, crew, ladder, progress, keep_rows)
                played, written = studied.run, write_up(studied)
                played.summary["findings"] = written.findings
            else:
                played = with_skill(run(job, crew, progress, keep_rows=keep_rows), crew)
        try:
            if report:
                save_file(report, written.html.encode())
            if csv:
                rows.write(csv)
        finally:
            if as_json:
                print(json.dumps(played.summary, indent=2))
            else:
                print_run(played)
    raise Exit(flags.STOPPED if crew.stopping.is_set() else 0)
