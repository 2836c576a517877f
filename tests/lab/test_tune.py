import json
import shlex
import shutil
import signal
import subprocess
import sys

import pytest

from kibitz.cli import main
from kibitz.engine import InputError, read_pack
from kibitz.lab import Crew, Job, simulate
from kibitz.lab.names import Names
from kibitz.lab.report.tuning_page import write_up_tuning
from kibitz.lab.tune import Effort, tune
from kibitz.lab.tune.goals import GoalFigure, verdict
from kibitz.lab.tune.knobs import edited, read_knobs
from kibitz.library import find_game, open_game
from support import tactics

GREEDY = ("greedy", "greedy")
SHORTER = ["--vary=turn_limit=1..12", "--goal=turns=2..6"]
BRIEFLY = ["--trials=6", "--games=2", "--confirm=10", "--jobs=1"]
EVEN_FOR_GREEDY = {
    "cerrado_elephant": 23,
    "great_welder": 41,
    "vhdl_programmer": 30,
    "biogamense": 29,
    "java_witness": 29,
}
"""With these lives, each course of the frozen Tactics pack wins within a point of half."""


def replace_in(path, old, new):
    assert old in path.read_text("utf-8")
    path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")


@pytest.fixture
def pack(tmp_path, monkeypatch):
    """Tactics, cut off at turn 12. Play lasts exactly as long as that limit."""
    monkeypatch.chdir(tmp_path)
    folder = shutil.copytree(find_game("tactics").folder() / "pack", tmp_path / "mine")
    replace_in(folder / "pack.toml", "turn_limit = 400", "turn_limit  =  12  # was 400")
    return folder


@pytest.fixture
def kibitz(monkeypatch, capsys):
    def kibitz(*words):
        monkeypatch.setattr(sys, "argv", ["kibitz", *words])
        with pytest.raises(SystemExit) as ended:
            main()
        return ended.value.code, *capsys.readouterr()

    return kibitz


def tuned(pack, vary, goals, trials=6, seed=0, jobs=1):
    job = Job("tactics", 1, GREEDY, seed, pack=read_pack(pack))
    with Crew(jobs) as crew:
        return tune(job, vary, goals, Effort(trials, 2, 10), crew).summary()


def test_it_writes_a_pack_with_only_the_change_that_is_needed(pack, kibitz):
    (pack / "notes.txt").write_text("Ours.")
    settings = pack / "pack.toml"
    settings.write_bytes(settings.read_text().replace("\n", "\r\n").encode("utf-16"))
    original = {path.name: path.read_bytes() for path in pack.iterdir()}
    useless = ["--vary=timeouts_to_lose=1..9", "--vary=maps.u*.appear=+-5"]
    status, out, _ = kibitz(
        "tune", "tactics", "--pack=mine", "--json", *SHORTER, *useless, *BRIEFLY
    )
    report = json.loads(out)
    (change,), (goal,) = report["changes"], report["goals"]
    assert (status, change["name"], change["from"]) == (0, "turn_limit", 12)
    assert change["to"] == 5  # the nearest to the original, of those well within the range
    assert (goal["before"], goal["after"], report["met"]) == ("missed", "met", True)
    assert "at_range_end" not in report

    new = {path.name: path.read_bytes() for path in (pack.parent / report["pack"]).iterdir()}
    assert "-turn_limit  =  12  # was 400\n+turn_limit  =  5  # was 400\n" in report["diff"]
    assert new.pop("changes.diff").decode() == report["diff"]
    expected = original["pack.toml"].decode("utf-16").replace("=  12", "=  5").encode("utf-16")
    assert new == original | {"pack.toml": expected}
    assert {path.name: path.read_bytes() for path in pack.iterdir()} == original

    again = json.loads(
        kibitz(*shlex.split(report["confirmation"]["command"])[1:], "--json", "--jobs=1")[1]
    )
    assert again["metrics"]["turns"]["mean"] == goal["figures"]["turns"]["after"]["value"] == 5


def test_it_overwrites_nothing(pack, kibitz):
    status, _, error = kibitz("tune", "tactics", "--out=mine", *SHORTER)
    assert (status, "mine exists already" in error) == (2, True)
    (pack.parent / "tactics-tuned").write_text("Ours.")
    status, out, progress = kibitz("tune", "tactics", "--pack=mine", *SHORTER, *BRIEFLY)
    assert "turn_limit: 12 -> 5\nThe new pack is in tactics-tuned-2" in out
    assert "Trial 6 of 6" in progress
    assert (pack.parent / "tactics-tuned").read_text() == "Ours."


