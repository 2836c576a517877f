"""The bot that plays by a network: it tries its likeliest few actions one move ahead."""

from collections.abc import Callable
from typing import Any, Final

from kibitz.bots.base import Bot, Sight
from kibitz.bots.expert.judge import Judge
from kibitz.bots.expert.proposing import Proposal, Proposer, gumbel
from kibitz.bots.expert.weighing import Weigher, expected
from kibitz.engine.chance import Chance
from kibitz.engine.choices import Answers, Ask, RandomAsk, ScriptedAsk
from kibitz.engine.state import State

CANDIDATES: Final = 4
WAVERING: Final = 0.15
"""Noise on the merits of actions, in logits. With none, a game of no luck has only one match."""
ADVISED: Final = 3
RESTRICTED_BREADTH: Final = 12
"""Of its own actions, of the advised ones and of the given ones, when some are forbidden."""
ADVICE_ALONE: Final = 1e6
"""The deference of a network that has not learnt to do as well as the game's own advice."""
LEAST_PATIENCE: Final = 40
USUAL_STREAKS: Final = 4
"""After so many moves in a row, it may be putting off the end of its turn for ever."""
SHARPNESS: Final = 2.0
"""The logits of two actions differ by so much if their worths differ by the usual spread."""
TRUST_IF_EXACT: Final = 0.85
TRUST_IF_SAMPLED: Final = 0.5
"""In a trial, beside the network's first impression. One world and one roll may mislead."""


class LearntBot(Bot):
    """``judge`` runs the ``network``. ``noise`` makes its proposals a sample."""

    def __init__(self, chance: Chance, judge: Judge, network: Any, noise: float = 0.0) -> None:
        super().__init__(chance)
        self.judge: Final = judge
        self.spread: Final[float] = network.spread
        self.deference: Final[float] = network.deference
        self.proposer: Final = Proposer(judge, chance, noise)
        self.weigher: Final = Weigher(judge, chance)
        self.candidates = CANDIDATES if self.deference < ADVICE_ALONE else 0
        self.wavering = WAVERING
        self.patience: Final[float] = max(
            1.0 * LEAST_PATIENCE, USUAL_STREAKS * network.outline.streak
        )
        self.script: Final = ScriptedAsk([])

    def forget(self) -> None:
        self.judge.forget()

    def decide(self, sight: Sight) -> Ask:
        if sight.streak < self.patience:
            return self.think(sight)
        self.imagined = 0
        advice = self.judge.heuristic.suggest(sight.glance(self.chance), sight.seat, self.chance, 1)
        return self.script.restart(advice[0]) if advice else RandomAsk(self.chance)

    def think(self, sight: Sight) -> Ask:
        """Its decision, while its patience lasts."""
        world, seat = sight.imagine(self.chance), sight.seat
        proposals = self.propose(world, seat, self.candidates)
        self.imagined = 0
        if not self.is_worth_weighing(sight, world, len(proposals)):
            return self.script.restart(proposals[0].answers)
        return self.script.restart(self._weighed_best(sight, world, proposals))

    def decide_within(
        self, sight: Sight, allows: Callable[[Answers], bool], allowed: list[Answers]
    ) -> Answers:
        world, seat = sight.imagine(self.chance), sight.seat
        advice = self.judge.heuristic.suggest(world, seat, self.chance, RESTRICTED_BREADTH)
        advice = [list(each) for each in advice or [] if allows(list(each))][:ADVISED]
        found = self.proposer.propose(world, seat, RESTRICTED_BREADTH, advice)
        for answers in allowed[:RESTRICTED_BREADTH]:
            proposal = self.proposer.follow(world, answers)
            if proposal.answers not in [each.answers for each in found]:
                found.append(proposal)
        found = sorted([each for each in found if allows(each.answers)], key=_first_impression)
        if len(found) < 2:
            return found[0].answers if found else allowed[0]
        return self._weighed_best(sight, world, found[-CANDIDATES:])

    def _weighed_best(self, sight: Sight, world: State[Any], proposals: list[Proposal]) -> Answers:
        world.drop_memories()
        self.weigher.begin()
        trials = self.weigher.weigh(world, sight.seat, proposals, sight.sees_all())
        self.imagined = self.weigher.trials
        return self.settle(sight.seat, proposals, [expected(each) for each in trials]).answers

    def is_worth_weighing(self, sight: Sight, world: State[Any], actions: int) -> bool:
        """Whether to try so many proposed actions."""
        return actions > 1

    def propose(self, world: State[Any], seat: int, most: int) -> list[Proposal]:
        """The actions that are worth a try. With ``most`` 0, just the one that is advised."""
        advice = self.judge.heuristic.suggest(world, seat, self.chance, ADVISED if most else 1)
        if advice and not most:
            return [Proposal(list(advice[0]), [], [])]
        found = self.proposer.propose(world, seat, most, [list(each) for each in advice or []])
        for proposal in found:
            proposal.whim = self.wavering * gumbel(self.chance)
        return found

    def settle(
        self, seat: int, proposals: list[Proposal], prospects: list[list[float]]
    ) -> Proposal:
        """The one to take."""
        merits = self.merits(seat, proposals, prospects)
        return proposals[merits.index(max(merits))]

    def merits(
        self, seat: int, proposals: list[Proposal], prospects: list[list[float]]
    ) -> list[float]:
        """In logits."""
        trust = TRUST_IF_EXACT if self.weigher.is_exact else TRUST_IF_SAMPLED
        return [
            self.merit(proposal, self.judge.worth(prospects[at], seat), trust)
            for at, proposal in enumerate(proposals)
        ]

    def merit(self, proposal: Proposal, worth: float, trust: float) -> float:
        """That of an action that was found to have this worth."""
        found = trust * worth * SHARPNESS / self.spread + (1 - trust) * proposal.log
        return found + self.deference * proposal.is_advised + proposal.whim


def _first_impression(proposal: Proposal) -> tuple[bool, float]:
    return proposal.is_advised, proposal.log
