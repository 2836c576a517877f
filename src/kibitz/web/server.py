"""Running the site on uvicorn."""

import asyncio
import gc
import mimetypes
import signal
import socket
import sys
from collections.abc import Callable
from contextlib import suppress

import uvicorn
from fastapi import FastAPI

from kibitz.engine import InputError
from kibitz.library.messages import Messages, languages
from kibitz.tables.hall import Hall
from kibitz.tables.store import Store
from kibitz.web.app import Companion, create_app
from kibitz.web.garbage import collect_often
from kibitz.web.hosting import Hosting
from kibitz.web.http_protocol import Http
from kibitz.web.logs import start_logging
from kibitz.web.socket_protocol import SocketProtocol

OPEN_FILES = (65_536, 10_240)
SWITCH_SECONDS = 0.001 if sys.platform == "win32" else 0.00005
"""A commit needs the interpreter lock a dozen times, and each time waits this long for it.

Windows cannot wait for less than a millisecond.
"""


def serve(
    host: str,
    port: int,
    database: str,
    hosting: Hosting,
    ready: Callable[[str], object],
    companion: Companion | None = None,
) -> None:
    """Serve until interrupted. ``ready`` gets the address, once connections are taken.

    If the companion fails, the site stops, and its error is raised here.
    """
    failures: list[Exception] = []

    async def accompany(hall: Hall) -> None:
        hall.bots.workers.keep_warm()
        collecting = asyncio.create_task(collect_often())
        warming = asyncio.create_task(asyncio.to_thread(_warm_up, app))
        try:
            if companion:
                await companion(hall)
            await collecting
        except Exception as error:  # noqa: BLE001 - raised below, once the site has stopped
            failures.append(error)
            server.should_exit = True
        finally:
            collecting.cancel()
            warming.cancel()

    start_logging(database, hosting.key, hosting.metrics_key)
    _allow_open_files()
    mimetypes.add_type("text/javascript", ".js")  # Windows' registry often says otherwise
    with _listen(host, port) as listener:
        app = create_app(Store(database), hosting, accompany)
        server = uvicorn.Server(configure(app))
        # Having stopped, uvicorn sends itself the signal again, which would be a failure.
        signal.signal(signal.SIGTERM, server.handle_exit)
        shown = "localhost" if host in ("0.0.0.0", "::") else f"[{host}]" if ":" in host else host  # noqa: S104
        ready(f"http://{shown}:{listener.getsockname()[1]}")
        sys.setswitchinterval(SWITCH_SECONDS)
        gc.freeze()  # or each full collection stalls the tables, to walk every imported module
        server.run([listener])
    if failures:
        raise failures[0]


def configure(app: FastAPI) -> uvicorn.Config:
    """How uvicorn is to serve the site."""
    most_bytes = app.state.hosting.limits.body_bytes
    return uvicorn.Config(
        app,
        http=Http,
        ws=SocketProtocol,
        log_config=None,
        log_level="warning",
        access_log=False,  # a table's address is all that it takes to watch it
        server_header=False,
        proxy_headers=False,
        ws_max_size=int(min(most_bytes, sys.maxsize)),
        timeout_graceful_shutdown=3,
    )


def _warm_up(app: FastAPI) -> None:
    """Build the routes and read the catalogues, or the first to need them would stall the rest."""
    app.openapi()
    for language in languages():
        Messages(None, language)


def _allow_open_files() -> None:
    """Each socket is one, and the usual allowance is 1,024, or 256 on macOS."""
    if sys.platform == "win32":
        return
    import resource

    allowed, ceiling = resource.getrlimit(resource.RLIMIT_NOFILE)
    for wanted in (ceiling, *OPEN_FILES):  # macOS claims no ceiling, but has one
        with suppress(ValueError, OSError):
            if wanted > allowed:
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, ceiling))
                return


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        problem = f"Cannot listen on {host}, port {port}: {error.strerror}. Try another --port."
        raise InputError("bad_input", problem) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