def test_a_pack_that_meets_the_goals_is_left_alone(pack, kibitz):
    words = ["--vary=turn_limit=1..12", "--goal=turns=11..30"]
    _, out, _ = kibitz("tune", "tactics", "--pack=mine", *words, *BRIEFLY)
    assert "meets the goals as it is" in out
    assert list(pack.parent.iterdir()) == [pack]


def test_a_goal_out_of_reach_is_reported_as_missed(pack):
    report = tuned(pack, ["turn_limit=8..12"], ["turns=1..3", "moves=10..99"])
    assert [goal["after"] for goal in report["goals"]] == ["missed", "met"]
    assert (report["met"], report["changes"][0]["to"]) == (False, 8)
    assert report["at_range_end"] == ["turn_limit"]
    page = write_up_tuning(Job("tactics", 1, GREEDY), report, []).html
    assert "Try a wider range for what reached the end of its own: turn_limit." in page


def test_it_prints_the_names_that_players_know(pack, kibitz):
    words = ["--vary=turn_limit=8..12", "--goal=turns=1..3", "--goal=factions"]
    _, out, _ = kibitz("tune", "tactics", "--pack=mine", *words, *BRIEFLY)
    assert out.startswith("FGA Tactics: ")
    assert " Aerospace " in out
    assert "Not every goal is met. Try a wider range for" in out


def test_a_metric_about_somebody_keeps_their_name():
    assert Names(open_game("tactics")).figure("fell/McCoy", "fell/McCoy") == "Fell, McCoy"


def test_packs_that_the_schema_refuses_are_bad_trials(pack):
    report = tuned(pack, ["turn_limit=1..12", "first_placements=5..15"], ["turns=2..6"])
    assert (report["trials"], report["met"]) == (6, True)
    assert report["bad_trials"] > 0
    assert '"first_placements" is above "army_size"' in report["first_bad_trial"]
    with pytest.raises(InputError, match=r"(?s)mend the ranges.*attack_min is above attack_max"):
        tuned(pack, ["pieces.freshman.attack_min=50..60"], ["turns=2..6"], trials=2)


@pytest.mark.slow
def test_a_seed_gives_one_result_for_any_number_of_jobs(pack):
    asked = (pack, ["turn_limit=1..12", "pieces.freshman.life=+-9"], ["turns=2..6", "seats"])
    alone = tuned(*asked, seed=3)
    assert tuned(*asked, seed=3, jobs=2) == alone
    assert tuned(*asked, seed=4)["confirmation"] != alone["confirmation"]


@pytest.mark.slow
def test_ctrl_c_keeps_the_best_so_far(pack):
    words = ["tune", "tactics", "--pack=mine", "--json", "--trials=9999", "--games=2", "--jobs=1"]
    command = [sys.executable, "-m", "kibitz", *words, *SHORTER]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, text=True, **pipes) as process:
        assert any(line.startswith("Trial 20 ") for line in process.stderr)
        process.send_signal(signal.SIGINT)
        report = json.loads(process.communicate()[0])
    assert (process.returncode, report["stopped"], report["met"]) == (130, True, False)
    assert report["goals"][0]["after"] == "unconfirmed"
    assert (
        2 <= open_game("tactics", pack=read_pack(pack.parent / report["pack"])).pack.turn_limit <= 6
    )


def test_matchups_and_lengths_are_those_of_the_confirming_matches():
    goals = ["matchups=0..100", "factions=0..100", "moves=1..999"]
    job = Job("tactics", 1, ("greedy", "random"))
    with Crew(1) as crew:
        report = tune(job, ["turn_limit=+-1"], goals, Effort(1, 4, 40), crew).summary()
    matchups, factions, moves = (goal["figures"] for goal in report["goals"])
    assert [each["after"]["value"] for each in matchups.values()] == [
        0.5
    ] * 10  # greedy always wins
    assert ("aerospace against energy" in matchups, len(factions)) == (True, 5)
    low, high = moves["moves"]["after"]["ci"]
    assert 0 < high - low < 0.3 * moves["moves"]["after"]["value"]


def test_a_spreadsheets_layout_is_kept(pack):
    sheet = (
        "Our maps; 3\n\n"
        "ID;Notes;Name;Starting pairs;Most obstacles;Appear;Vanish\n"
        'restaurant;"3 at first;\nthen 12";Restaurant 12; 3,00 ;12;"12%";12\n'
        "ued;;UED;3;12;12;12\nuac;;UAC;3;12;12;12"
    )
    files = {**read_pack(pack), "maps.csv": sheet}
    vary = ["maps.restaurant.starting_pairs=3..4", "maps.restaurant.appear=12..100"]
    knobs = read_knobs(open_game("tactics", pack=files), [*vary, "maps.uac.vanish=12..13"])
    expected = sheet.replace(' 3,00 ;12;"12%"', ' 4 ;12;"100%"')[:-1] + "3"
    assert edited(files, knobs, (1, 88, 1)) == files | {"maps.csv": expected}


