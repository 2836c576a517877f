"""Playing a simulation's matches. Each depends only on the seed and its own number."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final, final

from kibitz.bots.base import Bot, RandomBot, Sight
from kibitz.bots.specs import make_bot
from kibitz.engine.chance import SeededChance
from kibitz.engine.choices import Answers, ScriptedAsk
from kibitz.engine.errors import GameError
from kibitz.engine.events import SILENT
from kibitz.engine.state import REFEREE, State, next_seat
from kibitz.lab.tally import Tally, Totals

if TYPE_CHECKING:
    from kibitz.engine.game import Game

MOST_MOVES: Final = 1_000_000
DICE_STREAM: Final = 0
BOT_STREAM: Final = 1
REFEREE_BOT: Final = "greedy"


def play_matches(game: Game[Any, Any], bots: list[str], seed: int, first: int, end: int) -> Totals:
    """Play the matches numbered from ``first`` up to ``end``."""
    room = _Room(game, bots, seed)
    for number in range(first, end):
        try:
            room.play(number)
        except Exception as error:
            raise GameError(f"Match {number} of seed {seed} failed: {error!r}") from error
    return room.tally.totals(bots)


@final
class _Room:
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
        self.tally: Final = Tally(len(bots))

    def play(self, number: int) -> None:
        dice = self.dice
        dice.restart(self.seed, number, DICE_STREAM)
        self.thoughts.restart(self.seed, number, BOT_STREAM)
        state = self.game.start(self.roster, dice, SILENT)
        seats = range(len(state.roster))
        bots = [self._bot(state, seat, number) for seat in seats]
        if all(isinstance(bot, RandomBot) for bot in bots):
            state.drop_memories()
        sights = [Sight(state, seat) for seat in seats]
        openings = self._openings(number)
        moves = 0
        while (result := state.result) is None:
            seat = next_seat(state, dice)
            if openings and seat in openings:
                action = state.choose(seat, ScriptedAsk(openings.pop(seat)))
            else:
                action = state.choose(seat, bots[seat].decide(sights[seat]))
            state.apply(seat, action, dice, SILENT)
            moves += 1
            if moves == MOST_MOVES:
                raise GameError(f"It had not ended after {MOST_MOVES:,} moves.")
        self.tally.count_match(result, moves)
        if metrics := state.metrics():
            self.tally.count_metrics(metrics)
        for place in range(len(self.players)):
            seat = self.first_player + place
            bot = self._rotation(place, number)
            self.tally.count_player(place, bot, state.faction(seat), result.payoffs[seat])

    def _rotation(self, place: int, number: int) -> int:
        return (place + number) % len(self.players)

    def _bot(self, state: State[Any], seat: int, number: int) -> Bot:
        if seat >= len(self.roster):
            return self.computer
        if state.roster[seat] == REFEREE:
            return self.referee
        return self.players[self._rotation(seat - self.first_player, number)]

    def _openings(self, number: int) -> dict[int, Answers]:
        """Each lineup is played once in every rotation of the bots."""
        players = len(self.players)
        lineup = self.game.lineup(number // players, players)
        return {self.first_player + place: answers for place, answers in enumerate(lineup)}
