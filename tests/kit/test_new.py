"""`kibitz new` makes a game that works, and that plays by clicks alone."""

import json
import re
import shlex
import subprocess
import sys
import tomllib

import pytest
from playwright.sync_api import expect

from kibitz.engine import (
    Dice,
    Facts,
    Game,
    Grid,
    InputError,
    PerSeat,
    Presenter,
    Public,
    State,
    Track,
)
from kibitz.kit.scaffold import kibitz_command, new_game
from support.examples import EXAMPLES
from support.pages import end_gesture, seq, settle, turn_or_end
from support.projects import as_if_installed, edit, own_python, run
from support.server import Server, Table


@pytest.fixture
def project(tmp_path):
    assert new_game(tmp_path / "High-Peak") == "high_peak"
    return tmp_path / "High-Peak"


@pytest.fixture
def server(project, tmp_path):
    edit(project / "src/high_peak/pack/pack.toml", "summit = 50", "summit = 14")
    server = Server(tmp_path / "kibitz.db", env=as_if_installed(project))
    yield server
    server.close()


def test_the_package_never_asks_pip_for_kibitz(project):
    settings = tomllib.loads((project / "pyproject.toml").read_text())
    assert settings["project"]["dependencies"] == []
    assert settings["build-system"]["requires"] == ["setuptools>=77"]


def test_with_no_example_named_it_has_cards_a_pack_a_heuristic_and_tests(project):
    for name in ("heuristic.py", "pack/cards.csv", "pack/pack.toml", "../../tests/test_rules.py"):
        assert (project / "src/high_peak" / name).is_file()


@pytest.mark.parametrize("example", EXAMPLES)
def test_every_name_is_the_designers_own(kibitz, tmp_path, example):
    assert kibitz("new", "High-Peak", "--from", example)[0] == 0
    project = tmp_path / "High-Peak"
    texts = {
        path.relative_to(project).as_posix(): path.read_text("utf-8")
        for path in project.rglob("*")
        if path.is_file() and path.suffix != ".png"
    }
    assert [name for name, text in texts.items() if example in (name + text).lower()] == []
    settings = tomllib.loads(texts["pyproject.toml"])["project"]
    assert settings["name"] == "kibitz-game-high-peak"
    assert settings["entry-points"]["kibitz.games"] == {"high_peak": "high_peak.game:HighPeak"}
    assert texts["README.md"].startswith("# High Peak\n")
    words = texts["src/high_peak/locale/en.po"]
    assert 'msgid "game.name"\nmsgstr "High Peak"\n' in words
    assert len(re.findall("(?i)high.peak", words)) == 1


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "example"),
    [*(("high_peak", each) for each in EXAMPLES), ("match", "blank"), ("none", "blank")],
)
def test_the_new_game_passes_its_own_tests_and_kibitz_check(tmp_path, name, example):
    new_game(tmp_path / name, example)
    how = {"cwd": tmp_path / name, "env": as_if_installed(tmp_path / name)}
    for words in (["pytest", "-q"], ["kibitz", "check", name, "--matches=1"]):
        done = subprocess.run([sys.executable, "-m", *words], capture_output=True, text=True, **how)
        assert done.returncode == 0, done.stdout + done.stderr
        assert "go by their names" not in done.stdout


@pytest.mark.parametrize("example", ["chess", "", "../examples/pig"])
def test_an_unknown_example_is_refused_with_a_list_of_the_others(kibitz, tmp_path, example):
    status, _, said = kibitz("new", "peak", "--from", example)
    assert status == 2
    assert ", ".join(EXAMPLES) in " ".join(said.split())
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("7up", "cannot name"),
        ("szilánk", 'cannot name.*Try "szilank"'),
        ("King's Ransom", 'Try "kings-ransom"'),
        ('a"b', "cannot name"),
        ("a" * 41, "cannot name"),
        ("tactics", "already"),
        ("random", "Python already"),
        ("class", "Python already"),
        ("kibitz", "Python already"),
    ],
)
def test_a_bad_name_is_refused_and_nothing_is_made(tmp_path, name, reason):
    with pytest.raises(InputError, match=reason):
        new_game(tmp_path / name)
    assert list(tmp_path.iterdir()) == []


