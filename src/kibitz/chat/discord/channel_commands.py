"""Commands that only a channel has: opening its table, its GM, its language, and links."""

from dataclasses import dataclass, replace
from functools import cache
from typing import Any, ClassVar
from urllib.parse import parse_qs, urlsplit

from babel import Locale

from kibitz.chat.arguments import read_settings
from kibitz.chat.context import Context, TableCommand
from kibitz.chat.declarations import Call, Option, Parameter
from kibitz.chat.discord.channel_store import Channel, ChannelStore
from kibitz.chat.discord.markup import Link
from kibitz.chat.discord.relay import Relay
from kibitz.chat.discord.requests import Request
from kibitz.chat.shortcuts import flag
from kibitz.chat.table_commands import TABLE_COMMANDS, board_of
from kibitz.chat.words import ChatWords, languages
from kibitz.engine import GM, SPECTATOR, IllegalAction, MalformedAction
from kibitz.errors import Forbidden
from kibitz.library import open_game
from kibitz.library.games import AnyGame, working_games
from kibitz.storage.writer import ConflictError
from kibitz.tables.seating import lacks_referee, seat_of
from kibitz.tables.table import HUMAN, Change, Table
from kibitz.tables.vouched_visit import VouchedVisit, fresh_table


@dataclass
class ChannelContext(Context[VouchedVisit]):
    """A context on Discord."""

    request: Request
    channel: Channel
    store: ChannelStore
    relay: Relay
    site: str
    """The address of the site that shares the database."""
    answers_are_public: ClassVar[bool] = True

    async def somewhere_to_roll(self) -> VouchedVisit:
        """In a channel with no table, one is opened for the sake of its dice."""
        return self.visit or await self.keep(fresh_table(self.game.id))

    async def keep(self, start: Change) -> VouchedVisit:
        """Store a table that nobody has asked for by name, as the channel's."""
        await self.relay.flush(self.channel.id)
        self.visit = VouchedVisit(self.hall, await self.hall.add(start), self.request.user)
        await self.store.bind(replace(self.channel, table_id=start.table.id, posted=0, prompted=-1))
        return self.visit

    async def open(self) -> None:
        """Find the channel's table."""
        self.channel = await self.store.channel(self.channel.id) or self.channel
        if self.channel.table_id:
            self.visit = await self.visit_to(self.channel.table_id)
            self.game = self.visit.table.game

    async def visit_to(self, table_id: str) -> VouchedVisit:
        """The user's visit to a table, as it stands."""
        visit = VouchedVisit(self.hall, await self.hall.find(table_id), self.request.user)
        await visit.refresh()
        return visit

    def check_in_charge(self) -> None:
        """Refuse all but the GM and moderators, unless the table is over or has no human GM."""
        if self.visit is None or self.request.user.trusted:
            return
        table, seat = self.visit.table, self.visit.seat
        if not table.game.refereed:
            if seat == SPECTATOR and not table.state.result:
                raise Forbidden("seats_only")
            return
        if lacks_referee(table):
            if seat == SPECTATOR:  # as with any of the GM's commands
                return
            raise Forbidden("no_referee_yet")
        unattended = table.seats[GM].controller != HUMAN and seat != SPECTATOR
        if not (seat == GM or unattended or table.state.result):
            raise Forbidden("referee_only")

    async def bind(self, table: Table | None, calls: bool = False) -> None:
        """Make this the channel's table, from this request on."""
        await self.relay.flush(self.channel.id)
        table_id, posted = (table.id, table.seq) if table else (None, 0)
        channel = Channel(self.channel.id, self.channel.server, table_id, self.request.id, posted)
        await self.store.bind(replace(channel, calls=calls))


@cache
def chat_games() -> list[AnyGame]:
    """The games that a channel can hold. Those with markers come first."""
    games = [open_game(kind.id) for kind in working_games() if kind.refereed and kind.late_join]
    spoken = [(game, commands) for game in games if (commands := game.commands())]
    return [game for game, commands in sorted(spoken, key=lambda each: not each[1].markers)]


async def _new(context: ChannelContext, call: Call[Any]) -> None:
    context.check_in_charge()
    game_id, before = call.values.get("game", context.game.id), context.visit
    options = read_settings(call.values.get("options", ""))
    start = fresh_table(game_id, context.request.user, options)
    if before and before.table.game.id == game_id and not call.values.get("empty"):
        start = before.with_party(start)
    table = (await context.hall.add(start)).table
    await context.bind(table)
    words = ChatWords(table.game, context.language, table)
    opened = {"game": words.text("game.name"), "name": words.seat(GM)}
    call.answers += [words.text("discord.opened", opened), words.text("chat.help_game")]
    if table.state.players():
        call.answers.append(board_of(table, words))


