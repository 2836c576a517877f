"""What people read in the terminal."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from rich import box
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn
from rich.table import Column, Table

from kibitz.library.messages import Messages

if TYPE_CHECKING:
    from kibitz.lab.broken_matches import Stalemates
    from kibitz.lab.comparison import Comparison
    from kibitz.lab.names import Names
    from kibitz.lab.simulate import Run
    from kibitz.lab.skill import Skills
    from kibitz.lab.summary import Average, Standing, Troubles
    from kibitz.lab.tune.result import GoalSummary, TuningSummary

BAR_WIDTH = 24
COLOURS = {"met": "green", "probably met": "green", "unconfirmed": "yellow", "unproven": "yellow"}

console = Console(markup=False, highlight=False, emoji=False)


@contextmanager
def progress_bar(total: int) -> Iterator[Callable[[int], object] | None]:
    """A bar on stderr, if that is a terminal."""
    if not sys.stderr.isatty():
        yield None
        return
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("Playing", total=total)
        yield lambda done: bar.update(task, completed=done)


@contextmanager
def steps_bar() -> Iterator[Callable[[str, int, int], object]]:
    """On stderr: a bar on a terminal, and otherwise a line for each step."""
    if not sys.stderr.isatty():
        yield lambda label, done, total: done == total and sys.stderr.write(f"{label}\n")
        return
    columns = (TextColumn("{task.description}", markup=False), BarColumn(), MofNCompleteColumn())
    with Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("Starting")
        yield lambda label, done, total: bar.update(
            task, description=label, completed=done, total=total
        )


def print_games(games: list[dict[str, Any]]) -> None:
    """A table of the installed games."""
    table = Table("id", "name", "seats", "options", box=box.SIMPLE_HEAD)
    for game in games:
        seats = "-".join(map(str, sorted({game["min_seats"], game["max_seats"]})))
        options = [f"{name}={str(o['default']).lower()}" for name, o in game["options"].items()]
        table.add_row(game["id"], game["name"], seats, "\n".join(options))
    console.print(table)


def print_run(run: Run) -> None:
    """Who won, by faction, bot and seat, and how the matches ended."""
    from kibitz.lab.summary import averages, metric_label
    from kibitz.lab.tally import CHIPS

    game, summary, length = run.job.open(), run.summary, run.tally.length
    messages, games = Messages(game), summary["games"]
    console.print(
        f"{messages.text('game.name', fallback=game.id)}: {games:,} matches of "
        f"{' against '.join(summary['bots'])}, seed {summary['seed']}, {summary['seconds']:.1f} s",
        style="bold",
    )
    unit = summary.get("unit")
    if unit != CHIPS:
        _print_wins(run, messages)
    headings = {"faction": messages.text("game.faction"), "bot": "Bot", "seat": "Seat"}
    for kind, heading in headings.items() if unit else ():
        rows = averages(run.tally, kind, messages)
        if len(rows) > (kind == "bot"):
            _print_averages(heading, str(unit), rows)
    endings = sorted(summary["endings"].items(), key=lambda each: -each[1])
    console.print("Endings: " + ", ".join(f"{name} {n / games:.1%}" for name, n in endings))
    if length.played:
        level = "were not won" if game.cooperative else "had no winner"
        level = "left nobody ahead" if unit == CHIPS else level
        console.print(f"{length.mean():.1f} moves a match; {summary['no_winner']:,} {level}.")
    for name, figure in summary.get("metrics", {}).items():
        value = f"{figure['mean']:.1f}" if "mean" in figure else f"{figure['share']:.1%}"
        console.print(f"{metric_label(name, messages)}: {value}")
    print_skill(summary.get("skill", {}))
    for finding in summary.get("findings", []):
        console.print(f"- {finding}")
    _print_troubles(summary, {"": summary.get("stalemates")})


def print_skill(skills: Skills, under: str = "") -> None:
    """How good the bots are, and what follows if they are poor."""
    from kibitz.lab.skill import are_poor

    for bot, skill in skills.items():
        _say(f"{under}{bot} {skill['text']}.")
    if are_poor(skills):
        _say("Such play says nothing of whether the game is fair. Try --bots expert.", "yellow")


def _print_wins(run: Run, messages: Messages) -> None:
    game, summary = run.job.open(), run.summary
    if "factions" in summary:
        ranked = sorted(summary["factions"].items(), key=lambda each: -each[1]["win_share"])
        factions = {messages.text(f"faction.{name}"): score for name, score in ranked}
        _print_shares(messages.text("game.faction"), factions)
        console.print(_verdict(factions))
    if len(summary["bots"]) > 1 and not game.cooperative:
        _print_shares("Bot", summary["bots"])
    seats = enumerate(summary["seats"], game.refereed)
    _print_shares("Seat", {messages.seat(seat): score for seat, score in seats})


def print_comparison(report: Comparison) -> None:
    """Each measure under A and B, and which of them differ by more than luck."""
    from kibitz.lab.comparison import written

    console.print(
        f"{report['games']:,} pairs of matches, by {', '.join(report['bots'])}", style="bold"
    )
    figures = (Column(name, justify="right") for name in ("A", "B", "B - A", "95% interval"))
    table = Table("", *figures, "", box=box.SIMPLE_HEAD)
    for each in report["measures"]:
        real = each["significant"]
        table.add_row(
            each["label"],
            *(written(each, side) for side in (each["a"], each["b"])),
            written(each, each["difference"], "+"),
            " to ".join(written(each, end, "+") for end in each["ci"]),
            "changed" if real else "",
            style="bold" if real else None,
        )
    console.print(table)
    changed = [each["label"] for each in report["measures"] if each["significant"]]
    allowance = f"allowing for {len(report['measures'])} comparisons"
    if changed:
        console.print(f"Beyond luck, {allowance}: {'; '.join(changed)}.")
    else:
        console.print(f"Nothing differs by more than luck, {allowance}.")
    print_skill(report["a"]["skill"], "Under A, ")
    print_skill(report["b"]["skill"], "Under B, ")
    a, b = report["a"].get("stalemates"), report["b"].get("stalemates")
    _print_troubles(report, {" under A": a, " under B": b})


def print_tuning(summary: TuningSummary, names: Names) -> None:
    """Each goal before and after, and the changes."""
    from kibitz.lab.tune.result import next_try

    _say(f"{names.game}: {summary['trials']} trials, {summary['matches']:,} matches", "bold")
    if summary["bad_trials"]:
        _say(f"{summary['bad_trials']} more were no good. The first: {summary['first_bad_trial']}")
    changed = bool(summary["changes"])
    for goal in summary["goals"]:
        low, high = (_number(end, goal["share"]) for end in goal["range"])
        was = f" (before: {goal['before']})" if changed and "confirmation" in summary else ""
        _say(
            f"\n{goal['name']}, {low} to {high}: {goal['after']}{was}",
            f"bold {COLOURS.get(goal['after'], 'red')}",
        )
        console.print(_figures(goal, ["before", "after"] if changed else ["after"], names))
        if other := goal.get("under_random_play"):
            _say(f"That depends on skill: under random play it is {other}.")
    _say("")
    print_skill(summary["skill"])
    for change in summary["changes"]:
        _say(f"{change['name']}: {change['from']} -> {change['to']}", "bold")
    if changed:
        _say(f"The new pack is in {summary['pack']}, with changes.diff.")
    elif summary["met"]:
        _say("The pack meets the goals as it is, so nothing was written.")
    else:
        _say("No change did better than the pack as it is, so nothing was written.")
    for error, count in summary.get("crashes", {}).items():
        _say(f"{count:,} matches crashed, and are left out: {error}.", "red")
    if endless := summary.get("stalemates"):
        _say(f"{endless:,} of the matches never ended: stalemates, which nobody wins.", "red")
    if summary.get("stopped"):
        _say("Stopped early. This is the best so far; it was picked on these figures.", "yellow")
        return
    if advice := next_try(summary):
        _say(f"Not every goal is met. {advice}", "red")
    confirmation = summary["confirmation"]
    _say(f"The figures are from {confirmation['games']:,} matches that the search never saw:")
    _say(f"  {confirmation['command']}")


def _figures(goal: GoalSummary, columns: list[str], names: Names) -> Table:
    table = Table("", box=None)
    for column in columns:
        table.add_column(column.capitalize() if len(columns) > 1 else "Now", justify="right")
        table.add_column("95% interval", style="dim")
    for name, figures in goal["figures"].items():
        cells = []
        for figure in (figures[column] for column in columns):
            numbers = [figure["value"], *figure["ci"]] if figure else []
            value, *ends = [_number(number, goal["share"]) for number in numbers] or [""]
            cells += [value, " to ".join(ends)]
        table.add_row(names.figure(goal["name"], name), *cells)
    return table


def _number(value: float, share: bool) -> str:
    return f"{value:.1%}" if share else f"{value:,.2f}"


def _print_troubles(summary: Troubles, stalemates: dict[str, Stalemates | None]) -> None:
    """The matches that crashed or never ended, and whether the run was cut short."""
    for crash in summary.get("crashes", []):
        news = f"{crash['count']:,} more crashed: {crash['error']}. See one with:"
        _say(f"{news}\n  {crash['command']}", "red")
    for under, stale in stalemates.items():
        if stale:
            news = f"Stalemate: {stale['count']:,} of the matches{under} never ended. See one with:"
            _say(f"{news}\n  {stale['command']}", "red")
    if summary.get("given_up"):
        console.print("As all of the first were stalemates, the rest were not played.", style="red")
    if summary.get("stopped"):
        console.print("Stopped early: these are the matches that had ended.", style="yellow")


def _verdict(factions: dict[str, Standing]) -> str:
    (name, best), *others = factions.items()
    close = [other for other, score in others if score["ci"][1] >= best["ci"][0]]
    verdict = f"{name} wins most: {best['win_share']:.1%} of its matches."
    return f"{verdict} Too close to call against {', '.join(close)}." if close else verdict


def _print_shares(heading: str, scores: dict[str, Standing]) -> None:
    figures = (Column(name, justify="right") for name in ("Wins", "95% interval", "Played"))
    table = Table(heading, *figures, Column(style="green"), box=box.SIMPLE_HEAD)
    for name, score in scores.items():
        share, (low, high) = score["win_share"], score["ci"]
        interval = f"{low:.1%} to {high:.1%}"
        table.add_row(name, f"{share:.1%}", interval, f"{score['played']:,}", _bar(share))
    console.print(table)


def _print_averages(heading: str, unit: str, rows: list[Average]) -> None:
    names = (f"{unit.capitalize()} a match", "95% interval", "Matches")
    table = Table(heading, *(Column(name, justify="right") for name in names), box=box.SIMPLE_HEAD)
    for row in rows:
        interval = " to ".join(map(row.written, row.interval)) if row.played > 1 else ""
        table.add_row(row.name, row.written(row.mean), interval, f"{row.played:,}")
    console.print(table)


def _say(text: str, style: str | None = None) -> None:
    console.print(text, style=style, soft_wrap=True)


def _bar(share: float) -> str:
    return ("█" if console.encoding.startswith("utf") else "#") * round(share * BAR_WIDTH)
