"""A request does what its sender meant, at the table that they saw, and only once."""

import pytest

from support.server import Socket, Table, eventually

OPEN, GAMBLE = {"type": "open", "reserve": 0}, {"type": "gamble"}
DROP = {"column": 4}


@pytest.fixture
def sale(client):
    return Table(client, "auction", ["human"] * 3)


def send(table, seat, action, seen, action_id=None):
    body = {"id": action_id or f"{seen} {action}"[:100], "action": action, "seen": seen}
    return table.post("/actions", seat, body)


def is_stale(answer):
    return (answer.status_code, answer.json().get("code")) == (409, "stale_action")


def bid(table, seat):
    return {"type": "bid", "amount": 5, "card": table.look(seat)["view"]["hands"][seat][0]}


def test_an_action_of_an_earlier_turn_is_refused_and_its_repeat_is_still_answered(client):
    table = Table(client, "connect_four")
    assert send(table, 0, DROP, 0, "first").json() == {"seq": 1}
    table.act(1, DROP)
    assert is_stale(send(table, 0, DROP, 0, "second"))
    assert is_stale(send(table, 0, DROP, 1, "chosen out of turn"))
    assert is_stale(send(table, 0, DROP, 3, "from another history"))
    assert send(table, 0, DROP, 0, "first").json() == {"seq": 1}
    assert send(table, 0, DROP, 2).json() == {"seq": 3}


def test_a_socket_is_told_in_words_that_its_action_is_stale(client):
    table = Table(client, "connect_four")
    table.act(0, DROP), table.act(1, DROP)
    with Socket(table) as socket:
        socket.send(token=table.tokens[0])
        socket.receive()
        socket.send(id="late", action=DROP, seen=0)
        assert "was not played" in socket.receive()["message"]


def test_seats_that_act_at_once_each_apply_but_none_twice(sale):
    seen = sale.act(0, OPEN)
    second = bid(sale, 1)
    assert send(sale, 1, GAMBLE, seen).status_code == 200
    assert send(sale, 2, GAMBLE, seen).status_code == 200
    assert send(sale, 0, {"type": "announce", "text": "Going"}, seen).status_code == 200
    assert is_stale(send(sale, 1, second, seen))


def test_an_undo_makes_what_was_chosen_before_it_stale(sale):
    seen = sale.act(0, OPEN)
    sale.act(2, GAMBLE)
    sale.post("/undo", 0).raise_for_status()
    assert is_stale(send(sale, 1, GAMBLE, seen))


def test_an_action_is_stale_once_its_clock_has_run_out(client):
    table = Table(client, "auction", ["human"] * 3, {"turn_seconds": 1})
    seen = table.act(0, OPEN)
    eventually(lambda: table.look()["view"]["lot"] == 1)
    table.act(0, OPEN)
    assert is_stale(send(table, 1, GAMBLE, seen))


def test_an_undo_takes_back_no_move_that_its_sender_has_not_seen(sale):
    seen = sale.act(0, OPEN)
    gambled = sale.act(1, GAMBLE)
    assert is_stale(sale.post("/undo", 0, {"seen": seen}))
    assert is_stale(sale.post("/undo", 0, {"seen": seen, "seq": seen}))
    sale.post("/undo", 0, {"seen": gambled}).raise_for_status()
    assert is_stale(sale.post("/undo", 0, {"seen": gambled}))
    assert sale.look()["view"]["open"]


def test_a_referees_undo_passes_over_a_joining(sale):
    sale.act(0, OPEN)
    token = sale.post("/join", sale.join_link, {"name": "Late"}).json()["token"]
    sale.post("/undo", 0).raise_for_status()
    seen = sale.look(token)
    assert (seen["seat"], seen["view"]["open"]) == (3, False)
    assert sale.post("/undo", 0).json()["code"] == "cannot_undo"


@pytest.mark.slow
def test_a_referees_undo_passes_over_the_replies_of_bots(client):
    table = Table(client, "auction", ["human", "random", "human"])
    table.act(0, OPEN)
    eventually(lambda: table.look()["acting"] == [2])
    table.post("/undo", 0).raise_for_status()
    assert (table.look()["view"]["open"], table.look()["acting"]) == (False, [0])


def notes_of(table):
    with Socket(table) as socket:
        socket.send(type="hello")
        return socket.receive()["notes"]


