"""What players thought of a match. Only its pack's owner and the site's operator can read it."""

import time
from typing import TypedDict

import sqlalchemy as sa

from kibitz.engine import IllegalAction
from kibitz.storage.access import Database
from kibitz.storage.schema import packs, ratings, tables
from kibitz.tables.table import Table

MOST_STARS = 5
LONGEST_REMARK = 1000


class OwnRating(TypedDict):
    """A seat's own, with no ``stars`` until it has given one."""

    stars: int | None
    remark: str
    pack_has_owner: bool


async def rating_of(store: Database, table: Table, seat: int) -> OwnRating:
    """With who would read it."""
    own = await store.read(sa.select(ratings).where(_is_of(table, seat)))
    [(owner,)] = await store.read(
        sa.select(packs.c.owner).join_from(tables, packs).where(tables.c.id == table.id)
    )
    stars, remark = (own[0].stars, own[0].remark) if own else (None, "")
    return OwnRating(stars=stars, remark=remark, pack_has_owner=owner is not None)


async def rate(store: Database, table: Table, seat: int, stars: int, remark: str) -> None:
    """In place of any that the seat gave before."""
    if table.state.result is None:
        raise IllegalAction("match_not_over")
    row = {"stars": stars, "remark": remark.strip(), "at": time.time()}

    def put(db: sa.Connection) -> None:
        if not db.execute(ratings.update().where(_is_of(table, seat)).values(row)).rowcount:
            db.execute(ratings.insert(), row | {"table_id": table.id, "seat": seat})

    await store.write(put)


def _is_of(table: Table, seat: int) -> sa.ColumnElement[bool]:
    return sa.and_(ratings.c.table_id == table.id, ratings.c.seat == seat)
