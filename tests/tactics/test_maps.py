from itertools import pairwise

import pytest

from kibitz.engine import Log, ScriptedChance, SeededChance, play
from kibitz.games.tactics.game import Tactics
from support.tactics import FROZEN, PASS, do, edited, position

MAPS = {
    "restaurant": {"table", "horse_skull", "wild_animal", "brush_fire"},
    "ued": {"crashed_car", "lab_gear", "cleaner"},
    "uac": {"card_game", "calculus_tutorial", "snack_bar"},
}
CROWDED = edited(FROZEN, "maps.csv", starting_pairs=8, most_obstacles=16, appear=100, vanish=60)


def battle(game, seed):
    chance = SeededChance(seed)
    state = game.start(game.roster(2), chance, Log())
    for action in [{"type": "course", "course": c} for c in ("energy", "software")]:
        play(state, state.mover, action, chance, Log())
    while state.phase != "battle":
        play(state, state.mover, {"type": "arrange"}, chance, Log())
    return state, chance


def obstacles(state):
    return {
        ("abcdefghij".index(s[0]), int(s[1]) - 1): o for s, o in state.view(0)["obstacles"].items()
    }


def in_one_piece(blocked):
    free = {(x, y) for x in range(10) for y in range(8)} - set(blocked)
    frontier = [free.pop()]
    for x, y in frontier:
        near = free & {(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)}
        free -= near
        frontier += near
    return not free


@pytest.mark.parametrize("name", MAPS)
def test_t14_each_map_has_its_own_random_obstacles(name):
    game = Tactics({"map": name})
    starts = [obstacles(battle(game, seed)[0]) for seed in range(20)]
    assert {kind for start in starts for kind in start.values()} == MAPS[name]
    assert len({frozenset(start) for start in starts}) > 10


@pytest.mark.parametrize("seed", range(10))
def test_t15_obstacles_start_point_symmetric_and_never_cut_the_board(seed):
    state, chance = battle(Tactics({}, CROWDED), seed)
    start = obstacles(state)
    assert start == {(9 - x, 7 - y): kind for (x, y), kind in start.items()}
    seen = [set(start)]
    while state.result is None:
        assert all(3 <= x <= 6 for x, _ in seen[-1])
        assert in_one_piece(seen[-1])
        play(state, state.mover, PASS, chance, Log())
        seen.append(set(obstacles(state)))
    assert any(after - before for before, after in pairwise(seen))
    assert any(before - after for before, after in pairwise(seen))


def test_t15_none_appears_on_a_piece():
    appears, d1, e1 = 0, 0, 1
    state = position(". . . F . . . . . f", pack=FROZEN)
    assert do(state, PASS, appears, d1) == [("passed", {"seat": 0})]
    assert do(state, PASS, appears, e1, 0)[1] == (
        "obstacle_appeared",
        {"obstacle": "table", "square": "e1"},
    )


def test_t15_none_closes_the_last_gap_in_a_wall():
    state = position(". . . #\n" * 7 + "F . . . . . . . . f", pack=FROZEN)
    stays, appears, d1 = 99, 0, 0
    play(state, 0, PASS, ScriptedChance([stays, appears, d1]), Log())
    assert "d1" not in state.view(0)["obstacles"]
