"""An observation holds what the seat may see, and nothing else."""

from itertools import islice

import numpy as np
import pytest

from kibitz.engine import SeededChance
from kibitz.rl import env
from support.agents import TABLES, Cat, Dog, Quiz, legal, named, press, table_of, wander


def seen(table, agent):
    observed = table.observe(agent)
    return observed["observation"].tobytes(), observed["action_mask"].tobytes()


@pytest.mark.parametrize("game_id", ["tactics", "mentor", "nucleus", "auction"])
@pytest.mark.parametrize("positions", [6, pytest.param(200, marks=pytest.mark.long)])
def test_secrets_change_neither_the_observation_nor_the_mask(game_id, positions):
    walker, true, other = (table_of(game_id) for _ in range(3))
    chance, compared = SeededChance(1), 0
    for _ in islice(wander(walker, 2), 0, 2 * positions, 2):
        state = walker.match
        true.reset(seed=0, options={"match": state})
        if true.match.dump() != state.dump():
            continue  # a bot was drawn to move first
        mover = true.agent_selection
        for agent in sorted(true.agents, key=mover.__eq__):
            twin = state.resample(true.seats[agent], chance)
            compared += twin.dump() != state.dump()
            other.reset(seed=0, options={"match": twin})
            assert seen(true, agent) == seen(other, agent)
        while true.last_action is None:
            assert seen(true, mover) == seen(other, mover)
            index = chance.pick(legal(true))
            true.step(index)
            other.step(index)
    assert compared >= 3


def test_a_half_built_action_is_seen_only_by_its_agent():
    table = table_of("auction")
    table.reset(seed=0)
    bidder = table.agent_selection
    (rival,) = set(table.agents) - {bidder}
    before = seen(table, rival)
    press(table, "'bid'", "<digit 2>", "<digit 5>", "<end>")
    assert seen(table, rival) == before
    assert not table.observe(rival)["action_mask"].any()
    own = named(table)
    assert own["answered[0].pressed='bid'"] == own["asked.field=card"] == 1
    assert own["answered[1].number"] == 25


@pytest.mark.parametrize("game_id", TABLES)
@pytest.mark.parametrize(
    ("matches", "actions"), [(3, 12), pytest.param(10, None, marks=pytest.mark.long)]
)
def test_different_views_give_different_observations(game_id, matches, actions):
    table, views = table_of(game_id), {}
    of_view = np.array([name.startswith(("view", "features")) for name in table.observation_names])
    for seed in range(matches):
        for _ in islice(wander(table, seed), actions):
            view = table.match.view(table.seats["player_0"])
            if game_id == "connect_four":  # the order of the drops is no part of the position
                view = (table.match.taken, table.match.latest)
            numbers = table.observe("player_0")["observation"][of_view].tobytes()
            assert views.setdefault(numbers, view) == view
    assert len(views) > 10


def test_every_kind_of_field_shows_even_values_that_no_trial_match_had():
    changes = [
        *({}, {"mood": "cross"}, {"note": "one"}, {"note": "two"}, {"bonus": 0}, {"bonus": -1}),
        *({"marks": marks} for marks in ([0], [1, 2], [2, 1], [1] * 9, [1] * 8 + [2])),
        *({"tally": tally} for tally in ({}, {"right": 1}, {"odd": 0}, {"odd": 1}, {"even": 1})),
        *({"pet": pet} for pet in (Cat(0), Cat(9), Dog(9))),
        {"guesses": [5, 0]},
    ]
    table = env(Quiz)

    def observed(change):
        table.reset()
        state = table.match.clone()
        vars(state).update(change)
        table.reset(options={"match": state})
        return seen(table, "player_0")

    assert len({observed(change) for change in changes}) == len(changes)
    assert observed({"guesses": [0, 5], "solution": 5}) == observed({})


def test_a_hand_is_counted_card_by_card_and_the_deck_only_as_a_whole():
    table = table_of("auction")
    table.reset(seed=0)
    state, numbers = table.match, named(table, "player_1")
    hand = {name.partition("=")[2] for name in numbers if name.startswith("view.hands.own")}
    assert hand - {""} == {card.id for card in state.hands[2]}
    assert [name for name in numbers if "deck" in name] == ["view.deck.length"]
    assert numbers["view.deck.length"] == len(state.deck)
