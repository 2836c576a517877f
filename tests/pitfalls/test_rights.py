"""Who may use each route and each message of the socket. A route must state its rights here."""

import pytest
from starlette.routing import Mount

from kibitz.tables.store import Store
from kibitz.web.app import PAGES, create_app
from kibitz.web.hosting import Hosting
from pitfalls.matches import GAMES, Match, every_game, fresh_table, game_of, opening
from support.server import Socket, site

pytestmark = pytest.mark.slow
SEATS = {"player", "referee"}
VIEWERS = {"spectator", "host", *SEATS}
STRANGERS = {"guess", "another table's", "replaced"}
ANYBODY = {*VIEWERS, *STRANGERS, "door"}
SECRET = {"secret": "a secret of the client's own"}

AT_A_TABLE = {
    "GET ": (VIEWERS, None),
    "GET /reference": (ANYBODY, None),
    "GET /face": (ANYBODY, None),
    "GET /actions": (VIEWERS, None),
    "GET /replay": (VIEWERS, None),
    "GET /export": (VIEWERS, None),
    "GET /luck": (VIEWERS, None),
    "GET /review": (VIEWERS, None),
    "GET /suggestion": (SEATS, None),
    "GET /rating": (SEATS, None),
    "POST /rating": (SEATS, {"stars": 3}),
    "POST /actions": (SEATS, {"id": "a", "action": {}}),
    "POST /choices": (SEATS, {}),
    "POST /undo": (SEATS, {}),
    "POST /rehearsal": (SEATS, {}),
    "POST /chat": (SEATS, {"text": "Hello"}),
    "POST /name": (SEATS, {"name": "Blue"}),
    "POST /tokens": (SEATS, {}),
    "POST /claim": (SEATS, {}),
    "POST /sit": ({*SEATS, "door"}, SECRET),
    "POST /rematch": (SEATS, {}),
    "POST /resign": ({"player"}, {}),
    "POST /reseed": ({"referee"}, {}),
    "GET /rolls": (SEATS, None),
    "POST /pace": ({"host", "referee"}, {"turn_seconds": 60}),
    "POST /pause": ({"host", *SEATS}, {}),
    "POST /resume": ({"host", *SEATS}, {}),
    "POST /seats/{seat}/time": ({"host", *SEATS}, {}),
    "POST /seats/{seat}/away": ({"host", "referee"}, {}),
    "POST /seats/{seat}/back": ({"host", "referee"}, {}),
    "POST /join": ({"door"}, {}),
    "POST /door": ({"host"}, {}),
    "POST /seats": ({"host"}, {}),
    "POST /seats/{seat}": ({"host"}, {}),
}
"""By what follows /api/tables/ID: who is let in, and a body to send."""
FOR_A_RUNS_OWNER = {"POST /api/lab/runs/{run_id}/cancel", "DELETE /api/lab/runs/{run_id}"}
FOR_ALL = {
    *(
        f"{method} {page}"
        for page in (*PAGES, "/openapi.json", "/health")
        for method in ("GET", "HEAD")
    ),
    *(f"GET /api/{each}" for each in ("site", "games", "languages", "messages")),
    *(f"GET /api/packs/{{game}}{each}" for each in ("", "/file", "/messages", "/tables")),
    *(f"GET /api/packs/{{game}}/{each}" for each in ("cards", "face", "print", "sheets/{name}")),
    *(f"GET /api/lab/runs{each}" for each in ("", "/{run_id}", "/{run_id}/report")),
    *(f"POST /api/{each}" for each in ("calc/{name}", "qr", "tables/summaries")),
}
WITH_THE_COOKIE = {
    "GET /api/keyring",
    *(f"POST /api/keyring{each}" for each in ("", "/link", "/replace", "/adopt")),
}
"""tests/server/test_keyring.py has their tests."""
WITH_THE_KEY = {
    "GET /metrics",
    *(f"POST /api/{each}" for each in ("tables", "imports", "packs/{game}", "lab/runs")),
}
"""If the server has one."""
TABLE = "/api/tables/{table_id}"


def routes_of(routes):
    for route in routes:
        if included := getattr(route, "original_router", None):
            yield from routes_of(included.routes)
        elif not isinstance(route, Mount):
            yield from (f"{how} {route.path}" for how in getattr(route, "methods", ["SOCKET"]))


def callers(client, table):
    """A token of each kind that this table has. The last seat's first one is replaced."""
    game, last = game_of(table.look()["game"]), len(table.tokens) - 1
    replaced = table.tokens[last]
    table.tokens[last] = table.post("/claim", last).json()["token"]
    return {
        "spectator": None,
        "guess": "a" * 32,
        "another table's": fresh_table(client, "connect_four").tokens[0],
        "replaced": replaced,
        "host": table.host,
        "player": table.tokens[last],
        **({"referee": table.tokens[0]} if game.refereed else {}),
        **({"door": table.join_link} if game.late_join else {}),
    }


def ask(table, route, token):
    method, path = route.replace("{seat}", "0").split(" ")
    body = AT_A_TABLE[route][1]
    return table.client.request(method, table.path + path, json=body, headers=table.headers(token))


