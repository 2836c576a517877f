"""Playing through the routes."""

import hmac
import json
import time
from types import SimpleNamespace

import pytest

from auction import Auction
from kibitz.tables.dice import SecretDice, seed_hash
from support.server import Table

DROP = {"column": 4}
OPEN = {"type": "open", "reserve": 0}


def auction(client, **options):
    table = Table(client, "auction", ["human"] * 3, options)
    table.act(0, OPEN)
    return table


def bid(table, seat, amount=5):
    return {"type": "bid", "amount": amount, "card": table.look(seat)["view"]["hands"][seat][0]}


def test_a_match_from_start_to_result(client):
    table = Table(client, "connect_four")
    assert table.actions(0) == [{"column": column} for column in range(1, 8)]
    assert table.actions(1) == table.actions(None) == []
    for seq, column in enumerate([1, 2, 1, 2, 1, 2, 1]):
        seen = table.look()
        assert (seen["seq"], seen["acting"], seen["result"]) == (seq, [seq % 2], None)
        assert table.act(seq % 2, {"column": column}) == seq + 1
    assert (table.look()["acting"], table.look()["result"]["winners"]) == ([], [0])
    assert table.try_act(1, DROP).json()["code"] == "match_over"


@pytest.mark.parametrize(
    ("who", "body", "status", "code"),
    [
        (0, {"id": "a", "action": {"column": 8}}, 409, "no_such_column"),
        (1, {"id": "a", "action": DROP}, 409, "not_your_turn"),
        (0, {"id": "a", "action": {"column": "4"}}, 422, "needs_value"),
        (0, {"id": "a", "action": {}}, 422, "missing_field"),
        (0, {"id": "a", "action": DROP | {"seat": 1}}, 422, "unknown_field"),
        (0, {"id": "a", "action": [4]}, 422, "bad_request"),
        (0, {"action": DROP}, 422, "bad_request"),
        (0, {"id": "\0", "action": DROP}, 422, "bad_request"),
        (0, None, 422, "bad_request"),
        (0, b'{"id": "a", ', 422, "bad_json"),
        (0, b'{"id": "\\ud800", "action": {}}', 422, "bad_json"),
        (0, b"[" * 500 + b"]" * 500, 422, "too_deep"),
        pytest.param(0, b" " * 70_000, 413, "too_large", id="too large"),
        (None, {"id": "a", "action": DROP}, 401, "no_token"),
        ("guess", {"id": "a", "action": DROP}, 401, "bad_token"),
        ("other table", {"id": "a", "action": DROP}, 401, "bad_token"),
        ("host", {"id": "a", "action": DROP}, 403, "seats_only"),
    ],
)
def test_a_bad_action_gets_a_reason_and_changes_nothing(client, who, body, status, code):
    table = Table(client, "connect_four")
    who = {"host": table.host, "other table": Table(client, "connect_four").tokens[0]}.get(who, who)
    before = table.look(0)
    content = body if isinstance(body, bytes | None) else json.dumps(body)
    answer = client.post(f"{table.path}/actions", content=content, headers=table.headers(who))
    assert (answer.status_code, answer.json()["code"]) == (status, code)
    assert answer.json()["message"].endswith(".")
    assert table.look(0) == before


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"game": "tactic", "seats": ["human"] * 2}, 'Did you mean "tactics"'),
        ({"game": "tactics", "seats": ["human"]}, "takes 2 seats, not 1"),
        ({"game": "tactics", "seats": ["human", "gready"]}, 'Did you mean "greedy"'),
        ({"game": "tactics", "seats": ["human", "mcts:0"]}, "simulations"),
        ({"game": "tactics", "seats": ["human"] * 2, "options": {"mirror": 7}}, '"mirror" is 7'),
        ({"game": "tactics"}, '"seats" is missing'),
    ],
)
def test_a_bad_table_is_refused_with_its_cause(client, body, cause):
    answer = client.post("/api/tables", json=body)
    assert answer.status_code == 422
    assert cause in answer.json()["message"]


def test_a_repeated_id_applies_once_whether_or_not_it_would_be_legal_again(client):
    table = Table(client, "connect_four")
    assert table.act(0, DROP, "x") == table.act(0, DROP, "x") == 1
    assert table.act(1, DROP, "x") == 2  # each seat has its own ids
    assert table.act(0, DROP, "x") == 1
    assert table.look()["view"]["drops"] == [4, 4]


def test_choices_come_with_reasons_and_exact_odds(client):
    table = auction(client)
    root = table.post("/choices", 1).json()
    [odds] = root["next"][root["options"].index("gamble")]["odds"]
    assert dict(map(tuple, odds["chances"])) == {True: "5/18", False: "13/18"}
    table.act(1, {"type": "gamble"})
    excluded = table.post("/choices", 1).json()["excluded"]
    assert {each["value"]: each["code"] for each in excluded}["gamble"] == "once_a_lot"


def test_the_seed_is_secret_until_the_end_and_then_explains_the_shuffle(client):
    table = auction(client, lots=1)
    seen = table.look(0)
    assert seen["seed"] is None
    for seat in (1, 2):
        table.act(seat, bid(table, seat))
    seed = table.look()["seed"]
    assert seed_hash(seed) == seen["seed_hash"]
    assert seed not in table.get("/replay", 0).text
    again = Auction().start(Auction().roster(3), SecretDice(seed, 0), None)
    assert again.view(0)["hands"] == seen["view"]["hands"]


def test_draw_n_is_the_hmac_of_n():
    dice = SecretDice("ab" * 32, 41)
    expected = int(hmac.new(b"\xab" * 32, bytes(7) + bytes([41]), "sha256").hexdigest(), 16) % 1000
    assert (dice.below(1000), dice.drawn) == (expected, 42)


