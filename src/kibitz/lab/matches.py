"""Playing a simulation's matches. Each depends only on the seed and its own number."""

from collections.abc import Callable, Mapping
from typing import Any, Final, final

from kibitz.bots.base import Bot, RandomBot, Sight
from kibitz.bots.expert.keys import first_trails, longer_trails
from kibitz.bots.payoffs import won
from kibitz.bots.specs import REFEREE_BOT, make_bot, make_player
from kibitz.engine.actions import RecordingAsk
from kibitz.engine.chance import Chance, SeededChance
from kibitz.engine.choices import Answers, Ask, ScriptedAsk
from kibitz.engine.events import SILENT, Log
from kibitz.engine.game import Game
from kibitz.engine.lineups import Lineups
from kibitz.engine.state import REFEREE, Result, State, next_seat
from kibitz.errors import GameError
from kibitz.lab.stalemates import StalemateDetector

DICE_STREAM: Final = 0
BOT_STREAM: Final = 1
SEATING_STREAM: Final = 4

Director = Callable[[State[Any], Bot, Sight], Ask]
"""Has the say in place of each seat's bot, which it may ask."""


@final
class Outcome:
    """How one match went. A state with no result is a stalemate, in which nobody wins anything.

    :param bots: who had each of the players' seats. The first of those is ``first``.
    """

    def __init__(
        self, number: int, state: State[Any], moves: int, first: int, bots: list[str]
    ) -> None:
        result = state.result
        self.number: Final = number
        self.state: Final = state
        self.stalemate: Final = result is None
        self.result: Final = result or Result("stalemate", [], [0.0] * len(state.roster))
        self.moves: Final = moves
        self.first_player: Final = first
        self.bots: Final = bots
        self.metrics: Final[dict[str, int | bool]] = {} if result is None else state.metrics()
        self.payoffs: Final = won(self.result, state.game.cooperative)
        _check_metrics(self.metrics)


class MatchHooks:
    """Follows matches move by move, and changes nothing in them."""

    def __init__(self, log: Log) -> None:
        self.log = log

    def begin(self, state: State[Any]) -> None:
        """A match is set up."""

    def choose(self, state: State[Any], seat: int, ask: Ask) -> object:
        """Have the seat choose its action, and return it."""
        return state.choose(seat, ask)


