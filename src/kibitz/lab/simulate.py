"""Spreading a job's matches over processes."""

import os
import time
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from typing import Any

from kibitz.bots.workers import Workers
from kibitz.engine import InputError
from kibitz.lab.job import Job
from kibitz.lab.matches import play_matches
from kibitz.lab.summary import summarise
from kibitz.lab.tally import Totals, add

BATCH_SECONDS = 0.1
MOST_JOBS = 256


def cores() -> int:
    """How many cores this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def simulate(
    job: Job, jobs: int | None = None, progress: Callable[[int], object] | None = None
) -> dict[str, Any]:
    """Play the job in ``jobs`` processes, or on all cores, and summarise it.

    ``progress`` is told how many matches are done. Timings apart, ``jobs`` changes nothing.
    """
    job.open()
    if jobs is not None and not 1 <= jobs <= MOST_JOBS:
        raise InputError("bad_input", f"Use from 1 to {MOST_JOBS} jobs.")
    jobs = min(jobs or cores(), job.games)
    batches = _Batches(job.games, jobs)
    totals: Totals = {}
    began = time.perf_counter()
    for counts, seconds in _here(job, batches) if jobs == 1 else _in_workers(job, batches, jobs):
        add(totals, counts)
        batches.learn(counts["all"]["games"], seconds)
        if progress:
            progress(totals["all"]["games"])
    return summarise(job, totals, time.perf_counter() - began)


class _Batches:
    """Ranges of match numbers, sized to take a moment each and to end together."""

    def __init__(self, games: int, jobs: int) -> None:
        self.games = games
        self.jobs = jobs
        self.handed_out = 0
        self.size = 1

    def learn(self, games: int, seconds: float) -> None:
        self.size = max(1, min(8 * games, int(games * BATCH_SECONDS / max(seconds, 1e-6))))

    def take(self) -> range:
        first = self.handed_out
        fair_share = -((first - self.games) // self.jobs)
        self.handed_out += min(self.size, fair_share)
        return range(first, self.handed_out)


def _play(job: Job, numbers: range) -> tuple[Totals, float]:
    game = job.open()
    began = time.perf_counter()
    totals = play_matches(game, list(job.bots), job.seed, numbers.start, numbers.stop)
    return totals, time.perf_counter() - began


def _here(job: Job, batches: _Batches) -> Iterator[tuple[Totals, float]]:
    while numbers := batches.take():
        yield _play(job, numbers)


def _in_workers(job: Job, batches: _Batches, jobs: int) -> Iterator[tuple[Totals, float]]:
    running: set[Future[tuple[Totals, float]]] = set()
    with Workers(jobs) as workers:
        while True:
            while len(running) < 2 * jobs and (numbers := batches.take()):
                running.add(workers.submit(_play, job, numbers))
            if not running:
                return
            done, running = wait(running, return_when=FIRST_COMPLETED)
            for future in done:
                yield future.result()
