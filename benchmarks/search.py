"""How fast the search is: beside OpenSpiel's C++ bot, and for a decision in each game."""

from collections.abc import Iterator
from statistics import median
from time import thread_time

import pyspiel

from benchmarks.measure import Row, interleaved, rates
from kibitz.bots import Sight, make_bot
from kibitz.engine import Log, SeededChance
from kibitz.engine.state import next_seat
from kibitz.library import game_ids, open_game

SIMULATIONS = 10_000
ROUNDS = 15
MOST_DECISIONS = 120


def ours(seed: int) -> float:
    """Seconds to search the empty Connect Four board."""
    game, chance = open_game("connect_four"), SeededChance(seed)
    state = game.start(game.roster(2), chance, Log())
    bot = make_bot(f"mcts:{SIMULATIONS}", game.heuristic(), chance)
    began = thread_time()
    state.choose(0, bot.decide(Sight(state, 0)))
    return thread_time() - began


def openspiel(seed: int) -> float:
    """The same, with one random playout a simulation and no solver."""
    game = pyspiel.load_game("connect_four")
    playouts = pyspiel.RandomRolloutEvaluator(1, seed)
    bot = pyspiel.MCTSBot(game, playouts, 1.4, SIMULATIONS, 1000, False, seed, False)
    state = game.new_initial_state()
    began = thread_time()
    bot.step(state)
    return thread_time() - began


def decisions(game_id: str) -> list[float]:
    """Seconds for each decision of the default ``mcts`` against itself."""
    game, chance, log = open_game(game_id), SeededChance(0), Log(on=False)
    state = game.start(game.roster(game.least_players() + game.refereed), chance, log)
    bot, computer = (make_bot(b, game.heuristic(), chance) for b in ("mcts", game.computer_bot()))
    seconds: list[float] = []
    while state.result is None and len(seconds) < MOST_DECISIONS:
        seat, began = next_seat(state, chance), thread_time()
        timed = seat in state.players()
        action = state.choose(seat, (bot if timed else computer).decide(Sight(state, seat)))
        if timed:
            seconds.append(thread_time() - began)
        state.apply(seat, action, chance, log)
    return seconds


def rows() -> Iterator[Row]:
    """Times are the CPU time of this one thread."""
    kibitz, peer = (SIMULATIONS / each for each in interleaved(ROUNDS, ours, openspiel))
    yield rates("Connect Four MCTS, simulations/s", kibitz, "OpenSpiel", peer, 2)
    for name in game_ids():
        took = decisions(name)
        figures = f"{1000 * median(took):.0f}; {1000 * max(took):.0f}"
        yield Row(f"`mcts` in {name}, median and longest ms a decision", figures, target="1,000")
