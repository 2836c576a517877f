"""``/api/packs``: a game's numbers out as a spreadsheet, and back in."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from itertools import accumulate, pairwise
from typing import Annotated, Any, Literal, TypeVar

from fastapi import APIRouter, Query, Request, Response
from pydantic import BaseModel, Field, NonNegativeInt

from kibitz.engine import InputError, MalformedAction
from kibitz.engine.packs import SETTINGS, PackFiles
from kibitz.engine.reading.columns import tables_of
from kibitz.engine.reading.files import ORIGIN, Saved, read_saved
from kibitz.engine.reading.limits import MOST_BYTES, MOST_FILES, check_size
from kibitz.engine.reading.names import file_of
from kibitz.kit import pack_export, pack_layout
from kibitz.kit.pack_changes import Change, changes
from kibitz.library.games import AnyGame, find_game, open_game
from kibitz.library.listing import describe_game
from kibitz.tables import shelf
from kibitz.web.problems import Problem, explain, language_of, refused

MOST_SHOWN = 200
WORKBOOK = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
BINARY = {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}

T = TypeVar("T")

_WORKER = ThreadPoolExecutor(1, "kibitz-packs")
"""A large pack takes seconds. On the shared threads, a few would hold up every read of a table."""

router = APIRouter(prefix="/api/packs", tags=["packs"], responses={"4XX": {"model": Problem}})

PackId = Annotated[
    str | None,
    Query(pattern="^[0-9a-f]{64}$", description="An uploaded pack, in place of the game's own."),
]


class Sheet(BaseModel):
    """A table, or with no ``name`` the settings."""

    name: str
    note: str
    columns: dict[str, str] = Field(description="The note on each.")
    rows: list[list[str]] = Field(description=f"The first {MOST_SHOWN}.")
    count: int


class Contents(BaseModel):
    """A pack, and how it differs from the game's own."""

    id: str | None = Field(description="To give as `pack` for a table or a run of the lab.")
    sheets: list[Sheet]
    changes: list[Change] = Field(description=f"The first {MOST_SHOWN}.")
    change_count: int
    options: dict[str, Any] = Field(description="As in `/api/games`, with this pack's values.")
    labels: dict[str, str] = Field(description="Texts that come from the pack, by message key.")
    unread: list[str] = Field(
        default=[], description="Files and sheets that are no table of this game."
    )


@router.get("/{game}")
async def look_at_pack(game: str, request: Request, pack: PackId = None) -> Contents:
    """The tables and settings of a game's own pack, or of an uploaded one."""
    files = await _stored(request, pack)
    return await _aside(lambda: _contents(open_game(game, pack=files), pack))


@router.get("/{game}/file", response_model=None, responses={200: {"content": BINARY}})
async def download_pack(
    game: str, request: Request, form: Literal["xlsx", "zip"] = "xlsx", pack: PackId = None
) -> Response:
    """A pack to edit: a workbook, or a zip of CSV files."""
    files = await _stored(request, pack)
    write = pack_export.as_workbook if form == "xlsx" else pack_export.as_zip
    data = await _aside(lambda: write(open_game(game, pack=files)))
    headers = {"content-disposition": f'attachment; filename="{game}.{form}"'}
    return Response(
        data, headers=headers, media_type=WORKBOOK if form == "xlsx" else "application/zip"
    )


