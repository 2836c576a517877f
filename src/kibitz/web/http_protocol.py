"""uvicorn's HTTP, with a bound on each thing that it would wait for or keep without end."""

import asyncio
from contextlib import ExitStack
from typing import Any

from uvicorn._types import ASGI3Application
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol, RequestResponseCycle

from kibitz.web.limits import OverLimit
from kibitz.web.timeouts import Timeout

MOST_HEAD_BYTES = 64 * 1024
MOST_PIPELINED = 32


class Http(HttpToolsProtocol):
    """Bounds a client's connections, headers, requests sent ahead, and a stalled reader."""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._held = ExitStack()
        self._next_request, self._stalled = (
            Timeout(transport, self.config),
            Timeout(transport, self.config),
        )
        self._head_bytes = 0
        self._keep_alive = True
        self._answering: RequestResponseCycle | None = None
        app: Any = self.config.app
        try:
            if self.client and (client := app.state.clients.of_connection(self.client[0])):
                self._owner = client  # it is not forgotten while this is open
                self._held.enter_context(client.connections.held())
        except OverLimit as refusal:
            app.state.metrics.limited.labels(refusal.limit).inc()
            transport.abort()
        self._next_request.start()

    def connection_lost(self, exc: Exception | None) -> None:
        self._let_go()
        if self._answering:  # uvicorn tells only the last of the requests that were sent ahead
            self._answering.disconnected = True
        super().connection_lost(exc)

    def _start_asgi_task(self, cycle: RequestResponseCycle, app: ASGI3Application) -> None:
        self._answering = cycle
        super()._start_asgi_task(cycle, app)

    def handle_websocket_upgrade(self) -> None:
        self._let_go()
        super().handle_websocket_upgrade()

    def data_received(self, data: bytes) -> None:
        self._head_bytes += len(data)
        super().data_received(data)
        if self._head_bytes > MOST_HEAD_BYTES and not self.transport.is_closing():
            self.send_400_response("The request's headers are too large.")

    def on_header(self, name: bytes, value: bytes) -> None:
        if len(self.headers) > MOST_HEAD_BYTES // 4:  # one read may hold far more than that
            raise OverflowError
        super().on_header(name, value)

    def on_headers_complete(self) -> None:
        if len(self.pipeline) >= MOST_PIPELINED:
            raise OverflowError  # the parser stops, and the client gets a 400
        self._head_bytes = 0
        self._next_request.stop()
        super().on_headers_complete()
        if self.cycle and not self.parser.should_upgrade():
            # Closing on a body that is still coming would lose the answer: nginx makes it a 502.
            self._keep_alive, self.cycle.keep_alive = self.cycle.keep_alive, True

    def on_message_complete(self) -> None:
        super().on_message_complete()
        if not self._keep_alive:
            self.cycle.keep_alive = False
            if self.cycle.response_complete:
                self.transport.close()

    def on_body(self, body: bytes) -> None:
        self._head_bytes = 0  # more headers may follow a body
        super().on_body(body)

    def on_response_complete(self) -> None:
        # This also ends a refused body, which is read for so long that its sender hears why.
        if not self.pipeline:
            self._next_request.start()
        super().on_response_complete()

    def pause_writing(self) -> None:
        self._stalled.start()
        super().pause_writing()

    def resume_writing(self) -> None:
        self._stalled.stop()
        super().resume_writing()

    def shutdown(self) -> None:
        if self.flow.write_paused or (self.cycle and self.cycle.more_body):
            self.transport.abort()  # half a request has changed nothing
        else:
            super().shutdown()

    def _let_go(self) -> None:
        self._held.close()
        self._next_request.stop()
        self._stalled.stop()
