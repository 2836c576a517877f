"""Storing an imported match in small writes, between which other tables' moves get through."""

import asyncio
import pickle
from contextlib import suppress
from functools import partial
from typing import Any

import sqlalchemy as sa

from kibitz.errors import Unavailable
from kibitz.storage import schema
from kibitz.tables.archive.importing import Page
from kibitz.tables.store import Store


async def store_pages(store: Store, table_id: str, pages: list[Page]) -> None:
    """Give a new table its past. If that fails, the table is taken out again.

    Nobody is told the table's id until this returns, so nobody meets it with a part of its log.
    """
    try:
        for page in pages:
            await store.write(partial(_add, table_id, page))
    except (Unavailable, asyncio.CancelledError):
        with suppress(Unavailable):
            await store.write(partial(schema.remove_table, table_id))
        raise


def _add(table_id: str, page: Page, db: sa.Connection) -> None:
    rows: list[dict[str, Any]] = pickle.loads(page.rows)  # noqa: S301 - our own worker made it
    for row in rows:
        row["table_id"] = table_id
    db.execute(schema.metadata.tables[page.of].insert(), rows)
