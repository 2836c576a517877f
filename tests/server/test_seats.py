"""Tokens, claims, and who may reach the server at all."""

import pytest

from support.server import Table

DROP = {"column": 4}


def test_a_claim_swaps_the_token_and_shuts_out_whoever_saw_the_invite(client):
    table = Table(client, "auction", ["human"] * 3)
    invite = table.tokens[1]
    hand = table.look(invite)["view"]["hands"][1]
    spare = table.post("/tokens", invite).json()["token"]
    own = table.post("/claim", invite, {"name": "Blue"}).json()["token"]
    assert table.look(own)["view"]["hands"][1] == hand
    assert table.look()["seats"][1] == {
        "role": "player",
        "controller": "human",
        "name": "Blue",
        "claimed": True,
        "arrived": True,
        "former": [],
        "quiet": False,
        "stand_in": None,
        "left": False,
    }
    for stale in (invite, spare):
        assert table.get("", stale).status_code == table.post("/claim", stale).status_code == 401


def test_the_host_sees_no_secrets(client):
    table = Table(client, "auction", ["human"] * 3)
    assert table.look(table.host) == table.look()
    assert table.look()["view"]["hands"][1] == [None] * 3


def test_only_the_host_reissues_a_seat(client):
    table = Table(client, "connect_four")
    assert table.post("/seats/0", 1, {}).status_code == 403
    assert table.post("/seats/2", table.host, {}).status_code == 404
    fresh = table.post("/seats/0", table.host, {}).json()["token"]
    assert table.try_act(0, DROP).status_code == 401
    table.act(fresh, DROP)


def test_a_latecomer_joins_by_a_logged_step_while_there_is_room(client):
    table = Table(client, "auction", ["human"] * 4)
    seated = table.post("/seats", table.host, {}).json()
    assert seated["seat"] == table.look(seated["token"])["seat"] == 4
    assert [frame["kind"] for frame in table.get("/replay", seated["token"]).json()] == [
        "start",
        "join",
    ]
    assert table.post("/seats", table.host, {}).json()["code"] == "table_full"
    other = Table(client, "connect_four")
    assert other.post("/seats", other.host, {}).json()["code"] == "table_full"


def test_only_seats_chat_and_within_a_length(client):
    table = Table(client, "connect_four")
    assert table.post("/chat", None, {"text": "hello"}).status_code == 401
    assert table.post("/chat", 0, {"text": "x" * 501}).json()["code"] == "too_long"
    assert table.post("/chat", 0, {"text": "hello"}).status_code == 204
    assert table.look()["seq"] == 0


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"host": "192.168.1.5:8000", "origin": "http://192.168.1.5:8000"}, 200),
        ({"host": "[::1]:8000"}, 200),
        ({"host": "rebound.example"}, 403),
        ({"origin": "http://other.example"}, 403),
        ({"origin": "null"}, 403),
    ],
)
def test_the_host_header_must_be_ours_and_an_origin_must_match_it(client, headers, status):
    assert client.get("/api/site", headers=headers).status_code == status


def test_the_other_routes(client):
    assert {"connect_four", "tactics"} <= {game["id"] for game in client.get("/api/games").json()}
    assert (
        client.post("/api/calc/tactics.damage", json={"min": 1, "max": 2, "defence": 0}).json()[
            "mean"
        ]
        == "3/2"
    )
    assert client.post("/api/calc/tactics.damage", json={}).json()["code"] == "bad_input"
    assert client.post("/api/calc/tactics.dmg", json={}).status_code == 404
    assert client.get("/api/tables/nothing").json()["code"] == "no_such_table"
    assert client.get("/api/nothing").json()["code"] == "no_such_route"
    assert "/api/tables/{table_id}/actions" in client.get("/openapi.json").json()["paths"]
    assert "default-src 'self'" in client.get("/").headers["content-security-policy"]
