"""The words of commands and of their answers."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cache, lru_cache
from pathlib import Path

from babel.numbers import format_decimal, format_percent

from kibitz.chat.declarations import Parameter, Signature, Summary
from kibitz.engine import Event, InputError, Refusal
from kibitz.library.games import AnyGame
from kibitz.library.messages import Messages
from kibitz.tables.table import HUMAN, Entry, Table

LOCALE = Path(__file__).parent / "locale"
LEAST_SHARE = Fraction(1, 100)


@cache
def languages() -> list[str]:
    """Those that commands are translated into."""
    return sorted(path.stem for path in LOCALE.glob("*.po"))


@lru_cache(maxsize=128)
def plain_words(game: AnyGame | None, language: str) -> "ChatWords":
    """Those that need no table, made once."""
    return ChatWords(game, language)


class ChatWords(Messages):
    """A game's words and its commands', in one language. At a table, seats have their names."""

    def __init__(self, game: AnyGame | None, language: str, table: Table | None = None) -> None:
        commands = game.commands() if game else None
        own = [commands.folder() / "locale"] if commands else []
        super().__init__(game, language, extra=[LOCALE, *own])
        self._game = game
        self._table = table

    def has(self, key: str) -> bool:
        """Whether there is such a message."""
        return key in self.texts

    def everywhere(self, key: str) -> list[str]:
        """A message in every language, the reader's first."""
        each = [self.language, *languages()]
        return list(dict.fromkeys(plain_words(self._game, one).text(key) for one in each))

    def names(self, key: str) -> list[str]:
        """The words that a command or a parameter may be typed as, the usual one first."""
        own = key.rpartition(".")[2]
        if not self.has(key):
            return [own]
        return [word for names in self.everywhere(key) for word in names.split()] or [own]

    def about(self, signature: Signature, parameter: Parameter) -> str:
        """What a parameter is for. A command may have words of its own for it."""
        own = f"command.{signature.name}.{parameter.name}"
        return self.text(own if self.has(own) else f"parameter.{parameter.name}.about")

    def fact(self, name: str, value: str) -> str:
        """A name and its value, as the language punctuates them."""
        return self.text("chat.fact", {"name": name, "value": value})

    def named(self, name: str) -> str:
        """One of the pack's names in the reader's language, or any other as it is."""
        return self._named(name)

    def percent(self, chance: Fraction | float) -> str:
        """A chance, which rounding never turns into a certainty."""
        shown = chance if chance in (0, 1) else min(max(chance, LEAST_SHARE), 1 - LEAST_SHARE)
        sign = "<" if shown > chance else ">" if shown < chance else ""
        return sign + format_percent(float(shown), locale=self.language)

    def decimal(self, number: Fraction | float, places: int = 1) -> str:
        """A number, rounded."""
        return format_decimal(float(number), f"0.{'#' * places}", locale=self.language)

    def seat(self, number: int) -> str:
        """What a seat is called."""
        if self._table is not None and number < len(self._table.seats):
            seat = self._table.seats[number]
            if seat.name:
                return seat.name
            if seat.controller != HUMAN and not self._table.state.is_referee(number):
                return self.text("seat.computer")
        return super().seat(number)

    def _argument(self, args: Mapping[str, object], name: str, prefix: str | None) -> str:
        value = args.get(name)
        if isinstance(value, list):
            listed = ", ".join(map(str, value))
            return self._named(listed) if prefix == "named" else listed
        return super()._argument(args, name, prefix)

    def events(self, entries: Iterable[Entry], hears: Callable[[Event], bool]) -> list[str]:
        """The log in words, as far as the reader ``hears`` it."""
        stored = (each for entry in entries for each in entry.events)
        events = (Event(e["key"], e["args"], e.get("only"), e.get("but")) for e in stored)
        return [self.text(f"event.{event.key}", event.args) for event in events if hears(event)]

    def refusal(self, error: Refusal | InputError) -> str:
        """Why something was turned down."""
        if isinstance(error, InputError):
            return str(error)
        details = error.details
        if "field" in details and self.has(key := f"parameter.{details['field']}"):
            details = details | {"field": self.names(key)[0]}
        return self.text(f"refusal.{error.code}", details)


def as_lines(answer: str | Summary) -> Sequence[str]:
    """An answer as plain text."""
    if isinstance(answer, str):
        return answer.split("\n") if "\n" in answer else [answer]
    parts = [(f"— {heading} —", *lines) for heading, lines in answer.sections]
    return [answer.title, *answer.lines, *(line for part in parts for line in part)]
