"""``/api/tables``."""

from collections.abc import Iterable
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Query, Request, Response
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from kibitz.engine import IllegalAction
from kibitz.lab.rehearsal import rehearse
from kibitz.library.messages import Messages
from kibitz.tables import shelf
from kibitz.tables.errors import Unauthorised
from kibitz.tables.hall import Hall
from kibitz.tables.table import HUMAN
from kibitz.tables.views import Scene
from kibitz.tables.visit import Visit, create_table
from kibitz.web import answers, bodies
from kibitz.web.clients import CLIENT
from kibitz.web.problems import Json, Problem, language_of

router = APIRouter(
    prefix="/api/tables",
    tags=["tables"],
    route_class=bodies.JsonRoute,
    responses={"4XX": {"model": Problem}},
)

Bearer = Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))]


async def _visit(table_id: str, request: Request, bearer: Bearer) -> Visit:
    hall: Hall = request.app.state.hall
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
    hall, options = request.app.state.hall, body.options or {}
    pack = None if body.pack is None else await shelf.fetch(hall.store, body.pack)
    return await create_table(
        hall, body.game, body.seats, options, body.names, body.wait_for_seats, pack, body.advice
    )


@router.get("/{table_id}", response_model=answers.Snapshot)
async def look(visit: At, scene: Scene | None = None) -> Response:
    """The table as the token's seat sees it, or with no token as a spectator does."""
    return Json(visit.snapshot(scene))


@router.get("/{table_id}/reference")
async def reference(visit: At, request: Request) -> Response:
    """What a page needs once: the words, and the numbers of the table's own pack."""
    game = visit.table.game
    messages = Messages(game, language_of(request))
    return Json(
        {
            "game": game.id,
            "language": messages.language,
            "messages": messages.texts,
            "gaps": messages.gaps(),
            "own_table": (game.folder() / "web" / "table.js").is_file(),
            "late_join": game.late_join,
            "commands": game.commands() is not None,
            "reference": game.presenter().reference(),
        }
    )


@router.get("/{table_id}/actions", response_model=list[dict[str, Any]])
async def list_actions(visit: At) -> Response:
    """Up to 200 whole legal actions, sampled over all kinds if there are more."""
    return Json(visit.actions())


@router.post("/{table_id}/actions", response_model=answers.Applied)
async def act(visit: At, body: bodies.Move) -> Response:
    """Take an action. The answer comes once it is on disk."""
    return Json({"seq": await visit.act(body.id, body.action)})


@router.post("/{table_id}/choices", response_model=dict[str, Any])
async def choices(visit: At, body: bodies.Partial | None = None) -> Response:
    """The next field of a half-built action: what it may be, why not, and at the end the odds."""
    return Json(visit.choices(body.action if body else {}))


@router.get("/{table_id}/replay", response_model=list[dict[str, Any]])
async def replay(
    visit: At, first: Annotated[int, Query(ge=0, le=2**31)] = 0, scene: Scene | None = None
) -> Response:
    """The view and the events at each entry of the log, 100 at a time."""
    return Json(await visit.replay(first, scene))


@router.post("/{table_id}/undo")
async def undo(visit: At, body: bodies.Undo | None = None) -> answers.Applied:
    """Take back your latest action, or as the referee anybody's."""
    body = body or bodies.Undo(seq=None)
    return answers.Applied(seq=await visit.undo(body.id, body.seq))


@router.post("/{table_id}/rehearsal", response_model=dict[str, Any])
async def rehearsal(visit: At) -> Response:
    """How hard it is from here, by having bots play it out from what your seat knows."""
    report = await visit.study(rehearse)
    if report is None:
        raise IllegalAction("nothing_to_rehearse")
    return Json(report)


@router.get("/{table_id}/suggestion", response_model=dict[str, Any])
async def suggestion(visit: At) -> Response:
    """A bot's move for your seat, from what the seat knows, with its events and odds."""
    return Json(await visit.suggestion())


@router.get("/{table_id}/review", response_model=dict[str, Any])
async def review(visit: At) -> Response:
    """After the end: who was ahead at each moment, and the turning points."""
    return Json(await visit.review())


@router.post("/{table_id}/resign")
async def resign(visit: At) -> answers.Applied:
    """Give up."""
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
async def renew_door(visit: At) -> answers.Token:
    """As the host, replace the ``join`` token."""
    return answers.Token(token=await visit.renew_door())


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
