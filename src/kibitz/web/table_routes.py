"""``/api/tables``."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Annotated, Any

from fastapi import Depends, Request, Response
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from kibitz.errors import InputError, NotFound, Unauthorised
from kibitz.tables import stored_packs, views
from kibitz.tables.table import HUMAN
from kibitz.tables.views import Scene
from kibitz.tables.visit import Visit, create_table
from kibitz.web import answers, bodies
from kibitz.web.clients import CLIENT
from kibitz.web.problems import Json
from kibitz.web.routing import hall_of, json_router

router = json_router("/api/tables", "tables")

Bearer = Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))]


async def _visit(table_id: str, request: Request, bearer: Bearer) -> Visit:
    hall = hall_of(request)
    live = await hall.find(table_id)
    request.state.game = live.table.game
    if bearer is None and "authorization" in request.headers:
        raise Unauthorised("no_token")
    return Visit(hall, live, bearer.credentials if bearer else None)


At = Annotated[Visit, Depends(_visit)]


def _check_room_for_bots(controllers: Iterable[str]) -> None:
    if any(controller != HUMAN for controller in controllers):
        CLIENT.get().bot_tables.check()


@router.post("", response_model=answers.Created)
async def create(body: bodies.NewTable, request: Request) -> Any:
    """Set up a table."""
    _check_room_for_bots(body.seats)
    hall, options = hall_of(request), body.options or {}
    pack = await stored_packs.fetch(hall.store, body.pack)
    rules = (body.wait_for_seats, pack, body.advice, body.turn_seconds)
    return await create_table(hall, body.game, body.seats, options, body.names, *rules)


@router.post("/summaries", response_model=list[dict[str, Any]])
async def summaries(body: bodies.Ids, request: Request) -> Response:
    """Who sits at each of these tables, and whose turn it is. One that is gone is left out."""
    found = []
    for table_id in body.ids:
        with suppress(NotFound, InputError):
            found.append(views.summary((await hall_of(request).find(table_id)).table))
    return Json(found)


@router.get("/{table_id}", response_model=answers.Snapshot)
async def look(visit: At, scene: Scene | None = None) -> Response:
    """The table as the token's seat sees it, or with no token as a spectator does."""
    return Json(visit.snapshot(scene))


@router.post("/{table_id}/actions", response_model=answers.Applied)
async def act(visit: At, body: bodies.Move) -> Response:
    """Take an action. The answer comes once it is on disk."""
    return Json({"seq": await visit.act(body.id, body.action, body.seen)})


@router.post("/{table_id}/undo")
async def undo(visit: At, body: bodies.Undo | None = None) -> answers.Applied:
    """Take back your latest action, or as the referee anybody's."""
    body = body or bodies.Undo(seq=None)
    return answers.Applied(seq=await visit.undo(body.id, body.seq, body.seen))


@router.post("/{table_id}/resign")
async def resign(visit: At) -> answers.Applied:
    """Give up. Sent again, it changes nothing."""
    return answers.Applied(seq=await visit.resign())


@router.post("/{table_id}/reseed")
async def reseed(visit: At) -> answers.Applied:
    """As the referee, reveal the seed of the dice and take a new one."""
    return answers.Applied(seq=await visit.reseed())


@router.post("/{table_id}/rematch")
async def rematch(visit: At) -> answers.Rematch:
    """Set up the next match, with the players one seat along, or find it if it is set up."""
    if not visit.table.rematch:
        _check_room_for_bots(seat.controller for seat in visit.table.seats)
    return answers.Rematch(id=await visit.rematch())


@router.post("/{table_id}/claim")
async def claim(visit: At, body: bodies.Claim | None = None) -> answers.Token:
    """Take a seat for good. The new token replaces the one sent, and any others of the seat."""
    return answers.Token(token=await visit.claim(body.name if body else None))


@router.post("/{table_id}/sit")
async def sit(visit: At, body: bodies.Sitting) -> answers.Seated:
    """Claim an invite, or join with the ``join`` token. Sent again, it gives the same answer."""
    seat, token = await visit.sit(body.name, body.secret)
    return answers.Seated(seat=seat, token=token)


@router.post("/{table_id}/tokens")
async def add_device(visit: At) -> answers.Token:
    """One more token for your seat, for another device."""
    return answers.Token(token=await visit.add_device())


@router.post("/{table_id}/name", status_code=204)
async def rename(visit: At, body: bodies.Rename) -> None:
    """Change your seat's name."""
    await visit.rename(body.name)


@router.post("/{table_id}/join")
async def join(visit: At, body: bodies.Claim | None = None) -> answers.Seated:
    """With the table's ``join`` token, take a new seat."""
    seat, token = await visit.join(body.name if body else None)
    return answers.Seated(seat=seat, token=token)


@router.post("/{table_id}/door")
async def renew_join_link(visit: At) -> answers.Token:
    """As the host, replace the ``join`` token."""
    return answers.Token(token=await visit.renew_join_link())


@router.post("/{table_id}/seats")
async def add_seat(visit: At, body: bodies.Controller) -> answers.Seated:
    """As the host, seat a latecomer, in a game that allows it."""
    _check_room_for_bots([body.controller])
    seat, token = await visit.add_seat(body.controller)
    return answers.Seated(seat=seat, token=token)


@router.post("/{table_id}/seats/{seat}")
async def reassign(visit: At, seat: int, body: bodies.Controller) -> answers.Seated:
    """As the host, give a seat to a bot or issue a new invite for it. The table is told."""
    _check_room_for_bots([body.controller])
    return answers.Seated(seat=seat, token=await visit.reassign(seat, body.controller))
