"""A guess at the best setting, from straight lines fitted through all the trials so far.

Optuna sees one noisy number for each trial. The lines see every figure, and so can tell which
knob moves which faction long before the sum shows it.
"""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from kibitz.lab.tune.goals import AIM
from kibitz.lab.tune.knobs import Knob, Setting
from kibitz.lab.tune.trials import Trial

RIDGE = 0.05
"""Shrinks the slopes that the trials say little about."""
MOST_REFUSALS = 50


def best_guess(
    knobs: Sequence[Knob], trials: Sequence[Trial], allows: Callable[[Setting], bool]
) -> Setting:
    """From the original, make the one change that helps most, for as long as any pays its cost."""
    unchanged, slopes = _fit(knobs, trials)
    turns = [np.array([knob.turned(at) for at in range(len(knob.levels))]) for knob in knobs]
    costs = [np.array([knob.cost(at) for at in range(len(knob.levels))]) for knob in knobs]
    setting, offsets = tuple(knob.original for knob in knobs), unchanged
    while True:
        moves = []
        for place, level in enumerate(setting):
            after = offsets + np.outer(turns[place] - turns[place][level], slopes[place])
            losses = _misses(after) + costs[place]
            gains = np.round(losses[level] - losses, 9)
            moves += [(-gains[to], place, int(to)) for to in np.flatnonzero(gains > 0)]
        for _, place, to in sorted(moves)[:MOST_REFUSALS]:
            if allows(moved := (*setting[:place], to, *setting[place + 1 :])):
                turn = turns[place][to] - turns[place][setting[place]]
                setting, offsets = moved, offsets + turn * slopes[place]
                break
        else:
            return setting


def best_on_line(
    knob: Knob, place: int, pair: Sequence[Trial], allows: Callable[[Setting], bool]
) -> Setting:
    """The best setting by the line through two trials that differ only in this knob."""
    first, second = _offsets(pair)
    start, end = (knob.turned(trial.setting[place]) for trial in pair)
    levels = range(len(knob.levels))
    along = [(knob.turned(at) - start) / (end - start) for at in levels]
    losses = _misses(first + np.outer(along, second - first)) + [knob.cost(at) for at in levels]
    known = pair[0].setting
    ranked = sorted(levels, key=lambda at: losses[at])[:MOST_REFUSALS]
    return next(filter(allows, [(*known[:place], at, *known[place + 1 :]) for at in ranked]), known)


def _misses(offsets: Any) -> Any:
    return np.linalg.norm(np.maximum(0, np.abs(offsets) - AIM), axis=1)


def _offsets(trials: Sequence[Trial]) -> Any:
    """A row for each trial, of the figures that they all have."""
    by_trial = [{(each.goal, each.name): each.offset for each in t.figures} for t in trials]
    names = [name for name in by_trial[0] if all(name in each for each in by_trial)]
    return np.array([[each[name] for name in names] for each in by_trial])


def _fit(knobs: Sequence[Knob], trials: Sequence[Trial]) -> tuple[Any, Any]:
    """Each figure's offset in the original, and its slope along each knob.

    Games are not straight lines, so the trials nearest to the goals count most.
    """
    turned = np.array([[1, *map(Knob.turned, knobs, trial.setting)] for trial in trials])
    misses = np.array([trial.miss for trial in trials]) + AIM
    weights = np.minimum(1, np.quantile(misses, 0.25) / misses) ** 2
    weighted = turned.T * weights
    shrink = np.diag([0.0] + [RIDGE] * len(knobs))
    lines = np.linalg.solve(weighted @ turned + shrink, weighted @ _offsets(trials))
    return lines[0], lines[1:]
