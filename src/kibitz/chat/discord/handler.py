"""What a channel's requests come to. It knows channels and tables, and sends nothing."""

from dataclasses import replace
from typing import Any

from kibitz.chat.arguments import Given, completions, stateless_call
from kibitz.chat.calculations import calculations
from kibitz.chat.context import TableCommand
from kibitz.chat.declarations import Call, Command, Option, Signature
from kibitz.chat.dice_commands import arguments_of, dice_command_in
from kibitz.chat.discord.channel_commands import ATTACH, NUDGE, ChannelContext, chat_games
from kibitz.chat.discord.markup import key_of
from kibitz.chat.discord.prompts import open_prompts
from kibitz.chat.execution import Invocation, Reply, call_in
from kibitz.chat.lines import line_of, unknown_command, without_markers
from kibitz.chat.table_commands import HELP, calculate
from kibitz.chat.words import ChatWords
from kibitz.engine import IllegalAction, MalformedAction
from kibitz.errors import Forbidden
from kibitz.library.games import AnyGame
from kibitz.tables.batches import Batch
from kibitz.tables.seating import lacks_referee
from kibitz.tables.table import Table
from kibitz.tables.vouched_visit import fresh_table


def markers_of(game: AnyGame) -> list[str]:
    """A game's markers."""
    commands = game.commands()
    return list(commands.markers) if commands else []


async def read_message(context: ChannelContext, text: str) -> Reply | None:
    """A message, which may hold a command and markers. None if there is nothing to do."""
    line = line_of(text, context.game.commands())
    if not (line.command or line.markers) or await _has_counted(context):
        return None
    if found := dice_command_in(text, context):
        command, plain = found
        return await context.run(command, "", arguments_of(command, plain))
    wanted = _find(context, line.command) if line.command else None
    if wanted is ATTACH:
        raise Forbidden("link_in_public")
    if context.visit is None:  # the command may be another game's
        line = line_of(text, context.game.commands())
    line.check(wanted)
    asked = Invocation(None, line.arguments, {}, line.markers, line.tag)
    if isinstance(wanted, TableCommand):
        if line.markers:
            await _play(context, asked)
        return await _run(context, wanted, line.arguments, {})
    if wanted or line.markers:
        reply = await _play(context, replace(asked, command=wanted))
        return reply and replace(reply, only_markers=line.only_markers)
    refusal = unknown_command(line.command or "", context.by_name())
    if context.visit and refusal.code == "misspelt_command":  # other bots use the prefix too
        raise refusal
    return None


async def run_slash(
    context: ChannelContext, game: AnyGame | None, wanted: Signature, given: Given
) -> Reply | None:
    """A slash command."""
    if isinstance(wanted, TableCommand):
        return await _run(context, wanted, "", given)
    if not isinstance(wanted, Command) and wanted.name in calculations():
        return Reply([await calculate(context, wanted.name, "", given, context.channel.id)])
    if not (game and isinstance(wanted, Command)):
        raise MalformedAction("no_such_command", value=wanted.name)
    _switch_to(context, game)
    plain, markers = dict(given), []
    for name, value in given.items():
        if isinstance(value, str):
            plain[name], found = without_markers(value, markers_of(game))
            markers += found
    tags = (str(plain[p.name]) for p in wanted.parameters if p.kind == "tag" and p.name in plain)
    return await _play(context, Invocation(wanted, "", plain, markers, next(tags, None)))


async def press_button(context: ChannelContext, message_id: int, name: str) -> Reply | None:
    """A button of a prompt."""
    posted = await context.store.prompts(context.channel.id)
    key = next((each.key for each in posted if each.message == message_id), "")
    if context.visit is None:
        raise IllegalAction("answered_already")
    nudges = False

    def answer(call: Call[Any]) -> None:
        nonlocal nudges
        prompt = open_prompts(context.at_table().table, context.words).get(key)
        button = prompt and next((each for each in prompt.buttons if key_of(each) == name), None)
        if not (prompt and button):
            raise IllegalAction("answered_already")
        if call.seat != prompt.seat and not call.state.is_referee(call.seat):
            raise Forbidden("not_your_button", seat=prompt.seat)
        if button.action is None:
            nudges = True
        else:
            call.act(button.action)

    reply = await context.play(Invocation(Command("press", run=answer)))
    return await context.run(NUDGE, "", {}) if nudges else reply


def complete(
    context: ChannelContext, game: AnyGame | None, wanted: Signature, focus: str, given: Given
) -> list[Option]:
    """The options for an argument that is being typed."""
    if game is None:
        return completions(wanted, focus, given, stateless_call(context.words), context.words)
    _switch_to(context, game)
    table = _table_of_game(context) or fresh_table(game.id).table
    batch = Batch(table, context.request.user, wanted.referee)
    words = ChatWords(table.game, context.language, batch.table)
    return completions(wanted, focus, given, call_in(batch, words, {}), words)


async def _has_counted(context: ChannelContext) -> bool:
    """Whether the message has been dealt with, at whichever seat its author held then."""
    table_id = context.channel.table_id
    if context.request.id <= context.channel.since:
        return True
    return table_id is not None and await context.store.has_counted(table_id, context.action_id)


def _find(context: ChannelContext, name: str) -> Command | TableCommand | None:
    """If the command is another game's, the context switches to that."""
    for game in (context.game, *chat_games()):
        if command := replace(context, game=game).find(name):
            _switch_to(context, game)
            return command
    return None


def _switch_to(context: ChannelContext, game: AnyGame) -> None:
    if game.id != context.game.id:  # the table's own has its pack and its options
        context.game = game


def _table_of_game(context: ChannelContext) -> Table | None:
    table = context.visit.table if context.visit else None
    return table if table and table.game.id == context.game.id else None


async def _run(context: ChannelContext, command: TableCommand, typed: str, given: Given) -> Reply:
    if command is HELP and context.visit is None:  # for the game of the command in question
        _find(context, typed or str(given.get("command", "")))
    return await context.run(command, typed, given)


async def _play(context: ChannelContext, asked: Invocation) -> Reply | None:
    """With no table for it, try it on a fresh one, which is kept only if something happens."""
    if _table_of_game(context) is None:
        taken = context.visit and not _is_only_for_dice(context.visit.table)
        if context.visit and taken and not (asked.command and asked.command.public):
            held = ChatWords(context.visit.table.game, context.language).text("game.name")
            raise IllegalAction("other_game", game=held)
        known = [] if taken else markers_of(context.game)
        asked = replace(asked, markers=[each for each in asked.markers if each in known])
        start, user = fresh_table(context.game.id), context.request.user
        trial = Batch(start.table, user, asked.as_referee)
        reply = asked.run(trial, context.language)
        if not trial.acted:
            return reply
        await context.keep(start)
    return await context.play(asked)


def _is_only_for_dice(table: Table) -> bool:
    return table.head == 0 and lacks_referee(table) and not table.state.players()
