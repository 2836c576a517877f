"""A designer's project in a scratch folder, and Kibitz run beside it."""

import os
import site
import subprocess
import sys
import tomllib
import venv
from pathlib import Path

import kibitz


def as_if_installed(project):
    """An environment that finds the project's games, as `pip install -e` would arrange."""
    settings = tomllib.loads((project / "pyproject.toml").read_text())["project"]
    record = project / "src" / "scratch-0.dist-info"
    record.mkdir(exist_ok=True)
    (record / "METADATA").write_text("Metadata-Version: 2.1\nName: scratch\nVersion: 0\n")
    points = [f"{game} = {at}" for game, at in settings["entry-points"]["kibitz.games"].items()]
    (record / "entry_points.txt").write_text("\n".join(["[kibitz.games]", *points]))
    paths = [str(Path(kibitz.__file__).parent.parent), str(project / "src")]
    return os.environ | {"PYTHONPATH": os.pathsep.join(paths), "PYTHONDONTWRITEBYTECODE": "1"}


def own_python(folder):
    """A Python that has all that this one has, and may be installed into."""
    venv.create(folder, symlinks=True)
    (packages,) = folder.glob("lib/*/site-packages")
    borrowed = [Path(kibitz.__file__).parent.parent, *site.getsitepackages()]
    lines = [f"import site; site.addsitedir({str(each)!r})\n" for each in borrowed]
    (packages / "borrowed.pth").write_text("".join(lines))
    return folder / "bin" / "python"


def run(folder, *words, env=None, python=sys.executable):
    """`kibitz WORDS`, in a folder."""
    command = [python, "-m", "kibitz", *words]
    return subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True)


def edit(path, old, new):
    text = path.read_text()
    assert old in text
    path.write_text(text.replace(old, new))