@router.post("/{game}", response_model=Contents, openapi_extra={"requestBody": {"content": BINARY}})
async def upload_pack(
    game: str,
    request: Request,
    name: Annotated[tuple[str, ...], Query(max_length=MOST_FILES)] = (),
    size: Annotated[tuple[NonNegativeInt, ...], Query(max_length=MOST_FILES)] = (),
    pack: PackId = None,
) -> Contents | Response:
    """Check a pack and keep it. The body is a workbook or a zip, or loose files end to end.

    Loose files each need a `name` and, if there are several, a `size`. They replace their
    namesakes in `pack`, or in the game's own. A refusal's `message` has a line for each problem.
    """
    find_game(game)
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > MOST_BYTES:
            too_large = MalformedAction("pack_too_large", megabytes=MOST_BYTES // 10**6)
            return refused(explain(too_large, None, language_of(request)), 413)
    saved, base = _split(bytes(body), name, size), await _stored(request, pack)
    files, contents = await _aside(lambda: _read(game, saved, base))
    contents.id = await shelf.keep(request.app.state.hall.store, files)
    return contents


async def _aside(work: Callable[[], T]) -> T:
    return await asyncio.get_running_loop().run_in_executor(_WORKER, work)


async def _stored(request: Request, pack: str | None) -> PackFiles | None:
    return None if pack is None else await shelf.fetch(request.app.state.hall.store, pack)


def _split(body: bytes, names: tuple[str, ...], sizes: tuple[int, ...]) -> list[Saved]:
    names, sizes = names or ("The file",), sizes or (len(body),)
    if len(names) != len(sizes) or sum(sizes) != len(body):
        problem = 'Give a "name" and a "size" for each file. The sizes must add up to the body\'s.'
        raise InputError("bad_request", problem)
    spans = pairwise(accumulate(sizes, initial=0))
    return [(name[-200:], body[start:end]) for name, (start, end) in zip(names, spans, strict=True)]


def _read(game: str, saved: list[Saved], base: PackFiles | None) -> tuple[PackFiles, Contents]:
    files = read_saved(saved)
    if len(saved) > 1 or not saved[0][1].startswith(b"PK\x03\x04"):
        files = _laid_over(open_game(game, pack=base), files)
    elif SETTINGS not in files:
        raise InputError("bad_pack", f"{SETTINGS} is missing from {saved[0][0]}.")
    opened = find_game(game)(pack=files)
    used = pack_layout.used_files(opened)
    size = sum(len(name) + len(text) for name, text in used.items())  # files laid over add up
    check_size("The pack", size)
    contents = _contents(opened, None)
    contents.unread = pack_layout.unread_files(opened)
    return used, contents


def _laid_over(base: AnyGame, files: dict[str, str]) -> dict[str, str]:
    """A file that is no table is refused: the old table would be played in its place."""
    tables = tables_of(base.pack_type)
    given = {table: file for table in tables if (file := file_of(table, tables, files))}
    known = {*given.values(), SETTINGS, ORIGIN, pack_export.NOTES.lower(), "read me.csv"}
    if strays := [name for name in files if name not in known]:
        names = ", ".join([SETTINGS, *(f"{table}.csv" for table in tables)])
        problems = (f"{name}: {base.id} has no such file. It has {names}." for name in strays)
        raise InputError("bad_pack", *problems)
    kept = dict(pack_layout.used_files(base))
    for name in (*(f"{table}.csv" for table in given), *([ORIGIN] if SETTINGS in files else [])):
        kept.pop(name, None)
    return kept | files


def _contents(game: AnyGame, pack_id: str | None) -> Contents:
    sheets = [
        Sheet(
            name=table.name,
            note=table.note,
            columns={name: pack_layout.describe(column) for name, column in table.columns.items()},
            rows=table.rows[:MOST_SHOWN],
            count=len(table.rows),
        )
        for table in pack_layout.tables(game)
    ]
    if rows := [[s.name, s.value, s.note] for s in pack_layout.settings(game) if s.column]:
        columns = dict.fromkeys(("setting", "value", "note"), "")
        sheets.append(
            Sheet(name="", note="", columns=columns, rows=rows[:MOST_SHOWN], count=len(rows))
        )
    found = changes(open_game(game.id), game)
    return Contents(
        id=pack_id,
        sheets=sheets,
        changes=found[:MOST_SHOWN],
        change_count=len(found),
        options=describe_game(game)["options"],
        labels=game.labels(),
    )
