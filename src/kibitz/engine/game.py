"""What stays fixed through a match: the options, the pack and the range of seats."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import EnumType
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar, cast

from kibitz.engine.calculators import Calculator
from kibitz.engine.chance import Chance
from kibitz.engine.choices import Answers
from kibitz.engine.declarations import record_shape
from kibitz.engine.events import Log
from kibitz.engine.heuristic import Heuristic
from kibitz.engine.items import Item, tag_of
from kibitz.engine.lineups import Lineups
from kibitz.engine.memory import load_memory
from kibitz.engine.packs import PackFiles, parse_pack, read_pack
from kibitz.engine.parts.cards import USUAL_DECK, Card
from kibitz.engine.parts.flow import Flow
from kibitz.engine.plain_lists import Barred
from kibitz.engine.presenting.presenter import Presenter
from kibitz.engine.reach import find_barred
from kibitz.engine.secrecy.marks import without_hidden
from kibitz.engine.secrecy.stand_ins import ParsedFiles, StandIns
from kibitz.engine.shapes import ItemIndex, tagged
from kibitz.engine.state import COMPUTER, MEMORY, PLAYER, REFEREE, State, give_memory
from kibitz.errors import GameError, InputError, Refusal
from kibitz.packs.card_rows import CardRow, card_rows
from kibitz.packs.markup import unmarked
from kibitz.packs.pictures import PictureNames, listed
from kibitz.schema import Schema, validated

if TYPE_CHECKING:
    from kibitz.engine.commands import Commands
    from kibitz.engine.encoding import Encoding
    from kibitz.engine.printing import Printer

OptionsT = TypeVar("OptionsT", bound=Schema)
PackT = TypeVar("PackT", bound=Schema)
RowT = TypeVar("RowT", bound=CardRow)


@dataclass(frozen=True)
class Sample:
    """A table that one person can start from the home page. Each seat is "human" or a bot."""

    name: str
    options: Mapping[str, object] = field(default_factory=dict)
    seats: Sequence[str] = ("greedy", "human")


class Game(Generic[OptionsT, PackT]):
    """Subclass this, and register the class under the ``kibitz.games`` entry point.

    Beside its module, a game may keep ``pack/``, ``locale/`` and ``web/``.
    """

    id: ClassVar[str]
    state_type: ClassVar[type[State[Any]]]
    options_type: ClassVar[type[Schema]] = Schema
    pack_type: ClassVar[type[Schema]] = Schema
    min_seats: ClassVar[int] = 2
    max_seats: ClassVar[int] = 2
    refereed: ClassVar[bool] = False
    """Whether seat 0 is a referee's. It counts among the seats."""
    late_join: ClassVar[bool] = False
    cooperative: ClassVar[bool] = False
    """Whether the players win or lose together."""
    state_version: ClassVar[int] = 1
    """Raise it when the stored fields change, and teach :meth:`migrate` the step."""

    def __init__(
        self, options: Mapping[str, object] | None = None, pack: PackFiles | None = None
    ) -> None:
        own_pack = self.folder() / "pack"
        if pack is None:
            pack = dict(read_pack(own_pack)) if own_pack.is_dir() else {}
        whole = pack.pack if isinstance(pack, ParsedFiles) else parse_pack(self.pack_type, pack)
        self.pack_files: PackFiles = pack if isinstance(pack, ParsedFiles) else dict(pack)
        self.whole_pack = cast("PackT", whole)
        """With what is marked ``Hidden``. Read it afresh from ``state.game``, and keep no copy."""
        self.pack = without_hidden(self.whole_pack)
        self._pack_cards = {row.id: Card(row.id, row) for row in card_rows(self.pack)}
        self._barred: dict[int, Barred] = {}
        self.stand_ins = None if self.pack is whole else StandIns(self)
        self.options = cast(
            "OptionsT", validated(self.options_type, options or {}, "bad_options", "option")
        )

    def start(self, roster: tuple[str, ...], chance: Chance, log: Log) -> State[Any]:
        """Set up a match. ``roster`` comes from :meth:`roster`; the state may add to it.

        A game whose state is a ``Flow`` needs none.
        """
        if not issubclass(self.state_type, Flow):
            raise NotImplementedError
        return self.state_type(self, roster).begin(chance, log)

    # What a game may add

    def items(self) -> Iterable[Item]:
        """Every item that a state may hold. By default, the cards of the pack."""
        return self._pack_cards.values()

    def migrate(self, fields: dict[str, Any], version: int) -> dict[str, Any]:
        """Turn the stored fields of ``version`` into those of the next."""
        raise GameError(f"{self.id} cannot read its states of version {version}.")

    def turn_seconds(self) -> float | None:
        """How long a seat may think at a live table."""
        return None

    def computer_bot(self) -> str:
        """The bot that plays the seats that the game adds for itself."""
        return "greedy"

    def heuristic(self) -> Heuristic[Any]:
        """Advice for the bots."""
        return Heuristic()

    def strategies(self) -> Mapping[str, Heuristic[Any]]:
        """Ways to play that a simulation can name as bots. Each is played as ``greedy`` plays."""
        return {}

    def presenter(self) -> Presenter[Any]:
        """How tables draw the game."""
        return Presenter()

    @classmethod
    def calculators(cls) -> Sequence[Calculator[Any]]:
        """The game's arithmetic, for people at a physical table."""
        return ()

    def labels(self) -> dict[str, str]:
        """Texts that come from the pack, by message key. A catalogue's text wins over them.

        By default, the names and texts of the pack's cards.
        """
        rows = list(card_rows(self.pack))
        options, pack, pictures = self.options, self.pack, PictureNames(listed(self.pack_files))
        texts = {
            f"card.{row.id}.about": unmarked(row.filled_text(options, pack), pictures)
            for row in rows
            if row.text
        }
        return {f"card.{row.id}": row.name for row in rows} | texts

    def labels_in(self, language: str) -> dict[str, str]:
        """Those that the pack also has in another language, such as ``zh_Hant``."""
        return {}

    def option_values(self) -> dict[str, list[Any]]:
        """Values for a set-up page to offer, where an option's type does not list them."""
        return {}

    def hosting_options(self) -> dict[str, object]:
        """What a set-up page picks at first, where the defaults are those of a simulation."""
        return {}

    def samples(self) -> Sequence[Sample]:
        """Ready-made tables, offered in place of a choice of bot."""
        return ()

    def commands(self) -> Commands[Any] | None:
        """What may be typed in a chat. Import them in here, so that they load only when wanted."""
        return None

    def printer(self) -> Printer | None:
        """What ``kibitz print`` puts on paper. Import it in here too."""
        return None

    def encoding(self) -> Encoding | None:
        """How a learning agent sees the game. Import it in here too."""
        return None

    def faction_picks(self) -> Sequence[Answers]:
        """For each faction, the first action that picks it. Simulations deal all pairings."""
        return ()

    def factions_repeat(self) -> bool:
        """Whether several players may pick one faction."""
        return False

    def lineup(self, number: int, players: int) -> Sequence[Answers]:
        """Each player's first action in the nth line-up. Override it to deal them yourself."""
        if not (picks := self.faction_picks()):
            return ()
        return [picks[n] for n in Lineups(len(picks), players, self.factions_repeat()).at(number)]

    def most_moves(self) -> int | None:
        """For a very long game: a match is a stalemate after so many moves, and never sooner."""
        return None

    # What the engine provides

    @classmethod
    def folder(cls) -> Path:
        """Where the game's own files are."""
        return Path(sys.modules[cls.__module__].__file__ or "").parent

    @classmethod
    def has_own_table(cls) -> bool:
        """Whether it draws its table with JavaScript of its own."""
        return (cls.folder() / "web" / "table.js").is_file()

    @classmethod
    def least_players(cls) -> int:
        """How few a simulation may seat. A referee may open a table alone, but not play one."""
        return max(1, cls.min_seats - cls.refereed)

    def copies_of(self, rows: Iterable[RowT]) -> list[Card[RowT]]:
        """The cards of these rows of the pack, each as many times as it has copies."""
        cards: dict[str, Card[Any]] = self._pack_cards
        return [cards[row.id] for row in rows for _ in range(row.copies)]

    def barred_places(self, roster: tuple[str, ...]) -> Barred:
        """For ``resample``: the hidden places that play never brings an item to. Found once."""
        seats = max(self.min_seats, len(roster) - roster.count(COMPUTER))
        if seats not in self._barred:
            self._barred[seats] = {}  # for rules that resample while they are watched
            game = self if self.stand_ins is None else self.stand_ins.numbered(0)
            self._barred[seats] = find_barred(game, self.roster(min(seats, self.max_seats)))
        return self._barred[seats]

    def roster(self, seats: int) -> tuple[str, ...]:
        """The role of each seat, for a match of this many."""
        if not self.min_seats <= seats <= self.max_seats:
            span = " to ".join(map(str, sorted({self.min_seats, self.max_seats})))
            raise InputError("bad_seats", f"{self.id} takes {span} seats, not {seats}.")
        return tuple(REFEREE if self.refereed and seat == 0 else PLAYER for seat in range(seats))

    def load(self, fields: dict[str, Any], version: int | None = None) -> State[Any]:
        """The state that :meth:`State.dump` wrote, under ``version`` or the present one."""
        if version is None:
            version = self.state_version
        if version > self.state_version:
            raise InputError(
                "newer_format", f"This match was stored by a newer {self.id}. Upgrade to open it."
            )
        for step in range(version, self.state_version):
            fields = self.migrate(fields, step)
        shape, items = record_shape(self.state_type), self._item_index
        try:
            state = cast("State[Any]", shape.load(fields, items))
            if shape.zoned:
                kept, find = fields.get(MEMORY), partial(tagged, items)
                give_memory(state, None if kept is None else load_memory(kept, find))
        except (KeyError, TypeError, AttributeError, ValueError) as error:
            problem = f"it has no {error}" if isinstance(error, KeyError) else "a type differs"
            raise Refusal("state_changed", problem=problem) from error
        if isinstance(state, Flow) and (flaw := state.flaw_in_plan()):
            raise Refusal("state_changed", problem=flaw)
        state.game = self
        state.derive()
        return state

    @cached_property
    def settings(self) -> dict[str, Any]:
        """The options, as JSON data. Not to be changed."""
        return self.options.model_dump(mode="json")

    @cached_property
    def _item_index(self) -> ItemIndex:
        items = [*USUAL_DECK.values(), *self._pack_cards.values(), *self.items()]
        modules = [vars(sys.modules[kind.__module__]) for kind in self.state_type.__mro__]
        enums: list[Any] = [v for each in modules for v in each.values() if isinstance(v, EnumType)]
        named = [*items, *(member for enum in enums for member in enum)]
        index: ItemIndex = {(kind, item.id): item for item in items for kind in type(item).__mro__}
        return index | {(object, tag_of(each)): each for each in named}
