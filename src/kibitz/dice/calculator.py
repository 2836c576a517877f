"""The calculator ``dice``, which is no game's."""

from fractions import Fraction
from itertools import accumulate

from pydantic import Field

from kibitz.dice.notation import read_roll
from kibitz.engine import Calculator
from kibitz.schema import Schema

MOST_RIVALS = 5

Chances = dict[int, Fraction]


class Question(Schema):
    """A roll, and any others to set beside it."""

    roll: str
    against: list[str] = Field(default=[], max_length=MOST_RIVALS)


def _answer(question: Question) -> dict[str, object]:
    from kibitz.dice.odds import chances, check_work  # icepool is slow to import

    texts = [question.roll, *question.against]
    rolls = [read_roll(text).roll for text in texts]
    check_work(rolls)
    first, *rivals = map(chances, rolls)
    compared = [
        {"roll": text, **_figures(rival), **_contest(rival, first)}
        for text, rival in zip(question.against, rivals, strict=True)
    ]
    return _figures(first) | ({"against": compared} if compared else {})


def _figures(chances: Chances) -> dict[str, object]:
    mean = sum((total * chance for total, chance in chances.items()), Fraction())
    return {"distribution": chances, "mean": mean}


def _contest(rival: Chances, first: Chances) -> dict[str, Fraction]:
    """How often the rival is the higher of the two, and how often they are equal."""
    totals, none = sorted(rival.keys() | first.keys()), Fraction()
    below = accumulate((first.get(total, none) for total in totals), initial=none)
    higher = (rival.get(total, none) * less for total, less in zip(totals, below, strict=False))
    equal = (chance * first.get(total, none) for total, chance in rival.items())
    return {"higher": sum(higher, none), "equal": sum(equal, none)}


DICE = Calculator("dice", Question, _answer, {"roll": "4d6kh3 + 1"})