@final
class MatchRunner:
    """Has bots play a game. Where they differ, they play each line-up once from every place.

    :param lineup_seed: deals the factions, if ``seed`` is not to.
    :param expert: the file that ``expert`` bots play.
    """

    def __init__(
        self,
        game: Game[Any, Any],
        bots: list[str],
        seed: int,
        lineup_seed: int | None = None,
        expert: bytes | None = None,
    ) -> None:
        self.game: Final = game
        self.seed: Final = seed
        self.first_player: Final = 1 if game.refereed else 0
        self.roster: Final = game.roster(self.first_player + len(bots))
        self.dice: Final = SeededChance(seed)
        self.bot_chance: Final = SeededChance(seed)
        heuristic = game.heuristic()
        self.specs: Final = bots
        self.players: Final = [make_player(spec, game, self.bot_chance, expert) for spec in bots]
        self.keeps_trails: Final = any(bot.wants_a_trail for bot in self.players)
        self.referee: Final = make_bot(REFEREE_BOT, heuristic, self.bot_chance)
        self.computer: Final = make_bot(game.computer_bot(), heuristic, self.bot_chance)
        self.rotations: Final = len(bots) if len(set(bots)) > 1 else 1
        self.most_moves = game.most_moves()
        self.forgets_pack_secrets = False
        self.director: Director | None = None
        self.picks: Final = list(game.faction_picks())
        self.lineups: Lineups | None = None
        self.game_deals: Final = type(game).lineup is not Game.lineup
        if self.picks and not self.game_deals:
            dealing = seed if lineup_seed is None else lineup_seed
            self.lineups = Lineups(len(self.picks), len(bots), game.factions_repeat(), dealing)

    def play(self, number: int, hooks: MatchHooks | None = None) -> Outcome:
        """Play the match with this number."""
        dice, log = self.dice, SILENT if hooks is None else hooks.log
        if self.keeps_trails and not log.on:
            log = Log()
        heard = len(log.events)
        dice.restart(self.seed, number, DICE_STREAM)
        self.bot_chance.restart(self.seed, number, BOT_STREAM)
        state = self.game.start(self.roster, dice, log)
        if self.forgets_pack_secrets:
            state = without_pack_secrets(state, dice)
        trails = first_trails(state, log.events[heard:]) if self.keeps_trails else None
        seats = range(len(state.roster))
        seating = self._seating(number)
        bots = [self._bot(state, seat, seating) for seat in seats]
        for bot in bots:
            bot.forget()
        if hooks is not None:
            hooks.begin(state)
        elif all(isinstance(bot, RandomBot) for bot in bots):
            state.drop_memories()
        sights = [Sight(state, seat) for seat in seats]
        openings = self._openings(number)
        detector = StalemateDetector(self.roster, self.most_moves, number)
        director, moves, imagined, last_seat, streak = self.director, 0, 0, -1, 0
        while state.result is None:
            if moves and detector.is_stalemate(state, moves, imagined):
                break
            seat, imagined = next_seat(state, dice), 0
            streak, last_seat = streak + 1 if seat == last_seat else 0, seat
            if openings and seat in openings:
                ask: Ask = ScriptedAsk(openings.pop(seat))
            else:
                mover = bots[seat]
                sight = sights[seat]
                if trails is not None:
                    sight.trail = trails[seat]
                sight.streak = streak
                ask = mover.decide(sight) if director is None else director(state, mover, sight)
                imagined = mover.imagined
            if trails is None:
                action = (
                    state.choose(seat, ask) if hooks is None else hooks.choose(state, seat, ask)
                )
                state.apply(seat, action, dice, log)
            else:
                trails = self._move_on_trails(
                    trails, state, seat, ask, hooks or MatchHooks(log), log
                )
            moves += 1
        return Outcome(number, state, moves, self.first_player, [self.specs[at] for at in seating])

    def _move_on_trails(
        self,
        trails: list[bytes],
        state: State[Any],
        seat: int,
        ask: Ask,
        hooks: MatchHooks,
        log: Log,
    ) -> list[bytes]:
        recording = RecordingAsk(ask)
        action = hooks.choose(state, seat, recording)
        heard = len(log.events)
        state.apply(seat, action, self.dice, log)
        return longer_trails(trails, seat, recording.action(), log.events[heard:], state)

    def _seating(self, number: int) -> list[int]:
        """The bots move one place along with each match.

        With three or more, each line-up has its own order, or one bot would always follow another.
        """
        players = len(self.players)
        order = list(range(players))
        if self.rotations > 2 and number >= players:
            SeededChance(0, number // players, SEATING_STREAM).shuffle(order)
        return [order[(place + number) % players] for place in range(players)]

    def _bot(self, state: State[Any], seat: int, seating: list[int]) -> Bot:
        if seat >= len(self.roster):
            return self.computer
        if state.roster[seat] == REFEREE:
            return self.referee
        return self.players[seating[seat - self.first_player]]

    def _openings(self, number: int) -> dict[int, Answers]:
        lineup: list[Answers] = []
        if self.game_deals:
            lineup = list(self.game.lineup(number // self.rotations, len(self.players)))
        elif self.lineups is not None:
            lineup = [self.picks[each] for each in self.lineups.at(number // self.rotations)]
        return {self.first_player + place: answers for place, answers in enumerate(lineup)}


def without_pack_secrets(state: State[Any], chance: Chance) -> State[Any]:
    """A new match, in which those of the pack's hidden values that no player sees are made up."""
    return state if state.game.stand_ins is None else state.resample(state.players()[0], chance)


def _check_metrics(metrics: Mapping[str, object]) -> None:
    for name, value in metrics.items():
        if not isinstance(value, int):
            raise GameError(f'The metric "{name}" is {value!r}. Make it a whole number or a bool.')
