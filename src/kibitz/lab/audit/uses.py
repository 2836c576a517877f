"""Which cards, pieces and kinds of action an action uses."""

from collections.abc import Iterator, Mapping
from enum import Enum
from typing import Any, NamedTuple

from kibitz.engine import Item, Piece, State, plain
from kibitz.engine.declarations import record_shape
from kibitz.engine.parts.boards import Spaces, spaces_of
from kibitz.lab.audit.options import Option
from kibitz.library.games import AnyGame

GIVING_UP = (
    *("burn", "destroy", "discard", "drop", "exile", "give", "pass", "pay", "remove"),
    *("return", "sacrific", "spoil", "swap", "trash"),
)
"""A card that is chosen in an action or a field with such a name is being got rid of."""
PASSING = {"discard", "done", "end", "end_turn", "pass", "skip"}

Rows = dict[str, tuple[str, dict[str, Any]]]


class Use(NamedTuple):
    """Such as ``("buy", "ware", "cog")``. ``action`` is empty if this is itself the action."""

    action: str
    family: str
    id: str

    @property
    def key(self) -> str:
        """As ``State.uses`` gives it."""
        return f"{self.family}/{self.id}"

    def gives_up(self) -> bool:
        """Whether an item that is so chosen is one that its holder does not want."""
        words = f"{self.action}_{self.family}".lower().split("_")
        return any(word.startswith(GIVING_UP) for word in words)


def is_pass(option: Option) -> bool:
    """Whether it is what a player does for want of anything better."""
    first = next(iter(option.fields.values()), None)
    return option.is_pass or (isinstance(first, str) and first in PASSING)


def rows_of(game: AnyGame) -> Rows:
    """The table and the public cells of each row of the pack that has an id."""
    rows: Rows = {}
    for name, table in game.pack.model_dump(mode="json", warnings=False).items():
        for row in table if isinstance(table, list) else []:
            if isinstance(row, dict) and "id" in row:
                rows.setdefault(str(row["id"]), (name, row))
    return rows


class UseReader:
    """Adds to what ``State.uses`` names. If a game has its own, only those count in the end."""

    def __init__(self, game: AnyGame) -> None:
        own: Any = game.state_type
        self.has_own_uses = own.uses is not State.uses
        self.named: set[str] = set()
        """The keys that the game itself has named."""
        self.items: set[str] = set()
        """The ids of what was an item or a piece."""
        self.on_boards: set[str] = set()
        """The ids of what was chosen by its space."""
        self._rows = rows_of(game)
        self._spaces: set[str] = set()
        self._boards: list[str] = []

    def begin(self, state: State[Any]) -> None:
        """Another match."""
        fields = [each.name for each in record_shape(type(state)).fields]
        self._spaces = set(spaces_of(state))
        self._boards = [name for name in fields if isinstance(getattr(state, name, None), Spaces)]

    def uses(self, state: State[Any], seat: int, fields: dict[str, object]) -> frozenset[Use]:
        """Those of an action that is about to be applied."""
        named = state.uses(seat, fields)
        self.named.update(named)
        first = next(iter(fields.values()), None)
        action = str(plain(first)) if isinstance(first, str | Enum) else ""
        action = "" if action in self._rows or action in self._spaces else action
        pairs = [(family, name) for family, _, name in (key.partition("/") for key in named)]
        return frozenset(
            Use("" if name == action else action, family, name)
            for family, name in (*pairs, *self._answered(state, seat, fields))
            if name not in self._spaces
        )

    def _answered(
        self, state: State[Any], seat: int, fields: Mapping[str, object]
    ) -> Iterator[tuple[str, str]]:
        for field, answer in fields.items():
            for value in answer if isinstance(answer, list) else [answer]:
                if isinstance(value, Item):
                    self.items.add(value.id)
                    yield field, value.id
                elif isinstance(value, str) and value in self._spaces:
                    yield from self._standing_on(state, seat, value)
                elif isinstance(value, str | Enum):
                    if (name := str(plain(value))) in self._rows:
                        self.items.add(name)
                    yield field, name

    def _standing_on(self, state: State[Any], seat: int, space: str) -> Iterator[tuple[str, str]]:
        for board in self._boards:
            held = getattr(state, board).contents.get(space)
            is_own_piece = isinstance(held, Piece) and held.seat == seat
            if name := held.id if isinstance(held, Item) else held.kind if is_own_piece else "":
                self.items.add(name)
                self.on_boards.add(name)
                yield board, name
