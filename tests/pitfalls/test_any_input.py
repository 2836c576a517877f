"""Whatever is sent to a route, the socket or the chat is answered, and never with a failure."""

import json
import random
import re

import pytest
import requests
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode

from kibitz.chat.discord import markup
from kibitz.chat.table_commands import TABLE_COMMANDS
from pitfalls.matches import (
    GAMES,
    WITHOUT_DICE,
    Match,
    able_to_act,
    answer_to,
    before_a_roll,
    every_game,
    fresh_table,
    game_of,
    opening,
)
from support.server import Socket

pytestmark = pytest.mark.slow
MOST_REPLY = 300_000
ODD_TEXT = st.text(max_size=30) | st.sampled_from(
    ["", " ", "\0", "{name}", "{0:seat}", "<b>", "%s", "'; --", "²", "٣", "\u202e", "x" * 300]
)
ODD_NUMBER = st.integers(-3, 30) | st.sampled_from([2**31, 2**53, 2**63, -(2**63), 2**64 - 1])
WILD = ODD_TEXT | ODD_NUMBER | st.lists(ODD_NUMBER | ODD_TEXT, max_size=3)
JSON = st.recursive(
    st.none() | st.booleans() | ODD_NUMBER | st.floats() | ODD_TEXT,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(ODD_TEXT, inner, max_size=3),
    max_leaves=5,
)
DICE = ["2d6", "0d0", "d20", "999999d999999", "1d6+" * 40 + "1", "9" * 200, "1e9", "4 5 6", "+2"]


def counts(few, many):
    return pytest.mark.parametrize("count", [few, pytest.param(many, marks=pytest.mark.long)])


def examples(count):
    """The table moves on between examples, so a failure is reported as it came, unshrunk."""
    return settings(
        max_examples=count, phases=[Phase.generate], suppress_health_check=list(HealthCheck)
    )


def under_way(client, game_id):
    return Match(client, opening(game_id) if game_id in WITHOUT_DICE else before_a_roll(game_id)[0])


def is_clean(answer):
    """An answer that fits, or a refusal with a code and a message."""
    if answer.status_code >= 500 or len(answer.content) > MOST_REPLY:
        return False
    return answer.is_success or {"code", "message"} <= answer.json().keys()


def operations(client):
    """Each of the API's, and for each calculator one that takes its own input."""
    described = client.get("/openapi.json").json()
    calculate = described["paths"]["/api/calc/{name}"]["post"]
    for game in client.get("/api/games").json():
        for name, calculator in game["calculators"].items():
            schema = json.dumps(calculator["input"]).replace("#/$defs/", "#/components/schemas/")
            schema = json.loads(schema)
            described["components"]["schemas"] |= schema.pop("$defs", {})
            body = {"required": True, "content": {"application/json": {"schema": schema}}}
            described["paths"][f"/api/calc/{name}"] = {
                "post": {"requestBody": body, "responses": calculate["responses"]}
            }
    return [each.ok() for each in schemathesis.openapi.from_dict(described).get_all_operations()]


def made_real(client, case, chance, tables):
    """Give a generated request a real table, token and game, so that it gets to the rules."""
    token, game_id = None, chance.choice(GAMES)
    if "table_id" in case.path_parameters:
        table = tables[game_id] = tables.get(game_id) or fresh_table(client, game_id)
        case.path_parameters["table_id"] = table.id
        token = chance.choice([*table.tokens, table.host, table.join_link])
        if "/seats" in case.path or "/door" in case.path:
            token = table.host
        elif "/join" in case.path:
            token = table.join_link or token
        if "seat" in case.path_parameters and chance.random() < 0.7:
            case.path_parameters["seat"] = chance.randrange(3)
        if case.path.endswith(("/claim", "/sit", "/{seat}", "/door")):
            del tables[game_id]
    if "game" in case.path_parameters:
        case.path_parameters["game"] = game_id
    if case.path == "/api/tables" and isinstance(case.body, dict):
        case.body |= {"game": game_id, "seats": ["human"] * chance.choice([2, 3])}
        if isinstance(options := case.body.get("options"), dict):
            case.body["options"] = dict(
                zip(game_of(game_id).settings, options.values(), strict=False)
            )
    return {"Authorization": f"Bearer {token}"} if token else {}


def answers_to(client, operation, count):
    chance, tables, answers = random.Random(operation.label), {}, []
    modes = GenerationMode if operation.body or operation.query else [GenerationMode.POSITIVE]

    @examples(count)
    @given(st.one_of([operation.as_strategy(mode) for mode in modes]))
    def send(case):
        case.headers.clear()
        headers = made_real(client, case, chance, tables)
        request = case.as_transport_kwargs(str(client.base_url), headers)
        answers.append(session.request(**request, timeout=60))

    with requests.Session() as session:
        session.trust_env = False
        send()
    return answers


