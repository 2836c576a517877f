"""The database's tables for what a person keeps. A change here needs a migration too."""

import sqlalchemy as sa

from kibitz.storage.schema import Name, Prose, metadata

keys = sa.Table(
    "keyring_keys",
    metadata,
    sa.Column("digest", Name(64), primary_key=True),
    sa.Column("keyring", Name(32), index=True),  # null once the key has been replaced
    sa.Column("cipher", Prose, nullable=False),  # the items' own key, encrypted with this one
    sa.Column("is_new", sa.Boolean, nullable=False),  # a replacement that has yet to be used
    sa.Column("seen_at", sa.Double, nullable=False),
)

items = sa.Table(
    "keyring_items",
    metadata,
    sa.Column("keyring", Name(32), primary_key=True),
    sa.Column("name", Name(200), primary_key=True),
    sa.Column("value", Prose, nullable=False),  # JSON, encrypted
)

saved_rolls = sa.Table(
    "saved_rolls",
    metadata,
    sa.Column("owner", Name(64), primary_key=True),
    sa.Column("name", Name(40), primary_key=True),
    sa.Column("roll", Prose, nullable=False),
)
