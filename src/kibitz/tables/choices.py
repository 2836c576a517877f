"""What a seat may add to a half-built action, and the odds of a whole one."""

from collections import deque
from fractions import Fraction
from typing import Any

from kibitz import jsons
from kibitz.engine import Distribution, Forecast, State, next_question
from kibitz.engine.items import plain
from kibitz.engine.questions import read_action
from kibitz.engine.time_limit import must_estimate

MOST_CHOICES = 600
MOST_BYTES = 400_000
"""These two bound what is sent ahead of being asked for."""
MOST_OUTCOMES = 100
GROUPS = 16
"""Ahead, a number with more than ``MOST_OUTCOMES`` is told in this many groups, as an estimate."""

Choice = dict[str, Any]


def choices(state: State[Any], seat: int, partial: dict[str, Any]) -> Choice:
    """The next question about a half-built action, and those after it, as far as a budget goes.

    A question's ``next`` lines up with its ``options``. A whole action is ``{"odds": [...]}``.
    """
    root = next_question(state, seat, partial) or {"odds": odds(state, seat, partial)}
    unexplored = deque([(root, partial)])
    choices_left, bytes_left = MOST_CHOICES, MOST_BYTES
    while unexplored:
        node, action = unexplored.popleft()
        if node.get("kind") != "one" or len(node["options"]) > choices_left:
            continue
        choices_left -= len(node["options"])
        further = [action | {node["field"]: option} for option in node["options"]]
        ahead = []
        for each in further:
            ahead.append(_ahead(state, seat, each))
            bytes_left -= len(jsons.dumps(ahead[-1]))
            if bytes_left < 0 or must_estimate():
                return root
        node["next"] = ahead
        unexplored.extend(zip(ahead, further, strict=True))
    return root


def odds(state: State[Any], seat: int, action: dict[str, Any]) -> list[dict[str, Any]]:
    """The game's forecasts of a whole action."""
    forecasts = state.forecast(seat, read_action(state, seat, action))
    return [_told(each, each.distribution) for each in forecasts]


def _ahead(state: State[Any], seat: int, action: dict[str, Any]) -> Choice:
    if question := next_question(state, seat, action):
        return question
    forecasts = state.forecast(seat, read_action(state, seat, action))
    return {"odds": [_told(each, _in_brief(each.distribution)) for each in forecasts]}


def _told(forecast: Forecast, distribution: Distribution[Any]) -> dict[str, Any]:
    return {
        "event": forecast.event,
        "argument": forecast.argument,
        "exact": distribution.exact,
        "chances": [[plain(k), str(p)] for k, p in distribution.chances.items()],
    }


def _in_brief(distribution: Distribution[Any]) -> Distribution[Any]:
    """The least and the greatest outcome as they are, and the rest by the middles of groups."""
    chances: dict[Any, Fraction] = distribution.chances
    if len(chances) <= MOST_OUTCOMES or any(type(each) is not int for each in chances):
        return distribution
    least, *between, greatest = sorted(chances)
    stands_for = {least: least, greatest: greatest}
    for number in range(GROUPS):
        group = between[number * len(between) // GROUPS : (number + 1) * len(between) // GROUPS]
        stands_for |= dict.fromkeys(group, group[len(group) // 2])
    return Distribution(distribution.map(stands_for.__getitem__).chances, exact=False)
