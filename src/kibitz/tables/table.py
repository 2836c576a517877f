"""A table as it stands, and the rows of its history. All are values: a change makes new ones."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from kibitz import jsons
from kibitz.engine import Event, State
from kibitz.library.games import AnyGame

HUMAN = "human"
STAND_IN = "greedy"
ASIDES = ("reseed", "roll")
"""The kinds of entry that leave the state, and the head, as they are."""
MOST_MOVES_OF_BOTS = 20_000

TurnSeconds = float | Literal["off"]


@dataclass(frozen=True, slots=True)
class Seat:
    """Who plays a seat: a ``HUMAN`` who holds one of its tokens, or a bot by its name."""

    controller: str
    name: str | None = None
    claimed: bool = False
    arrived: bool = False
    """Whether its holder has claimed it, connected or acted."""
    tokens: list[str] = field(default_factory=list)
    """Digests. The tokens themselves are never kept."""
    former: list[dict[str, Any]] = field(default_factory=list)
    """Each earlier holder's ``name`` and ``controller``, with their last ``seq`` and ``note``."""
    quiet: bool = False
    """Whether its holder has missed a turn or gone away, and has done nothing since."""
    stand_in: Literal["turn", "away"] | None = None
    """A bot plays it for its holder: for the rest of this turn, or until they are back."""
    left_at: int | None = None
    """The entry in which its holder resigned from a match that went on."""

    def afresh(self) -> "Seat":
        """The same holder, for another table."""
        return Seat(self.controller, self.name, self.claimed, self.controller != HUMAN, self.tokens)

    @property
    def is_a_persons(self) -> bool:
        """Whether somebody holds it, or is invited to, and has not left."""
        return self.controller == HUMAN and bool(self.tokens) and self.left_at is None


@dataclass(frozen=True, slots=True)
class Pace:
    """The time for a turn, if it is not the game's own; and since when the clocks have stood."""

    seconds: TurnSeconds | None = None
    paused_at: float | None = None
    """Deadlines are put off when the pause ends. Until then, they count from this moment."""
    missed: Sequence[int] = ()
    """The seats whose time has run out since any person last did anything."""
    deserted: bool = False
    """Whether one of those has run out again. Not everybody has a clock by which to go quiet."""


@dataclass(frozen=True, slots=True)
class Clock:
    """When a seat's time is up, and the game's name for the turn that this is for."""

    seat: int
    deadline: float
    key: int | None


