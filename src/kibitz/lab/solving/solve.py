"""Solving a game, if it is small enough."""

from contextlib import suppress
from statistics import fmean
from typing import Any, NotRequired, TypedDict

from kibitz.bots.expert.cache import Tell
from kibitz.bots.expert.solved_bot import MOST_ACTIONS
from kibitz.bots.garbage import seldom_collecting
from kibitz.engine import PLAYER, SILENT, Game, Result, SeededChance
from kibitz.errors import TooLargeToSolve
from kibitz.lab.keeping import keep_expert
from kibitz.lab.solving.graph import Graph, SecretFoundError
from kibitz.lab.solving.outcomes import Explorer
from kibitz.lab.solving.regret import minimise_regret
from kibitz.lab.solving.size import estimate_size
from kibitz.lab.solving.solved import Solved
from kibitz.lab.solving.tree import Tree

MOST_MOVES = 1_000_000


class InChips(TypedDict):
    """The same figures, in chips a match."""

    values: list[float]
    exploitability: float


class SolutionSummary(TypedDict):
    """What ``kibitz solve --json`` prints. Figures are payoffs."""

    method: str
    values: list[float]
    exploitability: float
    positions: int
    iterations: int
    chips: NotRequired[InChips]


def solve_and_keep(game: Game[Any, Any], players: int, tell: Tell) -> SolutionSummary:
    """Solve a game. Its ``expert`` then plays that solution."""
    solved, chips = solve_game(game, players)
    summary = summarise_solution(solved, chips)
    keep_expert(game, players, solved.solution, {"solution": summary}, tell)
    return summary


def summarise_solution(solved: Solved, chips: float | None) -> SolutionSummary:
    """Exploitability is what a seat's best reply would gain, on average over the seats."""
    summary = SolutionSummary(
        method="regret" if solved.solution.secrets else "value_iteration",
        values=solved.values,
        exploitability=fmean(solved.gains),
        positions=solved.positions,
        iterations=solved.iterations,
    )
    if chips:
        values = [(each - 0.5) * chips for each in solved.values]
        summary["chips"] = InChips(values=values, exploitability=fmean(solved.gains) * chips)
    return summary


def solve_game(
    game: Game[Any, Any], players: int, most_moves: int = MOST_MOVES
) -> tuple[Solved, float | None]:
    """The solution; and if the game is for chips, how many a whole payoff is.

    :raises TooLargeToSolve: as soon as that is plain.
    """
    roster = game.roster(players + game.refereed)
    if set(game.start(roster, SeededChance(0), SILENT).roster) != {PLAYER}:
        raise TooLargeToSolve("it has a referee, or seats that it plays itself")
    if game.stand_ins is not None:
        raise TooLargeToSolve("its pack has hidden values")
    size = estimate_size(game, roster, most_moves)
    if size.moves > most_moves:
        raise TooLargeToSolve(f"it seems to have over {most_moves:,} moves to try")
    chips = _chips_in_a_payoff(size.results)
    with seldom_collecting():
        if size.is_open:
            from kibitz.lab.solving.value_iteration import iterate_values  # SciPy loads slowly

            with suppress(SecretFoundError):
                graph = Graph(game, roster, Explorer(most_moves, MOST_ACTIONS, told=False))
                return iterate_values(graph, players), chips
        tree = Tree(game, roster, Explorer(most_moves, MOST_ACTIONS, told=True))
        return minimise_regret(tree), chips


def _chips_in_a_payoff(results: list[Result]) -> float | None:
    for result in results:
        if result.unit == "chips" and result.scores and result.scores[0]:
            return round(result.scores[0] / (result.payoffs[0] - 0.5), 9)
    return None
