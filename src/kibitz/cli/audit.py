"""``kibitz audit``."""

from __future__ import annotations

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Exit, Option

from kibitz.cli import flags

if TYPE_CHECKING:
    from kibitz.lab.audit.summary import Conclusions


def audit(
    game: flags.GameId,
    pack: flags.Pack = None,
    encoding: flags.Encoding = None,
    settings: flags.Settings = None,
    seats: Annotated[
        int | None,
        Option(help="Examine only so many, with any referee's. By default, each number."),
    ] = None,
    minutes: Annotated[float, Option(help="About how long it may take.")] = 6.0,
    seed: flags.Seed = 0,
    report: Annotated[
        Path | None, Option(metavar="FILE.html", help="Write findings, tables and replays.")
    ] = None,
    jobs: flags.Jobs = None,
    cluster: flags.Cluster = None,
    as_json: flags.AsJson = False,
) -> None:
    """Train a bot, experiment, and say what is too strong, useless, unreachable or unfair."""
    from kibitz.cli.expert_output import training_listener
    from kibitz.lab.audit import conduct
    from kibitz.lab.audit.summary import Conclusions
    from kibitz.library.saving import check_writable, save_file

    job = flags.job_of(game, 1, flags.experts(game, seats), seed, settings, pack, encoding)
    check_writable(report)
    told: set[tuple[str, int]] = set()

    def progress(stage: str, players: int) -> None:
        if stage == "playing" and (stage, players) not in told:
            told.add((stage, players))
            flags.warn(f"Examining matches of {players} player{'s' * (players > 1)}.")

    with flags.crew_of(game, jobs, cluster) as crew, training_listener() as listener:
        counts = None if seats is None else [len(job.bots)]
        found = Conclusions.of(conduct.audit(job, crew, minutes, counts, progress, listener))
    try:
        if report:
            from kibitz.lab.report.audit_page import write_up_audit

            save_file(report, write_up_audit(found).html.encode())
    finally:
        if as_json:
            print(json.dumps(found.summary(), indent=2))
        else:
            _print(found)
    raise Exit(flags.STOPPED if found.audit.stopped else 0)


def _print(found: Conclusions) -> None:
    from rich import box
    from rich.table import Column, Table

    from kibitz.cli.output import console, print_skill

    summary, wording = found.summary(), found.wording
    console.print(f"Audit of {summary['game']}, in {summary['seconds']:.0f} s", style="bold")
    console.print(f"Pack: {summary['pack']}")
    for sitting in found.audit.sittings:
        print_skill(sitting.run.summary["skill"], f"With {sitting.players}, ")
    if wording:
        figures = (Column(name, justify="right") for name in ("On offer", "Picked", "Worth"))
        table = Table("", "", *figures, box=box.SIMPLE_HEAD, caption=f"Worth is in {wording.unit}.")
        for thing in found.things:
            picked = "" if thing.pick_rate is None else f"{thing.pick_rate:.0%}"
            worth = wording.amount(thing.without) if thing.without.is_known else ""
            table.add_row(
                wording.kind(thing), wording.name(thing), f"{thing.offered:.0%}", picked, worth
            )
        console.print(table)
    for each in summary["findings"]:
        console.print(f"\n{each['text']}", style="bold")
        console.print(f"{each['evidence']}\nTry: {each['advice']}")
        if each["replay"] and each["kind"] != "crash":
            console.print(f"See it: {each['replay']}", style="dim", soft_wrap=True)
    if not summary["findings"]:
        console.print(f"\n{found.doubt() or 'Nothing stands out'}.", style="bold")
    console.print("\nNot examined:", style="bold")
    for line in summary["not_examined"]:
        console.print(f"- {line}")
