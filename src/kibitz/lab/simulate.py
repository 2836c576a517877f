"""A run of a job's matches, from start to summary."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from kibitz.bots.specs import is_expert
from kibitz.errors import RunFailed
from kibitz.lab.batches import MatchRow, play_batch
from kibitz.lab.broken_matches import HOPELESS_AFTER, BrokenMatches, Crash
from kibitz.lab.crew import Crew
from kibitz.lab.job import Job
from kibitz.lab.observer import Observations
from kibitz.lab.skill import skills_of
from kibitz.lab.summary import Summary, summarise
from kibitz.lab.tally import Tally, add_up

Progress = Callable[[int], object]
"""Told how many matches are done."""


class Stopped(Exception):  # noqa: N818 - it is no error
    """The crew was stopped before any match had ended."""


class AllCrashed(RunFailed):
    """No match ended."""

    def __init__(self, crashes: list[Crash]) -> None:
        error, command = crashes[0]["error"], crashes[0]["command"]
        super().__init__(f"Every match crashed: {error}. See one with: {command}")
        self.crashes = crashes


@dataclass(frozen=True)
class Run:
    """What came of a job: the raw totals, and what ``kibitz sim --json`` prints."""

    job: Job
    tally: Tally
    seen: Observations
    summary: Summary
    played: int
    """How many matches, with those that crashed."""


def ready(job: Job, crew: Crew) -> Job:
    """The job, checked, and with the file for any ``expert`` bot. That may take training."""
    job.open()
    if not any(map(is_expert, job.bots)):
        return job
    from kibitz.lab.training.train import with_expert  # which is slow to import

    return with_expert(job, crew)


def run(
    job: Job,
    crew: Crew,
    progress: Progress | None = None,
    observed: bool = False,
    keep_rows: Callable[[list[MatchRow]], object] | None = None,
    hopeless_after: int = HOPELESS_AFTER,
) -> Run:
    """Play the job. ``observed`` gathers what a report needs; ``keep_rows`` gets a row a match.

    If the first ``hopeless_after`` matches are all stalemates, the rest are not played.
    """
    job = ready(job, crew)
    tally, seen, broken = Tally(), Observations(), BrokenMatches()
    done, began = 0, time.perf_counter()
    task = partial(play_batch, job, observed, keep_rows is not None)
    for done, batch in crew.play(task, job.games, hopeless_after):
        add_up(tally, batch.tally)
        add_up(seen, batch.seen)
        broken.add(batch.broken)
        if keep_rows:
            keep_rows(batch.rows)
        if progress:
            progress(done)
        if broken.is_hopeless(done, hopeless_after):
            break
    played = summed_up(job, tally, seen, broken, done, time.perf_counter() - began)
    if done < job.games:
        played.summary["given_up" if broken.is_hopeless(done, hopeless_after) else "stopped"] = True
    return played


def summed_up(
    job: Job, tally: Tally, seen: Observations, broken: BrokenMatches, done: int, seconds: float
) -> Run:
    """The run of so many matches, unless none of them ended."""
    if done == 0:
        raise Stopped
    if tally.games == 0:
        raise AllCrashed(broken.crashes)
    summary = summarise(job, tally, seconds)
    if broken.crashes:
        summary["crashes"] = broken.crashes
    if broken.stalemates:
        summary["stalemates"] = broken.stalemates
    return Run(job, tally, seen, summary, done)


def with_skill(played: Run, crew: Crew) -> Run:
    """The run, whose summary now says how good its bots are. That takes up to half as long."""
    matches = played.played // 2 if played.tally.length.played else 0
    played.summary["skill"] = skills_of(played.job, crew, matches)
    return played


def simulate(
    job: Job, jobs: int | None = None, progress: Progress | None = None, cluster: str | None = None
) -> Summary:
    """Play the job in ``jobs`` processes, on all cores or on a Dask cluster, and summarise it.

    ``progress`` is told how many matches are done. Timings apart, where it runs changes nothing.
    """
    job.open()
    with Crew(jobs, cluster) as crew:
        return with_skill(run(job, crew, progress), crew).summary
