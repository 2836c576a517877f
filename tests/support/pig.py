"""Pig: roll for a turn's total, which a 1 loses, or hold and bank it. And how to play it best."""

from functools import cache

from kibitz.engine import Game, Heuristic, Public, Schema, State


class Sty(State):
    scores: Public[list[int]]
    total: Public[int]
    turn: Public[int]

    def __init__(self, game, roster):
        super().__init__(game, roster)
        self.scores, self.total, self.turn = [0, 0], 0, 0

    def may_act(self, seat):
        return seat == self.turn

    def choose(self, seat, ask):
        return ask.one_of("type", ["roll", "hold"] if self.total else ["roll"])

    def apply(self, seat, action, chance, log):
        if action == "roll" and (face := chance.die(6)) > 1:
            self.total += face
            if self.scores[seat] + self.total >= self.game.goal:
                self.win("goal", [seat])
            return
        self.scores[seat] += self.total * (action == "hold")
        self.total, self.turn = 0, 1 - seat


@cache
def solved(goal):
    """By both scores, and then by the turn's total: the mover's chance, and whether to roll."""
    table = {}

    def at_start(own, other):
        return table[own, other][0][0] if (own, other) in table else 0.5

    def turn(own, other):
        wins, rolls = [1.0] * (goal - own + 6), [True] * (goal - own)
        bust = 1 - at_start(other, own)
        for total in reversed(range(goal - own)):
            roll = (bust + sum(wins[total + 2 : total + 7])) / 6
            hold = 1 - at_start(other, own + total) if total else 0.0
            wins[total], rolls[total] = max(roll, hold), roll >= hold
        return wins, rolls

    for own in reversed(range(goal)):
        for other in reversed(range(own + 1)):
            change = 1.0
            while change > 1e-10:  # value iteration: each of the two turns leads to the other
                before = at_start(own, other)
                table[other, own] = turn(other, own)
                table[own, other] = turn(own, other)
                change = abs(at_start(own, other) - before)
    return table


class ExactChance(Heuristic):
    def evaluate(self, state):
        wins, _ = solved(state.game.goal)[state.scores[state.turn], state.scores[1 - state.turn]]
        mover = wins[state.total]
        return [mover, 1 - mover] if state.turn == 0 else [1 - mover, mover]


class Pig(Game):
    id, state_type = "pig", Sty

    def __init__(self, goal):
        super().__init__()
        self.goal = goal

    def start(self, roster, chance, log):
        return Sty(self, roster)

    def heuristic(self):
        return ExactChance()


def optimal(state):
    _, rolls = solved(state.game.goal)[state.scores[state.turn], state.scores[1 - state.turn]]
    return "roll" if rolls[state.total] else "hold"


class HeadStart(Schema):
    head_start: int


class Handicap(Game):
    """Pig to 20, in which the second player begins with some points. It has no heuristic."""

    id, state_type, pack_type, goal = "handicap", Sty, HeadStart, 20

    def __init__(self, options=None, pack=None):
        super().__init__(options, pack or {"pack.toml": "format = 1\nhead_start = 0\n"})

    def start(self, roster, chance, log):
        sty = Sty(self, roster)
        sty.scores[1] = self.pack.head_start
        return sty
