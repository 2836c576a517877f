"""``/api/lab``."""

import asyncio
import secrets
from dataclasses import replace
from typing import Annotated

from fastapi import Depends, Query, Request, Response
from fastapi.responses import HTMLResponse

from kibitz.bots.specs import EXPERT, check_spec
from kibitz.engine import MalformedAction
from kibitz.engine.packs import PackFiles
from kibitz.errors import Forbidden
from kibitz.lab import Job
from kibitz.lab.skill import usual_bot
from kibitz.lab.tune.goals import read_goals
from kibitz.lab.tune.knobs import read_knobs
from kibitz.library import open_game
from kibitz.tables import stored_packs
from kibitz.web.clients import CLIENT
from kibitz.web.lab.models import MOST_SIMULATIONS, LabRun, NewRun, Started
from kibitz.web.lab.run_store import LabFull
from kibitz.web.lab.runner import LabRunner
from kibitz.web.origins import REPORT_POLICY
from kibitz.web.problems import explain, language_of, refused
from kibitz.web.routing import hall_of, json_router
from kibitz.web.table_routes import Bearer

FRESH_SEEDS = 10**9
MOST_LISTED = 100

router = json_router("/api/lab/runs", "lab")


async def _runner(request: Request) -> LabRunner:
    runner: LabRunner = request.app.state.lab_runner
    return runner


Runner = Annotated[LabRunner, Depends(_runner)]


@router.post("", response_model=Started)
async def start_run(
    runner: Runner, body: NewRun, request: Request, bearer: Bearer
) -> Started | Response:
    """Queue a run. One plays at a time. `people` takes the token of the pack's owner."""
    store = hall_of(request).store
    files, base = [await stored_packs.fetch(store, each) for each in (body.pack, body.base_pack)]
    token = bearer.credentials if bearer else None
    if body.kind == "people" and not await stored_packs.is_owner(store, body.pack, token):
        raise Forbidden("not_your_pack")
    job = await asyncio.to_thread(_checked_job, body, files, base)
    try:
        return await runner.queue(CLIENT.get(), job, body)
    except LabFull as full:
        return refused(explain(full, None, language_of(request)), 429)


def _checked_job(order: NewRun, files: PackFiles | None, base: PackFiles | None) -> Job:
    game = open_game(order.game, order.options, files)
    bots = [usual_bot(game)] * game.least_players() if order.bots is None else order.bots
    bots = [EXPERT] * len(bots) if order.kind in ("audit", "compare") else bots
    if any((check_spec(bot, game.strategies()) or 0) > MOST_SIMULATIONS for bot in bots):
        raise MalformedAction("too_many_simulations", count=MOST_SIMULATIONS)
    seed = secrets.randbelow(FRESH_SEEDS) if order.seed is None else order.seed
    job = Job(order.game, order.games, tuple(bots), seed, order.options or {}, files)
    job.open()
    if order.kind == "compare":
        replace(job, pack=base).open()
    if order.kind == "tune":
        read_knobs(game, order.vary)
        read_goals(order.goals)
    return job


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
