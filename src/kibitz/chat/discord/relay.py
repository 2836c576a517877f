"""Telling each channel what happens at its table, wherever the move was made."""

import asyncio
import logging
import time
from collections.abc import Container, Sequence
from contextlib import suppress
from dataclasses import replace
from weakref import WeakValueDictionary

import discord

from kibitz.chat.declarations import Summary
from kibitz.chat.discord import markup, permissions, turn_calls
from kibitz.chat.discord.channel_store import Channel, ChannelStore
from kibitz.chat.discord.prompts import ChannelPrompts, digest_of, only, open_prompts
from kibitz.chat.table_commands import board_of
from kibitz.chat.words import ChatWords, as_lines, languages
from kibitz.engine import SPECTATOR
from kibitz.library.messages import DEFAULT_LANGUAGE
from kibitz.tables.hall import Hall
from kibitz.tables.table import Table
from kibitz.tables.visit import Visit

MOST_BACKLOG = 60
FIRST_PAUSE_SECONDS, LONGEST_PAUSE_SECONDS = 15.0, 3600.0

logger = logging.getLogger(__name__)


class Relay:
    """Posts the log as a spectator hears it, and keeps the prompts' buttons true.

    How far it has got is in the database, so nothing is lost while the bot is away.
    """

    def __init__(self, client: discord.Client, hall: Hall, store: ChannelStore, site: str) -> None:
        self._site = site
        self._client = client
        self._hall = hall
        self._store = store
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._tasks: dict[int, asyncio.Task[None]] = {}
        self._paused: dict[int, tuple[float, float]] = {}
        """Until when a channel that failed is left alone, and for how long that is."""

    async def language(self, server: int) -> str:
        """The language that a server has picked, or else the one that it is set to."""
        guild = self._client.get_guild(server)
        own = str(guild.preferred_locale).partition("-")[0] if guild else ""
        return await self._store.language(server) or (
            own if own in languages() else DEFAULT_LANGUAGE
        )

    async def catch_up(self) -> None:
        """Start on each channel that is behind. One that is slow holds up no other."""
        now = asyncio.get_running_loop().time()
        for channel_id in await self._store.behind():
            if channel_id not in self._tasks and self._paused.get(channel_id, (0,))[0] <= now:
                self._tasks[channel_id] = asyncio.create_task(self._flush_unasked(channel_id))

    def stop(self) -> None:
        """Give up on what is under way."""
        for task in self._tasks.values():
            task.cancel()

    async def _flush_unasked(self, channel_id: int) -> None:
        try:
            await self.flush(channel_id)
        finally:
            del self._tasks[channel_id]

    async def flush(self, channel_id: int, news: Sequence[str] = ()) -> list[str]:
        """Bring a channel up to date. If that fails, it is tried again after a growing pause.

        Returns what the bot lacks to post there.
        """
        async with self._locks.setdefault(channel_id, asyncio.Lock()):
            lacking = permissions.lacking_to_post(self._client.get_channel(channel_id))
            try:
                if not lacking and (channel := await self._store.channel(channel_id)):
                    for page in markup.pages(news):
                        await self._place(channel_id).send(page, suppress_embeds=True)
                    await self._update(channel)
                    self._paused.pop(channel_id, None)
            except discord.Forbidden:
                lacking = permissions.SHUT_OUT
            except discord.NotFound:  # the channel is gone
                await self._store.forget(channel_id)
            except (discord.HTTPException, OSError) as error:
                self._pause(channel_id, str(error))
            except Exception as error:
                logger.exception("The table of channel %d cannot be told.", channel_id)
                self._pause(channel_id, repr(error))
            if lacking:
                self._pause(
                    channel_id, permissions.advice(lacking, ChatWords(None, DEFAULT_LANGUAGE))
                )
            return lacking

    def _pause(self, channel_id: int, why: str) -> None:
        last = self._paused.get(channel_id)
        seconds = min(2 * last[1], LONGEST_PAUSE_SECONDS) if last else FIRST_PAUSE_SECONDS
        self._paused[channel_id] = (asyncio.get_running_loop().time() + seconds, seconds)
        logger.warning("Channel %d is left for %d s: %s", channel_id, seconds, why)

    async def _update(self, channel: Channel) -> None:
        if channel.table_id is None:
            await self._prompts(channel.id).withdraw()
            return
        visit = Visit(self._hall, await self._hall.find(channel.table_id), None)
        await visit.refresh()
        table = visit.table
        words = ChatWords(table.game, await self.language(channel.server), table)
        if channel.posted < table.seq:
            await self._post_log(channel, visit, table, words)
            await self._store.advance(channel, posted=table.seq)
        if channel.prompted < table.seq:
            await self._prompts(channel.id).show(table, open_prompts(table, words))
            await self._store.advance(channel, prompted=table.seq)
        if table.rematch:
            if channel.calls:
                rematch = (await self._hall.find(table.rematch)).table
                await self._call(
                    channel.id,
                    rematch,
                    turn_calls.due(rematch),
                    ChatWords(rematch.game, words.language, rematch),
                    "first",
                )
            await self._store.bind(replace(channel, table_id=table.rematch, posted=0, prompted=-1))

    async def _post_log(
        self, channel: Channel, visit: Visit, table: Table, words: ChatWords
    ) -> None:
        first = max(channel.posted, table.seq - MOST_BACKLOG) + 1
        entries = await visit.entries(first, table.seq)
        commands = table.game.commands()
        muted = commands.prompted if commands else ()
        told = [each for each in entries if commands or each.kind == "roll"]  # a board needs a page
        lines = words.events(told, lambda e: e.reaches(SPECTATOR) and e.key not in muted)
        if skipped := (first - channel.posted - 1) * bool(commands):
            lines.insert(0, words.text("discord.skipped", {"count": skipped}))
        if table.state.result:
            lines.append(words.text(f"ending.{table.state.result.ending}"))
        for number, page in enumerate(markup.pages(lines)):
            # With a nonce, Discord drops a page that is sent again after a failure or a crash.
            nonce = digest_of(table.id, first, number, page)[:25]
            await self._place(channel.id).send(page, nonce=nonce, suppress_embeds=True)
        keys = {event["key"] for entry in entries for event in entry.events}
        lost_track = skipped or any(entry.kind == "undo" for entry in entries)
        if table.state.result or (commands and (lost_track or keys & commands.board_after)):
            await self.show(channel.id, board_of(table, words), words)
        if channel.calls:
            due = turn_calls.newly_due(table, entries, channel.posted, words)
            await self._call(channel.id, table, due, words, table.seq)

    async def introduce(self, channel_id: int, table: Table, words: ChatWords) -> None:
        """Tell a channel of the table that has been brought to it."""
        with suppress(discord.HTTPException):  # the caller is told what the bot lacks
            brought = words.text("discord.brought", {"game": words.text("game.name")})
            await self._place(channel_id).send(markup.inert(brought))
            await self._call(channel_id, table, turn_calls.due(table), words, time.time())

    async def _call(
        self,
        channel_id: int,
        table: Table,
        seats: Sequence[int],
        words: ChatWords,
        occasion: object,
    ) -> None:
        if seats:
            text, users = turn_calls.call(table, seats, self._site, words)
            nonce = digest_of(table.id, "call", occasion)[:25]
            await self._place(channel_id).send(
                text, nonce=nonce, allowed_mentions=only(users), suppress_embeds=True
            )

    async def show(self, channel_id: int, summary: Summary, words: ChatWords) -> None:
        """Post a summary, in plain text where the bot may not post embeds."""
        place = self._place(channel_id)
        if permissions.held_in(self._client.get_channel(channel_id)).embed_links:
            await place.send(embed=markup.embed_of(summary))
            return
        for page in markup.few_pages(
            [*as_lines(summary), permissions.advice(["embed_links"], words)]
        ):
            await place.send(page)

    async def nudge(self, channel_id: int, table: Table, words: ChatWords) -> int:
        """Ask each player again what they have yet to answer. Returns how many questions."""
        owed = {
            key
            for key, prompt in open_prompts(table, words).items()
            if not table.state.is_referee(prompt.seat)
        }
        async with self._locks.setdefault(channel_id, asyncio.Lock()):
            for old in await self._store.prompts(channel_id):
                if old.key in owed:  # under another key, it is withdrawn and posted afresh
                    await self._store.keep_prompt(replace(old, key=f"nudged {old.message}"))
            if channel := await self._store.channel(channel_id):
                await self._store.advance(channel, prompted=-1)
        due = turn_calls.due(table) if channel and channel.calls and not owed else []
        await self._call(channel_id, table, due, words, time.time())
        return len(owed) + len(due)

    async def ask_again(self, channel_id: int, deleted: Container[int] | None = None) -> None:
        """Post again the prompts among these deleted messages. With None, look for any that are."""
        async with self._locks.setdefault(channel_id, asyncio.Lock()):
            posted = await self._store.prompts(channel_id)
            doubtful = [each for each in posted if deleted is None or each.message in deleted]
            for prompt in doubtful:
                await self._store.keep_prompt(replace(prompt, digest=""))  # so that it is edited
            if doubtful and (channel := await self._store.channel(channel_id)):
                await self._store.advance(channel, prompted=-1)

    async def is_lost(self, channel_id: int) -> bool:
        """Whether a channel is deleted or locked, or no longer admits the bot."""
        try:
            found = await self._client.fetch_channel(channel_id)
        except (discord.NotFound, discord.Forbidden):
            return True
        if isinstance(found, discord.Thread) and found.locked:
            return True
        return bool(permissions.lacking_to_post(self._client.get_channel(channel_id)))

    def _prompts(self, channel_id: int) -> ChannelPrompts:
        return ChannelPrompts(self._place(channel_id), self._store)

    def _place(self, channel_id: int) -> discord.PartialMessageable:
        """An archived thread is in no cache, and takes messages all the same."""
        return self._client.get_partial_messageable(channel_id)
