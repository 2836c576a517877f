"""The sample adventure, its bots and its pack."""

import json
from fractions import Fraction

import pytest
from typer.testing import CliRunner

from kibitz.cli.commands import app
from kibitz.engine import InputError, Log, ScriptedChance
from kibitz.kit import check_game
from kibitz.library import open_game
from support.szilank import GM, Party


def adventure(seats=2):
    return Party({"story": "adventure"}, seats)


def simulate(*flags):
    ran = CliRunner().invoke(app, ["sim", "szilank", "--jobs", "1", "--json", *flags])
    assert ran.exit_code == 0, ran.output
    return json.loads(ran.stdout)


@pytest.mark.parametrize(("last_die", "payoffs"), [(10, [0, 1, 1]), (1, [0, 0, 0])])
def test_earlier_scenes_ease_the_last_and_the_party_wins_or_loses_together(last_die, payoffs):
    party = adventure(seats=3)
    for scene, die in (("tracks", 10), ("lair", 10), ("riddle", 10), ("iron", 1)):
        party.do(GM, "scene", scene=scene)
        party.do(GM, "roll", die)
    party.do(GM, "scene", scene="trap")
    assert party.challenge()["modifier"] == 2
    party.do(GM, "waive", part="Brew the lure")
    party.do(GM, "roll", 10, 10, 10, 10, 10, last_die)
    assert party.state.result.payoffs == payoffs
    metrics = party.state.metrics()
    assert (metrics["passed/Iron from the miller"], metrics["hours_saved"]) == (False, 11)


def test_a_secret_result_neither_counts_nor_ends_the_adventure_until_it_is_revealed():
    party = adventure()
    party.do(GM, "scene", scene="tracks")
    party.do(GM, "secret_roll", 10)
    assert party.details(1)["edge"] == 0
    party.do(GM, "scene", scene="trap")
    party.do(GM, "drop", part="Brew the lure")
    party.do(GM, "secret_roll", *[10] * 5)
    assert party.state.result is None
    party.do(GM, "reveal")
    assert party.state.result.ending == "won"


def test_the_party_chooses_who_goes_and_when_to_go_on():
    party = adventure()
    party.do(GM, "scene", scene="lair")
    assert party.refusal(1, "send", members=["Réka", "Vince"]) == "wrong_count"
    party.do(1, "send", members=["Réka", "Emese", "Vince"])
    assert party.advice()["success"] == "1/2"
    party.do(1, "roll", 6)
    assert party.state.acting() == [1]
    party.do(1, "go_on")
    assert party.state.acting() == [GM]


def test_latecomers_are_dealt_a_character_while_there_are_any_to_spare():
    state = adventure().state
    for _ in range(4):
        state.join(ScriptedChance([]), Log())
    assert sorted(each["owner"] for each in state.view(1)["characters"]) == [1, 2, 3, 4]


@pytest.mark.parametrize("story", ["adventure", "open"])
def test_the_harness_passes_with_several_players(story):
    game = open_game("szilank", {"story": story, "real_dice": True})
    assert check_game(game, seats=4, matches=1, seed=2).checked > 0


def test_greedy_plays_it_through_and_leaves_the_worst_sneak_behind():
    summary = simulate("--games", "150", "--bots", "greedy,greedy")
    assert set(summary["endings"]) == {"won", "lost"}
    assert summary["seats"][0]["win_share"] == summary["endings"]["won"] / 150
    assert summary["metrics"]["passed/Past the sleeping beast"]["share"] > 0.35  # with him, 0.2


@pytest.mark.long
def test_greedy_passes_each_scene_as_often_as_the_odds_say():
    metrics = simulate("--games", "5000")["metrics"]
    promised = {"Tracks in the mud": "7/10", "Past the sleeping beast": "1/2"}
    for title, chance in promised.items():
        assert metrics[f"passed/{title}"]["share"] == pytest.approx(Fraction(chance), abs=0.025)


@pytest.mark.parametrize(
    ("file", "old", "new", "complaint"),
    [
        ("party.csv", "Stealth 6", "Stealth 60", '"Réka": .*Stealth.* 0 to 15'),
        ("scenes.csv", ",Lore,", ",Lor,", 'no skill "Lor". Did you mean "Lore"'),
        ("scenes.csv", "Tracking,12", "Tracking,31", "from 1 to 30"),
        ("parts.csv", "trap,Dig", "lair,Dig", 'no teamwork scene "lair"'),
        ("skills.csv", "Riding,", "Lore,", '"Lore" is listed twice'),
    ],
)
def test_a_bad_pack_is_refused_by_file_and_name(file, old, new, complaint):
    files = dict(open_game("szilank").pack_files)
    with pytest.raises(InputError, match=f"{file}.*{complaint}"):
        open_game("szilank", None, files | {file: files[file].replace(old, new)})
