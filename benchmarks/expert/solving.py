"""Pig to 20, and poker: timed beside OpenSpiel's C++ CFR+, and checked by its best response."""

from collections.abc import Iterator
from functools import partial
from itertools import permutations, product
from time import perf_counter
from typing import Any

import pyspiel

from benchmarks.expert.commands import example, kibitz, workshop
from benchmarks.measure import Row, interleaved
from kibitz.bots.expert.keys import first_trails, longer_trails
from kibitz.engine import Chance, Log, play, playing_cards
from kibitz.engine.actions import distinct_answers
from kibitz.lab.solving.solve import solve_game, summarise_solution

LEDUC_WITHIN = 0.01
ROUNDS = 3
KUHN_MOVES = {"check": 0, "fold": 0, "bet": 1, "call": 1}
LEDUC_MOVES = {"fold": 0, "check": 1, "call": 1, "bet": 2, "raise": 2}
"""OpenSpiel's numbers for our actions."""


class _Loaded(Chance):
    """Draws as it is told, and then the first of what is left."""

    def __init__(self, draws: list[int]) -> None:
        self.draws = draws

    def below(self, count: int) -> int:
        return self.draws.pop(0) % count if self.draws else 0


def _dealt(step: Any, cards: list[int], shown: Any) -> Any:
    """What ``step(dice)`` gives, with the dice for which ``shown`` finds these cards in it."""
    for draws in product(range(6), repeat=len(cards)):
        found = step(_Loaded(list(draws)))
        if shown(found[0]) == cards:
            return found
    raise LookupError(f"No dice deal {cards}.")


def their_policy(game: Any, solution: Any, theirs: Any, moves: dict[str, int]) -> Any:
    """Our solution as OpenSpiel's table, made by walking both games in step."""
    table: dict[str, list[tuple[int, float]]] = {}
    deck = sorted(playing_cards((11, 12, 13), ("hearts", "spades")), key=lambda card: card.rank)
    deck = [each for each in deck if moves is LEDUC_MOVES or each.suit == "spades"]

    def numbers(cards: Any) -> list[int]:
        return [[each.id for each in deck].index(card.id) for card in cards]

    def start(dice: Chance) -> tuple[Any, list[bytes]]:
        state = game.start(game.roster(2), dice, log := Log())
        return state, first_trails(state, log.events)

    def move(state: Any, trails: list[bytes], kind: str, dice: Chance) -> tuple[Any, list[bytes]]:
        [seat], after = state.acting(), state.clone()
        play(after, seat, {"type": kind}, dice, log := Log())
        return after, longer_trails(trails, seat, {"type": kind}, log.events, after)

    def walk(state: Any, trails: list[bytes], twin: Any) -> None:
        if twin.is_terminal():
            if state.result.scores != twin.returns():
                raise ValueError(f"The two games pay differently after {twin}.")
            return
        seat = twin.current_player()
        kinds = [str(each[0]) for each in distinct_answers(state, seat, 3) or []]
        chances = solution.at(trails[seat])
        table[twin.information_state_string()] = [
            (moves[kind], chance / sum(chances))
            for kind, chance in zip(kinds, chances, strict=True)
        ]
        for kind in kinds:
            step, child = partial(move, state, trails, kind), twin.child(moves[kind])
            if not child.is_chance_node():
                walk(*step(_Loaded([])), child)
                continue
            for card, _ in child.chance_outcomes():
                after, longer = _dealt(step, [card], lambda each: numbers(each.flop))
                walk(after, longer, child.child(card))

    for cards in permutations(range(len(deck)), 2):
        ours = _dealt(start, list(cards), lambda s: numbers([*s.hands[0], *s.hands[1]]))
        walk(ours[0], ours[1], theirs.new_initial_state().child(cards[0]).child(cards[1]))
    return table


def confirmed(name: str, options: dict[str, object], moves: dict[str, int], target: str) -> Row:
    """The first seat's value, and what a best reply gains, both by OpenSpiel."""
    game, theirs = example("leduc", options), pyspiel.load_game(name)
    solved, chips = solve_game(game, 2)
    own = summarise_solution(solved, chips)["chips"]
    table = their_policy(game, solved.solution, theirs, moves)
    policy = pyspiel.TabularPolicy(table)
    value = pyspiel.expected_returns(theirs.new_initial_state(), policy, -1, True)[0]
    return Row(
        f"{name}: value and exploitability, chips",
        f"{own['values'][0]:.5f}, {own['exploitability']:.5f}",
        f"OpenSpiel {value:.5f}, {pyspiel.exploitability(theirs, table):.5f}",
        target=target,
    )


def our_time(_: int) -> float:
    """To build Leduc's tree from the rules, and to solve it."""
    game, began = example("leduc"), perf_counter()
    solve_game(game, 2)
    return perf_counter() - began


def their_time(_: int) -> float:
    """To get within a hundredth of a chip. Finding out when that is so is not counted."""
    game, began = pyspiel.load_game("leduc_poker"), perf_counter()
    solver = pyspiel.CFRPlusSolver(game)
    took = perf_counter() - began
    while pyspiel.exploitability(game, solver.average_policy()) > LEDUC_WITHIN:
        began = perf_counter()
        for _ in range(4):
            solver.evaluate_and_update_policy()
        took += perf_counter() - began
    return took


def rows() -> Iterator[Row]:
    """The rules are interpreted."""
    with workshop():
        pig = kibitz("solve", "pig", "--set=goal=20")
        figure = f"{pig['took']:.1f}, for {pig['values'][0]:.6f}"
        yield Row("Pig to 20 is solved, s", figure, target="10")
        yield confirmed("kuhn_poker", {"kuhn": True}, KUHN_MOVES, "-0.05556, 0.001")
        yield confirmed("leduc_poker", {}, LEDUC_MOVES, "-0.0856, 0.01")
        ours, theirs = interleaved(ROUNDS, our_time, their_time)
        peer, ratio = f"OpenSpiel {theirs:.2f}", f"{theirs / ours:.1f}x"
        yield Row("Leduc is solved, s", f"{ours:.2f}", peer, ratio, "2x")
