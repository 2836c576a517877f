"""The experts that our games come with."""

from collections.abc import Iterator
from statistics import fmean
from time import process_time

from benchmarks.duel import duels
from benchmarks.expert.commands import FRESH_SEED, contest, share_of, simulated, workshop
from benchmarks.measure import Row
from kibitz.bots import Sight, make_bot
from kibitz.engine import SILENT, SeededChance
from kibitz.engine.state import next_seat
from kibitz.library import open_game

SEARCHES = {"mentor": ("expert:64", 200), "tactics": ("expert", 150)}
ALONE = {"nucleus": 600, "conquest": 300}
TIMED_MATCHES = 2


def milliseconds(game_id: str, specs: list[str]) -> list[float]:
    """Each bot's mean time for a decision, in some matches between them."""
    game, chance = open_game(game_id), SeededChance(FRESH_SEED)
    bots = [make_bot(spec, game.heuristic(), chance) for spec in specs]
    times: list[list[float]] = [[], []]
    for number in range(TIMED_MATCHES + 1):
        state = game.start(game.roster(2), chance, SILENT)
        while state.result is None:
            seat, began = next_seat(state, chance), process_time()
            ask = bots[side := (seat + number) % 2].decide(Sight(state, seat))
            times[side] += [process_time() - began] if number else []  # the first is a warming up
            state.apply(seat, state.choose(seat, ask), chance, SILENT)
    return [1000 * fmean(each) for each in times]


def rows() -> Iterator[Row]:
    """The cache is empty, so nothing else is played."""
    with workshop():
        yield duels("expert", "85%")
        for game, (bot, games) in SEARCHES.items():
            times = "{:.1f} ms a move, and mcts {:.1f}".format(*milliseconds(game, [bot, "mcts"]))
            yield contest(game, [bot, "mcts"], games, times, "60%")
        for game, games in ALONE.items():
            ours = share_of("expert", simulated(game, ["expert"], games))
            theirs = share_of("greedy", simulated(game, ["greedy"], 4 * games))
            yield Row(f"{game}, one player: expert", ours, f"greedy {theirs}", target="above it")
