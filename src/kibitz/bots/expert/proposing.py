"""Finding a seat's likeliest actions field by field, so that they are never all listed."""

from math import exp, log
from typing import Any, Final, final

from kibitz.bots.expert.answers import read_answer
from kibitz.bots.expert.judge import Judge
from kibitz.bots.expert.reading import Reading
from kibitz.bots.expert.tokens import Slot
from kibitz.engine.chance import Chance
from kibitz.engine.choices import Answers, Ask, Field
from kibitz.engine.state import State

NUMBERS_TRIED: Final = 16
FINENESS: Final = 2**24
HOPELESS: Final = 7.0
"""An action is not proposed if its logit is so far behind the best."""


@final
class Fork:
    """A question with more than one answer, as it comes up after certain earlier answers."""

    def __init__(
        self, name: str, values: list[object], rows: list[list[int]], context: list[int]
    ) -> None:
        self.name: Final = name
        self.values: Final = values
        self.rows: Final = rows
        """The tokens of each answer."""
        self.context: Final = context
        """Those of the earlier answers."""
        self.logs: list[float] = []
        """How likely the network is to give each."""
        self.ranks: list[float] = []
        """The same, with any noise."""
        self.next: Final[dict[int, Fork]] = {}


@final
class Proposal:
    """A whole action, and the way to it: which answer was taken at each fork."""

    def __init__(self, answers: Answers, forks: list[Fork], picks: list[int]) -> None:
        self.answers: Final = answers
        self.forks: Final = forks
        self.picks: Final = picks
        self.log: Final = sum([fork.logs[at] for fork, at in zip(forks, picks, strict=True)], 0.0)
        self.is_advised = False
        self.whim = 0.0


def gumbel(chance: Chance) -> float:
    """Noise such that the highest of some noisy logits is a fair sample."""
    return -log(-log((chance.below(FINENESS) + 0.5) / FINENESS))


