"""A run survives crashes and Ctrl-C, exports its matches, and is the same wherever it is played."""

import csv
import json
import shlex
import signal
import subprocess
import sys
from contextlib import ExitStack

import pytest
from distributed import Client

from auction import Sale
from kibitz.cli.commands import app
from kibitz.engine import InputError
from kibitz.errors import RunFailed
from kibitz.lab import Crew, Job, simulate
from kibitz.lab.simulate import run
from support.server import environment, eventually

KIBITZ = [sys.executable, "-m", "kibitz"]
BIDDING = ("random", "greedy")


def untimed(summary):
    return summary | {"seconds": None}


def kibitz(*words):
    """In this process, where a test can patch the rules."""
    return app([str(word) for word in words], standalone_mode=False)


@pytest.fixture
def flaky_rules(monkeypatch):
    sell = Sale.sell
    monkeypatch.setattr(Sale, "sell", lambda s, log: sell(s, log) if max(s.bids) % 7 else 1 / 0)


def test_a_crash_is_counted_and_the_run_goes_on(flaky_rules, capsys):
    summary = simulate(
        Job("auction", 40, ("random", "random"), seed=9, options={"lots": 1}), jobs=1
    )
    [crash] = summary["crashes"]
    assert summary["games"] + crash["count"] == 40
    assert 0 < crash["count"] < 20
    assert crash["error"].startswith("ZeroDivisionError in test_runs.py, line")
    with pytest.raises(ZeroDivisionError):
        kibitz(*shlex.split(crash["command"])[1:])
    assert "opened, lot 0" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("game", "bots"), [("mentor", ("random", "random")), ("tactics", ("greedy", "random"))]
)
def test_watching_matches_does_not_change_them(game, bots):
    with Crew(1) as crew:
        plain, watched = (run(Job(game, 4, bots), crew, observed=on) for on in (False, True))
    assert untimed(watched.summary) == untimed(plain.summary)
    assert sum(watched.seen.lengths.values()) == 4


def test_the_rows_add_up_to_the_summary_and_hold_no_formula(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(Sale, "faction", lambda self, seat: "=SUM(A1)" if seat == 1 else "plain")
    kibitz(
        "sim",
        "auction",
        "--bots=greedy,greedy",
        "--games=25",
        "--jobs=1",
        "--json",
        "--csv",
        tmp_path / "rows.csv",
    )
    summary = json.loads(capsys.readouterr().out)
    rows = list(csv.DictReader((tmp_path / "rows.csv").read_text("utf-8-sig").splitlines()))
    assert [int(row["match"]) for row in rows] == list(range(25))
    assert sum(int(row["moves"]) for row in rows) == summary["moves"]
    assert sum(float(row["payoff_1"]) for row in rows) / 25 == summary["seats"][0]["win_share"]
    assert {row["faction_1"] for row in rows} == {"'=SUM(A1)"}


@pytest.mark.parametrize("flag", ["--csv", "--report"])
def test_a_file_that_cannot_be_written_is_refused_before_the_run(tmp_path, flag):
    with pytest.raises(InputError, match="a folder that exists"):
        kibitz("sim", "tactics", "--games=1000000", flag, tmp_path / "absent" / "out")


def test_a_stopped_run_is_the_first_matches_of_the_whole():
    with Crew(1) as crew:
        job = Job("connect_four", 1_000_000, ("random", "random"))
        partial = run(job, crew, lambda done: done > 5 and crew.stopping.set()).summary
    assert partial.pop("stopped")
    shorter = Job("connect_four", partial["games"], job.bots)
    assert untimed(partial) == untimed(run(shorter, Crew(1)).summary)


@pytest.mark.slow
def test_ctrl_c_leaves_a_partial_result(tmp_path):
    """It is made to say on stderr when play is under way, so that the test need not guess."""
    code = (
        "import sys; from kibitz.cli import main; from kibitz.lab import simulate as _;"
        "m = sys.modules['kibitz.lab.simulate']; add = m.add_up;"
        "m.add_up = lambda *a: (add(*a), print('going', file=sys.stderr, flush=True)); main()"
    )
    flags = ["sim", "tactics", "--games=100000000", "--jobs=2", "--json", "--csv", tmp_path / "r"]
    with subprocess.Popen(
        [sys.executable, "-c", code, *flags], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as process:
        assert process.stderr.readline() == b"going\n"
        process.send_signal(signal.SIGINT)
        summary = json.loads(process.communicate()[0])
    assert (process.returncode, summary["stopped"]) == (130, True)
    assert len((tmp_path / "r").read_text().splitlines()) == summary["games"] + 1


@pytest.fixture
def cluster(tmp_path):
    """A scheduler's address, its two workers and itself, all on loopback."""
    local = ["--host=127.0.0.1", "--no-dashboard", "--dashboard-address=127.0.0.1:0"]
    local += ["--scheduler-file", tmp_path / "scheduler.json"]
    with ExitStack() as stack:

        def dask(*words):
            command = [sys.executable, "-m", "dask", *words, *local]
            process = stack.enter_context(
                subprocess.Popen(command, env=environment(), cwd=tmp_path)
            )
            stack.callback(process.kill)
            return process

        scheduler = dask("scheduler", "--port=0")
        workers = [dask("worker", "--no-nanny", "--nthreads=1") for _ in range(2)]
        eventually(lambda: local[-1].is_file() and local[-1].read_text().endswith("}"))
        address = json.loads(local[-1].read_text())["address"]
        with Client(address) as client:
            client.wait_for_workers(2, timeout=60)
        yield address, workers, scheduler


@pytest.mark.slow
def test_one_process_two_and_a_cluster_agree_even_if_a_worker_is_killed(cluster):
    address, workers, _ = cluster
    job = Job("auction", 400, BIDDING, seed=3)

    def played(crew, progress=None):
        rows = []
        with crew:
            done = run(job, crew, progress, observed=True, keep_rows=rows.extend)
        return untimed(done.summary), done.tally, done.seen, rows

    alone = played(Crew(1))
    assert played(Crew(2)) == alone
    assert played(Crew(cluster=address)) == alone
    assert played(Crew(cluster=address), lambda done: done > 2 and workers[0].kill()) == alone
    assert workers[0].poll() is not None
    flags = ["--games=400", "--bots=random,greedy", "--seed=3", "--json", "--cluster", address]
    printed = subprocess.run(
        [*KIBITZ, "sim", "auction", *flags], capture_output=True, env=environment()
    )
    assert untimed(json.loads(printed.stdout)) == untimed(simulate(job, jobs=1))


@pytest.mark.slow
def test_a_scheduler_that_is_lost_midway_is_named(cluster):
    address, _, scheduler = cluster
    with pytest.raises(RunFailed, match="was lost"):
        simulate(Job("auction", 10**6, BIDDING), None, lambda done: scheduler.kill(), address)


@pytest.mark.slow
def test_an_address_that_is_no_cluster_is_refused_with_advice():
    with pytest.raises(InputError, match="Start `dask scheduler`"):
        simulate(Job("auction", 1, BIDDING), cluster="nonsense://127.0.0.1:1")
