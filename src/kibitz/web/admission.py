"""Applies the key and the limits, by method and path, so that a route need do nothing."""

import asyncio
import hmac
import re
from contextlib import ExitStack
from enum import Enum, auto

from starlette.datastructures import Headers
from starlette.requests import ClientDisconnect, HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from kibitz.engine import Refusal
from kibitz.errors import Unauthorised
from kibitz.tables.seating import digest
from kibitz.web.clients import CLIENT, Allowance, Client, Clients, WorkTime
from kibitz.web.limits import OFF, TooLarge, TooSlow
from kibitz.web.problems import Carried, answer_to

KEY_HEADER = "kibitz-key"


class Kind(Enum):
    """What a request costs, besides being one."""

    TABLE = auto()
    REMATCH = auto()
    UPLOAD = auto()
    LAB_RUN = auto()
    ODDS = auto()
    STUDY = auto()


# These end in $, as the router's own patterns do, since that lets a last line feed by.
KINDS = {
    Kind.TABLE: r"POST /api/tables$",
    Kind.REMATCH: r"POST /api/tables/[^/]+/rematch$",
    Kind.UPLOAD: r"(POST|PUT) /api/(packs|imports)",
    Kind.LAB_RUN: r"POST /api/lab/runs$",
    Kind.ODDS: r"POST /api/tables/[^/]+/(choices|chat)|GET /api/tables/[^/]+/(actions|replay|luck)",
    Kind.STUDY: (
        r"POST /api/(calc/|qr)|GET /api/packs(?!/[^/]+/(tables|face)$)"
        r"|\w+ /api/tables/[^/]+/(rehearsal|export|suggestion|review)"
    ),
}
KEYED = (Kind.TABLE, Kind.UPLOAD, Kind.LAB_RUN)
"""A rematch needs no key: it takes a seat at a table, and a guest was never given one."""

_KIND = re.compile("|".join(f"(?P<{kind.name}>{pattern})" for kind, pattern in KINDS.items()))


def check_key(client: Client, given: str | None, key: str) -> None:
    """Refuse any but the right key, in a time that says nothing of it."""
    if not given:
        raise Unauthorised("no_key")
    client.wrong_keys.check()  # before comparing, or a right guess would still show
    if not hmac.compare_digest(digest(given), digest(key)):
        client.wrong_keys.spend(1)
        raise Unauthorised("bad_key")


class Admission:
    """Names each request's client. A socket applies that client's limits itself."""

    def __init__(self, app: ASGIApp, clients: Clients, key: str | None) -> None:
        self.app = app
        self.clients = clients
        self.key = key

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self.app(scope, receive, send)
        client = self.clients.of_request(scope)
        CLIENT.set(client)
        if scope["type"] == "websocket":
            return await self.app(scope, receive, send)
        passage = _Request(client, scope, receive, send)
        with passage.held:
            try:
                passage.admit(self.key)
            except Refusal as refusal:
                return await answer_to(refusal, HTTPConnection(scope))(scope, receive, passage.send)
            try:
                return await self.app(scope, passage.receive, passage.send)
            except ClientDisconnect:
                return None


class _Request:
    """One request, and what it holds of its client's share."""

    def __init__(self, client: Client, scope: Scope, receive: Receive, send: Send) -> None:
        self.held = ExitStack()
        self._client = client
        self._headers = Headers(scope=scope)
        self._receive = receive
        self._send = send
        found = _KIND.match(f"{scope['method']} {scope['path']}")
        self._kind = Kind[found.lastgroup] if found and found.lastgroup else None
        limits, upload = client.limits, self._kind is Kind.UPLOAD
        self._most = limits.upload_bytes if upload else limits.body_bytes
        self._seconds = limits.upload_seconds if upload else limits.wait_seconds
        now = asyncio.get_running_loop().time()
        self._deadline = None if self._seconds == OFF else now + self._seconds
        self._size = 0
        self._whole = False
        self._refundable: Allowance | None = None
        self._work: WorkTime | None = None

    def admit(self, key: str | None) -> None:
        client, kind = self._client, self._kind
        client.requests.take()
        if key and kind in KEYED:
            check_key(client, self._headers.get(KEY_HEADER), key)
        if float(self._headers.get("content-length", 0)) > self._most:
            raise self._too_large()
        if kind in (Kind.TABLE, Kind.REMATCH, Kind.LAB_RUN):
            allowance = client.lab_runs if kind is Kind.LAB_RUN else client.tables
            allowance.take()
            self._refundable = allowance
        elif kind is Kind.UPLOAD:
            self.held.enter_context(client.uploading.held())
            client.uploads.take()
        elif kind is Kind.STUDY:
            self.held.enter_context(client.studies.held())
            self._start_work(client.study_time)
        elif kind is Kind.ODDS:
            self._start_work(client.odds_time)

    async def receive(self) -> Message:
        if self._whole:
            return await self._receive()
        try:
            return await self._more_of_body()
        except Refusal as refusal:
            raise Carried(refusal) from None

    async def _more_of_body(self) -> Message:
        try:
            async with asyncio.timeout_at(self._deadline):
                message = await self._receive()
        except TimeoutError:
            raise TooSlow("too_slow", count=self._seconds) from None
        self._size += len(message.get("body", b""))
        if self._size > self._most:
            raise self._too_large()
        self._whole = not message.get("more_body")
        if self._whole and self._kind in (Kind.UPLOAD, Kind.TABLE, Kind.LAB_RUN):
            self._start_work(self._client.study_time)  # checking it is work, and sending it is not
        return message

    async def send(self, message: Message) -> None:
        if message["type"] == "http.response.start":
            self._stop_work()  # a slow download is not work
            if self._refundable and message["status"] >= 400:
                self._refundable.spend(-1)
        elif not message.get("more_body"):
            self.held.close()  # now, as the client may ask again the moment that it has this
        await self._send(message)

    def _start_work(self, work: WorkTime) -> None:
        work.start()
        self._work = work
        self.held.callback(self._stop_work)

    def _stop_work(self) -> None:
        if self._work:
            self._work.stop()
            self._work = None

    def _too_large(self) -> TooLarge:
        return TooLarge("too_large", bytes=f"{self._most:,}")
