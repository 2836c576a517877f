"""Who a client is, and how much of its share it has used."""

import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from functools import lru_cache
from ipaddress import IPv4Address, IPv6Address, ip_address
from urllib.parse import urlsplit
from weakref import WeakValueDictionary

from starlette.types import Scope

from kibitz.web.hosting import Hosting
from kibitz.web.limits import OFF, Limits, OverLimit

REMEMBERED = 10_000
"""Past this many clients, the one unseen the longest is forgotten, once it has nothing open."""
BURST_SECONDS = 30
HOUR = 3600
FORWARDING = frozenset({b"x-forwarded-for", b"x-real-ip", b"forwarded", b"via"})


class Allowance:
    """A token bucket: it holds ``most``, and fills from empty in ``seconds``."""

    __slots__ = ("_counted_at", "_left", "_limit", "_most", "_rate")

    def __init__(self, limit: str, most: float, seconds: float) -> None:
        self._limit = limit
        self._most = self._left = most
        self._rate = most / seconds
        self._counted_at = time.monotonic()

    def check(self, amount: float = 1) -> None:
        """Refuse unless this much is left."""
        if self._most == OFF:
            return
        now = time.monotonic()
        self._left = min(self._most, self._left + (now - self._counted_at) * self._rate)
        self._counted_at = now
        if self._left < amount:
            raise OverLimit(self._limit, (amount - self._left) / self._rate)

    def spend(self, amount: float) -> None:
        """Use some, even if it leaves a debt. A negative amount gives it back."""
        self._left -= amount

    def take(self) -> None:
        """Use one, or refuse."""
        self.check()
        self._left -= 1


class OpenCount:
    """How many of something a client has open at once."""

    __slots__ = ("_limit", "_most", "taken")

    def __init__(self, limit: str, most: float) -> None:
        self._limit = limit
        self._most = most
        self.taken = 0

    def check(self) -> None:
        """Refuse unless one is free."""
        if self.taken >= self._most:
            raise OverLimit(self._limit, 5)

    def held(self) -> AbstractContextManager[None]:
        """Hold one, or refuse."""
        self.check()
        return self.counted()

    @contextmanager
    def counted(self) -> Iterator[None]:
        """Hold one, even past the limit."""
        self.taken += 1
        try:
            yield
        finally:
            self.taken -= 1


class WorkTime:
    """The seconds of each minute during which the server may be at work for a client."""

    __slots__ = ("_jobs", "_seconds", "_since")

    def __init__(self, limit: str, seconds: float) -> None:
        self._seconds = Allowance(limit, seconds, 60)
        self._jobs = 0
        self._since = 0.0

    def start(self) -> None:
        """Begin a job, or refuse. Jobs that overlap are paid for once."""
        self._settle()
        self._seconds.check(0)
        self._jobs += 1

    def stop(self) -> None:
        """End a job."""
        self._settle()
        self._jobs -= 1

    def _settle(self) -> None:
        now = time.monotonic()
        if self._jobs:
            self._seconds.spend(now - self._since)
        self._since = now


class Client:
    """An IPv4 address, an IPv6 /64, or the server's own machine."""

    def __init__(self, limits: Limits, is_own: bool = False) -> None:
        def per_second(name: str) -> Allowance:
            return Allowance(name, getattr(limits, name) * BURST_SECONDS, BURST_SECONDS)

        def per_hour(name: str) -> Allowance:
            return Allowance(name, getattr(limits, name), HOUR)

        self.limits = limits
        self.is_own = is_own
        self.requests = per_second("requests_per_second")
        self.messages = per_second("messages_per_second")
        self.tables = per_hour("tables_per_hour")
        self.uploads = per_hour("uploads_per_hour")
        self.lab_runs = per_hour("lab_runs_per_hour")
        self.wrong_keys = per_hour("wrong_keys_per_hour")
        self.kept_bytes = per_hour("kept_bytes_per_hour")
        self.odds_time = WorkTime("odds_seconds_per_minute", limits.odds_seconds_per_minute)
        self.study_time = WorkTime("study_seconds_per_minute", limits.study_seconds_per_minute)
        self.connections = OpenCount("connections", limits.connections)
        self.sockets = OpenCount("sockets", limits.sockets)
        self.bot_tables = OpenCount("bot_tables", limits.bot_tables)
        self.studies = OpenCount("studies", limits.studies)
        self.uploading = OpenCount("uploads", limits.uploads)
        self.open_runs: set[str] = set()
        """The ids of its lab runs that had not ended when it last started one."""


CLIENT: ContextVar[Client] = ContextVar("client")
"""Whom a task works for. The tasks that a request starts, such as a bot's turn, inherit it."""


class Clients:
    """The clients of one process."""

    def __init__(self, hosting: Hosting) -> None:
        self._hosting = hosting
        self._own = Client(hosting.own_limits, is_own=True)
        self._known: WeakValueDictionary[object, Client] = WeakValueDictionary()
        self._at = lru_cache(REMEMBERED)(self._find)

    def __len__(self) -> int:
        return len(self._known)

    def of_request(self, scope: Scope) -> Client:
        """Who asks. A trusted proxy's word for it is in the scope already."""
        address = scope["client"][0][:64] if scope.get("client") else ""
        if _is_loopback(address) and not self._hosting.may_hide_a_proxy and _is_direct(scope):
            return self._own
        return self._at(address)

    def of_connection(self, address: str) -> Client | None:
        """Who has connected. None for a trusted proxy, whose connections are many clients'."""
        parsed = _parsed(address)
        if parsed and any(parsed in network for network in self._hosting.proxies):
            return None
        return self._own if _is_loopback(address) else self._at(address)

    def _find(self, address: str) -> Client:
        parsed = _parsed(address)
        key = parsed.packed[:8] if parsed else None
        return self._known.setdefault(key, Client(self._hosting.limits))


def _parsed(address: str) -> IPv4Address | IPv6Address | None:
    try:
        parsed = ip_address(address)
    except ValueError:
        return None
    return (parsed.ipv4_mapped or parsed) if isinstance(parsed, IPv6Address) else parsed


@lru_cache(1024)
def _is_loopback(address: str) -> bool:
    parsed = _parsed(address)
    return parsed is not None and parsed.is_loopback


def _is_direct(scope: Scope) -> bool:
    """A proxy on this machine shows in the headers that it adds, or in the Host that it keeps."""
    for name, value in scope["headers"]:
        if name in FORWARDING or (name == b"host" and not _names_this_machine(value[:64])):
            return False
    return True


@lru_cache(64)
def _names_this_machine(host: bytes) -> bool:
    try:
        name = urlsplit(f"//{host.decode()}").hostname or ""
    except ValueError:
        return False
    return name == "localhost" or _is_loopback(name)
