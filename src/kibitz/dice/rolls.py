"""What a roll is made of, and rolling it."""

import operator
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from kibitz.engine import Chance

MOST_EXPLOSIONS = 9
"""Of one die. It makes the odds finite, and so exact."""
OPERATIONS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
}

Faces = frozenset[int]


@dataclass(frozen=True)
class Keep:
    """Which dice count: ``count`` from one end, or with ``drops`` all but those."""

    count: int
    highest: bool
    drops: bool

    def of(self, values: list[int]) -> set[int]:
        """The places of those that count."""
        order = sorted(range(len(values)), key=values.__getitem__, reverse=self.highest)
        return set(order[self.count :] if self.drops else order[: self.count])


@dataclass(frozen=True)
class Dice:
    """Dice of one kind. Each is rerolled, then explodes; some are kept; those are scored."""

    text: str
    count: int
    faces: range
    rerolls: Faces = frozenset()
    rerolls_once: bool = False
    explodes: Faces = frozenset()
    compounds: bool = False
    """Whether an explosion adds to its die, and is not a die of its own."""
    keep: Keep | None = None
    successes: Faces | None = None
    failures: Faces = frozenset()

    def score(self, value: int) -> int:
        """What a die that is kept adds."""
        if self.successes is None:
            return value
        return (value in self.successes) - (value in self.failures)


@dataclass(frozen=True)
class Operation:
    """Two parts, and one of the ``OPERATIONS``."""

    left: "Roll"
    sign: str
    right: "Roll"
    bracketed: bool = False


Roll = int | Dice | Operation


@dataclass(frozen=True)
class Rolled:
    """A total, and how it came about, such as ``4d6kh3 [6, 4, 3, (1)] + 1``."""

    total: int
    working: str


@dataclass(frozen=True)
class _Die:
    value: int
    shown: str


def dice_of(roll: Roll) -> Iterator[Dice]:
    """From left to right."""
    if isinstance(roll, Dice):
        yield roll
    elif isinstance(roll, Operation):
        yield from dice_of(roll.left)
        yield from dice_of(roll.right)


def roll_out(roll: Roll, chance: Chance) -> Rolled:
    """Roll it, from left to right."""
    if isinstance(roll, int):
        return Rolled(roll, str(roll))
    if isinstance(roll, Dice):
        return _roll_dice(roll, chance)
    left, right = roll_out(roll.left, chance), roll_out(roll.right, chance)
    sign = {"-": "\N{MINUS SIGN}", "*": "\N{MULTIPLICATION SIGN}"}.get(roll.sign, roll.sign)
    working = f"{left.working} {sign} {right.working}"
    total = OPERATIONS[roll.sign](left.total, right.total)
    return Rolled(total, f"({working})" if roll.bracketed else working)


def _roll_dice(dice: Dice, chance: Chance) -> Rolled:
    rolled = [die for _ in range(dice.count) for die in _with_explosions(dice, chance)]
    kept = dice.keep.of([die.value for die in rolled]) if dice.keep else range(len(rolled))
    total, shown = 0, []
    for place, die in enumerate(rolled):
        score = dice.score(die.value) if place in kept else 0
        mark = "" if dice.successes is None else {1: "✓", -1: "✗"}.get(score, "")
        shown.append(die.shown + mark if place in kept else f"({die.shown})")
        total += score
    return Rolled(total, f"{dice.text} [{', '.join(shown)}]")


def _with_explosions(dice: Dice, chance: Chance) -> list[_Die]:
    chain = [_one_die(dice, chance)]
    while chain[-1].value in dice.explodes and len(chain) <= MOST_EXPLOSIONS:
        chain[-1] = replace(chain[-1], shown=chain[-1].shown + "!")
        chain.append(_one_die(dice, chance))
    if dice.compounds:
        return [_Die(sum(die.value for die in chain), "+".join(die.shown for die in chain))]
    return chain


def _one_die(dice: Dice, chance: Chance) -> _Die:
    faces = [chance.between(dice.faces[0], dice.faces[-1])]
    while faces[-1] in dice.rerolls and not (dice.rerolls_once and len(faces) == 2):
        faces.append(chance.between(dice.faces[0], dice.faces[-1]))
    return _Die(faces[-1], "→".join(map(str, faces)))
