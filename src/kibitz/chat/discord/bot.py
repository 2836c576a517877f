"""The client: messages and interactions in, replies out."""

import asyncio
import logging
from collections import deque
from collections.abc import Awaitable, Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import timedelta
from http import HTTPStatus
from itertools import groupby
from typing import Any, cast
from weakref import WeakValueDictionary

import discord
from discord.ext import tasks

from kibitz.chat.arguments import Given
from kibitz.chat.declarations import Summary
from kibitz.chat.discord import handler, markup, permissions, slash
from kibitz.chat.discord.channel_commands import GENERAL_COMMANDS, ChannelContext, chat_games
from kibitz.chat.discord.channel_store import Channel, ChannelStore
from kibitz.chat.discord.limits import MOST_CHOICES
from kibitz.chat.discord.relay import Relay
from kibitz.chat.discord.requests import Request, request_of_interaction, request_of_message
from kibitz.chat.execution import Reply
from kibitz.chat.lines import read_line
from kibitz.chat.words import ChatWords, as_lines
from kibitz.engine import InputError, Refusal
from kibitz.tables.hall import Hall

RELAY_SECONDS = 1.0
EDIT_WINDOW = timedelta(minutes=15)
"""Mending a typo counts. Touching up last week's post does not."""
REMEMBERED = 1000

logger = logging.getLogger(__name__)

Work = Callable[[ChannelContext], Awaitable[Reply | None]]


