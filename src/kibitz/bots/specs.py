"""Bots by name."""

from collections.abc import Iterable
from functools import partial
from typing import Any, Final

from kibitz.bots.base import Bot, RandomBot
from kibitz.bots.expert.deferred_bot import DeferredBot
from kibitz.bots.greedy import GreedyBot
from kibitz.bots.mcts import MctsBot
from kibitz.engine.chance import Chance
from kibitz.engine.heuristic import Heuristic
from kibitz.errors import InputError, did_you_mean

EXPERT: Final = "expert"
NAMES: Final = ("random", "greedy", "mcts", EXPERT)
SEARCHING: Final = ("mcts", EXPERT)
REFEREE_BOT: Final = "greedy"
MOST_SIMULATIONS: Final = 10_000_000


def check_spec(spec: str, strategies: Iterable[str] = ()) -> int | None:
    """Raise ``InputError`` unless this names a bot. Returns the N of ``mcts:N`` or ``expert:N``."""
    if spec in NAMES or spec in strategies:
        return None
    name, _, count = spec.partition(":")
    if name not in SEARCHING:
        advice = did_you_mean(spec, [*NAMES, "mcts:N", "expert:N", *strategies])
        raise InputError("bad_bot", f'There is no bot "{spec[:60]}". {advice}')
    if not (count.isdecimal() and len(count) < 10 and 1 <= int(count) <= MOST_SIMULATIONS):
        raise InputError(
            "bad_bot", f'In "{spec[:60]}", give from 1 to {MOST_SIMULATIONS:,} simulations.'
        )
    return int(count)


def is_expert(spec: str) -> bool:
    """Whether it is ``expert`` or ``expert:N``."""
    return spec.partition(":")[0] == EXPERT


def make_bot(
    spec: str, heuristic: Heuristic[Any], chance: Chance, seconds: float | None = None
) -> Bot:
    """The bot of this name, with a game's ``heuristic()``. A search stops after ``seconds``."""
    simulations = check_spec(spec)
    if spec == "random":
        return RandomBot(chance)
    if spec == "greedy":
        return GreedyBot(chance, heuristic)
    if is_expert(spec):
        from kibitz.bots.expert.bot import cached_bot  # NumPy is slow to import

        return DeferredBot(chance, partial(cached_bot, chance, simulations, seconds))
    return MctsBot(chance, heuristic, simulations or heuristic.simulations, seconds)


def make_player(spec: str, game: Any, chance: Chance, expert: bytes | None = None) -> Bot:
    """The same, for a simulation. It may be a named strategy, or play the file ``expert``."""
    strategies = game.strategies()
    simulations = check_spec(spec, strategies)
    if is_expert(spec) and expert is not None:
        from kibitz.bots.expert.bot import bot_of
        from kibitz.bots.expert.files import read_expert

        return bot_of(read_expert(expert).skill, game, chance, simulations)
    if spec in strategies and spec not in NAMES:
        return GreedyBot(chance, strategies[spec])
    return make_bot(spec, game.heuristic(), chance)
