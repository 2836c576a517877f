"""What each seat has won or may expect, with a game's own opinion held to its contract."""

from typing import Any, Final

from kibitz.engine.heuristic import Heuristic
from kibitz.engine.state import Result, State
from kibitz.errors import BadEvaluation

ROUNDING: Final = 1e-9


def evaluates(heuristic: object) -> bool:
    """Whether a heuristic has an ``evaluate`` of its own."""
    own: Any = type(heuristic)
    base: Any = Heuristic
    return own.evaluate is not base.evaluate


def suggests(heuristic: object) -> bool:
    """Whether a heuristic has a ``suggest`` of its own."""
    own: Any = type(heuristic)
    base: Any = Heuristic
    return own.suggest is not base.suggest


def payoffs(state: State[Any], heuristic: Heuristic[Any]) -> list[float]:
    """What each seat has won, or may expect to."""
    result = state.result
    return evaluated(state, heuristic) if result is None else won(result, state.game.cooperative)


def won(result: Result, together: bool) -> list[float]:
    """What each seat won. A team's win is each member's, whole."""
    if not together:
        return result.payoffs
    return [1.0 if seat in result.winners else part for seat, part in enumerate(result.payoffs)]


def evaluated(state: State[Any], heuristic: Any) -> list[float]:
    """What ``evaluate`` says, or a ``BadEvaluation``."""
    said = heuristic.evaluate(state)
    try:
        shares = [float(each) for each in said]
    except (TypeError, ValueError):
        shares = []
    sound = len(shares) == len(state.roster) and not isinstance(said, dict)
    for share in shares:
        sound = sound and -ROUNDING <= share <= 1 + ROUNDING
    if not sound:
        raise BadEvaluation(
            f"{type(heuristic).__name__}.evaluate returned {repr(said)[:200]}. It must return a "
            f"list with a payoff from 0 to 1 for each of the {len(state.roster)} seats, "
            "such as its chance of winning."
        )
    return shares
