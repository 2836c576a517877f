"""Through the routes: acting at once, undoing, the bot, and rehearsals."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from support.nucleus import sheet
from support.server import Table, eventually


def hosted(client, players):
    """An open table in a fight. Nobody misses, and the enemy, whose id is 1, cannot fall."""
    table = Table(client, "nucleus", ["human"] * (1 + players), {"encounter": "none"})
    table.act(0, {"type": "create", "side": "enemy", "hp": 999} | sheet("Orc", precision=10))
    for seat in range(1, players + 1):
        table.act(seat, {"type": "create", "side": "party"} | sheet(f"P{seat}", precision=10))
    table.act(0, {"type": "begin"})
    return table


def shot(fighter, target):
    return {"type": "act", "fighter": fighter, "do": "pistol", "target": target}


def test_simultaneous_actions_each_apply_once(client):
    table = hosted(client, 4)
    table.act(0, {"type": "stance", "fighter": 1, "stance": "ask"})
    before = table.look()["seq"]
    sent = [
        (seat, shot(seat + 1, 1 if seat else 2), f"shot-{number}")
        for seat in range(5)
        for number in range(3)
    ]
    with ThreadPoolExecutor(10) as pool:
        places = list(pool.map(lambda each: table.act(*each), sent * 2))
    assert places[:15] == places[15:]
    assert sorted(places[:15]) == list(range(before + 1, before + 16))
    view = table.look()["view"]
    assert [(each["ap"], each["arms"][0]["shots"]) for each in view["fighters"]] == [(1, 5)] * 5
    assert len({attack["id"] for attack in view["attacks"]}) == 15


def test_a_player_and_the_gm_cannot_both_answer_one_attack(client):
    table = hosted(client, 1)
    table.act(0, shot(1, 2))
    defence = {"type": "defend", "attack": 3, "defence": "endure"}
    with ThreadPoolExecutor(2) as pool:
        answers = pool.map(lambda seat: table.try_act(seat, defence).status_code, [0, 1])
    assert sorted(answers) == [200, 409]


def test_an_undone_attacks_id_is_not_used_again(client):
    table = hosted(client, 1)
    table.act(0, shot(1, 2))
    [undone] = table.look()["view"]["attacks"]
    table.post("/undo", 0).raise_for_status()
    table.act(0, shot(1, 2))
    stale = table.try_act(1, {"type": "defend", "attack": undone["id"], "defence": "endure"})
    assert (stale.status_code, stale.json()["code"]) == (409, "settled")


def test_a_player_cannot_take_back_a_real_die(client):
    table = hosted(client, 1)
    table.act(0, {"type": "allow_dice", "allowed": True})
    table.act(0, {"type": "stance", "fighter": 1, "stance": "ask"})
    table.act(1, shot(2, 1) | {"type": "real_die", "face": 5, "then": "act"})
    assert table.post("/undo", 1).json()["code"] == "cannot_undo"


def test_n24_a_reset_can_be_undone(client):
    table = hosted(client, 1)
    table.act(0, {"type": "next_round"})
    before = table.look()["view"]
    table.act(0, {"type": "reset"})
    assert table.look()["view"]["round"] == 1
    table.post("/undo", 0).raise_for_status()
    assert table.look()["view"] == before


@pytest.mark.slow
def test_the_bot_runs_the_enemies_but_leaves_the_round_to_the_gm(server):
    table = hosted(server.client, 1)
    table.act(1, {"type": "stance", "fighter": 2, "stance": "endure"})
    table.act(0, {"type": "set", "fighter": 2, "what": "max_hp", "value": 999})
    table.act(0, {"type": "set", "fighter": 2, "what": "hp", "value": 999})
    table.act(0, {"type": "delegate", "bot": True})
    table.act(1, {"type": "act", "fighter": 2, "do": "pass"})
    eventually(lambda: table.look()["acting"] == [0])
    view = table.look()["view"]
    assert (view["round"], view["fighters"][0]["ap"]) == (1, 0)
