"""Playing in text: a game's chat commands, whatever carries them.

A command turns words into the game's ordinary actions, so it holds no rule. Its names are in
the catalogues: ``command.<name>`` and ``parameter.<name>`` list the words that people may type,
the usual one first, and each has an ``.about``.
"""

from __future__ import annotations

import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from pathlib import Path
from typing import Any, ClassVar, Generic, Literal, Protocol, TypeVar

from kibitz.engine.actions import Action
from kibitz.engine.exact_odds import Forecast
from kibitz.engine.questions import read_action
from kibitz.engine.state import State

S = TypeVar("S", bound=State[Any])


class Words(Protocol):
    """The reader's language."""

    def text(self, key: str, args: Mapping[str, object] | None = None, fallback: str = "") -> str:
        """A message, filled in."""

    def everywhere(self, key: str) -> list[str]:
        """A message in every language, the reader's first: any of them may be typed."""

    def seat(self, number: int) -> str:
        """What a seat is called."""

    def named(self, name: str) -> str:
        """One of the pack's names in the reader's language, or any other as it is."""

    def fact(self, name: str, value: str) -> str:
        """A name and its value, as the language punctuates them."""

    def percent(self, chance: Fraction | float) -> str:
        """A chance, which rounding never turns into a certainty."""

    def decimal(self, number: Fraction | float, places: int = 1) -> str:
        """A number, rounded."""


@dataclass(frozen=True)
class Option:
    """A value of a parameter. People type its label or an alias, or enough of one."""

    value: int | str
    label: str
    aliases: Sequence[str] = ()
    hint: Callable[[], str] | None = None
    """What autocomplete shows beside the label, such as odds."""
    offered: bool = True
    """If not, only its whole name is understood: a fallen target, say, for the rules to refuse."""


@dataclass(frozen=True)
class DiceThrow:
    """The value of a ``dice`` parameter, such as ``2d6 + 1``."""

    count: int
    sides: int
    bonus: int = 0


@dataclass(frozen=True)
class Rating:
    """An entry of a ``ratings`` parameter: ``Stealth 6``, ``Trapper`` or ``-Trapper``."""

    name: str
    number: int | None = None
    sign: str = ""
    """The ``+`` or ``-`` that was typed before the number, or with no number before the name."""


@dataclass(frozen=True)
class Parameter:
    """One argument of a command. In text, arguments come in order, or as ``name=value``.

    A ``word`` is one word or a quotation, ``text`` is the rest of the line, a ``flag`` is its own
    name, and the ``tag`` is a ``#name`` at the end. ``dice`` gives a ``DiceThrow``. ``ratings`` and
    ``records`` take the rest of the line, and give a list of ``Rating`` or of dictionaries.
    """

    name: str
    kind: Literal["word", "text", "number", "flag", "tag", "dice", "ratings", "records"] = "word"
    required: bool = True
    options: Callable[[Call[Any]], Sequence[Option]] | None = None
    """What it may be, given the tag and the arguments before it. For a number, names of some."""
    free: bool = False
    """Whether text that is none of the options is taken too."""
    many: bool = False
    """Whether it is a list of options or numbers, with commas between them."""
    named: bool = False
    """Whether it is given only as ``name=value``."""
    abbreviated: bool = False
    """Whether, though it is ``free``, the start of an option's name stands for that option."""
    signed: bool = False
    """Whether a number is a bonus or a penalty. Otherwise ``+5`` is refused: it may mean 5 more."""
    current: Callable[[Call[Any]], int | None] | None = None
    """The value that a number replaces, if there is one. ``+5`` and ``-5`` then count from it."""
    fields: Sequence[Parameter] = ()
    """Those of each of the ``records``. Commas part the fields, and semicolons the records."""

    def optional(self) -> Parameter:
        """The same, but it may be left out."""
        return replace(self, required=False)

    def keyword(self) -> Parameter:
        """The same, but it may be left out, and is given only as ``name=value``."""
        return replace(self, required=False, named=True)