class Bot(discord.Client):
    """``site`` is the address that links are to begin with."""

    def __init__(self, hall: Hall, site: str, reads_messages: bool = True) -> None:
        super().__init__(
            intents=discord.Intents(
                guilds=True, guild_messages=reads_messages, message_content=reads_messages
            ),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
        )
        self.store = ChannelStore(hall.store)
        self._hall, self._site = hall, site
        self._relay = Relay(self, hall, self.store, site)
        self._markers = {name for game in chat_games() for name in handler.markers_of(game)}
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._heard: deque[tuple[int, int]] = deque(maxlen=REMEMBERED)
        self._advised: set[tuple[int, str]] = set()

    async def setup_hook(self) -> None:
        declarations = cast("Any", slash.declarations())
        try:
            await self.http.bulk_upsert_global_commands(self.application_id or 0, declarations)
        except discord.HTTPException as error:
            if error.status != HTTPStatus.BAD_REQUEST:
                raise
            logger.warning("Discord refused the slash commands; $ commands work. %s", error)
        self.follow_tables.start()

    async def close(self) -> None:
        self.follow_tables.cancel()
        self._relay.stop()
        await super().close()

    @tasks.loop(seconds=RELAY_SECONDS)
    async def follow_tables(self) -> None:
        if self.is_ready():
            with suppress(Refusal):  # the database is busy, and the hall says so
                await self._relay.catch_up()

    # What is lost

    async def on_ready(self) -> None:
        for channel_id in await self.store.prompting():  # some may have been deleted meanwhile
            await self._relay.ask_again(channel_id)

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self.store.forget(channel.id)

    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self.store.forget(event.thread_id)

    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        await self._relay.ask_again(event.channel_id, {event.message_id})

    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        await self._relay.ask_again(event.channel_id, event.message_ids)

    # Messages

    async def on_raw_message_edit(self, event: discord.RawMessageUpdateEvent) -> None:
        message = event.message
        if message.edited_at and message.edited_at - message.created_at <= EDIT_WINDOW:
            await self.on_message(message)

    async def on_message(self, message: discord.Message) -> None:
        if message.author.bot or message.guild is None or message.is_system():
            return
        text, heard = message.clean_content, (message.id, hash(message.content))
        line = read_line(text, self._markers)
        if not (line.command or line.markers) or heard in self._heard:
            return
        self._heard.append(heard)
        request = request_of_message(message)
        reply, words = await self._serve(request, lambda at: handler.read_message(at, text))
        if reply is not None:
            await self._answer_message(message, reply, words)

    async def _answer_message(
        self, message: discord.Message, reply: Reply, words: ChatWords
    ) -> None:
        channel, answers = message.channel, [*reply.answers]
        lacking = await self._relay.flush(channel.id, reply.news)
        if reply.only_markers and not await self._tidy(message):
            answers += self._advice(channel.id, ["manage_messages"], words)
        if reply.whispers and not await self._whisper(message.author, reply.whispers):
            answers.append(words.text("discord.no_direct_messages"))
        elif reply.whispers and not reply.told:
            answers.append(words.text("discord.sent_directly"))
        try:
            for part in () if lacking else _parts(answers):
                if isinstance(part, Summary):
                    await self._relay.show(channel.id, part, words)
                else:
                    await channel.send(part, suppress_embeds=True)
        except discord.Forbidden:
            lacking = permissions.SHUT_OUT
        if lacking:
            await self._whisper(message.author, self._advice(channel.id, lacking, words))

    async def _tidy(self, message: discord.Message) -> bool:
        """Delete a message, if the bot may."""
        if not permissions.held_in(message.channel).manage_messages:
            return False
        try:
            await message.delete()
        except discord.HTTPException as error:
            return not isinstance(error, discord.Forbidden)
        return True

    async def _whisper(
        self, user: discord.User | discord.Member, answers: Sequence[str | Summary]
    ) -> bool:
        try:
            for part in _parts(answers):
                await user.send(**_content(part, suppress_embeds=True))
        except discord.HTTPException:
            return False
        return True

    def _advice(self, channel_id: int, lacking: list[str], words: ChatWords) -> list[str]:
        """Once for each channel, so as not to nag."""
        if (channel_id, lacking[0]) in self._advised:
            return []
        self._advised.add((channel_id, lacking[0]))
        return [permissions.advice(lacking, words)]

    # Interactions

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        data = cast("dict[str, Any]", interaction.data or {})
        if interaction.guild_id is None or interaction.channel_id is None:
            text = ChatWords(None, str(interaction.locale)).text("discord.servers_only")
            await interaction.response.send_message(text, ephemeral=True)
        elif interaction.type is discord.InteractionType.component and interaction.message:
            button = data["custom_id"].removeprefix(markup.BUTTON_PREFIX)
            message_id = interaction.message.id
            await interaction.response.defer()
            await self._interact(
                interaction, lambda at: handler.press_button(at, message_id, button)
            )
        elif interaction.type is discord.InteractionType.autocomplete:
            await self._complete(interaction, data)
        elif interaction.type is discord.InteractionType.application_command:
            wanted, options = slash.invoked(data)
            public = bool(wanted and wanted.signature.public)
            await interaction.response.defer(ephemeral=not public)
            given = {option["name"]: option["value"] for option in options}
            await self._interact(interaction, lambda at: _run(at, wanted, given), public)

    async def _interact(
        self, interaction: discord.Interaction, work: Work, public: bool = False
    ) -> None:
        channel_id = interaction.channel_id or 0
        reply, words = await self._serve(request_of_interaction(interaction), work)
        reply = reply or Reply()
        parts = [*_parts(reply.answers if public else [*reply.answers, *reply.whispers])]
        if interaction.type is not discord.InteractionType.component:
            first = parts.pop(0) if parts else words.text("discord.done")
            await interaction.edit_original_response(**_content(first))
        await _follow_up(interaction, parts, ephemeral=not public)
        if public:
            await _follow_up(interaction, _parts(reply.whispers), ephemeral=True)
        if not self.intents.guild_messages:  # so it hears of no deletion
            await self._relay.ask_again(channel_id)
        lacking = permissions.lacking_to_post(interaction.channel, interaction.app_permissions)
        if lacking := lacking or await self._relay.flush(channel_id, reply.news):
            untold = [*reply.news, *reply.told, permissions.advice(lacking, words)]
            await _follow_up(interaction, _parts(untold), ephemeral=True)

    async def _complete(self, interaction: discord.Interaction, data: dict[str, Any]) -> None:
        wanted, options = slash.invoked(data)
        focus = next((option["name"] for option in options if option.get("focused")), None)
        choices = []
        if wanted and focus:
            context = await self._context(request_of_interaction(interaction))
            await context.open()
            game = None if wanted.calculates else wanted.game
            given = {option["name"]: option.get("value", "") for option in options}
            with suppress(Refusal):
                found = handler.complete(context, game, wanted.signature, focus, given)
                choices = [slash.choice_of(each) for each in found[:MOST_CHOICES]]
        await interaction.response.autocomplete(choices)

    # Both

    async def _context(self, request: Request) -> ChannelContext:
        language = await self._relay.language(request.server)
        channel = Channel(request.channel, request.server)
        return ChannelContext(
            *(self._hall, None, chat_games()[0], GENERAL_COMMANDS, language, request.action_id),
            *(request, channel, self.store, self._relay, self._site),
            person=request.user.identity,
        )

    async def _serve(self, request: Request, work: Work) -> tuple[Reply | None, ChatWords]:
        """A channel's requests are served one by one, in the order that they came."""
        async with self._locks.setdefault(request.channel, asyncio.Lock()):
            context = await self._context(request)
            try:
                await context.open()
                return await work(context), context.words
            except (Refusal, InputError) as error:
                words, over = context.words, error.code == "match_over"
                return Reply([words.text("discord.over") if over else words.refusal(error)]), words
            except Exception:
                logger.exception("A command failed in channel %d.", request.channel)
                return Reply([context.words.text("refusal.rules_failed")]), context.words


async def _run(context: ChannelContext, wanted: slash.Slash | None, given: Given) -> Reply | None:
    if wanted is None:
        return Reply([context.words.text("discord.outdated")])
    return await handler.run_slash(context, wanted.game, wanted.signature, given)


async def _follow_up(
    interaction: discord.Interaction, parts: Iterable[str | Summary], ephemeral: bool
) -> None:
    for part in parts:
        await interaction.followup.send(**_content(part, suppress_embeds=True), ephemeral=ephemeral)


def _parts(answers: Sequence[str | Summary]) -> Iterator[str | Summary]:
    """Answers as messages: each summary alone, and the texts between them together."""
    for is_text, run in groupby(answers, key=lambda answer: isinstance(answer, str)):
        if is_text:
            yield from markup.few_pages(line for text in run for line in as_lines(text))
        else:
            yield from run


def _content(part: str | Summary, **for_text: bool) -> dict[str, Any]:
    if isinstance(part, Summary):
        return {"embed": markup.embed_of(part)}
    return {"content": part, **for_text}
