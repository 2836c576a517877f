"""A pack and its pictures, as rows of the database."""

import asyncio
import time
from collections.abc import Iterable
from functools import partial

import sqlalchemy as sa

from kibitz.engine.packs import PackFiles
from kibitz.packs.identity import pack_id
from kibitz.packs.pictures import listed, loaders_of, release_pictures
from kibitz.storage.access import Database
from kibitz.storage.schema import pack_pictures, packs, pictures

BYTES_A_WRITE = 1_000_000
"""Between writes, the tables' moves get through."""


def store_pack(db: sa.Connection, files: PackFiles) -> str:
    """Keep a pack, as of now, under the hash of its files. Returns that."""
    files, now = dict(sorted(files.items())), time.time()
    digest = pack_id(files)
    if not db.execute(packs.update().where(packs.c.digest == digest), {"stored_at": now}).rowcount:
        db.execute(packs.insert(), {"digest": digest, "files": files, "stored_at": now})
        if links := [{"pack": digest, "picture": each} for each in set(listed(files).values())]:
            db.execute(pack_pictures.insert(), links)
    return digest


async def store_pictures(store: Database, files: PackFiles) -> None:
    """Keep those of a pack's that are at hand. The pack goes first, so that none is pruned."""
    if not (loaders := loaders_of(files)):
        return
    await store.write(partial(store_pack, files=files))
    known = {row[0] for row in await store.read(_among(pictures.c.digest, loaders))}
    waiting: dict[str, bytes] = {}
    for digest in (lacking := sorted(loaders.keys() - known)):
        waiting[digest] = await asyncio.to_thread(loaders[digest])
        if digest == lacking[-1] or sum(map(len, waiting.values())) > BYTES_A_WRITE:
            await store.write(partial(_add, waiting))
            waiting = {}
    release_pictures(files)


async def fetch_pictures(store: Database, digests: Iterable[str]) -> dict[str, bytes]:
    """By their hashes."""
    if not (wanted := set(digests)):
        return {}
    rows = await store.read(_among(pictures.c.digest, wanted).add_columns(pictures.c.data))
    return {digest: bytes(data) for digest, data in rows}


async def pictures_of(store: Database, *some: PackFiles | None) -> dict[str, bytes]:
    """All that these stored packs list."""
    return await fetch_pictures(
        store, (it for files in some for it in listed(files or {}).values())
    )


async def size_of(store: Database, digests: Iterable[str]) -> int:
    """The bytes of these pictures."""
    total = sa.select(sa.func.sum(sa.func.length(pictures.c.data)))
    [(size,)] = await store.read(total.where(pictures.c.digest.in_(list(digests))))
    return int(size or 0)


def _among(column: sa.Column[str], digests: Iterable[str]) -> sa.Select[str]:
    return sa.select(column).where(column.in_(list(digests)))


def _add(new: dict[str, bytes], db: sa.Connection) -> None:
    known = set(db.scalars(_among(pictures.c.digest, new)))
    if rows := [{"digest": name, "data": data} for name, data in new.items() if name not in known]:
        db.execute(pictures.insert(), rows)
