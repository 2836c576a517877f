"""Connect Four against OpenSpiel's C++ bot, with the same time for each move."""

from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from statistics import fmean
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


def duel(bot: str, number: int) -> tuple[float, list[list[float]]]:
    """Our payoff in one game, and the times of our moves and of theirs. Seats swap each game."""
    thought: list[list[float]] = [[], []]
    game, chance, us = open_game("connect_four"), SeededChance(number), number % 2
    board = game.start(game.roster(2), chance, Log())
    ours = make_bot(f"{bot}:{ENDLESS}", game.heuristic(), chance, SECONDS)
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
    return board.result.payoffs[us], thought


def duels(bot: str, target: str) -> Row:
    """A draw counts half. Each core plays its own games."""
    with ProcessPoolExecutor() as cores:
        played = list(cores.map(partial(duel, bot), range(GAMES), chunksize=10))
    share = fmean(payoff for payoff, _ in played)
    low, high = wilson(share, GAMES)
    ours, theirs = (1000 * fmean(t for _, each in played for t in each[side]) for side in (0, 1))
    return Row(
        f"Connect Four, {GAMES} games of {bot} at {1000 * SECONDS:.0f} ms a move",
        f"{share:.1%} ({low:.1%} to {high:.1%}), in {ours:.1f} ms",
        f"OpenSpiel {1 - share:.1%}, in {theirs:.1f} ms",
        target=target,
    )


def rows() -> Iterator[Row]:
    """The plain search."""
    yield duels("mcts", "55%")
