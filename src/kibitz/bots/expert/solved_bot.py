"""The bot that plays a solution."""

from typing import Any, Final, final

from kibitz.bots.base import Bot, Sight
from kibitz.bots.expert.keys import position_key, view_key
from kibitz.bots.mcts import MctsBot
from kibitz.engine.actions import distinct_answers
from kibitz.engine.chance import Chance
from kibitz.engine.choices import Ask, ScriptedAsk

MOST_ACTIONS: Final = 2_000
"""Of one seat at one time."""
SIMULATIONS: Final = 500
"""Of the search that plays where the solution has nothing to say."""
FINENESS: Final = 2**24


@final
class SolvedBot(Bot):
    """With no trail, it plays as it would on average with the same view."""

    def __init__(self, chance: Chance, solution: Any) -> None:
        super().__init__(chance)
        self.solution, self.wants_a_trail = solution, solution.secrets

    def decide(self, sight: Sight) -> Ask:
        world, seat = sight.glance(self.chance), sight.seat
        actions = distinct_answers(world, seat, MOST_ACTIONS) or []
        if not self.solution.secrets:
            chances = self.solution.at(position_key(world, seat))
        elif not (chances := self.solution.at(sight.trail or b"")):
            chances = self.solution.at(view_key(world, seat, actions))
        if len(chances) != len(actions) or not actions:  # as after a resignation
            return MctsBot(self.chance, world.game.heuristic(), SIMULATIONS, None).decide(sight)
        left = (self.chance.below(FINENESS) + 0.5) / FINENESS * sum(chances)
        for answers, likelihood in zip(actions, chances, strict=True):
            left -= likelihood
            if left < 0:
                return ScriptedAsk(answers)
        return ScriptedAsk(actions[chances.index(max(chances))])
