"""Trying some actions one move ahead, on the same dice."""

from typing import Any, Final, final

from kibitz.bots.dice import STRIDES, BranchingDice, CountedDice, SpreadDice
from kibitz.bots.expert.judge import Judge
from kibitz.bots.expert.proposing import Proposal
from kibitz.bots.expert.reading import Reading
from kibitz.engine.chance import Chance
from kibitz.engine.choices import Answers, RandomAsk, ScriptedAsk
from kibitz.engine.events import SILENT
from kibitz.engine.parts.flow import Flow
from kibitz.engine.state import State

MOST_BRANCHES: Final = 6
SAMPLES: Final = 2
"""Of an action whose dice have more branches, where they are all that is uncertain."""


@final
class Trial:
    """A state that may follow an action, and the share of all those that it stands for."""

    def __init__(self, state: State[Any], share: float) -> None:
        self.state: Final = state
        self.share: Final = share
        self.prospects: list[float] = []


@final
class Weigher:
    """``trials`` counts the moves that it has tried."""

    def __init__(self, judge: Judge, chance: Chance) -> None:
        self.judge: Final = judge
        self.chance: Final = chance
        self.script: Final = ScriptedAsk([])
        self.trials = 0
        self.is_exact = True
        """Whether the last weighing left nothing to luck."""
        self._dice = SpreadDice(STRIDES, chance)
        self._samples = 0

    def begin(self) -> None:
        """Another decision. The dice of its weighings spread out evenly."""
        self._dice, self._samples, self.trials = SpreadDice(STRIDES, self.chance), 0, 0

    def weigh(
        self, world: State[Any], seat: int, proposals: list[Proposal], sees_all: bool
    ) -> list[list[Trial]]:
        """What may follow each action. The world is the weigher's to change."""
        self.is_exact = not self._let_others_choose(world, seat) and sees_all
        found: list[list[Trial]] = []
        for proposal in proposals:
            if sees_all:
                found.append(self._branches(world, seat, proposal.answers))
            else:
                dice = self._dice.restart(self._samples)
                found.append([Trial(self._after(world, seat, proposal.answers, dice), 1.0)])
        self._samples += SAMPLES if sees_all else 1
        judge, unfinished, readings = self.judge, list[Trial](), list[Reading]()
        for trials in found:
            for trial in trials:
                state = trial.state
                if state.result is None:
                    unfinished.append(trial)
                    readings.append(judge.read(state, judge.viewer_after(state, seat)))
                else:
                    trial.prospects = judge.at_the_end(state)
        for at, prospects in enumerate(judge.prospects(readings) if readings else []):
            unfinished[at].prospects = prospects
        return found

    def _let_others_choose(self, world: State[Any], seat: int) -> bool:
        """A sealed choice shows its effect only once all are in."""
        if not isinstance(world, Flow):
            return False
        others = [each for each in world.acting() if each != seat]
        for other in others:
            world.apply(other, world.choose(other, RandomAsk(self.chance)), self.chance, SILENT)
        return bool(others)

    def _branches(self, world: State[Any], seat: int, answers: Answers) -> list[Trial]:
        counted = CountedDice(self._dice.restart(self._samples))
        after = self._after(world, seat, answers, counted)
        if counted.draws == 0:
            return [Trial(after, 1.0)]
        if counted.ways <= MOST_BRANCHES:
            branch, found = BranchingDice(MOST_BRANCHES, self.chance), list[Trial]()
            while len(found) < MOST_BRANCHES and branch.width <= MOST_BRANCHES:
                state = self._after(world, seat, answers, branch)
                found.append(Trial(state, branch.likelihood))
                if branch.width <= MOST_BRANCHES and not branch.advance():
                    return found
        self.is_exact = False
        found = [Trial(after, 1 / SAMPLES)]
        for sample in range(1, SAMPLES):
            dice = self._dice.restart(self._samples + sample)
            found.append(Trial(self._after(world, seat, answers, dice), 1 / SAMPLES))
        return found

    def _after(self, world: State[Any], seat: int, answers: Answers, dice: Chance) -> State[Any]:
        self.trials += 1
        after = world.clone()
        after.apply(seat, after.choose(seat, self.script.restart(answers)), dice, SILENT)
        return after


def expected(trials: list[Trial]) -> list[float]:
    """The prospects of an action."""
    if len(trials) == 1:
        return trials[0].prospects
    total = [0.0] * len(trials[0].prospects)
    for trial in trials:
        for at, each in enumerate(trial.prospects):
            total[at] += trial.share * each
    return total
