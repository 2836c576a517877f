"""With no `suggest`, greedy takes the best average; and `evaluate` is held to its contract."""

from collections import Counter

import pytest

from kibitz.bots import Sight, make_bot
from kibitz.engine import Heuristic, SeededChance
from kibitz.engine.events import SILENT
from kibitz.errors import RunFailed
from kibitz.kit.check_report import check_and_report
from support import toys
from support.pig import Pig, optimal, solved
from support.toys import Bet, Misjudged, kibitz

FAULTS = ["points", "negative", "nan", "short", "number", "late"]


def against_optimal(goal, games):
    """Greedy's share of the wins, and how many of its moves were not the best."""
    game, wins, mistakes = Pig(goal), 0, 0
    for number in range(games):
        dice, seat = SeededChance(0, number), number % 2
        bot = make_bot("greedy", game.heuristic(), SeededChance(0, number, 1))
        state = game.start(game.roster(2), dice, SILENT)
        while state.result is None:
            action = best = optimal(state)
            if state.turn == seat:
                action = state.choose(seat, bot.decide(Sight(state, seat)))
            mistakes += action != best
            state.apply(state.turn, action, dice, SILENT)
        wins += state.result.winners == [seat]
    return wins / games, mistakes


def test_with_pigs_exact_chances_it_plays_perfectly():
    share, mistakes = against_optimal(40, 200)
    assert (mistakes, share > 0.4) == (0, True)


@pytest.mark.long
def test_it_holds_its_own_at_pig_against_optimal_play():
    assert solved(100)[0, 0][0][0] == pytest.approx(0.5306, abs=1e-4)  # the known first move's edge
    share, mistakes = against_optimal(100, 2000)
    print(share, mistakes)
    assert share >= 0.47


def choices(game, times=20, bot="greedy", heuristic=None):
    state = game.start(game.roster(2), SeededChance(0), SILENT)
    bots = [make_bot(bot, heuristic or game.heuristic(), SeededChance(n)) for n in range(times)]
    return Counter(state.choose(0, each.decide(Sight(state, 0))) for each in bots)


def safe_or_gamble(ask):
    return ask.one_of("type", ["safe", "gamble"])


GAMBLES = {
    "a die": lambda state, chance: (chance.die(6) - 1) / 5,
    "long odds": lambda state, chance: 1.0 if chance.happens(1, 1000) else 0.4995,
    "many dice": lambda state, chance: sum(chance.below(6) for _ in range(12)) / 60,
    "a die of many sides": lambda state, chance: chance.below(10**6) / 10**6,
    "rerolls": lambda state, chance: next(n % 2 for n in iter(lambda: chance.die(5), 0) if n > 1),
    "a secret": lambda state, chance: (state.cups[1] - 1) / 5,
    "a secret and a die": lambda state, chance: (state.cups[1] + chance.die(6) - 2) / 10,
}
"""Each is worth a half."""


@pytest.mark.parametrize("gamble", GAMBLES)
@pytest.mark.parametrize(("safe", "better"), [(0.45, "gamble"), (0.55, "safe")])
def test_a_gamble_is_taken_for_its_average(gamble, safe, better):
    def pays(state, action, chance):
        return safe if action == "safe" else GAMBLES[gamble](state, chance)

    assert choices(Bet(safe_or_gamble, pays, "secret" in gamble)) == {better: 20}


def test_actions_meet_the_same_luck_so_a_small_edge_shows():
    def pays(state, action, chance):
        return (state.cups[1] + sum(chance.die(6) for _ in range(8))) / 60 + action / 10_000

    assert choices(Bet(lambda ask: ask.number("n", 1, 20), pays, hidden=True), 3) == {20: 3}


def test_with_no_luck_each_action_is_tried_once():
    game = Bet(lambda ask: ask.number("n", 1, 30), lambda state, action, chance: action / 30)
    assert (choices(game, 5), game.tried) == ({30: 5}, 5 * 30)


def test_a_huge_space_of_actions_is_only_sampled():
    def asks(ask):
        return sum(ask.some_of("cards", range(60), 0, 60)) + ask.number("n", 0, 10**12)

    game = Bet(asks, lambda state, action, chance: action / 10**13 + chance.below(1000) / 2000)
    assert min(choices(game, 3)) > 7 * 10**11
    assert game.tried < 3 * 1000


def test_equals_are_taken_as_random_play_would():
    def asks(ask):
        field = ask.field("type", str)
        field.offer("stay")
        field.offer("roll")
        field.seldom("pass")
        return field.pick()

    def pays(state, action, chance):
        return 0.3 + 0 * (action == "roll" and chance.die(7))

    taken = choices(Bet(asks, pays), 200)
    assert taken["pass"] < 25 < 70 < min(taken["stay"], taken["roll"])


@pytest.mark.parametrize("bot", ["greedy", "mcts:50"])
def test_a_team_prefers_its_win_to_good_prospects(bot):
    class Hopeful(Heuristic):
        def evaluate(self, state):
            return [0.8, 0.8]

    def pays(state, action, chance):
        if action == "safe" and state.worth:
            state.win("limit", [0, 1])
        return 0.0  # the chance does not come again

    game = Bet(safe_or_gamble, pays)
    game.cooperative = True
    assert choices(game, 5, bot, Hopeful(playout=0)) == {"safe": 5}


def test_with_no_heuristic_it_takes_the_likelier_win():
    def pays(state, action, chance):
        state.win("limit", [0 if chance.die(6) > (2 if action == "safe" else 4) else 1])
        return 0.0

    assert choices(Bet(safe_or_gamble, pays), heuristic=Heuristic()) == {"safe": 20}


@pytest.mark.parametrize("says", FAULTS)
def test_check_names_an_evaluate_that_breaks_its_contract(says):
    said = []
    assert not check_and_report(Misjudged({"says": says}), None, 1, 0, said.append)
    assert "Misjudge.evaluate returned" in said[1]
    assert "from 0 to 1 for each of the 2 seats" in said[1]


@pytest.mark.parametrize("says", FAULTS)
@pytest.mark.parametrize("command", ["sim", "compare"])
def test_a_run_stops_at_such_an_evaluate(command, says, monkeypatch, tmp_path):
    toys.install(monkeypatch, tmp_path)
    with pytest.raises(RunFailed, match=r"^Misjudge.evaluate returned .*from 0 to 1.*--match=0"):
        kibitz(
            command,
            "misjudged",
            "--bots=greedy,greedy",
            "--jobs=1",
            "--games=2",
            f"--set=says={says}",
        )