@dataclass(frozen=True)
class Table:
    """Everything about a table but its history."""

    id: str
    game: AnyGame
    state: State[Any]
    """Never changed in place: actions are applied to a clone."""
    fields: dict[str, Any]
    """The state as it is stored, in the game's ``state_version`` of that time."""
    state_version: int
    seats: list[Seat]
    host: str
    seed: str
    drawn: int
    waits_for_seats: bool
    """Whether the clocks stand still until each person has arrived."""
    revision: int = 0
    """Counts every change. A write names the revision that it follows."""
    seq: int = 0
    """The latest entry of the log."""
    head: int = 0
    """The entry that made this state: ``seq``, unless an undo went back."""
    notes: int = 0
    clocks: list[Clock] = field(default_factory=list)
    undo_seat: int | None = None
    undo_count: int = 0
    """How many of its latest actions ``undo_seat`` may take back."""
    rematch: str | None = None
    join_link: str | None = None
    """The digest of the token with which anybody may take a new seat."""
    advice: bool = True
    """Whether a seat may ask a bot to suggest a move."""
    asked: list[int] = field(default_factory=list)
    """For each seat, the entry that put it in its present situation. Empty if that is unknown."""
    pace: Pace = Pace()

    @property
    def turn_seconds(self) -> float | None:
        """How long a person may take over a turn, if there is a clock."""
        seconds = self.pace.seconds
        return (
            self.game.turn_seconds() if seconds is None else None if seconds == "off" else seconds
        )

    @property
    def is_deserted(self) -> bool:
        """Whether all of its people have gone. No clock runs then, and no bot stands in."""
        for seat in self.seats:
            if seat.quiet:
                return self.pace.deserted or {s.quiet for s in self.seats if s.is_a_persons} == {
                    True
                }
        return self.pace.deserted

    @property
    def waiting(self) -> bool:
        """Whether somebody who was invited has yet to come."""
        return self.waits_for_seats and not all(seat.arrived or seat.left_at for seat in self.seats)

    def but(self, **changes: Any) -> "Table":
        """What ``dataclasses.replace`` gives, in a tenth of its time. Each move makes several."""
        twin = object.__new__(Table)
        object.__setattr__(twin, "__dict__", vars(self) | changes)
        return twin

    def has_moved_on(self, seat: int, seen: int) -> bool:
        """Whether what the seat chose with entry ``seen`` before it was for another situation."""
        asked = self.asked[seat] if self.asked else self.seq
        return not asked <= seen <= self.seq

    def controller_of(self, seat: int) -> str:
        """Who makes a seat's moves for now."""
        return STAND_IN if self.seats[seat].stand_in else self.seats[seat].controller

    def bots_to_act(self) -> list[int]:
        """The seats whose bots are to move."""
        for each in self.seats:
            if each.controller != HUMAN or each.stand_in:
                return self._bots_to_act()
        return []

    def _bots_to_act(self) -> list[int]:
        seats = [
            seat
            for seat in self.state.acting()
            if self.seats[seat].controller != HUMAN
            or (self.seats[seat].stand_in and not (self.pace.paused_at or self.is_deserted))
        ]
        return [] if seats and self.is_stalemate() else seats

    def is_stalemate(self) -> bool:
        """Whether the bots have played on for so long, with no person asked, that they stop."""
        people = (at for seat, at in enumerate(self.asked) if self.controller_of(seat) == HUMAN)
        since = max(people, default=0)
        most = self.game.most_moves() or MOST_MOVES_OF_BOTS
        return bool(self.asked) and self.state.result is None and self.seq - since >= most

    def streak_of(self, seat: int) -> int:
        """About how many moves it has made since anything changed for another seat."""
        others = [asked for other, asked in enumerate(self.asked) if other != seat]
        return self.seq - max(others, default=0) if self.asked else 0

    def due_at(self) -> float | None:
        """When the server next has something to do here."""
        if self.bots_to_act():
            return 0.0
        if self.pace.paused_at or not self.clocks:
            return None
        return min(clock.deadline for clock in self.clocks)


@dataclass
class Entry:
    """A row of the log: what was done, what the dice gave, and what came of it."""

    seq: int
    kind: str
    """``start``, ``action``, ``timeout``, ``resign``, ``join``, ``undo``, or an aside."""
    seat: int | None
    action_id: str | None
    action: dict[str, Any] | None
    dice: list[list[int]]
    events: list[dict[str, Any]]
    change: dict[str, Any]
    """``{"whole": fields}``, or ``{"patch": steps}`` from the state of the entry before."""
    state_version: int
    parent: int
    """The head when it was made, which undoing it goes back to."""
    clocks: list[dict[str, Any]]
    """Those that ran just before it, which undoing it sets going again."""
    at: float

    def loaded_events(self) -> list[Event]:
        """Its events, each with its audience."""
        return [Event(e["key"], e["args"], e.get("only"), e.get("but")) for e in self.events]


DOCUMENTS = ("action", "dice", "events", "change", "clocks")
UnparsedEntry = dict[str, Any]
"""An entry's fields with its ``DOCUMENTS`` as JSON text, which cost little to read and pass on."""


def parsed(entry: UnparsedEntry) -> Entry:
    """The entry itself."""
    return Entry(**entry | {name: jsons.loads(entry[name]) for name in DOCUMENTS})


class Heading(NamedTuple):
    """Of an entry, just who did what kind of thing, and what it followed."""

    seq: int
    kind: str
    seat: int | None
    action_id: str | None
    parent: int


@dataclass(frozen=True)
class Note:
    """A public remark that is no part of the match: chat, or news of a seat."""

    number: int
    key: str
    args: dict[str, Any]
    at: float
    sent_as: str | None = None
    """A remark's seat and its sender's id for it, by which it is posted once. Shown to nobody."""


@dataclass(slots=True)
class Change:
    """The next table, with what it adds to the history. Committed whole or not at all."""

    table: Table
    entries: Sequence[Entry] = ()
    note: Note | None = None
