"""What holds for each installed game, the test plugin included."""

import pytest

from kibitz.bots import Sight, make_bot
from kibitz.engine import Log, SeededChance, play
from kibitz.engine.actions import answered
from kibitz.engine.state import next_seat
from kibitz.kit import check_game
from kibitz.library import game_ids, open_game
from support import golden

every_game = pytest.mark.parametrize("game_id", game_ids())

SHORTER = {"conquest": {"round_limit": 3}}
"""For games of thousands of moves. The quick run also takes their small frozen pack."""


@every_game
def test_harness(game_id):
    short = game_id in SHORTER
    game = golden.frozen_game(game_id, SHORTER[game_id]) if short else open_game(game_id)
    assert check_game(game, matches=2).checked > 0


@pytest.mark.long
@every_game
def test_harness_at_length(game_id):
    print(check_game(open_game(game_id, SHORTER.get(game_id)), matches=12, seed=1))


@every_game
def test_golden_transcript(game_id):
    opening, *moves, ending = golden.read(game_id)
    assert ending["state"]["result"] is not None
    assert list(golden.replay(game_id, opening, moves)) == [opening, *moves, ending]


@every_game
@pytest.mark.parametrize("spec", ["random", "greedy", "mcts:8"])
def test_a_bot_moves_alike_whatever_the_secrets(game_id, spec):
    game, chance = open_game(game_id), SeededChance(3)
    state = game.start(game.roster(game.least_players() + game.refereed), chance, Log())
    for move in range(12):
        if state.result:
            break
        seat = next_seat(state, chance)
        actions = [
            answered(
                world,
                seat,
                make_bot(spec, game.heuristic(), SeededChance(move)).decide(Sight(world, seat)),
            )
            for world in (state, state.resample(seat, chance))
        ]
        assert actions[0] == actions[1]
        play(state, seat, actions[0], chance, Log())
