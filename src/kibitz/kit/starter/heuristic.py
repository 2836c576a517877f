"""Advice for the bots. Without it they still play, only worse."""

from typing import Final

from kibitz.engine import Answers, Chance, Heuristic

from .rules import Climb

ROLL: Final[list[Answers]] = [["roll"]]
CAMP: Final[list[Answers]] = [["camp"]]
FALL: Final[list[Answers]] = [["fall"]]
WORTH_A_CARD: Final = 6


class Guide(Heuristic[Climb]):
    """Rolls while that gains on average, and spends cards when the row is at its longest."""

    def suggest(self, state: Climb, seat: int, chance: Chance, most: int) -> list[Answers]:
        if not state.dice or (not state.slipped and worth_rolling(state, seat)):
            return ROLL
        if len(state.dice) > 2 or state.at_stake() > WORTH_A_CARD:
            for card in state.hands[seat]:
                if state.why_not(card) is None:
                    if card.effect == "rockfall":
                        return [["play", card, state.leader(but=seat)]]
                    return [["play", card]]
        return FALL if state.slipped else CAMP


def worth_rolling(state: Climb, seat: int) -> bool:
    """Whether another die should gain more than it risks."""
    stake = state.at_stake()
    if state.heights[seat] + stake >= state.summit:
        return False
    unrolled = state.sides * (state.sides + 1) // 2 - stake
    return unrolled > stake * len(state.dice)