def test_nothing_is_overwritten(project):
    (project / "README.md").write_text("mine")
    with pytest.raises(InputError, match="there already"):
        new_game(project)
    assert (project / "README.md").read_text() == "mine"


def test_those_who_use_run_are_told_to_use_run(tmp_path, monkeypatch):
    (tmp_path / "run").touch()
    monkeypatch.setattr(sys, "prefix", str(tmp_path / ".venv" / "run"))
    monkeypatch.chdir(tmp_path)
    assert kibitz_command() == "./run"


class Everything(State):
    dice: PerSeat[list[list[int]]]
    common_dice: Public[list[int]]
    scores: Public[list[int]]
    board: Public[list[list[int | None]]]
    lives: Public[list[int]]


def test_with_no_presenter_fields_are_drawn_by_their_names():
    state = Everything(Game(), ("player", "player"))
    state.dice, state.common_dice, state.scores = [[1, 2], [3]], [8, 4], [12, 3]
    state.board, state.lives = [[None, 1], [0, None]], [2, 1]
    facts, _, own, other, common, track, grid = Presenter().panels(state, 0)
    assert facts == Facts({"field.lives": 2}, 0)
    assert own == Dice("field.dice", [1, 2], seat=0)
    assert other == Dice("field.dice", [None], seat=1)
    assert common == Dice("field.common_dice", [8, 4], sides=8)
    assert track == Track("field.scores", [12, 3])
    assert isinstance(grid, Grid)
    assert [(tile.value, tile.seat) for tile in grid.rows[1]] == [(2, 0), (3, None)]


class Cups(State):
    sides: Public[int]
    dice: PerSeat[list[list[int]]]
    shown_dice: Public[list[int]]


def test_dice_have_the_games_sides_whatever_they_show_and_fields_can_be_left_out():
    class Tidy(Presenter):
        left_out = ("sides",)

    state = Cups(Game(), ("player",))
    state.sides, state.dice, state.shown_dice = 8, [[1, 2]], [3]
    assert Tidy().panels(state, 0) == [
        Dice("field.dice", [1, 2], 8, seat=0),
        Dice("field.shown_dice", [3], 8, small=True),
    ]


@pytest.mark.slow
def test_a_match_on_a_phone_against_a_bot(server, new_page):
    table = Table(server.client, "high_peak", ["human", "greedy"])
    page = new_page(table.link(0), phone=True)
    expect(page.locator(".lane")).to_have_count(2)
    expect(page.locator(".ours .card")).to_have_count(2)
    roll = page.get_by_role("button", name="Roll a die")
    before = seq(page)
    roll.tap()
    settle(page, before)
    expect(page.locator(".tray .die")).to_have_count(1)
    expect(roll).to_contain_text("slip 17%")
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    while turn_or_end(page):
        before = seq(page)
        wanted = [".card[data-offered]", "button:text-is('Camp'):not([aria-disabled])"]
        offered = [page.locator(each) for each in (*wanted, ".prompt .button")]
        end_gesture(page)
        next(each for each in offered if each.count()).first.tap()
        settle(page, before)
    assert max(table.look()["view"]["heights"]) >= 14


@pytest.mark.slow
@pytest.mark.long
def test_the_printed_instructions_work(tmp_path):
    python = own_python(tmp_path / "env")
    said = run(tmp_path, "new", "peak", python=python).stdout
    commands = [shlex.split(line) for line in re.findall(r"^  (.*)", said, re.M)]
    assert [words[3] for words in commands] == ["install", "serve", "check", "audit"]
    for words in commands:
        if "serve" not in words:
            subprocess.run(
                [*words, *["--minutes=0.5"] * ("audit" in words)], cwd=tmp_path, check=True
            )
    subprocess.run([python, "-m", "pytest", "-q"], cwd=tmp_path / "peak", check=True)
    assert run(tmp_path, "pack", "export", "peak", "cards.xlsx", python=python).returncode == 0
    bots = "--bots=greedy,random"
    done = run(tmp_path, "sim", "peak", bots, "--pack=cards.xlsx", "--json", python=python)
    assert json.loads(done.stdout)["bots"]["greedy"]["ci"][0] > 0.8
    assert (
        run(tmp_path, "sim", "peak", "--report=r.html", "--ladder=0", python=python).returncode == 0
    )
