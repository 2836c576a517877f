"""The whole site, as an ASGI application."""

import asyncio
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import Any

from fastapi import FastAPI
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from kibitz import __version__
from kibitz.errors import Unavailable
from kibitz.library.games import working_games
from kibitz.storage import discord_schema
from kibitz.tables.hall import Hall
from kibitz.tables.store import Store
from kibitz.web import (
    archive_routes,
    card_routes,
    chat_routes,
    library_routes,
    lookup_routes,
    operation_routes,
    pace_routes,
    pack_routes,
    rating_routes,
    reference_routes,
    socket,
    table_routes,
)
from kibitz.web.admission import Admission
from kibitz.web.background_training import BackgroundTrainer
from kibitz.web.clients import Clients
from kibitz.web.fair_bots import FairBotRunner
from kibitz.web.hosting import Hosting
from kibitz.web.keyring import routes as keyring_routes
from kibitz.web.lab import routes as lab_routes
from kibitz.web.lab.runner import LabRunner
from kibitz.web.metrics import Metrics, RecordMetrics
from kibitz.web.origins import OriginCheck
from kibitz.web.problems import Json, handle_problems

STATIC = Path(__file__).parent / "static"
PAGES = ("/", "/new/{game}", "/t/{table}", "/calc", "/lab", "/packs", "/me", "/docs")
ROUTES = (
    table_routes,
    pace_routes,
    keyring_routes,
    rating_routes,
    reference_routes,
    lookup_routes,
    chat_routes,
    archive_routes,
    library_routes,
    pack_routes,
    card_routes,
    lab_routes,
    operation_routes,
    socket,
)


Companion = Callable[[Hall], Coroutine[Any, Any, None]]
"""Another way in to the same tables. It runs beside the site, and is cancelled with it."""


def create_app(
    store: Store, hosting: Hosting | None = None, companion: Companion | None = None
) -> FastAPI:
    """The site over a store, which it closes at the end."""
    hosting = hosting or Hosting()

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        hall = Hall(store)
        hall.bots = FairBotRunner()
        trainer = BackgroundTrainer(hosting.training_minutes)
        hall.bots.on_lacking_expert = trainer.ask_for
        async with trainer, hall as app.state.hall, LabRunner(store) as app.state.lab_runner:
            beside = [asyncio.create_task(companion(app.state.hall))] if companion else []
            yield
            for task in beside:
                task.cancel()
                with suppress(asyncio.CancelledError):
                    await task
        store.close()

    # FastAPI's own documentation pages load from other hosts, so /docs is ours.
    app = FastAPI(
        title="Kibitz", version=__version__, lifespan=lifespan, docs_url=None, redoc_url=None
    )
    handle_problems(app)
    app.state.hosting = hosting
    app.state.clients = Clients(hosting)
    app.state.metrics = Metrics(lambda: app.state.hall.counts(), app.state.clients)
    # A request meets these from the last to the first.
    app.add_middleware(Admission, clients=app.state.clients, key=hosting.key)
    app.add_middleware(OriginCheck, public_url=hosting.public_url)
    app.add_middleware(RecordMetrics, metrics=app.state.metrics)
    if hosting.proxies:
        trusted = [str(network) for network in hosting.proxies]
        app.add_middleware(ProxyHeadersMiddleware, trusted_hosts=trusted)
    for module in ROUTES:
        app.include_router(module.router)

    @app.get("/api/site", tags=["library"])
    async def site() -> Json:
        """The address that invites should use, if not the page's; and if a Discord bot has run."""
        logins = []
        with suppress(Unavailable):
            logins = [*await store.read(discord_schema.logins.select().limit(1))]
        about = {"version": __version__, "public_url": hosting.public_url}
        return Json(about | {"discord": bool(logins)})

    async def page() -> FileResponse:
        return FileResponse(STATIC / "index.html")

    for path in PAGES:
        app.add_api_route(path, page, methods=["GET", "HEAD"], include_in_schema=False)
    app.mount("/static", StaticFiles(directory=STATIC))
    for game in working_games():
        if (folder := game.folder() / "web").is_dir():
            app.mount(f"/games/{game.id}", StaticFiles(directory=folder))
    return app
