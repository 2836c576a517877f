"""Telling a channel whose move it is."""

from collections.abc import Sequence

from kibitz.chat.discord import markup
from kibitz.chat.discord.prompts import open_prompts
from kibitz.chat.discord.requests import user_at
from kibitz.chat.words import ChatWords
from kibitz.tables.table import HUMAN, Entry, Table


def due(table: Table) -> list[int]:
    """The people whom the match waits on."""
    return [
        seat
        for seat in table.state.acting()
        if table.controller_of(seat) == HUMAN and table.seats[seat].is_a_persons
    ]


def newly_due(table: Table, entries: Sequence[Entry], since: int, words: ChatWords) -> list[int]:
    """Those whose turn somebody else began after entry ``since``, and whom no prompt pings."""
    movers = {entry.seq: entry.seat for entry in entries if entry.kind == "action"}
    prompted = {prompt.seat for prompt in open_prompts(table, words).values()}
    asked = table.asked or [table.seq] * len(table.seats)
    return [
        seat
        for seat in due(table)
        if asked[seat] > since and movers.get(asked[seat]) != seat and seat not in prompted
    ]


def call(table: Table, seats: Sequence[int], site: str, words: ChatWords) -> tuple[str, list[int]]:
    """The message, and the users whom it pings. A seat that no user holds is only named."""
    users = {seat: user_at(table, seat) for seat in seats}
    names = [f"<@{user}>" if user else markup.inert(words.seat(s)) for s, user in users.items()]
    text = markup.inert(words.text("discord.your_move", {"game": words.text("game.name")}))
    until = min((clock.deadline for clock in table.clocks if clock.seat in seats), default=None)
    clock = f" ⏳ <t:{round(until)}:R>" if until and not table.pace.paused_at else ""
    link = markup.inert(markup.Link(f"{site}/t/{table.id}"))
    return f"{', '.join(names[:25])}: {text} {link}{clock}", [*filter(None, users.values())]
