"""What is wrong with a game, in plain words, worst first.

A finding's ``severity`` runs from 0 to 1, and counts only the part of an effect that is beyond
doubt. A claim that luck could explain is kept only if it survives the correction for all of them.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from math import ceil

from kibitz.lab.report.figures import StudyFigures
from kibitz.lab.significance import LEVEL, against_mean, against_share, between_shares, holm
from kibitz.lab.summary import Z_95, Average, Share

WORTH_MENTIONING = 0.03
"""A win share that is nearer than this to fair is not, however sure."""
MATCHUP_WORTH_MENTIONING = 0.05
CHIPS_WORTH_MENTIONING = 0.06
"""As a part of a match's standard deviation, which is what 3 points of an even win share are."""
WIDEST_MARGIN = 0.05
MOST_OF_A_KIND = 3
LEAST_MATCHES = 30
SERIOUS = 0.15


@dataclass(frozen=True)
class Finding:
    """``topic`` names the report's section with its chart. An audit keeps those with a ``kind``."""

    topic: str
    headline: str
    evidence: str
    severity: float
    p: float | None = None
    kind: str = ""
    subject: str = ""

    @property
    def serious(self) -> bool:
        """Whether players would notice."""
        return self.severity >= SERIOUS


@dataclass
class Assessment:
    """The findings, how many claims were tested, and how many matches would be enough."""

    findings: list[Finding] = field(default_factory=list)
    tested: int = 0
    matches_needed: int | None = None


def examine(figures: StudyFigures) -> Assessment:
    """Every check, on one run."""
    checks: tuple[Callable[[StudyFigures], Iterator[Finding]], ...]
    checks = (_crashes, _factions, _seats, _matchups, _endings, _length, _lead, _skill, _uses)
    if figures.for_chips:
        checks = (_crashes, _chips, _endings, _length, _lead, _uses)
    claims = [claim for check in checks for claim in check(figures)]
    claims = [*_stalemates(figures), *(claims if figures.lengths else _crashes(figures))]
    tested = [claim for claim in claims if claim.p is not None]
    corrected = holm([claim.p or 0.0 for claim in tested])
    upheld = [claim for claim, p in zip(tested, corrected, strict=True) if p < LEVEL]
    upheld += [claim for claim in claims if claim.p is None]
    assessment = Assessment(tested=len(tested), matches_needed=_matches_needed(figures))
    for claim in sorted(upheld, key=lambda each: -each.severity):
        alike = sum(each.topic == claim.topic for each in assessment.findings)
        if claim.severity > 0 and (alike < MOST_OF_A_KIND or claim.topic == "crashes"):
            assessment.findings.append(_qualified(claim, figures))
    return assessment


def _qualified(claim: Finding, figures: StudyFigures) -> Finding:
    """No verdict on fairness rests on poor play."""
    if not (figures.is_poor_play and claim.topic in ("factions", "seats", "matchups")):
        return claim
    headline = f"{claim.headline}, if nobody plays better than at random"
    return replace(claim, headline=headline, severity=min(claim.severity, SERIOUS / 2))


def _matches_needed(figures: StudyFigures) -> int | None:
    """For the share nearest to a half that each interval allows, as that varies most."""
    needed = []
    for each in [*figures.seats, *figures.factions.values()]:
        if each.margin > WIDEST_MARGIN:
            _, share, _ = sorted([*each.interval, 0.5])
            played = share * (1 - share) * (Z_95 / WIDEST_MARGIN) ** 2
            needed.append(figures.games * max(played, each.played + 1) / each.played)
    return 100 * ceil(max(needed) / 100) if needed and figures.lengths else None


def _unfair(topic: str, headline: str, why: str, seen: Share, fair: float, least: float) -> Finding:
    low, high = seen.interval
    sure = max(low - fair, fair - high, 1e-6) / max(fair, 1 - fair)
    severity = sure if abs(seen.share - fair) >= least else 0.0
    evidence = f"Over {seen.played:,} matches, where {fair:.0%} would be fair.{why}"
    return Finding(
        topic, headline, evidence, severity, against_share(seen.share, seen.played, fair)
    )


def _crashes(figures: StudyFigures) -> Iterator[Finding]:
    for crash in figures.summary.get("crashes", []):
        headline = f"The rules crashed in {crash['count']:,} of the matches"
        evidence = f"{crash['error']}. Those are left out of all figures. See one with: "
        yield Finding("crashes", headline, evidence + crash["command"], 2.0)


