"""The page for an audit."""

from collections import Counter
from functools import partial

from matplotlib import rc_context

from kibitz.lab.audit.costs import Cost
from kibitz.lab.audit.rhythm import Rhythm
from kibitz.lab.audit.summary import Conclusions
from kibitz.lab.names import Names
from kibitz.lab.report import Report, charts
from kibitz.lab.report.figures import StudyFigures
from kibitz.lab.report.findings import examine
from kibitz.lab.report.page import Shown, render
from kibitz.lab.report.run_page import facts_of
from kibitz.lab.summary import metric_label
from kibitz.lab.tally import WIN

MOST_REPLAYS = 16
MOST_SERIES = 4
USUAL_ROUND = 0.05
"""A round is charted if this share of the matches reach it."""
REMARKS = ("length", "lead", "endings", "seats")


def write_up_audit(found: Conclusions) -> Report:
    """With a replay for each finding."""
    audit, shown = found.audit, Shown()
    facts: dict[str, object] = {"f": None, "found": found, "shown": _replays(found, shown)}
    if audit.sittings:
        sittings = [(each, StudyFigures(each.study)) for each in audit.sittings]
        first, figures = sittings[0]
        series = _series(first.evidence.rhythm, figures.names, figures.games)
        with rc_context(charts.STYLE):
            drawn = _rhythm_charts(first.evidence.rhythm, figures.unit or "")
            drawn |= {
                f"round-{n}": charts.line(each, "round") for n, each in enumerate(series.values())
            }
        worths = [each.without for each in found.things if each.without.is_known]
        remarks = [each for each in examine(figures).findings if each.topic in REMARKS]
        facts |= facts_of(figures, **drawn) | {
            "wording": found.wording,
            "sittings": sorted(sittings, key=lambda each: each[0].players),
            "matches": sum(each.run.tally.games for each in audit.sittings),
            "experiments": sum(each.lost.played for each in first.evidence.trials.values()),
            "span": partial(_span, worths),
            "decisions": _decisions(first.evidence.rhythm),
            "rounds": {f"round-{n}": label for n, label in enumerate(series)},
            "remarks": [each for each in remarks if not each.kind and first.is_sound],
        }
        if not shown.replays:
            shown.add(first.run.job, 0, "Sample")
    headlines, doubt = [each.text for each in found.findings], found.doubt()
    if doubt and not headlines:
        headlines = [doubt]
    return Report(render("audit", audit.job, shown, **facts), headlines)


def _replays(found: Conclusions, shown: Shown) -> dict[int, int]:
    """For each finding by its place, that of its replay."""
    known: dict[object, int | None] = {}
    places = {}
    for place, finding in enumerate(found.findings):
        if finding.moment:
            job, match = finding.job, finding.moment[0]
            if (job.bots, match) not in known and len(known) < MOST_REPLAYS:
                title = f"Match {match}, {len(job.bots)} player{'s' * (len(job.bots) > 1)}"
                known[job.bots, match] = shown.add(job, match, title)
            if (at := known.get((job.bots, match))) is not None:
                places[place] = at
    return places


def _rhythm_charts(rhythm: Rhythm, unit: str) -> dict[str, str]:
    counted = {
        "scores": (rhythm.scores, unit),
        "margins": (rhythm.margins, unit),
        "decisions": (rhythm.decisions_a_turn, "decisions"),
    }
    return {name: charts.histogram(*each) for name, each in counted.items() if each[0]}


def _series(rhythm: Rhythm, names: Names, matches: int) -> dict[str, dict[int, float]]:
    """By label, the figures that change from round to round."""
    found: dict[str, dict[int, float]] = {}
    for (key, number), total in sorted(rhythm.by_round.items()):
        kind, _, name = key.partition("/")
        if total.played >= USUAL_ROUND * matches and name != "rounds":
            label = metric_label(name, names.messages) if kind == "metric" else names.thing(key)
            found.setdefault(label, {})[number] = total.mean() / WIN
    changing = [(label, each) for label, each in found.items() if len(set(each.values())) > 1]
    return dict(changing[:MOST_SERIES])


def _decisions(rhythm: Rhythm) -> str:
    turns = rhythm.decisions_a_turn
    mean = sum(count * times for count, times in turns.items()) / max(1, turns.total())
    told = f"{mean:.1f} on average. A forced move is no decision."
    if rhythm.breadths:
        told += f" Half of them are among at least {_median(rhythm.breadths)} actions."
    return told


def _median(counts: Counter[int]) -> int:
    passed = 0
    for value in sorted(counts):
        passed += counts[value]
        if 2 * passed > counts.total():
            return value
    return 0


def _span(worths: list[Cost], cost: Cost) -> str:
    """Where an interval lies in a cell that has room for all, and 0 at a quarter of its width."""
    most = max(max(1e-6, each.at_most(), -3 * each.at_least()) for each in worths)
    low, high = (0.25 + 0.75 * n / most for n in (cost.at_least(), cost.at_most()))
    return f"left: {low:.1%}; width: {high - low:.1%}"
