"""What only PostgreSQL has: a password, a connection to lose, and pushes between processes."""

import itertools
import subprocess
import sys
from contextlib import closing

import pytest

from kibitz.engine import InputError
from kibitz.storage.database import open_database, shown
from kibitz.tables import feed
from support.postgres import PASSWORD, Wire, run_sql
from support.server import Server, Socket, Table, eventually, site

DROP = {"column": 4}


def pushed(socket, seq):
    """The entries that come, up to that one."""
    entries = []
    while seq not in entries:
        entries += [entry["seq"] for entry in socket.receive().get("entries", ())]
    return entries


@pytest.mark.parametrize(
    ("location", "safe"),
    [
        ("postgresql://me:secret@db:5432/games", "postgresql://me:***@db:5432/games"),
        ("postgresql://me:se@cr/et@db/games", "postgresql://me:***@db/games"),
        ("postgresql://me:secret/games", "postgresql://me:***"),
        (
            "postgres://db:5432/x?password=se@cret&user=me",
            "postgres://db:5432/x?password=***&user=me",
        ),
        ("host=db password=secret", "host=db password=***"),
        ("postgresql://me@db:5432/games", "postgresql://me@db:5432/games"),
        ("/srv/a:b@c/kibitz.db", "/srv/a:b@c/kibitz.db"),
    ],
)
def test_a_location_is_shown_without_its_password(location, safe):
    assert shown(location) == safe


@pytest.mark.slow
def test_a_database_that_cannot_be_used_is_explained_without_the_password(postgres):
    good = postgres.empty()
    run_sql(good, "CREATE DATABASE latin ENCODING LATIN1 TEMPLATE template0")
    for location, cause in [
        (good.replace(PASSWORD, f"not-{PASSWORD}"), "password authentication failed"),
        (postgres.url("nowhere"), '"nowhere" does not exist'),
        (postgres.url("latin"), "UTF8"),
        (good.replace(PASSWORD, f"an@{PASSWORD}"), "%40"),
        (good.replace("postgresql", "mysql"), "postgresql:// URL"),
        (f"{good}?colour=red", "colour"),
    ]:
        with pytest.raises(InputError, match=cause) as refused:
            open_database(location)
        assert PASSWORD not in str(refused.value)
    for script, cause in [
        ("CREATE TABLE alembic_version AS SELECT '9999' AS version_num", "newer Kibitz"),
        ("CREATE TABLE recipes (name text)", "another program"),
    ]:
        run_sql(postgres.empty(), script)
        with pytest.raises(InputError, match=cause):
            open_database(good)
        assert run_sql(good, "SELECT count(*) FROM pg_tables WHERE schemaname = 'public'") == [(1,)]


def test_without_psycopg_the_error_says_how_to_install_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "psycopg", None)
    with pytest.raises(InputError, match=r'pip install "\.\[postgres\]"'):
        open_database("postgresql:///kibitz")


OPEN_ON_CUE = """
import sys, psycopg
from kibitz.storage.database import open_database
print("ready", flush=True)
for location in sys.stdin:
    open_database(location.strip())
    print("ready", flush=True)
"""


@pytest.mark.slow
def test_two_processes_that_start_at_once_make_one_schema(postgres, tmp_path):
    command, pipe = [sys.executable, "-c", OPEN_ON_CUE], subprocess.PIPE
    with (
        subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) as one,
        subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) as other,
    ):
        assert [one.stdout.readline(), other.stdout.readline()] == ["ready\n"] * 2
        for location in (postgres.empty(), *(tmp_path / f"{n}.db" for n in range(3))):
            for each in (one, other):
                print(location, file=each.stdin, flush=True)
            assert [one.stdout.readline(), other.stdout.readline()] == ["ready\n"] * 2
            assert len(run_sql(location, "SELECT * FROM alembic_version")) == 1


@pytest.mark.slow
def test_a_lost_connection_refuses_cleanly_and_misses_no_push(postgres, monkeypatch, caplog):
    monkeypatch.setattr(feed, "SWEEP_SECONDS", 3600)  # so that only LISTEN can bring the news
    url = postgres.empty()
    with closing(Wire(postgres, url)) as wire, site(wire.url) as cut_off, site(url) as other:
        table = Table(cut_off, "connect_four")
        with Socket(table) as socket:
            socket.send(token=table.tokens[0])
            assert pushed(socket, 0) == [0]
            wire.cut()
            assert table.act(0, DROP) == 1  # connections that died idle cost nobody a move
            assert pushed(socket, 1) == [1]

            wire.stay_down = True
            wire.cut()
            refused = table.try_act(1, DROP, "again")
            assert (refused.status_code, refused.json()["code"]) == (503, "storage_failed")
            assert table.look()["seq"] == 1
            table.client = other
            assert table.act(1, DROP, "again") == 2
            wire.down = False
            assert pushed(socket, 2) == [2]  # it was announced while nobody listened
            table.act(0, DROP)
            assert pushed(socket, 3) == [3]
        table.client = cut_off
        assert table.act(1, DROP) == 4
    assert PASSWORD not in caplog.text
    assert "Traceback" not in caplog.text


