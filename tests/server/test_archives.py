"""Match files and backups, through the routes and the commands."""

import json
import random
import sys
import threading
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

import pytest

from kibitz.cli import main
from kibitz.library import open_game
from kibitz.tables.archive.format import VERSION
from kibitz.tables.dice import seed_hash
from kibitz.web import archive_routes
from kibitz.web.lab.run_store import RunStore
from support.lab_runs import ENDLESS, Run
from support.matches import GAMES, play, set_up
from support.postgres import run_sql
from support.server import Table, eventually, site

pytestmark = pytest.mark.slow

STORED = Path(__file__).parent / "stored"
OPEN = {"type": "open", "reserve": 0}
GAMBLE = {"type": "gamble"}


@pytest.fixture(scope="module")
def database(tmp_path_factory):
    return tmp_path_factory.mktemp("archives") / "kibitz.db"


@pytest.fixture(scope="module")
def client(database):
    with site(database) as client:
        yield client


@pytest.fixture
def kibitz(monkeypatch, capsys, tmp_path):
    """Runs a command in this process, and gives its exit code and all that it printed."""
    monkeypatch.chdir(tmp_path)

    def kibitz(*args):
        monkeypatch.setattr(sys, "argv", ["kibitz", *map(str, args)])
        with pytest.raises(SystemExit) as ended:
            main()
        return SimpleNamespace(code=ended.value.code, said="".join(capsys.readouterr()))

    return kibitz


def verify(kibitz, match, *flags):
    Path("checked.json").write_text(json.dumps(match))
    return kibitz("verify", "checked.json", *flags)


def at(client, made):
    """The table that an import made."""
    table = object.__new__(Table)
    table.client, table.id, table.path = client, made["id"], f"/api/tables/{made['id']}"
    table.tokens = [seat and seat["token"] for seat in made["seats"]]
    return table


def finish(table):
    for seat, holder in enumerate(table.look()["seats"]):
        if holder["role"] == "player" and not table.look()["result"]:
            table.post("/resign", seat)


@pytest.fixture(scope="module")
def sale(client):
    """A whole file with a roll undone, a new seed, a latecomer, and an end that was undone."""
    table = Table(client, "auction", ["human"] * 3, names=["Mistress <b>"])
    first_hash = table.look()["seed_hash"]
    table.act(0, OPEN)
    table.act(1, GAMBLE)
    table.post("/undo", 0).raise_for_status()
    table.post("/reseed", 0).raise_for_status()
    table.act(1, GAMBLE)
    table.tokens.append(table.post("/join", table.join_link).json()["token"])
    finish(table)
    table.post("/undo", 0).raise_for_status()
    table.act(2, GAMBLE)
    table.post("/chat", 1, {"text": "Well played"}).raise_for_status()
    finish(table)
    return SimpleNamespace(table=table, first_hash=first_hash, file=table.get("/export", 0).content)


@pytest.mark.parametrize("moves", [6, pytest.param(150, marks=pytest.mark.long)])
@pytest.mark.parametrize("game", GAMES)
def test_a_match_moves_to_another_table_and_plays_on(client, database, kibitz, game, moves):
    table = set_up(client, game)
    play(table, moves, random.Random(1))
    assert (
        kibitz("export", f"http://localhost/t/{table.id}#x", "m.json", "--db", database).code == 0
    )
    [(seed, host)] = run_sql(database, f"SELECT seed, host FROM tables WHERE id = '{table.id}'")
    over, text = table.look()["result"], Path("m.json").read_text("utf-8")
    assert (seed in text, host in text) == (bool(over), False)

    copy = at(client, json.loads(kibitz("import", "m.json", "--db", database, "--json").said))
    assert copy.get("", table.tokens[0]).status_code == 401
    for who in (None, 0, 1):
        before = table.get("/replay", who).json()
        assert copy.get("/replay", who).json()[: len(before)] == before
    if not over:
        assert copy.look()["seed_hash"] != table.look()["seed_hash"]
        play(copy, 2, random.Random(2))
        assert copy.look()["seq"] > table.look()["seq"] + 1
        finish(copy)
        if not copy.look()["result"]:
            copy.post("/reseed", 0).raise_for_status()
    checked = verify(kibitz, copy.get("/export", 0).json())
    assert (checked.code, "NOT CHECKED" in checked.said) == (0, not over)


