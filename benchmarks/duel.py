"""Connect Four against OpenSpiel's C++ bot, with the same time for each move."""

from collections.abc import Iterator
from time import perf_counter

import pyspiel

from benchmarks.measure import Row
from kibitz.bots import Sight, make_bot
from kibitz.engine import Log, SeededChance, play
from kibitz.engine.actions import answered
from kibitz.lab.summary import wilson
from kibitz.library import open_game

GAMES = 600
SECONDS = 0.02
ENDLESS = 1_000_000


def duel(number: int, thought: list[list[float]]) -> float:
    """Our payoff in one game. Seats swap from game to game; each move's time joins ``thought``."""
    game, chance, us = open_game("connect_four"), SeededChance(number), number % 2
    board, bot = game.start(game.roster(2), chance, Log()), f"mcts:{ENDLESS}"
    ours = make_bot(bot, game.heuristic(), chance, SECONDS)
    their_game = pyspiel.load_game("connect_four")
    their_board, playouts = (
        their_game.new_initial_state(),
        pyspiel.RandomRolloutEvaluator(1, number),
    )
    theirs = pyspiel.MCTSBot(
        their_game, playouts, 1.4, ENDLESS, 1000, False, number, False, max_wall_clock_time=SECONDS
    )
    while board.result is None:
        seat, began = their_board.current_player(), perf_counter()
        if seat == us:
            column = int(str(answered(board, seat, ours.decide(Sight(board, seat)))["column"]))
        else:
            column = theirs.step(their_board) + 1
        thought[seat != us].append(perf_counter() - began)
        play(board, seat, {"column": column}, chance, Log(on=False))
        their_board.apply_action(column - 1)
    return board.result.payoffs[us]


def rows() -> Iterator[Row]:
    """A draw counts half."""
    thought: list[list[float]] = [[], []]
    share = sum(duel(number, thought) for number in range(GAMES)) / GAMES
    low, high = wilson(share, GAMES)
    ours, theirs = (1000 * sum(times) / len(times) for times in thought)
    yield Row(
        f"Connect Four, {GAMES} games at {1000 * SECONDS:.0f} ms a move",
        f"{share:.1%} ({low:.1%} to {high:.1%}), in {ours:.1f} ms",
        f"OpenSpiel {1 - share:.1%}, in {theirs:.1f} ms",
        target="55%",
    )
