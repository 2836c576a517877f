"""Playing PettingZoo environments, and a game that asks whatever a test wants."""

import json
import random
from typing import Literal

import numpy as np

from kibitz.engine import Game, PerSeat, Public, Record, Refereed, State
from kibitz.rl import env

TABLES = {
    "connect_four": {},
    "tactics": {"options": {"blind_deployment": True}},
    "mentor": {},
    "conquest": {"options": {"round_limit": 2}},
    "nucleus": {"options": {"hidden_stats": True}, "players": 2},
    "auction": {},
}


def table_of(game_id):
    return env(game_id, **TABLES[game_id])


def legal(table):
    return np.flatnonzero(table.last()[0]["action_mask"]).tolist()


def named(table, agent=None):
    """The observation's entries that are not 0, as the numbers that they stand for."""
    seen = table.observe(agent or table.agent_selection)["observation"].astype(float)
    numbers = np.rint(np.sign(seen) * (2 ** np.abs(seen) - 1))
    return {table.observation_names[at]: int(numbers[at]) for at in np.flatnonzero(seen)}


def press(table, *names):
    for name in names:
        table.step(table.action_names.index(name))


def wander(table, seed):
    """Masked random play. Yields whenever an action is about to be begun."""
    table.reset(seed=seed)
    pick, previous = random.Random(seed), ()
    while table.match.result is None:
        if table.last_action is not previous:
            previous = table.last_action
            yield
        table.step(pick.choice(legal(table)))


def every_path(table, state):
    """Yields the indices of each action that the masks allow, with the table just after it."""
    paths = [[]]
    while paths:
        path = paths.pop()
        table.reset(seed=0, options={"match": state})
        for index in path:
            table.step(index)
        if table.last_action is None:
            onward = legal(table)
            assert onward, "a dead end"
            paths += [[*path, index] for index in onward]
        else:
            yield path


def spelt(action):
    """An action as text, whatever the order of its subsets."""
    return json.dumps({k: sorted(v, key=repr) if type(v) is list else v for k, v in action.items()})


class Cat(Record):
    lives: Public[int]

    def __init__(self, lives):
        self.lives = lives


class Dog(Cat):
    pass


class Paper(State):
    mood: Public[Literal["calm", "cross"]]
    note: Public[str]
    marks: Public[list[int]]
    tally: Public[dict[str, int]]
    pet: Public[Cat | Dog | None]
    bonus: Public[int | None]
    guesses: PerSeat[list[int]]
    solution: Refereed[int]

    def __init__(self, game, roster):
        super().__init__(game, roster)
        self.mood, self.note, self.marks, self.tally = "calm", "", [], {"right": 0}
        self.pet, self.bonus, self.guesses, self.solution = None, None, [0, 0], 0

    def may_act(self, seat):
        return seat == 0

    def choose(self, seat, ask):
        return self.game.question(ask)

    def apply(self, seat, action, chance, log):
        self.win("answered", [0])

    def hides_from(self, viewer):
        return False


class Quiz(Game):
    """Its ``question`` may be swapped once the environment is made, so no survey has seen it."""

    id = "quiz"
    state_type = Paper

    def question(self, ask):
        return ask.one_of("answer", ["yes", "no"])

    def start(self, roster, chance, log):
        return Paper(self, roster)
