"""A keyring's tokens for tables: putting two keyrings' together, and making all of them new."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from pydantic import BaseModel, ConfigDict, ValidationError

from kibitz.errors import InputError, NotFound
from kibitz.tables import seating
from kibitz.tables.hall import Hall
from kibitz.tables.table import Change, Table
from kibitz.web.keyring.store import Items, Keyring

TABLE = "table/"


class Tokens(BaseModel):
    """What a page keeps under ``table/ID``. Only ``seats`` and ``host`` are its owner's alone."""

    model_config = ConfigDict(extra="allow")

    seats: dict[str, str] = {}
    invites: dict[str, str] = {}
    host: str | None = None


def added_to(kept: Items, brought: Items) -> Items:
    """The changes by which a keyring gets what another has besides."""
    changes = {name: value for name, value in brought.items() if name not in kept}
    ours, theirs = _tables(kept), _tables(brought)
    for name in ours.keys() & theirs.keys():
        own, other = ours[name], theirs[name]
        both = {"seats": other.seats | own.seats, "invites": other.invites | own.invites}
        changes[name] = brought[name] | kept[name] | both
    return changes


async def renew(hall: Hall, keyring: Keyring) -> Items:
    """Shut out whoever has seen these tokens. Returns the changes to the keyring.

    Each new token follows from the old one and the key, so after a failure this can be done again.
    """
    changes: dict[str, Any] = {}
    for name, tokens in _tables(keyring.items).items():
        seats = {seat: seating.derived(old, keyring.key) for seat, old in tokens.seats.items()}
        host = {"host": seating.derived(tokens.host, keyring.key)} if tokens.host else {}
        table_id: str | None = name.removeprefix(TABLE)
        with suppress(NotFound, InputError):  # it has been pruned, or its game is not installed
            while table_id:  # the same tokens work at its rematches
                live = await hall.find(table_id)
                table_id = (await live.change(_Renewal(tokens, keyring.key))).rematch
                changes[name] = keyring.items[name] | {"seats": seats, **host}
    return changes


class _Renewal:
    def __init__(self, tokens: Tokens, key: str) -> None:
        self._new = {
            seating.digest(old): seating.digest(seating.derived(old, key))
            for old in filter(None, (*tokens.seats.values(), tokens.host))
        }

    def __call__(self, table: Table) -> Change | None:
        seats = []
        for seat in table.seats:
            renewed = [self._new[each] for each in seat.tokens if each in self._new]
            tokens = [*renewed, *seating.identities(seat)] if renewed else seat.tokens
            seats.append(replace(seat, tokens=tokens))
        host = self._new.get(table.host, table.host)
        changed = (seats, host) != (table.seats, table.host)
        return Change(table.but(seats=seats, host=host)) if changed else None


def _tables(items: Items) -> dict[str, Tokens]:
    found = {}
    for name, value in items.items():
        with suppress(ValidationError):
            if name.startswith(TABLE):
                found[name] = Tokens.model_validate(value)
    return found
