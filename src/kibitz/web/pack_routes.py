"""``/api/packs``: a game's numbers out as a spreadsheet, and back in."""

from collections.abc import Callable
from dataclasses import asdict
from itertools import accumulate, pairwise
from typing import Annotated, Literal, TypeVar

from fastapi import APIRouter, Query, Request, Response
from pydantic import BaseModel, NonNegativeInt

from kibitz.engine import InputError, MalformedAction
from kibitz.engine.packs import PackFiles
from kibitz.kit import pack_contents
from kibitz.kit.pack_contents import Contents, RecodedPackError
from kibitz.library.games import find_game
from kibitz.packs.files import Saved
from kibitz.packs.limits import MOST_BYTES, MOST_STORED_ART, check_stored_art
from kibitz.packs.pictures import listed, with_pictures
from kibitz.tables import stored_packs
from kibitz.tables.pack_rows import pictures_of, size_of
from kibitz.tables.seating import digest
from kibitz.tables.workers import JobKind
from kibitz.web.problems import Json, Problem, explain, language_of, refused
from kibitz.web.routing import hall_of
from kibitz.web.table_routes import Bearer

MOST_LOOSE = 300
WORKBOOK = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
BINARY = {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}

T = TypeVar("T")

router = APIRouter(prefix="/api/packs", tags=["packs"], responses={"4XX": {"model": Problem}})

PackId = Annotated[
    str | None,
    Query(pattern="^[0-9a-f]{64}$", description="An uploaded pack, in place of the game's own."),
]


class Tables(BaseModel):
    """Others than the owner are told of none."""

    owned: bool
    count: int


@router.get("/{game}", response_model=Contents)
async def look_at_pack(game: str, request: Request, pack: PackId = None) -> Response:
    """The tables and settings of a game's own pack, or of an uploaded one."""
    find_game(game)
    contents = await _in_a_worker(
        request, pack_contents.describe, game, await _stored(request, pack)
    )
    return Json(contents | {"id": pack})


@router.get("/{game}/file", response_model=None, responses={200: {"content": BINARY}})
async def download_pack(
    game: str, request: Request, form: Literal["xlsx", "zip"] = "xlsx", pack: PackId = None
) -> Response:
    """A pack to edit: a workbook, or a zip of CSV files and pictures."""
    find_game(game)
    files = await _stored(request, pack)
    pictures = await pictures_of(hall_of(request).store, files if form == "zip" else None)
    data = await _in_a_worker(request, pack_contents.export, game, files, form, pictures)
    headers = {"content-disposition": f'attachment; filename="{game}.{form}"'}
    return Response(
        data, headers=headers, media_type=WORKBOOK if form == "xlsx" else "application/zip"
    )


@router.post("/{game}", response_model=Contents, openapi_extra={"requestBody": {"content": BINARY}})
async def upload_pack(
    game: str,
    request: Request,
    bearer: Bearer,
    name: Annotated[tuple[str, ...], Query(max_length=MOST_LOOSE)] = (),
    size: Annotated[tuple[NonNegativeInt, ...], Query(max_length=MOST_LOOSE)] = (),
    pack: PackId = None,
    encoding: Annotated[
        str | None,
        Query(max_length=40, description="Of any files that are not Unicode, in place of a guess."),
    ] = None,
) -> Response:
    """Check a pack and keep it. The body is a workbook or a zip, or loose files end to end.

    Pictures may come loose, alone or with any of those.

    Loose files each need a `name` and, if there are several, a `size`. They replace their
    namesakes in `pack`, or in the game's own. A refusal's `message` has a line for each problem.
    A bearer token of your own making makes the pack yours, so that you can read about its tables.
    """
    find_game(game)
    body, most = bytearray(), MOST_BYTES + MOST_STORED_ART
    async for chunk in request.stream():
        body += chunk
        if len(body) > most:
            too_large = MalformedAction("pack_too_large", megabytes=most // 10**6)
            return refused(explain(too_large, None, language_of(request)), 413)
    saved, base = _split(bytes(body), name, size), await _stored(request, pack)
    try:
        files, pictures, contents = await _in_a_worker(
            request, pack_contents.receive, game, saved, base, encoding
        )
    except RecodedPackError as error:
        recoded = {"recoded": [asdict(each) for each in error.recoded]} if error.recoded else {}
        return refused(explain(error, None, language_of(request)) | recoded, 422)
    store, files = hall_of(request).store, with_pictures(files, pictures)
    check_stored_art(
        sum(map(len, pictures.values()))
        + await size_of(store, {*listed(files).values()} - pictures.keys())
    )
    owner = bearer.credentials if bearer and contents["change_count"] else None
    if owner:  # so that another designer's like edit is another pack
        files = {pack_contents.SALT: digest(f"salt {owner}"), **files}
    return Json(contents | {"id": await stored_packs.keep(store, files, owner)})


@router.get("/{game}/tables")
async def count_tables(game: str, request: Request, bearer: Bearer, pack: PackId = None) -> Tables:
    """For its owner: how many tables have been set up on a pack."""
    find_game(game)
    store = hall_of(request).store
    owned = await stored_packs.is_owner(store, pack, bearer.credentials if bearer else None)
    return Tables(owned=owned, count=await stored_packs.count_tables(store, pack) if owned else 0)


async def _in_a_worker(request: Request, work: Callable[..., T], *data: object) -> T:
    return await hall_of(request).bots.workers.run(JobKind.UPLOAD, work, *data)


async def _stored(request: Request, pack: str | None) -> PackFiles | None:
    return await stored_packs.fetch(hall_of(request).store, pack)


def _split(body: bytes, names: tuple[str, ...], sizes: tuple[int, ...]) -> list[Saved]:
    names, sizes = names or ("The file",), sizes or (len(body),)
    if len(names) != len(sizes) or sum(sizes) != len(body):
        problem = 'Give a "name" and a "size" for each file. The sizes must add up to the body\'s.'
        raise InputError("bad_request", problem)
    spans = pairwise(accumulate(sizes, initial=0))
    return [(name[-200:], body[start:end]) for name, (start, end) in zip(names, spans, strict=True)]
