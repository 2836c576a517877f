"""``/api/lab``."""

import asyncio
import secrets
from typing import Annotated

from fastapi import Depends, Query, Request, Response
from fastapi.responses import HTMLResponse

from kibitz.bots.specs import check_spec
from kibitz.engine import MalformedAction
from kibitz.lab import Job
from kibitz.web.clients import CLIENT
from kibitz.web.lab.models import MOST_SIMULATIONS, LabRun, NewRun, Started
from kibitz.web.lab.run_store import LabFull
from kibitz.web.lab.runner import LabRunner
from kibitz.web.origins import REPORT_POLICY
from kibitz.web.problems import explain, language_of, refused
from kibitz.web.routing import json_router
from kibitz.web.table_routes import Bearer

FRESH_SEEDS = 10**9
MOST_LISTED = 100

router = json_router("/api/lab/runs", "lab")


async def _runner(request: Request) -> LabRunner:
    runner: LabRunner = request.app.state.lab_runner
    return runner


Runner = Annotated[LabRunner, Depends(_runner)]


@router.post("", response_model=Started)
async def start_run(runner: Runner, body: NewRun, request: Request) -> Started | Response:
    """Queue a playtest. One runs at a time, and a few may wait."""
    seed = secrets.randbelow(FRESH_SEEDS) if body.seed is None else body.seed
    files = await runner.run_store.pack(body.pack)
    job = Job(body.game, body.games, tuple(body.bots), seed, body.options or {}, files)
    if any((check_spec(bot) or 0) > MOST_SIMULATIONS for bot in job.bots):
        raise MalformedAction("too_many_simulations", count=MOST_SIMULATIONS)
    await asyncio.to_thread(job.open)
    try:
        return await runner.queue(CLIENT.get(), job, body.ladder, body.pack)
    except LabFull as full:
        return refused(explain(full, None, language_of(request)), 429)


@router.get("")
async def list_runs(
    runner: Runner, ids: Annotated[list[str], Query(alias="id", max_length=MOST_LISTED)]
) -> list[LabRun]:
    """Those of the named runs that exist, the newest first. There is no list of them all."""
    return await runner.run_store.some(ids)


@router.get("/{run_id}")
async def look_at_run(runner: Runner, run_id: str) -> LabRun:
    """How far a run has come, and at the end what it found."""
    return await runner.run_store.find(run_id)


@router.get(
    "/{run_id}/report", response_model=None, responses={200: {"content": {"text/html": {}}}}
)
async def read_report(runner: Runner, run_id: str, download: bool = False) -> Response:
    """The report: one page that needs nothing else."""
    run = await runner.run_store.find(run_id)
    headers = {"content-security-policy": REPORT_POLICY}
    if download:
        headers["content-disposition"] = f'attachment; filename="{run.game}-{run.seed}.html"'
    return HTMLResponse(await runner.run_store.report(run_id), headers=headers)


@router.post("/{run_id}/cancel")
async def cancel_run(runner: Runner, run_id: str, bearer: Bearer) -> LabRun:
    """With the run's token: stop it, and report on the matches played so far."""
    await runner.run_store.cancel(run_id, bearer.credentials if bearer else None)
    return await runner.run_store.find(run_id)


@router.delete("/{run_id}", status_code=204)
async def delete_run(runner: Runner, run_id: str, bearer: Bearer) -> None:
    """With the run's token: stop it if need be, and remove it with its report."""
    await runner.run_store.delete(run_id, bearer.credentials if bearer else None)
