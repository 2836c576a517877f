import json
from contextlib import suppress
from socket import create_connection

import pytest
from websockets import ConnectionClosed, InvalidStatus

from support.server import Socket, Table, site

DROP = {"column": 4}


def until(socket, kind):
    while (message := socket.receive())["type"] != kind:
        pass
    return message


def test_it_pushes_views_and_events_and_takes_actions(client):
    table = Table(client, "connect_four")
    with Socket(table) as player, Socket(table) as spectator:
        player.send(type="hello", token=table.tokens[0])
        spectator.send(type="hello")
        assert (player.receive()["seat"], spectator.receive()["seat"]) == (0, None)
        player.send(type="act", id="a", action=DROP)
        assert until(player, "ack") == {"type": "ack", "id": "a", "seq": 1}
        pushed = spectator.receive()
        assert pushed["view"]["drops"] == [4]
        assert pushed["entries"][0]["events"] == [
            {"key": "dropped", "args": {"seat": 0, "column": 4}}
        ]
        spectator.send(type="act", id="b", action=DROP)
        assert spectator.receive()["code"] == "no_token"


def test_it_resumes_from_a_seq_and_a_note(client):
    table = Table(client, "connect_four")
    for turn in range(6):
        table.act(turn % 2, DROP)
        table.post("/chat", 0, {"text": f"remark {turn}"})
    with Socket(table) as socket:
        socket.send(seq=1, note=5)
        update = socket.receive()
    assert [entry["seq"] for entry in update["entries"]] == [2, 3, 4, 5, 6]
    assert [note["args"]["text"] for note in update["notes"]] == ["remark 5"]


def test_nonsense_is_refused_and_the_socket_goes_on(client):
    table = Table(client, "connect_four")
    with Socket(table) as socket:
        socket.send(token=table.tokens[0])
        socket.receive()
        for nonsense in ["{", "[]", '{"type": "dance"}', '{"id": "a", "action": {"column": 0}}']:
            socket.raw.send(nonsense)
            assert socket.receive()["type"] == "refused"
        socket.send(type="ping")
        assert socket.receive() == {"type": "pong"}


def test_a_socket_stops_hearing_secrets_when_its_token_is_replaced(client):
    table = Table(client, "auction", ["human"] * 3)
    with Socket(table) as socket:
        socket.send(token=table.tokens[1])
        socket.receive()
        table.post("/claim", 1)
        assert socket.receive()["code"] == "bad_token"
        with pytest.raises(ConnectionClosed):
            socket.receive()


def test_a_page_of_another_site_cannot_connect(client):
    with (
        pytest.raises(InvalidStatus),
        Socket(Table(client, "connect_four"), origin="http://other.example"),
    ):
        pass


def everything_sent(table, who):
    """All that a viewer can get, but for the table's id, the clock and the seed's hash."""
    sent = [
        table.get(route, who).text
        for route in ("?scene=panels", "/actions", "/replay?scene=details")
    ]
    sent += [table.post("/choices", who).text, table.try_act(who, {"type": "place"}).text]
    with Socket(table) as socket:
        socket.send(token=None if who is None else table.tokens[who], scene="details")
        sent.append(json.dumps(socket.receive() | {"now": 0}))
    return "\n".join(sent).replace(table.id, "").replace(table.look()["seed_hash"], "")


def test_matches_that_differ_only_in_secrets_send_the_same_bytes(client):
    tables = []
    for kind, column in (("freshman", "a"), ("professor", "c")):
        table = Table(client, "tactics", options={"blind_deployment": True, "turn_seconds": "off"})
        for seat, course in enumerate(["energy", "software"]):
            table.act(seat, {"type": "course", "course": course})
        for row, each in enumerate([kind] * 3 + ["biogamense"] * 2, 1):
            table.act(0, {"type": "place", "kind": each, "square": f"{column}{row}"})
        tables.append(table)
    for viewer, same in ((1, True), (None, True), (0, False)):
        assert (everything_sent(tables[0], viewer) == everything_sent(tables[1], viewer)) == same


def test_a_shuffle_and_sealed_bids_tell_a_spectator_nothing(client):
    tables = [Table(client, "auction", ["human"] * 3) for _ in range(2)]
    for table, amount in zip(tables, (1000, 2000), strict=True):
        table.act(0, {"type": "open", "reserve": amount})
        table.act(
            1, {"type": "bid", "amount": amount, "card": table.look(1)["view"]["hands"][1][0]}
        )
    assert everything_sent(tables[0], None) == everything_sent(tables[1], None)


def test_messages_of_every_length_and_in_fragments_get_through(client):
    table = Table(client, "connect_four")
    for number in range(150):
        table.post("/chat", 0, {"text": f"{number} {'é' * 240}"}).raise_for_status()
    with Socket(table) as player:
        player.raw.send(['{"type": "hel', 'lo", "token": ', f'"{table.tokens[0]}"}}'])
        first = player.raw.recv(60)
        assert (len(first.encode()) > 2**16, len(json.loads(first)["notes"])) == (True, 150)
        assert player.raw.ping().wait(60)
        player.raw.send(json.dumps({"type": "act", "id": "é", "action": DROP}).encode())
        assert until(player, "ack")["id"] == "é"
        player.raw.send(b"\xff", text=True)
        with pytest.raises(ConnectionClosed, match="1007"):
            until(player, "never")


def test_a_silent_client_is_pinged_and_then_cut_off(tmp_path, monkeypatch):
    monkeypatch.setattr("kibitz.web.socket_protocol.SILENT_SECONDS", 0.05)
    with site(tmp_path / "kibitz.db") as client:
        table, address = Table(client, "connect_four"), ("127.0.0.1", client.base_url.port)
        headers = ["Host: localhost", "Upgrade: websocket", "Connection: Upgrade"]
        headers += [f"Sec-WebSocket-Key: {'A' * 22}==", "Sec-WebSocket-Version: 13"]
        with create_connection(address, 60) as mute:
            mute.sendall(
                "\r\n".join([f"GET {table.path}/socket HTTP/1.1", *headers, "\r\n"]).encode()
            )
            heard = b""
            with suppress(ConnectionResetError):
                while more := mute.recv(4096):
                    heard += more
    assert heard.startswith(b"HTTP/1.1 101")
    assert heard.endswith(b"\r\n\r\n\x89\x00")
