"""Every refusal leaves as ``{"code", "message"}``, in the caller's language."""

from typing import Any

import orjson
from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel
from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection

from kibitz.engine import IllegalAction, InputError, Refusal
from kibitz.engine.schema import complaint
from kibitz.library.games import AnyGame
from kibitz.library.messages import Messages, best_language
from kibitz.tables.errors import Forbidden, NotFound, Unauthorised, Unavailable

STATUS: dict[type[Exception], int] = {
    Unauthorised: 401,
    Forbidden: 403,
    NotFound: 404,
    IllegalAction: 409,
    Unavailable: 503,
}
HTTP_CODES = {400: "bad_json", 404: "no_such_route", 405: "wrong_method", 413: "too_large"}


class Problem(BaseModel):
    """What is wrong, where, and how to mend it."""

    code: str
    message: str


class Json(Response):
    """JSON, through orjson."""

    media_type = "application/json"

    def render(self, content: Any) -> bytes:
        return orjson.dumps(content)


def language_of(connection: HTTPConnection) -> str:
    """The best language that we have for the caller."""
    return best_language(connection.headers.get("accept-language", "").split(",")[:10])


def explain(error: Refusal | InputError, game: AnyGame | None, language: str) -> dict[str, str]:
    """The code and the message of a refusal."""
    if isinstance(error, InputError):
        return {"code": error.code, "message": str(error)}
    message = Messages(game, language).text(f"refusal.{error.code}", error.details)
    return {"code": error.code, "message": message}


def status_of(refusal: Refusal) -> int:
    """The HTTP status that says whose mistake it is."""
    return STATUS.get(type(refusal), 422)


def refused(problem: dict[str, str], status: int) -> Response:
    """The answer that carries a problem."""
    return Json(problem, status, {"WWW-Authenticate": "Bearer"} if status == 401 else None)


def malformed(details: Any) -> InputError:
    """A request that does not fit its schema, as Pydantic describes it."""
    problems = []
    for detail in details[:10]:
        name = ".".join(str(part) for part in detail["loc"] if part != "body")[:60]
        if detail["type"] == "extra_forbidden":
            problems.append(f'The request has no field "{name}".')
        else:
            problems.append(
                f'"{name}" {complaint(detail)}' if name else f"The body {complaint(detail)}"
            )
    return InputError("bad_request", *problems)


def handle_problems(app: FastAPI) -> None:
    """Install the handlers."""

    def refuse(request: Request, error: Refusal | InputError, status: int) -> Response:
        problem = explain(error, getattr(request.state, "game", None), language_of(request))
        return refused(problem, status)

    @app.exception_handler(Refusal)
    async def turned_down(request: Request, error: Refusal) -> Response:
        return refuse(request, error, status_of(error))

    @app.exception_handler(InputError)
    async def bad_input(request: Request, error: InputError) -> Response:
        in_path = error.code.startswith("unknown_") and bool(request.path_params)
        return refuse(request, error, 404 if in_path else 422)

    @app.exception_handler(RequestValidationError)
    async def invalid(request: Request, error: RequestValidationError) -> Response:
        return refuse(request, malformed(error.errors()), 422)

    @app.exception_handler(HTTPException)
    async def unrouted(request: Request, error: HTTPException) -> Response:
        code = HTTP_CODES.get(error.status_code, "bad_request")
        response = refuse(request, Refusal(code), error.status_code)
        response.headers.update(error.headers or {})
        return response
