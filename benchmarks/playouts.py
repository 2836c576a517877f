"""Random games on one core: ours through ``kibitz sim``, and the peers' driven from Python."""

import random
from collections.abc import Iterator
from functools import partial
from time import perf_counter

import catanatron
import pyspiel

from benchmarks.measure import Row, interleaved, rates, sim

ROUNDS = 5
BESIDE_OPENSPIEL = [("connect_four", 400_000, 5), ("tactics", 6000, 1), ("mentor", 8000, 1)]
BESIDE_CATANATRON = [("conquest", 800, 10), ("nucleus", 5000, 5)]
"""Each game, how many matches take it a few seconds, and the ratio to reach."""


def ours(game: str, games: int, seed: int) -> float:
    """Moves a second, with every player's seat at random."""
    report = sim(
        game, games, "random" if game in ("conquest", "nucleus") else "random,random", seed
    )
    return float(report["moves"] / report["seconds"])


def openspiel(seed: int) -> float:
    """Moves a second in Connect Four."""
    game, choice = pyspiel.load_game("connect_four"), random.Random(seed).choice
    moves, began = 0, perf_counter()
    for _ in range(50_000):
        state = game.new_initial_state()
        while not state.is_terminal():
            state.apply_action(choice(state.legal_actions()))
        moves += state.move_number()
    return moves / (perf_counter() - began)


def catan(seed: int) -> float:
    """Moves a second in Catanatron, with four random players."""
    moves, began = 0, perf_counter()
    for number in range(40):
        players = [catanatron.RandomPlayer(colour) for colour in catanatron.Color]
        game = catanatron.Game(players, seed=1 + 100 * seed + number)
        game.play()
        moves += len(game.state.actions)
    return moves / (perf_counter() - began)


def rows() -> Iterator[Row]:
    """A move is one whole action, whoever makes it."""
    peers = [("OpenSpiel", openspiel, BESIDE_OPENSPIEL), ("Catanatron", catan, BESIDE_CATANATRON)]
    for name, peer, works in peers:
        trials = [partial(ours, game, games) for game, games, _ in works]
        theirs, *figures = interleaved(ROUNDS, peer, *trials)
        for (game, _, target), figure in zip(works, figures, strict=True):
            yield rates(f"Random {game}, moves/s", figure, name, theirs, target)
