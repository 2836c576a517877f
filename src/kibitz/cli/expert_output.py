"""What people read of a training or a solution."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from rich import box
from rich.console import Console
from rich.progress import Progress, SpinnerColumn, TextColumn, TimeElapsedColumn
from rich.table import Column, Table

from kibitz.cli.output import console
from kibitz.library.messages import Messages

if TYPE_CHECKING:
    from kibitz.lab.solving.solve import SolutionSummary
    from kibitz.lab.summary import Standing
    from kibitz.lab.training.rounds import Course
    from kibitz.lab.training.train import Listener, Training
    from kibitz.library.games import AnyGame

ENDINGS = {
    "no_gain": "It stopped as it was no longer gaining.",
    "matches": "It stopped after the matches that were asked for.",
    "time": "It stopped as time was up. Run it again, or give more --minutes, to go on.",
    "stopped": "It was stopped, so it is not played yet. Run it again to go on from here.",
}


@contextmanager
def training_listener() -> Iterator[Listener]:
    """On stderr: a line for each check, and on a terminal a count of the matches."""
    from kibitz.lab.training.train import Listener

    errors = Console(stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True)
    columns = (SpinnerColumn(), TextColumn("{task.description}"), TimeElapsedColumn())
    told = 0

    def report(course: Course) -> None:
        nonlocal told
        bar.update(task, description=f"Learning: {course.matches:,} matches", visible=True)
        for check in course.checks[told:]:
            errors.print(
                f"After {check.matches:,} matches it wins {check.gain:+.1%} "
                f"(give or take {2 * check.error:.1%}) over its best self before."
            )
        told = len(course.checks)

    with Progress(*columns, console=errors, transient=True, disable=not errors.is_terminal) as bar:
        task = bar.add_task("", visible=False)
        yield Listener(lambda line: errors.print(f"kibitz: {line}"), report)


def print_solution(solution: SolutionSummary, game: AnyGame) -> None:
    """What each seat may expect, and how near that is to perfect play."""
    messages, chips = Messages(game), solution.get("chips")
    kind = "positions" if solution["method"] == "value_iteration" else "situations to decide in"
    console.print(
        f"{messages.text('game.name', fallback=game.id)} is solved: "
        f"{solution['positions']:,} {kind}.",
        style="bold",
    )
    heading = Column("Chips a match" if chips else "Wins", justify="right")
    table = Table("Seat", heading, box=box.SIMPLE_HEAD)
    for seat, value in enumerate(solution["values"]):
        table.add_row(
            messages.seat(seat), f"{chips['values'][seat]:+.4f}" if chips else f"{value:.2%}"
        )
    console.print(table)
    gain = f"{chips['exploitability']:.4f} chips" if chips else f"{solution['exploitability']:.3%}"
    console.print(f"A seat that knew the others' play could gain {gain} on average.")


def print_training(training: Training, game: AnyGame) -> None:
    """How the expert was made, and how it does."""
    if "solution" in training:
        print_solution(training["solution"], game)
    else:
        name = Messages(game).text("game.name", fallback=game.id)
        console.print(
            f"{name} is learnt from {training['matches']:,} matches, {training['seconds']:.0f} s",
            style="bold",
        )
        console.print(ENDINGS[training["ending"]])
    figures = (
        Column(name, justify="right") for name in ("Expert", "95% interval", "Rival", "Matches")
    )
    table = Table("Against", *figures, box=box.SIMPLE_HEAD)
    for each in training["contests"]:
        own, theirs = _figures(each["expert"]), _figures(each["rivals"])
        table.add_row(each["rival"], *own, theirs[0], f"{each['expert']['played']:,}")
    if training["contests"]:
        console.print(table)
    if "file" in training:
        console.print(f"It is kept in {training['file']}", soft_wrap=True)


def _figures(standing: Standing) -> tuple[str, str]:
    if "chips" in standing:
        chips = standing["chips"]
        return f"{chips['mean']:+.3f} chips", " to ".join(f"{n:+.3f}" for n in chips["ci"] or [])
    return f"{standing['win_share']:.1%}", " to ".join(f"{n:.1%}" for n in standing["ci"])
