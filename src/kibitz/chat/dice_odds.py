"""The odds of some rolls, for a chat."""

from fractions import Fraction
from typing import Any

from kibitz.chat.declarations import Summary
from kibitz.chat.words import ChatWords

BAR_WIDTH = 12
MOST_TOTALS = 30
"""The likeliest. The page has them all."""


def odds_in_words(roll: str, output: dict[str, Any], words: ChatWords) -> Summary:
    """Each roll's mean and how it compares with the first, and then a chart of each."""
    lines, charts = [], []
    for each in [{"roll": roll, **output}, *output.get("against", ())]:
        facts = [words.text("dice.mean", {"mean": words.decimal(Fraction(each["mean"]), 2)})]
        if "higher" in each:
            above, level = (words.percent(Fraction(each[key])) for key in ("higher", "equal"))
            facts.append(words.text("dice.contest", {"roll": roll, "above": above, "level": level}))
        lines.append(words.fact(each["roll"], " · ".join(facts)))
        charts.append((each["roll"], _chart(each["distribution"], words)))
    return Summary(words.text("calc.dice"), lines, charts)


def _chart(distribution: dict[str, str], words: ChatWords) -> list[str]:
    chances = {total: Fraction(chance) for total, chance in distribution.items()}
    shown = sorted(chances, key=chances.__getitem__, reverse=True)[:MOST_TOTALS]
    rows = []
    for total in sorted(shown, key=int):
        bar = "█" * round(BAR_WIDTH * chances[total] / chances[shown[0]])
        rows.append(words.fact(total, f"{words.percent(chances[total])} {bar}".strip()))
    return rows + ["…"] * (len(chances) > len(shown))
