"""Exporting and importing a match."""

import asyncio
from typing import Any

from fastapi import APIRouter, Request, Response
from fastapi.responses import StreamingResponse

from kibitz.engine import SPECTATOR, Refusal
from kibitz.tables.archive.export import export_in_pieces, file_name, may_have_whole
from kibitz.tables.archive.importing import check_in_pages, seat_match
from kibitz.tables.archive.storing import store_pages
from kibitz.tables.workers import JobKind, TooMuchWork
from kibitz.web import answers
from kibitz.web.clients import CLIENT
from kibitz.web.limits import TooLarge
from kibitz.web.problems import Problem
from kibitz.web.routing import hall_of
from kibitz.web.table_routes import At

MOST_MEBIBYTES = 16
MOST_WITH_PICTURES = 32

_A_FILE = {"content": {"application/json": {"schema": {"type": "object"}}}}

router = APIRouter(tags=["match files"], responses={"4XX": {"model": Problem}})


@router.get("/api/tables/{table_id}/export", response_model=dict[str, Any])
async def export(visit: At, request: Request) -> Response:
    """The match as a file. Before the end it has only what the token's seat has seen."""
    table, viewer = visit.table, visit.snapshot()["seat"]
    viewer = SPECTATOR if viewer is None else viewer
    seen_by = None if may_have_whole(table, viewer) else viewer
    pieces = await export_in_pieces(hall_of(request).store, table, seen_by)
    headers = {
        "content-disposition": f'attachment; filename="{file_name(table)}"',
        "content-length": str(sum(map(len, pieces))),
    }
    return StreamingResponse(iter(pieces), headers=headers, media_type="application/json")


@router.post(
    "/api/imports",
    response_model=answers.Created,
    openapi_extra={"requestBody": _A_FILE | {"required": True}},
)
async def import_match(request: Request) -> Any:
    """Open a whole match file at a new table. Its dice and its play are checked first."""
    hall = hall_of(request)
    data = await _body(request)
    try:
        match, pages = await hall.bots.workers.run(
            JobKind.UPLOAD, check_in_pages, data, owner=CLIENT.get()
        )
    except TooMuchWork:
        raise Refusal("match_too_slow") from None
    start, notes, made = await asyncio.to_thread(seat_match, match)  # it parses the pack
    if start.table.state.result is None and None in made["seats"]:
        CLIENT.get().bot_tables.check()
    await hall.add(start, notes)
    await store_pages(hall.store, start.table.id, pages)
    return made


async def _body(request: Request) -> bytes:
    most, body = MOST_WITH_PICTURES * 2**20, bytearray()
    too_large = TooLarge("match_too_large", mebibytes=MOST_WITH_PICTURES)
    if float(request.headers.get("content-length", 0)) > most:
        raise too_large
    async for chunk in request.stream():
        body += chunk
        if len(body) > most:
            raise too_large
    if len(body) > MOST_MEBIBYTES * 2**20 and b'"pictures"' not in body:
        raise TooLarge("match_too_large", mebibytes=MOST_MEBIBYTES)
    return bytes(body)
