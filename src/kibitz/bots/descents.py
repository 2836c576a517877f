"""Two ways down a search tree: field by field, or through a game's own suggestions."""

from typing import Any, Final, cast, final

from mypy_extensions import i64

from kibitz.bots.tree import Node, Selection, most_visited
from kibitz.engine.chance import Chance
from kibitz.engine.choices import Answers, Ask, Field, ScriptedAsk
from kibitz.engine.heuristic import Heuristic
from kibitz.engine.state import State
from kibitz.errors import GameError, IllegalAction

NUMBERS_TRIED: Final = 9
ASK_AGAIN_AT: Final = (8, 32, 128)


class Descent:
    """One simulation's way from the root to a node that has not been visited."""

    def __init__(self, heuristic: Heuristic[Any], chance: Chance) -> None:
        self.heuristic: Final = heuristic
        self.chance: Final = chance
        self.selection: Final = Selection(heuristic.exploration, chance)
        self.root = Node(-1, None)
        self.node = self.root
        self.path: list[Node] = []

    def restart(self) -> None:
        """Go back to the root."""
        self.node = self.root
        self.path.clear()

    def drop_tree(self) -> None:
        """Free it now. Left to the collector, trees pile up and then stall a later search."""
        self.root = Node(-1, None)
        self.restart()

    def step(self, node: Node) -> None:
        """Go down to a child."""
        self.node = node
        self.path.append(node)

    def credit(self, payoffs: list[float]) -> None:
        """Count the simulation at each node on the way."""
        self.root.visits += 1
        for node in self.path:
            node.credit(payoffs[node.seat])

    def choose(self, world: State[Any], seat: int) -> object:
        """Go down by one action, and return it for ``apply``."""
        raise NotImplementedError

    def best_action(self, seat: int) -> Ask:
        """Answers with the action that the search trusts most."""
        raise NotImplementedError


@final
class FieldDescent(Descent):
    """Each field is a level of the tree, so a huge space of actions is never listed."""

    def __init__(self, heuristic: Heuristic[Any], chance: Chance) -> None:
        super().__init__(heuristic, chance)
        self.ask: Final = _TreeAsk(self)

    def choose(self, world: State[Any], seat: int) -> object:
        self.ask.seat = seat
        return world.choose(seat, self.ask)

    def best_action(self, seat: int) -> Ask:
        self.restart()
        self.ask.seat = seat
        self.ask.final = True
        return self.ask


@final
class _TreeAsk(Ask):
    def __init__(self, descent: Descent) -> None:
        super().__init__()
        self.descent: Final = descent
        self.seat = 0
        self.final = False

    def answer_one(self, field: Field[Any]) -> object:
        return self._among(field.values, field.count)

    def answer_whether(self, value: object) -> bool:
        return self._among([value, None], 2) is not None

    def answer_number(self, name: str, low: int, high: int, step: int) -> int:
        steps = (high - low) // step
        gaps = max(1, min(steps, NUMBERS_TRIED - 1))
        numbers: list[object] = [low + step * (steps * n // gaps) for n in range(gaps + 1)]
        answer = self._among(numbers, len(numbers))
        return answer if isinstance(answer, int) else low

    def _among(self, values: list[object], count: i64) -> object:
        descent = self.descent
        parent = descent.node
        if self.final:
            descent.step(most_visited([parent.child(self.seat, v, 0) for v in values[:count]]))
        else:
            for place in range(count):
                descent.selection.consider(parent.child(self.seat, values[place], place))
            descent.step(descent.selection.take())
        return descent.node.answer


@final
class AdvisedDescent(Descent):
    """Each suggested action is a child.

    Dice and secrets change what is good at a node, so it asks again as its visits grow.
    """

    def __init__(self, heuristic: Heuristic[Any], chance: Chance) -> None:
        super().__init__(heuristic, chance)
        self.ask: Final = ScriptedAsk([])

    def choose(self, world: State[Any], seat: int) -> object:
        parent = self.node
        if parent.children is None or int(parent.visits) in ASK_AGAIN_AT:
            self._consult(world, seat)
        barred: list[Node] = []
        while (child := self._select(seat, barred)) is not None:
            try:
                action = world.choose(seat, self._script(child))
            except IllegalAction:  # it was suggested in another world
                child.chances -= 1
                barred.append(child)
            else:
                self.step(child)
                return action
        self.step(self._consult(world, seat))
        self.node.chances += 1
        return world.choose(seat, self._script(self.node))

    def best_action(self, seat: int) -> Ask:
        return self._script(most_visited(self.root.children or []))

    def _consult(self, world: State[Any], seat: int) -> Node:
        advice = self.heuristic.suggest(world, seat, self.chance, self.heuristic.breadth)
        if not advice:
            raise GameError("A heuristic with a breadth must always suggest an action.")
        children = [self.node.child(seat, answers, 0) for answers in advice]
        return children[0]

    def _select(self, seat: int, barred: list[Node]) -> Node | None:
        found = False
        for child in self.node.children or []:
            if child.seat == seat and child not in barred:
                if child.visits == 0:  # the suggestions come best first
                    child.chances += 1
                    self.selection.best = None
                    return child
                self.selection.consider(child)
                found = True
        return self.selection.take() if found else None

    def _script(self, node: Node) -> Ask:
        return self.ask.restart(cast("Answers", node.answer))
