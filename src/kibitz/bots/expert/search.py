"""A search on top of a network. Each simulation weighs the likeliest actions of one more state.

It grows a tree only while each action's outcomes can be listed. To choose among sampled ones would
be to play as if it knew the dice and the secrets, which rewards putting things off. Where those
count, it tries the same few actions in many worlds, and averages.
"""

from math import exp, sqrt
from time import monotonic
from typing import Any, Final, final

from kibitz.bots.base import Sight
from kibitz.bots.expert.judge import Judge
from kibitz.bots.expert.learnt_bot import LearntBot
from kibitz.bots.expert.proposing import Proposal
from kibitz.bots.expert.weighing import Trial, expected
from kibitz.bots.garbage import seldom_collecting
from kibitz.engine.chance import Chance
from kibitz.engine.choices import Ask
from kibitz.engine.state import PLAYER, State, next_seat

FIRST_BREADTH: Final = 10
BREADTH: Final = 7
CUTS: Final = (8, 20, 48)
"""After so many worlds, the worse actions drop out."""
FEWEST_KEPT: Final = 3
CURIOSITY: Final = 3.0
"""In usual spreads."""
SOFTENING: Final = 0.5
"""The network is surer of its first impressions than a search should be."""
GREED: Final = 0.6
"""A state is worth this share of its best action. The rest is an average over its simulations."""
TRUST: Final = 0.875
"""In a tree, beside the network's first impression."""
DOUBT: Final = 4.0
"""In logits: what the worth of an action that was never looked into may well be out by."""


@final
class _Node:
    def __init__(self, trial: Trial) -> None:
        self.trial: Final = trial
        self.prospects = trial.prospects
        self.is_settled = trial.state.result is not None
        """Whether no simulation can change its prospects."""
        self.seat = 0
        self.visits = 0
        self.branches: list[_Branch] = []


@final
class _Branch:
    def __init__(self, trials: list[Trial], prior: float) -> None:
        self.nodes: Final = [_Node(each) for each in trials]
        self.prior: Final = prior
        self.visits = 0
        self.prospects: list[float] = []
        self.is_settled = False
        self.sum_up()

    def sum_up(self) -> None:
        nodes = self.nodes
        self.is_settled = all(node.is_settled for node in nodes)
        self.prospects = nodes[0].prospects
        if len(nodes) > 1:
            self.prospects = [0.0] * len(self.prospects)
            for node in nodes:
                _add(self.prospects, node.prospects, node.trial.share)

    def least_visited(self) -> _Node:
        """Beside its share."""
        found, most = self.nodes[0], -1.0
        for node in self.nodes:
            if not node.is_settled and node.trial.share / (1 + node.visits) > most:
                found, most = node, node.trial.share / (1 + node.visits)
        return found


