"""``kibitz people``."""

import json
from contextlib import suppress
from dataclasses import asdict, replace
from pathlib import Path
from typing import Annotated

from typer import Option

from kibitz.cli import flags
from kibitz.engine import InputError


def people(
    game: flags.GameId,
    pack: flags.Pack = None,
    pack_id: Annotated[
        str | None, Option(metavar="ID", help="An uploaded pack, by the start of its id.")
    ] = None,
    encoding: flags.Encoding = None,
    db: flags.Database = None,
    games: Annotated[int, Option(min=0, help="Matches of bots, to set beside them.")] = 1000,
    report: Annotated[
        Path | None, Option(metavar="FILE.html", help="Write the report, with ratings and remarks.")
    ] = None,
    jobs: flags.Jobs = None,
    as_json: flags.AsJson = False,
) -> None:
    """Report on the matches that people have finished on a pack, beside those of bots."""
    from kibitz.cli.output import console, print_run, progress_bar
    from kibitz.lab.report.people_page import write_up_people
    from kibitz.lab.study import study
    from kibitz.library.saving import check_writable, save_file
    from kibitz.storage.database import open_database
    from kibitz.web.lab.played_tables import peoples_play

    check_writable(report)
    open_database(location := flags.location_of(db), create=False).dispose()
    ids = _packs_meant(location, game, pack, pack_id, encoding)
    name = "an uploaded pack" if pack_id else str(pack or "the game's own")
    played, bots = peoples_play(location, game, ids, name), None
    if games:
        with flags.crew_of(game, jobs, None) as crew:
            job = flags.trained(replace(played.run.job, games=games), crew, asked_for=False)
            with progress_bar(games) as progress:
                bots = study(job, crew, 0, progress)
    written = write_up_people(played, bots)
    if report:
        save_file(report, written.html.encode())
    if as_json:
        found = {"people": played.run.summary, "bots": bots and bots.run.summary}
        ratings = [asdict(each) for each in played.ratings]
        print(json.dumps(found | {"ratings": ratings, "findings": written.findings}, indent=2))
        return
    for each in (played.run, *([bots.run] if bots else [])):
        print_run(each)
        console.print()
    for line in written.findings:
        console.print(f"- {line}")
    for rating in played.ratings:
        if rating.remark:
            remark = "".join(each if each.isprintable() else " " for each in rating.remark)
            console.print(f"{rating.stars} of 5: {remark}")


def _packs_meant(
    location: str, game: str, path: Path | None, start: str | None, encoding: str | None
) -> list[str]:
    """With no id: all that have the same values as the given pack, or as the game's own."""
    from kibitz.kit.pack_changes import changes
    from kibitz.library import open_game
    from kibitz.web.lab.played_tables import packs_in_play

    if path and start:
        raise InputError("bad_input", "Give --pack or --pack-id, and not both.")
    wanted = open_game(game, pack=flags.pack_of(game, path, encoding))
    stored = packs_in_play(location, game)
    if start is None:
        ids = []
        for each, files, _ in stored:
            with suppress(InputError):  # today's rules may not take an old pack
                ids += [] if changes(wanted, open_game(game, pack=files)) else [each]
    else:
        ids = [each for each, _, _ in stored if each.startswith(start.strip().removeprefix("#"))]
    if ids and (start is None or len(ids) == 1):
        return ids
    listed = [f"--pack-id {each[:8]} has {count:,}." for each, _, count in stored[:20]]
    problem = "Several packs' ids begin so." if ids else f"No table of {game} is on that pack."
    raise InputError("bad_input", problem, *listed)
