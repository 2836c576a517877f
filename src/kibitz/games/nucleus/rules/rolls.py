"""The d10 (N2): low is good."""

from typing import Final, final

from kibitz.engine import Chance, Forecast, odds

SIDES: Final = 10
FACES: Final = range(1, SIDES + 1)
CRITICAL: Final = 1
ULTRA: Final = 0
CHECK_BITS: Final = 10


@final
class Check:
    """A roll that is about to be made: the stat's score, and what is added to the die."""

    def __init__(self, score: int, implant: bool, modifier: int) -> None:
        self.score: Final = score
        self.implant: Final = implant
        self.modifier: Final = modifier

    def key(self) -> int:
        """The same for checks that roll alike. It fits in ``CHECK_BITS``."""
        felt = min(max(self.modifier, -15), 15)  # further out, every face gives 0 or 10 anyway
        return (self.score * 2 + int(self.implant)) * 32 + felt + 15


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


def grade(check: Check, result: int) -> str:
    """A result in a word."""
    if result <= CRITICAL:
        return "ultra" if result == ULTRA else "critical"
    return "success" if succeeds(check, result) else "failure"


def successes(check: Check) -> int:
    """How many faces succeed."""
    return sum(1 for die in range(1, SIDES + 1) if succeeds(check, result_of(check, die)))


def forecast_grade(event: str, check: Check) -> Forecast:
    """How the roll may go."""
    return Forecast(event, "grade", odds(lambda c: grade(check, result_of(check, c.die(SIDES)))))


@final
class RealDie(Chance):
    """The dice of an action whose first was thrown by hand. ``face`` is 0 once that is used."""

    def __init__(self, face: int, others: Chance) -> None:
        self.face = face
        self._others: Final = others

    def below(self, count: int) -> int:
        face, self.face = self.face, 0
        return face - 1 if face else self._others.below(count)
