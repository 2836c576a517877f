"""Every refusal leaves as ``{"code", "message"}``, in the caller's language."""

from dataclasses import asdict
from http import HTTPStatus
from pathlib import Path
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse
from pydantic import BaseModel
from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection

from kibitz import jsons
from kibitz.engine import IllegalAction, InputError, Refusal
from kibitz.errors import Forbidden, NotFound, Unauthorised, Unavailable
from kibitz.library.games import AnyGame
from kibitz.library.messages import DEFAULT_LANGUAGE, Messages, best_language
from kibitz.schema import complaint
from kibitz.web.limits import OverLimit, TooLarge, TooSlow

STATUS: dict[type[Exception], int] = {
    Unauthorised: 401,
    Forbidden: 403,
    NotFound: 404,
    TooSlow: 408,
    IllegalAction: 409,
    TooLarge: 413,
    OverLimit: 429,
    Unavailable: 503,
}
HTTP_CODES = {400: "bad_json", 404: "no_such_route", 405: "wrong_method", 413: "too_large"}
MOST_FIELDS = 20
LANGUAGE_COOKIE = "kibitz-language"
PAGE = Path(__file__).parent / "static" / "index.html"


class Problem(BaseModel):
    """What is wrong, where, and how to mend it."""

    code: str
    message: str


class Carried(HTTPException):
    """A refusal that arises while a body is read, where FastAPI lets no other exception by."""

    def __init__(self, refusal: Refusal) -> None:
        super().__init__(status_of(refusal))
        self.refusal = refusal


class Json(Response):
    """JSON, written quickly."""

    media_type = "application/json"

    def render(self, content: Any) -> bytes:
        return jsons.dumps(content)


def language_of(connection: HTTPConnection) -> str:
    """The language that the caller picked, or else the best that we have for their browser."""
    picked = connection.cookies.get(LANGUAGE_COOKIE, "")
    return best_language([picked, *connection.headers.get("accept-language", "").split(",")[:10]])


def explain(error: Refusal | InputError, game: AnyGame | None, language: str) -> dict[str, Any]:
    """The code and the message of a refusal."""
    if isinstance(error, InputError):
        return _explain_input(error, language)
    in_bytes = isinstance(error, TooLarge) and "bytes" in error.details
    key = "limit.bytes" if in_bytes else f"refusal.{error.code}"
    problem = {"code": error.code, "message": Messages(game, language).text(key, error.details)}
    if isinstance(error, OverLimit):
        return {**problem, "limit": error.limit, "retry_after": error.retry_after}
    return problem


def _explain_input(error: InputError, language: str) -> dict[str, Any]:
    """The details are only in English, so other languages get a sentence before them."""
    gist = Messages(None, language).texts.get(f"problem.{error.code}")
    problem: dict[str, Any] = {"code": error.code, "message": str(error)}
    if error.fields:
        problem["fields"] = [asdict(each) for each in error.fields[:MOST_FIELDS]]
    if language == DEFAULT_LANGUAGE or not gist:
        return problem
    return problem | {"message": f"{gist}\n{error}", "english": str(error)}


def status_of(refusal: Refusal) -> int:
    """The HTTP status that says whose mistake it is."""
    return STATUS.get(type(refusal), 422)


def refused(problem: dict[str, Any], status: int) -> Response:
    """The answer that carries a problem."""
    headers = {
        401: {"WWW-Authenticate": "Bearer"},
        429: {"Retry-After": str(problem.get("retry_after", 60))},
    }
    return Json(problem, status, headers.get(status))


def answer_to(refusal: Refusal, request: HTTPConnection) -> Response:
    """The answer to a refused request."""
    note_refusal(refusal, request)
    problem = explain(refusal, getattr(request.state, "game", None), language_of(request))
    return refused(problem, status_of(refusal))


def note_refusal(error: Refusal | InputError, connection: HTTPConnection) -> None:
    """Count it, if it tells the host that a limit has been met."""
    if isinstance(error, OverLimit):
        connection.app.state.metrics.limited.labels(error.limit).inc()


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


def _is_for_a_person(request: Request) -> bool:
    accepted = request.headers.get("accept", "")
    return accepted.startswith("text/html") and not request.url.path.startswith("/api/")


def handle_problems(app: FastAPI) -> None:
    """Install the handlers."""

    def refuse(request: Request, error: Refusal | InputError, status: int) -> Response:
        problem = explain(error, getattr(request.state, "game", None), language_of(request))
        return refused(problem, status)

    @app.exception_handler(Refusal)
    async def turned_down(request: Request, error: Refusal) -> Response:
        return answer_to(error, request)

    @app.exception_handler(InputError)
    async def bad_input(request: Request, error: InputError) -> Response:
        in_path = error.code.startswith("unknown_") and bool(request.path_params)
        return refuse(request, error, 404 if in_path else 422)

    @app.exception_handler(RequestValidationError)
    async def invalid(request: Request, error: RequestValidationError) -> Response:
        return refuse(request, malformed(error.errors()), 422)

    @app.exception_handler(HTTPException)
    async def unrouted(request: Request, error: HTTPException) -> Response:
        if isinstance(error, Carried):
            return answer_to(error.refusal, request)
        if error.status_code == HTTPStatus.NOT_FOUND and _is_for_a_person(request):
            return FileResponse(PAGE, error.status_code)
        code = HTTP_CODES.get(error.status_code, "bad_request")
        response = refuse(request, Refusal(code), error.status_code)
        response.headers.update(error.headers or {})
        return response

    @app.exception_handler(Exception)
    async def failed(request: Request, _error: Exception) -> Response:
        return refuse(request, Refusal("server_failed"), 500)  # and the server logs the cause
