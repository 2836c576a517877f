"""WebSocket connections, which uvicorn hands over at the upgrade.

The opening goes through ASGI, and so meets the same checks as any request. Messages do not: the
site takes and sends them here, as the layers between would cost more than a move does.
"""

import asyncio
import logging
from collections import deque
from struct import pack
from typing import Any, cast
from urllib.parse import unquote

from starlette.types import Message, Scope
from uvicorn import Config
from uvicorn.server import ServerState
from websockets.frames import CloseCode, Frame, Opcode
from websockets.http11 import Request, Response
from websockets.protocol import CONNECTING, OPEN
from websockets.server import ServerProtocol

from kibitz.web.clients import Allowance
from kibitz.web.limits import OverLimit
from kibitz.web.timeouts import Timeout

EXTENSION = "kibitz.socket"
"""The scope has the protocol under this name."""
MOST_SPARE_FRAMES = 1000
"""Pings, pongs and fragments in a minute. The site never sees them, so it cannot count them."""
SLICE_BYTES = 4096
"""One read may hold 40,000 tiny messages, which take far less room unparsed.

So it is parsed in slices, and only while no message waits.
"""
SILENT_SECONDS = 10
"""A client is pinged after two such silences, and cut off after two more."""

logger = logging.getLogger(__name__)


class Closed(Exception):  # noqa: N818
    """The socket is closing, or gone."""


