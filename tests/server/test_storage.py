import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from hypothesis import given
from hypothesis import strategies as st

from kibitz.engine import InputError
from kibitz.games.tactics.game import Tactics
from kibitz.storage import database, keyring_schema
from kibitz.storage.backup import copy_database
from kibitz.storage.database import open_database
from kibitz.tables.patches import diff, patched
from support.postgres import run_sql
from support.server import Table, eventually, site
from support.tactics import FROZEN, edited

STORED = Path(__file__).parent / "stored"
DROP = {"column": 4}


def run_script(path, script):
    with closing(sqlite3.connect(path)) as db:
        db.executescript(script)


def test_the_migrations_make_the_schema_and_commits_are_durable(location):
    if "://" in location:
        run_sql(location, f"ALTER DATABASE {location.split('/')[-1]} SET synchronous_commit = off")
        wanted = {"SHOW synchronous_commit": "on"}
    else:
        location = location.replace("kibitz.db", "new folder/kibitz.db")
        wanted = {"PRAGMA journal_mode": "wal", "PRAGMA synchronous": 2, "PRAGMA fullfsync": 1}
    engine = open_database(location)
    with engine.connect() as db:
        assert compare_metadata(MigrationContext.configure(db), keyring_schema.metadata) == []
        database.begin_writing(db)
        assert {query: db.exec_driver_sql(query).scalar() for query in wanted} == wanted
    engine.dispose()


def test_each_format_has_a_stored_database():
    migrations = (Path(database.__file__).parent / "migrations" / "versions").glob("v*.py")
    assert {path.name[1:5] for path in migrations} == {p.name[:4] for p in STORED.glob("*.sql")}


@pytest.mark.parametrize("dump", sorted(STORED.glob("*.sql")), ids=lambda path: path.stem)
def test_a_database_of_each_format_opens_whole_and_plays_on(tmp_path, location, dump):
    run_script(tmp_path / "old.db", dump.read_text("utf-8"))
    copy_database(str(tmp_path / "old.db"), location)
    assert run_sql(location, "SELECT * FROM alembic_version") == [(dump.name[:4],)]
    stored = run_sql(location, "SELECT id, seq FROM tables")
    assert stored
    with site(location) as client:
        for table_id, seq in stored:
            path = f"/api/tables/{table_id}"
            now, frames = client.get(path).json(), client.get(f"{path}/replay").json()
            assert (len(frames), frames[-1]["view"]) == (seq + 1, now["view"])
            seat = {"Authorization": f"Bearer seat-{now['acting'][0]}"}
            move = {"id": "later", "action": client.get(f"{path}/actions", headers=seat).json()[0]}
            assert client.post(f"{path}/actions", json=move, headers=seat).json() == {
                "seq": seq + 1
            }


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        (
            "CREATE TABLE alembic_version AS SELECT '9999' AS version_num",
            "newer Kibitz",
        ),
        ("CREATE TABLE recipes (name)", "another program"),
        (None, "not a database"),
    ],
)
def test_a_file_that_is_not_for_this_version_is_refused_untouched(tmp_path, script, cause):
    path = tmp_path / "kibitz.db"
    run_script(path, script) if script else path.write_text("Dear diary, " * 50)
    before = path.read_bytes()
    with pytest.raises(InputError, match=cause):
        open_database(str(path))
    with pytest.raises(InputError, match=cause):
        copy_database(str(path), str(tmp_path / "backup.db"))
    assert (list(tmp_path.iterdir()), path.read_bytes()) == ([path], before)


def test_tokens_are_stored_only_as_hashes(tmp_path, location):
    with site(location) as client:
        table = Table(client, "connect_four")
    copy_database(location, str(tmp_path / "copy.db"))
    stored = b"".join(path.read_bytes() for path in tmp_path.iterdir())
    assert table.id.encode() in stored
    assert not any(token.encode() in stored for token in [table.host, *table.tokens])


