"""The GM's tools, secrets, and a table that lasts."""

import pytest

from kibitz.engine import SPECTATOR, Log, Refusal, SeededChance, next_question, play
from kibitz.engine.questions import read_action
from kibitz.kit import check_game
from kibitz.library import open_game
from kibitz.library.messages import Messages
from support.nucleus import BOT, GM, ONE, TWO, Room, duel, sheet


def test_characters_carry_their_wounds_to_the_next_fight():
    room = duel()
    room.set("Ada", hp=40)
    room.do("Ada", "pistol", "Orc", [10])
    room.set("Orc", hp=0)
    assert (room.state.outcome, room.state.result) == ("victory", None)
    assert room.refused(room.gm, "begin") == "needs_both_sides"
    room.gm("stage", encounter="scrapyard")
    room.gm("begin")
    ada = room["Ada"]
    assert (ada.hp, ada.ap, ada.rank, ada.arms[0].shots) == (40, 4, 3, 7)
    assert [each.name for each in room.state.fighters][1:3] == ["Scavenger", "Scavenger 2"]
    room.gm("end_fight")
    room.gm("rest")
    assert (ada.hp, ada.arms[0].shots) == (100, 8)
    room.gm("close")
    assert room.state.result.ending == "closed"


@pytest.mark.parametrize(
    ("loser", "ending", "payoffs"), [("Orc", "victory", [0, 1, 1, 0]), ("Ada", "defeat", [0] * 4)]
)
def test_a_one_off_fight_is_won_or_lost_together(loser, ending, payoffs):
    room = duel()
    room.state = room.state.rehearsal()
    room.set(loser, hp=0)
    assert (room.state.result.ending, room.state.result.payoffs) == (ending, payoffs)
    assert room.state.metrics() == {"rounds": 1, "fell/Ada": loser == "Ada"}


def test_a_one_off_fight_has_a_last_round():
    room = Room(encounter="core")
    for _ in range(30):
        room.gm("next_round")
    assert room.state.result.ending == "limit"


def test_a_latecomer_takes_over_from_someone_who_left():
    room = duel()
    room.state.resign(ONE, SeededChance(0), Log())
    room.state.join(SeededChance(0), Log())
    room.send(4, "take", fighter="Ada")
    assert (room["Ada"].seat, room.state.acting()) == (4, [4])


def test_the_enemies_go_to_the_bot_and_come_back():
    room = duel()
    room.do("Ada", "pass")
    room.gm("delegate", bot=True)
    room.gm("spawn", enemy="drone")
    assert (room.state.acting(), room["Drone"].seat) == ([BOT], BOT)
    room.gm("delegate", bot=False)
    assert room.state.acting() == [GM]


def test_edits_are_logged_and_are_the_gms_alone():
    room = duel()
    room.set("Ada", precision=9)
    assert room.said("edited", TWO).items() >= {"what": "precision", "was": 5, "value": 9}.items()
    assert room.refused(room.set, "Ada", hp=101) == "out_of_range"
    assert room.refused(room.send, ONE, "set", fighter="Ada", what="ap", value=6) == "gm_only"
    assert room.refused(room.send, ONE, "rewrite", fighter="Ada", **sheet("Ada")) == "ask_the_gm"
    room.gm("modifier", fighter="Ada", name="Smoke", affects="attack", amount=2, lasts=0)
    room.mark("Ada", 3)
    assert room.result("Ada", "pistol", "Orc") == 7
    room.gm("lift", fighter="Ada", what="Smoke")
    assert room.result("Ada", "pistol", "Orc") == 5


def test_the_gm_can_take_back_a_turn_and_the_opponents_that_it_took_on():
    room = duel({"level": 1})
    room.add("Imp", GM)
    room.do("Ada", "pistol", "Orc", [10])
    assert room.refused(room.do, "Ada", "pistol", "Imp") == "too_many_targets"
    room.set("Ada", ap=4, spent=0, opponents=0)
    assert not room["Ada"].has_played()
    room.mark("Ada", 1)
    assert room["Ada"].ap == 3
    room.do("Ada", "pistol", "Imp", [10])