@pytest.mark.parametrize("game", ["connect_four", "nucleus"])
def test_a_remark_sent_again_is_posted_once_and_each_seat_has_its_own_ids(client, game):
    table = Table(client, game)
    for seat in (0, 0, 1):
        table.post("/chat", seat, {"text": "Hello", "id": "private-id"}).raise_for_status()
    assert [note["args"]["seat"] for note in notes_of(table)] == [0, 1]
    assert "private-id" not in str(notes_of(table))


@pytest.mark.parametrize("game", ["mentor", "conquest", "nucleus", "szilank"])
def test_a_second_resignation_does_nothing(client, game):
    table = Table(client, game, ["human"] * 4)
    while game == "conquest" and table.look()["view"]["round"] < 1:
        seat = table.look()["acting"][0]
        table.act(seat, table.actions(seat)[0])
    first = table.post("/resign", 3).json()
    before = table.look()
    assert (table.post("/resign", 3).json(), table.look()) == (first, before)


def test_a_resignation_that_was_undone_can_be_made_again(client):
    table = Table(client, "nucleus", ["human"] * 3)
    table.post("/resign", 1)
    undone = table.post("/undo", 0).json()["seq"]
    assert table.post("/resign", 1).json()["seq"] == undone + 1


def test_an_invite_taken_up_after_the_rematch_was_made_holds_there_too(client):
    table = Table(client, "connect_four")
    table.post("/resign", 0)
    later = f"/api/tables/{table.post('/rematch', 0).json()['id']}"
    own = table.post("/sit", 1, {"secret": "s" * 16, "name": "Friend"}).json()["token"]
    spare = table.post("/tokens", own).json()["token"]
    for token in (own, spare):
        seen = client.get(later, headers=table.headers(token)).json()
        assert (seen["seat"], seen["seats"][0]["name"]) == (0, "Friend")
    assert client.get(later, headers=table.headers(1)).status_code == 401


def test_a_seat_remembers_who_held_it(client):
    table = Table(client, "connect_four", names=["Ada", "Bea"])
    table.act(0, DROP)
    table.post("/chat", 0, {"text": "Bye"})
    invite = table.post("/seats/0", table.host, {}).json()["token"]
    table.post("/claim", invite, {"name": "Cy"})
    seat = table.look()["seats"][0]
    assert seat["name"] == "Cy"
    assert seat["former"] == [{"name": "Ada", "controller": "human", "seq": 1, "note": 1}]


def names_at(table):
    return [seat["name"] for seat in table.look()["seats"]]


def test_names_at_a_table_differ_however_they_come(client):
    table = Table(client, "auction", ["human"] * 4, names=["Gwen", "Robin", "ROBÍN"])
    table.post("/claim", 3, {"name": "gwen\u200b"})
    table.post("/join", table.join_link, {"name": "Robin"})
    assert names_at(table) == ["Gwen", "Robin", "ROBÍN 2", "gwen\u200b 2", "Robin 3"]
    assert table.post("/name", 2, {"name": "robin."}).json()["code"] == "name_in_use"
    table.post("/name", 1, {"name": "ROBIN"}).raise_for_status()


@pytest.mark.parametrize("name", ["GM", "the g.m.", "Game Master 2", "Maître du jeu", "Bo (MJ)"])
def test_no_player_passes_for_the_referee(sale, name):
    sale.post("/join", sale.join_link, {"name": name})
    assert sale.post("/name", 1, {"name": name}).json()["code"] == "name_in_use"
    sale.post("/name", 0, {"name": name}).raise_for_status()
    sale.post("/name", 2, {"name": "Master Yoda"}).raise_for_status()
    assert names_at(sale) == [name, None, "Master Yoda", None]


def test_nobody_takes_what_a_nameless_seat_is_called(sale):
    assert sale.post("/name", 1, {"name": "Player 2"}).json()["code"] == "name_in_use"


def test_names_that_differ_by_a_mark_of_their_script_are_two(client):
    names = ["\u30ab\u30a4", "\u30ac\u30a4", "\u0e19\u0e34\u0e14", "\u0e19\u0e31\u0e14"]
    assert names_at(Table(client, "auction", ["human"] * 4, names=names)) == names


@pytest.mark.slow
def test_a_referees_undo_takes_back_one_move_of_somebody_whose_seat_went_to_a_bot(sale):
    opened = sale.act(0, OPEN)
    sale.act(1, bid(sale, 1))
    sale.post("/seats/1", sale.host, {"controller": "random"}).raise_for_status()
    undo = sale.post("/undo", 0).json()["seq"]
    assert sale.get("/replay").json()[undo]["view"] == sale.get("/replay").json()[opened]["view"]