@final
class SearchingBot(LearntBot):
    """Runs so many simulations, or as many as fit in ``seconds``."""

    def __init__(
        self, chance: Chance, judge: Judge, network: Any, simulations: int, seconds: float | None
    ) -> None:
        super().__init__(chance, judge, network)
        self.simulations: Final = simulations
        self.seconds: Final = seconds
        self._deadline = 0.0
        self._left = 0

    def think(self, sight: Sight) -> Ask:
        seconds, seat = self.seconds, sight.seat
        self._deadline = 0.0 if seconds is None else monotonic() + seconds
        self._left = self.simulations
        self.weigher.begin()
        world = sight.imagine(self.chance)
        proposals = self.propose(world, seat, FIRST_BREADTH)
        if len(proposals) > 1:
            with seldom_collecting():
                proposals = [self._best(sight, world, proposals)]
        self.imagined = self.weigher.trials
        return self.script.restart(proposals[0].answers)

    def _best(self, sight: Sight, world: State[Any], proposals: list[Proposal]) -> Proposal:
        world.drop_memories()
        root = _Node(Trial(world, 1.0))
        self._grow(root, sight.seat, proposals, sight.sees_all())
        if not self.weigher.is_exact:
            return self._best_on_average(sight, proposals, root)
        while self._may_go_on() and not root.is_settled:
            self._simulate(root)
        merits = []
        for at, branch in enumerate(root.branches):
            merit = self.merit(proposals[at], self.judge.worth(branch.prospects, root.seat), TRUST)
            merits.append(merit if branch.is_settled else merit - DOUBT / sqrt(1 + branch.visits))
        return proposals[merits.index(max(merits))]

    def _best_on_average(self, sight: Sight, proposals: list[Proposal], first: _Node) -> Proposal:
        """The more worlds it has seen, the less a first impression counts."""
        seat, worlds = sight.seat, 1
        totals = [self.judge.worth(each.prospects, seat) for each in first.branches]
        while self._may_go_on():
            if worlds in CUTS:
                ranked = self._ranked(proposals, totals, worlds)
                kept = ranked[: max(FEWEST_KEPT, (len(ranked) + 1) // 2)]
                proposals, totals = [proposals[at] for at in kept], [totals[at] for at in kept]
            world = sight.imagine(self.chance)
            world.drop_memories()
            for at, trials in enumerate(
                self.weigher.weigh(world, seat, proposals, sight.sees_all())
            ):
                totals[at] += self.judge.worth(expected(trials), seat)
            worlds += 1
            self._left -= 1
        return proposals[self._ranked(proposals, totals, worlds)[0]]

    def _ranked(self, proposals: list[Proposal], totals: list[float], worlds: int) -> list[int]:
        trust = 1 - 0.5 / (worlds + 3)
        merits = [self.merit(each, totals[at] / worlds, trust) for at, each in enumerate(proposals)]
        return [at for _, at in sorted([(-merit, at) for at, merit in enumerate(merits)])]

    def _may_go_on(self) -> bool:
        return self._left > 0 and (self.seconds is None or monotonic() < self._deadline)

    def _simulate(self, node: _Node) -> None:
        line: list[tuple[_Node, _Branch]] = []
        while node.branches and not node.is_settled:
            line.append((node, self._most_promising(node)))
            node = line[-1][1].least_visited()
        if node.is_settled:
            self._left -= 1
            return
        world = node.trial.state  # no other node has it
        seat = next_seat(world, self.chance)
        breadth = BREADTH if world.roster[seat] == PLAYER else 0
        self._grow(node, seat, self.propose(world, seat, breadth), world.knows_all(seat))
        if not self.weigher.is_exact:
            node.branches, node.prospects, node.is_settled = [], node.trial.prospects, True
        while line:
            node, branch = line.pop()
            branch.visits += 1
            branch.sum_up()
            self._sum_up(node)

    def _grow(self, node: _Node, seat: int, proposals: list[Proposal], sure: bool) -> None:
        self._left -= 1
        node.seat, trials = seat, self.weigher.weigh(node.trial.state, seat, proposals, sure)
        logits = [each.log + self.deference * each.is_advised for each in proposals]
        highest = max(logits)
        weights = [exp(SOFTENING * (each - highest)) for each in logits]
        total = sum(weights, 0.0)
        node.branches = [_Branch(trials[at], each / total) for at, each in enumerate(weights)]
        self._sum_up(node)

    def _sum_up(self, node: _Node) -> None:
        seat, best, highest, visits = node.seat, node.branches[0], -1.0, 0
        node.is_settled = True
        for branch in node.branches:
            worth = self.judge.worth(branch.prospects, seat)
            if worth > highest:
                best, highest = branch, worth
            visits += branch.visits
            node.is_settled = node.is_settled and branch.is_settled
        node.visits += 1
        node.is_settled = node.is_settled or (best.is_settled and best.prospects[seat] == 1)
        node.prospects = best.prospects
        if visits and not node.is_settled:
            node.prospects = [GREED * each for each in best.prospects]
            for branch in node.branches:
                if branch.visits:
                    counted = best if branch.is_settled else branch
                    share = (1 - GREED) * branch.visits / visits
                    _add(node.prospects, counted.prospects, share)

    def _most_promising(self, node: _Node) -> _Branch:
        urge = CURIOSITY * self.spread * sqrt(node.visits)
        best, highest = node.branches[0], -1.0
        for branch in node.branches:
            if not branch.is_settled:
                score = self.judge.worth(branch.prospects, node.seat)
                score += urge * branch.prior / (1 + branch.visits)
                if score > highest:
                    best, highest = branch, score
        return best


def _add(total: list[float], figures: list[float], share: float) -> None:
    for at in range(len(total)):
        total[at] += share * figures[at]
