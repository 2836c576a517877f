"""Where matches are played: in this process, on this machine's cores, or on a Dask cluster."""

import os
import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Executor, Future, wait
from contextlib import ExitStack
from pathlib import Path
from typing import Any, Self, TypeVar

from kibitz.builds import DoubtfulBuild
from kibitz.errors import InputError, RunFailed
from kibitz.lab.game_build import GameBuild
from kibitz.processes import ProcessPool

BATCH_SECONDS = 0.1
CLUSTER_BATCH_SECONDS = 0.5
MOST_JOBS = 61 if sys.platform == "win32" else 256
MOST_AHEAD = 16
"""Batches a process that may wait for an earlier one. This keeps memory flat."""
POLL_SECONDS = 0.1
MOST_RESTARTS = 2
"""Of the processes, in one run. Nice ones get none, as the machine has other work."""

T = TypeVar("T")


def cores() -> int:
    """How many cores this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class _Interrupt(BaseException):
    """Leaves a batch at once. No handler of a game's errors catches it."""


class Crew:
    """Use it with ``with``. It may play any number of runs.

    :param jobs: processes; by default one a core. One alone is this process, unless it is nice.
    :param cluster: the address of a Dask scheduler, to use its workers instead.
    :param niceness: how readily the workers give way to other work, from 0 to 19.
    :param build: the game compiled, which new workers take over with once it is ready.
    """

    def __init__(
        self,
        jobs: int | None = None,
        cluster: str | None = None,
        niceness: int = 0,
        build: GameBuild | None = None,
    ) -> None:
        if jobs is not None and not 1 <= jobs <= MOST_JOBS:
            raise InputError("bad_input", f"Use from 1 to {MOST_JOBS} jobs.")
        self.stopping = threading.Event()
        """Set it, from any thread, to end the present run early and skip those after it."""
        self._jobs, self._cluster, self._niceness = (
            jobs or min(cores(), MOST_JOBS),
            cluster,
            niceness,
        )
        self._width: Callable[[], int] = lambda: self._jobs
        self._workers: Executor | None = None
        self._stack = ExitStack()
        self._playing_here = False
        self._build = build if cluster is None else None
        self._build_in_use: Path | None = None

    def __enter__(self) -> Self:
        if self._cluster is not None:
            from kibitz.lab.cluster import connected

            self._workers, self._width = self._stack.enter_context(connected(self._cluster))
        else:
            self._hire()
        return self

    def __exit__(self, *failure: Any) -> None:
        self._stack.__exit__(*(failure or (None, None, None)))

    def interrupt(self) -> None:
        """For a signal's handler: stop, and drop the batch that this process is playing."""
        self.stopping.set()
        if self._playing_here:
            self._playing_here = False
            raise _Interrupt

    def play(
        self, task: Callable[[int, int], T], games: int, pause_at: int = 0
    ) -> Iterator[tuple[int, T]]:
        """Call ``task(first, end)`` over all matches. Yields each ``end`` and result in order.

        ``task`` must pickle. However early it is stopped, what it yielded has no gap. One batch
        ends at ``pause_at``, so that a run can be given up at the same match on any crew.
        """
        seconds = BATCH_SECONDS if self._cluster is None else CLUSTER_BATCH_SECONDS
        batches = _Batches(games, seconds, pause_at)
        restarts = 0 if self._niceness else MOST_RESTARTS
        while not self.stopping.is_set() and (done := batches.handed_out) < games:
            if self._has_other_build():
                self._hire()
            workers = self._workers
            playing = (
                self._in_workers(workers, task, batches) if workers else self._alone(task, batches)
            )
            try:
                for done, result in playing:
                    yield done, result
            except (Exception, DoubtfulBuild) as error:
                if self.stopping.is_set() and isinstance(error, BrokenExecutor | DoubtfulBuild):
                    return  # Ctrl-C also reaches a worker that is still starting
                if self._build and self._build_in_use:
                    self._build.give_up()
                elif not isinstance(error, BrokenExecutor):
                    raise
                elif not restarts:
                    problem = "A worker process died. It may have run out of memory."
                    raise RunFailed(problem) from None
                else:
                    restarts -= 1
                batches.handed_out = done
                self._hire()

    def width(self) -> int:
        """How many batches it plays at once."""
        return self._width()

    def spares_this_process(self) -> bool:
        """Whether all long work belongs in its workers, as this process has a site to serve."""
        return self._workers is not None and self._niceness > 0

    def call(self, work: Callable[..., T], *data: object) -> T:
        """Do other long work, in a worker if this process has to be spared."""
        if self._workers is None or not self.spares_this_process():
            return work(*data)
        try:
            return self._workers.submit(work, *data).result()
        except (Exception, DoubtfulBuild):
            if not (self._build and self._build_in_use):
                raise
            self._build.give_up()
            self._hire()
            return self.call(work, *data)

    def _has_other_build(self) -> bool:
        return self._build is not None and self._build.folder(self._niceness) != self._build_in_use

    def _hire(self) -> None:
        """New workers on this machine, in place of any others."""
        self._stack.close()
        self._workers, self._build_in_use = (
            None,
            self._build.folder(self._niceness) if self._build else None,
        )
        if self._jobs > 1 or self._niceness or self._build_in_use:
            pool = ProcessPool(self._jobs, self._niceness, self._build_in_use)
            self._workers = self._stack.enter_context(pool)

    def _alone(self, task: Callable[[int, int], T], batches: "_Batches") -> Iterator[tuple[int, T]]:
        while not (self.stopping.is_set() or self._has_other_build()) and (
            numbers := batches.take(1)
        ):
            try:
                result, took = self._here(task, numbers)
            except _Interrupt:
                return
            batches.learn(numbers, took)
            yield numbers.stop, result

    def _here(self, task: Callable[[int, int], T], numbers: range) -> tuple[T, float]:
        try:
            self._playing_here = True
            return _timed(task, numbers)
        finally:
            self._playing_here = False

    def _in_workers(
        self, workers: Executor, task: Callable[[int, int], T], batches: "_Batches"
    ) -> Iterator[tuple[int, T]]:
        queue: list[tuple[range, Future[tuple[T, float]]]] = []
        while not self.stopping.is_set():
            width, running = self._width(), {f for _, f in queue if not f.done()}
            while len(running) < 2 * width and len(queue) < MOST_AHEAD * width:
                if self._has_other_build() or not (numbers := batches.take(2 * width)):
                    break
                queue.append((numbers, workers.submit(_timed, task, numbers)))
                running.add(queue[-1][1])
            if not queue:
                return
            wait(running, POLL_SECONDS, FIRST_COMPLETED)
            while queue and queue[0][1].done():
                numbers, future = queue.pop(0)
                result, took = future.result()
                batches.learn(numbers, took)
                yield numbers.stop, result


class _Batches:
    """Ranges of match numbers, sized to take a moment each and to end together."""

    def __init__(self, games: int, seconds: float, pause_at: int) -> None:
        self.games, self.seconds, self.pause_at = games, seconds, pause_at
        self.handed_out, self.size = 0, 1

    def learn(self, numbers: range, took: float) -> None:
        fitting = int(len(numbers) * self.seconds / max(took, 1e-6))
        self.size = max(1, min(8 * len(numbers), fitting))

    def take(self, takers: int) -> range:
        first = self.handed_out
        fair_share = -((first - self.games) // takers)
        self.handed_out += min(self.size, fair_share)
        if first < self.pause_at:
            self.handed_out = min(self.handed_out, self.pause_at)
        return range(first, self.handed_out)


def _timed(task: Callable[[int, int], T], numbers: range) -> tuple[T, float]:
    began = time.perf_counter()
    return task(numbers.start, numbers.stop), time.perf_counter() - began
