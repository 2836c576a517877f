"""What the server keeps for a browser."""

import asyncio
import sqlite3
import time
from contextlib import closing

import httpx2
import pytest
from typer.testing import CliRunner

from kibitz.cli.commands import app
from kibitz.storage import pruning
from kibitz.tables.store import Store
from support.server import Table, eventually, site


@pytest.fixture(scope="module")
def database(tmp_path_factory):
    return tmp_path_factory.mktemp("keyring") / "kibitz.db"


@pytest.fixture(scope="module")
def client(database):
    with site(database) as client:
        yield client


class Device:
    def __init__(self, client):
        self.client, self.cookie = client, ""
        self.items()

    def ask(self, method, route="", body=None, **headers):
        headers |= {"cookie": self.cookie}
        answer = self.client.request(method, f"/api/keyring{route}", json=body, headers=headers)
        self.cookie = answer.headers.get("set-cookie", self.cookie).partition(";")[0]
        self.client.cookies = httpx2.Cookies()
        return answer

    def items(self):
        return self.ask("GET").raise_for_status().json()["items"]

    def keep(self, changes):
        self.ask("POST", "", {"changes": changes}).raise_for_status()

    def key(self):
        return self.ask("POST", "/link").json()["key"]


def test_no_script_can_read_the_cookie_and_no_other_site_can_use_it(client):
    device = Device(client)
    flags = device.ask("GET").headers["set-cookie"].lower().split("; ")
    assert {"httponly", "samesite=strict", "max-age=34560000"} <= set(flags)
    for elsewhere in ({"origin": "http://localhost:1"}, {"sec-fetch-site": "same-site"}):
        for method, route in [("GET", ""), ("POST", "/link"), ("POST", "/replace")]:
            assert device.ask(method, route, **elsewhere).status_code == 403


def test_the_database_holds_no_key_and_nothing_that_is_kept_in_the_clear(client, database):
    device = Device(client)
    device.keep({"table/a": {"seats": {"0": "a-secret-token"}}, "name": "Zita", "gone": 1})
    device.keep({"gone": None})
    assert device.items() == {"table/a": {"seats": {"0": "a-secret-token"}}, "name": "Zita"}
    with closing(sqlite3.connect(database)) as db:
        dump = "".join(db.iterdump())
    assert "a-secret-token" not in dump
    assert device.key() not in dump


def test_a_link_brings_everything_and_what_the_device_had_is_added(client):
    laptop, phone, table = Device(client), Device(client), Table(client, "connect_four")
    laptop.keep({"table/a": {"seats": {"0": "x"}, "host": "h"}, "name": "Gwen"})
    phone.keep({"table/a": {"seats": {"1": "y"}}, "name": "G", "armies/1": 7})
    for device, roll in ((laptop, "8d6"), (phone, "9d6")):
        headers = table.headers(0) | {"cookie": device.cookie}
        client.post(f"{table.path}/chat", json={"text": f"$save fire {roll}"}, headers=headers)
    assert phone.ask("POST", "/adopt", {"key": "x" * 32}).json()["code"] == "bad_link"
    phone.ask("POST", "/adopt", {"key": laptop.key()}).raise_for_status()
    both = {"seats": {"0": "x", "1": "y"}, "invites": {}, "host": "h", "at": 0}
    assert phone.items() == laptop.items() == {"table/a": both, "name": "Gwen", "armies/1": 7}
    rolls = client.get(f"{table.path}/rolls", headers=table.headers(1) | {"cookie": phone.cookie})
    assert rolls.json() == {"fire": "8d6", "fire2": "9d6"}


def test_an_old_link_does_not_put_dead_tokens_in_place_of_live_ones(client):
    old, new, table = Device(client), Device(client), Table(client, "connect_four")
    live = {"seats": {"0": table.tokens[0]}, "host": table.host}
    old.keep({f"table/{table.id}": {"seats": {"0": "dead"}, "host": "dead", "at": 2}})
    new.keep({f"table/{table.id}": live | {"at": 1}})
    new.ask("POST", "/adopt", {"key": old.key()})
    assert old.items()[f"table/{table.id}"].items() >= live.items()
    assert "set-cookie" not in old.ask("GET", "?again=true").headers


def test_a_replaced_link_shuts_out_whoever_had_it_but_not_before_its_answer_has_come(client):
    owner, finder, table = Device(client), Device(client), Table(client, "connect_four")
    owner.keep({f"table/{table.id}": {"seats": {"0": table.tokens[0]}, "host": table.host}})
    table.post("/resign", 1)
    rematch, old_key = table.post("/rematch", 1).json()["id"], owner.key()
    finder.ask("POST", "/adopt", {"key": old_key})
    minted, cookie = table.post("/tokens", 0).json()["token"], owner.cookie

    owner.ask("POST", "/replace")
    owner.cookie = cookie  # the answer was lost
    assert owner.items() == finder.items() != {}

    owner.ask("POST", "/replace")
    kept = owner.items()[f"table/{table.id}"]
    assert finder.ask("POST", "", {"changes": {"a": 1}}).json()["code"] == "link_replaced"
    assert finder.ask("GET").json() == {"items": {}, "replaced": True}
    assert finder.ask("POST", "/adopt", {"key": old_key}).json()["code"] == "link_replaced"
    for table_id in (table.id, rematch):
        table.path = f"/api/tables/{table_id}"
        tokens = (table.tokens[0], minted, table.host, kept["seats"]["0"], kept["host"], 1)
        assert [table.get("", each).status_code for each in tokens] == [401] * 3 + [200] * 3


def test_the_operator_reissues_the_link_of_a_host_who_is_the_game_master(client, database):
    table = Table(client, "szilank", ["human", "human"])
    words = ["reissue", f"https://games.example.org/t/{table.id}", f"--db={database}"]
    printed = CliRunner().invoke(app, words, catch_exceptions=False).output
    link = dict(each.split("=") for each in printed.strip().partition("#")[2].split("&"))
    eventually(lambda: table.get("", table.host).status_code == 401)
    assert printed.startswith(f"https://games.example.org/t/{table.id}#")
    assert (table.look(link["device"])["seat"], table.get("", 0).status_code) == (0, 401)
    assert table.post("/door", link["host"]).status_code == 200


def test_pruning_spares_a_keyring_for_as_long_as_its_cookie_lasts(client, database):
    devices = {days: Device(client) for days in (399, 401)}
    with closing(sqlite3.connect(database, timeout=60, isolation_level=None)) as db:
        for days, device in devices.items():
            device.keep({"name": "Bo"})
            latest = "rowid = (SELECT max(rowid) FROM keyring_keys)"
            db.execute(
                f"UPDATE keyring_keys SET seen_at = seen_at - ? WHERE {latest}", [days * 86400]
            )

    async def prune():
        with closing(Store(str(database))) as store:
            await pruning.prune(store, await pruning.find_unused(store, time.time() - 86400))

    asyncio.run(prune())
    assert [device.items() for device in devices.values()] == [{"name": "Bo"}, {}]
