"""What clients send."""

from collections.abc import Callable, Coroutine
from typing import Annotated, Any, Literal

from fastapi import Request, Response
from fastapi.routing import APIRoute
from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field

from kibitz import jsons
from kibitz.engine import MalformedAction
from kibitz.tables.table import TurnSeconds
from kibitz.tables.views import Scene
from kibitz.web.clients import CLIENT

MOST_INTEGER = 2**63 - 1
"""Compiled rules and the databases hold no more."""


def parse_json(data: bytes | str, deepest: float) -> Any:
    """Strict JSON, nested no deeper than that."""
    try:
        parsed = jsons.loads(data)
    except ValueError as error:
        raise MalformedAction("bad_json") from error
    level, depth = [parsed], 0
    while depth < deepest:
        depth += 1
        inner: list[Any] = []
        for each in level:
            if (kind := type(each)) is dict:
                inner += each.values()
            elif kind is list:
                inner += each
            elif kind is int and abs(each) > MOST_INTEGER:
                raise MalformedAction("bad_json")
        if not (level := inner):
            return parsed
    raise MalformedAction("too_deep", count=depth)


class JsonRoute(APIRoute):
    """A route whose body is read as JSON, whatever its stated type."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def read_then_handle(request: Request) -> Response:
            return await handle(_ReadRequest(request, await request.body()))

        return read_then_handle


class _ReadRequest(Request):
    def __init__(self, request: Request, body: bytes) -> None:
        others = [header for header in request.scope["headers"] if header[0] != b"content-type"]
        request.scope["headers"] = [*others, (b"content-type", b"application/json")]
        super().__init__(request.scope, request.receive)
        self._body = body
        if body:
            self._json = parse_json(body, CLIENT.get().limits.depth)


def _number_as_text(value: object) -> object:
    return str(value) if type(value) is int else value


def _printable(text: str) -> str:
    if not text.isprintable():
        raise ValueError("should have only printable characters")
    return text


ActionId = Annotated[
    str,
    Field(min_length=1, max_length=100),
    AfterValidator(_printable),
    BeforeValidator(_number_as_text),
]


Seen = Annotated[
    int | None,
    Field(
        ge=0,
        le=2**31,
        description="The table's `seq` when this was chosen. If it no longer fits, it is refused.",
    ),
]


class Body(BaseModel):
    """A misspelt field is refused, not ignored."""

    model_config = ConfigDict(extra="forbid", strict=True)


class NewTable(Body):
    """Each seat is "human" or a bot: "random", "greedy", "expert", "mcts" or "mcts:N"."""

    game: str
    seats: list[str] = Field(max_length=100, examples=[["human", "greedy"]])
    options: dict[str, Any] | None = None
    pack: str | None = Field(None, max_length=64, description="The id of an uploaded pack.")
    names: list[str | None] = []
    wait_for_seats: bool = Field(
        False,
        description="Keep the clocks still until each person has claimed, connected or acted.",
    )
    advice: bool = Field(True, description="Let each seat ask a bot to suggest a move.")
    turn_seconds: TurnSeconds | None = Field(None, description="By default, the game's own clock.")


class Ids(Body):
    """Of tables."""

    ids: list[Annotated[str, Field(max_length=32)]] = Field(max_length=20)


class Move(Body):
    """``id`` is the client's own. Sending it again applies nothing, and gives the same answer."""

    id: ActionId
    action: dict[str, Any]
    seen: Seen = None


class Undo(Body):
    """With an ``id``, sending it again takes back nothing more."""

    id: ActionId | None = None
    seq: int | None = Field(
        None, ge=0, le=2**31, description="For a referee: go back to just before this entry."
    )
    seen: Seen = None


class Partial(Body):
    """The first fields of an action."""

    action: dict[str, Any] = {}


class Claim(Body):
    """The name to show for the seat."""

    name: str | None = None


class Sitting(Claim):
    """``secret`` is random text of the client's own. Keep it until the answer has come."""

    secret: str = Field(min_length=16, max_length=100)


class Rename(Body):
    """The name to show for the seat. An empty one removes it."""

    name: str


class Text(Body):
    """A line of text."""

    text: str = Field(max_length=1000)


class Controller(Body):
    """Who is to hold a seat: "human", or a bot."""

    controller: str = "human"


class Hello(Body):
    """A socket's first message. ``seq`` and ``note`` are the latest that the client has."""

    type: Literal["hello"] = "hello"
    token: str | None = None
    seq: int = Field(-1, ge=-1, le=2**31)
    note: int = Field(0, ge=0, le=2**31)
    scene: Scene | None = None


class SocketMove(Move):
    """An action, sent over a socket."""

    type: Literal["act"] = "act"
