"""A build never hides an edit, and never changes a result."""

import os
import runpy
import subprocess
import sys
from contextlib import ExitStack
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path

import pytest

from kibitz import builds
from kibitz.builds import Build, locked
from kibitz.lab import Crew
from support.build_tasks import whether_compiled

ROOT = Path(__file__).parent.parent


def test_a_build_is_named_for_the_python_files_alone(tmp_path):
    (package := tmp_path / "peak").mkdir()

    def name_after(file, text):
        (package / file).write_text(text)
        return Build(tmp_path / "builds", [package]).folder

    first = name_after("rules.py", "GOAL = 1")
    (package / ".#rules.py").symlink_to("an editor's lock")
    assert name_after("cards.csv", "id") == first
    assert name_after("rules.py", "GOAL = 2") != first
    assert name_after("rules.py", "GOAL = 1") == first
    assert name_after("more.py", "") != first


def test_one_build_is_made_at_a_time(tmp_path):
    build = Build(tmp_path, [])
    with ExitStack() as held:
        assert held.enter_context(locked(build.lock))
        assert build.start(Path(sys.executable), 0) is None
    with locked(build.lock, wait=False) as is_held:
        assert is_held


def test_only_the_builds_that_were_used_last_are_kept(tmp_path):
    for age in range(builds.KEPT + 2):
        (tmp_path / f"{age}").mkdir()
        os.utime(tmp_path / f"{age}", (1000 - age,) * 2)
    Build(tmp_path, []).remove_old_ones()
    assert sorted(int(path.name) for path in tmp_path.iterdir()) == list(range(builds.KEPT))


@pytest.mark.parametrize(
    ("line", "extras"),
    [
        ("sim tactics", []),
        ("sim tactics --cluster=tcp://localhost:8786", ["cluster"]),
        ("tune pig --cluster localhost:8786", ["tune", "cluster"]),
        ("backup --db=postgresql://localhost/kibitz", ["postgres"]),
        ("serve --db postgres://localhost/kibitz", ["print", "tune", "postgres"]),
        ("discord", ["discord", "print", "tune"]),
    ],
)
def test_run_installs_only_the_extras_that_a_command_may_use(monkeypatch, line, extras):
    monkeypatch.syspath_prepend(ROOT / "scripts")
    assert runpy.run_path(str(ROOT / "scripts/run.py"))["extras_for"](line.split()) == extras


class LateBuild:
    """It has no module in it, and is ready when the test says so."""

    ready, given_up = None, False

    def folder(self, niceness):
        return None if self.given_up else self.ready

    def give_up(self):
        self.given_up = True


@pytest.mark.slow
@pytest.mark.parametrize("jobs", [1, 2])
def test_a_crew_takes_up_a_build_in_mid_run_and_drops_one_that_fails(tmp_path, jobs):
    build, played = LateBuild(), []
    with Crew(jobs, build=build) as crew:
        for _, batch in crew.play(whether_compiled, 4000, pause_at=3000):
            played += batch
            build.ready = tmp_path
    assert [number for number, _ in played] == list(range(4000))
    assert [played[at][1] for at in (0, 2999, 3000)] == [False, True, False]
    assert build.given_up


@pytest.mark.slow
def test_output_that_is_redirected_in_a_code_page_loses_nothing(tmp_path):
    (pack := tmp_path / "啟蒙").symlink_to(ROOT / "src/kibitz/games/mentor/pack")
    command = [sys.executable, "-m", "kibitz", "pack", "check", "mentor", pack]
    done = subprocess.run(
        command, env=os.environ | {"PYTHONIOENCODING": "cp1252"}, capture_output=True
    )
    assert done.returncode == 0, done.stderr
    assert "啟蒙" in done.stdout.decode()


@pytest.mark.slow
def test_a_new_process_leaves_a_build_alone_once_the_source_has_changed(tmp_path):
    def built_module_is_tried(folder):
        (folder / "kibitz").mkdir(parents=True)
        (folder / "kibitz" / f"spelling{EXTENSION_SUFFIXES[0]}").touch()
        env = os.environ | {builds.IN_USE: str(folder)}
        command = [sys.executable, "-c", "import kibitz.spelling"]
        return subprocess.run(command, env=env, capture_output=True).returncode != 0

    assert built_module_is_tried(Build(tmp_path, [Path(builds.__file__).parent]).folder)
    assert not built_module_is_tried(tmp_path / "older")
