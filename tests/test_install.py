"""Installed outside the checkout, as a user would."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from support.server import Server, Table, eventually

pytestmark = pytest.mark.long
ROOT = Path(__file__).parent.parent
CLEAN = {
    name: value
    for name, value in os.environ.items()
    if name not in ("PYTHONPATH", "KIBITZ_COMPILE")
}


def run(*command, cwd, **env):
    done = subprocess.run(command, cwd=cwd, env=CLEAN | env, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.mark.parametrize(
    ("source", "env", "build"),
    [
        ("wheel", {}, "compiled"),
        ("git", {}, "compiled"),
        ("git", {"CC": "no-such-compiler"}, "interpreted"),
    ],
)
def test_it_serves_and_simulates(tmp_path, source, env, build):
    wanted = f"git+{ROOT.as_uri()}" if source == "git" else next(ROOT.glob(".venv/wheel/*.whl"))
    run(sys.executable, "-m", "venv", "env", cwd=tmp_path)
    run("env/bin/pip", "install", "--no-cache-dir", wanted, cwd=tmp_path, **env)
    kibitz = tmp_path / "env" / "bin" / "kibitz"
    assert run(kibitz, "--version", cwd=tmp_path).endswith(f"({build})\n")
    assert (
        json.loads(run(kibitz, "sim", "tactics", "--games", "10", "--json", cwd=tmp_path))["games"]
        == 10
    )
    run(kibitz, "new", "orchard", "--from", "harvest", cwd=tmp_path)
    run("env/bin/pip", "install", "./orchard", cwd=tmp_path)
    run(kibitz, "check", "orchard", "--matches", "1", cwd=tmp_path)
    server = Server(tmp_path / "kibitz.db", [kibitz], CLEAN)
    try:
        table = Table(server.client, "tactics", ["greedy", "human"])
        eventually(lambda: table.look()["acting"] == [1])
        pictures = ("/games/tactics/art/map/ued.svg", "/games/orchard/art/cover.svg")
        for path in ("/", "/static/js/main.js", *pictures):
            assert server.client.get(path).status_code == 200
    finally:
        server.close()
