"""Any dice, in every table's chat and on Discord."""

import json
import re

import pytest

from chat.guild import SITE, on_discord
from kibitz.library import find_game, game_ids
from kibitz.tables.archive.format import read_match
from kibitz.tables.archive.retrace import retrace
from kibitz.tables.archive.seeds import MismatchError, check_dice
from kibitz.tables.visit import Visit, create_table
from support.server import Socket, Table


def say(table, seat, text, **more):
    answer = table.post("/chat", seat, {"text": text, **more})
    return answer.json() if answer.content else None


def heard(table, seat=None):
    with Socket(table) as socket:
        socket.send(token=None if seat is None else table.tokens[seat])
        return socket.receive()


def rolls(table, seat=None):
    events = [event for entry in heard(table, seat)["entries"] for event in entry["events"]]
    return [event["args"] for event in events if "total" in event["args"]]


@pytest.mark.parametrize("game", game_ids())
def test_every_table_rolls_once_for_each_line_and_the_match_stays_as_it_was(client, game):
    table = Table(client, game, ["human"] * max(2, find_game(game).min_seats))
    before = table.look(1)
    for text in ("$r 1d4 + 50 # Luck", "$roll 1d4+50 Luck", "/r 1d4+50 Luck", "!roll 1d4+50 Luck"):
        for _ in range(2):
            assert say(table, 1, text, id=text) is None
    assert [(51 <= int(each["total"]) <= 54, each["title"]) for each in rolls(table)] == [
        (True, "Luck")
    ] * 4
    after = table.look(1)
    assert (after["view"], after["head"]) == (before["view"], before["head"])
    assert table.get("/luck").json()["seats"][-1]["rolls"] == 4


def test_a_roll_makes_no_move_stale_and_takes_away_no_undo(client):
    table = Table(client, "connect_four")
    say(table, 1, "$r d6")
    table.post("/actions", 0, {"id": "a", "action": {"column": 1}, "seen": 0}).raise_for_status()
    say(table, 1, "$r d6")
    table.post("/undo", 0, {"seen": 2}).raise_for_status()
    assert say(table, 0, "$uper, it costs $5") is None
    assert heard(table)["notes"][-1]["args"]["text"] == "$uper, it costs $5"


def test_rolls_are_checked_against_the_seed_and_a_changed_total_is_found(client):
    table = Table(client, "connect_four")
    say(table, 0, "$r 4d6!kh3 + k10")
    say(table, 1, "$r d20 secret")
    table.post("/resign", 0)
    say(table, 0, "$r d1 Who goes first")
    assert heard(table)["notes"][-1]["args"]["total"] == "1"
    file = table.get("/export").json()
    match = read_match(json.dumps(file).encode())
    assert (match.version, check_dice(match)[0].draws >= 6) == (3, True)
    retrace(match, word_for_word=True)
    assert client.post("/api/imports", json=file).status_code == 200
    file["entries"][1]["events"][0]["args"]["total"] = "999"
    with pytest.raises(MismatchError, match="Entry 1"):
        retrace(read_match(json.dumps(file).encode()), word_for_word=True)


def test_a_secret_roll_reaches_only_its_roller_and_the_game_master(client):
    table = Table(client, "szilank", ["human"] * 3)
    say(table, 1, "$r d1 + 76 Sneak secret")
    assert say(table, 0, "/r d20 secret Perception")["code"] == "flag_or_text"
    say(table, 0, "/gmroll d20")
    assert rolls(table, 1)[0]["total"] == "77"
    assert [len(rolls(table, seat)) for seat in (0, 1, 2, None)] == [2, 1, 0, 0]
    assert "Sneak" not in json.dumps([heard(table, 2), table.get("/export", 2).json()])
    assert table.get("/luck", 2).json()["seats"] == []
    say(table, 1, '$r d6 "Keep it secret"')
    say(table, 1, "$r d100 Spot Hidden")
    assert [each["title"] for each in rolls(table)] == ["Keep it secret", "Spot Hidden"]
    assert say(table, 1, "$r d100 spot hidden")["code"] == "flag_or_text"


