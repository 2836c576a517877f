"""A match at one moment, and the methods in which a game writes its rules."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Final, Generic, Self, TypeVar, cast, final

from mypy_extensions import mypyc_attr

from kibitz.engine.chance import Chance
from kibitz.engine.choices import Ask, RandomAsk
from kibitz.engine.declarations import record_shape
from kibitz.engine.events import SPECTATOR, Log
from kibitz.engine.exact_odds import Forecast
from kibitz.engine.items import Item, plain
from kibitz.engine.memory import Holder, Memory
from kibitz.engine.plain_lists import Masking, redeal
from kibitz.engine.records import Record
from kibitz.engine.shapes import Secret, Viewer
from kibitz.engine.visibility import Derived, IfSet, Public
from kibitz.errors import GameError

A = TypeVar("A")

PLAYER: Final = "player"
REFEREE: Final = "referee"
COMPUTER: Final = "computer"
"""A seat that the game adds for itself. A bot plays it, and no report counts it."""
MEMORY: Final = "zone_memory"


@final
class Result(Record):
    """How a match ended. ``payoffs`` has a share from 0 to 1 for each seat; nobody need win."""

    ending: Public[str]
    winners: Public[list[int]]
    payoffs: Public[list[float]]
    scores: IfSet[list[float] | None]
    """Each seat's points or chips, if the match was played for those."""
    unit: IfSet[str | None]

    def __init__(self, ending: str, winners: list[int], payoffs: list[float]) -> None:
        self.ending = ending
        self.winners = winners
        self.payoffs = payoffs
        self.scores = None
        self.unit = None


