"""Each result says how good its bots are, and gives no verdict on poor play."""

import json
import sys
from dataclasses import replace

import pytest

from auction import Sale
from kibitz.cli import main
from kibitz.lab import Crew, Job, simulate
from kibitz.lab.comparison import compare
from kibitz.lab.improvement import answer_to
from kibitz.lab.names import Names
from kibitz.lab.report import write_up
from kibitz.lab.skill import edge_of, usual_bot
from kibitz.lab.study import study
from kibitz.lab.tune import Effort, tune
from kibitz.library import open_game
from support import pig
from support.examples import examples_installed
from support.skirmish import Bout


@pytest.fixture(autouse=True)
def installed():
    with examples_installed():
        yield


@pytest.fixture
def crew():
    with Crew(1) as crew:
        yield crew


def test_the_usual_bot_is_greedy_only_where_the_game_suggests_moves(monkeypatch, capsys):
    found = {game: usual_bot(open_game(game)) for game in ("tactics", "ascent", "pig")}
    assert found == {"tactics": "greedy", "ascent": "greedy", "pig": "expert"}
    monkeypatch.setattr(sys, "argv", ["kibitz", "sim", "pig", "--set=goal=6", "--jobs=1", "--json"])
    with pytest.raises(SystemExit, match="0"):
        main()
    assert json.loads(capsys.readouterr().out)["skill"]["expert"]["level"] == "perfect"


@pytest.mark.parametrize(
    ("game", "bot", "games", "level"),
    [
        ("connect_four", "greedy", 80, "better_than_random"),
        ("connect_four", "greedy", 4, "unmeasured"),
        ("connect_four", "random", 4, "no_better_than_random"),
        ("skirmish", "mcts:1", 240, "no_better_than_random"),
    ],
)
def test_a_simulation_measures_its_bots_against_random_play(game, bot, games, level):
    assert simulate(Job(game, games, (bot, bot)), jobs=1)["skill"][bot]["level"] == level


def test_a_report_calls_nothing_fair_or_unfair_on_random_play(crew):
    unfair, fair = (
        write_up(study(Job(game, 1500, ("random",) * 2), crew, 0))
        for game in ("connect_four", "skirmish")
    )
    assert unfair.findings[0].endswith("if nobody plays better than at random")
    assert 'data-serious="true"' not in unfair.html.partition("<body>")[2]
    assert "<h3>Nothing stands out" not in fair.html
    assert "These bots play no better than at random" in fair.html


def test_a_verdict_that_changes_with_skill_says_so(crew):
    job = Job("pig", 1500, ("expert",) * 2, options={"goal": 12})
    assert "That depends on skill: under random play it wins" in write_up(study(job, crew, 0)).html


def test_tuning_on_random_play_is_unproven_unless_the_game_is_all_luck(crew, monkeypatch):
    job, effort = Job("skirmish", 1, ("random",) * 2), Effort(2, 20, 600)

    def tuned():
        summary = tune(job, ["head_start=0..1"], ["seats=30..70"], effort, crew).summary()
        return summary["met"], summary["goals"][0]["after"], summary["skill"]["random"]["level"]

    assert tuned() == (False, "unproven", "no_better_than_random")

    def count_up(self):
        self.win("coin", [self.chance.below(2)])

    monkeypatch.setattr(Bout, "count_up", count_up)
    monkeypatch.setattr("kibitz.lab.skill.LUCK_TESTER", "mcts:2")
    assert tuned() == (True, "met", "all_luck")


@pytest.mark.parametrize(
    ("bot", "starts", "word"),
    [("mcts:12", (12, 0), "yes"), ("mcts:12", (0, 12), "no"), ("random", (12, 0), "unknown")],
)
@pytest.mark.slow
def test_a_comparison_has_a_plain_answer(crew, bot, starts, word):
    files = open_game("skirmish").pack_files
    a, b = (
        Job("skirmish", 120, (bot, bot), pack={**files, "pack.toml": text})
        for start in starts
        for text in [files["pack.toml"].replace("head_start = 0", f"head_start = {start}")]
    )
    assert answer_to(compare(a, b, crew), [], b)["word"] == word
    assert (
        answer_to(compare(replace(a, games=4), replace(a, games=4), crew), [], a)["reasons"] == []
    )


def test_a_report_uses_the_sites_words_for_bots_and_players(monkeypatch, crew):
    names = Names(open_game("ascent"))
    assert [names.thing("rival/0"), names.bot("greedy")] == ["Player 1", "Steady bot"]
    assert names.thing("coins_per_player/2") == "Coins per player 2"
    monkeypatch.setattr(Sale, "uses", lambda *_: ["rival/1"])
    page = write_up(study(Job("auction", 4, ("greedy", "random")), crew, 0)).html
    assert "Steady bot against Easy bot" in page
    assert "Rival 1" not in page


@pytest.mark.long
def test_with_its_usual_bots_tune_finds_a_head_start_that_is_fair_under_perfect_play(crew):
    job = Job("handicap", 1, (usual_bot(open_game("handicap")),) * 2)
    summary = tune(job, ["head_start=0..12"], [], Effort(), crew).summary()
    [change] = summary["changes"]
    [first_wins, *_], _ = pig.solved(20)[0, change["to"]]
    print(f"A head start of {change['to']}, at which the first player wins {first_wins:.1%}.")
    assert summary["met"]
    assert abs(first_wins - 0.5) <= 0.03


def test_a_game_that_nobody_can_win_is_not_called_luck(crew, monkeypatch):
    def count_up(self):
        self.win("doom", [])

    monkeypatch.setattr(Bout, "count_up", count_up)
    monkeypatch.setattr(type(open_game("skirmish")), "cooperative", True)
    assert not edge_of(Job("skirmish", 1, ("greedy",) * 2), "greedy", crew, 120).is_slight()


def test_a_change_that_brings_crashes_made_things_worse(crew, monkeypatch):
    def can_pay(self, seat, card):
        return 1 / (card.id != "palace" or self.game.pack.turns == 5)

    monkeypatch.setattr(Bout, "can_pay", can_pay)
    a, files = Job("skirmish", 20, ("greedy",) * 2), open_game("skirmish").pack_files
    b = replace(
        a, pack={**files, "pack.toml": files["pack.toml"].replace("turns = 5", "turns = 1")}
    )
    compared = compare(a, b, crew)
    compared["a"]["skill"] = compared["b"]["skill"] = {}
    crash = {"effect": "worse", "text": "Some matches crash, but only after the change."}
    assert crash in answer_to(compared, [], b)["reasons"]