def test_every_route_has_its_rights_stated(tmp_path):
    store = Store(str(tmp_path / "kibitz.db"))
    served = set(routes_of(create_app(store).routes))
    store.close()
    at_a_table = {route.replace(" ", f" {TABLE}") for route in AT_A_TABLE}
    assert served > at_a_table
    assert served - at_a_table - FOR_A_RUNS_OWNER - WITH_THE_KEY - WITH_THE_COOKIE - FOR_ALL == {
        f"SOCKET {TABLE}/socket"
    }


def test_a_key_guards_just_the_routes_that_say_so(tmp_path):
    hosting = Hosting(key="a key for a club", metrics_key="a key for metrics")
    with site(tmp_path / "kibitz.db", hosting) as client:
        for route in sorted(WITH_THE_KEY | FOR_ALL):
            method, path = route.format(game="tactics", table="t", run_id="r", name="n").split(" ")
            status = client.request(method, path, json={}).status_code
            assert (status in (401, 403)) == (route in WITH_THE_KEY), (route, status)


@every_game
def test_a_route_turns_away_all_others_and_changes_nothing(client, game_id):
    table = fresh_table(client, game_id)
    tokens = callers(client, table)
    before = table.look(0)
    for route, (allowed, _) in AT_A_TABLE.items():
        for who in sorted(tokens.keys() - allowed):
            known = who in VIEWERS - {"spectator"} and allowed != {"door"}
            answer = ask(table, route, tokens[who])
            assert answer.status_code == (403 if known else 401), (route, who, answer.text)
            assert answer.json().keys() == {"code", "message"}
    assert table.look(0) == before


@pytest.mark.parametrize(
    "game_id", [g if g == "auction" else pytest.param(g, marks=pytest.mark.long) for g in GAMES]
)
def test_a_route_lets_in_those_whom_it_names(client, game_id):
    table = None
    for route, (allowed, _) in AT_A_TABLE.items():
        for who in sorted(allowed):
            if table is None or route.startswith("POST"):
                table = fresh_table(client, game_id)
                tokens = callers(client, table)
            if who in tokens:
                answer = ask(table, route, tokens[who])
                has_no_cards = route == "GET /face" and answer.status_code == 404
                is_let_in = has_no_cards or answer.status_code in (200, 204, 409, 422)
                assert is_let_in, (route, who, answer.text)
                assert answer.is_success or answer.json()["code"] != "bad_request"


def test_only_a_runs_own_token_stops_or_removes_it(client):
    job = {"game": "connect_four", "bots": ["random"] * 2, "games": 1}
    run, table = client.post("/api/lab/runs", json=job).json(), fresh_table(client, "connect_four")
    for route in sorted(FOR_A_RUNS_OWNER, reverse=True):
        method, path = route.format(run_id=run["id"]).split(" ")
        for token in (None, table.host, table.tokens[0]):
            assert client.request(method, path, headers=table.headers(token)).status_code in (
                401,
                403,
            )
        assert client.request(method, path, headers=table.headers(run["token"])).is_success


@every_game
def test_a_socket_shows_a_token_its_own_view_and_takes_actions_only_from_seats(client, game_id):
    match = Match(client, opening(game_id))
    move = next(match.moves())
    for who, token in callers(client, match).items():
        with Socket(match) as socket:
            socket.send(token=token)
            greeting = socket.receive()
            if who not in VIEWERS:
                assert (greeting["type"], greeting["code"]) == ("refused", "bad_token"), who
                continue
            seat = match.tokens.index(token) if who in SEATS else None
            assert greeting["seat"] == seat
            assert greeting["view"] == match.state.view(-1 if seat is None else seat)
            socket.send(type="ping")
            assert socket.receive() == {"type": "pong"}
            socket.send(type="hello", token=match.tokens[move.seat])
            assert socket.receive()["code"] == "bad_request"
            if seat is None or not match.tried(seat, move.action):
                socket.send(id="a", action=move.action)
                refusal = socket.receive()
                assert refusal["type"] == "refused"
                assert seat is not None or refusal["code"] in ("no_token", "seats_only")
    assert match.look()["seq"] == 0


@pytest.mark.parametrize("game_id", [each for each in GAMES if game_of(each).commands()])
def test_a_referees_commands_are_refused_to_a_player(client, game_id):
    table = fresh_table(client, game_id)
    reserved = [each.name for each in game_of(game_id).commands().commands() if each.referee]
    codes = {table.post("/chat", 1, {"text": f"${name}"}).json()["code"] for name in reserved}
    assert (codes, table.look()["seq"]) == ({"referee_only"}, 0)


def test_tables_are_unlisted_and_their_ids_are_too_long_to_guess(client):
    table = fresh_table(client, "connect_four")
    listings = [route[4:] for route in FOR_ALL if route.startswith("GET") and "{" not in route]
    listings.append("/metrics")
    assert [path for path in listings if table.id in client.get(path).text] == []
    assert client.get("/api/tables").status_code == 405
    assert len(table.id) >= 14
    assert client.get(table.path[:-1]).status_code == 404
