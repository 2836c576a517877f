"""Rolling any dice, and saving rolls. Every table has these commands."""

import re
from collections.abc import Mapping
from typing import Any

from kibitz.chat.context import Context, TableCommand
from kibitz.chat.declarations import Call, Parameter, Summary
from kibitz.chat.lines import Line, read_line
from kibitz.chat.matching import misread
from kibitz.chat.shortcuts import flag
from kibitz.dice.notation import begins_with_dice, read_roll
from kibitz.engine import MalformedAction
from kibitz.spelling import QUOTATION, folded
from kibitz.tables.visit import Visit

NAME = re.compile(r"[^\W\d]\w{0,29}")
WRITTEN_ELSEWHERE = re.compile(r"\s*[/!](?:r|roll|(gr|gmroll))(?=\s|\d|$)", re.IGNORECASE)


def as_a_command(text: str) -> str:
    """``/roll`` and ``!r``, which people know from other tables, as our own command."""
    found = WRITTEN_ELSEWHERE.match(text)
    return f"$r {'secret ' * bool(found[1])}{text[found.end() :].strip()}" if found else text


def dice_command_in(text: str, context: Context[Any]) -> tuple[TableCommand, Line] | None:
    """A line that is for these commands, read with no tags: a ``#`` there begins a title.

    A game may have a ``$roll`` of its own. With dice after it, it is still ours.
    """
    line = read_line(text, (), tags=False)
    if line.command is None:
        return None
    wanted, is_roll = context.find(line.command), folded(line.command) in _names_of_roll(context)
    if is_roll and (wanted is None or begins_with_dice(line.arguments)):
        wanted = ROLL
    if not (isinstance(wanted, TableCommand) and wanted in DICE_COMMANDS):
        return None
    line.check(wanted)
    return wanted, line


def arguments_of(wanted: TableCommand, line: Line) -> dict[str, str]:
    """Dice have a grammar of their own, so they are handed over whole."""
    typed = line.arguments
    if wanted is SAVE and typed:
        return dict(zip(("name", "notation"), re.split(r"[ =:]+", typed, maxsplit=1), strict=False))
    return {wanted.parameters[0].name: typed} if typed and wanted.parameters else {}


def _without_secrecy(typed: str, context: Context[Any]) -> str:
    """A word for that may stand first or last. But Spot Hidden is a skill."""
    hiding = _hiding(context)
    first, _, rest = typed.partition(" ")
    before, _, last = typed.rstrip(".!").rpartition(" ")
    if folded(first) in hiding and rest:
        return rest
    if folded(last) not in hiding or not before or re.search(QUOTATION + "$", typed):
        return typed
    if folded(last).startswith("secret") or not before.rpartition(" ")[2].isalpha():
        return before
    if last.islower():
        raise misread("flag_or_text", last)
    return typed


def _hiding(context: Context[Any]) -> set[str]:
    return set(map(folded, context.words.names("parameter.secret")))


def _names_of_roll(context: Context[Any]) -> set[str]:
    return set(map(folded, context.words.names("dice.command")))


async def _roll(context: Context[Visit], call: Call[Any]) -> None:
    typed = _without_secrecy(call.values["notation"], context)
    secret = bool(call.values.get("secret")) or typed != call.values["notation"]
    saved = _by_folded_name(await context.saved_rolls.all())
    if (name := NAME.match(typed)) and not begins_with_dice(typed) and folded(name[0]) not in saved:
        raise misread("no_such_roll", name[0])
    written = read_roll(typed, saved)
    first = written.title.partition(" ")[0]
    if not secret and folded(first) in _hiding(context) and not re.search(QUOTATION, typed):
        raise misread("flag_or_text", first)
    visit = await context.somewhere_to_roll()
    result = await visit.rolls.roll(context.action_id, written.text, written.title, secret)
    if result and secret and (context.answers_are_public or visit.table.state.result):
        call.whispers.append(context.words.event(result))
    elif result and not secret and visit.table.state.result and context.answers_are_public:
        call.answers.append(context.words.event(result))


async def _save(context: Context[Visit], call: Call[Any]) -> None:
    name, saved = call.values["name"], await context.saved_rolls.all()
    if not NAME.fullmatch(name) or begins_with_dice(name):
        raise misread("bad_roll_name", name)
    typed, known = call.values["notation"], _by_folded_name(saved)
    if (word := NAME.match(typed)) and not begins_with_dice(typed) and folded(word[0]) not in known:
        raise misread("bad_roll_name", f"{name} {word[0]}")
    written = read_roll(typed, known)
    if written.title and folded(written.title) not in known:
        raise misread("saved_roll_has_title", written.title)
    await context.saved_rolls.save(name, written.text, _alike(name, saved))
    before = known.get(folded(name), written.text)
    key = "dice.saved" if before == written.text else "dice.replaced"
    call.answer(key, name=name, roll=written.text, before=before)


async def _forget(context: Context[Visit], call: Call[Any]) -> None:
    name = call.values["name"]
    names = _alike(name, await context.saved_rolls.all())
    if not names:
        raise MalformedAction("no_such_roll", value=name[:40])
    await context.saved_rolls.forget(names)
    call.answer("dice.forgotten", name=name)


async def _list(context: Context[Visit], call: Call[Any]) -> None:
    words, saved = context.words, await context.saved_rolls.all()
    lines = [words.fact(name, roll) for name, roll in saved.items()]
    call.answers.append(Summary(words.text("dice.yours"), lines or [words.text("dice.none_saved")]))


def _by_folded_name(saved: Mapping[str, str]) -> dict[str, str]:
    return {folded(name): roll for name, roll in saved.items()}


def _alike(name: str, saved: Mapping[str, str]) -> list[str]:
    return [each for each in saved if folded(each) == folded(name)]


NOTATION, ROLL_NAME = Parameter("notation", "text"), Parameter("name")
ROLL = TableCommand("roll_dice", [NOTATION, flag("secret")], run=_roll)
SAVE = TableCommand("save_roll", [ROLL_NAME, NOTATION], run=_save)
DICE_COMMANDS = [
    ROLL,
    SAVE,
    TableCommand("saved_rolls", run=_list),
    TableCommand("forget_roll", [ROLL_NAME], run=_forget),
]