@mypyc_attr(allow_interpreted_subclasses=True, serializable=True)
class State(Record, Generic[A]):
    """Subclass this with a game's fields, and write ``may_act``, ``choose`` and ``apply``.

    ``A`` is whatever ``choose`` hands to ``apply``. Outside the game, an action is only ever
    the answers that were given: ``{"column": 3}``.
    """

    game: Derived[Any]
    """The ``Game``. It knows the state's type, so this cannot know its."""
    roster: Public[tuple[str, ...]]
    result: Public[Result | None]
    zone_memory: Derived[Memory | None]
    """Set by the first zone, if there is any. It is copied and stored with the zones."""

    def __init__(self, game: Any, roster: tuple[str, ...]) -> None:
        self.game = game
        self.roster = roster
        self.result = None

    # The rules

    def may_act(self, seat: int) -> bool:
        """Whether the match waits on this seat. Several may act at once. Asked until it ends."""
        raise NotImplementedError

    def choose(self, seat: int, ask: Ask) -> A:
        """Ask for an action field by field, offering just what is legal. Changes nothing.

        Whatever is offered must lead to a whole action, and owe nothing to what the seat
        cannot see.
        """
        raise NotImplementedError

    def apply(self, seat: int, action: A, chance: Chance, log: Log) -> None:
        """Carry out what ``choose`` returned."""
        raise NotImplementedError

    # Rules that a game may add

    def derive(self) -> None:
        """Work out the ``Derived`` fields. Called after each clone and load."""

    def may_intervene(self, seat: int) -> bool:
        """Whether a seat that the match does not wait on has manual actions, as a GM has."""
        return False

    def forecast(self, seat: int, action: A) -> list[Forecast]:
        """The odds of an action, from what the seat knows."""
        return []

    def guess(self, viewer: int, chance: Chance) -> None:
        """Overwrite, with plausible values, each secret that is not a deal of items."""
        raise GameError(
            f"{type(self).__name__} keeps secrets that cannot simply be dealt again. "
            "Write its guess method, so that bots can imagine them."
        )

    def drop_memories(self) -> None:
        """Nobody will view or resample this state again, so what is kept for that alone may go."""
        if record_shape(type(self)).zoned:
            give_memory(self, None)

    def faction(self, seat: int) -> str | None:
        """The side that a seat plays, for reports."""
        return None

    def metrics(self) -> dict[str, int | bool]:
        """Figures of a finished match, for reports: numbers are averaged, and flags counted."""
        return {}

    def uses(self, seat: int, answers: dict[str, object]) -> list[str]:
        """What an action that is about to be applied uses, for reports: ``["card/ace"]``.

        Each is named by the message ``card.ace``. By default: the first answer, and each item.
        """
        return [
            f"{name}/{plain(answer)}"
            for place, (name, answer) in enumerate(answers.items())
            if isinstance(answer, Item) or (place == 0 and isinstance(answer, (int, str)))
        ]

    def rehearsal(self) -> State[A] | None:
        """A copy that bots in every seat can play to a result, to say how hard the going is."""
        return None

    def clock_key(self, seat: int) -> int | None:
        """A seat's clock runs on across its actions while this stays the same number."""
        return None

    def situation(self, seat: int) -> object:
        """What the seat is being asked, such as a round's number. Compared with ``==``.

        A table refuses an action that was chosen before this changed. It also does once the seat
        has moved or has stopped being waited on, so games that take turns need none.
        """
        return self.clock_key(seat)

    def time_out(self, seat: int, chance: Chance, log: Log) -> None:
        """The seat's time is up. By default it takes a random action."""
        log.say("timed_out", seat=seat)
        self.apply(seat, self.choose(seat, RandomAsk(chance)), chance, log)

    def resign(self, seat: int, chance: Chance, log: Log) -> None:
        """A player gives up. By default the match ends, and the other players share the win."""
        log.say("resigned", seat=seat)
        self.win("resignation", [other for other in self.players() if other != seat])

    def join(self, chance: Chance, log: Log) -> None:
        """Add a player to a match under way. A game with ``late_join`` extends this."""
        self.roster = (*self.roster, PLAYER)
        log.say("joined", seat=len(self.roster) - 1)

    def after_undo(self, undone: Self) -> None:
        """A table has gone back to this state from ``undone``. Carry over what must not rewind."""

    # Endings

    def win(self, ending: str, winners: Sequence[int]) -> None:
        """End the match. The winners share a payoff of 1; with none, all lose."""
        winning = list(winners)
        self.result = Result(ending, winning, self._share(winning))

    def draw(self, ending: str) -> None:
        """End the match with no winner, and equal payoffs for the players."""
        self.result = Result(ending, [], self._share(self.players()))

    def win_on_points(
        self, ending: str, points: Sequence[float], winners: Sequence[int] | None = None
    ) -> None:
        """End the match with each seat's points. The most win, unless ``winners`` says who does."""
        self.win(ending, self._highest(points) if winners is None else winners)
        self._keep_scores(points, "points")

    def settle_chips(self, ending: str, chips: Sequence[float], most: float) -> None:
        """End the match with the chips that each seat won or lost, at ``most`` so many.

        Payoffs are in proportion, so bots play for chips and not merely to come out ahead.
        """
        if any(abs(each) > most for each in chips):
            raise GameError(f"The chips {list(chips)} go beyond {most}, the most that was given.")
        winners = [seat for seat in self._highest(chips) if chips[seat] > 0]
        self.result = Result(ending, winners, [0.5 + each / most / 2 for each in chips])
        self._keep_scores(chips, "chips")

    def _highest(self, scores: Sequence[float]) -> list[int]:
        if len(scores) != len(self.roster):
            raise GameError(f"The scores {list(scores)} are not one for each seat.")
        best = max([scores[seat] for seat in self.players()])
        return [seat for seat in self.players() if scores[seat] == best]

    def _keep_scores(self, scores: Any, unit: str) -> None:
        result = cast("Result", self.result)
        result.scores = list(scores)
        result.unit = unit

    def _share(self, seats: list[int]) -> list[float]:
        payoffs = [0.0] * len(self.roster)
        for seat in seats:
            payoffs[seat] = 1.0 / len(seats)
        return payoffs

    # What the engine works out from the declarations

    def players(self) -> list[int]:
        """The seats that play to win: no referee, and none of the computer's."""
        return [seat for seat, role in enumerate(self.roster) if role == PLAYER]

    def acting(self) -> list[int]:
        """The seats that the match waits on."""
        if self.result is not None:
            return []
        return [seat for seat in range(len(self.roster)) if self.may_act(seat)]

    def is_referee(self, viewer: int) -> bool:
        """Whether the viewer has the wider view."""
        return 0 <= viewer < len(self.roster) and self.roster[viewer] == REFEREE

    def clone(self) -> Self:
        """An independent copy. May be overridden for speed."""
        return cast("Self", derived_clone(self))

    def dump(self) -> dict[str, object]:
        """Everything, secrets too, as JSON data. :meth:`Game.load` reads it back."""
        data, memory = record_shape(type(self)).dump(self, None), memory_of(self)
        if memory is not None:
            data[MEMORY] = memory.dump()
        return data

    def view(self, viewer: int) -> dict[str, object]:
        """What a seat, or ``SPECTATOR``, may see. What is face down shows as ``None``."""
        return record_shape(type(self)).dump(self, Viewer(viewer, self.is_referee(viewer)))

    def hides_from(self, viewer: int) -> bool:
        """Whether there is anything that the viewer cannot see. May be overridden for speed."""
        return record_shape(type(self)).secretive and bool(secrets(self, viewer))

    def knows_all(self, viewer: int) -> bool:
        """Whether nothing is kept from the viewer, either here or in the pack."""
        if self.hides_from(viewer):
            return False
        return self.game.stand_ins is None or self.is_referee(viewer)

    def clone_for(self, viewer: int, chance: Chance) -> Self:
        """A clone whose pack has made-up values for those that are hidden from the viewer."""
        world, stand_ins = self.clone(), self.game.stand_ins
        if stand_ins is not None and not self.is_referee(viewer):
            world.game = stand_ins.pick(chance)
            world.derive()
        return world

    def resample(self, viewer: int, chance: Chance) -> Self:
        """A copy that looks the same to the viewer, with every secret made up afresh.

        Cards in zones go where the viewer's memory allows. Other hidden items are shuffled among
        the places that play can bring them to, and ``guess`` does the rest. An override begins
        with :meth:`clone_for`.
        """
        world = self.clone_for(viewer, chance)
        if world.hides_from(viewer):
            looking, memory = searched(world, viewer), memory_of(world)
            if memory is not None:
                memory.deal_again(looking.zones, viewer, chance)
            if redeal(looking.secrets, chance, world.game, world.roster):
                world.guess(viewer, chance)
            world.derive()
            world.guess_parts(viewer, chance)
        return world

    def guess_parts(self, viewer: int, chance: Chance) -> None:
        """For the engine's own subclasses: make up their secrets, once all others are."""