def test_saved_rolls_are_each_persons_own(client):
    table = Table(client, "tactics")
    assert say(table, 0, "$save Épée = d1 + 4") == {"answers": ["Saved: $r Épée rolls d1 + 4."]}
    say(table, 0, "$r epee * 2")
    assert [(each["total"], each["title"]) for each in rolls(table)] == [("10", "epee")]
    assert "“epee” is neither dice nor" in say(table, 1, "$r epee")["message"]
    assert "“sneak attack” cannot name" in say(table, 1, "$save sneak attack 3d6")["message"]
    say(table, 1, "$save hit d6")
    assert "no longer d6" in say(table, 1, "$save hit d8")["answers"][0]
    assert say(table, 0, "$save d20 d6")["code"] == "bad_roll_name"
    assert "Épée: d1 + 4" in say(table, 0, "$rolls")["answers"][0]
    say(table, 0, "$forget EPEE")
    assert table.get("/rolls", 0).json() == {}
    assert "2d6: 7 on average" in say(table, 0, "$calc dice 2d6, d12 + 1")["answers"][0]


@on_discord
async def test_anybody_rolls_in_any_channel_and_takes_no_seat_by_it(world):
    assert await world.say(world.ana, "$r 2d1 + 3 @everyone") == (
        "Ana rolled 5 for “@\u200beveryone”: 2d1 [1, 1] + 3"
    )
    await world.ana.edit(world.sent, "$r 2d1 + 4")
    assert "200 dice" in await world.say(world.ana, "$r 9999d6")
    await world.say(world.ana, "$save hit d1+9")
    elsewhere = world.guild.create_text_channel("tavern")
    assert "Ana rolled 10" in await world.slash(
        world.ana, "kibitz roll_dice", elsewhere, notation="hit"
    )
    assert "rolled 10" in await world.slash(world.ana, "kibitz roll_dice", notation="hit secret")
    assert "rolled 10" not in world.seen_by(world.bo)
    table = await world.table()
    assert (table.seq, table.state.players()) == (2, [])
    await world.say(world.gm, "$scene")
    assert "d6: 3.5 on average" in await world.slash(world.bo, "calc dice", roll="d6")


@on_discord
async def test_any_games_table_pings_whoever_is_to_move_with_a_link(world):
    made = await create_table(world.hall, "connect_four", ["human"] * 2, {}, turn_seconds=86_400)
    live, page = await world.hall.find(made["id"]), f"{SITE}/t/{made['id']}"
    tokens = [seat["token"] for seat in made["seats"]]

    async def after_move(seat):
        before = world.latest()
        await Visit(world.hall, live, tokens[seat]).act(f"m{live.table.seq}", {"column": 1 + seat})
        await world.tick()
        return [post.content for post in world.posts(after=before)]

    shown = await world.slash(world.ana, "kibitz attach", link=f"{page}#device={tokens[0]}")
    assert f"<@{world.ana.id}>: your move in Connect Four. <{page}>" in shown
    [call] = await after_move(0)
    assert call.startswith("Player 2: your move")
    await world.slash(world.bo, "kibitz attach", link=f"{page}#device={tokens[1]}")
    await world.restart()
    live = await world.hall.find(made["id"])
    for seat, who in ((1, world.ana), (0, world.bo)):
        [call] = await after_move(seat)
        assert re.fullmatch(rf"<@{who.id}>: your move .* <{page}> ⏳ <t:\d+:R>", call)
    assert "Ana rolled 1" in (said := await world.say(world.ana, "$r d1"))
    assert "your move" not in said
    assert f"<@{world.bo.id}>: your move" in await world.say(world.ana, "$nudge")
    assert "no longer" not in await world.say(world.gm, "$close")
    assert "To move: Bo" in await world.say(world.gm, "$status")


@on_discord
async def test_a_game_master_is_pinged_when_the_table_comes_to_wait_on_them(world):
    made = await create_table(world.hall, "szilank", ["human"] * 2, {})
    tokens = [seat["token"] for seat in made["seats"]]
    await world.slash(world.gm, "kibitz attach", link=f"{SITE}/t/{made['id']}#device={tokens[0]}")
    await world.slash(world.ana, "kibitz attach", link=f"{SITE}/t/{made['id']}#device={tokens[1]}")
    await world.say(world.ana, "$character Zita Stealth 6")
    assert "your move" not in await world.say(world.gm, "$check stealth 9 Zita")  # it has a prompt
    assert f"<@{world.gm.id}>: your move" in await world.say(world.ana, "$roll")
