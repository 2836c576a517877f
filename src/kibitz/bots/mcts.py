"""Information-set Monte Carlo tree search: each simulation plays in a freshly imagined world."""

from time import monotonic
from typing import Any, Final, final

from kibitz.bots.base import Bot, Sight
from kibitz.bots.descents import AdvisedDescent, Descent, FieldDescent
from kibitz.bots.garbage import seldom_collecting
from kibitz.bots.payoffs import payoffs
from kibitz.engine.chance import Chance
from kibitz.engine.choices import Ask, RandomAsk, ScriptedAsk
from kibitz.engine.events import SILENT
from kibitz.engine.heuristic import Heuristic
from kibitz.engine.state import State, next_seat

LONGEST_PLAYOUT: Final = 10_000
MOST_UNFINISHED: Final = 4
"""A search gives up playing to the end after so many playouts in a row that did not get there."""
RETRY_EVERY: Final = 64
"""It tries again at one decision in so many."""


@final
class MctsBot(Bot):
    """Runs a fixed number of simulations, or as many as fit in ``seconds``."""

    def __init__(
        self, chance: Chance, heuristic: Heuristic[Any], simulations: int, seconds: float | None
    ) -> None:
        super().__init__(chance)
        self.heuristic: Final = heuristic
        self.simulations: Final = simulations
        self.seconds: Final = seconds
        self.playout: Final = LONGEST_PLAYOUT if heuristic.playout is None else heuristic.playout
        self.random: Final = RandomAsk(chance)
        self.decisions = 0
        self.tries_left = MOST_UNFINISHED
        self.last_descent: Descent | None = None

    def forget(self) -> None:
        self.decisions, self.tries_left = 0, MOST_UNFINISHED

    def decide(self, sight: Sight) -> Ask:
        self.imagined = 0
        self.decisions += 1
        if self.tries_left == 0 and self.decisions % RETRY_EVERY == 0:
            self.tries_left = 1
        descent: Descent
        if self.heuristic.breadth:
            advice = self.heuristic.suggest(sight.glance(self.chance), sight.seat, self.chance, 2)
            if len(advice) == 1:
                return ScriptedAsk(advice[0])
            descent = AdvisedDescent(self.heuristic, self.chance)
        else:
            descent = FieldDescent(self.heuristic, self.chance)
        with seldom_collecting():
            self._search(descent, sight)
        return descent.best_action(sight.seat)

    def _search(self, descent: Descent, sight: Sight) -> None:
        deadline = None if self.seconds is None else monotonic() + self.seconds
        if self.last_descent is not None:
            self.last_descent.drop_tree()
        self.last_descent = descent
        for _ in range(self.simulations):
            self._simulate(descent, sight.imagine(self.chance), sight.seat)
            if deadline is not None and monotonic() > deadline:
                break

    def _simulate(self, descent: Descent, world: State[Any], seat: int) -> None:
        chance = self.chance
        world.drop_memories()
        descent.restart()
        moves = 0
        while True:
            world.apply(seat, descent.choose(world, seat), chance, SILENT)
            moves += 1
            if descent.node.visits == 0 or descent.node is descent.root or world.result is not None:
                break
            seat = next_seat(world, chance)
        for _ in range(self.playout if self.tries_left else 0):
            if world.result is not None:
                break
            seat = next_seat(world, chance)
            world.apply(seat, world.choose(seat, self.random), chance, SILENT)
            moves += 1
        if self.tries_left and self.playout >= LONGEST_PLAYOUT:
            self.tries_left = self.tries_left - 1 if world.result is None else MOST_UNFINISHED
        self.imagined += moves
        descent.credit(payoffs(world, self.heuristic))
