"""Conquest's 1,200 pairings of dice and bonus, exactly, each time in a fresh process."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from itertools import product
from time import perf_counter

import icepool
from tests.support.pairs_won import PAIRS_WON

from benchmarks.measure import Row, interleaved
from kibitz.engine import PairedDice
from kibitz.processes import ProcessPool

ROUNDS = 5
POOLS = list(product((6, 8, 10, 12), range(1, 6)))

Pool = tuple[int, int]
Solver = Callable[[Pool, Pool, int], dict[int, Fraction]]


def ours(attack: Pool, defence: Pool, bonus: int) -> dict[int, Fraction]:
    """The chance of each number of pairs won by the attack."""
    return PairedDice([attack[0]] * attack[1], [defence[0]] * defence[1], bonus).odds().chances


def peer(attack: Pool, defence: Pool, bonus: int) -> dict[int, Fraction]:
    """The same."""
    attackers, defenders = icepool.d(attack[0]), icepool.d(defence[0]) + bonus
    wins = PAIRS_WON(attackers.pool(attack[1]), defenders.pool(defence[1]))
    return {won: wins.probability(won) for won in wins}


def solve_all(solver: Solver) -> tuple[float, list[dict[int, Fraction]]]:
    """The seconds taken, and the answers."""
    began = perf_counter()
    answers = [solver(*pairing) for pairing in product(POOLS, POOLS, (0, 2, 4))]
    return perf_counter() - began, answers


def rows() -> Iterator[Row]:
    """Imports are not timed. The answers must agree."""
    answers = []

    def cold(solver: Solver) -> float:
        with ProcessPool(1) as fresh:
            seconds, answered = fresh.submit(solve_all, solver).result()
        answers.append(answered)
        return seconds

    kibitz, theirs = interleaved(ROUNDS, lambda _: cold(ours), lambda _: cold(peer))
    if any(each != answers[0] for each in answers):
        raise RuntimeError("Kibitz and icepool disagree.")
    figures = f"{kibitz:.3f}", f"icepool {theirs:.3f}", f"{theirs / kibitz:.0f}x"
    yield Row("1,200 dice pairings, cold, seconds", *figures, "5x")