def test_a_table_keeps_its_own_pack_and_replays_without_running_a_rule(location, monkeypatch):
    tough = Tactics({"turn_seconds": "off"}, edited(FROZEN, "pieces.csv", life=500, range=18))
    with monkeypatch.context() as patch, site(location) as client:
        patch.setattr("kibitz.tables.visit.open_game", lambda *_: tough)
        table, views = Table(client, "tactics"), []
        while len(views) < 105:  # past a whole stored state, and a page of the replay
            views.append((seen := table.look())["view"])
            actions = table.actions(seen["acting"][0])
            table.act(seen["acting"][0], max(actions, key=len))  # an attack, if there is one
    run_sql(location, "UPDATE entries SET action = NULL, dice = '[]'")
    with site(location) as table.client:
        frames = [
            frame for first in (0, 100) for frame in table.get(f"/replay?first={first}").json()
        ]
        assert [frame["view"] for frame in frames[:-1]] == views
        assert table.get("/reference").json()["reference"]["kinds"]["freshman"]["life"] == 500


def test_two_servers_on_one_database_have_one_writer_and_hear_of_each_other(location):
    with site(location) as one, site(location) as other:
        table = Table(one, "connect_four")
        for turn, table.client in enumerate([other, one, other, one]):
            assert table.act(turn % 2, DROP) == turn + 1
        table.client = other
        assert table.try_act(1, DROP).json()["code"] == "not_your_turn"
        table.act(0, DROP)
        eventually(lambda: one.get(table.path).json()["seq"] == 5)


def test_a_write_that_fails_is_refused_and_changes_nothing(location):
    with site(location) as client:
        table = Table(client, "connect_four")
        run_sql(location, "ALTER TABLE entries RENAME TO away")
        assert table.try_act(0, DROP).status_code == 503
        run_sql(location, "ALTER TABLE away RENAME TO entries")
        assert table.look()["seq"] == 0
        assert table.act(0, DROP) == 1


documents = st.recursive(
    st.none() | st.integers(0, 3) | st.text("ab", max_size=1),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from("xy"), inner),
)


@given(documents, documents)
def test_a_patch_turns_any_document_into_any_other(old, new):
    before = repr(old)
    assert repr(patched(old, diff(old, new))) == repr(new)
    assert repr(old) == before


def test_a_stored_keyring_opens_with_its_key(tmp_path):
    run_script(tmp_path / "old.db", (STORED / "0008.sql").read_text("utf-8"))
    with site(tmp_path / "old.db") as client:
        kept = client.get("/api/keyring", headers={"cookie": f"kibitz-keyring={'k' * 32}"})
    assert kept.json()["items"]["name"] == "Zita"


def test_somebody_who_resigned_before_the_upgrade_has_made_room(tmp_path):
    with site(tmp_path / "new.db") as client:
        table = Table(client, "szilank", ["human"] * 9)
        table.post("/resign", 1)
    run_script(tmp_path / "old.db", (STORED / "0007.sql").read_text("utf-8"))
    with closing(sqlite3.connect(tmp_path / "old.db")) as db, db:
        db.execute("ATTACH ? AS new", [str(tmp_path / "new.db")])
        for name in ("packs", "tables", "entries"):
            columns = ", ".join(f'"{row[1]}"' for row in db.execute(f"PRAGMA table_info({name})"))
            db.execute(f"INSERT OR IGNORE INTO {name} SELECT {columns} FROM new.{name}")
        db.execute("UPDATE tables SET seats = json_remove(seats, '$[1].left_at')")
    with site(tmp_path / "old.db") as table.client:
        assert [table.post("/join", table.join_link).status_code for _ in range(2)] == [200, 409]


def test_a_long_change_is_stored_small_and_comes_back_whole(location):
    with site(location) as client:
        table = Table(client, "mentor")
        table.post("/resign", 0).raise_for_status()
        [start, _] = table.get("/export", 0).json()["entries"]
    [(size,)] = run_sql(location, "SELECT length(packed_change) FROM entries WHERE seq = 0")
    assert len(start["change"]["whole"]["deck"]) > 50
    assert size < len(str(start["change"])) / 2