def test_before_the_end_a_download_has_only_what_the_viewer_has_seen(client, database, kibitz):
    files = []
    for reserve, amount in [(1000, 7), (2000, 8)]:
        table = Table(client, "auction", ["human"] * 3)  # each has its own deck and hands
        table.act(0, OPEN | {"reserve": reserve})
        card = table.look(1)["view"]["hands"][1][0]
        table.act(1, {"type": "bid", "amount": amount, "card": card})
        shown = table.look()["seed_hash"]
        files.append([table.get("/export", who).text.replace(shown, "") for who in (None, 1, 0)])
        assert table.get("/export", table.host).text == table.get("/export").text
    assert [one == other for one, other in zip(*files, strict=True)] == [True, False, False]
    [(seed,)] = run_sql(database, f"SELECT seed FROM tables WHERE id = '{table.id}'")
    assert not any(seed in text for text in files[1])
    assert table.get("/export", "stale").status_code == 401

    seen = table.get("/export", 0)
    assert client.post("/api/imports", content=seen.content).json()["code"] == "partial_match"
    assert verify(kibitz, seen.json()).code == 2
    table.post("/reseed", 0)
    table.act(2, GAMBLE)
    seen = table.get("/export").json()
    assert [entry["dice"] is None for entry in seen["entries"]] == [False] * 4 + [True]
    assert "Verified 35 draws" in verify(kibitz, seen, "--hash", seed_hash(seed)).said


def test_a_finished_match_is_verified_and_opened_over_http(client, sale, kibitz):
    match = json.loads(sale.file)
    checked = verify(kibitz, match, "--hash", sale.first_hash)
    assert (checked.code, checked.said.count("all from the seed")) == (0, 3)
    assert "Verified 41 draws" in checked.said  # a shuffle, and three gambles, one undone
    assert verify(kibitz, match, "--hash", "0" * 64).code == 1
    for_player = sale.table.get("/export", 1).json()
    assert not for_player["whole"]  # the referee's secrets stay the referee's
    assert "Verified 41 draws" in verify(kibitz, for_player).said

    saved_by_notepad = b"\xef\xbb\xbf" + sale.file.replace(b"\n", b"\r\n")
    copy = at(client, client.post("/api/imports", content=saved_by_notepad).json())
    again = copy.get("/export", 0).json()
    assert again["notes"].pop()["key"] == "imported"
    assert again == match
    assert copy.post("/undo", 0).status_code == 200
    assert copy.look()["seed_hash"] != seed_hash(match["seed"])


def changed(file, path, change):
    match = place = json.loads(file)
    *way, last = path
    for step in way:
        place = place[step]
    place[last] = change(place[last]) if callable(change) else change
    return match


@pytest.mark.parametrize(
    ("path", "change", "cause"),
    [
        (("entries", 2, "dice", 0, 2), lambda face: (face + 1) % 6, "Entry 2 says that draw 35"),
        (("entries", 5, "dice", 1, 2), lambda face: (face + 1) % 6, "Entry 5 says that draw 38"),
        (("entries", 2, "dice"), [], "35 draws by entry 4, not 37"),
        (("entries", 5, "dice", 0, 0), 99, "has draw 99, not 37"),
        (("entries", 5, "dice", 0, 1), 0, "one of no things"),
        (("entries", 4, "events", 0, "args", "seed"), "0" * 64, "does not have the hash"),
        (("entries", 4, "events", 0, "args", "drawn"), "37", "does not say how"),
        (("seed",), "0" * 64, "does not have the hash"),
        (("entries", 0, "change", "whole", "scores"), [0, 10**18, 0], "another state"),
        (("entries", 1, "change"), {"patch": [[["deck", 99, "x"], 1]]}, "Entry 1 does not follow"),
        (("entries", 1, "seat"), 1, "Entry 1 does not follow"),
        (("entries", 4, "parent"), 9, "Entry 3 does not follow"),
    ],
)
def test_tampering_is_caught(client, sale, kibitz, path, change, cause):
    match = changed(sale.file, path, change)
    checked, refused = verify(kibitz, match), client.post("/api/imports", json=match)
    assert (checked.code, refused.status_code) == (1, 422)
    assert cause in checked.said
    assert cause in refused.json()["message"]


