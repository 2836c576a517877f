"""Clearing out what a site no longer uses. Nothing is ever removed unless its operator asks."""

import asyncio
import time
from dataclasses import dataclass
from functools import partial

import sqlalchemy as sa

from kibitz.storage.access import Database
from kibitz.storage.discord_schema import IN_A_CHANNEL
from kibitz.storage.keyring_schema import items, keys, saved_rolls
from kibitz.storage.lab_schema import PACK, runs
from kibitz.storage.schema import pack_pictures, packs, pictures, remove_table, tables

PAUSE_SECONDS = 0.02
"""Between removals, so that a running server gets the write lock too."""
KEYRING_SECONDS = 400 * 24 * 3600
"""A keyring is kept at least for as long as its cookie lasts."""

_RUNS_PACK = runs.c.options[PACK].as_string()


@dataclass(frozen=True)
class Unused:
    """The ids of what has lain untouched since ``before``. A pack that is still used stays."""

    before: float
    tables: list[str]
    runs: list[str]
    packs: list[str]
    keyrings: list[str]


async def find_unused(store: Database, before: float) -> Unused:
    """What pruning would remove."""

    async def ids(column: sa.Column[str], *wanted: sa.ColumnElement[bool]) -> list[str]:
        return [row[0] for row in await store.read(sa.select(column).where(*wanted))]

    old_table, old_run = _is_old(before), runs.c.heard_at < before
    return Unused(
        before,
        tables=await ids(tables.c.id, old_table),
        runs=await ids(runs.c.id, old_run),
        packs=await ids(packs.c.digest, _is_spare(before, ~old_table, ~old_run)),
        keyrings=await ids(keys.c.keyring, _is_forgotten(before), ~keys.c.is_new),
    )


async def prune(store: Database, unused: Unused) -> None:
    """Remove each thing whole, unless it has been used since it was found."""
    for removal in [
        *(partial(_remove_if_old, unused.before, each) for each in unused.tables),
        *(partial(_remove_run, unused.before, each) for each in unused.runs),
        *(partial(_remove_pack, unused.before, each) for each in unused.packs),
        *(partial(_remove_keyring, unused.before, each) for each in unused.keyrings),
    ]:
        await store.write(removal)
        await asyncio.sleep(PAUSE_SECONDS)


def _is_old(before: float) -> sa.ColumnElement[bool]:
    return sa.and_(tables.c.changed_at < before, ~IN_A_CHANNEL)


def _is_forgotten(before: float) -> sa.ColumnElement[bool]:
    long_ago = min(before, time.time() - KEYRING_SECONDS)
    return sa.and_(keys.c.keyring.is_not(None), keys.c.seen_at < long_ago)


def _remove_keyring(before: float, keyring: str, db: sa.Connection) -> None:
    if db.scalar(sa.select(keys.c.digest).where(keys.c.keyring == keyring, _is_forgotten(before))):
        for column in (items.c.keyring, saved_rolls.c.owner, keys.c.keyring):
            db.execute(sa.delete(column.table).where(column == keyring))


def _is_spare(
    before: float, table_stays: sa.ColumnElement[bool], run_stays: sa.ColumnElement[bool]
) -> sa.ColumnElement[bool]:
    of_tables = sa.select(tables.c.pack).where(table_stays)
    held = (_RUNS_PACK, runs.c.base_pack, runs.c.made_pack)
    of_runs = [sa.select(each).where(run_stays, each.is_not(None)) for each in held]
    unused = [packs.c.digest.not_in(each) for each in (of_tables, *of_runs)]
    return sa.and_(packs.c.stored_at < before, *unused)


def _remove_if_old(before: float, table_id: str, db: sa.Connection) -> None:
    if db.scalar(sa.select(tables.c.id).where(tables.c.id == table_id, _is_old(before))):
        remove_table(table_id, db)
        db.execute(tables.update().where(tables.c.rematch == table_id).values(rematch=None))


def _remove_run(before: float, run_id: str, db: sa.Connection) -> None:
    db.execute(runs.delete().where(runs.c.id == run_id, runs.c.heard_at < before))


def _remove_pack(before: float, digest: str, db: sa.Connection) -> None:
    spare = _is_spare(before, sa.true(), sa.true())
    if not db.scalar(sa.select(packs.c.digest).where(packs.c.digest == digest, spare)):
        return
    links = pack_pictures.c
    own, others = (
        sa.select(links.picture).where(it) for it in (links.pack == digest, links.pack != digest)
    )
    db.execute(
        pictures.delete().where(pictures.c.digest.in_(own), pictures.c.digest.not_in(others))
    )
    db.execute(pack_pictures.delete().where(links.pack == digest))
    db.execute(packs.delete().where(packs.c.digest == digest))
