"""The database's tables for the Lab page. A change here needs a migration too."""

import sqlalchemy as sa

from kibitz.storage.schema import Name, Prose, metadata

PACK = "$pack"
"""An uploaded pack's id is stored among a run's options, under a name that no option can have."""

runs = sa.Table(
    "lab_runs",
    metadata,
    sa.Column("id", Name(32), primary_key=True),
    sa.Column("owner", Name(64), nullable=False),
    sa.Column("game", Prose, nullable=False),
    sa.Column("bots", sa.JSON, nullable=False),
    sa.Column("options", sa.JSON, nullable=False),
    sa.Column("seed", sa.BigInteger, nullable=False),
    sa.Column("games", sa.Integer, nullable=False),
    sa.Column("ladder", sa.Integer, nullable=False),
    sa.Column("status", Name(16), nullable=False, index=True),
    sa.Column("bench", sa.Integer),  # 1 while it is being played or written up, else null
    sa.Column("cancelling", sa.Boolean, nullable=False),
    sa.Column("done", sa.Integer, nullable=False),
    sa.Column("total", sa.Integer, nullable=False),
    sa.Column("seconds_left", sa.Double),
    sa.Column("findings", sa.JSON(none_as_null=True)),
    sa.Column("error", Prose),
    sa.Column("created_at", sa.Double, nullable=False),
    sa.Column("heard_at", sa.Double, nullable=False),
    sa.Column(
        "plan", sa.JSON, nullable=False, server_default="{}"
    ),  # its kind, and what that takes
    sa.Column("stage", Name(16)),
    sa.Column("base_pack", Name(64)),
    sa.Column("made_pack", Name(64)),
    sa.UniqueConstraint("bench", name="one_run_at_a_time"),
)

reports = sa.Table(
    "lab_reports",
    metadata,
    sa.Column(
        "run_id", Name(32), sa.ForeignKey("lab_runs.id", ondelete="CASCADE"), primary_key=True
    ),
    sa.Column("html", Prose, nullable=False),
)
