"""Commands that are about the table and not in the game, so that every game has them."""

from collections.abc import Callable
from typing import Any

from kibitz.chat.arguments import Given, usage
from kibitz.chat.calculations import calculations, work_out
from kibitz.chat.context import Context, TableCommand
from kibitz.chat.declarations import Call, Option, Parameter, Signature, Summary
from kibitz.chat.dice_commands import DICE_COMMANDS
from kibitz.chat.execution import known_to
from kibitz.chat.words import ChatWords
from kibitz.engine import SPECTATOR, IllegalAction, MalformedAction
from kibitz.lab.rehearsal import rehearse
from kibitz.tables.table import Table
from kibitz.tables.visit import Visit
from kibitz.tables.workers import JobKind


def board_of(table: Table, words: ChatWords) -> Summary:
    """The table as anybody may see it."""
    commands = table.game.commands()
    if commands is None:
        result = table.state.result
        seats, key = (
            (result.winners, "chat.won") if result else (table.state.acting(), "chat.to_move")
        )
        names = {"names": ", ".join(map(words.seat, seats))}
        return Summary(words.text("game.name"), [words.text(key, names)] if seats else [])
    return commands.board(known_to(table, SPECTATOR), words)


async def calculate(
    context: Context[Any], name: str, typed: str, given: Given, owner: object
) -> Summary:
    """A calculator's answer. It is read, worked out and worded in a worker."""
    arguments = (name, typed, dict(given), context.language)
    return await context.hall.bots.workers.run(
        JobKind.CALCULATION, work_out, *arguments, owner=owner
    )


async def _calc(context: Context[Visit], call: Call[Any]) -> None:
    name, typed = call.values["calculator"], call.values.get("input", "")
    owner = context.visit.table.id if context.visit else None
    call.answers.append(await calculate(context, name, typed, {}, owner))


async def _help(context: Context[Visit], call: Call[Any]) -> None:
    words = context.words

    def described(signature: Signature) -> str:
        about = words.text(f"command.{signature.name}.about")
        return words.text("chat.described", {"usage": usage(signature, words), "about": about})

    if "command" in call.values:
        wanted = context.find(call.values["command"])
        if wanted is None:
            raise MalformedAction("no_such_command", value=call.values["command"][:40])
        lines = [
            words.fact(words.names(f"parameter.{each.name}")[0], words.about(wanted, each))
            for each in wanted.parameters
        ]
        call.answers.append("\n".join([described(wanted), *lines]))
        return
    groups = {
        heading: [described(each) for each in context.menu() if kind(each)]
        for heading, kind in _HELP_SECTIONS.items()
    }
    sections = [(words.text(heading), lines) for heading, lines in groups.items() if lines]
    intro = [words.text(key) for key in ("chat.help_game", "chat.help_more") if words.has(key)]
    call.answers.append(Summary(words.text("chat.help"), intro, sections))


_HELP_SECTIONS: dict[str, Callable[[Signature], bool]] = {
    "chat.help_playing": lambda each: not isinstance(each, TableCommand) and not each.referee,
    "chat.help_referee": lambda each: not isinstance(each, TableCommand) and each.referee,
    "chat.help_table": lambda each: isinstance(each, TableCommand),
}


async def _status(context: Context[Visit], call: Call[Any]) -> None:
    call.answers.append(board_of(context.at_table().table, context.words))


async def _undo(context: Context[Visit], _call: Call[Any]) -> None:
    await context.seated().undo_together(context.action_id, context.seen)


async def _difficulty(context: Context[Visit], call: Call[Any]) -> None:
    report, words = await context.seated().lookups.study(rehearse), context.words
    if report is None:
        raise IllegalAction("nothing_to_rehearse")
    lines = []
    for key, figure in report["metrics"].items():
        metric, _, subject = key.partition("/")
        name = " · ".join(filter(None, [words.text(f"metric.{metric}"), subject]))
        value = (
            words.percent(figure["share"]) if "share" in figure else words.decimal(figure["mean"])
        )
        lines.append(words.fact(name, value))
    odds = {"chance": words.percent(report["win_share"]), "count": report["games"]}
    secret = context.at_table().table.state.hides_from(SPECTATOR)
    summary = Summary(words.text("chat.rehearsed", odds), lines)
    (call.whispers if secret else call.answers).append(summary)


def _calculator_names(_call: Call[Any]) -> list[Option]:
    return [Option(name, name, [name.rpartition(".")[2]]) for name in calculations()]


CALC = TableCommand(
    "calc",
    [Parameter("calculator", options=_calculator_names), Parameter("input", "text", False)],
    public=True,
    run=_calc,
)
HELP = TableCommand("help", [Parameter("command", required=False)], run=_help)
TABLE_COMMANDS = [
    HELP,
    TableCommand("status", public=True, run=_status),
    TableCommand("undo", run=_undo),
    TableCommand("difficulty", run=_difficulty),
    *DICE_COMMANDS,
    CALC,
]
