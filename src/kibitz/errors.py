"""What can go wrong, sorted by whose mistake it is."""

from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Literal


class Refusal(Exception):  # noqa: N818 - an answer to a player, not a fault
    """A request that is turned down, as a message key and its arguments.

    The words are in the catalogues, under ``refusal.<code>``.
    """

    def __init__(self, code: str, /, **details: object) -> None:
        super().__init__(code)
        self.code = code
        self.details = details

    def __str__(self) -> str:
        return f"{self.code} {self.details}" if self.details else self.code


class MalformedAction(Refusal):
    """An action with a field that is missing, unknown or of the wrong type."""


class IllegalAction(Refusal):
    """A well-formed action that the rules forbid now."""


class NotFound(Refusal):
    """No such table or seat."""


class Unauthorised(Refusal):
    """No token, or one that this table does not know."""


class Forbidden(Refusal):
    """A good token that does not give this right."""


class Unavailable(Refusal):
    """The database or the rules failed. Nothing changed, unless it is ``storage_unsure``."""


@dataclass(frozen=True)
class BadField:
    """One refused value, for a form that has its own name for it and its own language."""

    field: str
    """Its path, such as ``parts.0.target``. Of values that are at odds, that of what holds them."""
    rule: Literal["missing", "whole", "least", "most", "between", "at_odds", "other"]
    advice: str
    """In English, such as "should be a whole number"."""
    least: float | None = None
    most: float | None = None


class InputError(ValueError):
    """Bad options, a bad pack or bad calculator input. Lists every problem that was found."""

    def __init__(self, code: str, *problems: str, fields: Iterable[BadField] = ()) -> None:
        super().__init__(code, *problems)
        self.code = code
        self.problems = problems
        self.fields = tuple(fields)

    @staticmethod
    def out_of_range(field: str, value: float, least: float, most: float) -> "InputError":
        """For a calculator's input whose limits are in the pack, where no schema knows them."""
        advice = f"should be from {least} to {most}"
        problem = f'The input "{field}" is {value}, but {advice}.'
        bad = BadField(field, "between", advice, least, most)
        return InputError("bad_input", problem, fields=[bad])

    def __str__(self) -> str:
        return "\n".join(self.problems)


class TooLargeToSolve(InputError):  # noqa: N818
    """A game has to be learnt instead. ``why`` is a clause, such as "it has a referee"."""

    def __init__(self, why: str) -> None:
        advice = "kibitz train learns a game of any size."
        super().__init__("too_large", f"This game is too large to solve: {why}. {advice}")


class GameError(Exception):
    """A game's code broke a contract of the engine. The message says how to mend it."""


class BadEvaluation(GameError):  # noqa: N818
    """A heuristic's ``evaluate`` did not give each seat a payoff from 0 to 1."""


class RunFailed(GameError):  # noqa: N818
    """A simulation has nothing to show. The message says why, so a traceback would add nothing."""


def missing_extra(need: str, extra: str) -> InputError:
    """The error for a feature whose library is not installed. ``need`` says what needs what."""
    advice = f'With the Python that runs Kibitz, in its folder: pip install ".[{extra}]"'
    return InputError("missing_extra", f"{need}. {advice}")


def did_you_mean(given: str, known: Iterable[str]) -> str:
    """Advice to end an error about an unknown name with.

    >>> did_you_mean("tactic", ["tactics", "mentor"])
    'Did you mean "tactics"?'
    >>> did_you_mean("chess", ["tactics", "mentor"])
    'Choose from: tactics, mentor.'
    """
    names = list(known)
    if close := get_close_matches(given, names, n=1):
        return f'Did you mean "{close[0]}"?'
    return f"Choose from: {', '.join(names)}." if names else "There are none."
