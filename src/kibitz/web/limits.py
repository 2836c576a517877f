"""How much a client may ask of the server."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, fields, replace
from typing import Self

from kibitz.engine import InputError, Refusal
from kibitz.errors import did_you_mean

OFF = math.inf
PER_MESSAGE = ("body_bytes", "upload_bytes", "depth", "wait_seconds", "upload_seconds")


@dataclass(frozen=True)
class Limits:
    """Those not named in ``PER_MESSAGE`` are for each client, which may be a whole club."""

    body_bytes: float = 64 * 1024
    upload_bytes: float = 32 * 1024 * 1024
    depth: float = 16
    wait_seconds: float = 30
    upload_seconds: float = 300

    requests_per_second: float = 300
    messages_per_second: float = 200
    connections: float = 1000
    sockets: float = 500
    tables_per_hour: float = 600
    bot_tables: float = 50
    odds_seconds_per_minute: float = 20
    study_seconds_per_minute: float = 30
    studies: float = 16
    uploads_per_hour: float = 300
    uploads: float = 3
    lab_runs_per_hour: float = 30
    lab_runs: float = 3
    wrong_keys_per_hour: float = 60
    kept_bytes_per_hour: float = 16 * 1024 * 1024

    def lifted(self) -> Self:
        """With no limit on a client, but still those on a message."""
        names = [field.name for field in fields(self) if field.name not in PER_MESSAGE]
        return replace(self, **dict.fromkeys(names, OFF))

    def changed(self, settings: Iterable[str]) -> Self:
        """With each ``NAME=VALUE``, where the value is a number or ``off``."""
        names = [field.name for field in fields(self)]
        changes = {}
        for setting in settings:
            name, _, value = setting.partition("=")
            if name not in names:
                problem = f'--limit has no "{name}". {did_you_mean(name, names)}'
                raise InputError("bad_input", problem)
            changes[name] = _amount(name, value)
        return replace(self, **changes)


def _amount(name: str, value: str) -> float:
    if value == "off":
        return OFF
    if value.isdecimal() and len(value) < 16 and int(value) > 0:
        return int(value)
    raise InputError("bad_input", f"Give --limit {name}=N, a whole number from 1, or {name}=off.")


class OverLimit(Refusal):
    """A client has had its share for now. ``limit`` is the field of ``Limits``."""

    def __init__(self, limit: str, seconds: float) -> None:
        self.limit = limit
        self.retry_after = max(1, math.ceil(seconds))
        wait = "minutes" if seconds > 10 else "moment"
        super().__init__("over_limit", limit=limit, wait=wait, count=math.ceil(seconds / 60))


class TooLarge(Refusal):
    """A body has more bytes than it may."""


class TooSlow(Refusal):
    """A body did not come in time."""
