"""Clocks in every game, pauses, and going on without somebody."""

import time

import pytest

from support.clocks import days_pass, miss_turn
from support.postgres import run_sql
from support.server import Socket, Table, eventually, site

DAY = 86_400


@pytest.fixture(scope="module")
def database(tmp_path_factory):
    return tmp_path_factory.mktemp("pace") / "kibitz.db"


@pytest.fixture(scope="module")
def client(database):
    with site(database) as client:
        yield client


def notes(table):
    with Socket(table) as socket:
        socket.send()
        return [note["key"] for note in socket.receive()["notes"]]


def code(answer):
    return answer.json()["code"]


def days_left(table, seat):
    return round((table.look()["deadlines"][str(seat)] - time.time()) / DAY, 1)


def test_a_bot_plays_a_missed_turn_and_no_more(client, database):
    table = Table(client, "connect_four", turn_seconds=3 * DAY)
    assert days_left(table, 0) == 3
    now = miss_turn(database, table)
    assert (now["seq"], now["acting"], now["seats"][0]["quiet"]) == (1, [1], True)
    table.act(1, {"column": 3})
    assert (table.look()["acting"], days_left(table, 0)) == ([0], 3)
    table.act(0, {"column": 3})
    assert (table.look()["seats"][0]["quiet"], notes(table)) == (False, ["turn_missed"])


def test_a_turn_of_several_actions_has_one_clock_and_a_bot_plays_all_of_it(client, database):
    table = Table(client, "mentor", turn_seconds=DAY)
    for _ in range(40):
        [seat], before = (now := table.look())["acting"], now["deadlines"]
        table.act(seat, table.actions(seat)[0])
        if table.look()["acting"] == [seat]:
            break
    assert table.look()["deadlines"] == before
    assert miss_turn(database, table)["acting"] == [1 - seat]


@pytest.mark.parametrize("game", ["connect_four", "tactics", "mentor", "conquest"])
def test_a_table_that_everybody_has_left_waits_and_nobody_wins(client, database, game):
    table = Table(client, game, turn_seconds=120)
    now = miss_turn(database, table)
    now = now if now["deserted"] else miss_turn(database, table)
    assert (now["deserted"], now["deadlines"], now["result"]) == (True, {}, None)
    seat = now["acting"][0]
    table.post("/resume", seat).raise_for_status()
    now = table.look()
    assert (now["deserted"], str(seat) in now["deadlines"]) == (False, True)


def test_a_bot_plays_all_of_a_missed_round_for_a_game_masters_only_player(client, database):
    table = Table(client, "nucleus", options={"encounter": "scrapyard"}, turn_seconds=DAY)
    assert miss_turn(database, table)["acting"] == [0]
    assert notes(table) == ["turn_missed"]


def test_a_table_waits_also_when_a_beaten_player_has_no_turn_to_miss(client, database):
    table = Table(client, "conquest", ["human"] * 3, turn_seconds=DAY)
    for seat in range(3):
        table.act(seat, table.actions(seat)[0])
    table.post("/resign", 2).raise_for_status()
    as_if_beaten = "seats = json_remove(seats, '$[2].left_at'), revision = revision + 1"
    run_sql(str(database), f"UPDATE tables SET {as_if_beaten} WHERE id = '{table.id}'")
    waits = []
    for _ in range(3):
        eventually(lambda: table.look()["deadlines"])
        waits.append(miss_turn(database, table)["deserted"])
    assert waits == [False, False, True]


def test_somebody_who_stays_wins_on_timeouts_and_each_comes_once(client, database):
    table = Table(client, "tactics")
    while not (now := table.look())["result"]:
        if now["acting"] == [1]:
            table.act(1, table.actions(1)[0])
        else:
            miss_turn(database, table)
    assert (now["result"]["ending"], now["result"]["winners"]) == ("timeouts", [1])
    assert [frame["kind"] for frame in table.get("/replay").json()].count("timeout") == 3


def test_nobody_loses_to_a_bot_by_leaving(client, database):
    table = Table(client, "tactics", ["human", "greedy"])
    for _ in range(3):  # the third in a row would lose
        eventually(lambda: table.look()["acting"] == [0])
        now = miss_turn(database, table)
        assert (now["deserted"], now["result"]) == (True, None)
        table.post("/resume", 0).raise_for_status()


