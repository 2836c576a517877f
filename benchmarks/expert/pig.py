"""Pig to 100, interpreted, against perfect play."""

from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from statistics import fmean
from typing import Any

import numpy as np

from benchmarks.expert.commands import FRESH_SEED, example, trained, workshop
from benchmarks.measure import Row
from kibitz.bots import Sight, make_bot
from kibitz.engine import SILENT, SeededChance, play
from kibitz.engine.actions import answered
from kibitz.lab.summary import wilson

GOAL = 100
GAMES = 10_000
MINUTES = 1.75
SWEEPS = 200


@cache
def chances() -> Any:
    """The mover's chance of winning, by its score, the other's, and what is at stake."""
    own, other = np.indices((GOAL, GOAL))
    wins = np.ones((GOAL, GOAL, GOAL + 7))
    for _ in range(SWEEPS):
        lost = 1 - wins[:, :, 0].T
        for stake in reversed(range(GOAL)):
            roll = (lost + wins[:, :, stake + 2 : stake + 7].sum(2)) / 6
            hold = lost[np.minimum(own + stake, GOAL - 1), other] if stake else 0
            wins[:, :, stake] = np.where(own + stake >= GOAL, 1, np.maximum(roll, hold))
    return wins


def perfect(own: int, other: int, stake: int) -> str:
    """What to do."""
    if own + stake >= GOAL:
        return "hold"
    wins = chances()
    holds = stake and 1 - wins[other, own + stake, 0] >= wins[own, other, stake] - 1e-9
    return "hold" if holds else "roll"


def match(number: int) -> float:
    """The expert's payoff. Seats swap from match to match."""
    game, chance, expert = _pig(), SeededChance(FRESH_SEED, number), number % 2
    state, bot = game.start(game.roster(2), chance, SILENT), _expert()
    while state.result is None:
        [seat] = state.acting()
        if seat == expert:
            action = answered(state, seat, bot.decide(Sight(state, seat)))
        else:
            action = {"type": perfect(state.scores[seat], state.scores[1 - seat], state.at_stake)}
        play(state, seat, action, chance, SILENT)
    return float(state.result.payoffs[expert])


@cache
def _pig() -> Any:
    return example("pig")


@cache
def _expert() -> Any:
    return make_bot("expert", _pig().heuristic(), SeededChance(0))


def rows() -> Iterator[Row]:
    """Perfect play is by a value iteration of this file's own."""
    with workshop():
        training = trained("pig", 2, MINUTES)
        chances()
        with ProcessPoolExecutor() as cores:
            share = fmean(cores.map(match, range(GAMES), chunksize=100))
    low, high = wilson(share, GAMES)
    figure = f"{share:.1%} ({low:.1%} to {high:.1%}) of {GAMES:,}"
    yield Row("Pig to 100: expert against perfect play", figure, training, target="48%")
