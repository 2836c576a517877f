"""What a seat could do, and what it is refused, field by field."""

from typing import Any, Final, final

from kibitz.engine.actions import EveryAsk
from kibitz.engine.chance import Chance
from kibitz.engine.choices import Answers, Ask, Field, RandomAsk, ScriptedAsk
from kibitz.engine.state import State

MOST_LISTED: Final = 48
DRAWS: Final = 64
"""Of random actions, where there are too many to list."""


@final
class Option(Ask):
    """Has ``speaker`` answer, and is then that action.

    It ``is_pass`` if the game offers one of its answers only as a seldom one.
    """

    def __init__(self, speaker: Ask, explains: bool = False) -> None:
        super().__init__(explains, False, speaker.sampler)
        self.speaker: Final = speaker
        self.fields: Final[dict[str, object]] = {}
        self.refused: Final[list[tuple[str, object, str]]] = []
        """If it ``explains``: a field, a value that is not on offer there, and the reason."""
        self.is_pass = False

    def answers(self) -> Answers:
        """As a bot states them."""
        return list(self.fields.values())

    def answer_one(self, field: Field[Any]) -> object:
        self._note_refusals(field)
        answer = self.fields[field.name] = self.speaker.answer_one(field)
        if field.rare and answer in field.values[field.count - field.rare : field.count]:
            self.is_pass = True
        return answer

    def answer_some(self, field: Field[Any], least: int, most: int) -> list[object]:
        self._note_refusals(field)
        answer = self.speaker.answer_some(field, least, most)
        self.fields[field.name] = answer.copy()
        return answer

    def answer_number(self, name: str, low: int, high: int, step: int) -> int:
        answer = self.speaker.answer_number(name, low, high, step)
        self.fields[name] = answer
        return answer

    def _note_refusals(self, field: Field[Any]) -> None:
        for each in field.excluded if self.explains else []:
            self.refused.append((field.name, each.value, each.code))


def option_of(state: State[Any], seat: int, ask: Ask) -> Option:
    """The action that ``ask`` makes."""
    option = Option(ask)
    state.choose(seat, option)
    return option


def explained(state: State[Any], seat: int, answers: Answers) -> Option:
    """That action, with what is refused on the way to it."""
    option = Option(ScriptedAsk(answers), True)
    state.choose(seat, option)
    return option


def options_of(state: State[Any], seat: int, chance: Chance) -> list[Option]:
    """Every action if they are few, or else a sample. Some may be the same."""
    everything = EveryAsk()
    found = [option_of(state, seat, everything)]
    expected = 1
    for width in everything.paths.widths:
        expected *= width
    while everything.paths.advance():
        if len(found) == MOST_LISTED or expected > 4 * MOST_LISTED:
            random = RandomAsk(chance)
            return [option_of(state, seat, random) for _ in range(DRAWS)]
        found.append(option_of(state, seat, everything))
    return found
