"""Does a finding of an audit hold in a longer experiment, on a fresh seed?"""

from functools import partial
from typing import Any

from benchmarks.expert.commands import FRESH_SEED
from kibitz.lab import Crew, Job
from kibitz.lab.audit.census import Restriction
from kibitz.lab.audit.experiments import CERTAIN, Evidence, play_some
from kibitz.lab.audit.things import things_of
from kibitz.lab.audit.verdicts import HARMLESS, RARE, STRONG
from kibitz.lab.simulate import run
from kibitz.lab.summary import Share
from kibitz.lab.tally import add_up
from kibitz.lab.training.train import Plan, with_expert

TIMES = 10
MOST_MOVES = 400_000
"""Of free play. A second look at a long game is cut short here, and so is less than ten times."""


def is_borne_out(audit: dict[str, Any], pack: dict[str, str], finding: dict[str, Any]) -> bool:
    """With the same bot. It must still be on the finding's side of the mark."""
    first, kind, subject = audit["runs"][0], finding["kind"], finding["subject"]
    games = min(TIMES * first["games"], MOST_MOVES * first["games"] // first["moves"])
    with Crew() as crew:
        job = Job(audit["game"], games, ("expert",) * finding["players"], FRESH_SEED, {}, pack)
        job = with_expert(job, crew, plan=Plan(is_draft=True))
        if kind in ("seat", "faction"):
            tally = run(job, crew).tally
            won = tally.seats[int(subject)] if kind == "seat" else tally.factions[subject]
            was = first["seats"][int(subject)] if kind == "seat" else first["factions"][subject]
            side = 1 if was["win_share"] > 1 / len(job.bots) else -1
            return side * (Share.of("", won).share - 1 / len(job.bots)) > HARMLESS / 2
        if kind in ("crash", "stalemate", "skill"):
            return kind != "skill" or _is_luck(job, crew)
        before = next(each for each in audit["things"] if each["id"] == subject)
        return _holds(job, crew, kind, before)


def _is_luck(job: Job, crew: Crew) -> bool:
    rivalry = Job(job.game, 8_000, ("expert", "random"), job.seed, {}, job.pack, expert=job.expert)
    return run(rivalry, crew).summary["bots"]["expert"]["win_share"] < 0.625


def _holds(job: Job, crew: Crew, kind: str, before: dict[str, Any]) -> bool:
    game, evidence, forced = job.open(), Evidence(), kind != "too_strong"
    for _, (more, _broken) in crew.play(partial(play_some, job, {}, False, 0), 300):
        add_up(evidence, more)

    def thing() -> Any:
        return next(
            t for t in things_of(game, evidence, Evidence().census) if t.use.id == before["id"]
        )

    wanted = TIMES * (before["forced" if forced else "worth"] or {"experiments": 0})["experiments"]
    odds = {} if kind == "unreachable" else {Restriction(thing().use, forced): CERTAIN}
    for _, (more, _broken) in crew.play(partial(play_some, job, odds, False, 300), job.games):
        add_up(evidence, more)
        if odds and sum(each.played for each in evidence.costs.values()) >= wanted:
            break
    if kind == "unreachable":
        return bool(thing().offered <= 2 * RARE)
    if kind == "too_strong":
        return bool(thing().without.mean > STRONG)
    if kind == "useless":
        return bool(thing().always.mean > -HARMLESS and thing().picks < thing().even)
    held_back = evidence.census.bites[Restriction(thing().use, True)] / max(1, thing().users)
    return bool(thing().always.mean * min(1, held_back) < HARMLESS)
