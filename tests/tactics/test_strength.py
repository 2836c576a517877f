"""How well the bots play. Seeds here were not used in tuning."""

import pytest

from kibitz.bots import Sight, make_bot
from kibitz.engine import Log, SeededChance, play, sample_actions
from kibitz.engine.actions import answered
from kibitz.lab import Job, simulate
from kibitz.lab.summary import wilson
from kibitz.library import open_game
from support.tactics import FROM_FOUR, PASS, act, do, position


def decision(spec, state):
    bot = make_bot(spec, state.game.heuristic(), SeededChance(0))
    return answered(state, state.mover, bot.decide(Sight(state, state.mover)))


@pytest.mark.parametrize("spec", ["greedy", "mcts:200"])
def test_bots_finish_off_a_dangerous_piece(spec):
    state = position("w . .\nG . j\nW . .", life={"c2": 2})
    assert decision(spec, state)["target"] == "c2"


def test_greedy_walks_round_a_wall():
    state = position(". . . . . .\n. . . # . .\n. . B # . p")
    assert decision("greedy", state) == act("c1", "c2")


@pytest.mark.parametrize("quiet_turns", [0, 4])
def test_greedy_gives_each_satellite_to_another_ally_also_in_a_standoff(quiet_turns):
    corners = "\n".join([". . . . . . . . . p", *["."] * 6, "S S F"])
    state = position(corners, pack=FROM_FOUR, fields={"quiet_turns": quiet_turns})
    do(state, act("a1", ability="c1"))
    do(state, PASS)
    assert decision("greedy", state) == act("b1", ability="a1")


@pytest.mark.long
def test_greedy_beats_random():
    report = simulate(Job("tactics", 2000, ("greedy", "random"), seed=101))
    print(report["bots"])
    assert report["bots"]["greedy"]["ci"][0] >= 0.9


@pytest.mark.long
def test_mcts_beats_greedy():
    report = simulate(Job("tactics", 200, ("mcts:2000", "greedy"), seed=102))
    print(report["bots"])
    assert report["bots"]["mcts:2000"]["win_share"] >= 0.6
    assert report["bots"]["mcts:2000"]["ci"][0] > 0.5


@pytest.mark.long
@pytest.mark.parametrize("options", [{"map": "restaurant"}, {"map": "ued"}, {"map": "uac"}])
def test_greedy_matches_end_by_elimination(options):
    report = simulate(Job("tactics", 2000, ("greedy", "greedy"), seed=103, options=options))
    print(report["endings"])
    assert report["endings"]["elimination"] >= 0.9 * 2000


@pytest.mark.long
def test_t10_the_experts_matches_end_by_elimination():
    report = simulate(Job("tactics", 300, ("expert", "expert"), seed=105))
    print(report["endings"])
    assert report["endings"]["elimination"] >= 0.97 * 300


def hide(state, seat, chance):
    """The move, of a sample, that leaves the fewest pieces within the enemy's reach."""

    def exposure(action):
        world = state.clone()
        play(world, seat, action, chance, Log(on=False))
        return sum(
            max(0, enemy.move + enemy.range + 1 - enemy.square.distance(own.square))
            for own in world.armies[seat].pieces
            for enemy in world.armies[1 - seat].pieces
        )

    return min([PASS, *sample_actions(state, seat, chance, 40)], key=exposure)


@pytest.mark.long
def test_t10_hitting_and_then_hiding_does_not_pay():
    """A seat that plays greedily until it leads on life, and then keeps away, loses to greedy."""
    game, matches, won = open_game("tactics"), 200, 0.0
    for number in range(matches):
        chance, hider = SeededChance(104, number), number % 2
        greedy = make_bot("greedy", game.heuristic(), chance)
        state = game.start(game.roster(2), chance, Log())
        while state.result is None:
            seat = state.mover
            shares = [army.life() / max(1, army.starting_life()) for army in state.armies]
            if state.phase == "battle" and seat == hider and shares[seat] > shares[1 - seat]:
                action = hide(state, seat, chance)
            else:
                action = answered(state, seat, greedy.decide(Sight(state, seat)))
            play(state, seat, action, chance, Log(on=False))
        won += state.result.payoffs[hider]
    print(won / matches, wilson(won / matches, matches))
    assert wilson(won / matches, matches)[1] < 0.5
