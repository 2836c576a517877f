"""Works through the lab's queue, in processes that give way to the tables.

The server's own process only hands out batches and adds up their counts, on a thread.
"""

import asyncio
import logging
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Self, TypeVar

from kibitz.engine import InputError
from kibitz.errors import RunFailed, Unavailable
from kibitz.lab import Job
from kibitz.lab.crew import MOST_JOBS, Crew, cores
from kibitz.lab.game_build import build_for
from kibitz.lab.simulate import Stopped
from kibitz.tables import stored_packs
from kibitz.tables.pack_rows import pictures_of
from kibitz.tables.store import Store
from kibitz.web.clients import Client
from kibitz.web.lab.models import LabRun, NewRun, Started, Status
from kibitz.web.lab.run_store import RunStore
from kibitz.web.lab.works import Work, illustrated
from kibitz.web.limits import OverLimit

NICENESS = 19
POLL_SECONDS = 1.0
HEARTBEAT_SECONDS = 0.5
MOST_PLAYING_SECONDS = 3600.0
MOST_WRITING_SECONDS = 900.0

T = TypeVar("T")

logger = logging.getLogger(__name__)


class LabRunner:
    """Use it with ``async with``. A run that is under way at the end is marked as interrupted."""

    def __init__(self, store: Store) -> None:
        self._store, self.run_store = store, RunStore(store)
        self._queued = asyncio.Event()
        self._queueing = asyncio.Lock()

    async def __aenter__(self) -> Self:
        self._worker = asyncio.create_task(self._work_through_queue())
        return self

    async def __aexit__(self, *_: object) -> None:
        self._worker.cancel()
        await asyncio.gather(self._worker, return_exceptions=True)

    async def queue(self, client: Client, job: Job, order: NewRun) -> Started:
        """Add a run, unless its client has its share of the queue."""
        async with self._queueing:
            client.open_runs &= await self.run_store.open_ids()
            if len(client.open_runs) >= client.limits.lab_runs:
                raise OverLimit("lab_runs", 60)
            started = await self.run_store.add(job, order)
            client.open_runs.add(started.id)
        self._queued.set()
        return started

    async def _work_through_queue(self) -> None:
        while True:
            self._queued.clear()
            try:
                while run := await self.run_store.take_next():
                    await _ActiveRun(self._store, self.run_store, run).work()
            except Exception as error:
                expected = isinstance(error, Unavailable)
                logger.error("The lab is stuck, for now: %r", error, exc_info=not expected)
            with suppress(TimeoutError):
                async with asyncio.timeout(POLL_SECONDS):
                    await self._queued.wait()


class _Withdrawn(Exception):  # noqa: N818 - it is no error
    """The run was deleted, or another process gave it up for dead."""


class _ActiveRun:
    """The one run that is being played or written up."""

    def __init__(self, store: Store, run_store: RunStore, run: LabRun) -> None:
        self.store, self.run_store, self.run = store, run_store, run
        self.stage = Status.PLAYING
        self.stopped_as: Status | None = None

    async def work(self) -> None:
        """Play, write up, and record how it ended."""
        run_id, end = self.run.id, self.run_store.end
        try:
            await self._play_and_write()
        except _Withdrawn:
            pass
        except Stopped:
            await end(run_id, self.stopped_as or Status.CANCELLED)
        except (RunFailed, InputError) as error:
            await end(run_id, Status.FAILED, error=str(error))
        except asyncio.CancelledError:
            with suppress(Unavailable):
                await end(run_id, Status.INTERRUPTED)
            raise
        except Exception as error:
            logger.exception("A run of the lab failed.")
            await end(run_id, Status.FAILED, error=f"{type(error).__name__}: see the server's log.")

    async def _play_and_write(self) -> None:
        run, store = self.run, self.store
        files, base = [await stored_packs.fetch(store, each) for each in (run.pack, run.base_pack)]
        self.progress = work = Work(run, run.job(files), base, store.location)
        build = await asyncio.to_thread(build_for, work.job.game, logger.info)
        crew = Crew(min(max(1, cores() - 1), MOST_JOBS), niceness=NICENESS, build=build)
        write_up = await self._with_crew(crew, MOST_PLAYING_SECONDS, work.play)
        status = self.stopped_as if self.stopped_as and work.done < run.total else Status.FINISHED
        self.stage = Status.WRITING
        # A fresh crew, as a stopped one's workers may be deep in matches that nobody wants.
        shown = (work.job, base, await pictures_of(store, files, base), write_up)
        report = await self._with_crew(
            Crew(1, niceness=NICENESS),
            MOST_WRITING_SECONDS,
            lambda crew: crew.call(illustrated, *shown),
        )
        made = await stored_packs.keep(store, work.made) if work.made else None
        news = {"findings": report.findings, "done": work.done, "made_pack": made}
        await self.run_store.end(run.id, status, report.html, **news)

    async def _with_crew(self, crew: Crew, seconds: float, work: Callable[[Crew], T]) -> T:
        """Do the work on a thread, and keep its row up to date. No worker outlives this."""
        deadline = time.monotonic() + seconds
        await asyncio.to_thread(crew.__enter__)
        working = asyncio.create_task(asyncio.to_thread(work, crew))
        try:
            while not working.done():
                with suppress(Unavailable):  # the next heartbeat may get through
                    await self._heartbeat(overdue=time.monotonic() > deadline)
                if self.stopped_as:
                    crew.stopping.set()
                await asyncio.wait([working], timeout=HEARTBEAT_SECONDS)
            return working.result()
        finally:
            crew.stopping.set()
            working.cancel()
            await asyncio.to_thread(crew.__exit__)

    async def _heartbeat(self, overdue: bool) -> None:
        news = {name: getattr(self.progress, name) for name in ("done", "seconds_left", "stage")}
        run = await self.run_store.note(self.run.id, status=self.stage, **news)
        if run is None:
            raise _Withdrawn
        if overdue and self.stage == Status.WRITING:
            raise RunFailed("The report took too long to write. Try faster bots.")
        if run.cancelling or overdue:
            self.stopped_as = Status.CANCELLED if run.cancelling else Status.OUT_OF_TIME
