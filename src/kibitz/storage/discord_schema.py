"""The database's tables for Discord. A change here needs a migration too."""

import sqlalchemy as sa

from kibitz.storage.schema import Name, Prose, metadata, tables

servers = sa.Table(
    "discord_servers",
    metadata,
    sa.Column("id", sa.BigInteger, primary_key=True, autoincrement=False),
    sa.Column("language", Name(16), nullable=False),
)

channels = sa.Table(
    "discord_channels",
    metadata,
    sa.Column("id", sa.BigInteger, primary_key=True, autoincrement=False),
    sa.Column("server", sa.BigInteger, nullable=False),
    sa.Column("table_id", Name(32), sa.ForeignKey("tables.id")),
    sa.Column("since", sa.BigInteger, nullable=False),
    sa.Column("posted", sa.Integer, nullable=False),
    sa.Column("prompted", sa.Integer, nullable=False),
    sa.Column("calls", sa.Boolean, nullable=False, server_default=sa.false()),
    sa.UniqueConstraint("table_id", name="one_channel_per_table"),
)

prompts = sa.Table(
    "discord_prompts",
    metadata,
    sa.Column("message", sa.BigInteger, primary_key=True, autoincrement=False),
    sa.Column("channel", sa.BigInteger, nullable=False, index=True),
    sa.Column("key", Prose, nullable=False),
    sa.Column("digest", Name(64), nullable=False),
)

logins = sa.Table("discord_logins", metadata, sa.Column("at", sa.Double, primary_key=True))

IN_A_CHANNEL = sa.exists().where(channels.c.table_id == tables.c.id)
"""A condition on a row of ``tables``."""
