"""Runs and reports in the database, which is also the queue for every process that shares it."""

import time
from collections.abc import Sequence
from typing import Any

import sqlalchemy as sa

from kibitz.engine import Refusal
from kibitz.errors import NotFound, Unauthorised
from kibitz.lab import Job
from kibitz.lab.study import matches_in_study
from kibitz.storage.access import Database
from kibitz.storage.lab_schema import PACK, reports, runs
from kibitz.storage.writer import ConflictError
from kibitz.tables.seating import digest, new_token
from kibitz.tables.steps import new_id
from kibitz.web.lab.models import WHOLE, LabRun, NewRun, Plan, Started, Status

MOST_OPEN = 5
"""The active run, and those that wait for it."""
SILENT_SECONDS = 15.0
"""A run that has not been heard of for this long has lost its server."""

_QUEUED = runs.c.status == Status.QUEUED
_ACTIVE = runs.c.bench.is_not(None)
_OPEN = runs.c.status.in_([Status.QUEUED, Status.PLAYING, Status.WRITING])
_QUEUE = sa.select(runs).where(_OPEN).order_by(_QUEUED, runs.c.created_at, runs.c.id)
_ENDED = {"bench": None, "seconds_left": None, "stage": None, "cancelling": False}


class LabFull(Refusal):
    """The queue takes no more."""


class RunStore:
    """A run's id is enough to read it. Changing it takes its token, or being its runner."""

    def __init__(self, store: Database) -> None:
        self._store = store

    async def add(self, job: Job, order: NewRun) -> Started:
        """Put a run at the end of the queue."""
        run_id, token, now = new_id(), new_token(), time.time()
        row = {
            **{name: getattr(job, name) for name in ("game", "bots", "seed", "games")},
            "options": {**job.options, **({PACK: order.pack} if order.pack else {})},
            "base_pack": order.base_pack,
            "plan": order.model_dump(include=set(Plan.model_fields)),
            "id": run_id,
            "owner": digest(token),
            "status": Status.QUEUED,
            "cancelling": False,
            "ladder": order.ladder,
            "done": 0,
            "total": matches_in_study(job, order.ladder) if order.kind == "playtest" else WHOLE,
            "created_at": now,
            "heard_at": now,
        }

        def insert(db: sa.Connection) -> bool:
            if has_room := len(db.execute(_QUEUE).all()) < MOST_OPEN:
                db.execute(runs.insert(), row)
            return has_room

        if not await self._store.write(insert):
            raise LabFull("lab_full", count=MOST_OPEN)
        return Started(id=run_id, token=token)

    async def some(self, ids: Sequence[str]) -> list[LabRun]:
        """Those of these runs that exist, the newest first."""
        query = sa.select(runs).where(runs.c.id.in_(ids)).order_by(runs.c.created_at.desc())
        found = [_run(row) for row in await self._store.read(query)]
        if waiting := [run for run in found if run.status == Status.QUEUED]:
            places = {row.id: place for place, row in enumerate(await self._store.read(_QUEUE))}
            for run in waiting:
                run.ahead = places.get(run.id, 0)
        return found

    async def open_ids(self) -> set[str]:
        """The active run, and those that wait for it."""
        return {row.id for row in await self._store.read(_QUEUE)}

    async def find(self, run_id: str) -> LabRun:
        """One run."""
        if found := await self.some([run_id]):
            return found[0]
        raise NotFound("no_such_run")

    async def report(self, run_id: str) -> str:
        """A run's report, as a page."""
        query = sa.select(reports.c.html).where(reports.c.run_id == run_id)
        if rows := await self._store.read(query):
            return str(rows[0].html)
        raise NotFound("no_report")

    async def cancel(self, run_id: str, token: str | None) -> None:
        """End a run that waits, or ask that one that plays be stopped. Any other is left alone."""
        await self._check_owner(run_id, token)
        change = runs.update().where(runs.c.id == run_id)

        def cancel(db: sa.Connection) -> None:
            db.execute(change.where(_QUEUED).values(status=Status.CANCELLED))
            db.execute(change.where(runs.c.status == Status.PLAYING).values(cancelling=True))

        await self._store.write(cancel)

    async def delete(self, run_id: str, token: str | None) -> None:
        """Remove a run and its report. Whoever is playing it notices, and gives up."""
        await self._check_owner(run_id, token)
        await self._changes(runs.delete().where(runs.c.id == run_id))

    # For the runner

    async def take_next(self) -> LabRun | None:
        """The first run in the queue, if none is active. Only one process gets it."""
        if not (queue := await self._store.read(_QUEUE.limit(1))):
            return None
        first, now = queue[0], time.time()
        change = runs.update().where(runs.c.id == first.id)
        if first.status != Status.QUEUED:
            if first.heard_at < now - SILENT_SECONDS:
                silent = change.where(_ACTIVE, runs.c.heard_at == first.heard_at)
                await self._changes(silent.values(status=Status.INTERRUPTED, **_ENDED))
            return None
        take = change.where(_QUEUED).values(status=Status.PLAYING, bench=1, heard_at=now)
        try:
            return _run(first) if await self._changes(take) else None
        except ConflictError:
            return None

    async def note(self, run_id: str, **news: Any) -> LabRun | None:
        """Say that a run is alive. None if it has been deleted, or given up for dead."""
        alive = await self._changes(_update_active(run_id).values(heard_at=time.time(), **news))
        return next(iter(await self.some([run_id])), None) if alive else None

    async def end(self, run_id: str, status: Status, html: str | None = None, **news: Any) -> None:
        """Make way for the next run, and keep the report if there is one."""
        ending = _update_active(run_id).values(
            status=status, heard_at=time.time(), **_ENDED, **news
        )

        def end(db: sa.Connection) -> None:
            if db.execute(ending).rowcount and html is not None:
                db.execute(reports.insert(), {"run_id": run_id, "html": html})

        await self._store.write(end)

    async def _check_owner(self, run_id: str, token: str | None) -> None:
        rows = await self._store.read(sa.select(runs.c.owner).where(runs.c.id == run_id))
        if not rows:
            raise NotFound("no_such_run")
        if token is None or digest(token) != rows[0].owner:
            raise Unauthorised("not_your_run")

    async def _changes(self, statement: sa.Update | sa.Delete) -> bool:
        return await self._store.write(lambda db: db.execute(statement).rowcount > 0)


def _run(row: sa.Row[Any]) -> LabRun:
    options = dict(row.options)
    pack = options.pop(PACK, None)
    return LabRun(**{**row._mapping, **row.plan, "options": options, "pack": pack})


def _update_active(run_id: str) -> sa.Update:
    return runs.update().where(runs.c.id == run_id, _ACTIVE)