def derived_clone(state: State[Any]) -> State[Any]:
    """The clone that the declarations give."""
    shape = record_shape(type(state))
    copy = cast("State[Any]", shape.copy(state))
    copy.game = state.game
    if shape.zoned:
        memory = memory_of(state)
        give_memory(copy, None if memory is None else memory.copy())
    copy.derive()
    return copy


def masked(state: State[A], viewer: int) -> State[A]:
    """A copy to draw or describe, which holds no secret from the viewer. It need not be likely."""
    return state.resample(viewer, Masking())


def dump_again(state: State[Any], old: dict[str, object]) -> dict[str, object]:
    """Its dump, sharing whatever has not changed with an ``old`` one, which is left as it was.

    That is quicker to make, and the two are much quicker to compare.
    """
    data, memory = record_shape(type(state)).dump_again(state, old), memory_of(state)
    if memory is not None and (remembered := memory.dump()) != old.get(MEMORY):
        return data | {MEMORY: remembered}
    return data


def memory_of(state: State[Any]) -> Memory | None:
    """What the seats remember about its zones, if it has any."""
    memory: Memory | None = getattr(state, MEMORY, None)
    return memory


def give_memory(state: State[Any], memory: Memory | None) -> None:
    """Have all its zones report to this memory."""
    zones: list[Holder] = searched(state, SPECTATOR).zones
    if zones or memory is not None:
        state.zone_memory = memory
    for zone in zones:
        zone.memory = memory


def searched(state: State[Any], viewer: int) -> Viewer:
    """The viewer, after a look through the whole state."""
    looking = Viewer(viewer, state.is_referee(viewer))
    record_shape(type(state)).search(state, looking)
    return looking


def secrets(state: State[Any], viewer: int) -> list[Secret]:
    """Each place that the viewer cannot see into."""
    return searched(state, viewer).secrets


def unseen(state: State[Any], viewer: int) -> list[object]:
    """What is in those places. An action that changes this has shown the viewer something."""
    hidden = [secret.shape.dump(secret.get(), None) for secret in secrets(state, viewer)]
    memory = memory_of(state)
    return hidden if memory is None else [*hidden, repr(memory.clues_of(viewer))]


def knowledge(state: State[Any], viewer: int) -> dict[str, object]:
    """The view, with all else that the viewer knows: what ``resample`` keeps."""
    known = record_shape(type(state)).dump(state, Viewer(viewer, state.is_referee(viewer), True))
    memory = memory_of(state)
    if memory is not None:
        known[MEMORY] = memory.known_to(viewer)
    return known


def next_seat(state: State[Any], chance: Chance) -> int:
    """Who moves next in a simulation: each of the acting seats is as likely."""
    chosen = -1
    waiting = 0
    for seat in range(len(state.roster)):
        if state.may_act(seat):
            waiting += 1
            if waiting == 1 or chance.below(waiting) == 0:
                chosen = seat
    if chosen < 0:
        raise GameError("The match has no result, and yet no seat may act.")
    return chosen
