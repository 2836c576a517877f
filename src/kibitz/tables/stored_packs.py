"""Uploaded packs. A pack's id is the hash of its files, so only those who have it can name it."""

import sqlalchemy as sa

from kibitz.engine.packs import PackFiles
from kibitz.errors import NotFound
from kibitz.storage import schema
from kibitz.storage.access import Database
from kibitz.tables.pack_rows import store_pack, store_pictures
from kibitz.tables.seating import digest


async def fetch(store: Database, pack_id: str | None) -> PackFiles | None:
    """The files of a stored pack. None stands for the game's own."""
    if pack_id is None:
        return None
    packs = schema.packs.c
    rows = await store.read(sa.select(packs.files).where(packs.digest == pack_id))
    if not rows:
        raise NotFound("no_such_pack")
    return dict(rows[0].files)


async def keep(store: Database, files: PackFiles, owner: str | None = None) -> str:
    """Store a pack, unless it is there already, and give its id. ``owner`` is a token."""
    packs = schema.packs

    def put(db: sa.Connection) -> str:
        pack_id = store_pack(db, files)
        if owner is not None:
            free = (packs.c.digest == pack_id, packs.c.owner.is_(None))
            db.execute(packs.update().where(*free).values(owner=digest(owner)))
        return pack_id

    await store_pictures(store, files)
    return await store.write(put)


async def is_owner(store: Database, pack_id: str | None, token: str | None) -> bool:
    """Whether the pack was uploaded with this token."""
    packs = schema.packs.c
    owned = sa.select(packs.digest).where(
        packs.digest == pack_id, packs.owner == digest(token or "")
    )
    return bool(token and await store.read(owned))


async def count_tables(store: Database, pack_id: str | None) -> int:
    """How many have been set up on it."""
    [(count,)] = await store.read(sa.select(sa.func.count()).where(schema.tables.c.pack == pack_id))
    return int(count)
