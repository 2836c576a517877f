"""Worker processes, for whatever a request or a pack can make long.

Compiled code holds the interpreter lock, so a thread would still hold up every table.
"""

import asyncio
import gc
import logging
import os
import time
from collections.abc import Callable
from concurrent.futures import BrokenExecutor
from contextlib import nullcontext, suppress
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import TypeVar
from weakref import WeakValueDictionary

from kibitz.engine import InputError, Refusal
from kibitz.errors import Unavailable
from kibitz.library.games import working_games
from kibitz.processes import ProcessPool

NICENESS = 5
STARTING_SECONDS = 30.0
RETIRING_SECONDS = 300.0
"""A worker that has had no job for this long is ended, unless it is one of the last ``KEPT``."""
KEPT = 2
BRIEF_SECONDS = 0.5
"""A worker whose look-up began less long ago than this is counted on to be free in a moment."""
YOUNG_OBJECTS = 200_000
"""A worker collects garbage this seldom, or it would go through a large pack or log many times."""

T = TypeVar("T")

logger = logging.getLogger(__name__)


class JobKind(Enum):
    """A kind of work. Each waits only behind its own kind."""

    BOT = auto()
    LOOKUP = auto()
    """What a page asks on every turn, such as choices. It is nearly always short."""
    CALCULATION = auto()
    STUDY = auto()
    """Work on a whole match, such as a suggestion, a review or an export."""
    UPLOAD = auto()
    """Reading or writing a pack, or checking a match file."""
    FACE = auto()
    """Drawing one card."""


SECONDS = {
    JobKind.BOT: 15.0,
    JobKind.LOOKUP: 10.0,
    JobKind.CALCULATION: 10.0,
    JobKind.STUDY: 15.0,
    JobKind.UPLOAD: 60.0,
    JobKind.FACE: 20.0,
}
"""A job that has not answered by now is ended, with its worker."""


class TooMuchWork(Refusal):
    """A job was ended, as it had used up its time."""


@dataclass(eq=False)
class _Worker:
    process: ProcessPool = field(default_factory=lambda: ProcessPool(1, NICENESS))
    free_since: float = 0.0
    is_on_brief_job: bool = False

    def run(self, work: Callable[..., T], *data: object) -> asyncio.Future[T]:
        return asyncio.wrap_future(self.process.submit(work, *data))


