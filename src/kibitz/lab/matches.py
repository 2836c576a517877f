"""Playing a simulation's matches. Each depends only on the seed and its own number."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Final, final

from mypy_extensions import mypyc_attr

from kibitz.bots.base import Bot, RandomBot, Sight
from kibitz.bots.specs import make_bot
from kibitz.engine.chance import SeededChance
from kibitz.engine.choices import Answers, Ask, ScriptedAsk
from kibitz.engine.errors import GameError
from kibitz.engine.events import SILENT, Log
from kibitz.engine.state import REFEREE, Result, State, next_seat

if TYPE_CHECKING:
    from kibitz.engine.game import Game

MOST_MOVES: Final = 1_000_000
DICE_STREAM: Final = 0
BOT_STREAM: Final = 1
REFEREE_BOT: Final = "greedy"


@final
class Outcome:
    """How one match went. A player's ``place`` counts from 0, past any referee."""

    def __init__(
        self, number: int, state: State[Any], result: Result, moves: int, first: int
    ) -> None:
        self.number: Final = number
        self.state: Final = state
        self.result: Final = result
        self.moves: Final = moves
        self.first_player: Final = first
        self.metrics: Final = state.metrics()
        self.together: Final[bool] = state.game.cooperative
        _check_metrics(self.metrics)

    def payoff(self, place: int) -> float:
        """What the player won. A team does not split its win."""
        seat = self.first_player + place
        return 1.0 if self.together and seat in self.result.winners else self.result.payoffs[seat]

    def faction(self, place: int) -> str | None:
        """The side that they played."""
        return self.state.faction(self.first_player + place)


@mypyc_attr(allow_interpreted_subclasses=True)
class Watcher:
    """Follows matches move by move, and changes nothing in them."""

    def __init__(self, log: Log) -> None:
        self.log = log

    def begin(self, state: State[Any]) -> None:
        """A match is set up."""

    def choose(self, state: State[Any], seat: int, ask: Ask) -> object:
        """Have the seat choose its action, and return it."""
        return state.choose(seat, ask)


@final
class Room:
    """Bots around a game. They move one place along with each match."""

    def __init__(self, game: Game[Any, Any], bots: list[str], seed: int) -> None:
        self.game: Final = game
        self.seed: Final = seed
        self.first_player: Final = 1 if game.refereed else 0
        self.roster: Final = game.roster(self.first_player + len(bots))
        self.dice: Final = SeededChance(seed)
        self.thoughts: Final = SeededChance(seed)
        heuristic = game.heuristic()
        self.players: Final = [make_bot(spec, heuristic, self.thoughts) for spec in bots]
        self.referee: Final = make_bot(REFEREE_BOT, heuristic, self.thoughts)
        self.computer: Final = make_bot(game.computer_bot(), heuristic, self.thoughts)

    def play(self, number: int, watcher: Watcher | None = None) -> Outcome:
        """Play the match with this number."""
        dice, log = self.dice, SILENT if watcher is None else watcher.log
        dice.restart(self.seed, number, DICE_STREAM)
        self.thoughts.restart(self.seed, number, BOT_STREAM)
        state = self.game.start(self.roster, dice, log)
        seats = range(len(state.roster))
        bots = [self._bot(state, seat, number) for seat in seats]
        if watcher is not None:
            watcher.begin(state)
        elif all(isinstance(bot, RandomBot) for bot in bots):
            state.drop_memories()
        sights = [Sight(state, seat) for seat in seats]
        openings = self._openings(number)
        moves = 0
        while (result := state.result) is None:
            seat = next_seat(state, dice)
            if openings and seat in openings:
                ask: Ask = ScriptedAsk(openings.pop(seat))
            else:
                ask = bots[seat].decide(sights[seat])
            action = (
                state.choose(seat, ask) if watcher is None else watcher.choose(state, seat, ask)
            )
            state.apply(seat, action, dice, log)
            moves += 1
            if moves == MOST_MOVES:
                raise GameError(f"It had not ended after {MOST_MOVES:,} moves.")
        return Outcome(number, state, result, moves, self.first_player)

    def _bot(self, state: State[Any], seat: int, number: int) -> Bot:
        if seat >= len(self.roster):
            return self.computer
        if state.roster[seat] == REFEREE:
            return self.referee
        return self.players[rotation(seat - self.first_player, number, len(self.players))]

    def _openings(self, number: int) -> dict[int, Answers]:
        """Each lineup is played once in every rotation of the bots."""
        players = len(self.players)
        lineup = self.game.lineup(number // players, players)
        return {self.first_player + place: answers for place, answers in enumerate(lineup)}


def _check_metrics(metrics: Mapping[str, object]) -> None:
    for name, value in metrics.items():
        if not isinstance(value, int):
            raise GameError(f'The metric "{name}" is {value!r}. Make it a whole number or a bool.')


def rotation(place: int, number: int, players: int) -> int:
    """Which of the bots has this place in this match."""
    return (place + number) % players
