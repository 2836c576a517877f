"""The rolls that people are asked for, with a button for each."""

from collections.abc import Iterator

from kibitz.engine.commands import DOT, Button, Prompt, Words
from kibitz.games.szilank.rules import checks
from kibitz.games.szilank.rules.free_rolls import described
from kibitz.games.szilank.rules.rolls import Check, due
from kibitz.games.szilank.rules.state import Position


def open_prompts(position: Position, words: Words) -> Iterator[Prompt]:
    """A prompt for each character who is to roll, with a button for each of their rolls."""
    rolls: dict[str, list[Check]] = {}
    for check in due(position):
        rolls.setdefault(check.name, []).append(check)
    for name, own in rolls.items():
        challenge = position.current()
        text = words.text("chat.to_roll", {"name": name, "title": challenge.title})
        buttons = [_button(position, check, words) for check in own]
        yield Prompt(f"{challenge.number}:{name}", position.character(name).owner, text, buttons)
    for call in position.calls:
        text = words.text("chat.to_throw", {"name": call.name, "dice": described(call)})
        action = {"type": "answer", "character": call.name}
        buttons = [Button("throw", words.text("chat.roll"), action)]
        owner = position.character(call.name).owner
        yield Prompt(f"{described(call)}:{call.name}", owner, text, buttons)


def _button(position: Position, check: Check, words: Words) -> Button:
    label = [words.named(check.part.name) if check.part else words.text("chat.roll")]
    if not position.current().hidden:
        label.append(words.percent(checks.chance_of(position.numbers, check.value, check.target)))
    if check.part is None:
        return Button("roll", DOT.join(label), {"type": "roll"})
    return Button(check.part.name, DOT.join(label), {"type": "roll_part", "part": check.part.name})