async def _close(context: ChannelContext, call: Call[Any]) -> None:
    context.at_table()
    context.check_in_charge()
    await context.bind(None)
    call.answer("discord.closed")


async def _gm(context: ChannelContext, call: Call[Any]) -> None:
    if "member" in call.values and context.request.member is None:
        raise MalformedAction("needs_mention")
    visit = context.at_table()
    if not visit.table.game.refereed:
        raise IllegalAction("no_referee_in_game")
    await visit.appoint_referee(context.request.member or context.request.user)
    await context.store.advance(context.channel, prompted=-1)  # they name whoever holds a seat
    call.answer("chat.referee_is", name=visit.table.seats[GM].name)


async def _link(context: ChannelContext, call: Call[Any]) -> None:
    visit = context.at_table()
    await visit.take_seat()
    token, page = await visit.add_device(), f"{context.site}/t/{visit.table.id}"
    call.whispers += [context.words.text("discord.your_link"), Link(f"{page}#device={token}")]
    call.whispers += [context.words.text("discord.watch_link"), Link(page)]


async def _attach(context: ChannelContext, call: Call[Any]) -> None:
    """A seat's link shows that the caller holds it. It brings its table to the channel."""
    try:
        parts = urlsplit(call.values["link"].strip("<>"))
        [token] = parse_qs(parts.fragment)["device"]
    except (ValueError, KeyError):
        raise MalformedAction("not_a_link") from None
    visit = await context.visit_to(parts.path.rpartition("/")[2])
    seat = seat_of(visit.table, token)
    is_brought = visit.table.id != context.channel.table_id
    if is_brought:
        has_a_gm = visit.table.game.refereed and visit.table.seats[GM].is_a_persons
        if has_a_gm and seat != GM:
            raise Forbidden("not_this_table")
        context.check_in_charge()
        elsewhere = await context.store.channel_with(visit.table.id)
        if elsewhere is not None and await context.relay.is_lost(elsewhere):
            await context.store.forget(elsewhere)
        try:
            await context.bind(visit.table, calls=True)
        except ConflictError:
            raise IllegalAction("table_elsewhere") from None
    await visit.move_to_seat_of(token)
    await context.store.advance(context.channel, prompted=-1)
    words = ChatWords(visit.table.game, context.language, visit.table)
    call.whispers.append(words.text("discord.attached", {"seat": seat}))
    if is_brought:
        await context.relay.introduce(context.channel.id, visit.table, words)


async def _nudge(context: ChannelContext, call: Call[Any]) -> None:
    visit = context.at_table()
    if visit.table.game.refereed and not visit.is_referee:
        raise Forbidden("referee_only")
    context.seated()
    if not await context.relay.nudge(context.channel.id, visit.table, context.words):
        call.answer("discord.nobody_owes")


async def _language(context: ChannelContext, call: Call[Any]) -> None:
    if not context.request.user.trusted:
        raise Forbidden("moderators_only")
    await context.store.set_language(context.channel.server, call.values["language"])
    call.answers.append(ChatWords(None, call.values["language"]).text("discord.language_set"))


def _games(_call: Call[Any]) -> list[Option]:
    return [
        Option(game.id, ChatWords(game, "en").text("game.name"), [game.id]) for game in chat_games()
    ]


def _languages(_call: Call[Any]) -> list[Option]:
    def names(code: str) -> list[str]:
        return [str(Locale.parse(code).get_display_name(each)) for each in (code, *languages())]

    return [Option(code, names(code)[0], [code, *names(code)]) for code in languages()]


NUDGE = TableCommand("nudge", run=_nudge)
ATTACH = TableCommand("attach", [Parameter("link")], run=_attach)
GAME = Parameter("game", required=False, options=_games)
LANGUAGE = Parameter("language", options=_languages)
GENERAL_COMMANDS = [
    *TABLE_COMMANDS,
    TableCommand(
        "new", [GAME, Parameter("options", "text", False), flag("empty")], public=True, run=_new
    ),
    TableCommand("link", run=_link),
    TableCommand("gm", [Parameter("member", "text", required=False)], public=True, run=_gm),
    NUDGE,
    TableCommand("close", public=True, run=_close),
    TableCommand("language", [LANGUAGE], public=True, run=_language),
    ATTACH,
]
