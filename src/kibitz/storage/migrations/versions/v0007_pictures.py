"""Packs' pictures. Each is kept once, however many versions of a pack show it."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    """No pack from before it has any."""
    op.create_table(
        "pictures",
        sa.Column("digest", sa.String(64), primary_key=True),
        sa.Column("data", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "pack_pictures",
        sa.Column("pack", sa.String(64), sa.ForeignKey("packs.digest"), primary_key=True),
        sa.Column("picture", sa.String(64), primary_key=True, index=True),
    )
