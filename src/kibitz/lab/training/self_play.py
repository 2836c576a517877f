"""Matches of the network against itself, and what each seat can learn from them."""

from typing import Any, Final, cast, final

from kibitz.bots.base import Bot, Sight
from kibitz.bots.expert.judge import Judge
from kibitz.bots.expert.learnt_bot import LearntBot
from kibitz.bots.expert.proposing import Proposal
from kibitz.bots.expert.reading import Reading
from kibitz.bots.payoffs import suggests
from kibitz.engine.chance import Chance, SeededChance
from kibitz.engine.choices import Ask, RandomAsk, ScriptedAsk
from kibitz.engine.events import SILENT
from kibitz.engine.state import PLAYER, State
from kibitz.lab.matches import MatchHooks, MatchRunner
from kibitz.lab.training.lessons import Lessons, Moment

CANDIDATES: Final = 5
WAVERING: Final = 0.35
WHIMS: Final = 40
"""One action in so many is any of those that were tried."""
BLUNDERS: Final = [0, 3, 10, 25]
"""In a hundred actions that get no thought, one of so many are random, and not advised."""
OPENING_SHARE: Final = 0.3
"""Every other match begins with up to this share of a usual one that gets no thought."""
MOST_NOTED: Final = 200_000
"""Tokens and things of one match. The rest of it gets no thought, so that memory is bounded."""
JUDGED_AT_ONCE: Final = 32
IMAGINING_STREAM: Final = 5


@final
class _Dabbler(Bot):
    """Plays without thinking: as the game advises, or at random."""

    def __init__(self, chance: Chance, judge: Judge) -> None:
        super().__init__(chance)
        self.heuristic: Final = judge.heuristic
        self.is_advised: Final = suggests(judge.heuristic)
        self.blunders = 0
        self.random: Final = RandomAsk(chance)
        self.script: Final = ScriptedAsk([])

    def decide(self, sight: Sight) -> Ask:
        if not self.is_advised or self.chance.below(100) < self.blunders:
            return self.random
        advice = self.heuristic.suggest(sight.glance(self.chance), sight.seat, self.chance, 1)
        return self.script.restart(advice[0]) if advice else self.random


@final
class _Pupil(LearntBot):
    """Plays every player's seat, a little loosely, and keeps what it weighed."""

    def __init__(self, chance: Chance, judge: Judge, network: Any) -> None:
        super().__init__(chance, judge, network, 1.0)
        self.candidates, self.wavering = CANDIDATES, WAVERING
        self.weighed: Moment | None = None
        self.dabbler: Final = _Dabbler(chance, judge)
        self.is_dabbling = False

    def decide(self, sight: Sight) -> Ask:
        self.weighed = None
        return self.dabbler.decide(sight) if self.is_dabbling else super().decide(sight)

    def is_worth_weighing(self, sight: Sight, world: State[Any], actions: int) -> bool:
        """Even a forced action is, if that may show how lucky its dice are."""
        if actions == 1 and sight.sees_all() and self.proposer.reading is None:
            self.proposer.reading = self.judge.read(world, sight.seat)
        return actions > 1 or sight.sees_all()

    def settle(
        self, seat: int, proposals: list[Proposal], prospects: list[list[float]]
    ) -> Proposal:
        self.weighed = moment = Moment(cast("Reading", self.proposer.reading))
        moment.proposals = proposals if len(proposals) > 1 else []
        moment.worths = [self.judge.worth(each, seat) for each in prospects]
        if self.weigher.is_exact:
            moment.best = prospects[moment.worths.index(max(moment.worths))]
        if self.chance.below(WHIMS) == 0:
            return self.chance.pick(proposals)
        return super().settle(seat, proposals, prospects)