def _stalemates(figures: StudyFigures) -> Iterator[Finding]:
    why = "Bots played on with no end in sight, so nobody won. See one with: "
    if stale := figures.summary.get("stalemates"):
        headline = f"Stalemate: {stale['count']:,} of {figures.games:,} matches never ended"
        rest = "The rest were not played. " if figures.summary.get("given_up") else ""
        evidence = rest + why + stale["command"]
        yield Finding("endings", headline, evidence, 1.5, kind="stalemate", subject="stalemate")
    if found := figures.study.ladder_stalemates:
        count = sum(each["count"] for each in found)
        headline = f"Stalemate: {count:,} of the skill ladder's matches never ended"
        yield Finding("skill", headline, why + found[0]["command"], 1.0)


def _factions(figures: StudyFigures) -> Iterator[Finding]:
    for key, faction in figures.factions.items() if len(figures.factions) > 1 else ():
        headline, why = f"{faction.name} wins only {faction}", ""
        if faction.share > figures.fair:
            headline = f"{faction.name} wins {faction}"
            if signature := figures.signature(key):
                headline += f", led by {signature.name}"
                why = (
                    f" Of what it alone has, {signature.name} gains it most with each use,"
                    " as the bots judge it: the first place to look."
                )
        why += figures.skill_notes.get(faction.name, "")
        found = _unfair("factions", headline, why, faction, figures.fair, WORTH_MENTIONING)
        yield replace(found, kind="faction", subject=key)


def _seats(figures: StudyFigures) -> Iterator[Finding]:
    seats = figures.seats if figures.rivals else []
    if len(seats) == 2:  # the one says it all
        seats = [max(seats, key=lambda seat: seat.share)]
    for seat in seats:
        headline = f"{seat.name} wins {'' if seat.share > figures.fair else 'only '}{seat}"
        why = figures.skill_notes.get(seat.name, "")
        found = _unfair("seats", headline, why, seat, figures.fair, WORTH_MENTIONING)
        yield replace(found, kind="seat", subject=figures.ids[seat.name])


def _chips(figures: StudyFigures) -> Iterator[Finding]:
    """The seats and factions that take or lose more chips than the average player."""
    seats, factions = figures.scores["seat"], figures.scores["faction"]
    if len(seats) == 2:  # the one says it all
        seats = [max(seats, key=lambda seat: seat.mean)]
    for topic, rivals in (("factions", factions * (len(factions) > 1)), ("seats", seats)):
        for seen in rivals if figures.rivals else ():
            found = _uneven_chips(topic, seen, figures.even)
            yield replace(found, kind=topic.removesuffix("s"), subject=figures.ids[seen.name])


def _uneven_chips(topic: str, seen: Average, even: float) -> Finding:
    gap = abs(seen.mean - even)
    sure = min(1.0, max(gap - seen.margin, 1e-6) / seen.spread) if seen.spread else 1.0
    amount = replace(seen, mean=abs(seen.mean))
    return Finding(
        topic,
        f"{seen.name} {'loses' if seen.mean < 0 else 'takes'} {amount} chips a match",
        f"Over {seen.played:,} matches, where {seen.written(even)} would be fair.",
        sure if gap > CHIPS_WORTH_MENTIONING * seen.spread else 0.0,
        against_mean(seen.mean, seen.spread, seen.played, even),
    )


def _matchups(figures: StudyFigures) -> Iterator[Finding]:
    """One matchup touches only some matches, so it weighs half as much as a faction."""
    for (own, other), seen in figures.matchups.items():
        against = figures.matchups[other, own].share
        if (seen.share, own) > (against, other):
            names = figures.factions[own].name, figures.factions[other].name
            headline = f"{names[0]} wins {seen} against {names[1]}"
            fair = (seen.share + against) / 2
            found = _unfair("matchups", headline, "", seen, fair, MATCHUP_WORTH_MENTIONING)
            yield replace(found, severity=found.severity / 2, kind="faction", subject=own)


