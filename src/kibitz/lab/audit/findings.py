"""What an audit found, in a designer's words, worst first."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from statistics import fmean

from kibitz.lab.audit.census import Moment
from kibitz.lab.audit.conduct import Audit, Sitting
from kibitz.lab.audit.things import Thing
from kibitz.lab.audit.verdicts import HARMLESS, Verdicts
from kibitz.lab.audit.wording import Wording
from kibitz.lab.job import Job
from kibitz.lab.report import findings as of_a_run
from kibitz.lab.report.figures import StudyFigures

KINDS = (
    *("crash", "stalemate", "too_strong", "dominant_strategy", "faction", "seat"),
    *("unreachable", "useless", "skill"),
)
"""In the order in which they are told."""
LEAST_UNFAIRNESS = 0.03
"""The severity of a seat whose interval is a point and a half clear of an even share."""
ADVICE = {
    "seat": "Give the weaker seats a head start, and let kibitz tune --goal seats size it.",
    "faction": "Change its best or worst numbers, or let kibitz tune --goal factions do so.",
    "stalemate": "Lower the goal, or add a rule that forces an end, such as a shrinking deck.",
}


@dataclass(frozen=True)
class Finding:
    """The ``moment`` of the ``job``'s matches shows it. A seat's ``subject`` is its number."""

    kind: str
    subject: str
    text: str
    evidence: str
    advice: str
    job: Job
    moment: Moment | None
    thing: Thing | None = None


def findings_of(audit: Audit, verdicts: Verdicts | None) -> list[Finding]:
    """``verdicts`` are those of its first sitting."""
    found = list(_crashes(audit))
    for place, sitting in enumerate(audit.sittings):
        several = len(audit.sittings) + len(audit.left_out) > 1
        where = f"With {sitting.players} player{'s' * (sitting.players > 1)}: " * several
        found += _of_the_run(sitting, where)
        found += _skill(sitting, where)
        if place == 0 and verdicts and sitting.is_sound:
            found += [*_of_things(sitting, verdicts), *_strategies(sitting)]
    return sorted(found, key=lambda each: KINDS.index(each.kind))


def _crashes(audit: Audit) -> Iterator[Finding]:
    for job, crash in audit.crashes:
        count, moment = crash["count"], (crash["match"], -1) if crash["match"] >= 0 else None
        met = f"in {count:,} match{'es' * (count > 1)}" if count else "while the bot was learning"
        evidence = f"It happened {met}. The figures leave out any match that crashed."
        advice = f"Mend it, and audit again. This shows where: {crash['command']}"
        yield Finding(
            "crash", "", f"The rules crash: {crash['error']}", evidence, advice, job, moment
        )


def _of_the_run(sitting: Sitting, where: str) -> Iterator[Finding]:
    """Those of a simulation's report that are about fairness, or about coming to an end."""
    examples, job = sitting.evidence.census.examples, sitting.run.job
    for each in of_a_run.examine(StudyFigures(sitting.study)).findings:
        if each.kind == "stalemate":
            moment = examples.get(("ending", each.subject))
        elif each.kind and sitting.is_sound and each.severity >= LEAST_UNFAIRNESS:
            moment = examples.get(("winner", each.subject), (0, 0))
        else:
            continue
        text, advice = where + each.headline, ADVICE[each.kind]
        yield Finding(each.kind, each.subject, text, each.evidence, advice, job, moment)


def _skill(sitting: Sitting, where: str) -> Iterator[Finding]:
    if (edge := sitting.edge) and edge.is_slight() and sitting.is_sound:
        evidence = f"The Strong bot {edge}."
        advice = "Unless you want a game of luck, make it longer or give its choices more weight."
        text = f"{where}Skill hardly matters"
        yield Finding("skill", "", text, evidence, advice, sitting.run.job, (0, 0))


def _strategies(sitting: Sitting) -> Iterator[Finding]:
    seats = sitting.run.summary["seats"]
    fair = fmean(each.get("win_share", 0.5) for each in seats)
    for won in sitting.strategies:
        if won.interval[0] > fair - 2 * HARMLESS and sitting.run.tally.unit() != "chips":
            job = sitting.run.job
            yield Finding(
                "dominant_strategy",
                won.name,
                f"The strategy “{won.name}” does as well as free play",
                f"It wins {won} of {won.played:,} matches against the Strong bot.",
                "Give the players a way to punish it.",
                replace(job, bots=(won.name, *job.bots[1:])),
                (0, 0),
            )


def _of_things(sitting: Sitting, verdicts: Verdicts) -> Iterator[Finding]:
    wording, examples = Wording(sitting, verdicts), sitting.evidence.census.examples
    judged = [(thing, kind) for thing in verdicts.things if (kind := verdicts.verdict(thing))]
    flawed_actions = {(each.use.id, kind) for each, kind in judged if not each.table}
    for thing, kind in sorted(judged, key=lambda each: (-each[0].without.mean, each[0].use)):
        if kind in ("useless", "unreachable") and (thing.use.action, kind) in flawed_actions:
            continue  # the finding on its action says it all
        kinds = [kind] + ["dominant_strategy"] * (
            kind == "too_strong" and verdicts.is_dominant(thing)
        )
        for each in kinds:
            moment = next(filter(None, map(examples.get, _examples_of(thing, each))), (0, 0))
            text, evidence, advice = wording.of(thing, each)
            yield Finding(
                each, thing.use.id, text, evidence, advice, sitting.run.job, moment, thing
            )


def _examples_of(thing: Thing, kind: str) -> list[tuple[str, object]]:
    if kind == "unreachable":
        return [("refused", thing.use.id)]
    return [(each, thing.use) for each in (["left"] if kind == "useless" else ["won", "used"])]