@dataclass(frozen=True)
class Signature:
    """How a command is called, and by whom."""

    name: str
    parameters: Sequence[Parameter] = ()
    referee: bool = False
    public: bool = False
    """Whether its answer is for everybody, even where it could be shown to the caller alone."""


@dataclass(frozen=True)
class Command(Signature):
    """A signature, and what it does. If ``run`` raises a ``Refusal``, none of it happens."""

    run: Callable[[Call[Any]], None] = field(kw_only=True)
    after_markers: bool = False
    """Whether markers in the same message count before it runs, and not after."""


@dataclass(frozen=True)
class Summary:
    """The table at a glance, or any long answer: lines under a title, and under each heading."""

    title: str
    lines: Sequence[str] = ()
    sections: Sequence[tuple[str, Sequence[str]]] = ()


@dataclass(frozen=True)
class Button:
    """An answer to a prompt: an action, or without one a reminder to all who are prompted."""

    name: str
    label: str
    action: Action | None = None
    enabled: bool = True


@dataclass(frozen=True)
class Prompt:
    """A question for one seat, which everybody sees. The referee may answer it too.

    ``key`` is short, and stays the same for as long as the question does.
    """

    key: str
    seat: int
    text: str
    buttons: Sequence[Button]


@dataclass
class Call(Generic[S]):
    """One use of a command. ``state`` holds only what the caller knows, and follows ``act``."""

    state: S
    seat: int
    name: str
    """What the caller is called."""
    words: Words
    play: Callable[[Action], S]
    values: dict[str, Any] = field(default_factory=dict)
    """The arguments that were given, by parameter. If one is never read, the line is refused."""
    answers: list[str | Summary] = field(default_factory=list)
    """Others may read these."""
    whispers: list[str | Summary] = field(default_factory=list)
    """Only the caller reads these."""

    def act(self, action: Action) -> None:
        """Take an action as the caller's seat. The table's log tells of it."""
        self.state = self.play(action)

    def answer(self, key: str, /, **args: object) -> None:
        """Answer with a message."""
        self.answers.append(self.words.text(key, args))

    def option(self, prefix: str, value: str, hint: Callable[[], str] | None = None) -> Option:
        """A value that goes by its id, and by the message ``<prefix>.<value>`` in any language."""
        label, *others = self.words.everywhere(f"{prefix}.{value}")
        return Option(value, label, [value, *others], hint)

    def forecast(self, action: Action) -> list[Forecast]:
        """The odds of an action. Refuses one that is not legal."""
        return self.state.forecast(self.seat, read_action(self.state, self.seat, action))


class Commands(Generic[S]):
    """What ``Game.commands`` returns. Beside its module, it may keep a ``locale/``."""

    markers: ClassVar[Mapping[str, int]] = {}
    """Emoji that count wherever they stand in a message, by name, with what each is worth."""
    tag: ClassVar[Parameter | None] = None
    """What a ``#name`` after markers is read as."""
    board_after: ClassVar[frozenset[str]] = frozenset()
    """The events after which a channel is shown the board unasked."""
    prompted: ClassVar[frozenset[str]] = frozenset()
    """The events that a channel need not be told, because a prompt says the same."""

    def commands(self) -> Sequence[Command]:
        """Every command."""
        raise NotImplementedError

    def mark(self, call: Call[S], worths: Sequence[int]) -> None:
        """Count the markers of one message."""
        raise NotImplementedError

    def board(self, state: S, words: Words) -> Summary:
        """The table for everybody to see. The state holds only what a spectator knows."""
        raise NotImplementedError

    def prompts(self, state: S, words: Words) -> Sequence[Prompt]:
        """The questions that are open. The state holds only what a spectator knows."""
        return ()

    def carried_over(self, state: S, seat: int) -> Sequence[Action]:
        """The actions that bring a player's characters to the channel's next table."""
        return ()

    @classmethod
    def folder(cls) -> Path:
        """Where its own files are."""
        return Path(sys.modules[cls.__module__].__file__ or "").parent
