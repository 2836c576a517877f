"""A table's WebSocket: it pushes views and events, and takes actions."""

import asyncio
import time
from contextlib import aclosing, suppress
from typing import Any, TypeVar

from fastapi import APIRouter, WebSocket
from pydantic import BaseModel, ValidationError

from kibitz import jsons
from kibitz.engine import InputError, MalformedAction, Refusal
from kibitz.errors import Unavailable
from kibitz.library.games import AnyGame
from kibitz.tables.hall import Hall
from kibitz.tables.visit import Visit
from kibitz.web.bodies import Hello, SocketMove, parse_json
from kibitz.web.clients import CLIENT
from kibitz.web.limits import OverLimit
from kibitz.web.metrics import Metrics
from kibitz.web.problems import explain, language_of, malformed, note_refusal
from kibitz.web.socket_protocol import EXTENSION, Closed, SocketProtocol

HELLO_SECONDS = 10
REFUSED = 4400
"""The close code after a refusal that trying again would not mend."""
TRY_AGAIN = 1013
PAUSE_SECONDS = 0.1
"""After a message too many, the next is left unread for this long: refusing is work too."""
PING, PONG = {"type": "ping"}, jsons.dumps({"type": "pong"})

M = TypeVar("M", bound=BaseModel)

router = APIRouter()


@router.websocket("/api/tables/{table_id}/socket")
async def table_socket(socket: WebSocket, table_id: str) -> None:
    """Serve one client until either side is done."""
    await socket.accept()
    with suppress(Closed):
        await _Connection(socket).serve(table_id)


class _Connection:
    def __init__(self, socket: WebSocket) -> None:
        self.socket = socket
        self.line: SocketProtocol = socket.scope["extensions"][EXTENSION]
        self.client = CLIENT.get()
        self.metrics: Metrics = socket.app.state.metrics
        self.game: AnyGame | None = None

    async def serve(self, table_id: str) -> None:
        hall: Hall = self.socket.app.state.hall
        try:
            self.client.requests.take()
            with self.client.sockets.held(), self.metrics.sockets.track_inprogress():
                hello = await self._greeting()
                live = await hall.find(table_id)
                self.game = live.table.game
                await self._converse(Visit(hall, live, hello.token), hello)
        except (Refusal, InputError) as error:
            await self._refuse(error, None)
            passing = isinstance(error, Unavailable | OverLimit)
            self.line.close(TRY_AGAIN if passing else REFUSED)

    async def _greeting(self) -> Hello:
        try:
            return _fitted(Hello, await asyncio.wait_for(self._receive(), HELLO_SECONDS))
        except TimeoutError:
            raise MalformedAction("no_hello") from None

    async def _converse(self, visit: Visit, hello: Hello) -> None:
        """Neither side returns: the first to raise ends both."""
        try:
            async with asyncio.TaskGroup() as sides:
                sides.create_task(self._push(visit, hello))
                sides.create_task(self._take(visit))
        except ExceptionGroup as group:
            raise group.exceptions[0] from None

    async def _push(self, visit: Visit, hello: Hello) -> None:
        async with aclosing(visit.updates(hello.seq, hello.note, hello.scene)) as updates:
            async for update in updates:
                await self.line.send(update)
                del update  # or each idle socket would keep a whole view

    async def _take(self, visit: Visit) -> None:
        while True:
            message = None
            try:
                message = await self._receive()
                self.client.messages.take()
                if message == PING:
                    await self.line.send(PONG)
                    await asyncio.sleep(0)  # or a run of them would hold up every table
                    continue
                move = _fitted(SocketMove, message)
                began = time.perf_counter()
                seq = await visit.act(move.id, move.action, move.seen)
                self.metrics.action_seconds.observe(time.perf_counter() - began)
                await self.line.send(jsons.dumps({"type": "ack", "id": message["id"], "seq": seq}))
            except (Refusal, InputError) as error:
                await self._refuse(error, message.get("id") if isinstance(message, dict) else None)
                await asyncio.sleep(PAUSE_SECONDS if isinstance(error, OverLimit) else 0)

    async def _receive(self) -> Any:
        data = await self.line.receive()
        try:
            return parse_json(data, self.client.limits.depth)
        except MalformedAction:
            self.client.messages.take()  # nonsense counts too
            raise

    async def _refuse(self, error: Refusal | InputError, action_id: object) -> None:
        note_refusal(error, self.socket)
        problem = explain(error, self.game, language_of(self.socket))
        await self.line.send(jsons.dumps({"type": "refused", "id": action_id, **problem}))


def _fitted(model: type[M], message: object) -> M:
    try:
        return model.model_validate(message)
    except ValidationError as error:
        raise malformed(error.errors()) from None
