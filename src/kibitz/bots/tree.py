"""The statistics of a search: one tree, shared by all the worlds that a seat imagines."""

from math import log, sqrt
from typing import Final, final

from mypy_extensions import i64

from kibitz.engine.chance import Chance


@final
class Node:
    """An answer by a seat: to one field, or to all the fields of an action."""

    def __init__(self, seat: int, answer: object) -> None:
        self.seat: Final = seat
        self.answer: Final = answer
        self.children: list[Node] | None = None
        self.visits = 0.0
        self.chances = 0.0  # visits to the parent in which this answer could be given
        self.payoff = 0.0
        self.mean = 0.0
        self.doubt = 0.0  # these two are kept ready, as a node is weighed more often than visited

    def credit(self, payoff: float) -> None:
        """Count a visit that ended so."""
        self.visits += 1
        self.payoff += payoff
        self.mean = self.payoff / self.visits
        self.doubt = sqrt(1 / self.visits)

    def child(self, seat: int, answer: object, likely: i64) -> "Node":
        """The child for an answer, made if need be. It is looked for at ``likely`` first."""
        children = self.children
        if children is None:
            children = self.children = []
        if likely < len(children):
            child = children[likely]
            if child.answer is answer and child.seat == seat:
                return child
        for child in children:
            if child.seat == seat and child.answer == answer:
                return child
        child = Node(seat, answer)
        children.append(child)
        return child


@final
class Selection:
    """Picks among the children that are on offer: the untried first, and then by UCB."""

    def __init__(self, exploration: float, chance: Chance) -> None:
        self.exploration: Final = exploration
        self.chance: Final = chance
        self.best: Node | None = None
        self.best_score = 0.0
        self.untried = 0
        self.logged = 1.0
        self.urge = 0.0

    def consider(self, node: Node) -> None:
        """Weigh one child."""
        node.chances += 1
        if node.visits == 0:
            self.untried += 1
            if self.untried == 1 or self.chance.below(self.untried) == 0:
                self.best = node
        elif self.untried == 0:
            if node.chances != self.logged:  # siblings mostly agree, and log is slow
                self.logged = node.chances
                self.urge = self.exploration * sqrt(log(node.chances))
            score = node.mean + self.urge * node.doubt
            if self.best is None or score > self.best_score:
                self.best = node
                self.best_score = score

    def take(self) -> Node:
        """The best of those weighed since the last call."""
        best = self.best
        if best is None:
            raise LookupError("No child was weighed.")
        self.best = None
        self.untried = 0
        return best


def most_visited(nodes: list[Node]) -> Node:
    """The child that a finished search trusts most."""
    best = nodes[0]
    for node in nodes:
        if node.visits > best.visits or (node.visits == best.visits and node.payoff > best.payoff):
            best = node
    return best
