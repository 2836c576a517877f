"""Making the bot that plays an expert."""

import logging
import threading
from typing import Any

from kibitz.bots.base import Bot
from kibitz.bots.expert.cache import find_expert
from kibitz.bots.expert.files import read_expert
from kibitz.bots.expert.judge import Judge
from kibitz.bots.expert.learnt_bot import LearntBot
from kibitz.bots.expert.network import Evaluator, Network
from kibitz.bots.expert.reading import Reader
from kibitz.bots.expert.search import SearchingBot
from kibitz.bots.expert.solution import Solution
from kibitz.bots.expert.solved_bot import SolvedBot
from kibitz.engine.chance import Chance
from kibitz.engine.game import Game
from kibitz.errors import InputError

KEPT = 4

logger = logging.getLogger(__name__)


class _Kept(threading.local):
    """Tokens and their sums take a while to make, and are for one thread at a time."""

    def __init__(self) -> None:
        self.readers: dict[object, tuple[Reader, object]] = {}
        self.judges: dict[object, Judge] = {}


_KEPT = _Kept()


def judge_of(network: Network, game: Game[Any, Any]) -> Judge:
    """The network, ready to read this game's states. Games with made-up secrets share one."""
    outline, readers, judges = network.outline, _KEPT.readers, _KEPT.judges
    if (key := (id(game.options), repr(outline))) not in readers:
        readers[key] = (Reader(outline, _rows_of(game)), game.options)
    reader = readers[key][0]
    if (network, reader) not in judges:
        evaluator = Evaluator(network, reader.lexicon)
        judges[network, reader] = Judge(evaluator, reader, game.heuristic(), outline.usual_lead)
    for kept in (readers, judges):
        if len(kept) > KEPT:
            del kept[next(iter(kept))]
    return judges[network, reader]


def _rows_of(game: Game[Any, Any]) -> dict[str, dict[str, object]]:
    """The public values of the pack's rows, by their ids."""
    rows: dict[str, dict[str, object]] = {}
    for table in game.pack.model_dump(mode="json", warnings=False).values():
        for row in table if isinstance(table, list) else []:
            if isinstance(row, dict) and "id" in row:
                rows[str(row["id"])] = row | rows.get(str(row["id"]), {})
    return rows


def bot_of(
    skill: Solution | Network,
    game: Game[Any, Any],
    chance: Chance,
    simulations: int | None = None,
    seconds: float | None = None,
) -> Bot:
    """The bot that plays it. No search improves on a solution."""
    if isinstance(skill, Solution):
        return SolvedBot(chance, skill)
    if simulations is None:
        return LearntBot(chance, judge_of(skill, game), skill)
    return SearchingBot(chance, judge_of(skill, game), skill, simulations, seconds)


def cached_bot(
    chance: Chance,
    simulations: int | None,
    seconds: float | None,
    game: Game[Any, Any],
    players: int,
) -> Bot:
    """The bot that plays this game's expert, which must have been made."""
    if (data := find_expert(game, players, logger.warning)) is None:
        advice = "Run kibitz train with the same pack and options."
        raise InputError("bad_bot", f"{game.id} has no expert yet for {players} players. {advice}")
    return bot_of(read_expert(data).skill, game, chance, simulations, seconds)
