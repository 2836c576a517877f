"""The d10 (N2): low is good."""

from typing import Final, NamedTuple, final

from kibitz.engine.chance import Chance

SIDES: Final = 10
FACES: Final = range(1, SIDES + 1)
CRITICAL: Final = 1
ULTRA: Final = 0


class Check(NamedTuple):
    """A roll that is about to be made: the stat's score, and what is added to the die."""

    score: int
    implant: bool
    modifier: int


def threshold(check: Check) -> int:
    """The highest result that succeeds. A critical always does."""
    return max(check.score - int(check.implant), CRITICAL)


def result_of(check: Check, die: int) -> int:
    """What a face of the die comes to.

    >>> result_of(Check(score=6, implant=True, modifier=-1), 1)
    0
    """
    return min(max(die - int(check.implant) + check.modifier, ULTRA), SIDES)


def succeeds(check: Check, result: int) -> bool:
    """Whether the result is at or under the threshold."""
    return result <= threshold(check)


@final
class Dice:
    """The dice of one action. If a real die was typed in, it is the first of them."""

    def __init__(self, chance: Chance, typed: int = 0) -> None:
        self._chance: Final = chance
        self._typed = typed
        self.was_real = False

    def throw(self) -> int:
        """A face."""
        face, self._typed = self._typed, 0
        self.was_real = face > 0
        return face or self._chance.die(SIDES)
