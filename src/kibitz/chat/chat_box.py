"""A table's own chat box, where a line is a remark, a command, or a remark with markers."""

import asyncio
import secrets
from collections.abc import Awaitable, Callable, Sequence
from weakref import WeakSet

from kibitz.chat.calculations import calculations
from kibitz.chat.context import Context, TableCommand
from kibitz.chat.declarations import Command, Summary
from kibitz.chat.dice_commands import DICE_COMMANDS, arguments_of, as_a_command, dice_command_in
from kibitz.chat.execution import Invocation, Reply
from kibitz.chat.lines import line_of, unknown_command
from kibitz.chat.table_commands import CALC, HELP, TABLE_COMMANDS
from kibitz.chat.words import as_lines, languages, plain_words
from kibitz.engine import SPECTATOR
from kibitz.library.games import AnyGame
from kibitz.tables.hall import Hall
from kibitz.tables.visit import Visit

_ready: WeakSet[AnyGame] = WeakSet()


async def say(
    hall: Hall,
    visit: Visit,
    language: str,
    text: str,
    action_id: str | None,
    seen: int | None,
    person: Callable[[], Awaitable[str]],
) -> list[str]:
    """Deal with a line. Returns the answers, which are for the caller alone.

    ``person`` says whose saved rolls it may use.
    """
    game, command_text = visit.table.game, as_a_command(text)
    line = line_of(command_text, game.commands())
    if not (line.command or line.markers):
        await visit.chat(text, action_id)
        return []
    if game not in _ready:
        await asyncio.to_thread(_get_ready, game)
    action_id = action_id or secrets.token_hex()
    menu = TABLE_COMMANDS if game.commands() else [HELP, *DICE_COMMANDS, CALC]
    context = Context(hall, visit, game, menu, language, action_id, seen=seen)
    context.seated()
    if found := dice_command_in(command_text, context):
        context.person, (asked_for, line) = await person(), found
        answered = await context.run(asked_for, "", arguments_of(asked_for, line))
        if line.prose:
            await visit.chat(line.prose, f"{action_id} prose")
        return _as_text([*answered.answers, *answered.whispers])
    wanted = context.find(line.command) if line.command else None
    if wanted is None and game.commands() is None:  # such as "$uper"
        await visit.chat(text, action_id)
        return []
    if line.command and wanted is None:
        raise unknown_command(line.command, context.by_name())
    line.check(wanted)
    remark = line.prose if line.command or line.only_markers else text
    command = wanted if isinstance(wanted, Command) else None
    asked = Invocation(command, line.arguments, {}, line.markers, line.tag)
    reply = await context.play(asked, remark) or Reply()
    answers = ["\n".join(reply.told), *reply.answers, *reply.whispers]
    if isinstance(wanted, TableCommand):
        before = visit.table.seq
        reply = await context.run(wanted, line.arguments, {})
        entries = await visit.entries(before + 1, visit.table.seq)
        answers += context.words.events(entries, lambda event: event.reaches(SPECTATOR))
        answers += [*reply.answers, *reply.whispers]
    return _as_text(answers)


def _as_text(answers: Sequence[str | Summary]) -> list[str]:
    return ["\n".join(as_lines(answer)) for answer in answers if answer]


def _get_ready(game: AnyGame) -> None:
    """Load what a game's first command needs, which takes too long to hold up other tables for."""
    calculations()
    for language in languages():
        plain_words(game, language)
    _ready.add(game)
