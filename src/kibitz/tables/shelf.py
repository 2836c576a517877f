"""Uploaded packs. A pack's id is the hash of its files, so only those who have it can name it."""

import hashlib
from contextlib import suppress

import orjson
import sqlalchemy as sa

from kibitz.engine.packs import PackFiles
from kibitz.tables import schema
from kibitz.tables.errors import NotFound
from kibitz.tables.store import Store
from kibitz.tables.writer import ConflictError


async def fetch(store: Store, pack_id: str) -> PackFiles:
    """The files of a stored pack."""
    packs = schema.packs.c
    rows = await store.read(sa.select(packs.files).where(packs.digest == pack_id))
    if not rows:
        raise NotFound("no_such_pack")
    return dict(rows[0].files)


async def keep(store: Store, files: PackFiles) -> str:
    """Store a pack, unless it is there already, and give its id."""
    files = dict(sorted(files.items()))
    pack_id = hashlib.sha256(orjson.dumps(files)).hexdigest()
    there = sa.select(schema.packs.c.digest).where(schema.packs.c.digest == pack_id)

    def insert(db: sa.Connection) -> None:
        if not db.scalar(there):
            db.execute(schema.packs.insert(), {"digest": pack_id, "files": files})

    with suppress(ConflictError):  # another process stored the same files first
        await store.write(insert)
    return pack_id
