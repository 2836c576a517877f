"""The routes that need no table: games, words, calculators and QR codes."""

import asyncio
from collections.abc import Callable
from functools import lru_cache
from typing import Annotated, Any, TypeVar

from fastapi import Body, Request, Response

from kibitz.lab.skill import usual_bot
from kibitz.library import find_calculator, open_game
from kibitz.library.calculating import calculate
from kibitz.library.games import AnyGame, working_games
from kibitz.library.listing import describe_game
from kibitz.library.messages import DEFAULT_LANGUAGE, Messages, languages, own_name
from kibitz.tables.workers import JobKind
from kibitz.web import bodies
from kibitz.web.clients import CLIENT
from kibitz.web.problems import Json, language_of
from kibitz.web.qr import qr_rows
from kibitz.web.routing import hall_of, json_router

T = TypeVar("T")

router = json_router("/api", "library")


@router.get("/games", response_model=list[dict[str, Any]])
async def list_games(request: Request) -> Response:
    """The installed games, each with its options and its calculators' schemas."""
    games = tuple(game.id for game in working_games())
    return Json(await asyncio.to_thread(_described, games, language_of(request)))


@lru_cache(32)
def _described(games: tuple[str, ...], language: str) -> list[dict[str, Any]]:
    """Kept, as every visitor asks. The first time it reads catalogues, which a thread may do."""
    return [
        describe_game(game, language)
        | {"lang": _tag_of(game, language), "lab_bot": usual_bot(game)}
        for game in map(open_game, games)
    ]


def _tag_of(game: AnyGame, wanted: str) -> str:
    """The language that a game's texts come in, as HTML spells it."""
    translated = (game.folder() / "locale" / f"{wanted}.po").is_file()
    return wanted.replace("_", "-") if translated else DEFAULT_LANGUAGE


@router.get("/messages", response_model=dict[str, Any])
async def messages(request: Request, game: str | None = None) -> Response:
    """The words for each message key: the site's, and with ``game`` that game's too.

    ``gaps`` lists the keys that are in English, for want of a translation. ``verbatim`` lists
    those of a pack's own texts in which braces are only braces. ``settings`` has the options and
    pack settings that fill a placeholder for which there is no argument.
    """
    language = language_of(request)
    found = await asyncio.to_thread(lambda: Messages(open_game(game) if game else None, language))
    return Json(found.for_browser())


@router.get("/languages", response_model=dict[str, str])
async def list_languages() -> Response:
    """Each language by its own name. The cookie ``kibitz-language`` outranks Accept-Language."""
    return Json({language: own_name(language) for language in languages()})


@router.post("/calc/{name}", name="calculate", response_model=dict[str, Any])
async def run_calculator(
    name: str, data: Annotated[dict[str, Any], Body()], request: Request
) -> Response:
    """Run a calculator. ``GET /api/games`` has the schema of each one's input.

    An answer that had to be estimated has ``"exact": false``.
    """
    await asyncio.to_thread(find_calculator, name)  # the first time, it reads the game's pack
    return Json(await _in_a_worker(request, JobKind.CALCULATION, calculate, name, data))


@router.post("/qr", response_model=list[str])
async def qr_code(body: bodies.Text, request: Request) -> Response:
    """A QR code, as rows of 0 and 1. A link with a token must not travel in a URL."""
    return Json(await _in_a_worker(request, JobKind.LOOKUP, qr_rows, body.text))


async def _in_a_worker(request: Request, job: JobKind, work: Callable[..., T], *data: object) -> T:
    return await hall_of(request).bots.workers.run(job, work, *data, owner=CLIENT.get())
