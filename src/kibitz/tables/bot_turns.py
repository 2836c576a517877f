"""Bots at live tables: in other processes, against a deadline, with a legal fallback."""

import asyncio
import logging
import secrets
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, nullcontext
from dataclasses import dataclass
from typing import Any

from kibitz.bots import Sight
from kibitz.engine import COMPUTER, Action, InputError, Refusal, SeededChance, State, play
from kibitz.engine.actions import answered
from kibitz.engine.choices import RandomAsk
from kibitz.engine.events import SILENT
from kibitz.library import open_game
from kibitz.library.games import AnyGame
from kibitz.tables.dice import SecretDice
from kibitz.tables.seat_bots import bot_for, skill_for, wants_an_expert
from kibitz.tables.table import HUMAN, Table
from kibitz.tables.workers import JobKind, WorkerPool

THINKING_SECONDS = 2.0
"""A search stops here, whatever its number of simulations."""
RUN_SECONDS = 0.3
LONGEST_RUN = 200
"""A run of moves is committed and pushed as one, once it is this old or this long."""
LEAST_SHARE = 0.025
"""When more tables wait than there are workers, each gets a share of those two times."""

logger = logging.getLogger(__name__)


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
    streak: int
    bot_seed: int
    share: float


@dataclass(frozen=True)
class Decision:
    """A bot's action, and a run of those that follow at once."""

    moves: list[Move]
    at_random: bool = False
    """The bot failed or ran out of time, so the one move is a random one. The table is told."""


class BotRunner:
    """Shares the workers out among the bots."""

    def __init__(self) -> None:
        self.workers = WorkerPool()
        self._count = self.workers.cores
        self._turns = asyncio.Semaphore(self._count)
        self._spare = asyncio.Semaphore(self._count - 1)
        self.thinking = 0
        """How many bots have a worker, or wait for one."""
        self.on_lacking_expert: Callable[[AnyGame, int], object] = lambda game, players: None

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

    async def decide(self, table: Table, seat: int) -> Decision:
        """In a ``turn``: what the bot in this seat does."""
        task = _Task(
            game=table.game.id,
            options=table.game.settings,
            pack=dict(table.game.pack_files),
            state=table.state.dump(),
            dice=(table.seed, table.drawn),
            controllers=[table.controller_of(each) for each in range(len(table.seats))],
            seat=seat,
            streak=table.streak_of(seat),
            bot_seed=secrets.randbits(64),
            share=max(LEAST_SHARE, self._count / max(self._count, self.thinking)),
        )
        try:
            moves, lacks_an_expert = await self.workers.run(JobKind.BOT, _think, task)
            if lacks_an_expert:
                self.on_lacking_expert(table.game, len(table.state.players()))
            return Decision(moves)
        except (Refusal, InputError) as error:
            logger.error("The bot %s failed at %s: %r", task.controllers[seat], task.game, error)
        action = answered(table.state, seat, RandomAsk(SeededChance(task.bot_seed)))
        return Decision([(seat, action)], at_random=True)

    def stop(self) -> None:
        """End the workers."""
        self.workers.stop()


def _think(task: _Task) -> tuple[list[Move], bool]:
    """The moves, and whether another bot had to stand in for an expert."""
    state, seat = open_game(task.game, task.options, task.pack).load(task.state), task.seat
    lacks = wants_an_expert(task.controllers[seat], state, seat) and skill_for(state) is None
    return _run_of_moves(task, state), lacks


def _run_of_moves(task: _Task, state: State[Any]) -> list[Move]:
    dice, chance = SecretDice(*task.dice), SeededChance(task.bot_seed)
    enough = time.monotonic() + RUN_SECONDS * task.share
    moves: list[Move] = []
    seats, streak = [task.seat], task.streak
    while seats and len(moves) < LONGEST_RUN and (not moves or time.monotonic() < enough):
        seat = chance.pick(seats)
        action, streak = None, 0 if moves and moves[-1][0] != seat else streak + bool(moves)
        try:
            bot = bot_for(
                task.controllers[seat], state, seat, chance, THINKING_SECONDS * task.share
            )
            action = answered(state, seat, bot.decide(Sight(state, seat, None, streak)))
            play(state, seat, action, dice, SILENT)
        except Exception:
            if moves:
                return moves  # they are sound, and what failed begins a run of its own
            if action is None:
                raise
            return [(seat, action)]  # the rules failed, not the bot: the table will find that too
        moves.append((seat, action))
        seats = [s for s in state.acting() if s == task.seat or state.roster[s] == COMPUTER]
    return moves