def test_a_pause_keeps_each_clock_and_a_gift_is_given_once(client):
    table = Table(client, "connect_four", turn_seconds=DAY)
    assert code(table.post("/seats/0/time", 0)) == "own_clock"
    assert code(table.post("/seats/1/time", 0)) == "no_clock_running"
    for _ in range(2):
        table.post("/seats/0/time", 1, {"id": "gift"}).raise_for_status()
        table.post("/pause", 1).raise_for_status()
    paused = table.look()
    assert (paused["deadlines"], round(paused["paused"]["0"] / DAY, 1)) == ({}, 2)
    table.act(0, {"column": 1})
    assert table.look()["paused"] == {"1": pytest.approx(DAY)}
    table.post("/resume", table.host).raise_for_status()
    assert (table.look()["paused"], days_left(table, 1)) == (None, 1)
    assert notes(table) == ["time_given", "paused", "resumed_by_host"]


def test_the_host_changes_the_pace_and_the_rules_the_rematch_and_the_file_follow(client):
    table = Table(client, "tactics")
    assert code(table.post("/pace", 0, {"turn_seconds": "off"})) == "host_only"
    table.post("/pace", table.host, {"turn_seconds": "off"}).raise_for_status()
    assert "no clock" in table.get("/reference").json()["messages"]["rules.6.text"]
    table.post("/pace", table.host, {"turn_seconds": 2 * DAY}).raise_for_status()
    assert "runs out" in table.get("/reference").json()["messages"]["rules.6.text"]
    assert days_left(table, table.look()["acting"][0]) == 2
    table.post("/resign", 0).raise_for_status()
    imported = client.post("/api/imports", content=table.get("/export").content)
    for made in (table.post("/rematch", 0), imported):
        assert client.get(f"/api/tables/{made.json()['id']}").json()["turn_seconds"] == 2 * DAY


@pytest.mark.parametrize("clock", [{"turn_seconds": 0.2}, {"options": {"turn_seconds": 0.2}}])
def test_a_clock_that_nobody_could_play_by_is_refused(client, clock):
    answer = client.post("/api/tables", json={"game": "tactics", "seats": ["human"] * 2, **clock})
    assert (answer.status_code, code(answer)) == (422, "bad_clock")


def test_a_table_goes_on_without_somebody_who_can_take_their_seat_back(client, database):
    table = Table(client, "connect_four")
    assert code(table.post("/seats/0/away", 1)) == "not_quiet_yet"
    days_pass(database, table.id, 1)
    eventually(lambda: table.look() and table.post("/seats/0/away", 1).status_code == 204, 200)
    for seq in (1, 3):
        eventually(lambda seq=seq: table.look()["seq"] == seq)
        if seq == 3:
            assert code(table.post("/seats/0/back", 1)) == "host_only"
            table.post("/seats/0/back", 0).raise_for_status()
        table.act(1, {"column": seq})
    assert table.act(0, {"column": 6}) == 5
    assert notes(table) == ["away", "back"]


def test_bots_do_not_play_a_match_out_for_people_who_are_all_away(client):
    table = Table(client, "connect_four", ["human", "random"])
    table.post("/seats/0/away", 0).raise_for_status()
    assert (table.look()["deserted"], table.act(0, {"column": 1})) == (True, 1)


@pytest.mark.parametrize(("game", "most"), [("szilank", 8), ("nucleus", 12)])
def test_those_who_leave_make_room(client, game, most):
    table = Table(client, game, ["human"] * (1 + most))
    assert code(table.post("/join", table.join_link)) == "table_full"
    table.post("/resign", 1).raise_for_status()
    newcomer = table.post("/join", table.join_link).json()
    assert code(table.post("/join", table.join_link)) == "table_full"
    assert table.get("/actions", newcomer["token"]).status_code == 200
    table.act(0, {"type": "close"})
    imported = client.post("/api/imports", content=table.get("/export", 0).content)
    assert imported.status_code == 200, imported.text
    rematch = table.post("/rematch", newcomer["token"]).json()["id"]
    seats = client.get(f"/api/tables/{rematch}").json()["seats"]
    assert sum(each["role"] == "player" for each in seats) == most