def test_the_gm_can_start_and_end_a_duel():
    room = duel()
    assert room.refused(room.set, "Ada", duel=1) == "out_of_range"
    room.set("Ada", rank=1, duel=1)
    assert room.result("Orc", "pistol", "Ada") == 4
    room.set("Ada", duel=0)
    assert room.said("edited")["was"] == 1
    assert room.result("Orc", "pistol", "Ada") == 5


def test_the_gm_can_change_how_long_anything_lasts():
    room = duel({"skills": ["venom"]})
    assert room.refused(room.gm, "duration") == "nothing_to_lift"
    room.do("Ada", "venom", "Orc", [10])
    room.gm("afflict", fighter="Ada", condition="terror")
    room.gm("modifier", fighter="Ada", name="Smoke", affects="attack", amount=2, lasts=0)
    for what in ("venom", "terror", "Smoke"):
        room.gm("duration", fighter="Ada", what=what, value=1)
    assert room.said("retimed_named", TWO).items() >= {"what": "Smoke", "value": 1}.items()
    room.mark("Ada", 3)
    room.gm("next_round")
    assert (room["Ada"].cooldowns, room["Ada"].ailments, room["Ada"].effects) == ({}, [], [])


@pytest.mark.parametrize("loser", ["Ada", "Orc"])
def test_a_modifier_with_no_end_outlasts_a_fall_a_fight_and_a_rest(loser):
    room = duel()
    for name, lasts in [("Limp", 0), ("Smoke", 4)]:
        room.gm("modifier", fighter="Ada", name=name, affects="rolls", amount=1, lasts=lasts)
    room.set(loser, hp=0)
    room.gm("rest")
    assert [each.source for each in room["Ada"].effects] == ["Limp"]


def test_a_call_on_a_fallen_enemy_leaves_with_it_when_the_fight_ends():
    room = duel()
    room.add("Imp", GM)
    room.set("Imp", hp=0)
    room.gm("call", fighter="Imp", stat="karma", modifier=0, hidden=False)
    room.set("Orc", hp=0)
    assert room.details(ONE)["calls"] == {}


def test_removing_someone_drops_the_attacks_by_them_and_on_them():
    room = duel()
    room.add("Imp", GM)
    room.do("Orc", "pistol", "Ada", [2])
    room.do("Ada", "pistol", "Orc", [2])
    room.do("Imp", "pistol", "Ada", [2])
    room.gm("remove", fighter="Orc")
    [left] = room.state.attacks
    room.gm("cancel", pending=left.id)
    assert room.state.attacks == []


@pytest.mark.parametrize(("name", "code"), [(" \n", "blank_name"), ("ADA ", "name_taken")])
def test_names_are_distinct_and_not_blank(name, code):
    room = duel()
    assert room.refused(room.send, TWO, "enter", name=name) == code


def test_a_side_has_a_limit():
    room = Room()
    for _ in range(20):
        room.gm("spawn", enemy="drone")
    assert room.refused(room.gm, "stage", encounter="core") == "side_full"


def test_a_real_die_needs_leave_and_is_marked():
    room = duel()
    shot = {"face": 2, "then": "act", "fighter": "Ada", "do": "pistol", "target": "Orc"}
    assert room.refused(room.send, ONE, "real_die", **shot) == "no_real_dice"
    room.gm("allow_dice", allowed=True)
    room.gm("stance", fighter="Orc", stance="endure")
    room.send(ONE, "real_die", dice=[9], **shot)
    assert room.told(TWO)[:4] == ["real_die", "attacked", "endure", "hit"]
    assert (room.said("attacked")["die"], room.said("endure")["die"]) == (2, 9)


def perceived(room, viewer):
    events = [(each.key, each.args) for each in room.heard(viewer)]
    return room.state.view(viewer), room.details(viewer), events


