"""The page for a study, whose figures the audit's and the people's pages show too."""

from dataclasses import replace
from typing import TypeVar

from matplotlib import rc_context

from kibitz.lab.report import charts
from kibitz.lab.report.figures import StudyFigures
from kibitz.lab.report.findings import Assessment
from kibitz.lab.report.page import Shown, render
from kibitz.lab.summary import Average, Share, metric_label

MOST_IN_A_GRID = 8
TITLES = {"shortest": "Shortest", "longest": "Longest", "lopsided": "Most lopsided"}
OF_A_FIXED_LENGTH = {"shortest": "Sample", "lopsided": "Most lopsided"}

Rung = TypeVar("Rung", Share, Average)


def run_page(figures: StudyFigures, assessment: Assessment) -> str:
    """With replays of a few matches."""
    matches = {key: match for key, (_, match) in figures.study.run.seen.titles.items()}
    titles = OF_A_FIXED_LENGTH if figures.is_fixed_length else TITLES
    shown = Shown()
    for key in filter(matches.__contains__, titles):
        shown.add(figures.job, matches[key], titles[key])
    played = figures.study.run.played
    return render(
        "run", figures.job, shown, **facts_of(figures), assessment=assessment, played=played
    )


def facts_of(figures: StudyFigures, **more_charts: str) -> dict[str, object]:
    """What ``figures.html`` and ``uses.html`` need."""
    with rc_context(charts.STYLE):
        drawn = _charts(figures)
    metrics = figures.summary.get("metrics", {})
    labelled = {metric_label(name, figures.messages): each for name, each in metrics.items()}
    return {"f": figures, "charts": drawn | more_charts, "metrics": labelled}


def _charts(f: StudyFigures) -> dict[str, str]:
    endings = sorted(f.summary["endings"].items(), key=lambda each: -each[1])
    drawn = {
        "endings": charts.bars({f.name_of(f"ending/{name}"): n / f.games for name, n in endings})
    }
    if f.lengths:
        drawn["length"] = charts.histogram(f.lengths, "moves")
    if f.lead_changes:
        drawn["lead"] = charts.histogram(f.lead_changes, "changes of the lead")
    return drawn | _score_charts(f) | ({} if f.for_chips else _win_charts(f))


def _score_charts(f: StudyFigures) -> dict[str, str]:
    """Chips take the place of wins, and points go beside them."""
    even = f.even if f.rivals else None
    drawn = {
        f"{kind}s" if f.for_chips else f"{kind}-points": charts.averages(rows, even)
        for kind, rows in f.scores.items()
        if len(rows) > (kind == "bot")
    }
    if rungs := [_named(f, rung) for rung in f.ladder if isinstance(rung, Average)]:
        drawn["skill"] = charts.averages(rungs, even)
    return drawn


def _win_charts(f: StudyFigures) -> dict[str, str]:
    drawn = {"seats": charts.shares(f.seats, f.fair if f.rivals else None)}
    if len(f.bots) > 1 and f.rivals:
        drawn["bots"] = charts.shares(f.bots, f.fair)
    if f.factions:
        drawn["factions"] = charts.shares(list(f.factions.values()), f.fair)
    if f.matchups and len(f.factions) <= MOST_IN_A_GRID:
        cells = [[f.matchups.get((own, other)) for other in f.factions] for own in f.factions]
        drawn["matchups"] = charts.grid([each.name for each in f.factions.values()], cells)
    if rungs := [_named(f, rung) for rung in f.ladder if isinstance(rung, Share)]:
        drawn["skill"] = charts.shares(rungs, 1 / len(f.seats) if f.rivals else None)
    return drawn


def _named(f: StudyFigures, rung: Rung) -> Rung:
    return replace(rung, name=f.names.bot(rung.name))
