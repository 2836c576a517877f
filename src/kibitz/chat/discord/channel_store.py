"""What the bot remembers: which channel has which table, and what it has posted there."""

from dataclasses import asdict, dataclass

import sqlalchemy as sa

from kibitz.storage.access import Database
from kibitz.storage.discord_schema import channels, logins, prompts, servers
from kibitz.storage.schema import entries, put, tables


@dataclass(frozen=True)
class Channel:
    """A channel or a thread, and its table."""

    id: int
    server: int
    table_id: str | None = None
    since: int = 0
    """The message that ended the table before. No older one counts at this table."""
    posted: int = 0
    """The latest entry of the log that the channel has been told of."""
    prompted: int = -1
    """The entry as of which its prompts are right."""
    calls: bool = False
    """Whether it pings whoever is to move, as it does for a table from the browser."""


@dataclass(frozen=True)
class PostedPrompt:
    """A message with buttons that are still wanted. ``digest`` is that of what it says."""

    message: int
    channel: int
    key: str
    digest: str


class ChannelStore:
    """Discord's tables of the database."""

    def __init__(self, store: Database) -> None:
        self._store = store

    async def language(self, server: int) -> str | None:
        """The language that a server has picked."""
        rows = await self._store.read(sa.select(servers.c.language).where(servers.c.id == server))
        return rows[0][0] if rows else None

    async def set_language(self, server: int, language: str) -> None:
        """Remember it."""
        await self._put(servers, {"id": server, "language": language})

    async def channel(self, channel_id: int) -> Channel | None:
        """A channel that has had a table."""
        rows = await self._store.read(channels.select().where(channels.c.id == channel_id))
        return Channel(*rows[0]) if rows else None

    async def bind(self, channel: Channel) -> None:
        """Give a channel a table, or none. Raises ``ConflictError`` if another has that table."""
        await self._put(channels, asdict(channel))

    async def channel_with(self, table_id: str) -> int | None:
        """The channel that has a table."""
        rows = await self._store.read(
            sa.select(channels.c.id).where(channels.c.table_id == table_id)
        )
        return rows[0][0] if rows else None

    async def forget(self, channel_id: int) -> None:
        """A channel is lost. Its table is free to go to another."""

        def write(db: sa.Connection) -> None:
            db.execute(channels.update().where(channels.c.id == channel_id), {"table_id": None})
            db.execute(prompts.delete().where(prompts.c.channel == channel_id))

        await self._store.write(write)

    async def prompting(self) -> list[int]:
        """The channels with live buttons."""
        return [row[0] for row in await self._store.read(sa.select(prompts.c.channel).distinct())]

    async def advance(self, channel: Channel, **cursors: int) -> None:
        """Note how far a channel has been told, unless it has another table by now."""
        same = (channels.c.id == channel.id, channels.c.table_id == channel.table_id)
        await self._store.write(lambda db: db.execute(channels.update().where(*same), cursors))

    async def behind(self) -> list[int]:
        """The channels whose tables have moved on, by any process's hand, or have left buttons."""
        moved = sa.or_(tables.c.seq > channels.c.prompted, tables.c.rematch.is_not(None))
        closed = sa.and_(
            channels.c.table_id.is_(None), channels.c.id.in_(sa.select(prompts.c.channel))
        )
        query = sa.select(channels.c.id).outerjoin(tables).where(sa.or_(moved, closed))
        rows = await self._store.read(query)
        return [row[0] for row in rows]

    async def has_counted(self, table_id: str, action_id: str) -> bool:
        """Whether a message has done anything at a table, or at the one that it is a rematch of."""
        played = sa.select(tables.c.id).where(
            sa.or_(tables.c.id == table_id, tables.c.rematch == table_id)
        )
        done = (entries.c.table_id.in_(played), entries.c.action_id == action_id)
        return bool(await self._store.read(sa.select(entries.c.seq).where(*done)))

    async def prompts(self, channel_id: int) -> list[PostedPrompt]:
        """A channel's messages with live buttons."""
        query = prompts.select().where(prompts.c.channel == channel_id).order_by(prompts.c.message)
        return [PostedPrompt(*row) for row in await self._store.read(query)]

    async def keep_prompt(self, prompt: PostedPrompt) -> None:
        """Remember a prompt, or what it says now."""
        await self._put(prompts, asdict(prompt))

    async def drop_prompt(self, prompt: PostedPrompt) -> None:
        """Forget a prompt. Its buttons no longer work."""
        gone = prompts.delete().where(prompts.c.message == prompt.message)
        await self._store.write(lambda db: db.execute(gone))

    async def logins(self, since: float) -> list[float]:
        """When the bot has tried to log in, the earliest first."""
        query = sa.select(logins.c.at).where(logins.c.at > since).order_by(logins.c.at)
        return [row[0] for row in await self._store.read(query)]

    async def note_login(self, at: float, forget_before: float) -> None:
        """Remember one more."""
        old = logins.delete().where(logins.c.at < forget_before)
        await self._store.write(lambda db: db.execute(old))
        await self._put(logins, {"at": at})

    async def _put(self, table: sa.Table, row: dict[str, object]) -> None:
        await self._store.write(lambda db: put(db, table, row))
