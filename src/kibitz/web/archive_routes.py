"""Exporting and importing a match."""

import asyncio
from typing import Any

from fastapi import APIRouter, Request, Response
from starlette.requests import ClientDisconnect

from kibitz.engine import SPECTATOR, Refusal
from kibitz.tables.archive.export import export_match, file_name, may_have_whole
from kibitz.tables.archive.importing import Checked, check_match, seat_match
from kibitz.tables.errors import Unavailable
from kibitz.tables.hall import Hall
from kibitz.web import answers
from kibitz.web.problems import Problem, explain, language_of, refused
from kibitz.web.table_routes import At

MOST_MEBIBYTES = 16
MOST_AT_ONCE = 4
"""Files being received or checked. Each is held in memory."""
SENDING_SECONDS = 120.0
CHECKING_SECONDS = 60.0

_A_FILE = {"content": {"application/json": {"schema": {"type": "object"}}}}

router = APIRouter(tags=["match files"], responses={"4XX": {"model": Problem}})


class _RefusedError(Exception):
    def __init__(self, status: int, refusal: Refusal) -> None:
        self.status, self.refusal = status, refusal


@router.get("/api/tables/{table_id}/export", response_model=dict[str, Any])
async def export(visit: At, request: Request) -> Response:
    """The match as a file. Before the end it has only what the token's seat has seen."""
    table, viewer = visit.table, visit.snapshot()["seat"]
    viewer = SPECTATOR if viewer is None else viewer
    seen_by = None if may_have_whole(table, viewer) else viewer
    return Response(
        await export_match(request.app.state.hall.store, table, seen_by),
        media_type="application/json",
        headers={"content-disposition": f'attachment; filename="{file_name(table)}"'},
    )


@router.post(
    "/api/imports",
    response_model=answers.Created,
    openapi_extra={"requestBody": _A_FILE | {"required": True}},
)
async def import_match(request: Request) -> Any:
    """Open a whole match file at a new table. Its dice and its play are checked first."""
    state = request.app.state
    hall: Hall = state.hall
    state.imports = getattr(state, "imports", 0) + 1
    try:
        if state.imports > MOST_AT_ONCE:
            raise _RefusedError(429, Refusal("imports_busy"))
        match = await _checked(hall, await _body(request))
    except _RefusedError as error:
        return refused(explain(error.refusal, None, language_of(request)), error.status)
    finally:
        state.imports -= 1
    start, notes, made = seat_match(match)
    await hall.add(start, notes)
    return made


async def _body(request: Request) -> bytes:
    most, body = MOST_MEBIBYTES * 2**20, bytearray()
    too_large = _RefusedError(413, Refusal("match_too_large", mebibytes=MOST_MEBIBYTES))
    if int(request.headers.get("content-length", 0)) > most:
        raise too_large
    try:
        async with asyncio.timeout(SENDING_SECONDS):
            async for chunk in request.stream():
                body += chunk
                if len(body) > most:
                    raise too_large
    except (TimeoutError, ClientDisconnect):
        raise _RefusedError(408, Refusal("match_too_slow")) from None
    return bytes(body)


async def _checked(hall: Hall, data: bytes) -> Checked:
    try:
        return await hall.thinkers.study(check_match, data, seconds=CHECKING_SECONDS)
    except Unavailable as error:
        if isinstance(error.__cause__, TimeoutError):
            raise Refusal("match_too_slow") from None
        raise
