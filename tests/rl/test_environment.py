"""The environment as PettingZoo and a researcher use it."""

import pickle
import re
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

from kibitz.engine import InputError
from kibitz.library import find_game
from kibitz.rl import env
from support.agents import TABLES, legal, press, table_of, wander

OTHER_TABLES = [
    ("tactics", {}),
    ("mentor", {"players": 5}),
    ("conquest", {}),
    ("conquest", {"players": 3, "options": {"start": "region", "round_limit": 20}}),
    ("nucleus", {"players": 4}),
    ("nucleus", {"options": {"encounter": "none"}}),
    ("szilank", {"players": 3}),
]


@pytest.mark.filterwarnings("ignore:Action mask numpy array is all zeros")
@pytest.mark.parametrize(
    ("game_id", "arguments", "cycles"),
    [
        *((game_id, arguments, 10) for game_id, arguments in TABLES.items()),
        *(
            pytest.param(*table, 1000, marks=pytest.mark.long)
            for table in [*TABLES.items(), *OTHER_TABLES]
        ),
    ],
)
def test_pettingzoos_own_tests_pass(game_id, arguments, cycles):
    api_test(env(game_id, **arguments), num_cycles=cycles)
    seed_test(lambda: env(game_id, **arguments), num_cycles=cycles)


@pytest.mark.parametrize("game_id", TABLES)
def test_masked_random_play_ends_with_the_games_payoffs(game_id):
    table = table_of(game_id)
    for _ in wander(table, 3):
        assert not any(table.rewards.values())
    result, paid = table.match.result, []
    for agent in table.agent_iter():
        _, reward, terminated, truncated, info = table.last()
        assert (terminated, truncated, info) == (True, False, {"ending": result.ending})
        paid.append((table.seats[agent], reward))
        table.step(None)
    assert sorted(paid) == [(seat, result.payoffs[seat]) for seat in table.match.players()]


def test_the_winner_is_rewarded_and_the_match_is_then_over():
    table = env("connect_four", render_mode="ansi")
    table.reset()
    press(table, *"12121232")
    assert table.rewards == {"player_0": 0, "player_1": 1}
    assert '"four_in_a_row"' in table.render()
    table.step(None)
    table.step(None)
    with pytest.raises(InputError, match="is over"):
        table.step(0)


def test_a_seed_gives_a_series_of_different_matches():
    def deals(seed):
        table, dealt = table_of("auction"), []
        for each in (seed, None, None):
            table.reset(seed=each)
            dealt.append(str(table.match.dump()))
        return dealt

    assert deals(1) == deals(np.int64(1))
    assert len({*deals(1), *deals(2)}) == 6


def test_a_bot_takes_a_players_seat_and_long_matches_are_truncated():
    table = env("connect_four", bots={"player_0": "random"}, max_steps=2)
    table = pickle.loads(pickle.dumps(table))
    table.reset(seed=0)
    assert table.agents == ["player_1"]
    press(table, "1", "7")
    assert table.match.drops[1::2] == [1, 7]
    assert table.last()[1:4] == (0, False, True)


def test_a_pack_is_read_from_its_folder(tmp_path):
    folder = shutil.copytree(find_game("tactics").folder() / "pack", tmp_path / "pack")
    for path in folder.glob("*.csv"):
        path.write_text(path.read_text("utf-8").replace("baja_driver", "pilot"), "utf-8")
    names = env("tactics", pack=folder).action_names
    assert "'pilot'" in names
    assert "'baja_driver'" not in names


@pytest.mark.parametrize(
    ("action", "problem"),
    [
        (0, r'Action 0 \(1\) is not legal now. For "column", .* player_0 allows 1 \(2\), 2 \(3\)'),
        *((bad, "a whole number from 0 to") for bad in (-1, 999, 1.0, True, "2", None, [1])),
    ],
)
def test_an_illegal_index_is_explained_and_changes_nothing(action, problem):
    table = env("connect_four")
    table.reset()
    press(table, *"111111")
    with pytest.raises(InputError, match=problem):
        table.step(action)
    assert legal(table) == [1, 2, 3, 4, 5, 6]
    table.step(np.array(1))
    assert table.match.drops == [1, 1, 1, 1, 1, 1, 2]


@pytest.mark.parametrize(
    ("arguments", "problem"),
    [
        ({"game": "conect_four"}, 'Did you mean "connect_four"'),
        ({"players": 3}, "takes 2 players, not 3"),
        ({"game": "auction", "players": 5}, "takes 2 to 4 players, not 5"),
        ({"options": {"colour": 1}}, "colour"),
        ({"pack": "nowhere"}, "nowhere is not a pack"),
        ({"bots": {"player_2": "random"}}, 'no player "player_2"'),
        ({"bots": {"player_1": "clever"}}, 'no bot "clever"'),
        ({"bots": {"player_0": "random", "player_1": "random"}}, "at least one player"),
        ({"max_steps": 0}, "max_steps is 1 or more"),
        ({"render_mode": "human"}, '"ansi" or None'),
    ],
)
def test_a_bad_argument_is_explained(arguments, problem):
    with pytest.raises(InputError, match=problem):
        env(**{"game": "connect_four", **arguments})


def test_a_match_must_be_begun_and_be_of_this_game():
    table, other = env("connect_four"), table_of("auction")
    other.reset()
    with pytest.raises(InputError, match="Call reset"):
        table.step(0)
    with pytest.raises(InputError, match="a state with this game"):
        table.reset(options={"match": other.match})


@pytest.mark.slow
def test_without_the_extra_importing_says_how_to_install_it():
    code = "import sys; sys.modules['pettingzoo'] = None; import kibitz.rl"
    ran = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert ran.stderr.endswith('pip install ".[rl]"\n')


def test_the_manuals_example_runs(capsys):
    page = (Path(__file__).parents[2] / "docs" / "rl.md").read_text("utf-8")
    exec(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1], {})
    assert re.fullmatch(r"player_0 [01]\.\d \w+\n", capsys.readouterr().out)