@counts(3, 50)
def test_no_request_that_the_description_allows_or_forbids_fails(client, count):
    failed, unreached = [], []
    for operation in operations(client):
        if operation.path.endswith("/rehearsal"):
            continue  # it takes no input, and plays whole fights
        answers = answers_to(client, operation, count)
        failed += [
            (each.url, each.request.body, each.status_code, each.text[:200])
            for each in answers
            if each.status_code >= 500 or not (each.ok or '"code"' in each.text)
        ]
        if "{table_id}" in operation.path and all(a.status_code in (401, 404) for a in answers):
            unreached.append(operation.label)
    assert failed == []
    assert len(unreached) <= (2 if count < 10 else 0), unreached


def nearly_legal(match, seat, chance, text, wild):
    """An action built from the server's own questions, with now and then a wild answer."""
    action = {}
    while True:
        answer = match.post("/choices", seat, {"action": action})
        assert is_clean(answer), (action, answer.text[:300])
        if "field" not in (question := answer.json()):
            return action
        if question["kind"] == "text":
            value = text
        elif chance.random() < 0.1:
            value = wild
        elif question["kind"] == "number" and chance.random() < 0.5:
            value = chance.choice([question["low"], question["high"]])
        else:
            value = answer_to(question, chance)
        action = action | {question["field"]: value}


def replies_to(match, who, *messages):
    """All but the updates. A ping goes last, so a message that hangs the socket fails the test."""
    with Socket(match) as socket:
        socket.send(token=who, scene="details", seq=2**31)
        assert socket.receive()["type"] == "update"
        for message in messages:
            socket.raw.send(message)
        socket.send(type="ping")
        replies = []
        while (reply := socket.receive())["type"] != "pong":
            replies += [] if reply["type"] == "update" else [reply]
        return replies


@every_game
@counts(6, 120)
def test_a_socket_answers_each_message_and_goes_on(client, game_id, count):
    chance, taken = random.Random(0), []
    match = under_way(client, game_id)

    @examples(count)
    @given(ODD_TEXT, WILD, JSON, st.binary(max_size=20))
    def send(text, wild, anything, noise):
        nonlocal match
        seen = match.look()
        people = [seat for seat in seen["acting"] if seat < len(match.tokens)]
        if not people:
            match = under_way(client, game_id)
            people = able_to_act(match.state)
        seat = chance.choice(people + [0] * game_of(game_id).refereed)
        action = nearly_legal(match, seat, chance, text, wild)
        messages = [
            noise,
            json.dumps(anything),
            json.dumps({"id": anything, "action": anything}),
            json.dumps({"id": f"m{chance.random()}", "action": action}),
        ]
        replies = replies_to(match, match.tokens[seat], *messages)
        assert len(replies) == len(messages)
        assert [r for r in replies if r.get("code") in ("rules_failed", "storage_failed")] == [], (
            action
        )
        taken.append(replies[-1]["type"] == "ack")
        assert is_clean(match.get("?scene=details", seat)), action

    send()
    assert any(taken)


@counts(15, 300)
def test_a_socket_answers_any_greeting(client, count):
    table = fresh_table(client, "connect_four")

    @examples(count)
    @given(JSON | st.dictionaries(st.sampled_from(["type", "token", "seq", "note", "scene"]), JSON))
    def greet(hello):
        with Socket(table) as socket:
            socket.raw.send(json.dumps(hello))
            assert socket.receive()["type"] in ("update", "refused")

    greet()


@pytest.mark.parametrize("game_id", [each for each in GAMES if game_of(each).commands()])
@counts(80, 1200)
def test_any_line_in_the_chat_is_answered_briefly(client, game_id, count):
    commands, chance, done = game_of(game_id).commands(), random.Random(0), []
    menu = [each for each in (*commands.commands(), *TABLE_COMMANDS) if each.name != "finish"]
    match = under_way(client, game_id)
    words = sorted(set(re.findall(r'"([\w ]{2,20})"', match.get("", 0).text)))
    word = st.sampled_from(words) | st.sampled_from([*DICE, *commands.markers, ",", ";", "@", '"'])
    word |= ODD_NUMBER.map(str) | ODD_TEXT

    @examples(count)
    @given(st.lists(word, max_size=5), st.sampled_from(["en", "fr"]))
    def say(arguments, language):
        nonlocal match
        if len(done) % 100 == 99:
            match = under_way(client, game_id)
        command = chance.choice(menu)
        names = [f"{each.name}=" for each in command.parameters] + [""] * 6
        text = " ".join([f"${command.name}", *(chance.choice(names) + each for each in arguments)])
        headers = match.headers(0 if command.referee else chance.randrange(3))
        answer = client.post(
            f"{match.path}/chat",
            json={"text": text},
            headers=headers | {"accept-language": language},
        )
        assert is_clean(answer), (text, answer.text[:300])
        assert len(answer.text) < markup.MOST_MESSAGES * markup.MESSAGE, text
        done.append(answer.is_success)

    say()
    assert 0 < sum(done) < len(done)