@pytest.mark.slow
def test_a_commit_with_no_answer_is_looked_up_and_never_applied_twice(postgres):
    with closing(Wire(postgres, postgres.empty())) as wire, site(wire.url) as client:
        table = Table(client, "connect_four")
        wire.cut_at_commit = "after"
        claimed = table.post("/claim", 0)  # refusing this would lose the seat
        assert (wire.cut_at_commit, claimed.status_code) == (None, 200)
        table.tokens[0] = claimed.json()["token"]

        wire.cut_at_commit = "before"
        assert table.try_act(0, DROP, "first").json()["code"] == "storage_failed"
        assert table.look()["seq"] == 0

        wire.cut_at_commit, wire.stay_down = "after", True
        assert table.try_act(0, DROP, "first").json()["code"] == "storage_unsure"
        wire.down = False
        assert table.act(0, DROP, "first") == 1
        assert table.look()["view"]["drops"] == [4]


FULL_DISK = """
CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql AS
    $$ BEGIN RAISE disk_full USING DETAIL = NEW.change::text; END $$;
CREATE TRIGGER no_room BEFORE INSERT ON entries FOR EACH ROW EXECUTE FUNCTION no_room()
"""


@pytest.mark.slow
def test_a_database_that_says_its_disk_is_full_refuses_moves_and_logs_no_row(postgres, caplog):
    with site(url := postgres.empty()) as client:
        table = Table(client, "connect_four")
        run_sql(url, FULL_DISK)
        assert table.try_act(0, DROP).json()["code"] == "storage_failed"
        run_sql(url, "DROP TRIGGER no_room ON entries")
        assert table.act(0, DROP) == 1
    assert ("disk_full" in caplog.text, "patch" in caplog.text) == (True, False)


@pytest.mark.slow
def test_a_crash_of_the_database_loses_nothing_and_clocks_carry_on(postgres):
    with site(postgres.empty()) as client:
        table = Table(client, "connect_four")
        table.act(0, DROP)
        clock = Table(client, "tactics", options={"turn_seconds": 1})
        postgres.crash()
        try:
            assert table.try_act(1, DROP).status_code == 503
        finally:
            postgres.start()
        assert table.act(1, DROP) == 2
        eventually(lambda: clock.look()["deserted"])
        assert clock.look()["seq"] == 2


@pytest.mark.slow
def test_two_processes_share_a_table_and_one_is_killed(postgres, tmp_path):
    url = postgres.empty()
    with (
        closing(Server(tmp_path / "one", url=url)) as one,
        closing(Server(tmp_path / "other", url=url)) as other,
    ):
        table = Table(one.client, "connect_four")
        with Socket(table) as first:
            table.client = other.client
            with Socket(table) as second:
                sockets = [first, second]
                for seat, socket in enumerate(sockets):
                    socket.send(token=table.tokens[seat])
                    assert pushed(socket, 0) == [0]
                for seq in range(1, 5):
                    sockets[(seq - 1) % 2].send(id=f"move {seq}", action=DROP)
                    assert [pushed(socket, seq) for socket in sockets] == [[seq], [seq]]

                # Both race for each timeout here; then the one that has the bots is killed.
                clock = Table(one.client, "tactics", options={"turn_seconds": 1})
                eventually(lambda: clock.look()["deserted"])
                bots = Table(one.client, "connect_four", ["mcts:50"] * 2)
                one.kill()
                assert table.act(0, DROP, "move 3") == 3  # sent again, to the survivor
                assert table.act(0, DROP) == 5
                assert pushed(second, 5) == [5]
        bots.client = other.client
        eventually(lambda: bots.look()["result"])
        assert bots.look()["seq"] == len(bots.look()["view"]["drops"])
        log = run_sql(
            url, f"SELECT kind, at FROM entries WHERE table_id = '{clock.id}' ORDER BY seq"
        )
        assert [kind for kind, _ in log] == ["start"] + ["timeout"] * 2
        assert all(b - a > 0.999 for (_, a), (_, b) in itertools.pairwise(log))
    assert PASSWORD not in one.errors.read_text() + other.errors.read_text()
