from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kibitz.engine import (
    GameError,
    IllegalAction,
    Log,
    MalformedAction,
    Refusal,
    SeededChance,
    State,
    every_action,
    next_question,
    play,
    sample_actions,
)
from kibitz.engine.choices import RandomAsk
from kibitz.library import open_game


@pytest.fixture
def sale():
    game, chance = open_game("auction"), SeededChance(0)
    state = game.start(game.roster(3), chance, Log())
    play(state, 0, {"type": "open", "reserve": 0}, chance, Log())
    return state


class Asking(State):
    def __init__(self, choose):
        super().__init__(None, ("player",))
        self.choose = lambda seat, ask: choose(ask)

    def may_act(self, seat):
        return True


def test_a_range_is_described_not_listed(sale):
    question = next_question(sale, 1, {"type": "bid"})
    assert question == {"field": "amount", "kind": "number", "low": 1, "high": 1_000_000, "step": 1}


def test_a_sample_of_a_huge_space_covers_every_kind(sale):
    actions = sample_actions(sale, 1, SeededChance(0), 200)
    assert len({repr(action) for action in actions}) == 200
    assert {action["type"] for action in actions} == {"bid", "swap", "gamble"}
    assert all(next_question(sale, 1, action) is None for action in actions)


def test_a_small_space_is_listed_whole():
    state = Asking(lambda ask: ask.some_of("cards", "xyz", 1, 2))
    listed = sample_actions(state, 0, SeededChance(0), 200)
    assert sorted("".join(action["cards"]) for action in listed) == [
        "x",
        "xy",
        "xz",
        "y",
        "yz",
        "z",
    ]


def test_manual_actions_are_for_people_only(sale):
    assert 0 not in sale.acting()
    assert list(every_action(sale, 0)) == []
    assert next_question(sale, 0, {})["options"] == ["announce"]
    play(sale, 0, {"type": "announce", "text": "Going once"}, SeededChance(0), Log())
    assert sale.notice == "Going once"


@pytest.mark.parametrize(
    ("seat", "action", "error", "code"),
    [
        (1, "bid", MalformedAction, "not_an_object"),
        (1, {"type": "bid"}, MalformedAction, "missing_field"),
        (1, {"type": "gamble", "luck": 1}, MalformedAction, "unknown_field"),
        (1, {"type": 3}, MalformedAction, "needs_value"),
        (1, {"type": "bid", "amount": True}, MalformedAction, "needs_number"),
        (1, {"type": "bid", "amount": 1_000_001}, IllegalAction, "out_of_range"),
        (1, {"type": "swap", "cards": []}, IllegalAction, "wrong_count"),
        (1, {"type": "swap", "cards": "jade_1"}, MalformedAction, "needs_list"),
        (0, {"type": "open"}, IllegalAction, "already_open"),
        (0, {"type": "announce", "text": "x" * 41}, IllegalAction, "too_long"),
        (7, {"type": "gamble"}, IllegalAction, "not_your_turn"),
    ],
)
def test_each_refusal_has_its_reason(sale, seat, action, error, code):
    with pytest.raises(error) as caught:
        play(sale, seat, action, SeededChance(0), Log())
    assert caught.value.code == code


def test_a_card_that_is_held_once_cannot_be_given_twice(sale):
    with pytest.raises(IllegalAction):
        play(sale, 1, {"type": "swap", "cards": [sale.hands[1][0].id] * 2}, SeededChance(0), Log())


anything = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=2)
    ),
    max_leaves=4,
)


@given(
    st.sampled_from(["bid", "swap"]),
    st.dictionaries(st.sampled_from(["amount", "card", "cards"]), anything),
)
def test_nonsense_is_refused_and_changes_nothing(kind, fields):
    game, chance = open_game("auction"), SeededChance(0)
    state = game.start(game.roster(3), chance, Log())
    play(state, 0, {"type": "open", "reserve": 0}, chance, Log())
    before = state.dump()
    with pytest.raises(Refusal):
        play(state, 1, {"type": kind} | fields, chance, Log())
    assert state.dump() == before


@pytest.mark.parametrize("legal", [{3, 17}, set(range(18))])
def test_sampling_among_candidates_is_uniform_over_the_legal_ones(legal):
    def choose(ask):
        field = ask.field("n", int)
        for number in field.among(list(range(20))):
            field.offer(number, None if number in legal else "no")
        return field.pick()

    ask = RandomAsk(SeededChance(0))
    drawn = Counter(choose(ask) for _ in range(500 * len(legal)))
    assert drawn.keys() == legal == {action["n"] for action in every_action(Asking(choose), 0)}
    assert all(420 < times < 580 for times in drawn.values())


def test_random_play_seldom_takes_what_is_offered_so():
    def choose(ask):
        field = ask.field("type", str)
        field.seldom("pass")
        field.offer("move")
        return field.pick()

    ask = RandomAsk(SeededChance(0))
    assert 60 < [choose(ask) for _ in range(2000)].count("pass") < 140


def test_a_dead_end_is_the_games_fault():
    with pytest.raises(GameError, match='nothing is on offer for "card"'):
        next_question(Asking(lambda ask: ask.one_of("card", [])), 0, {})
