"""Ratings, and the report on the matches that people have played on a pack."""

import json
import sys

import pytest

from kibitz.cli import main
from kibitz.library import open_game
from kibitz.web.lab import runner
from support.lab_runs import RUNS, Run
from support.server import Table, site

OWNER = {"Authorization": "Bearer the-designers-own"}
STRANGER = {"Authorization": "Bearer somebody-else"}
MARKUP = "<script>alert(1)</script>"


def uploaded(client, headers, limit=4):
    text = (
        open_game("tactics")
        .pack_files["pack.toml"]
        .replace("turn_limit = 400", f"turn_limit = {limit}")
    )
    return client.post("/api/packs/tactics?name=pack.toml", content=text, headers=headers).json()[
        "id"
    ]


def finished(client, pack, **options):
    table = Table(client, "tactics", options={"turn_seconds": "off", **options}, pack=pack)
    while not (seen := table.look())["result"]:
        table.act(seat := seen["acting"][0], table.actions(seat)[0])
    return table


def test_only_a_seat_rates_and_only_at_the_end_and_it_is_told_who_reads_it(client):
    table = Table(client, "connect_four")
    assert table.post("/rating", 0, {"stars": 4}).json()["code"] == "match_not_over"
    table.post("/resign", 1)
    assert table.post("/rating", None, {"stars": 4}).status_code == 401
    assert table.post("/rating", table.host, {"stars": 4}).status_code == 403
    for bad in ({"stars": 6}, {"stars": 0}, {"stars": 3, "remark": "x" * 1001}):
        assert table.post("/rating", 0, bad).status_code == 422
    for stars in (2, 5):
        assert table.post("/rating", 0, {"stars": stars, "remark": " Fun "}).status_code == 204
    assert table.get("/rating", 0).json() == {"stars": 5, "remark": "Fun", "pack_has_owner": False}
    assert table.get("/rating", 1).json()["stars"] is None


def test_a_pack_is_its_uploaders_and_the_games_own_is_nobodys(client):
    def owns(pack, headers):
        return client.get(f"/api/packs/tactics/tables?pack={pack}", headers=headers).json()["owned"]

    mine = uploaded(client, OWNER, 11)
    assert uploaded(client, STRANGER, 11) != mine == uploaded(client, OWNER, 11)
    assert (owns(mine, OWNER), owns(mine, STRANGER), owns(mine, {})) == (True, False, False)
    assert not owns(uploaded(client, OWNER, 400), OWNER)
    Table(client, "tactics", pack=(played := uploaded(client, {}, 12)))
    assert uploaded(client, STRANGER, 12) != played
    for pack in (mine, played, None):
        order = {"kind": "people", "game": "tactics", "pack": pack}
        assert client.post(RUNS, json=order, headers=STRANGER).json()["code"] == "not_your_pack"


@pytest.mark.slow
def test_the_owner_and_the_operator_get_the_report(location, monkeypatch, capsys):
    monkeypatch.setattr(runner, "NICENESS", 1)
    with site(location) as client:
        pack = uploaded(client, OWNER)
        tables = [
            finished(client, pack),
            finished(client, pack),
            finished(client, pack, mirror=True),
        ]
        Table(client, "tactics", pack=pack)
        tables[0].post("/rating", 0, {"stars": 2, "remark": MARKUP})
        tables[2].post("/rating", 1, {"stars": 5})
        assert tables[0].get("/rating", 1).json()["pack_has_owner"]
        client.headers.update(OWNER)
        order = {
            "kind": "people",
            "game": "tactics",
            "pack": pack,
            "pack_name": "Short v2",
            "games": 40,
        }
        run = Run(client, order)
        assert run.ended()["findings"][:2] == [
            "People have finished 2 matches: too few to judge its balance by",
            "They rate it 3.5 of 5",
        ]
        page = run.report().text
    for words in (
        "Short v2",
        "Beside the bots",
        "The sample is small",
        "1 of 2 players, mirror=True",
    ):
        assert words in page
    assert "&lt;script&gt;alert(1)" in page
    assert not any(table.id in page for table in tables)

    def people(*flags):
        words = ["kibitz", "people", "tactics", f"--db={location}", "--games=0", *flags]
        monkeypatch.setattr(sys, "argv", words)
        with pytest.raises(SystemExit) as ended:
            main()
        return ended.value.code, *capsys.readouterr()

    status, _, error = people()
    assert (status, f"--pack-id {pack[:8]} has 4" in error) == (2, True)
    found = json.loads(people(f"--pack-id={pack[:8]}", "--json")[1])
    assert (found["people"]["games"], found["people"]["endings"]) == (2, {"limit": 2})
    assert sorted(each["remark"] for each in found["ratings"]) == ["", MARKUP]