def test_a_bad_file_is_refused_and_leaves_nothing(client, database, sale, kibitz):
    edits = [
        (("version",), VERSION + 1, "newer Kibitz"),
        (("entries", 0, "state_version"), 99, "newer auction"),
        (("game",), "../chess", "no game"),
        (("options", "lots"), "many", "lots"),
        (("seats", 0, "controller"), "genius", "genius"),
        (("seats",), [], "4 seats, not 0"),
        (("entries", 3, "seq"), 4, "entry 3 is missing"),
        (("entries", 0, "dice"), "six", "entries.0.dice"),
        (("notes", 0, "args"), {}, "note 0"),
        (("seed",), None, "last seed"),
        (("pack", ".origin"), "[]", "pack..origin"),
        (("pack", "padding"), "x" * 2_000_000, "more than 2,000,000 bytes"),
    ]
    files = [(json.dumps(changed(sale.file, *e[:2])).encode(), e[2]) for e in edits]
    files += [(data, "not a match file") for data in (b"", b"[]", b"[" * 9999, sale.file[:-9])]
    before = run_sql(database, "SELECT count(*) FROM tables")
    for data, cause in files:
        refused = client.post("/api/imports", content=data)
        assert (refused.status_code, cause in refused.json()["message"]) == (422, True), cause
        Path("bad.json").write_bytes(data)
        said = kibitz("import", "bad.json", "--db", "other.db")
        assert (said.code, cause in said.said, Path("bad.json").read_bytes()) == (2, True, data)
    assert run_sql(database, "SELECT count(*) FROM tables") == before
    assert not Path("other.db").exists()


def test_an_import_has_a_size_limit_of_its_own(client, sale, monkeypatch):
    monkeypatch.setattr(archive_routes, "MOST_MEBIBYTES", 1)
    padded = sale.file.ljust(2**20)
    assert client.post("/api/imports", content=padded).status_code == 200
    for body in (padded + b" ", iter([padded, b" "])):
        assert client.post("/api/imports", content=body).json()["code"] == "match_too_large"


def test_a_match_from_other_rules_needs_trust(client, database, sale, kibitz):
    match = changed(sale.file, ("entries", 0, "change", "whole", "scores"), [0, 5, 0])
    assert verify(kibitz, match, "--dice-only").code == 0
    assert "kibitz import --trust" in client.post("/api/imports", json=match).json()["message"]
    refused = kibitz("import", "checked.json", "--db", database)
    assert (refused.code, "kibitz import --trust" in refused.said) == (2, True)
    links = kibitz("import", "checked.json", "--db", database, "--trust").said
    assert [kind for kind in ("#invite=", "#join=", "#host=") if kind not in links] == []


@pytest.mark.parametrize(
    ("path", "change"),
    [
        (("entries", 5, "events", 0, "args"), {}),
        (("entries", 5, "events", 0, "args", "won"), lambda won: not won),
        (("entries", 1, "events", 0, "key"), "lot_opened"),
        (("entries", 1, "events"), []),
    ],
)
def test_a_match_told_otherwise_fails_to_verify_but_opens_in_the_rules_own_words(
    client, sale, kibitz, path, change
):
    match = changed(sale.file, path, change)
    checked = verify(kibitz, match)
    assert (checked.code, "other events" in checked.said) == (1, True)
    copy = at(client, client.post("/api/imports", json=match).raise_for_status().json())
    assert copy.get("/export", 0).json()["entries"] == json.loads(sale.file)["entries"]


def test_a_match_file_of_each_version_opens(client, database, kibitz):
    files = sorted(STORED.glob("match-*.json"))
    assert {path.name.split("-")[1] for path in files} == set(map(str, range(1, VERSION + 1)))
    for path in files:
        assert kibitz("verify", path, "--dice-only").code == 0
        made = kibitz("import", path, "--db", database, "--trust", "--json")
        table, filed = at(client, json.loads(made.said)), json.loads(path.read_bytes())
        assert table.look()["seed"] == filed["seed"]
        assert len(table.get("/replay").json()) >= len(filed["entries"])


@contextmanager
def playing(client):
    """Tables being set up and played, all through the block. Yields those with a move made."""
    tables, going, enough = [], threading.Event(), threading.Event()

    def keep_playing():
        while not enough.is_set() and len(tables) < 500:
            table = Table(client, "connect_four")
            table.act(0, {"column": 4})
            tables.append(table)
            going.set()

    thread = threading.Thread(target=keep_playing)
    thread.start()
    try:
        assert going.wait(60)
        yield tables
    finally:
        enough.set()
        thread.join()