@pytest.mark.parametrize("viewer", [ONE, SPECTATOR])
def test_hidden_stats_reach_no_view_event_or_odds(viewer):
    """Both enemies get the same results and take the same damage, by different dice."""
    seen = []
    for foe, attack, defence in [
        ({"endurance": 2}, 3, 8),
        ({"endurance": 6, "agility": 9, "implants": ["precision", "endurance"]}, 4, 10),
    ]:
        room = duel(foe=foe, hidden_stats=True)
        seen.append([perceived(room, viewer)])
        room.do("Orc", "pistol", "Ada", [attack])
        seen[-1].append(perceived(room, viewer))
        room.do("Ada", "pistol", "Orc", [3])
        seen[-1].append(perceived(room, viewer))
        room.gm("defend", attack=room.state.attacks[1].id, defence="endure", dice=[defence])
        seen[-1].append(perceived(room, viewer))
        assert room.said("hit")["formula"].endswith("= 19")
        room.set("Orc", agility=defence)
        seen[-1].append(perceived(room, viewer))
    assert seen[0] == seen[1]
    room.gm("hide", fighter="Orc", hidden=False)
    assert room.state.view(viewer)["fighters"][1]["body"]["stats"]["endurance"] == 6


def test_a_secret_roll_is_announced_but_not_shown():
    room = duel()
    room.gm("secret_roll", fighter="Ada", stat="karma", modifier=1, dice=[7])
    assert [(each.key, each.args) for each in room.heard(ONE)] == [("secret_roll", {})]
    assert room.said("rolled_secretly")["result"] == 8


@pytest.mark.parametrize("hidden", [False, True])
def test_a_called_roll_may_hide_its_difficulty_and_odds(hidden):
    room = duel()
    room.gm("call", fighter="Ada", stat="karma", modifier=2, hidden=hidden)
    [call] = room.state.view(ONE)["calls"]
    answer = read_action(room.state, ONE, {"type": "answer", "call": call["id"]})
    assert call["modifier"] == (None if hidden else 2)
    assert len(room.state.forecast(ONE, answer)) == (not hidden)
    [odds] = room.details(ONE)["calls"].values()
    assert odds is None if hidden else odds["chance"] == 0.3
    room.send(ONE, "answer", call=call["id"], dice=[4])
    [told] = room.heard(ONE)
    assert (told.args["grade"], "result" in told.args) == ("failure", not hidden)


def test_the_harness_with_secrets_at_an_open_table():
    options = {"encounter": "none", "hidden_stats": True, "real_dice": True, "dodge": "half"}
    assert check_game(open_game("nucleus", options), seats=3, matches=1).checked > 30


def any_action(state, seat, chance):
    action = {}
    while question := next_question(state, seat, action):
        match question["kind"]:
            case "one":
                answer = chance.pick([each for each in question["options"] if each != "close"])
            case "some":
                answer = question["options"][: chance.between(question["least"], question["most"])]
            case "number":
                answer = chance.between(question["low"], question["high"])
            case _:
                answer = chance.pick(["burst", "poison", f"Name {chance.below(99)}"])
        action[question["field"]] = answer
    return action


@pytest.mark.parametrize("seed", range(3))
def test_no_run_of_edits_leaves_the_table_stuck_or_speechless(seed):
    room, chance = duel(real_dice=True), SeededChance(seed)
    state, words, taken = room.state, Messages(room.game).texts, set()
    for _ in range(300):
        seat, log = chance.pick([GM, GM, ONE, TWO]), Log()
        try:
            action = any_action(state, seat, chance)
        except Refusal as refusal:
            if refusal.code not in ("name_taken", "side_full", "too_many", "recharging"):
                raise
            continue
        play(state, seat, action, chance, log)
        taken.add(action["type"])
        assert {f"event.{each.key}" for each in log.events} <= words.keys()
        assert all(0 <= each.hp <= each.max_hp and each.ap >= 0 for each in state.fighters)
        if state.result:
            state = room.state = duel(real_dice=True).state
        assert state.acting()
        assert len(room.details(ONE)["fighters"]) == len(state.fighters)
    assert len(taken) > 25
