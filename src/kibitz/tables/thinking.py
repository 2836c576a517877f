"""Bots at live tables: in other processes, against a deadline, with a legal fallback."""

import asyncio
import logging
import os
import secrets
import time
from collections.abc import AsyncIterator, Callable
from concurrent.futures import BrokenExecutor
from contextlib import asynccontextmanager, nullcontext
from dataclasses import dataclass
from typing import Any, TypeVar

from kibitz.bots import Sight, make_bot
from kibitz.bots.workers import Workers
from kibitz.engine import COMPUTER, Action, InputError, SeededChance, play
from kibitz.engine.actions import answered
from kibitz.engine.choices import RandomAsk
from kibitz.engine.events import SILENT
from kibitz.library import open_game
from kibitz.tables.dice import SecretDice
from kibitz.tables.errors import Unavailable
from kibitz.tables.table import HUMAN, Table

THINKING_SECONDS = 2.0
"""A search stops here, whatever its number of simulations."""
RUN_SECONDS = 0.3
LONGEST_RUN = 200
"""A run of moves is committed and pushed as one, once it is this old or this long."""
LEAST_SHARE = 0.025
"""When more tables wait than there are workers, each gets a share of those two times."""
GIVE_UP_SECONDS = 15.0
"""A worker that has not answered by now is taken to hang."""

logger = logging.getLogger(__name__)


T = TypeVar("T")
Move = tuple[int, Action]


@dataclass(frozen=True)
class _Task:
    """A table, as data. The worker deals the dice, and a bot gets only its ``Sight``."""

    game: str
    options: dict[str, Any]
    pack: dict[str, str]
    state: dict[str, Any]
    dice: tuple[str, int]
    controllers: list[str]
    seat: int
    bot_seed: int
    share: float


class Thinkers:
    """The worker processes, started when first needed and replaced if they fail."""

    def __init__(self) -> None:
        self._count = max(2, os.cpu_count() or 1)
        self._turns = asyncio.Semaphore(self._count)
        self._spare = asyncio.Semaphore(self._count - 1)
        self._studying = asyncio.Lock()
        self._workers: Workers | None = None
        self.thinking = 0
        """How many bots have a worker, or wait for one."""
        self.replaced = 0
        """How often the workers have been replaced."""

    @asynccontextmanager
    async def turn(self, table: Table) -> AsyncIterator[None]:
        """Wait for a worker, first come first served. Tables of bots alone leave one free."""
        people = any(seat.controller == HUMAN for seat in table.seats)
        self.thinking += 1
        try:
            async with nullcontext() if people else self._spare, self._turns:
                yield
        finally:
            self.thinking -= 1

    async def decide(self, table: Table, seat: int) -> list[Move]:
        """In a ``turn``: the bot's action, and a run of those that follow at once."""
        task = _Task(
            game=table.game.id,
            options=table.game.settings,
            pack=dict(table.game.pack_files),
            state=table.state.dump(),
            dice=(table.seed, table.drawn),
            controllers=[each.controller for each in table.seats],
            seat=seat,
            bot_seed=secrets.randbits(64),
            share=max(LEAST_SHARE, self._count / max(self._count, self.thinking)),
        )
        try:
            return await self._run(GIVE_UP_SECONDS, _think, task)
        except (TimeoutError, BrokenExecutor):
            pass  # the worker's fault and not the bot's, and it has been reported
        except Exception:
            logger.exception("The bot %s failed at %s.", task.controllers[seat], task.game)
        return [(seat, answered(table.state, seat, RandomAsk(SeededChance(task.bot_seed))))]

    async def study(self, work: Callable[..., T], *data: object, seconds: float | None = None) -> T:
        """Other long work, one piece at a time, so that a worker is always left for the bots."""
        async with self._studying, self._turns:
            try:
                return await self._run(seconds or GIVE_UP_SECONDS, work, *data)
            except InputError:
                raise
            except Exception as error:
                reported = isinstance(error, TimeoutError | BrokenExecutor)
                logger.error("A study of a table failed.", exc_info=not reported)
                raise Unavailable("rules_failed") from error

    async def _run(self, seconds: float, work: Callable[..., T], *data: object) -> T:
        try:
            return await self._run_once(seconds, work, *data)
        except BrokenExecutor:  # one death ends the whole pool, so this work may be blameless
            return await self._run_once(seconds, work, *data)

    async def _run_once(self, seconds: float, work: Callable[..., T], *data: object) -> T:
        workers = self._workers = self._workers or Workers(self._count, niceness=5)
        try:
            return await asyncio.wait_for(asyncio.wrap_future(workers.submit(work, *data)), seconds)
        except (TimeoutError, BrokenExecutor):
            if workers is self._workers:
                logger.error("A bot's worker hung or died, and is being replaced.")
                self.replaced += 1
                self.stop()
            raise

    def stop(self) -> None:
        """End the workers."""
        if self._workers:
            self._workers.stop()
            self._workers = None


def _think(task: _Task) -> list[Move]:
    game = open_game(task.game, task.options, task.pack)
    state, dice = game.load(task.state), SecretDice(*task.dice)
    heuristic, chance = game.heuristic(), SeededChance(task.bot_seed)
    enough = time.monotonic() + RUN_SECONDS * task.share
    moves: list[Move] = []
    seats = [task.seat]
    while seats and len(moves) < LONGEST_RUN and (not moves or time.monotonic() < enough):
        seat = chance.pick(seats)
        bot = make_bot(task.controllers[seat], heuristic, chance, THINKING_SECONDS * task.share)
        action = answered(state, seat, bot.decide(Sight(state, seat)))
        play(state, seat, action, dice, SILENT)
        moves.append((seat, action))
        seats = [s for s in state.acting() if s == task.seat or state.roster[s] == COMPUTER]
    return moves
