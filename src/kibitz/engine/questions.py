"""Reading an action that a person sent, and saying what they may add to a half-built one."""

from collections.abc import Mapping
from typing import Any, Final, TypeVar, final

from kibitz.engine.choices import Ask, Field
from kibitz.engine.items import plain
from kibitz.engine.state import State
from kibitz.errors import IllegalAction, MalformedAction

A = TypeVar("A")

Question = dict[str, Any]
"""The next field of an action, as JSON data: its name, its ``kind`` and its domain."""

LONGEST_ECHO: Final = 60


def read_action(state: State[A], seat: int, action: object) -> A:
    """Check an action, given as JSON data, and return it in the form that ``apply`` takes.

    Raises ``MalformedAction`` or ``IllegalAction``, and changes nothing.
    """
    try:
        return _read(state, seat, action)
    except _UnansweredError as gap:
        raise MalformedAction("missing_field", field=gap.args[0]["field"]) from None


def next_question(state: State[Any], seat: int, partial: object) -> Question | None:
    """What to ask next about a half-built action, or None if it is whole."""
    try:
        _read(state, seat, partial)
    except _UnansweredError as gap:
        question: Question = gap.args[0]
        return question
    return None


def _read(state: State[A], seat: int, action: object) -> A:
    if not isinstance(action, dict):
        raise MalformedAction("not_an_object")
    if state.result is not None:
        raise IllegalAction("match_over")
    if not 0 <= seat < len(state.roster) or not (state.may_act(seat) or state.may_intervene(seat)):
        raise IllegalAction("not_your_turn")
    reader = ActionReader(action)
    chosen = state.choose(seat, reader)
    for name in action:
        if name not in reader.asked:
            raise MalformedAction("unknown_field", field=str(name)[:LONGEST_ECHO])
    return chosen


class _UnansweredError(Exception):
    """Stops ``choose`` at the first field that has no answer. Carries the question."""


@final
class ActionReader(Ask):
    """Answers as an action in JSON does."""

    def __init__(self, action: Mapping[str, object]) -> None:
        super().__init__(explains=True, manual=True)
        self.action: Final = action
        self.asked: list[str] = []

    def _has(self, name: str) -> bool:
        self.asked.append(name)
        return name in self.action

    def answer_one(self, field: Field[Any]) -> object:
        if not self._has(field.name):
            options = list(dict.fromkeys([plain(value) for value in field.offered()]))
            raise _UnansweredError(_listing(field, "one", options))
        return _take(field, field.offered(), self.action[field.name])

    def answer_some(self, field: Field[Any], least: int, most: int) -> list[object]:
        if not self._has(field.name):
            options = [plain(value) for value in field.offered()]
            raise _UnansweredError(
                {**_listing(field, "some", options), "least": least, "most": most}
            )
        given = self.action[field.name]
        if not isinstance(given, list):
            raise MalformedAction("needs_list", field=field.name)
        if not least <= len(given) <= most:
            raise IllegalAction("wrong_count", field=field.name, least=least, most=most)
        left = field.offered()
        return [_take(field, left, each) for each in given]

    def answer_number(self, name: str, low: int, high: int, step: int) -> int:
        if not self._has(name):
            raise _UnansweredError(
                {"field": name, "kind": "number", "low": low, "high": high, "step": step}
            )
        given = self.action[name]
        if isinstance(given, bool) or not isinstance(given, int):
            raise MalformedAction("needs_number", field=name)
        if not low <= given <= high:
            raise IllegalAction("out_of_range", field=name, low=low, high=high)
        if (given - low) % step:
            raise IllegalAction("off_step", field=name, low=low, step=step)
        return given

    def text(self, name: str, longest: int) -> str:
        if not self._has(name):
            raise _UnansweredError({"field": name, "kind": "text", "longest": longest})
        given = self.action[name]
        if not isinstance(given, str):
            raise MalformedAction("needs_text", field=name)
        if len(given) > longest:
            raise IllegalAction("too_long", field=name, longest=longest)
        return given


def _listing(field: Field[Any], kind: str, options: list[object]) -> Question:
    return {
        "field": field.name,
        "kind": kind,
        "options": options,
        "excluded": [
            {"value": plain(each.value), "code": each.code, "args": plain(each.details)}
            for each in field.excluded
        ],
        "otherwise": field.otherwise,
    }


def _take(field: Field[Any], left: list[object], given: object) -> object:
    """Remove from ``left`` the value that ``given`` names, and return it."""
    if not isinstance(given, (int, str)):
        raise MalformedAction("needs_value", field=field.name)
    for place, value in enumerate(left):
        if _names(given, value):
            return left.pop(place)
    echo = given[:LONGEST_ECHO] if isinstance(given, str) else given
    details: dict[str, object] = {"field": field.name, "value": echo}
    for each in field.excluded:
        if _names(given, each.value):
            details.update({name: plain(value) for name, value in each.details.items()})
            raise IllegalAction(each.code, **details)
    if all(type(plain(value)) is not type(given) for value in field.offered()):
        raise MalformedAction("needs_value", field=field.name)
    raise IllegalAction(field.otherwise, **details)


def _names(given: object, value: object) -> bool:
    named = plain(value)
    return type(named) is type(given) and named == given  # true is not 1