def _endings(figures: StudyFigures) -> Iterator[Finding]:
    games = figures.games
    capped = Share("", figures.endings.get("limit", 0) / games, games)
    if capped.interval[0] > 0.05:
        evidence = f"{capped} of {games:,} matches were stopped by a cap on turns or rounds."
        headline = f"{capped.share:.0%} of matches run into the limit on their length"
        yield Finding("endings", headline, evidence, capped.interval[0], None, "stalemate", "limit")
    if figures.for_chips:
        return
    lost = Share("", figures.no_winner / games, games)
    if figures.rivals and lost.interval[0] > 0.1:
        headline = f"{lost.share:.0%} of the matches have no winner"
        yield Finding("endings", headline, f"{lost} of {games:,}.", lost.interval[0] / 2)
    won = figures.seats[0]
    if not figures.rivals and not (won.interval[1] > 0.1 and won.interval[0] < 0.9):
        headline = f"The players {'win' if won.share > 0.5 else 'lose'} nearly every time"
        yield Finding("seats", headline, f"They win {won} of {games:,} matches.", SERIOUS)


def _length(figures: StudyFigures) -> Iterator[Finding]:
    usual, long = figures.length_at(0.5), figures.length_at(0.95)
    if long >= 3 * usual > 0 and figures.games >= 100:
        headline = f"One match in twenty lasts {long / usual:.0f} times as long as usual"
        evidence = f"Half end within {usual:,} moves, and 5% take {long:,} or more."
        yield Finding("length", headline, evidence, 0.1)


def _lead(figures: StudyFigures) -> Iterator[Finding]:
    comebacks = figures.comebacks
    if comebacks and comebacks.interval[1] < 0.15:
        headline = f"Whoever leads at halfway wins {1 - comebacks.share:.0%} of the time"
        evidence = (
            f"Of {comebacks.played:,} matches with a leader then, {comebacks} were turned round."
        )
        yield Finding("lead", headline, evidence, 0.15 - comebacks.share)


def _skill(figures: StudyFigures) -> Iterator[Finding]:
    """To say that skill does not matter takes an interval that rules it out, not a failed test."""
    if not (rungs := figures.telling_rungs):
        return
    random, greedy, top = rungs
    names = [figures.names.bot(each.name) for each in rungs]
    if figures.is_all_luck:
        evidence = f"{names[0]} wins {random}, {names[1]} {greedy}, and {names[2]} {top}."
        yield Finding("skill", "Skill hardly matters", evidence, 0.2)
    p = between_shares((top.share, top.played), (greedy.share, greedy.played))
    headline = f"Looking ahead does worse than the {names[1]}"
    evidence = f"{names[2]} wins {top}, and {names[1]} {greedy}. The bots' advice may mislead."
    yield Finding("skill", headline, evidence, 0.02 * (top.share < greedy.share), p)


def _uses(figures: StudyFigures) -> Iterator[Finding]:
    if never := figures.never_used:
        names = ", ".join(never[:4]) + (f" and {len(never) - 4} more" if len(never) > 4 else "")
        evidence = f"On offer, and not taken once in {figures.games:,} matches."
        yield Finding("uses", f"Never used: {names}", evidence, 0.01)
    for family, uses in figures.uses.items():
        first, total = uses[0], sum(use.times for use in uses)
        many = family != "type" and len(uses) >= 6 and figures.games >= LEAST_MATCHES
        if many and first.times > max(total / 3, 2 * uses[1].times):
            part = first.times / total
            evidence = f"It is {part:.0%} of the uses of {len(uses)} such things. Next comes"
            evidence += f" {uses[1].name}, with {uses[1].times / total:.0%}."
            yield Finding("uses", f"{first.name} crowds out the rest", evidence, part / 2)
        for use in uses:
            users, others = use.users, use.others
            if not (isinstance(users, Share) and isinstance(others, Share)):
                continue
            if figures.is_one_factions(use):
                continue
            apart = users.interval[0] - others.interval[1], others.interval[0] - users.interval[1]
            together = 2 if figures.rivals else 1  # one player's win is another's loss
            p = between_shares(*((s.share, s.played / together) for s in (users, others)))
            headline = f"Using {use.name} goes with {'winning' if apart[0] > 0 else 'losing'}"
            evidence = (
                f"Its users win {users}, and the others {others}. This is association:"
                " being ahead or behind may be what brings it into play."
            )
            yield Finding("association", headline, evidence, max(0, max(apart) - 0.1) / 8, p)
