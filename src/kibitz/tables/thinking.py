"""Bots at live tables: in other processes, against a deadline, with a legal fallback."""

import asyncio
import logging
import os
import secrets
from concurrent.futures import BrokenExecutor
from dataclasses import dataclass
from typing import Any

from kibitz.bots import Sight, make_bot
from kibitz.bots.workers import Workers
from kibitz.engine import Action, SeededChance
from kibitz.engine.actions import answered
from kibitz.engine.choices import RandomAsk
from kibitz.library import open_game
from kibitz.tables.table import Table

THINKING_SECONDS = 2.0
"""A search stops here, whatever its number of simulations."""
GIVE_UP_SECONDS = 15.0
"""A worker that has not answered by now is taken to hang."""

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class _Task:
    game: str
    options: dict[str, Any]
    pack: dict[str, str]
    world: dict[str, Any]
    """A state whose secrets are made up already: the real ones never reach a worker."""
    seat: int
    bot: str
    seed: int
    seconds: float


class Thinkers:
    """The worker processes, started when first needed and replaced if they fail."""

    def __init__(self) -> None:
        self._count = max(2, os.cpu_count() or 1)
        self._turns = asyncio.Semaphore(self._count)
        self._workers: Workers | None = None

    async def decide(self, table: Table, seat: int) -> Action:
        """The action of the seat's bot. Its seed has nothing to do with the table's dice."""
        game, chance = table.game, SeededChance(secrets.randbits(64))
        task = _Task(
            game=game.id,
            options=game.options.model_dump(mode="json"),
            pack=dict(game.pack_files),
            world=table.state.resample(seat, chance).dump(),
            seat=seat,
            bot=table.seats[seat].controller,
            seed=secrets.randbits(64),
            seconds=min(THINKING_SECONDS, (game.turn_seconds() or THINKING_SECONDS * 2) / 2),
        )
        async with self._turns:
            workers = self._workers = self._workers or Workers(self._count, niceness=5)
            try:
                thought = asyncio.wrap_future(workers.submit(_think, task))
                return await asyncio.wait_for(thought, GIVE_UP_SECONDS)
            except (TimeoutError, BrokenExecutor):
                logger.error("A bot's worker hung or died, and is being replaced.")
                if workers is self._workers:
                    self.stop()
            except Exception:
                logger.exception("The bot %s failed at %s.", task.bot, task.game)
        return answered(table.state, seat, RandomAsk(chance))

    def stop(self) -> None:
        """End the workers."""
        if self._workers:
            self._workers.stop()
            self._workers = None


def _think(task: _Task) -> Action:
    game = open_game(task.game, task.options, task.pack)
    world = game.load(task.world)
    bot = make_bot(task.bot, game.heuristic(), SeededChance(task.seed), task.seconds)
    return answered(world, task.seat, bot.decide(Sight(world, task.seat)))
