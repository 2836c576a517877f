"""The targets of hidden scenes reach no player, by any way."""

import math

import pytest

from kibitz.engine import SPECTATOR, Log, ScriptedChance, play
from kibitz.kit import check_game
from kibitz.library import open_game
from kibitz.tables.coaching import advice, rating_states
from support.server import Table
from support.szilank import GM, hidden_ending, uploaded

TARGETS = (9, 12, 15, 18)
KINDS = pytest.mark.parametrize("kind", ["single", "teamwork"])


def before_the_last_scene(files):
    game = open_game("szilank", {}, files)
    state = game.start(game.roster(2), ScriptedChance([]), Log())
    for action in ({"type": "scene", "scene": "path"}, {"type": "real_roll", "die": 5}):
        play(state, GM, action, ScriptedChance([]), Log())
    return state.dump()


@KINDS
def test_a_suggestion_and_a_review_are_the_same_for_any_last_target(kind, monkeypatch):
    monkeypatch.setattr(advice, "PLAYOUT_SECONDS", math.inf)
    for module in (advice, rating_states):
        monkeypatch.setattr(module, "PLAYOUT_MOVES", 300)
    advised, watched, known = [], [], []
    for target in TARGETS:
        files = hidden_ending(target, kind)
        fields = before_the_last_scene(files)
        advised.append(advice.advise("szilank", {}, files, fields, 1))
        for ratings, viewer in ((watched, SPECTATOR), (known, GM)):
            rated = rating_states.rate_states(
                "szilank", {}, files, [(fields, 1)], viewer, 1, math.inf
            )
            ratings.append(rated.shares[0][1])
    assert advised == advised[:1] * 4
    assert watched == watched[:1] * 4
    assert 0.3 < advised[0]["prospects"]["after"] < 0.75
    assert known == pytest.approx([1, 0.7, 0.4, 0.1], abs=0.15)


@KINDS
def test_the_harness_passes_and_the_scene_is_posed_with_its_true_target(kind):
    game = open_game("szilank", {}, hidden_ending(17, kind))
    assert check_game(game, matches=2).checked > 0
    state = game.load(before_the_last_scene(game.pack_files))
    play(state, GM, {"type": "scene", "scene": "door"}, ScriptedChance([]), Log())
    challenge = state.view(GM)["challenge"]
    assert (challenge["parts"] or [challenge])[0]["target"] == 17


@KINDS
def test_no_route_tells_a_guest_the_target_or_the_packs_id(client, kind):
    told = []
    for target in (12, 17):
        pack = uploaded(client, hidden_ending(target, kind))
        table = Table(client, "szilank", pack=pack)
        table.act(GM, {"type": "scene", "scene": "door"})
        table.act(GM, {"type": "close"})
        for who in (1, None):
            whole = [table.get(route, who) for route in ("", "/reference", "/export", "/replay")]
            assert [each.status_code for each in whole] == [200] * 4
            assert not any(pack in each.text or "scenes.csv" in each.text for each in whole)
            told.append([whole[0].json()["view"], whole[1].json(), whole[3].json()])
    assert told[:2] == told[2:]
