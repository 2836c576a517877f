"""Cards' faces for tables and the Packs page, and the ways out to paper and other tables.

A face is drawn from the pack's public values alone. No route hands out a picture by its name.
"""

from collections import OrderedDict
from collections.abc import Mapping
from functools import lru_cache
from typing import Annotated, Any, Literal
from urllib.parse import urlencode

from fastapi import APIRouter, Query, Request, Response

from kibitz.cards import screen
from kibitz.engine.packs import PackFiles
from kibitz.kit.print_orders import Order, carry_out
from kibitz.library.games import AnyGame, find_game
from kibitz.library.messages import best_language
from kibitz.packs.designs import SizeName
from kibitz.packs.identity import pack_id
from kibitz.packs.pictures import BACK
from kibitz.tables import stored_packs
from kibitz.tables.pack_rows import fetch_pictures, pictures_of
from kibitz.tables.workers import JobKind
from kibitz.web.clients import CLIENT
from kibitz.web.origins import FACE_POLICY
from kibitz.web.pack_routes import BINARY, PackId
from kibitz.web.problems import Json, Problem, language_of
from kibitz.web.routing import hall_of
from kibitz.web.table_routes import At

KEPT_FACES = 600
FOR_A_DAY = "private, max-age=86400"

router = APIRouter(prefix="/api", tags=["cards"], responses={"4XX": {"model": Problem}})

Language = Annotated[str | None, Query(max_length=20, description="In place of the reader's.")]
A_FILE: dict[str, Any] = {"response_model": None, "responses": {200: {"content": BINARY}}}
A_FACE: dict[str, Any] = A_FILE | {"responses": {200: {"content": {"image/svg+xml": {}}}}}

_kept: OrderedDict[object, bytes] = OrderedDict()
"""The faces that tables asked for last. Those of one pack all want the same few."""


@router.get("/tables/{table_id}/face", **A_FACE)
async def table_face(
    visit: At, request: Request, card: str = BACK, language: Language = None
) -> Response:
    """The face of a `card`, by its label; or with `back`, the pack's own back."""
    game, language = visit.table.game, _language(request, language)
    key = (game.id, _pack_of(game), repr(game.settings), language, card)
    face = _kept.get(key) or await _face(
        request, game.id, game.settings, dict(game.pack_files), language, screen.AT_A_TABLE, card
    )
    _kept[key] = face
    _kept.move_to_end(key)
    if len(_kept) > KEPT_FACES:
        _kept.popitem(last=False)
    return _as_image(face, FOR_A_DAY)


@router.get("/packs/{game}/cards", response_model=list[screen.ListedDeck])
async def list_cards(
    game: str, request: Request, pack: PackId = None, size: SizeName | None = None
) -> Response:
    """Every card of a pack, and whether it is new or changed, or its text `overflows`."""
    data = (game, await _files(request, game, pack), language_of(request), size)
    return Json(await hall_of(request).bots.workers.run(JobKind.UPLOAD, screen.list_cards, *data))


@router.get("/packs/{game}/face", **A_FACE)
async def pack_face(
    game: str,
    request: Request,
    card: str,
    pack: PackId = None,
    size: SizeName | None = None,
    language: Language = None,
) -> Response:
    """The face of a `card`, by its label."""
    files, language = await _files(request, game, pack), _language(request, language)
    face = await _face(request, game, {}, files, language, size, card)
    return _as_image(face, FOR_A_DAY if pack else "no-cache")


@router.get("/packs/{game}/print", **A_FILE)
async def print_pack(
    game: str,
    request: Request,
    form: Literal["pdf", "png", "tts"] = "pdf",
    pack: PackId = None,
    size: SizeName | None = None,
    paper: Literal["a4", "letter"] = "a4",
    bleed: Annotated[float, Query(ge=0, le=10, description="In millimetres, for `png`.")] = 0,
) -> Response:
    """What `kibitz print` makes; a folder comes as a zip. `tts` points to sheets on this server."""
    files, language = await _files(request, game, pack), language_of(request)
    site = request.app.state.hosting.public_url or str(request.base_url)
    query = urlencode(
        {k: v for k, v in {"pack": pack, "size": size, "language": language}.items() if v}
    )
    sheets = f"{site.rstrip('/')}/api/packs/{game}/sheets/*?{query}"
    pictures = await pictures_of(hall_of(request).store, files)
    data = await _printed(
        request, Order(game, files, pictures, form, language, size, paper, bleed, sheets)
    )
    name, kind = (f"{game}.pdf", "pdf") if form == "pdf" else (f"{game}-{form}.zip", "zip")
    headers = {"content-disposition": f'attachment; filename="{name}"'}
    return Response(data, headers=headers, media_type=f"application/{kind}")


@router.get("/packs/{game}/sheets/{name}", **A_FILE)
async def deck_sheet(
    game: str,
    name: str,
    request: Request,
    pack: PackId = None,
    size: SizeName | None = None,
    language: Language = None,
) -> Response:
    """A sheet or a back, as Tabletop Simulator asks for it."""
    files, language = await _files(request, game, pack), _language(request, language)
    pictures = await pictures_of(hall_of(request).store, files)
    order = Order(game, files, pictures, "sheet", language, size, name=name)
    return Response(await _printed(request, order), media_type="image/png")


def _language(request: Request, named: str | None) -> str:
    return best_language([named]) if named else language_of(request)


@lru_cache(maxsize=16)
def _pack_of(game: AnyGame) -> str:
    return pack_id(game.pack_files)


async def _files(request: Request, game: str, pack: str | None) -> PackFiles | None:
    find_game(game)
    return await stored_packs.fetch(hall_of(request).store, pack)


async def _face(
    request: Request,
    game: str,
    options: Mapping[str, object],
    files: PackFiles | None,
    language: str,
    size: str | None,
    card: str,
) -> bytes:
    """A worker is sent only the pictures that it asks for."""
    hall, pictures = hall_of(request), None
    while True:
        data = (game, options, files, language, size, card, pictures)
        face = await hall.bots.workers.run(JobKind.FACE, screen.face, *data, owner=CLIENT.get())
        if isinstance(face, bytes):
            return face
        pictures = await fetch_pictures(hall.store, face)


async def _printed(request: Request, order: Order) -> bytes:
    workers = hall_of(request).bots.workers
    return await workers.run(JobKind.UPLOAD, carry_out, order, owner=CLIENT.get())


def _as_image(face: bytes, keeping: str) -> Response:
    headers = {"cache-control": keeping, "content-security-policy": FACE_POLICY}
    return Response(face, headers=headers, media_type="image/svg+xml")
