"""A calculator's answer, for people. It does without Rich, which takes longer to load than that."""

import re
import sys
from fractions import Fraction
from typing import Any

from kibitz.library.messages import Messages

BAR_WIDTH = 24
LONGEST_FRACTION = 30
FRACTION = re.compile(r"-?\d+(/\d+)?")


def print_calculation(name: str, output: dict[str, Any], messages: Messages) -> None:
    """A calculator's output: distributions as tables, and fractions with their decimals."""
    estimated = output.get("exact") is False
    for key, value in output.items():
        label = messages.text(f"calc.{name}.{key}")
        if key == "exact" and estimated:
            print(messages.text("work.estimated"))
        elif isinstance(value, dict) and value and all(map(_is_fraction, value.values())):
            _print_chances(label, value, estimated)
        elif _is_fraction(value) and "/" in value:
            exactly = messages.text("site.estimate") if estimated else f"({value})"
            print(f"{label}: {float(Fraction(value)):.4g} {exactly}")
        elif isinstance(value, list) and any(isinstance(each, dict | str) for each in value):
            print(f"{label}:", *(f"  {_in_words(each)}" for each in value), sep="\n")
        else:
            print(f"{label}: {_in_words(value)}")


def print_dice(roll: str, output: dict[str, Any]) -> None:
    """A chart of one roll's totals, or of several rolls side by side."""
    rolls = [{"roll": roll, **output}, *output.get("against", ())]
    if len(rolls) == 1:
        is_long = max(map(len, output["distribution"].values())) > LONGEST_FRACTION
        _print_chances("Total", output["distribution"], estimated=is_long)
    else:
        _print_side_by_side({each["roll"]: each["distribution"] for each in rolls})
    for each in rolls:
        exactly = (
            f" ({each['mean']})"
            if "/" in each["mean"] and len(each["mean"]) <= LONGEST_FRACTION
            else ""
        )
        line = f"{each['roll']}: mean {float(Fraction(each['mean'])):.6g}{exactly}"
        if "higher" in each:
            higher, equal = (float(Fraction(each[key])) for key in ("higher", "equal"))
            line += f"; higher than {roll} {higher:.1%}, equal {equal:.1%}"
        print(line)


def _print_side_by_side(rolls: dict[str, dict[str, str]]) -> None:
    shares = [{int(k): float(Fraction(v)) for k, v in each.items()} for each in rolls.values()]
    likeliest, width = max(max(each.values()) for each in shares), BAR_WIDTH // 2
    print(f"{'Total':>6}", *(f"{name[: width + 7]:<{width + 7}}" for name in rolls), sep="  ")
    for total in sorted({total for each in shares for total in each}):
        cells = [
            f"{each[total]:>6.1%} {_block() * round(width * each[total] / likeliest):<{width}}"
            if total in each
            else " " * (width + 7)
            for each in shares
        ]
        print("  ".join([f"{total:>6}", *cells]).rstrip())


def _block() -> str:
    return "█" if sys.stdout.encoding.lower().startswith("utf") else "#"


def _print_chances(label: str, chances: dict[str, str], estimated: bool) -> None:
    likeliest = max(map(Fraction, chances.values())) or 1
    names = max(map(len, [label, *chances]))
    fractions = max(map(len, ["Exactly", *chances.values()]))

    def exactly(text: str) -> str:
        return "" if estimated else f"  {text:>{fractions}}"

    print(f"{label:<{names}}  Chance{exactly('Exactly')}")
    for outcome, exact in chances.items():
        bar = _block() * round(BAR_WIDTH * Fraction(exact) / likeliest)
        print(f"{outcome:<{names}}  {float(Fraction(exact)):>6.1%}{exactly(exact)}  {bar}")


def _in_words(value: object) -> str:
    """JSON data without its punctuation.

    >>> _in_words({"dice": [3, 4], "hit": True, "riposte": None})
    'dice: 3, 4; hit: yes; riposte: none'
    """
    if isinstance(value, dict):
        return "; ".join(f"{key}: {_in_words(each)}" for key, each in value.items()) or "none"
    if isinstance(value, list):
        return ", ".join(map(_in_words, value)) or "none"
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "none" if value is None else str(value)


def _is_fraction(value: object) -> bool:
    return isinstance(value, str) and bool(FRACTION.fullmatch(value))