def test_a_player_takes_back_their_own_actions_and_the_log_only_grows(client):
    table = Table(client, "tactics")
    for seat, course in enumerate(["energy", "software"]):
        table.act(seat, {"type": "course", "course": course})
    before = table.look(0)
    for square in ("a1", "a2"):
        table.act(0, {"type": "place", "kind": "freshman", "square": square})
    assert table.post("/undo", 1).json()["code"] == "cannot_undo"
    assert [table.post("/undo", 0, {"id": each}).json()["seq"] for each in "aab"] == [5, 5, 6]
    assert table.post("/undo", 0).json()["code"] == "cannot_undo"
    assert table.look(0) == before | {"seq": 6}
    placed = [len(frame["view"]["armies"][0]["pieces"]) for frame in table.get("/replay").json()]
    assert placed == [0, 0, 0, 1, 2, 1, 0]


def test_a_player_cannot_undo_past_a_roll_a_reveal_or_anothers_action(client):
    rolled, drew, overtaken = auction(client), auction(client), Table(client, "connect_four")
    rolled.act(1, {"type": "gamble"})
    drew.act(1, {"type": "swap", "cards": [bid(drew, 1)["card"]]})
    overtaken.act(0, DROP)
    overtaken.act(1, DROP)
    assert overtaken.post("/undo", 1).status_code == 200
    for table, seat in ((rolled, 1), (drew, 1), (overtaken, 0)):
        assert not table.look(seat)["may_undo"]
        assert table.post("/undo", seat).status_code == 409


def test_a_referee_undoes_anything_in_public_even_the_end(client):
    table = auction(client, lots=1)
    opened = table.look(0)["view"]
    table.act(1, {"type": "gamble"})
    for seat in (1, 2):
        table.act(seat, bid(table, seat))
    revealed = table.look()["seed"]
    for _ in range(3):
        table.post("/undo", 0).raise_for_status()
    assert table.look(0)["view"] == opened
    assert table.look()["seed_hash"] != seed_hash(revealed)
    told = [event["key"] for frame in table.get("/replay").json() for event in frame["events"]]
    assert told.count("undone") == 3
    assert "gambled" in told


@pytest.mark.slow
def test_each_table_of_a_real_server_has_a_seed_of_its_own(server):
    assert (
        len({Table(server.client, "auction", ["human"] * 3).look()["seed_hash"] for _ in "123"})
        == 3
    )


def test_a_referee_can_reveal_the_seed_and_take_another(client):
    table = auction(client)
    promised = table.look()["seed_hash"]
    assert table.post("/reseed", 1).status_code == 403
    table.post("/reseed", 0).raise_for_status()
    [event] = table.get("/replay").json()[-1]["events"]
    assert seed_hash(event["args"]["seed"]) == promised != table.look()["seed_hash"]


def test_resigning_and_a_rematch_with_the_seats_swapped(client):
    table = Table(client, "tactics", options={"map": "ued"}, names=["A", "B"])
    assert table.post("/rematch", 0).json()["code"] == "match_not_over"
    table.post("/resign", 1).raise_for_status()
    assert table.look()["result"] == {"ending": "resignation", "winners": [0], "payoffs": [1, 0]}
    [next_id] = {table.post("/rematch", seat).json()["id"] for seat in (0, 1)}
    again = client.get(f"/api/tables/{next_id}", headers=table.headers(0)).json()
    assert (again["seat"], again["options"]["map"]) == (1, "ued")
    assert [seat["name"] for seat in again["seats"]] == ["B", "A"]


def test_the_clock_can_wait_for_the_invited_and_runs_through_a_batch_of_placements(client):
    table = Table(client, "tactics", wait_for_seats=True)
    for seat, course in enumerate(["energy", "software"]):
        assert table.look()["deadlines"] == {}
        table.tokens[seat] = table.post("/claim", seat).json()["token"]
        table.act(seat, {"type": "course", "course": course})
    deadlines = table.look()["deadlines"]
    table.act(0, table.actions(0)[0])
    assert list(deadlines) == ["0"]
    assert table.look()["deadlines"] == deadlines


def test_undo_gives_back_the_time_that_was_left_and_no_more(client, monkeypatch):
    start = time.time() + 1000  # ahead, so that no real timeout comes
    now = SimpleNamespace(time=lambda: start)
    monkeypatch.setattr("kibitz.tables.visit.time", now)
    table = Table(client, "tactics", wait_for_seats=True)
    table.tokens = [table.post("/claim", seat).json()["token"] for seat in (0, 1)]

    def left_after_undo(action, acting_at, undoing_at):
        now.time = lambda: start + acting_at
        table.act(0, action)
        now.time = lambda: start + undoing_at
        table.post("/undo", 0).raise_for_status()
        return round(table.look()["deadlines"]["0"] - now.time())

    course = {"type": "course", "course": "energy"}
    assert left_after_undo(course, acting_at=100, undoing_at=200) == 20
    table.act(0, course)
    table.act(1, course | {"course": "software"})
    assert left_after_undo(table.actions(0)[0], acting_at=210, undoing_at=300) == 20


@pytest.mark.parametrize("waits", [False, True])
def test_a_rematch_keeps_every_device_and_starts_its_clock(client, waits):
    table = Table(client, "tactics", wait_for_seats=waits)
    phone = table.post("/tokens", 0).json()["token"]
    table.post("/resign", 0)
    table.path = "/api/tables/" + table.post("/rematch", 0).json()["id"]
    assert bool(table.look()["deadlines"]) != waits
    table.act(table.tokens[1], {"type": "course", "course": "energy"})
    table.act(phone, {"type": "course", "course": "software"})
    assert list(table.look()["deadlines"]) == ["0"]
