"""The expert as the site's Strong bot, and those that our games come with."""

import pytest

from kibitz.bots.expert import cache
from kibitz.bots.expert.search import SearchingBot
from kibitz.bots.expert.solved_bot import SolvedBot
from kibitz.bots.greedy import GreedyBot
from kibitz.bots.mcts import MctsBot
from kibitz.engine import SILENT, InputError, SeededChance
from kibitz.lab.solving.solve import solve_and_keep
from kibitz.library import game_ids, open_game
from kibitz.tables.seat_bots import bot_for
from kibitz.web.hosting import Hosting
from support.examples import example, with_examples
from support.server import Server, Table, eventually
from support.tactics import edited

OURS = [each for each in game_ids() if type(open_game(each)).__module__.startswith("kibitz.")]


def seated(spec, game):
    state = game.start(game.roster(game.least_players() + game.refereed), SeededChance(0), SILENT)
    return type(bot_for(spec, state, state.players()[0], SeededChance(0), 1))


@pytest.mark.parametrize("game_id", OURS)
def test_our_games_come_with_an_expert_for_their_present_rules(game_id):
    game = open_game(game_id)
    [path] = (game.folder() / "trained").iterdir()
    advice = "Run scripts/train_experts.py after a change to the rules or the pack."
    assert cache.find_expert(game, game.least_players(), pytest.fail) == path.read_bytes(), advice
    assert path.stat().st_size < 1_000_000
    assert seated("expert", game) is SearchingBot


def test_a_clock_needs_no_other_expert_but_an_edited_pack_does():
    own = open_game("tactics")
    assert seated("expert", open_game("tactics", {"turn_seconds": 30})) is SearchingBot
    tougher = open_game("tactics", pack=edited(own.pack_files, "pieces.csv", life=99))
    assert (seated("expert", tougher), seated("greedy", tougher)) == (MctsBot, GreedyBot)


def test_with_no_heuristic_the_steady_bot_searches_until_there_is_an_expert():
    game = example("pig", {"goal": 6})
    assert seated("greedy", game) is MctsBot
    solve_and_keep(game, 2, pytest.fail)
    assert seated("greedy", game) is seated("expert", game) is SolvedBot


@pytest.mark.parametrize("given", ["soon", "-1", "nan"])
def test_bad_training_minutes_are_named(monkeypatch, given):
    monkeypatch.setenv("KIBITZ_TRAINING_MINUTES", given)
    with pytest.raises(InputError, match="KIBITZ_TRAINING_MINUTES"):
        Hosting.read(None, [], [])


@pytest.mark.slow
def test_a_table_plays_at_once_and_the_server_trains_its_expert_meanwhile(tmp_path):
    env = with_examples(tmp_path) | {"KIBITZ_TRAINING_MINUTES": "1"}
    with Server(tmp_path / "kibitz.db", env=env) as server:
        table = Table(server.client, "pig", ("expert", "expert"), {"goal": 6})
        eventually(lambda: table.look()["result"])
        assert eventually(
            lambda: cache.find_expert(example("pig", {"goal": 6}), 2, pytest.fail), 300
        )
