"""Running the site on uvicorn."""

import gc
import logging
import mimetypes
import socket
from collections.abc import Callable
from contextlib import suppress
from urllib.parse import urlsplit

import uvicorn

from kibitz.engine import InputError
from kibitz.tables.hall import Hall
from kibitz.tables.store import Store
from kibitz.web.app import Companion, create_app
from kibitz.web.bodies import MOST_BYTES

LOG_FORMAT = "%(levelname)s %(name)s: %(message)s"
YOUNG_OBJECTS = 50_000
"""Collect garbage after this many. What a move makes is mostly freed before then."""


def serve(
    host: str,
    port: int,
    database: str,
    public_url: str | None,
    ready: Callable[[str], object],
    companion: Companion | None = None,
) -> None:
    """Serve until interrupted. ``ready`` gets the address, once connections are taken.

    If the companion fails, the site stops, and its error is raised here.
    """
    failures: list[Exception] = []

    async def accompany(hall: Hall) -> None:
        try:
            if companion:
                await companion(hall)
        except Exception as error:  # noqa: BLE001 - raised below, once the site has stopped
            failures.append(error)
            server.should_exit = True

    if public_url is not None:
        public_url = checked_url(public_url)
    logging.basicConfig(format=LOG_FORMAT)
    mimetypes.add_type("text/javascript", ".js")  # Windows' registry often says otherwise
    with _listen(host, port) as listener:
        config = uvicorn.Config(
            create_app(Store(database), public_url, accompany),
            log_level="warning",
            access_log=False,
            proxy_headers=False,
            ws_max_size=MOST_BYTES,
            ws_per_message_deflate=False,  # it costs more time than it saves
            timeout_graceful_shutdown=3,
        )
        shown = "localhost" if host in ("0.0.0.0", "::") else f"[{host}]" if ":" in host else host  # noqa: S104
        ready(f"http://{shown}:{listener.getsockname()[1]}")
        gc.freeze()  # or each full collection stalls the tables, to walk every imported module
        gc.set_threshold(YOUNG_OBJECTS)
        server = uvicorn.Server(config)
        server.run([listener])
    if failures:
        raise failures[0]


def checked_url(url: str) -> str:
    """A public address, with no path."""
    with suppress(ValueError):
        parts = urlsplit(url)
        if parts.scheme in ("http", "https") and parts.hostname and not parts.path.strip("/"):
            return f"{parts.scheme}://{parts.netloc}"
    problem = f'--public-url is "{url}", but should be like https://games.example.org.'
    raise InputError("bad_input", problem)


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        problem = f"Cannot listen on {host}, port {port}: {error.strerror}. Try another --port."
        raise InputError("bad_input", problem) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
