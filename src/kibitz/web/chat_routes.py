"""A table's chat, which takes commands too."""

from contextlib import suppress
from functools import partial

from fastapi import Request, Response
from pydantic import BaseModel

from kibitz.chat.chat_box import say
from kibitz.chat.words import ChatWords
from kibitz.engine import Refusal
from kibitz.errors import Unauthorised
from kibitz.storage.saved_rolls import SavedRolls
from kibitz.tables.visit import Visit
from kibitz.web import bodies
from kibitz.web.keyring.routes import key_in
from kibitz.web.keyring.store import KeyringStore
from kibitz.web.problems import Json, language_of, refused, status_of
from kibitz.web.routing import hall_of, json_router
from kibitz.web.table_routes import At

router = json_router("/api/tables", "tables")


class Remark(bodies.Text):
    """A line for the chat. With an ``id``, it is posted or carried out only once."""

    id: bodies.ActionId | None = None
    seen: bodies.Seen = None


class Answers(BaseModel):
    """What a command has to say, for the caller alone. An answer may have several lines."""

    answers: list[str]


@router.post(
    "/{table_id}/chat", response_model=Answers, responses={204: {"description": "Nothing to say"}}
)
async def chat(visit: At, body: Remark, request: Request) -> Response:
    """Say something to everybody at the table, roll dice, or give a command."""
    hall, language = hall_of(request), language_of(request)
    person = partial(_person, visit, request)
    try:
        answers = await say(hall, visit, language, body.text, body.id, body.seen, person)
    except Refusal as refusal:
        message = ChatWords(visit.table.game, language, visit.table).refusal(refusal)
        return refused({"code": refusal.code, "message": message}, status_of(refusal))
    return Json({"answers": answers}) if answers else Response(status_code=204)


@router.get("/{table_id}/rolls")
async def saved_rolls(visit: At, request: Request) -> dict[str, str]:
    """The rolls that you have saved, by name."""
    return await SavedRolls(hall_of(request).store, await _person(visit, request)).all()


async def _person(visit: Visit, request: Request) -> str:
    """A browser's saved rolls go with its keyring. Any other client's stay with the seat."""
    seat = visit.seat
    with suppress(Unauthorised):
        if key := key_in(request):
            return await KeyringStore(hall_of(request).store).id_of(key)
    return f"{visit.table.id} {seat} {len(visit.table.seats[seat].former)}"
