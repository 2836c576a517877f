"""Where a command is given, and by whom."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, ClassVar, Generic, TypeVar

from kibitz.chat.arguments import Given, read_arguments, stateless_call
from kibitz.chat.declarations import Call, Command, Signature
from kibitz.chat.execution import Invocation, Reply
from kibitz.chat.words import ChatWords
from kibitz.engine import SPECTATOR
from kibitz.errors import Forbidden, NotFound
from kibitz.library.games import AnyGame
from kibitz.spelling import folded
from kibitz.storage.saved_rolls import SavedRolls
from kibitz.tables.hall import Hall
from kibitz.tables.visit import Visit

V = TypeVar("V", bound=Visit)


@dataclass(frozen=True)
class TableCommand(Signature):
    """A command that is not in the game. It runs with a context, and a call that has no state."""

    run: Callable[[Any, Call[Any]], Awaitable[None]] = field(kw_only=True)


@dataclass
class Context(Generic[V]):
    """One message's surroundings. ``game`` is the one whose commands it uses."""

    hall: Hall
    visit: V | None
    game: AnyGame
    table_commands: Sequence[TableCommand]
    language: str
    action_id: str
    seen: int | None = field(default=None, kw_only=True)
    person: str = field(default="", kw_only=True)
    """Whose saved rolls it uses."""
    answers_are_public: ClassVar[bool] = False

    @property
    def saved_rolls(self) -> SavedRolls:
        """The caller's."""
        return SavedRolls(self.hall.store, self.person)

    async def somewhere_to_roll(self) -> V:
        """The visit to the table whose dice the caller rolls."""
        return self.at_table()

    @property
    def words(self) -> ChatWords:
        """In the language of the answers."""
        return ChatWords(self.game, self.language, self.visit.table if self.visit else None)

    def menu(self) -> list[Command | TableCommand]:
        """Every command that may be used here."""
        return [*commands_of(self.game), *self.table_commands]

    def by_name(self) -> dict[str, Command | TableCommand]:
        """The same, under each of their names in every language."""
        words = self.words
        return {n: c for c in reversed(self.menu()) for n in words.names(f"command.{c.name}")}

    def find(self, name: str) -> Command | TableCommand | None:
        """The command that goes by this name."""
        return {folded(known): each for known, each in self.by_name().items()}.get(folded(name))

    def at_table(self) -> V:
        """The visit, for a command that needs a table."""
        if self.visit is None:
            raise NotFound("no_table_here")
        return self.visit

    def seated(self) -> V:
        """The visit, for a command that needs a seat."""
        if self.at_table().seat == SPECTATOR:
            raise Forbidden("not_seated")
        return self.at_table()

    async def run(self, command: TableCommand, typed: str, given: Given) -> Reply:
        """Run one of the table's commands."""
        if command.referee and not self.at_table().is_referee:
            raise Forbidden("referee_only")
        words = self.words
        call = stateless_call(words)
        read_arguments(command, typed, given, call, words)
        await command.run(self, call)
        return Reply(call.answers, call.whispers)

    async def play(self, asked: Invocation, remark: str | None = None) -> Reply | None:
        """Run one of the game's, and store what it does. None if this message has been counted."""
        work, visit = partial(asked.run, language=self.language), self.at_table()
        return await visit.act_together(self.action_id, work, asked.as_referee, self.seen, remark)


def commands_of(game: AnyGame) -> Sequence[Command]:
    """A game's own commands."""
    commands = game.commands()
    return commands.commands() if commands else ()