def test_a_backup_made_during_play_restores_to_either_database(
    location, postgres, kibitz, monkeypatch
):
    monkeypatch.setattr("kibitz.storage.backup.ROWS_AT_ONCE", 1)
    with site(location) as client, playing(client) as tables:
        acknowledged = list(tables)
        saved = kibitz("backup", "copies/saved.db", "--db", location)
    assert saved.code == 0
    [copy] = Path("copies").iterdir()
    assert copy.stat().st_mode & 0o777 == 0o600
    torn = (
        "SELECT id FROM tables WHERE seq + 1 <> (SELECT count(*) FROM entries WHERE table_id = id)"
    )
    assert run_sql(copy, torn) == []
    for target in ("restored.db", postgres.empty("restored")):
        assert kibitz("restore", copy, "--db", target).code == 0
        assert kibitz("restore", copy, "--db", target).code == 2
        with site(target) as client:
            for table in acknowledged:
                table.client = client
                assert table.act(1, {"column": 4}) == 2


def test_pruning_removes_only_what_is_old_and_unused_while_the_server_runs(
    location, kibitz, monkeypatch
):
    async def leave_the_queue_alone(_):
        return None

    def upload(life):
        table = open_game("tactics").pack_files["pieces.csv"].replace(",24,", f",{life},")
        made = client.post("/api/packs/tactics?name=pieces.csv", content=table.encode())
        return made.raise_for_status().json()["id"]

    def run_on(pack):
        run = Run(client, ENDLESS, game="tactics", pack=pack)
        run.cancel()
        return run

    def statuses(*paths):
        return [client.get(path).status_code for path in paths]

    monkeypatch.setattr(RunStore, "take_next", leave_the_queue_alone)
    with site(location) as client:
        packs = [upload(life) for life in range(50, 56)]
        old, fresh = (Table(client, "tactics", pack=pack) for pack in packs[:2])
        old_run, fresh_run = map(run_on, packs[2:4])
        before, in_channel = Table(client, "connect_four"), Table(client, "connect_four")
        before.post("/resign", 0)
        rematch = before.post("/rematch", 0).json()["id"]
        old.post("/chat", 0, {"text": "Anybody there?"}).raise_for_status()
        # Before the first heartbeat, an aged table would get its time back, as after an outage.
        eventually(lambda: run_sql(location, "SELECT at FROM heartbeats WHERE name = 'site'"))
        aged = f"'{old.id}', '{in_channel.id}', '{rematch}'"
        for statement in (
            f"UPDATE tables SET changed_at = changed_at - 31 * 86400 WHERE id IN ({aged})",
            f"UPDATE tables SET changed_at = changed_at - 29 * 86400 WHERE id = '{fresh.id}'",
            f"UPDATE packs SET stored_at = stored_at - 31 * 86400 WHERE digest != '{packs[5]}'",
            f"UPDATE lab_runs SET heard_at = 0 WHERE id = '{old_run.id}'",
            f"INSERT INTO discord_channels VALUES (1, 1, '{in_channel.id}', 0, 0, 0, NULL)",
        ):
            run_sql(location, statement)
        pack_paths = [f"/api/packs/tactics?pack={pack}" for pack in packs]
        counts = "2 tables, 1 lab run and 3 packs"
        assert counts in kibitz("prune", "--days", 30, "--db", location).said
        assert statuses(old_run.path, *pack_paths) == [200] * 7
        assert counts in kibitz("prune", "--days", 30, "--db", location, "--yes").said
        assert statuses(*pack_paths) == [404, 200, 404, 200, 404, 200]
        assert statuses(old_run.path, fresh_run.path) == [404, 200]
        assert [t.post("/resign", 0).status_code for t in (old, fresh, in_channel)] == [
            404,
            200,
            200,
        ]
    assert run_sql(location, "SELECT rematch FROM tables") == [(None,)] * 3


def test_the_commands_overwrite_nothing_and_make_no_database(database, sale, kibitz):
    Path("mine").write_text("precious")
    for args, cause in [
        (("backup", "mine", "--db", database), "mine exists"),
        (("export", sale.table.id, "mine", "--db", database), "File exists"),
        (("export", "nowhere", "--db", database), 'no table "nowhere"'),
        (("backup", "--db", "typo.db"), "no database at typo.db"),
        (("export", sale.table.id, "--db", "typo.db"), "no database at typo.db"),
        (("restore", "mine", "--db", "new.db"), "not a database"),
        (("verify", "gone.json"), "Cannot read gone.json"),
    ]:
        refused = kibitz(*args)
        assert (refused.code, cause in refused.said) == (2, True), refused.said
    assert {path.name: path.read_text() for path in Path().iterdir()} == {"mine": "precious"}
