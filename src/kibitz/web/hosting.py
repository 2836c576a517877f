"""What the host of a server decides: its address, its proxy, its keys and its limits."""

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from ipaddress import IPv4Network, IPv6Network, ip_network
from typing import Self
from urllib.parse import urlsplit

from kibitz.engine import InputError
from kibitz.web.limits import Limits

KEY = "KIBITZ_KEY"
METRICS_KEY = "KIBITZ_METRICS_KEY"
TRAINING = "KIBITZ_TRAINING_MINUTES"
TRAINING_MINUTES = 5.0
SHORTEST_KEY = 8
USUAL_PORTS = {"http": 80, "https": 443}


@dataclass(frozen=True)
class Hosting:
    """``own_limits`` are for the server's own machine, and ``limits`` for everybody else."""

    public_url: str | None = None
    proxies: Sequence[IPv4Network | IPv6Network] = ()
    limits: Limits = field(default_factory=Limits)
    own_limits: Limits = field(default_factory=lambda: Limits().lifted())
    key: str | None = field(default=None, repr=False)
    metrics_key: str | None = field(default=None, repr=False)
    training_minutes: float = TRAINING_MINUTES
    """For each expert that a table lacks."""

    @classmethod
    def read(cls, public_url: str | None, proxies: Sequence[str], limits: Sequence[str]) -> Self:
        """From the command line's flags, with the keys from the environment."""
        return cls(
            public_url=None if public_url is None else _checked_url(public_url),
            proxies=[_network(proxy) for proxy in proxies],
            limits=Limits().changed(limits),
            own_limits=Limits().lifted().changed(limits),
            key=_key(KEY),
            metrics_key=_key(METRICS_KEY),
            training_minutes=_training_minutes(),
        )

    @property
    def may_hide_a_proxy(self) -> bool:
        """Whether a request that seems to be from this machine could be from anywhere."""
        return self.public_url is not None and not self.proxies

    def remarks(self) -> Iterator[str]:
        """What the host should know as the server starts."""
        if self.key:
            yield f"Starting a table, an upload or a lab run needs the key in {KEY}."
        if (self.public_url or "").startswith("https:") and not self.proxies:
            yield "Give --trusted-proxy, or everybody behind the proxy counts as one client."


def _training_minutes() -> float:
    given = os.environ.get(TRAINING, "").strip() or str(TRAINING_MINUTES)
    with suppress(ValueError):
        if 0 <= float(given) <= 24 * 60:
            return float(given)
    raise InputError("bad_input", f'{TRAINING} is "{given[:40]}", but should be from 0 to 1440.')


def _checked_url(url: str) -> str:
    """The address as a browser writes it in an Origin."""
    with suppress(ValueError):
        parts = urlsplit(url)
        if parts.scheme in USUAL_PORTS and parts.hostname and not parts.path.strip("/"):
            name = parts.hostname
            name = f"[{name}]" if ":" in name else name.encode("idna").decode()
            port = "" if parts.port in (None, USUAL_PORTS[parts.scheme]) else f":{parts.port}"
            return f"{parts.scheme}://{name}{port}"
    problem = f'--public-url is "{url}", but should be like https://games.example.org.'
    raise InputError("bad_input", problem)


def _network(proxy: str) -> IPv4Network | IPv6Network:
    try:
        return ip_network(proxy, strict=False)
    except ValueError:
        problem = f'--trusted-proxy is "{proxy}", but should be like 127.0.0.1 or 10.0.0.0/8.'
        raise InputError("bad_input", problem) from None


def _key(variable: str) -> str | None:
    if (key := os.environ.get(variable)) is None:
        return None
    key = key.strip()
    if len(key) < SHORTEST_KEY or not (key.isascii() and key.isprintable()):
        problem = f"{variable} needs {SHORTEST_KEY} or more ASCII characters. For no key, unset it."
        raise InputError("bad_input", problem)
    return key
