"""Trains the experts that tables lack: one at a time, in a process that gives way to all else."""

import asyncio
import logging
from collections import deque
from typing import Self

from kibitz.lab import Job
from kibitz.library.games import AnyGame
from kibitz.processes import ProcessPool

NICENESS = 19
MOST_WAITING = 8
MOST_REMEMBERED = 64
"""A training that was tried is not tried again until so many others have been."""
SPARE_SECONDS = 120.0
"""A training that overruns by so long is ended."""

logger = logging.getLogger(__name__)


class BackgroundTrainer:
    """Use it with ``async with``. Each training takes at most ``minutes``; with 0 there is none."""

    def __init__(self, minutes: float) -> None:
        self._minutes = minutes
        self._waiting: asyncio.Queue[Job] = asyncio.Queue(MOST_WAITING)
        self._asked: deque[int] = deque(maxlen=MOST_REMEMBERED)

    async def __aenter__(self) -> Self:
        self._worker = asyncio.create_task(self._work_through_queue())
        return self

    async def __aexit__(self, *_: object) -> None:
        self._worker.cancel()
        await asyncio.gather(self._worker, return_exceptions=True)

    def ask_for(self, game: AnyGame, players: int) -> None:
        """If too many wait, nothing comes of it. The table asks again at its bot's next move."""
        key = hash((game.id, repr(game.settings), *game.pack_files.items(), players))
        if self._minutes and key not in self._asked and not self._waiting.full():
            self._asked.append(key)
            bots = ("expert",) * players
            self._waiting.put_nowait(Job(game.id, 1, bots, 0, game.settings, dict(game.pack_files)))

    async def _work_through_queue(self) -> None:
        while True:
            job = await self._waiting.get()
            try:
                with ProcessPool(1, NICENESS) as process:
                    training = asyncio.wrap_future(process.submit(_train, job, self._minutes))
                    await asyncio.wait_for(training, 60 * self._minutes + SPARE_SECONDS)
            except Exception as error:  # noqa: BLE001 - a designer's rules may raise anything
                logger.error("No expert could be trained for %s: %r", job.game, error)
            else:
                logger.info("An expert is ready for %s with %d players.", job.game, len(job.bots))


def _train(job: Job, minutes: float) -> None:
    from kibitz.lab.training.train import Plan, train_alone  # the server itself is spared NumPy

    train_alone(job, Plan(minutes=minutes))
