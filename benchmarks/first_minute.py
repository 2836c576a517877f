"""A newcomer's first ``./run``: a fresh clone of the last commit, and empty caches."""

import os
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter
from urllib.request import urlopen

import psutil

from benchmarks.measure import Row, listening

ROOT = Path(__file__).parent.parent


@contextmanager
def fresh_run() -> Iterator[list[str | Path]]:
    """The command. The compiler that it leaves behind is ended."""
    with TemporaryDirectory() as folder:
        clone = Path(folder, "kibitz")
        subprocess.run(["git", "clone", "--quiet", ROOT, clone], check=True)
        homes = [f"XDG_{kind}_HOME={folder}/{kind}" for kind in ("CACHE", "DATA")]
        try:
            yield ["env", "-u", "PYTHONPATH", "-u", "KIBITZ_COMPILE", *homes, clone / "run"]
        finally:
            for process in psutil.process_iter(["cmdline"]):
                if str(clone / ".venv" / "builds") in " ".join(process.info["cmdline"] or []):
                    with suppress(ProcessLookupError):
                        os.killpg(process.pid, 9)


def rows() -> Iterator[Row]:
    """Seconds, with the download of every library."""
    with fresh_run() as run:
        began = perf_counter()
        with listening(*run, "serve", "--port=0") as server, urlopen(server.address):
            took = perf_counter() - began
    yield Row("The first `./run`, until its page is served, s", f"{took:.0f}", target="45")
    with fresh_run() as run:
        began = perf_counter()
        subprocess.run([*run, "sim", "tactics"], check=True, stdout=subprocess.DEVNULL)
        took = perf_counter() - began
    yield Row("The first `./run sim tactics`, s", f"{took:.0f}", target="60")
