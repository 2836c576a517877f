"""`./run`, in a checkout that has nothing installed. It fetches from the package index."""

import json
import os
import shutil
import signal
import subprocess
from pathlib import Path

import pytest

from support.projects import edit
from support.server import Server, eventually

pytestmark = pytest.mark.long
ROOT = Path(__file__).parent.parent
CLEAN = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
PIPES = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}


@pytest.fixture
def checkout(tmp_path):
    unwanted = shutil.ignore_patterns(".*", "node_modules", "tests", "__pycache__", "*.egg-info")
    return shutil.copytree(ROOT, tmp_path / "my kibitz", ignore=unwanted)


def start(checkout, *words, **env):
    command = [checkout / "run", *words]
    return subprocess.Popen(command, cwd=checkout.parent, env=CLEAN | env, process_group=0, **PIPES)


def finished(process):
    printed, said = process.communicate()
    assert process.returncode == 0, said
    return printed, said


def has(checkout, module):
    command = [checkout / ".venv/run/bin/python", "-c", f"import {module}"]
    return subprocess.run(command, env=CLEAN, capture_output=True).returncode == 0


def test_ctrl_c_and_then_two_starts_at_once_leave_it_working(checkout):
    first = start(checkout, "--version")
    eventually(lambda: any(checkout.glob(".venv/run/lib/*/site-packages/*.dist-info")), 600)
    os.killpg(first.pid, signal.SIGINT)
    assert "Traceback" not in first.communicate()[1]
    both = [start(checkout, "sim", "tactics", "--games=4", "--json") for _ in range(2)]
    assert [json.loads(finished(each)[0])["games"] for each in both] == [4, 4]
    assert not has(checkout, "optuna")


def test_an_extra_that_cannot_be_installed_blocks_nothing_else(checkout):
    edit(checkout / "pyproject.toml", '"optuna>=4"', '"optuna<0"')
    with Server(checkout / "kibitz.db", [checkout / "run"], CLEAN) as server:
        assert server.client.get("/").status_code == 200
        assert 'goes on without the extra "tune"' in server.errors.read_text()
    assert has(checkout, "fpdf")


def test_a_failed_compile_is_named_and_not_repeated(checkout):
    env = {"KIBITZ_COMPILE": "", "CC": "false"}
    assert "Compiling in the background" in finished(start(checkout, "--version", **env))[1]
    [failure] = eventually(lambda: list(checkout.glob(".venv/builds/*.failed")), 900)
    printed, said = finished(start(checkout, "--version", **env))
    assert printed.endswith("(interpreted)\n")
    assert str(failure) in said
    assert "Compiling" not in said


def test_a_later_start_is_compiled_but_never_hides_an_edit(checkout):
    def version(**env):
        env = {"KIBITZ_COMPILE": "", "KIBITZ_OPTIMISE": "0"} | env
        return finished(start(checkout, "--version", **env))

    assert version()[0].endswith("(interpreted)\n")
    eventually(lambda: any(checkout.glob(".venv/builds/[0-9a-f]*/kibitz")), 1800)
    edit(checkout / "src/kibitz/games/tactics/locale/en.po", '"FGA Tactics"', '"My Tactics"')
    assert version()[0].endswith("(compiled)\n")
    assert "My Tactics" in finished(start(checkout, "games", KIBITZ_COMPILE=""))[0]
    edit(checkout / "src/kibitz/engine/state.py", "\nclass State", "\n# An edit.\nclass State")
    assert version(CC="false")[0].endswith("(interpreted)\n")
