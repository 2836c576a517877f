"""A match of any installed game, both at a real table and here, where its secrets can be read."""

import random
from dataclasses import dataclass
from functools import cache
from unittest.mock import patch

import pytest

from kibitz.bots import Sight, make_bot
from kibitz.engine import (
    COMPUTER,
    SPECTATOR,
    Log,
    Refusal,
    SeededChance,
    State,
    next_question,
    play,
)
from kibitz.engine.actions import answered
from kibitz.engine.questions import read_action
from kibitz.engine.state import next_seat
from kibitz.library import game_ids, open_game
from kibitz.tables.dice import SecretDice
from support.server import Table

SEED, OTHER_SEED = "5e" * 32, "a7" * 32
OPTIONS = {
    "nucleus": {"hidden_stats": True, "real_dice": True},
    "szilank": {"real_dice": True},
    "tactics": {"blind_deployment": True, "turn_seconds": "off"},
}
"""As many secrets as a game can have, and no clock."""
WITHOUT_DICE = {"connect_four"}
WITHOUT_SECRETS = {"connect_four", "conquest"}
TRIES = 300

GAMES = list(game_ids())
every_game = pytest.mark.parametrize("game_id", GAMES)
with_dice = pytest.mark.parametrize("game_id", [g for g in GAMES if g not in WITHOUT_DICE])
with_secrets = pytest.mark.parametrize("game_id", [g for g in GAMES if g not in WITHOUT_SECRETS])
with_a_referee = pytest.mark.parametrize("game_id", [g for g in GAMES if open_game(g).refereed])


@cache
def game_of(game_id):
    return open_game(game_id, OPTIONS.get(game_id))


def seats_of(game):
    """Two players, and a referee if the game has one."""
    return max(game.min_seats, 2 + game.refereed)


def fresh_table(client, game_id, controller="human"):
    return Table(client, game_id, [controller] * seats_of(game_of(game_id)), OPTIONS.get(game_id))


@dataclass
class Move:
    """An action, tried on a copy."""

    seat: int
    action: dict
    after: State
    log: Log
    dice: SecretDice

    @property
    def rolls(self):
        return bool(self.dice.draws)

    @property
    def is_quiet(self):
        """Whether the table then still waits for people: it has not ended, and no bot moves."""
        acting = self.after.acting()
        return bool(acting) and all(self.after.roster[seat] != COMPUTER for seat in acting)

    def heard_by(self, viewer):
        referee = self.after.is_referee(viewer)
        return [(e.key, e.args) for e in self.log.events if e.reaches(viewer, referee)]

    @property
    def is_secret(self):
        return any(not event.reaches(SPECTATOR) for event in self.log.events)


def tried(state, seat, action, seed=SEED, drawn=0):
    """None if the action is refused."""
    move = Move(seat, action, state.clone(), Log(), SecretDice(seed, drawn))
    try:
        play(move.after, seat, action, move.dice, move.log)
    except Refusal:
        return None
    return move


def able_to_act(state):
    seats = range(len(state.roster))
    return [seat for seat in seats if state.may_act(seat) or state.may_intervene(seat)]


def answer_to(question, chance):
    match question["kind"]:
        case "one":
            return chance.choice(question["options"] or [None])
        case "some":
            most = min(question["most"], len(question["options"]))
            return chance.sample(question["options"], chance.randint(question["least"], most))
        case "number":
            return chance.randrange(question["low"], question["high"] + 1, question["step"])
    return f"Text {chance.randrange(100)}"[: question["longest"]]


def questions(state, seat, chance):
    """Each question on the way to a random action, manual ones too, with the answers so far."""
    action = {}
    try:
        while question := next_question(state, seat, action):
            yield action, question
            action = action | {question["field"]: answer_to(question, chance)}
    except Refusal:
        return
    yield action, None


def any_action(state, seat, chance):
    return list(questions(state, seat, chance))[-1][0]


def greedy_moves(state, chance):
    """Plays on in place, yielding each move before it is made."""
    bot = make_bot("greedy", state.game.heuristic(), chance)
    while state.result is None:
        seat = next_seat(state, chance)
        action = answered(state, seat, bot.decide(Sight(state, seat)))
        yield seat, action
        play(state, seat, action, chance, Log())


def _start(game_id):
    game, chance = game_of(game_id), SeededChance(1)
    return game.start(game.roster(seats_of(game)), chance, Log()), chance


@cache
def opening(game_id):
    """A few moves in, with the first secrets made."""
    state, chance = _start(game_id)
    for made, (seat, _) in enumerate(greedy_moves(state, chance)):
        hides = game_id in WITHOUT_SECRETS or state.hides_from(SPECTATOR)
        if made >= 4 and state.roster[seat] != COMPUTER and (hides or made >= 12):
            return state
    raise AssertionError(f"{game_id} ended at once")


@cache
def before_a_roll(game_id):
    """A state, with a player's action there that has odds and rolls dice."""
    state, chance = _start(game_id)
    for seat, action in greedy_moves(state, chance):
        wanted = game_id != "conquest" or action["type"] == "attack"  # and not a treaty
        if wanted and seat in state.players() and has_odds(state, seat, action):
            move = tried(state, seat, action)
            if move.rolls and move.is_quiet:
                return state, seat, action
    raise AssertionError(f"no player of {game_id} rolled")


def has_odds(state, seat, action):
    return bool(state.forecast(seat, read_action(state, seat, action)))


class Match(Table):
    """A table that begins at `state` with a known seed. `self.state` follows it."""

    def __init__(self, client, state, seed=SEED):
        game = state.game
        with (
            patch.object(type(game), "start", lambda *_: state.clone()),
            patch("kibitz.tables.steps.new_seed", lambda: seed),
        ):
            super().__init__(client, game.id, ["human"] * seats_of(game), game.settings)
        self.state, self.seed, self.drawn = state, seed, 0
        self.chance = random.Random(0)

    def tried(self, seat, action):
        return tried(self.state, seat, action, self.seed, self.drawn)

    def moves(self):
        """Random legal moves from here, after which people are still to act."""
        for _ in range(TRIES):
            seat = self.chance.choice(able_to_act(self.state))
            move = self.tried(seat, any_action(self.state, seat, self.chance))
            if move and move.is_quiet:
                yield move

    def follow(self, move):
        self.state, self.drawn = move.after, move.dice.drawn

    def make(self, move, action_id=None):
        self.follow(move)
        return self.act(move.seat, move.action, action_id)

    def is_in_step(self):
        """Whether each seat is sent the view that the moves made here should give."""
        seats = range(len(self.tokens))
        return all(self.look(seat)["view"] == self.state.view(seat) for seat in seats)


def ended(table):
    """Bring a match to its end, and return the table as a spectator then sees it."""
    for seat, holder in enumerate(table.look()["seats"]):
        if holder["role"] == "player":
            table.post("/resign", seat)
    if table.look()["result"] is None:  # a game master's table goes on without its players
        table.act(0, {"type": "finish"})
    return table.look()
