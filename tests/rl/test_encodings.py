"""The hints that games give."""

from itertools import islice

import pytest

from kibitz.engine import GameError
from kibitz.engine.encoding import Encoding
from kibitz.rl import env
from support.agents import TABLES, Quiz, legal, named, press, table_of, wander


def test_connect_four_has_seven_actions_and_a_plane_for_each_side():
    table = env("connect_four")
    assert table.action_names == tuple("1234567")
    table.reset()
    press(table, *"447")
    discs = {name for name in named(table) if name.startswith("features.")}
    assert discs == {"features.own_discs[10]", "features.other_discs[3]", "features.other_discs[6]"}


def test_tactics_planes_put_each_piece_on_its_square():
    table = table_of("tactics")
    next(islice(wander(table, 0), 25, None))
    numbers = named(table, "player_1")
    for army, plane in zip(table.match.armies, ("other_life", "own_life"), strict=True):
        assert army.pieces
        for piece in army.pieces:
            assert numbers[f"features.{plane}[{piece.square.index}]"] == piece.life
            assert numbers[f"features.kind={piece.kind.id}[{piece.square.index}]"] == 1


def test_nucleus_attacks_go_by_their_place_in_the_queue():
    table = table_of("nucleus")
    next(_ for _ in wander(table, 0) if table.action_names.index("'defend'") in legal(table))
    press(table, "'defend'")
    place = table.action_names[legal(table)[0]]
    attack = table.match.attacks[int(place)]
    press(table, place)
    table.step(legal(table)[0])
    assert table.last_action["attack"] == attack.id != int(place)


@pytest.mark.long
@pytest.mark.parametrize("game_id", [each for each in TABLES if each != "auction"])
def test_our_games_never_spell_a_word(game_id):
    table = env(game_id, players=2, max_steps=3000)
    for seed in range(8):
        table.reset(seed=seed)
        table.action_space("player_0").seed(seed)
        while (mask := table.last()[0]["action_mask"]).any():
            assert "<text>" not in [table.action_names[index] for index in mask.nonzero()[0]]
            table.step(table.action_space("player_0").sample(mask))


@pytest.mark.parametrize(
    ("hints", "problem"),
    [
        ({"lengths": lambda self: {"mark": 3}}, 'Did you mean "marks"'),
        ({"spelling": False}, "turns spelling off"),
        ({"alias": lambda self, view, field, value: 0}, 'two values of "answer" one alias'),
        ({"features": lambda self, view, seat: {"odd": [1] * seat}}, '"odd" had 0 numbers, not 1'),
    ],
)
def test_a_mistaken_hint_is_explained(hints, problem):
    class Hinted(Quiz):
        def encoding(self):
            return type("Hints", (Encoding,), hints)(self)

    def use():
        table = env(Hinted)
        table.game.question = lambda ask: ask.one_of("answer", ["yes", "maybe"])
        table.reset()
        table.observe("player_1")

    with pytest.raises(GameError, match=problem):
        use()
