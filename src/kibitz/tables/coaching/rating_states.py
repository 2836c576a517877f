"""Rating the stored states of a match, which is a worker's job."""

import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from kibitz.bots.payoffs import evaluated
from kibitz.engine import SPECTATOR, SeededChance, State
from kibitz.engine.packs import PackFiles
from kibitz.library import open_game
from kibitz.library.games import AnyGame
from kibitz.tables.coaching.judge import Judge, evaluates

PLAYOUT_MOVES = 80_000
"""These are shared among the moments of a chart, where nothing but playouts can rate them."""
CHART_SECONDS = 1.4

Stored = Sequence[tuple[dict[str, Any], int]]
"""States, each with its version."""


@dataclass(frozen=True)
class Rated:
    """What the bots make of a series of states."""

    shares: list[list[float] | None]
    """Each seat's prospects in each. Those that there was no time for are spread over the match."""
    sampled: bool
    """Whether they come from playouts, and so are noisy."""
    blank: int
    """How many of the states, from the first, the game's own ``evaluate`` cannot tell apart."""


def rate_states(
    game_id: str,
    options: Mapping[str, object],
    pack: PackFiles,
    states: Stored,
    viewer: int | None,
    parts: int,
    seconds: float = CHART_SECONDS,
) -> Rated:
    """Rate each state as a viewer knew it, or with None as it was, within the processor time."""
    game = open_game(game_id, options, pack)
    judge = Judge(game, 1, PLAYOUT_MOVES // parts, seconds / len(states), time.process_time)
    shares: list[list[float] | None] = [None] * len(states)
    enough, sampled = time.process_time() + seconds, False
    blank = _blank(game, states, viewer, enough - seconds / 2)
    for at in sorted(range(len(states)), key=_coarse_then_finer(len(states))):
        state = game.load(*states[at])
        shares[at] = judge.rate(partial(_as_known, state, viewer, SeededChance(0)))
        sampled = sampled or not judge.has_an_opinion(state)
        if time.process_time() > enough:
            break
    return Rated(shares, sampled, blank)


def _coarse_then_finer(count: int) -> Callable[[int], str]:
    """An order that begins with both ends."""
    return lambda at: "" if at == count - 1 else f"{at:08b}"[::-1]


def _blank(game: AnyGame, states: Stored, viewer: int | None, enough: float) -> int:
    if not evaluates(game):
        return 0
    heuristic, opinions = game.heuristic(), set()
    for at, stored in enumerate(states):
        state = game.load(*stored)
        if state.result or time.process_time() > enough:
            return at
        opinions.add(tuple(evaluated(_as_known(state, viewer, SeededChance(0)), heuristic)))
        if len(opinions) > 1:
            return at
    return len(states)


def _as_known(state: State[Any], viewer: int | None, chance: SeededChance) -> State[Any]:
    if viewer is None:
        return state.clone()
    return state.resample(viewer if viewer < len(state.roster) else SPECTATOR, chance)
