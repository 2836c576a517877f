"""The bot that really plays a seat at a live table, where nobody waits for a training."""

from __future__ import annotations

import logging
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from kibitz.bots import Bot, make_bot
from kibitz.bots.payoffs import evaluates, suggests
from kibitz.bots.specs import check_spec, is_expert
from kibitz.engine import PLAYER, Chance, State

if TYPE_CHECKING:
    from kibitz.bots.expert.network import Network
    from kibitz.bots.expert.solution import Solution

STEADY_SEARCH = "mcts:60"
SIMULATIONS_A_MATCH = 40_000
SIMULATIONS = (8, 1_000)
"""The expert's are shared among the moves of a usual match, within these bounds."""

logger = logging.getLogger(__name__)


def wants_an_expert(spec: str, state: State[Any], seat: int) -> bool:
    """``greedy`` does too, if the game gives it nothing to go by. Only players have experts."""
    heuristic = state.game.heuristic()
    is_lost = spec == "greedy" and not (suggests(heuristic) or evaluates(heuristic))
    return state.roster[seat] == PLAYER and (is_lost or is_expert(spec))


def skill_for(state: State[Any]) -> Solution | Network | None:
    """What has been solved or learnt of just this game, for so many players."""
    from kibitz.bots.expert.cache import find_expert  # NumPy is slow to import
    from kibitz.bots.expert.files import read_expert

    data = find_expert(state.game, len(state.players()), _warn_once)
    return None if data is None else read_expert(data).skill


def bot_for(spec: str, state: State[Any], seat: int, chance: Chance, seconds: float) -> Bot:
    """Until there is an expert, a search stands in for it."""
    skill = skill_for(state) if (wanted := wants_an_expert(spec, state, seat)) else None
    if skill is None:
        stand_in = "mcts" if is_expert(spec) else STEADY_SEARCH if wanted else spec
        return make_bot(stand_in, state.game.heuristic(), chance, seconds)
    from kibitz.bots.expert.bot import bot_of
    from kibitz.bots.expert.network import Network

    simulations = check_spec(spec)
    if spec == "expert" and isinstance(skill, Network):
        least, most = SIMULATIONS
        simulations = max(least, min(most, int(SIMULATIONS_A_MATCH / skill.outline.moves)))
    return bot_of(skill, state.game, chance, simulations, seconds)


@lru_cache(maxsize=64)
def _warn_once(problem: str) -> None:
    logger.warning(problem)
