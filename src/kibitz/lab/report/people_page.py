"""The page for the matches that people have played on a pack."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import hypot, sqrt
from statistics import NormalDist, fmean

from kibitz.lab.people import PEOPLE, PeoplesPlay
from kibitz.lab.report import Report
from kibitz.lab.report.figures import StudyFigures
from kibitz.lab.report.findings import LEAST_MATCHES, examine
from kibitz.lab.report.page import render
from kibitz.lab.report.run_page import facts_of
from kibitz.lab.significance import LEVEL, between_shares, holm
from kibitz.lab.study import Study
from kibitz.lab.summary import Average, Share, metric_label
from kibitz.lab.tally import WIN, Sum

MOST_USES = 60


@dataclass(frozen=True)
class Beside:
    """One figure. ``p`` is the chance of such a difference by luck."""

    label: str
    people: str
    bots: str
    p: float = 1.0
    differs: bool = False


def write_up_people(played: PeoplesPlay, bots_study: Study | None) -> Report:
    """With no study, the bots are left out."""
    people, bots = StudyFigures(Study(played.run)), bots_study and StudyFigures(bots_study)
    rows = list(_beside(people, bots)) if bots else []
    chances = holm([each.p for each in rows])
    rows = [replace(row, differs=p < LEVEL) for row, p in zip(rows, chances, strict=True)]
    assessment, stars = examine(people), fmean([each.stars for each in played.ratings] or [0])
    if played.with_bots:  # who wins then says more of the players than of their seats
        assessment.findings = [f for f in assessment.findings if f.kind not in ("seat", "faction")]
    facts = {
        "played": played,
        "bots": bots,
        "beside": rows,
        "assessment": assessment,
        "stars": stars,
    }
    few = ": too few to judge its balance by" * (people.games < LEAST_MATCHES)
    headlines = [
        f"People have finished {people.games:,} match{'es' * (people.games > 1)}{few}",
        *[f"They rate it {stars:.1f} of 5"] * bool(played.ratings),
        *(each.headline for each in assessment.findings),
    ]
    return Report(render("people", people.job, **facts_of(people), **facts), headlines)


def _beside(people: StudyFigures, bots: StudyFigures) -> Iterator[Beside]:
    theirs = {each.name: each for each in (*bots.seats, *bots.factions.values())}
    for own in () if people.for_chips else (*people.seats, *people.factions.values()):
        if own.name in theirs:
            yield _shares(f"{own.name} wins", own, theirs[own.name])
    one, other = people.study.run.tally, bots.study.run.tally
    for seat, scores in one.scores_by("seat").items():
        label = f"{people.messages.seat(int(seat))}, {people.unit} a match"
        yield from _means(label, scores, other.scores_by("seat").get(seat), WIN)
    yield from _means("Moves", one.length, other.length)
    for name, total in sorted(one.numbers.items()):
        yield from _means(metric_label(name, people.messages), total, other.numbers.get(name))
    for name in sorted({*one.endings, *other.endings}):
        ends = (
            Share("", each.endings.get(name, 0) / each.games, each.games) for each in (one, other)
        )
        yield _shares(f"Ends by {people.name_of(f'ending/{name}').lower()}", *ends)
    seen, seen_by_bots = people.study.run.seen, bots.study.run.seen
    seats = one.bots[PEOPLE].played, other.games * len(bots.seats)
    for key in sorted(seen.uses | seen_by_bots.uses, key=lambda k: (-seen.uses[k], k))[:MOST_USES]:
        rates = (
            f"{each.uses[key] / n:.2f}" for each, n in zip((seen, seen_by_bots), seats, strict=True)
        )
        yield Beside(f"{people.name_of(key)}: uses by a player", next(rates), next(rates))


def _shares(label: str, own: Share, other: Share) -> Beside:
    p = between_shares((own.share, own.played), (other.share, other.played))
    return Beside(label, str(own), str(other), p)


def _means(label: str, own: Sum, other: Sum | None, parts: int = 1) -> Iterator[Beside]:
    """A few matches are taken to vary at least as much as the bots' do."""
    if other and other.played and own.played:
        scale = WIN // parts
        first, second = (
            Average.of("", Sum(each.played, scale * each.total, scale**2 * each.squares))
            for each in (own, other)
        )
        spread = max(first.spread, second.spread, 1e-9)
        error = hypot(spread / sqrt(first.played), second.spread / sqrt(second.played))
        p = 2 * NormalDist().cdf(-abs(first.mean - second.mean) / error)
        yield Beside(label, str(first), str(second), p if own.played > 4 else 1.0)
