"""Keyrings, saved rolls, a table's own pace, who has left, and which channels call for moves."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"

tables = sa.table("tables", sa.column("id"), sa.column("seats", sa.JSON))
entries = sa.table("entries", *map(sa.column, ("table_id", "seq", "kind", "seat")))


def upgrade() -> None:
    """Each table keeps its game's own clock."""
    op.add_column("tables", sa.Column("pace", sa.JSON, nullable=False, server_default="{}"))
    op.add_column(
        "discord_channels",
        sa.Column("calls", sa.Boolean, nullable=False, server_default=sa.false()),
    )
    op.create_table(
        "keyring_keys",
        sa.Column("digest", sa.String(64), primary_key=True),
        sa.Column("keyring", sa.String(32), index=True),
        sa.Column("cipher", sa.Text, nullable=False),
        sa.Column("is_new", sa.Boolean, nullable=False),
        sa.Column("seen_at", sa.Double, nullable=False),
    )
    op.create_table(
        "keyring_items",
        sa.Column("keyring", sa.String(32), primary_key=True),
        sa.Column("name", sa.String(200), primary_key=True),
        sa.Column("value", sa.Text, nullable=False),
    )
    op.create_table(
        "saved_rolls",
        sa.Column("owner", sa.String(64), primary_key=True),
        sa.Column("name", sa.String(40), primary_key=True),
        sa.Column("roll", sa.Text, nullable=False),
    )
    _mark_leavers(op.get_bind())


def _mark_leavers(db: sa.Connection) -> None:
    """Those who resigned from a match that went on, with no move of theirs and no undo since."""
    own, later = entries.c, entries.alias("later").c
    since = (later.table_id == own.table_id, later.seq > own.seq)
    overtaken = sa.exists().where(*since, sa.or_(later.seat == own.seat, later.kind == "undo"))
    leavers = sa.select(own.table_id, own.seat, own.seq).where(own.kind == "resign", ~overtaken)
    states = sa.table("tables", sa.column("id"), sa.column("state", sa.JSON))
    for table_id, seat, seq in db.execute(leavers).all():
        state = db.execute(sa.select(states.c.state).where(states.c.id == table_id)).scalar_one()
        seats = db.execute(sa.select(tables.c.seats).where(tables.c.id == table_id)).scalar_one()
        former = seats[seat].get("former", []) if seat < len(seats) else [{"seq": seq}]
        if state.get("result") is None and all(each["seq"] < seq for each in former):
            seats[seat]["left_at"] = seq
            db.execute(tables.update().where(tables.c.id == table_id).values(seats=seats))
