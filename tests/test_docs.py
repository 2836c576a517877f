"""The manual's commands are run as they stand, at small counts, and its links lead somewhere."""

import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from typer.main import get_command

from kibitz.cli.commands import app
from kibitz.library import find_game
from support.server import Table, environment

ROOT = Path(__file__).parent.parent
PAGES = {
    str(path.relative_to(ROOT)): path.read_text("utf-8")
    for path in [
        ROOT / "README.md",
        ROOT / "examples/README.md",
        *sorted(ROOT.glob("docs/**/*.md")),
    ]
}
SMALLER = {
    "sim": "--games 12 --jobs 1 --ladder 0",
    "audit": "--minutes 0.05 --seats 2 --jobs 1",
    "compare": "--games 12 --jobs 1",
    "tune": "--games 10 --trials 2 --confirm 10 --jobs 1",
    "serve": "--port 0",
}
"""The last of a flag counts."""
ELSEWHERE = {
    r"^\./check|^pip install": "test_install.py",
    r"flea|standoff|--reload": "kit/test_tutorial.py",
    r"orchard|examples/harvest": "test_install.py",
    r"solve leduc": "expert/test_solving.py",
    r"(train|sim) harvest": "expert/test_learning.py",
    r"(?i)discord": "chat/test_discord_service.py",
    r"^dask |--cluster": "lab/test_runs.py",
    r"postgres|PGPASSWORD": "server/test_postgres.py",
}
"""What needs a service or an installation, and the tests that give it one."""


def commands_of(page):
    """Each command of the page's shell blocks, on one line, with `./run` spelt out."""
    text = "".join(re.findall(r"^ *```sh\n(.*?)^ *```", PAGES[page], re.M | re.S))
    text = re.sub(r"\\\n|(?<=\|)\n", " ", re.sub(r" +# .*", "", text))
    lines = [re.sub(r"^\./run$", "./run serve", line.strip()) for line in text.splitlines()]
    return [line.replace("./run", "kibitz") for line in lines if line]


def has_these_flags(line):
    name, *words = shlex.split(line.removesuffix("&"))[1:]
    return get_command(app).commands[name].make_context(name, words)


def blanks_of(server):
    """What a reader would fill in, for a match that has been played."""
    table = Table(server.client, "tactics", ["human", "human"])
    assert table.post("/resign", 0).is_success
    return {
        "/backups/": "",
        r"(restore .*)--db …": r"\1--db restored.db",
        "--db …": f"--db {server.database}",
        r"--hash \w+…": f"--hash {table.look()['seed_hash']}",
        r"\[?FILE\]?": "match.json",
        "TABLE": table.id,
    }


def run(line, setting, folder):
    name = re.search(r"kibitz (\w+)", line)[1]
    command = f"{line} {SMALLER.get(name, '')}".replace(
        "kibitz ", f"{sys.executable} -m kibitz ", 1
    )
    how = {"cwd": folder, "text": True, "env": environment() | {"XDG_DATA_HOME": str(folder)}}
    if name != "serve":
        done = subprocess.run(["bash", "-c", setting + command], capture_output=True, **how)
        assert (done.returncode, bool(done.stdout or done.stderr)) == (0, True), line + done.stderr
        return
    script = f"{setting} exec {command} --db served.db"
    with subprocess.Popen(["bash", "-c", script], stdout=subprocess.PIPE, **how) as serving:
        first = serving.stdout.readline()
        serving.terminate()
    assert first.startswith("Kibitz is at "), line


@pytest.mark.slow
@pytest.mark.parametrize("page", [page for page in PAGES if commands_of(page)])
def test_a_pages_commands_work(page, tmp_path, request):
    lines, setting = commands_of(page), ""
    if "kibitz pack export tactics my-pack" not in lines:
        shutil.copytree(find_game("tactics").folder() / "pack", tmp_path / "my-pack")
    blanks = blanks_of(request.getfixturevalue("server")) if "TABLE" in "".join(lines) else {}
    for line in lines:
        if tests := [name for pattern, name in ELSEWHERE.items() if re.search(pattern, line)]:
            assert (ROOT / "tests" / tests[0]).is_file()
            assert not line.startswith("kibitz") or has_these_flags(line)
        elif line.startswith("export "):
            setting += f"{line}; "
        else:
            for blank, value in blanks.items():
                line = re.sub(blank, value, line)
            run(line, setting, tmp_path)


def anchors(text):
    titles = re.findall(r"^#+ (.*)", text, re.M)
    return {re.sub(r"[^\w\- ]", "", title.lower()).replace(" ", "-") for title in titles}


@pytest.mark.parametrize("page", PAGES)
def test_a_pages_links_lead_somewhere(page):
    broken = []
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", PAGES[page]):
        target = (ROOT / page).parent / path if path else ROOT / page
        if not target.exists() or (anchor and anchor not in anchors(target.read_text("utf-8"))):
            broken.append(f"{path}#{anchor}")
    assert broken == []


def test_the_readme_lists_every_page():
    assert [page for page in PAGES if f"({page})" not in PAGES["README.md"]] == ["README.md"]
