"""The bot that plays a solution."""

from collections.abc import Callable
from typing import Any, Final, final

from kibitz.bots.base import Bot, Sight
from kibitz.bots.expert.keys import position_key, view_key
from kibitz.bots.mcts import MctsBot
from kibitz.engine.actions import distinct_answers
from kibitz.engine.chance import Chance, SeededChance
from kibitz.engine.choices import Answers, Ask, ScriptedAsk
from kibitz.engine.events import SILENT
from kibitz.engine.state import next_seat

MOST_ACTIONS: Final = 2_000
"""Of one seat at one time."""
SIMULATIONS: Final = 500
"""Of the search that plays where the solution has nothing to say."""
FINENESS: Final = 2**24
PLAYOUTS: Final = 24
"""Shared among the actions that are left, when the solution's own is forbidden."""
LONGEST_PLAYOUT: Final = 200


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

    def decide_within(
        self, sight: Sight, allows: Callable[[Answers], bool], allowed: list[Answers]
    ) -> Answers:
        """A solution does not say what is second best, so each is played out, on the same dice."""
        actions, seed = allowed[: PLAYOUTS // 2], self.chance.below(FINENESS)
        if len(actions) == 1:
            return actions[0]
        won = [0.0] * len(actions)
        for playout in range(PLAYOUTS // len(actions)):
            for at, answers in enumerate(actions):
                won[at] += self._played_out(sight, answers, SeededChance(seed, playout))
        return actions[won.index(max(won))]

    def _played_out(self, sight: Sight, answers: Answers, dice: Chance) -> float:
        world, seat = sight.imagine(dice), sight.seat
        ask: Ask = ScriptedAsk(answers)
        for _ in range(LONGEST_PLAYOUT):
            world.apply(seat, world.choose(seat, ask), dice, SILENT)
            if (result := world.result) is not None:
                return result.payoffs[sight.seat]
            seat = next_seat(world, dice)
            ask = self.decide(Sight(world, seat))
        return 0.0
