import json
import os
import pty
import subprocess
import sys
from pathlib import Path

import pytest

from support.server import environment

pytestmark = pytest.mark.slow
ROOT = Path(__file__).parent.parent
KIBITZ = [sys.executable, "-m", "kibitz"]


def kibitz(line, stdin=b"", status=0, env=None):
    done = subprocess.run(
        [*KIBITZ, *line.split()], input=stdin, capture_output=True, env=env or environment()
    )
    assert done.returncode == status, done.stderr.decode()
    assert b"Traceback" not in done.stderr
    return done.stdout.decode() + (done.stderr.decode() if status else "")


def test_games_lists_a_strangers_plugin_beside_ours():
    assert {"auction", "connect_four", "tactics"} <= {
        game["id"] for game in json.loads(kibitz("games --json"))
    }
    assert "FGA Tactics" in kibitz("games")


def test_sim_says_which_course_wins():
    flags = (
        f"--games 40 --set map=ued --set turn_seconds=off --pack {ROOT}/tests/golden/tactics.pack"
    )
    report = json.loads(kibitz(f"sim tactics {flags} --json"))
    assert {"games", "moves", "seconds", "bots", "seats", "no_winner", "endings"} <= report.keys()
    best = max(report["factions"], key=lambda name: report["factions"][name]["win_share"])
    assert f"{best.title()} wins most" in kibitz(f"sim tactics {flags}")


def test_sim_shows_progress_on_a_terminal():
    ours, theirs = pty.openpty()
    command = [*KIBITZ, "sim", "connect_four", "--games", "50", "--jobs", "1"]
    subprocess.run(
        command,
        stderr=theirs,
        stdout=subprocess.DEVNULL,
        check=True,
        env=os.environ | {"TERM": "xterm"},
    )
    assert b"Playing" in os.read(ours, 10_000)
    os.close(ours)
    os.close(theirs)


@pytest.mark.parametrize(
    "run",
    ["tactics --games 4 --bots mcts:15,greedy", "connect_four --games 10 --bots mcts:50,random"],
)
def test_this_build_simulates_as_the_source_does(run):
    source = os.environ | {"PYTHONPATH": str(ROOT / "src")}
    assert kibitz("--version", env=source).endswith("(interpreted)\n")
    reports = [json.loads(kibitz(f"sim {run} --jobs 1 --json", env=env)) for env in (source, None)]
    assert reports[0] | {"seconds": 0} == reports[1] | {"seconds": 0}


def test_calc_for_people():
    assert "tactics.damage --min" in kibitz("calc")
    printed = kibitz(
        "calc tactics.damage --min 0 --max 2 --defence 70 --defence-is taken --rounding down"
    )
    assert "66.7%" in printed
    assert "Mean: 0.3333 (1/3)" in printed


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_calc_answers_line_by_line(encoding):
    lines = '{"min": 1, "max": 1, "defence": 0}\r\n\r\n{"min": 2, "max": 3, "defence": 0}'
    printed = kibitz("calc tactics.damage --jsonl", lines.encode(encoding))
    assert [json.loads(line)["mean"] for line in printed.splitlines()] == ["1", "5/2"]


def test_a_bad_line_keeps_its_place_and_the_rest_are_answered():
    printed = kibitz(
        "calc tactics.damage --jsonl", b'{"min":\n{"min": 1, "max": 1, "defence": 0}\n', 2
    )
    first, second, _ = printed.splitlines()
    assert json.loads(first)["message"].startswith("Line 1: This is not JSON")
    assert json.loads(second)["mean"] == "1"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("sim tactic", 'Did you mean "tactics"'),
        ("sim tactics --bots greedy", "name 2 bots, not 1"),
        ("sim tactics --games 0", "Play from 1"),
        ("sim tactics --set mirror", "KEY=VALUE"),
        ("sim tactics --pack nowhere", "is not a pack"),
        ("calc tactics.damage --min 1", '"max" is missing'),
        ("serve --public-url http://[bad", "should be like"),
        ("serve --port 0 --db mysql://somewhere", 'postgresql:// URL, not "mysql:'),
    ],
)
def test_bad_input_exits_with_2_and_its_cause(line, cause):
    assert cause in kibitz(line, status=2)