class WorkerPool:
    """Gives each job a process to itself, so that ending one job harms no other."""

    def __init__(self) -> None:
        self.cores = max(2, os.cpu_count() or 1)
        self.replaced = 0
        """How many workers have died, or been ended for taking too long."""
        self._widths = dict.fromkeys(JobKind, self.cores) | {JobKind.LOOKUP: self.cores + 6}
        self._lanes = {job: asyncio.Semaphore(width) for job, width in self._widths.items()}
        self._shares: WeakValueDictionary[object, asyncio.Semaphore] = WeakValueDictionary()
        self._all: set[_Worker] = set()
        self._free: list[_Worker] = []
        self._vacancies = asyncio.Semaphore(0)
        self._waiting = 0
        self._starting: asyncio.Task[None] | None = None
        self._keeps_a_spare = False

    def keep_warm(self) -> None:
        """From now on have a worker ready, with every game imported, before it is needed."""
        self._keeps_a_spare = True
        self._start_if_short()

    async def run(
        self,
        job: JobKind,
        work: Callable[..., T],
        *data: object,
        seconds: float | None = None,
        owner: object = None,
    ) -> T:
        """Call ``work(*data)`` in a worker. The function, its data and its result must pickle.

        A ``Refusal`` or an ``InputError`` is raised here as it was there. The jobs of one
        ``owner``, such as a table, take at most half of their kind's workers.

        :raises TooMuchWork: if it takes longer than ``seconds``, by default the job's ``SECONDS``.
        :raises Unavailable: if it fails in any other way, which is logged.
        """
        seconds = seconds or SECONDS[job]
        share = self._shares.setdefault((job, owner), asyncio.Semaphore(self._widths[job] // 2))
        try:
            async with nullcontext() if owner is None else share, self._lanes[job]:
                with suppress(BrokenExecutor):  # the worker may have died before the job came
                    return await self._run_once(job, seconds, work, *data)
                return await self._run_once(job, seconds, work, *data)
        except (Refusal, InputError):
            raise
        except Exception as error:
            if not isinstance(error, BrokenExecutor):
                logger.exception("A job failed in its worker (%s).", job.name.lower())
            raise Unavailable("rules_failed") from error

    def stop(self) -> None:
        """End the workers."""
        self._keeps_a_spare = False
        if self._starting:
            self._starting.cancel()
        for worker in list(self._all):
            self._end(worker)

    async def _run_once(
        self, job: JobKind, seconds: float, work: Callable[..., T], *data: object
    ) -> T:
        worker = await self._take(is_brief=job is JobKind.LOOKUP)
        try:
            answer = worker.run(work, *data)
            try:
                if not (await asyncio.wait([answer], timeout=min(BRIEF_SECONDS, seconds)))[0]:
                    worker.is_on_brief_job = False
                    self._start_if_short()
                    await asyncio.wait([answer], timeout=seconds - BRIEF_SECONDS)
            finally:
                worker.is_on_brief_job = False
                if answer.cancel():  # it is still at work: out of time, or no longer wanted
                    self._end(worker)
            if answer.cancelled():
                self.replaced += 1
                logger.warning("A job took over %g seconds. Its worker is being replaced.", seconds)
                raise TooMuchWork("too_much_work", count=round(seconds))
            return answer.result()
        except BrokenExecutor:
            self.replaced += 1
            logger.error("A worker died, and is being replaced.")
            for each in (worker, *self._free):  # what killed one may have killed them all
                self._end(each)
            raise
        finally:
            if worker in self._all:
                self._put(worker)
            self._start_if_short()

    async def _take(self, is_brief: bool) -> _Worker:
        """The worker that was freed last, as it has the likeliest packs open."""
        self._waiting += 1
        try:
            async with asyncio.timeout(STARTING_SECONDS):
                while not self._free:
                    self._start_if_short()
                    await self._vacancies.acquire()
            worker = self._free.pop()
            worker.is_on_brief_job = is_brief
            return worker
        finally:
            self._waiting -= 1
            self._start_if_short()

    def _put(self, worker: _Worker) -> None:
        worker.free_since = time.monotonic()
        self._free.append(worker)
        if self._waiting:
            self._vacancies.release()
        while self._free[KEPT:] and self._free[0].free_since < worker.free_since - RETIRING_SECONDS:
            self._end(self._free[0])

    def _start_if_short(self) -> None:
        """One at a time: most jobs are so short that a busy worker is free before a new one."""
        if self._starting or len(self._free) >= self._waiting + self._keeps_a_spare:
            return
        is_full = len(self._all) >= self.cores  # for brief jobs, more would only take memory
        if not (is_full and (self._free or any(each.is_on_brief_job for each in self._all))):
            self._starting = asyncio.create_task(self._start())

    async def _start(self) -> None:
        worker = None
        try:
            self._all.add(worker := _Worker())
            await worker.run(_get_ready, self._keeps_a_spare)
            self._put(worker)
        except (OSError, BrokenExecutor) as error:
            logger.error("A worker could not be started: %r", error)
            if worker:
                self._end(worker)
            await asyncio.sleep(1)
        self._starting = None
        self._start_if_short()

    def _end(self, worker: _Worker) -> None:
        self._all.discard(worker)
        if worker in self._free:
            self._free.remove(worker)
        worker.process.stop()


def _get_ready(with_games: bool) -> None:
    gc.set_threshold(YOUNG_OBJECTS)
    if with_games:
        logging.disable()  # the server has reported those that are broken
        for _ in working_games():
            pass
        logging.disable(logging.NOTSET)