@final
class Proposer(Ask):
    """Runs ``choose`` once for each action: along a given way, and from there by the best answers.

    :param noise: from 0 for the likeliest actions, to 1 for a fair sample of them.
    """

    def __init__(self, judge: Judge, chance: Chance, noise: float) -> None:
        super().__init__()
        self.judge: Final = judge
        self.reader: Final = judge.reader
        self.chance: Final = chance
        self.noise: Final = noise
        self.seat = 0
        self.reading: Reading | None = None
        """That of the state, unless its action was forced."""
        self._world: State[Any] | None = None
        self._background: Any = None
        self._advice: list[Answers] = []
        self._root: Fork | None = None
        self._untried: list[tuple[float, list[int]]] = []
        self._way: list[int] = []
        self._script: Answers | None = None
        self._answers: Answers = []
        self._names: list[str] = []
        self._forks: list[Fork] = []
        self._picks: list[int] = []
        self._taken: list[object] = []

    def propose(
        self, world: State[Any], seat: int, most: int, advice: list[Answers]
    ) -> list[Proposal]:
        """The advised actions, and up to ``most`` of the network's own, the likeliest first."""
        self._world, self.seat, self._advice = world, seat, advice
        self._root, self._untried, self.reading = None, [], None
        found = [self._run(world, [], None)]
        best = _rank_of(found[0].forks, found[0].picks)
        for _ in range(2 * most):
            if len(found) >= most or not self._untried:
                break
            untried = max(self._untried)
            self._untried.remove(untried)
            if untried[0] < best - HOPELESS:
                break
            proposal = self._run(world, untried[1], None)
            if proposal.answers not in [each.answers for each in found]:
                found.append(proposal)
        for answers in advice if found[0].forks else []:
            if answers not in [each.answers for each in found]:
                found.append(self._run(world, [], answers))
        for each in found:
            each.is_advised = bool(advice) and each.answers == advice[0]
        return found

    def follow(self, world: State[Any], answers: Answers) -> Proposal:
        """After ``propose``: another action, or the nearest to it that it would consider."""
        return self._run(world, [], answers)

    def _run(self, world: State[Any], way: list[int], script: Answers | None) -> Proposal:
        self._way, self._script = way, script
        self._answers, self._names, self._forks, self._picks = [], [], [], []
        world.choose(self.seat, self)
        return Proposal(self._answers, self._forks, self._picks)

    def answer_one(self, field: Field[Any]) -> object:
        if field.count == 1:
            return self._answered(field.name, field.values[0])
        fork = self._known_fork()
        if fork is None or fork.name != field.name:  # all that it offers may be copies
            values = list(dict.fromkeys(field.offered()))
            if len(values) == 1:
                return self._answered(field.name, values[0])
            seldom = field.values[field.count - field.rare : field.count]
            fork = self._new_fork(field.name, values, seldom, False)
        return self._answered(field.name, self._pick(fork, self._scripted()))

    def answer_number(self, name: str, low: int, high: int, step: int) -> int:
        answer: Any = low
        if high > low:
            fork = self._known_fork()
            if fork is None:
                steps = (high - low) // step
                gaps = min(steps, NUMBERS_TRIED - 1)
                numbers: list[object] = [low + step * (steps * n // gaps) for n in range(gaps + 1)]
                numbers += [each for each in self._advised() if each not in numbers]
                fork = self._new_fork(name, numbers, [], True)
            answer = self._pick(fork, self._scripted())
        self._answered(name, answer)
        return int(answer)

    def answer_some(self, field: Field[Any], least: int, most: int) -> list[object]:
        """One value at a time, each from those after the last; None stands for taking no more."""
        left, script = field.offered(), self._scripted()
        wanted = sorted(script, key=left.index) if isinstance(script, list) else []
        self._taken = taken = list[object]()
        while len(taken) < most and left:
            values = list(dict.fromkeys(left[: len(left) + 1 - max(1, least - len(taken))]))
            values += [None] * (len(taken) >= least)
            value = values[0]
            if len(values) > 1:
                fork = self._known_fork() or self._new_fork(field.name, values, [], False)
                value = self._pick(fork, wanted[len(taken)] if len(taken) < len(wanted) else None)
            if value is None:
                break
            taken.append(value)
            left = left[left.index(value) + 1 :]
        self._taken = []
        self._answered(field.name, taken.copy())
        return taken

    def _answered(self, name: str, answer: object) -> object:
        self._names.append(name)
        self._answers.append(answer)
        return answer

    def _scripted(self) -> object:
        script, given = self._script, len(self._answers)
        return None if script is None or given >= len(script) else script[given]

    def _advised(self) -> list[object]:
        """The next answer of each advised action that has begun as this one has, best first."""
        given = len(self._answers)
        return [
            each[given]
            for each in self._advice
            if len(each) > given and each[:given] == self._answers
        ]

    def _known_fork(self) -> Fork | None:
        return self._forks[-1].next.get(self._picks[-1]) if self._forks else self._root

    def _pick(self, fork: Fork, scripted: object) -> object:
        depth = len(self._picks)
        if self._script is not None and scripted in fork.values:
            pick = fork.values.index(scripted)
        elif depth < len(self._way):
            pick = self._way[depth]
        else:
            pick = fork.ranks.index(max(fork.ranks))
            so_far = _rank_of(self._forks, self._picks)
            for other, rank in enumerate(fork.ranks):
                if other != pick and rank > fork.ranks[pick] - HOPELESS:
                    self._untried.append((so_far + rank, [*self._picks, other]))
        self._forks.append(fork)
        self._picks.append(pick)
        return fork.values[pick]

    def _new_fork(
        self, name: str, values: list[object], seldom: list[object], is_range: bool
    ) -> Fork:
        world = self._world
        if self.reading is None and world is not None:
            self.reading = self.judge.read(world, self.seat, True)
            self._background = self.judge.background(self.reading)
        root = self.reader.roots[self.seat]
        slot, earlier = root.part("?").part(name), self._earlier(root.part("!"), name)
        if self._answers and isinstance(self._answers[0], str):
            slot = slot.variant(self._answers[0])
        advised, rows = self._advised(), []
        for place, value in enumerate(values):
            if value is None:
                row = [slot.part("enough").count(len(self._taken))]
            else:
                row = read_answer(self.reader, slot, value, self._answers)
            if value in seldom:
                row.append(slot.part("seldom").token(True))
            if is_range:
                row.append(slot.part("along").token(8.0 * place / len(values)))
            for rank, each in enumerate(advised):
                if each == value or (isinstance(each, list) and value in each):
                    row.append(root.part("advised").variant(name).name(rank))
                    break
            rows.append(row)
        fork = Fork(name, values, rows, earlier)
        fork.logs = _logs(self.judge.appeal(self._background, earlier, rows))
        fork.ranks = fork.logs
        if self.noise:
            fork.ranks = _logs([each + self.noise * gumbel(self.chance) for each in fork.logs])
        if self._forks:
            self._forks[-1].next[self._picks[-1]] = fork
        else:
            self._root = fork
        return fork

    def _earlier(self, slot: Slot, name: str) -> list[int]:
        tokens = [slot.part(name).token(each) for each in self._taken]
        for at, answer in enumerate(self._answers):
            if not isinstance(answer, list):
                field = slot.part(self._names[at])
                tokens.extend(read_answer(self.reader, field, answer, self._answers[:at]))
        return tokens


def _rank_of(forks: list[Fork], picks: list[int]) -> float:
    return sum([fork.ranks[at] for fork, at in zip(forks, picks, strict=True)], 0.0)


def _logs(logits: list[float]) -> list[float]:
    highest = max(logits)
    total = highest + log(sum([exp(each - highest) for each in logits], 0.0))
    return [each - total for each in logits]
