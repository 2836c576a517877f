"""`kibitz compile` gives the same results faster, or says what is in its way."""

import json
import signal
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from kibitz.engine import InputError
from kibitz.errors import RunFailed
from kibitz.kit.compiling import MYPY, compile_game
from kibitz.kit.projects import read_project
from kibitz.kit.scaffold import new_game
from support.projects import as_if_installed, edit, run

ROOT = Path(__file__).parents[2]
MORE_AT_STAKE = """def at_stake(self) -> int:
        return 3 * self.was()

    def was(self) -> int:"""


@pytest.fixture
def project(tmp_path):
    new_game(tmp_path / "my games" / "peak")
    return tmp_path / "my games" / "peak"


def test_it_compiles_with_the_wheels_compiler():
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    assert f"mypy=={MYPY}" in settings["build-system"]["requires"]


def test_only_the_rules_and_the_heuristic_are_compiled(project):
    assert [m.name for m in read_project(project).modules_to_compile()] == [
        "heuristic.py",
        "rules.py",
    ]


def test_what_is_in_the_way_is_named(project, monkeypatch):
    with pytest.raises(InputError, match=r"has no pyproject\.toml"):
        compile_game(project / "src", print)
    monkeypatch.setenv("CC", "no-such-cc")
    with pytest.raises(RunFailed, match='no C compiler: "no-such-cc"'):
        compile_game(project, print)
    (project / ".compiled").mkdir()
    with pytest.raises(InputError, match="in the way"):
        compile_game(project, print)
    edit(project / "src/peak/rules.py", "class Match(Flow):", "class Match(Flow)")
    with pytest.raises(InputError, match=r"rules\.py:\d+: expected ':'"):
        compile_game(project, print)


@pytest.mark.slow
@pytest.mark.long
def test_a_wrong_type_is_shown_in_the_designers_file(project):
    edit(project / "src/peak/rules.py", "def at_stake(self) -> int", "def at_stake(self) -> str")
    done = run(project.parent, "compile", "peak")
    assert done.returncode == 2
    assert "until its types are right" in done.stderr
    assert "peak/src/peak/rules.py:" in done.stderr
    assert not (project / ".compiled").exists()


@pytest.mark.slow
@pytest.mark.long
def test_the_compiled_game_gives_the_same_results(project):
    done = run(project.parent, "compile", "peak")
    assert "./peak/.compiled/bin/kibitz sim peak" in done.stdout, done.stderr
    program, env = project / ".compiled/bin/kibitz", as_if_installed(project)
    assert b"(compiled)" in subprocess.check_output([program, "--version"], env=env)
    words = ["sim", "peak", "--bots=mcts:10,greedy,random", "--games=12", "--jobs=2", "--json"]
    fast = json.loads(subprocess.check_output([program, *words], env=env))
    plain = json.loads(run(project, *words, env=env).stdout)
    assert fast | {"seconds": 0} == plain | {"seconds": 0}
    assert subprocess.run([program, "check", "peak", "--matches=2"]).returncode == 0


@pytest.mark.slow
@pytest.mark.long
def test_a_long_run_compiles_the_game_unasked_and_an_edit_is_seen_at_once(project, tmp_path):
    env = as_if_installed(project) | {"KIBITZ_COMPILE": "", "KIBITZ_OPTIMISE": "0"}
    endless = ["sim", "peak", "--bots=greedy,random", "--games=9000000", "--jobs=1", "--json"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-m", "kibitz", *endless], env=env, **pipes) as sim:
        try:
            assert "Compiling peak in the background" in sim.stderr.readline()
            assert "peak is now compiled" in sim.stderr.readline()
        finally:
            sim.send_signal(signal.SIGINT)
        assert "crashes" not in json.load(sim.stdout)

    def played(**more):
        words = ["sim", "peak", "--bots=mcts:20,greedy", "--games=40", "--jobs=1", "--json"]
        done = run(project, *words, env=env | more)
        assert done.stderr == ""
        return json.loads(done.stdout) | {"seconds": 0}

    before = played()
    assert before == played(KIBITZ_COMPILE="0")
    edit(project / "src/peak/rules.py", "def at_stake(self) -> int:", MORE_AT_STAKE)
    assert played() == played(KIBITZ_COMPILE="0") != before
