"""Lab runs of other kinds than a playtest, who uploaded a pack, and players' ratings."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    """A pack from before it has no owner, so only the operator reads about its tables."""
    op.add_column("lab_runs", sa.Column("plan", sa.JSON, nullable=False, server_default="{}"))
    op.add_column("lab_runs", sa.Column("stage", sa.String(16)))
    op.add_column("lab_runs", sa.Column("base_pack", sa.String(64)))
    op.add_column("lab_runs", sa.Column("made_pack", sa.String(64)))
    op.add_column("packs", sa.Column("owner", sa.String(64)))
    op.create_index("ix_tables_pack", "tables", ["pack"])
    op.create_table(
        "ratings",
        sa.Column("table_id", sa.String(32), sa.ForeignKey("tables.id"), primary_key=True),
        sa.Column("seat", sa.Integer, primary_key=True),
        sa.Column("stars", sa.Integer, nullable=False),
        sa.Column("remark", sa.Text, nullable=False),
        sa.Column("at", sa.Double, nullable=False),
    )
