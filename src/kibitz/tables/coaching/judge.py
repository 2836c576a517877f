"""How well each seat stands, as the bots see it."""

import time
from collections.abc import Callable, Iterator
from functools import partial
from statistics import fmean
from typing import Any

from kibitz.bots import Bot, Sight, make_bot, payoffs
from kibitz.engine import Chance, SeededChance, State
from kibitz.engine.events import SILENT
from kibitz.engine.state import next_seat
from kibitz.library.games import AnyGame
from kibitz.tables.seat_bots import skill_for

MOST_PLAYOUTS = 300

Imagine = Callable[[], State[Any]]
"""Gives a fresh world at each call, which may be played on."""
Opinion = Callable[[State[Any]], list[float]]
Solver = Callable[[Chance], Bot]


def evaluates(game: AnyGame) -> bool:
    """Whether the game's heuristic has an ``evaluate`` of its own."""
    return payoffs.evaluates(game.heuristic())


class Judge:
    """Asks the expert's network, or else the game's ``evaluate``, or has bots play the match out.

    A rating takes ``samples`` evaluations, or else playouts until ``moves`` or ``seconds`` are up.
    """

    def __init__(
        self,
        game: AnyGame,
        samples: int,
        moves: int,
        seconds: float,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._heuristic = game.heuristic()
        self._evaluates = evaluates(game)
        self._samples = samples
        self._moves = moves
        self._seconds = seconds
        self._clock = clock
        self._experts: dict[int, tuple[Opinion | None, Solver | None]] = {}
        self.chips: list[list[float]] = []
        """Each seat's, at the end of each playout that was settled in chips."""

    def has_an_opinion(self, world: State[Any]) -> bool:
        """Whether it needs no playouts for such a state."""
        return self._evaluates or self._expert(world)[0] is not None

    def rate(self, imagine: Imagine) -> list[float] | None:
        """Each seat's prospects, from 0 to 1. None if no playout came to an end."""
        first = imagine()
        opinion, solver = self._expert(first)
        if self.has_an_opinion(first):
            worlds = [first, *(imagine() for _ in range(self._samples - 1))]
            found = [
                opinion(each)
                if opinion and not each.result
                else payoffs.payoffs(each, self._heuristic)
                for each in worlds
            ]
        else:
            found = list(self._playouts(imagine, solver))
        return [fmean(each) for each in zip(*found, strict=False)] or None

    def _expert(self, world: State[Any]) -> tuple[Opinion | None, Solver | None]:
        from kibitz.bots.expert.bot import bot_of, judge_of  # NumPy is slow to import
        from kibitz.bots.expert.network import Network

        if (players := len(world.players())) not in self._experts:
            skill, game = skill_for(world), world.game
            if isinstance(skill, Network):
                self._experts[players] = judge_of(skill, game).payoffs, None
            else:
                self._experts[players] = None, partial(bot_of, skill, game) if skill else None
        return self._experts[players]

    def _playouts(self, imagine: Imagine, solver: Solver | None) -> Iterator[list[float]]:
        chance = SeededChance(0)
        bot = solver(chance) if solver else make_bot("greedy", self._heuristic, chance)
        moves, enough = 0, self._clock() + self._seconds
        for _ in range(MOST_PLAYOUTS):
            world = imagine()
            while world.result is None:
                if moves == self._moves or self._clock() > enough:
                    return
                moves += 1
                seat = next_seat(world, chance)
                action = world.choose(seat, bot.decide(Sight(world, seat)))
                world.apply(seat, action, chance, SILENT)
            if world.result.unit == "chips" and world.result.scores:
                self.chips.append(world.result.scores)
            yield payoffs.payoffs(world, self._heuristic)
