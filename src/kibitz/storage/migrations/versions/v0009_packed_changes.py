"""An entry's change may be stored compressed."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    """The entries that are there stay as they are."""
    op.add_column("entries", sa.Column("packed_change", sa.LargeBinary))
