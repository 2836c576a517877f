"""A player cannot undo past a roll, a reveal or another seat's action. A referee can, in public."""

import itertools

import pytest

from kibitz.engine import SeededChance
from pitfalls.matches import (
    Match,
    before_a_roll,
    every_game,
    greedy_moves,
    opening,
    tried,
    with_a_referee,
    with_dice,
)

pytestmark = pytest.mark.slow


def cannot_undo(match, seat, **body):
    before = match.look(seat)
    refusal = match.post("/undo", seat, body).json()
    return refusal.get("code") == "cannot_undo" and match.look(seat) == before


@with_dice
def test_a_player_cannot_take_back_a_roll(client, game_id):
    state, seat, action = before_a_roll(game_id)
    match = Match(client, state)
    seq = match.act(seat, action)
    assert not match.look(seat)["may_undo"]
    assert cannot_undo(match, seat)
    assert cannot_undo(match, seat, seq=seq)


@every_game
def test_a_player_cannot_go_back_past_another_seats_action(client, game_id):
    state = opening(game_id).clone()
    moves = ((state.clone(), *move) for move in greedy_moves(state, SeededChance(4)))
    for (start, seat, action), (_, other, reply) in itertools.pairwise(moves):
        first = tried(start, seat, action)
        if seat != other and seat in start.players() and first.is_quiet:
            second = tried(first.after, other, reply, drawn=first.dice.drawn)
            if second and second.is_quiet:
                break
    match = Match(client, start)
    match.make(first), match.make(second)
    assert cannot_undo(match, seat)
    assert cannot_undo(match, seat, seq=1)


@every_game
@pytest.mark.parametrize("moves", [6, pytest.param(60, marks=pytest.mark.long)])
def test_what_a_player_may_take_back_has_shown_them_nothing(client, game_id, moves):
    match, undone = Match(client, opening(game_id)), 0
    for _ in range(moves):
        before = match.state
        candidates = list(itertools.islice(match.moves(), 10))
        if not candidates:
            break
        move = min(candidates, key=lambda each: before.is_referee(each.seat))
        match.make(move)
        if before.is_referee(move.seat) or not match.look(move.seat)["may_undo"]:
            continue
        assert not move.rolls
        for guess in range(3):
            twin = tried(before.resample(move.seat, SeededChance(guess)), move.seat, move.action)
            assert twin.after.view(move.seat) == move.after.view(move.seat)
            assert twin.heard_by(move.seat) == move.heard_by(move.seat)
        match.post("/undo", move.seat).raise_for_status()
        before = before.clone()
        before.after_undo(move.after)
        assert match.look(move.seat)["view"] == before.view(move.seat)
        match.state = before
        match.make(match.tried(move.seat, move.action))
        undone += 1
    assert undone


@with_a_referee
def test_a_referee_takes_back_a_roll_and_all_after_it_in_public(client, game_id):
    state, seat, action = before_a_roll(game_id)
    match = Match(client, state)
    match.make(match.tried(seat, action))
    for _ in range(3):
        match.make(next(match.moves()))
    rolled = match.get("/replay").json()[1]
    match.post("/undo", 0, {"seq": 1}).raise_for_status()
    restored = state.clone()
    restored.after_undo(match.state)
    match.state = restored
    assert match.is_in_step()
    log = match.get("/replay").json()
    assert log[1]["events"] == rolled["events"] != []
    assert log[-1]["events"] == [{"key": "rewound", "args": {"seat": 0}}]
    match.make(match.tried(seat, action))  # with the next dice, and not the same again
    assert match.is_in_step()
