"""Keyrings in the database. They hold tokens, so they are encrypted, and only a key opens one."""

import base64
import hmac
import secrets
import time
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import sqlalchemy as sa
from cryptography.fernet import Fernet

from kibitz import jsons
from kibitz.errors import IllegalAction, Unauthorised
from kibitz.storage.access import Database
from kibitz.storage.keyring_schema import items, keys
from kibitz.storage.saved_rolls import copy_saved_rolls
from kibitz.tables.seating import digest

MOST_ITEMS = 10_000
MOST_BYTES = 8 * 2**20
SEEN_EVERY_SECONDS = 24 * 3600

Items = dict[str, Any]


@dataclass(frozen=True)
class Keyring:
    """One that a key has opened."""

    id: str
    key: str
    cipher: bytes
    is_new: bool
    """Whether the key is a replacement, whose forerunner still works."""
    items: Items


class KeyringStore:
    """A key that is not known opens an empty keyring, which is stored once it holds something."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def open(self, key: str) -> Keyring | None:
        """None if nothing is stored under it. Refuses a key that has been replaced."""
        joined = keys.outerjoin(items, items.c.keyring == keys.c.keyring)
        query = sa.select(keys, items.c.name, items.c.value).select_from(joined)
        rows = await self._database.read(query.where(keys.c.digest == digest(key)))
        if not rows:
            return None
        keyring_id, cipher = _unlocked(rows[0], key)
        if rows[0].seen_at < time.time() - SEEN_EVERY_SECONDS:
            seen = keys.update().where(keys.c.digest == digest(key)).values(seen_at=time.time())
            await self._database.write(lambda db: db.execute(seen))
        fernet = Fernet(cipher)
        held = {row.name: jsons.loads(fernet.decrypt(row.value)) for row in rows if row.name}
        return Keyring(keyring_id, key, cipher, rows[0].is_new, held)

    async def id_of(self, key: str) -> str:
        """It is stored if it was not."""
        rows = await self._database.read(keys.select().where(keys.c.digest == digest(key)))
        return _unlocked(rows[0], key)[0] if rows else await self.change(key, {})

    async def change(self, key: str, changes: Mapping[str, Any], with_rolls_of: str = "") -> str:
        """Keep some items, and remove those that are None. Returns the keyring's id."""

        def write(db: sa.Connection) -> str | Exception:
            row = db.execute(keys.select().where(keys.c.digest == digest(key))).first()
            if row and row.keyring is None:
                return Unauthorised("link_replaced")
            keyring_id, cipher = _unlocked(row, key) if row else _add_keyring(db, key)
            if not _has_room(db, keyring_id) and any(each is not None for each in changes.values()):
                return IllegalAction("keyring_full")
            _put(db, keyring_id, cipher, changes)
            if with_rolls_of:
                copy_saved_rolls(db, with_rolls_of, keyring_id)
            return keyring_id

        done = await self._database.write(write)
        if isinstance(done, Exception):
            raise done
        return done

    async def add_replacement(self, keyring: Keyring, key: str) -> None:
        """The old key works until this one is used, so a lost answer locks nobody out."""
        unused = keys.delete().where(keys.c.keyring == keyring.id, keys.c.is_new)

        def write(db: sa.Connection) -> None:
            db.execute(unused)
            _add_key(db, key, keyring.id, keyring.cipher, is_new=True)

        await self._database.write(write)

    async def retire_other_keys(self, keyring: Keyring, changes: Mapping[str, Any]) -> None:
        """A replacement becomes the only key, together with these changes. It happens once."""
        is_ours = keys.c.digest == digest(keyring.key)
        others = keys.update().where(keys.c.keyring == keyring.id, ~is_ours)

        def write(db: sa.Connection) -> None:
            if db.execute(
                keys.update().where(is_ours, keys.c.is_new).values(is_new=False)
            ).rowcount:
                db.execute(others.values(keyring=None, cipher=""))
                _put(db, keyring.id, keyring.cipher, changes)

        await self._database.write(write)


def _lock_of(key: str) -> Fernet:
    return Fernet(base64.urlsafe_b64encode(hmac.digest(key.encode(), b"keyring", "sha256")))


def _unlocked(row: Any, key: str) -> tuple[str, bytes]:
    if row.keyring is None:
        raise Unauthorised("link_replaced")
    return row.keyring, _lock_of(key).decrypt(row.cipher)


def _add_keyring(db: sa.Connection, key: str) -> tuple[str, bytes]:
    keyring_id, cipher = secrets.token_hex(16), Fernet.generate_key()
    _add_key(db, key, keyring_id, cipher, is_new=False)
    return keyring_id, cipher


def _add_key(db: sa.Connection, key: str, keyring_id: str, cipher: bytes, is_new: bool) -> None:
    locked = _lock_of(key).encrypt(cipher).decode()
    row = {"digest": digest(key), "keyring": keyring_id, "cipher": locked, "is_new": is_new}
    db.execute(keys.insert(), row | {"seen_at": time.time()})


def _has_room(db: sa.Connection, keyring_id: str) -> bool:
    sizes = sa.select(sa.func.count(), sa.func.sum(sa.func.length(items.c.value)))
    count, size = db.execute(sizes.where(items.c.keyring == keyring_id)).one()
    return bool(count < MOST_ITEMS and (size or 0) < MOST_BYTES)


def _put(db: sa.Connection, keyring_id: str, cipher: bytes, changes: Mapping[str, Any]) -> None:
    fernet = Fernet(cipher)
    for name, value in changes.items():
        db.execute(items.delete().where(items.c.keyring == keyring_id, items.c.name == name))
        if value is not None:
            sealed = fernet.encrypt(jsons.dumps(value)).decode()
            db.execute(items.insert(), {"keyring": keyring_id, "name": name, "value": sealed})
