"""What a page needs to know once: of a table, or of a pack that one is being set up with."""

import asyncio
from collections.abc import Callable, Mapping
from typing import Annotated, Any
from weakref import WeakKeyDictionary

from fastapi import Query, Request, Response
from pydantic import Json

from kibitz.engine.packs import PackFiles
from kibitz.library.games import AnyGame, find_game, open_game
from kibitz.tables import pace, stored_packs
from kibitz.tables.workers import JobKind
from kibitz.web import references
from kibitz.web.pack_routes import PackId
from kibitz.web.problems import language_of
from kibitz.web.routing import hall_of, json_router
from kibitz.web.table_routes import At

SECONDS = 30.0
"""A table cannot be shown without its reference, so it gets longer than other look-ups."""

MOST_KNOWN = 60

router = json_router("/api")

_known: WeakKeyDictionary[AnyGame, dict[str, bytes]] = WeakKeyDictionary()
"""Each game's reference in each language and at each pace, for as long as the game is open."""


@router.get("/tables/{table_id}/reference", tags=["tables"])
async def reference(visit: At, request: Request) -> Response:
    """What a page needs once: the words, and the numbers of the table's own pack.

    `options` are those in force. `pack` lists what differs from the game's own, but for secrets.
    """
    game, language = visit.table.game, language_of(request)
    known, key = _known.setdefault(game, {}), language
    settings = pace.settings_in_force(visit.table)
    if settings != game.settings:
        key = f"{language} {visit.table.pace.seconds}"
        if len(known) > MOST_KNOWN:
            known.clear()
    if key not in known:
        own = await asyncio.to_thread(open_game, game.id)
        files = None if game.pack_files == own.pack_files else game.pack_files
        known[key] = await _made(references.reference, request, game.id, settings, files)
    return Response(known[key], media_type="application/json")


@router.get("/packs/{game}/messages", tags=["packs"])
async def pack_messages(
    game: str,
    request: Request,
    pack: PackId = None,
    options: Annotated[Json[Any], Query(description="A table's options, as JSON.")] = None,
) -> Response:
    """As `/api/messages`, with the names and numbers that a table would have."""
    find_game(game)
    files = await stored_packs.fetch(hall_of(request).store, pack)
    words = await _made(references.catalogue, request, game, options or {}, files)
    return Response(words, media_type="application/json")


async def _made(
    make: Callable[..., bytes],
    request: Request,
    game_id: str,
    options: Mapping[str, object],
    files: PackFiles | None,
) -> bytes:
    """A game's own pack takes little time. Anybody else's may be of any size."""
    data = (game_id, options, None if files is None else dict(files), language_of(request))
    if files is None:
        return await asyncio.to_thread(make, *data)
    return await hall_of(request).bots.workers.run(JobKind.LOOKUP, make, *data, seconds=SECONDS)
