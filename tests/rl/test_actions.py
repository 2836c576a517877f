"""The masks lead to every legal action, and to nothing else."""

from itertools import islice

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from kibitz.engine import every_action
from kibitz.rl import env
from support.agents import TABLES, Quiz, every_path, legal, named, press, spelt, table_of, wander


def quiz(question):
    table = env(Quiz)
    table.game.question = question
    table.reset()
    return table


def answers(question):
    table = quiz(question)
    return [table.last_action["answer"] for _ in every_path(table, table.match)]


@pytest.mark.parametrize(
    ("game_id", "positions", "apart", "most"),
    [
        *((each, 1, 3, 30) for each in ("connect_four", "tactics", "mentor")),
        *(
            pytest.param(each, 25, 7, 400, marks=pytest.mark.long)
            for each in TABLES
            if each != "auction"
        ),
    ],
)
def test_the_masks_lead_to_just_the_legal_actions(game_id, positions, apart, most):
    walker, table = table_of(game_id), table_of(game_id)
    checked = 0
    for _ in (step for seed in range(20) for step in islice(wander(walker, seed), 1, None, apart)):
        table.reset(seed=0, options={"match": walker.match})
        seat = table.seats[table.agent_selection]
        wanted = list(islice(every_action(table.match, seat), most + 1))
        lists = [each for action in wanted for each in action.values() if type(each) is list]
        if not 1 < len(wanted) <= most or any(len(each) > 4 for each in lists):
            continue
        reached = set()
        for path in every_path(table, walker.match):
            reached.add(spelt(table.last_action))
            assert table.action_names[path[0]] == repr(next(iter(table.last_action.values())))
        assert reached == set(map(spelt, wanted))
        checked += 1
        if checked == positions:
            break
    assert checked == positions


@settings(max_examples=10)
@given(st.integers(-1200, 1200), st.integers(0, 12), st.integers(1, 250))
@example(-11, 22, 1)
@example(0, 11, 1000)
def test_each_number_of_a_range_is_reached_in_one_way(low, steps, step):
    high = low + steps * step
    reached = answers(lambda ask: ask.number("answer", low, high, step))
    assert sorted(reached) == list(range(low, high + 1, step))


def test_a_huge_range_takes_a_few_steps_and_forced_digits_take_none():
    table = quiz(lambda ask: ask.number("answer", 0, 10**15, 1000))
    press(table, "<digit 4>", "<digit 2>")
    assert named(table)["asked.number"] == 42
    press(table, "<digit 0>", "<digit 0>", "<digit 0>", "<end>")
    assert table.last_action == {"answer": 42_000}
    table = quiz(lambda ask: ask.number("answer", 1000, 9000, 1000))
    press(table, "<digit 7>")
    assert table.last_action == {"answer": 7000}


def test_a_subset_is_reached_in_any_order_and_takes_copies():
    reached = answers(lambda ask: ask.some_of("answer", ["yes", "yes", "no"], 0, 2))
    assert sorted(reached) == [[], ["no"], ["no", "yes"], ["yes"], ["yes", "no"], ["yes", "yes"]]


def test_values_that_no_trial_match_offered_are_spelled():
    values = ["yes", "ye", "yé", "", "1", 1, 10, -1, 0, True, False]
    reached = answers(lambda ask: ask.one_of("answer", values))
    assert sorted(map(repr, reached)) == sorted(map(repr, values))
    reached = answers(lambda ask: ask.some_of("answer", ["a", "ab", 7], 2, 2))
    assert len(reached) == len({tuple(each) for each in reached}) == 6


def test_manual_values_are_left_out():
    def question(ask):
        field = ask.field("answer", str)
        field.manual("yes")
        field.seldom("no")
        return field.pick()

    table = quiz(question)
    assert [table.action_names[index] for index in legal(table)] == ["'no'"]
