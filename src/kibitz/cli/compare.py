"""``kibitz compare``."""

import json
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from typer import Exit, Option

from kibitz.cli import flags
from kibitz.errors import RunFailed

SECONDS_ON_CARDS = 45.0
"""For each pack."""
EFFECTS = {"better": "Better. ", "worse": "Worse. "}


def compare(
    game: flags.GameId,
    pack: Annotated[Path | None, Option(help="A's numbers, and B's unless it has its own.")] = None,
    pack_b: Annotated[Path | None, Option(help="B's numbers.")] = None,
    encoding: flags.Encoding = None,
    settings: Annotated[
        list[str] | None, Option("--set", metavar="KEY=VALUE", help="An option, for both.")
    ] = None,
    settings_b: Annotated[
        list[str] | None, Option("--set-b", metavar="KEY=VALUE", help="An option, for B alone.")
    ] = None,
    games: Annotated[int, Option(help="How many pairs of matches.")] = 1000,
    bots: flags.Bots = None,
    seed: flags.Seed = 0,
    seed_b: Annotated[int | None, Option(help="Another seed for B, to see what luck does.")] = None,
    report: Annotated[
        Path | None,
        Option(metavar="FILE.html", help="Also experiment on the changed cards, and write it up."),
    ] = None,
    jobs: flags.Jobs = None,
    cluster: flags.Cluster = None,
    as_json: flags.AsJson = False,
) -> None:
    """Play the same matches under two packs or sets of options, A and B, and say what changed."""
    from kibitz.cli.output import console, print_comparison, progress_bar
    from kibitz.kit.pack_changes import changes_in_words
    from kibitz.lab import comparison, improvement
    from kibitz.lab.simulate import Stopped
    from kibitz.library.saving import check_writable, save_file

    a = flags.job_of(
        game, games, bots, seed, settings, pack, encoding if pack or not pack_b else None
    )
    changed = [*(settings or []), *(settings_b or [])]
    b = flags.job_of(
        game, games, bots, seed if seed_b is None else seed_b, changed, pack_b or pack, encoding
    )
    check_writable(report)
    with flags.crew_of(game, jobs, cluster) as crew:
        a, b = (flags.trained(each, crew, bots is not None) for each in (a, b))
        if a.bots != b.bots:  # the rules failed in one side's training
            a, b = (replace(each, bots=("greedy",) * len(a.bots)) for each in (a, b))
        with progress_bar(games) as progress:
            compared = comparison.compare(a, b, crew, progress)
        focus = improvement.changed_rows(a, b) if report else []
        cards: list[improvement.ChangedCard] | None = None if focus else []
        with suppress(Stopped, RunFailed):  # the comparison stands without them
            if focus:
                experts = (replace(each, bots=("expert",) * len(a.bots)) for each in (a, b))
                before, after = (flags.trained(each, crew) for each in experts)
                cards = improvement.changed_cards(before, after, focus, crew, SECONDS_ON_CARDS)
    answer = improvement.answer_to(compared, cards, b)
    try:
        if report:
            from kibitz.lab.report.improvement_page import write_up_improvement

            changes = changes_in_words(a.open(), b.open())
            save_file(
                report, write_up_improvement(a, b, changes, compared, cards, answer).html.encode()
            )
    finally:
        if as_json:
            print(json.dumps({**compared, "answer": answer}, indent=2))
        else:
            print_comparison(compared)
            if a == b:
                print("A and B are the same. Say how B differs, with --pack-b or --set-b.")
            else:
                console.print(f"Did it help? {answer['text']}", style="bold")
                for reason in answer["reasons"]:
                    console.print(f"- {EFFECTS.get(reason['effect'], '')}{reason['text']}")
    raise Exit(flags.STOPPED if crew.stopping.is_set() else 0)