class SocketProtocol(asyncio.Protocol):
    """Bounds the messages that wait, the frames that are no message, and a stalled reader."""

    def __init__(self, config: Config, server_state: ServerState, **_: object) -> None:
        self._config, self._server = config, server_state
        self._loop = asyncio.get_running_loop()
        self._frames = ServerProtocol(max_size=config.ws_max_size)
        self._spare_frames = Allowance("frames", MOST_SPARE_FRAMES, 60)
        self._acceptance: Response | None = None
        self._unread = bytearray()
        self._fragments: list[Frame] = []
        self._inbox: deque[bytes] = deque()
        self._arrival: asyncio.Future[None] | None = None
        self._unsent: list[bytes] = []
        self._drained: asyncio.Future[None] | None = None
        self._silences = 0
        self._is_open = False

    # For the site

    async def receive(self) -> bytes:
        """The next message. Raises ``Closed`` once there will be none."""
        if self._unread and not self._inbox:
            self._read_on()
        while not self._inbox:
            if not self._is_open:
                raise Closed
            self._arrival = self._loop.create_future()
            await self._arrival
        return self._inbox.popleft()

    async def send(self, text: bytes) -> None:
        """Send a text, in UTF-8. Those of one turn of the loop go in one write."""
        if not self._is_open:
            raise Closed
        if not self._unsent:
            self._loop.call_soon(self._write_messages)
        self._unsent += (_text_header(len(text)), text)
        if self._drained:  # so a slow reader gets fewer updates, and no queue
            await asyncio.shield(self._drained)

    def close(self, code: int) -> None:
        """Say why, after all that has been sent. The client then has a while to answer."""
        if self._is_open:
            self._write_messages()
            self._frames.send_close(code)
            self._write_frames()
            self._read_on()

    # For the transport and for uvicorn

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast("asyncio.Transport", transport)
        self._server.connections.add(cast("Any", self))
        self._stalled = Timeout(self._transport, self._config)
        self._leaving = Timeout(self._transport, self._config)
        self._listening = self._loop.call_later(SILENT_SECONDS, self._note_silence)

    def connection_lost(self, exc: Exception | None) -> None:
        self._server.connections.discard(cast("Any", self))
        self._end()
        self._listening.cancel()
        self._leaving.stop()
        self._unread.clear()
        self.resume_writing()

    def data_received(self, data: bytes) -> None:
        self._silences = 0
        if self._unread or self._inbox or len(data) > SLICE_BYTES:
            self._unread += data
            self._read_on()
        else:
            self._parse(data)

    def pause_writing(self) -> None:
        self._stalled.start()
        self._drained = self._loop.create_future()

    def resume_writing(self) -> None:
        self._stalled.stop()
        if self._drained:
            self._drained.set_result(None)
            self._drained = None

    def retire(self, within: float) -> None:
        """A socket has no way to ask its client to connect again."""

    def shutdown(self) -> None:
        """The server is stopping, and waits for no reader."""
        if self._is_open and not self._drained:
            self.close(CloseCode.SERVICE_RESTART)
            self._transport.close()
        else:
            self._transport.abort()

    # Reading

    def _read_on(self) -> None:
        while self._unread and not (self._inbox and self._is_open):
            data = bytes(self._unread[:SLICE_BYTES])
            del self._unread[:SLICE_BYTES]
            if not self._transport.is_closing():
                self._parse(data)
        if not self._transport.is_closing():
            (self._transport.pause_reading if self._unread else self._transport.resume_reading)()

    def _parse(self, data: bytes) -> None:
        self._frames.receive_data(data)
        is_plain = self._frames.state is OPEN
        try:
            for event in self._frames.events_received():
                if isinstance(event, Frame):
                    is_plain &= self._take(event)
                elif isinstance(event, Request):
                    self._open(event)
        except OverLimit:
            self._transport.abort()
        if not is_plain:
            self._write_messages()
            self._write_frames()

    def _take(self, frame: Frame) -> bool:
        """Whether it was a whole message, which needs no answer from here."""
        if frame.opcode is Opcode.TEXT or frame.opcode is Opcode.BINARY:
            if frame.fin:
                return self._deliver(frame.opcode, bytes(frame.data))
            self._fragments = [frame]
            return False
        self._spare_frames.take()
        if frame.opcode is Opcode.CONT:
            self._fragments.append(frame)
            if len(self._fragments) > MOST_SPARE_FRAMES:
                raise OverLimit("frames", 0)
            if frame.fin:
                fragments, self._fragments = self._fragments, []
                self._deliver(fragments[0].opcode, b"".join(each.data for each in fragments))
        return False

    def _deliver(self, opcode: Opcode, data: bytes) -> bool:
        if (
            opcode is Opcode.TEXT
            and not data.isascii()
            and data.decode(errors="ignore").encode() != data
        ):
            self._frames.fail(CloseCode.INVALID_DATA)
            self._end()
        elif self._is_open:
            self._inbox.append(data)
            self._wake()
        return self._is_open

    def _wake(self) -> None:
        if self._arrival and not self._arrival.done():
            self._arrival.set_result(None)

    def _note_silence(self) -> None:
        self._silences += 1
        self._listening = self._loop.call_later(SILENT_SECONDS, self._note_silence)
        if self._silences > 3:
            self._transport.abort()
        elif self._silences == 2 and self._is_open:
            self._frames.send_ping(b"")
            self._write_frames()

    # Writing

    def _write_messages(self) -> None:
        unsent, self._unsent = self._unsent, []
        if unsent and self._is_open and not self._transport.is_closing():
            self._transport.write(b"".join(unsent))

    def _write_frames(self) -> None:
        """The library's own: the handshake, pings, pongs and the closing."""
        writes = self._frames.data_to_send()
        if self._frames.handshake_exc and writes == [b""]:  # it could not even be parsed
            writes.insert(0, self._frames.reject(400, "").serialize())
        for data in writes:
            if not self._transport.is_closing():
                self._transport.write(data) if data else self._transport.close()
        if self._frames.close_expected() or self._transport.is_closing():
            self._end()
            self._leaving.start()

    def _end(self) -> None:
        self._is_open = False
        self._wake()

    # Opening

    def _open(self, request: Request) -> None:
        answer = self._frames.accept(request)
        if answer.status_code != 101:
            self._frames.send_response(answer)
            return
        self._acceptance = answer
        task = self._loop.create_task(self._serve(self._scope_of(request)))
        self._server.tasks.add(task)
        task.add_done_callback(self._server.tasks.discard)

    def _scope_of(self, request: Request) -> Scope:
        path, _, query = request.path.partition("?")
        headers = request.headers.raw_items()
        return {
            "type": "websocket",
            "scheme": "ws",
            "server": self._transport.get_extra_info("sockname")[:2],
            "client": (self._transport.get_extra_info("peername") or ("", 0))[:2],
            "path": unquote(path),
            "query_string": query.encode("ascii", "ignore"),
            "headers": [(name.lower().encode(), text.encode("latin-1")) for name, text in headers],
            "extensions": {EXTENSION: self},
        }

    async def _serve(self, scope: Scope) -> None:
        try:
            await self._config.loaded_app(scope, _connecting, self._answer)
        except Exception:
            logger.exception("A socket failed.")
            self.close(CloseCode.INTERNAL_ERROR)
        await self._answer({"type": "websocket.close"})
        self.close(CloseCode.NORMAL_CLOSURE)

    async def _answer(self, message: Message) -> None:
        acceptance, self._acceptance = self._acceptance, None
        if acceptance and self._frames.state is CONNECTING and not self._transport.is_closing():
            self._is_open = message["type"] == "websocket.accept"
            self._frames.send_response(
                acceptance if self._is_open else self._frames.reject(403, "")
            )
            self._write_frames()


async def _connecting() -> Message:
    return {"type": "websocket.connect"}


def _text_header(size: int) -> bytes:
    """Of a whole, unmasked text frame, by RFC 6455."""
    if size < 126:
        return pack("!BB", 0x81, size)
    return pack("!BBH", 0x81, 126, size) if size < 2**16 else pack("!BBQ", 0x81, 127, size)
