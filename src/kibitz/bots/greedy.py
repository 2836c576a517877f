"""The bot that takes what looks best right now."""

from typing import Any, Final, final

from kibitz.bots.base import Bot, Sight
from kibitz.engine.actions import Minutes
from kibitz.engine.chance import Chance
from kibitz.engine.choices import Answers, Ask, RandomAsk, ScriptedAsk
from kibitz.engine.events import SILENT
from kibitz.engine.heuristic import Heuristic
from kibitz.engine.state import State

TRIALS: Final = 24


def payoffs(state: State[Any], heuristic: Heuristic[Any]) -> list[float]:
    """What each seat has won, or may expect to."""
    result = state.result
    return heuristic.evaluate(state) if result is None else result.payoffs


@final
class GreedyBot(Bot):
    """Follows the game's first suggestion. If it has none, tries some actions for one move."""

    def __init__(self, chance: Chance, heuristic: Heuristic[Any]) -> None:
        super().__init__(chance)
        self.heuristic: Final = heuristic
        self.ask: Final = ScriptedAsk([])

    def decide(self, sight: Sight) -> Ask:
        advice = self.heuristic.suggest(sight.glance(self.chance), sight.seat, self.chance, 1)
        return self.ask.restart(advice[0] if advice else self._look_ahead(sight))

    def _look_ahead(self, sight: Sight) -> Answers:
        best: Answers = []
        best_payoff = float("-inf")
        random = RandomAsk(self.chance)
        for _ in range(TRIALS):
            world = sight.imagine(self.chance)
            minutes = Minutes(random)
            world.apply(sight.seat, world.choose(sight.seat, minutes), self.chance, SILENT)
            payoff = payoffs(world, self.heuristic)[sight.seat]
            if payoff > best_payoff:
                best, best_payoff = list(minutes.answers.values()), payoff
        return best