@final
class SelfPlay(MatchHooks):
    """A state's target lies between what the next one promised and what came of that: TD(λ).

    :param foresight: that λ.
    :param stride: above 0, the matches are quick ones, and one state in so many is noted.
    """

    def __init__(
        self,
        runner: MatchRunner,
        judge: Judge,
        network: Any,
        lessons: Lessons,
        foresight: float,
        stride: int = 0,
    ) -> None:
        super().__init__(SILENT)
        self.judge: Final = judge
        self.foresight: Final = foresight
        self.lessons: Final = lessons
        self.chance: Final = SeededChance(0)
        self.runner: Final = runner
        self.pupil: Final = _Pupil(self.runner.bot_chance, judge, network)
        self.stride: Final = stride
        self.longest_opening: Final = int(OPENING_SHARE * network.outline.moves) + 1
        pupils: list[Bot] = [self.pupil] * len(runner.players)
        self.runner.players[:] = pupils
        self._opening = 0
        self._moments: list[Moment] = []
        self._mover = -1
        self._noted = 0

    def play(self, number: int) -> None:
        """Play a match, and add what it teaches to the lessons."""
        self.chance.restart(self.runner.seed, number, IMAGINING_STREAM)
        self._opening = self.chance.below(2) * self.chance.below(self.longest_opening + 1)
        self.pupil.is_dabbling = self.stride > 0 or self._opening > 0
        self.pupil.dabbler.blunders = self.chance.pick(BLUNDERS)
        outcome = self.runner.play(number, self)
        self.lessons.moves += outcome.moves
        self._look_back(self.judge.at_the_end(outcome.state))

    def begin(self, state: State[Any]) -> None:
        self._moments, self._mover, self._noted = [], -1, 0
        self.pupil.weighed = None
        self.judge.forget()

    def choose(self, state: State[Any], seat: int, ask: Ask) -> object:
        weighed, mover = self.pupil.weighed, self._mover
        viewer = mover if mover < 0 else self.judge.viewer_after(state, mover)
        if self._noted > MOST_NOTED:
            self.pupil.is_dabbling = True
        elif self.stride:
            if mover >= 0 and self.chance.below(self.stride) == 0:
                is_player = state.roster[seat] == PLAYER
                self._note(state, seat if is_player and self.chance.below(4) == 0 else viewer)
        elif self._opening:
            self._opening -= 1
            self.pupil.is_dabbling = self._opening > 0
        elif mover >= 0 and (viewer != seat or weighed is None):
            self._note(state, viewer)
        if weighed is not None:
            self._keep(state, weighed)
        self.pupil.weighed = None
        self._mover = seat if state.roster[seat] == PLAYER else -1
        return state.choose(seat, ask)

    def _note(self, state: State[Any], seat: int) -> None:
        world = Sight(state, seat).glance(self.chance)
        self._keep(state, Moment(self.judge.read(world, seat)))

    def _keep(self, state: State[Any], moment: Moment) -> None:
        if state.knows_all(moment.reading.viewer):
            moment.seats = [seat for seat in range(self.judge.seats) if state.knows_all(seat)]
        self._moments.append(moment)
        self._noted += len(moment.reading.tokens) + len(moment.reading.things)

    def _look_back(self, ending: list[float]) -> None:
        """Luck that could be measured, and any whim, is taken out of what came of a state."""
        seats, moments = self.judge.seats, self._moments
        for first in range(0, len(moments), JUDGED_AT_ONCE):
            readings = [each.reading for each in moments[first : first + JUDGED_AT_ONCE]]
            for at, promise in enumerate(self.judge.prospects(readings), first):
                moments[at].promise = promise
        later = ending
        # By seat: what its next moment promised, and that one's target, less the luck between.
        promised, reached = [ending] * seats, [ending] * seats
        for at in range(len(moments) - 1, -1, -1):
            moment = moments[at]
            seat, best = moment.reading.viewer, moment.best
            if best is not None:
                luck = _less(later, best)
                promised = [_less(each, luck) for each in promised]
                reached = [_less(each, luck) for each in reached]
            target = [
                each + self.foresight * (reached[seat][n] - each)
                for n, each in enumerate(promised[seat])
            ]
            turned = [
                target[half + (seat + n) % seats] for half in (0, seats) for n in range(seats)
            ]
            self.lessons.add(moment, turned)
            later = moment.promise
            for each in moment.seats:
                promised[each], reached[each] = later, target


def _less(figures: list[float], others: list[float]) -> list[float]:
    return [each - others[at] for at, each in enumerate(figures)]