@pytest.mark.parametrize(
    ("vary", "levels"),
    [
        ("costs.look=0..3", [0, 1, 2, 3]),
        ("class_sizes.2=+-1", [4, 5, 6]),
        ("turns_per_player=±20%/3", [24, 27, 30, 33, 36]),
        ("turns_per_player=5..20/5", [5, 10, 15, 20, 30]),
    ],
)
def test_ranges(vary, levels):
    (knob,) = read_knobs(open_game("mentor"), [vary])
    assert list(knob.levels) == levels


@pytest.mark.parametrize(
    ("word", "advice"),
    [
        ("--vary=peices.freshman.life=1..9", 'no table "peices". Did you mean "pieces"?'),
        ("--vary=pieces.freshmen.life=1..9", 'no row "freshmen". Did you mean "freshman"?'),
        ("--vary=pieces.freshman.defense=1..9", 'Did you mean "defence"?'),
        ("--vary=pieces.life=1..9", "needs a row and a column"),
        ("--vary=pieces.freshman.name=1..9", 'holds "Freshman", which is not a number'),
        ("--vary=pieces.freshman.penalty=1..9", "the cell is empty"),
        ("--vary=army_sise=1..9", 'Did you mean "army_size"?'),
        ("--vary=defence_is=1..9", "not a number"),
        ("--vary=turn_seconds=1..9", "it is an option"),
        ("--vary=army_size", "end it with a range"),
        ("--vary=army_size=9..1", "lower end first: 1..9"),
        ("--vary=army_size=1.5..9", "whole numbers"),
        ("--vary=army_size=10..10", "no value but the present one"),
        ("--vary=army_size=1..9/0", "larger step"),
        ("--goal=faction", 'Did you mean "factions"?'),
        ("--goal=turns", "give it a range"),
        ("--goal=turns=9..1", "from low to high"),
        ("--goal=seats=0.4..0.6", "in percent"),
        ("--goal=seats=60..70", "must hold the fair share"),
        ("--trials=0", "from 1 to 10,000 trials"),
        ("--out=no/such", "its folder must exist"),
    ],
)
def test_bad_input_says_how_to_mend_it(pack, kibitz, word, advice):
    status, out, error = kibitz("tune", "tactics", "--pack=mine", *SHORTER, *BRIEFLY, word)
    assert (status, out) == (2, "")
    assert advice in error


def test_without_optuna_it_says_what_to_install(pack, kibitz, monkeypatch):
    monkeypatch.setitem(sys.modules, "optuna", None)
    status, _, error = kibitz("tune", "tactics", *SHORTER, *BRIEFLY)
    assert (status, 'pip install ".[tune]"' in error) == (2, True)


@pytest.mark.parametrize(
    ("value", "word"),
    [(50, "met"), (58, "probably met"), (62, "probably missed"), (66, "missed"), (34, "missed")],
)
def test_a_verdict_is_plain_only_when_the_interval_agrees(value, word):
    figures = [GoalFigure("moves", "", False, v, (v - 5, v + 5), 40, 60) for v in (50, value)]
    assert verdict(figures) == word


@pytest.mark.long
def test_it_repairs_a_piece_whose_attack_was_doubled():
    even = tactics.FROZEN
    for piece, life in EVEN_FOR_GREEDY.items():
        even = tactics.edited(even, "pieces.csv", [piece], life=life)
    doubled = tactics.edited(even, "pieces.csv", ["biogamense"], attack_min=6, attack_max=36)
    job = Job("tactics", 1, GREEDY, pack=doubled)
    suspects = ["biogamense", "cerrado_elephant", "great_welder", "vhdl_programmer", "java_witness"]
    vary = [f"pieces.{name}.attack_max=10..40" for name in suspects]
    with Crew() as crew:
        tuning = tune(job, vary, ["factions"], Effort(trials=40), crew)
    report = tuning.summary()
    print(report["changes"], report["goals"], report["matches"])
    assert (report["goals"][0]["before"], report["met"]) == ("missed", True)
    assert [change["name"] for change in report["changes"]] == ["pieces.biogamense.attack_max"]
    afresh = simulate(Job("tactics", 10_000, job.bots, seed=301, pack=tuning.files))
    assert all(0.46 <= course["win_share"] <= 0.54 for course in afresh["factions"].values())
