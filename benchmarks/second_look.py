"""Do an audit's findings hold in a longer experiment, on a fresh seed?"""

from dataclasses import replace
from functools import partial
from typing import Any

from benchmarks.expert.commands import FRESH_SEED
from kibitz.lab import Crew, Job
from kibitz.lab.audit.census import Restriction
from kibitz.lab.audit.experiments import CERTAIN, Evidence, play_some
from kibitz.lab.audit.things import Thing, things_of
from kibitz.lab.audit.verdicts import HARMLESS, RARE, STRONG
from kibitz.lab.simulate import run
from kibitz.lab.summary import Share
from kibitz.lab.tally import add_up
from kibitz.lab.training.train import Plan, with_expert

TIMES = 10
ROUND = 200
MOST_MOVES = 400_000
"""Of free play. A second look at a long game is cut short here, and so is less than ten times."""
OF_THINGS = ("too_strong", "useless", "unreachable", "dominant_strategy")

Finding = dict[str, Any]


def not_borne_out(
    audit: dict[str, Any], pack: dict[str, str], findings: list[Finding]
) -> list[Finding]:
    """With the same bot, each must still be on its side of the mark."""
    if not findings:
        return []
    first = audit["runs"][0]
    games = min(TIMES * first["games"], MOST_MOVES * first["games"] // first["moves"])
    with Crew() as crew:
        job = Job(audit["game"], games, ("expert",) * len(first["seats"]), FRESH_SEED, {}, pack)
        job = with_expert(job, crew, plan=Plan(minutes=0.1, is_draft=True))
        evidence = _gathered(job, crew, audit, findings)
        return [each for each in findings if not _holds(each, first, job, crew, evidence)]


def _gathered(job: Job, crew: Crew, audit: dict[str, Any], findings: list[Finding]) -> Evidence:
    """One course of matches serves all the findings of a run."""
    evidence, played, wanted = Evidence(), 0, dict[tuple[str, bool], int]()
    for each in findings:
        if each["kind"] in OF_THINGS and each["kind"] != "unreachable":
            forced = each["kind"] != "too_strong"
            thing = next(thing for thing in audit["things"] if thing["id"] == each["subject"])
            before = thing["forced" if forced else "worth"]
            wanted[each["subject"], forced] = TIMES * (before["experiments"] if before else 0)
    is_whole = any(each["kind"] in ("seat", "faction", "unreachable") for each in findings)
    odds: dict[Restriction, int] = {}
    while played < job.games and (is_whole or odds or not played):
        for _, (more, _broken) in crew.play(partial(play_some, job, odds, False, played), ROUND):
            add_up(evidence, more)
        played, things = played + ROUND, _things(job, evidence)
        odds = {
            Restriction(things[name].use, forced): CERTAIN
            for (name, forced), count in wanted.items()
            if (things[name].always if forced else things[name].without).pairs < count
        }
    return evidence


def _things(job: Job, evidence: Evidence) -> dict[str, Thing]:
    return {each.use.id: each for each in things_of(job.open(), evidence, Evidence().census)}


def _holds(finding: Finding, first: dict[str, Any], job: Job, crew: Crew, seen: Evidence) -> bool:
    kind, subject, fair = finding["kind"], finding["subject"], 1 / len(job.bots)
    if kind in ("seat", "faction"):
        won = seen.tally.seats[int(subject)] if kind == "seat" else seen.tally.factions[subject]
        was = first["seats"][int(subject)] if kind == "seat" else first["factions"][subject]
        side = 1 if was["win_share"] > fair else -1
        return side * (Share.of("", won).share - fair) > HARMLESS / 2
    if kind == "skill":
        rivalry = replace(job, games=8_000, bots=("expert", "random"))
        return run(rivalry, crew).summary["bots"]["expert"]["win_share"] < 0.625
    if kind not in OF_THINGS:
        return True  # a crash or a stalemate was seen to happen
    things = _things(job, seen)
    if kind == "unreachable":
        return subject not in things or things[subject].offered <= 2 * RARE
    thing = things[subject]
    if kind == "too_strong":
        return thing.without.mean > STRONG
    if kind == "useless":
        return thing.always.mean > -HARMLESS and thing.picks < thing.even
    held_back = seen.census.bites[Restriction(thing.use, True)] / max(1, thing.users)
    return thing.always.mean * min(1, held_back) < HARMLESS
