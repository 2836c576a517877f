import os
import subprocess
import sys

import pytest

from kibitz.bots import Sight, make_bot
from kibitz.engine import IllegalAction, Log, SeededChance, every_action, play
from kibitz.engine.actions import answered
from kibitz.library import open_game

GAME = open_game("connect_four")
MOVE_TREE = [7, 49, 343, 2401, 16807, 117649, 823536, 5673234]
DICE, QUIET = SeededChance(0), Log(on=False)


def after(columns):
    state = GAME.start(GAME.roster(2), DICE, QUIET)
    for turn, column in enumerate(columns):
        play(state, turn % 2, {"column": int(column)}, DICE, QUIET)
    return state


def count_moves(state, counts, depth=0):
    for seat in state.acting():
        for action in every_action(state, seat):
            counts[depth] += 1
            if depth + 1 < len(counts):
                child = state.clone()
                play(child, seat, action, DICE, QUIET)
                count_moves(child, counts, depth + 1)
    return counts


@pytest.mark.parametrize("depth", [5, pytest.param(8, marks=pytest.mark.long)])
def test_move_tree_counts(depth):
    assert count_moves(after(""), [0] * depth) == MOVE_TREE[:depth]


@pytest.mark.parametrize("columns", ["1212121", "1122334", "12233434464", "76655454424"])
def test_four_in_any_line_wins(columns):
    assert after(columns[:-1]).result is None
    assert after(columns).result.payoffs == [1, 0]


def test_a_line_does_not_wrap_from_the_top_of_a_column_to_the_next():
    assert after("11711617152").result is None


def test_a_full_board_is_a_draw():
    result = after("554342677723535436735224354776412126661111").result
    assert (result.ending, result.winners, result.payoffs) == ("board_full", [], [0.5, 0.5])


def test_a_full_column_is_refused():
    with pytest.raises(IllegalAction, match="column_full"):
        after("4444444")


@pytest.mark.parametrize("spec", ["greedy", "mcts:500"])
@pytest.mark.parametrize(("columns", "best"), [("171717", 1), ("17171", 1), ("717273", 7)])
def test_bots_win_or_block(spec, columns, best):
    state, seat = after(columns), len(columns) % 2
    bot = make_bot(spec, GAME.heuristic(), SeededChance(1))
    assert answered(state, seat, bot.decide(Sight(state, seat))) == {"column": best}


@pytest.mark.slow
def test_freeing_a_deep_search_tree_writes_nothing_outside_it():
    script = """
from kibitz.bots.tree import Node
root = node = Node(0, 0)
for answer in range(200):
    node = node.child(0, answer, 0)
del node, root
"""
    env = os.environ | {"PYTHONMALLOC": "debug"}
    done = subprocess.run([sys.executable, "-c", script], env=env, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
