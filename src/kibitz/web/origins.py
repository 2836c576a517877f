"""Keeps other sites' pages away from the server, and ours to our own code."""

from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from kibitz.errors import Forbidden
from kibitz.web.problems import answer_to

HEADERS = {
    "content-security-policy": (
        "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'; "
        "object-src 'none'"
    ),
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",
    "cross-origin-resource-policy": "same-origin",
}
FACE_POLICY = "sandbox; default-src 'none'; img-src data:"
REPORT_POLICY = (
    "sandbox allow-scripts; default-src 'none'; script-src 'unsafe-inline' data:; "
    "style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'"
)
"""A report runs its own script, but can load nothing, and cannot read the site's tokens."""


class OriginCheck:
    """Accepts a Host of localhost, an IP address or the public URL's; an Origin must match it.

    Any other name could be an attacker's own, pointed at this machine.
    """

    def __init__(self, app: ASGIApp, public_url: str | None) -> None:
        self.app = app
        self.public_url = public_url
        self.names = {"localhost", urlsplit(public_url or "").hostname}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self.app(scope, receive, send)

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in HEADERS.items():
                    headers.setdefault(name, value)  # a report has a policy of its own
                private = scope["path"].startswith("/api/")
                headers.setdefault("cache-control", "no-store" if private else "no-cache")
            await send(message)

        code = self._objection(Headers(scope=scope))
        if code is None:
            return await self.app(scope, receive, send_guarded if scope["type"] == "http" else send)
        if scope["type"] == "websocket":
            return await send({"type": "websocket.close"})
        return await answer_to(Forbidden(code), HTTPConnection(scope))(scope, receive, send_guarded)

    def _objection(self, headers: Headers) -> str | None:
        host, origin = headers.get("host", "").lower(), headers.get("origin")
        if not self._is_ours(host):
            return "bad_host"
        ours = (f"http://{host}", f"https://{host}", self.public_url)
        if origin is not None and origin.lower() not in ours:
            return "bad_origin"
        return None

    def _is_ours(self, host: str) -> bool:
        try:
            name = urlsplit(f"//{host}").hostname or ""
            return name in self.names or bool(ip_address(name))
        except ValueError:
            return False
