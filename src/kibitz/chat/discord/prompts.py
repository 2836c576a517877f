"""The messages with buttons in a channel: one for each open question, saying what is true now."""

import hashlib
import logging
from collections.abc import Container, Iterable
from dataclasses import replace
from http import HTTPStatus
from typing import Any

import discord

from kibitz.chat.declarations import Prompt
from kibitz.chat.discord import markup
from kibitz.chat.discord.channel_store import ChannelStore, PostedPrompt
from kibitz.chat.discord.requests import user_at
from kibitz.chat.execution import known_to
from kibitz.chat.words import ChatWords
from kibitz.engine import SPECTATOR
from kibitz.tables.table import Table

FIRST_SERVER_ERROR = 500

logger = logging.getLogger(__name__)


def open_prompts(table: Table, words: ChatWords) -> dict[str, Prompt]:
    """The questions that people have yet to answer, by a key that no other table has."""
    commands = table.game.commands()
    if commands is None or table.state.result is not None:
        return {}
    return {
        f"{table.id}:{prompt.key}": prompt
        for prompt in commands.prompts(known_to(table, SPECTATOR), words)
        if table.seats[prompt.seat].tokens
    }


class ChannelPrompts:
    """One channel's. Discord's passing failures are raised, and the work can be done again."""

    def __init__(self, place: discord.PartialMessageable, store: ChannelStore) -> None:
        self._place = place
        self._store = store

    async def show(self, table: Table, wanted: dict[str, Prompt]) -> None:
        """Post or edit these, and then take the buttons off any other."""
        posted = {each.key: each for each in await self._store.prompts(self._place.id)}
        for key, prompt in wanted.items():
            await self._show(key, prompt, user_at(table, prompt.seat), posted.get(key))
        await self.withdraw(but=wanted)

    async def withdraw(self, but: Container[str] = ()) -> None:
        """Take the buttons off all, but for those with these keys."""
        for old in await self._store.prompts(self._place.id):
            if old.key not in but:
                await self._edit(old, view=None)
                await self._store.drop_prompt(old)

    async def _show(
        self, key: str, prompt: Prompt, user: int | None, old: PostedPrompt | None
    ) -> None:
        text, view = _addressed(user, prompt.text), markup.view_of(prompt.buttons)
        digest = digest_of(text, [(each.label, each.enabled) for each in prompt.buttons])
        if old and old.digest == digest:
            return
        if old and await self._edit(old, content=text, view=view):
            await self._store.keep_prompt(replace(old, digest=digest))
            return
        if old:
            await self._store.drop_prompt(old)
        sent = await self._place.send(
            text, view=view, allowed_mentions=only([user] if user else []), suppress_embeds=True
        )
        await self._store.keep_prompt(PostedPrompt(sent.id, self._place.id, key, digest))

    async def _edit(self, prompt: PostedPrompt, **changes: Any) -> bool:
        """False if it never can be: it is deleted, or in a thread that has been archived."""
        try:
            await self._place.get_partial_message(prompt.message).edit(**changes)
        except discord.HTTPException as error:
            if error.status == HTTPStatus.TOO_MANY_REQUESTS or error.status >= FIRST_SERVER_ERROR:
                await self._store.keep_prompt(replace(prompt, digest=""))  # it may say either
                raise
            logger.info("A prompt cannot be edited: %s", error)
            return False
        return True


def _addressed(user: int | None, text: str) -> str:
    return markup.clipped((f"<@{user}> " if user else "") + markup.inert(text), markup.MESSAGE)


def only(pinged: Iterable[int]) -> discord.AllowedMentions:
    """A message may ping these users, and nobody else."""
    users = [discord.Object(user) for user in pinged]
    return discord.AllowedMentions(everyone=False, roles=False, users=users, replied_user=False)


def digest_of(*parts: object) -> str:
    """Tells whether two messages say the same."""
    return hashlib.sha256(repr(parts).encode()).hexdigest()
