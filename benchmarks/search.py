"""How fast the search is: beside OpenSpiel's C++ bot, and for a decision in each game."""

from collections.abc import Iterator
from statistics import fmean, median
from time import thread_time

import pyspiel

from benchmarks.measure import Row, rates
from kibitz.bots import Sight, make_bot
from kibitz.engine import Log, SeededChance
from kibitz.engine.state import next_seat
from kibitz.library import game_ids, open_game

SIMULATIONS = 10_000
GAMES = 8
MOST_DECISIONS = 120


def whole_game(seed: int) -> list[tuple[float, float]]:
    """Each side's seconds to search each position of a game, which our moves make.

    OpenSpiel has one random playout a simulation, and no solver.
    """
    game, chance = open_game("connect_four"), SeededChance(seed)
    state = game.start(game.roster(2), chance, Log())
    bot = make_bot(f"mcts:{SIMULATIONS}", game.heuristic(), chance)
    their_game = pyspiel.load_game("connect_four")
    playouts, their_state = pyspiel.RandomRolloutEvaluator(1, seed), their_game.new_initial_state()
    their_bot = pyspiel.MCTSBot(their_game, playouts, 1.4, SIMULATIONS, 1000, False, seed, False)
    seconds = []
    while state.result is None:
        seat, began = next_seat(state, chance), thread_time()
        column = state.choose(seat, bot.decide(Sight(state, seat)))
        between = thread_time()
        their_bot.step(their_state)
        seconds.append((between - began, thread_time() - between))
        state.apply(seat, column, chance, Log())
        their_state.apply_action(column - 1)
    return seconds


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
    games = [whole_game(seed) for seed in range(GAMES)]
    for where, searches, target in (
        ("over whole games", [each for game in games for each in game], 2.5),
        ("from the empty board", [game[0] for game in games], 2),
    ):
        ours, theirs = (SIMULATIONS / fmean(side) for side in zip(*searches, strict=True))
        yield rates(f"Connect Four MCTS {where}, simulations/s", ours, "OpenSpiel", theirs, target)
    for name in game_ids():
        took = decisions(name)
        figures = f"{1000 * median(took):.0f}; {1000 * max(took):.0f}"
        yield Row(f"`mcts` in {name}, median and longest ms a decision", figures, target="1,000")
