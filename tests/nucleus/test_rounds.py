"""Action points, rounds, and the table as a plain tracker."""

import pytest

from support.nucleus import GM, ONE, TWO, Room, duel


@pytest.fixture
def tracker():
    """No fight and no enemy, and a character who is only a name."""
    room = Room()
    room.send(ONE, "enter", name="Ada")
    return room


@pytest.mark.parametrize(
    ("deed", "fields", "cost"),
    [
        ("rifle", {"target": "Orc", "dice": [10]}, 1),
        ("move", {"rank": 1}, 1),
        ("power", {"target": "Orc", "dice": [10]}, 2),
        ("reload", {"weapon": "pistol"}, 2),
        ("shelter", {}, 2),
    ],
)
def test_n17_costs(deed, fields, cost):
    room = duel({"weapons": ["pistol", "rifle"], "skills": ["power"]})
    room.gm("ammo", fighter="Ada", weapon="pistol", shots=0, magazines=1)
    assert room["Ada"].ap == 4
    room.set("Ada", ap=cost - 1)
    assert room.refused(room.do, "Ada", deed, **fields) == "not_enough_ap"
    room.set("Ada", ap=4)
    room.do("Ada", deed, **fields)
    assert room["Ada"].ap == 4 - cost


def test_n17_nobody_waits_for_a_turn_and_nobody_plays_for_another():
    room = duel()
    room.add("Bo", TWO)
    assert room.state.acting() == [ONE, TWO]
    for name, target in [("Orc", "Bo"), ("Bo", "Orc"), ("Ada", "Orc"), ("Orc", "Ada")]:
        room.do(name, "pistol", target, [10])
    assert room.refused(room.send, TWO, "act", fighter="Ada", do="pass") == "not_yours"


def test_n18_the_gm_is_told_at_three_quarters_and_warned_of_idle_enemies():
    room = duel()
    for name in "BCDEF":
        room.add(name, TWO)
    room.gm("afflict", fighter="F", condition="unconscious")
    room.do("Ada", "move", rank=1)
    room.do("B", "pass")
    room.do("C", "pass")
    assert not room.state.quorum
    room.do("D", "pass")
    assert room.said("quorum") == {"played": 4, "able": 5}
    assert room.said("enemies_idle") == {"count": 1}
    room.do("B", "move", rank=1)
    assert room.told() == ["moved"]
    assert room.refused(room.send, ONE, "next_round") == "gm_only"
    room.gm("next_round")
    assert (room.state.round, room.state.quorum) == (2, False)


def test_n18_between_fights_the_notice_goes_with_those_who_had_played():
    room = duel()
    room.gm("end_fight")
    room.do("Ada", "pass")
    assert room.state.quorum
    room.add("Bo", TWO)
    assert not room.state.quorum


def test_n18_a_bot_gm_is_asked_for_the_next_round_only_when_all_have_finished():
    room = duel()
    room.do("Orc", "pass")
    room.do("Ada", "pistol", "Orc", [10])
    assert room.state.acting() == [ONE]
    room.do("Ada", "pass")
    assert room.state.acting() == [GM]


def test_bot_enemies_keep_pace_with_the_party():
    room = duel()
    room.add("Bo", TWO)
    assert GM not in room.state.acting()
    room.do("Ada", "shelter")
    assert GM in room.state.acting()
    room.do("Orc", "pistol", "Bo", [10])
    assert GM not in room.state.acting()
    room.do("Bo", "move", rank=2)
    room.do("Orc", "pistol", "Bo", [2])
    assert GM not in room.state.acting()
    room.defend("endure", 5)
    assert GM in room.state.acting()


@pytest.mark.parametrize(("spent", "allowance"), [(0, 6), (1, 6), (2, 4), (4, 4)])
def test_n19_more_than_two_left_gives_six(tracker, spent, allowance):
    tracker.mark("Ada", spent)
    tracker.gm("next_round")
    assert tracker["Ada"].ap == allowance
    tracker.gm("next_round")
    assert tracker["Ada"].ap == 6


@pytest.mark.parametrize(
    ("skill", "target", "cooldown"),
    [
        ("burst", "Orc", 4),
        ("piercing", "Orc", 4),
        ("power", "Orc", 4),
        ("aegis", "Ada", 8),
        ("venom", "Orc", 8),
        ("jam", "Orc", 8),
    ],
)
def test_n20_a_skill_recharges_by_other_ap_across_rounds(skill, target, cooldown):
    room = duel({"skills": [skill]})
    room.do("Ada", skill, target, [10])
    for left in range(cooldown, 0, -1):
        room.gm("next_round")
        assert room.refused(room.do, "Ada", skill, target) == "recharging"
        assert room.refusal.details["count"] == left
        room.do("Ada", "pistol", "Orc", [10])
    assert room.said("recharged")["what"] == skill
    room.do("Ada", skill, target, [10])


def test_n21_a_support_lasts_for_four_of_its_targets_ap():
    room = duel()
    room.add("Bo", TWO, skills=["spotter"])
    room.do("Bo", "spotter", "Ada", [3])
    room.do("Bo", "shelter")
    room.gm("next_round")
    room.mark("Bo", 4)
    results = []
    for _ in range(5):
        room.do("Ada", "pistol", "Orc", [10])
        results.append(room.said("attacked")["result"])
    assert results == [7, 7, 7, 7, 10]


def test_n22_reloading_takes_a_magazine_and_an_empty_weapon():
    room = duel()
    assert room["Ada"].arms[0].shots == 8
    room.gm("ammo", fighter="Ada", weapon="pistol", shots=1, magazines=1)
    assert room.refused(room.do, "Ada", "reload", weapon="pistol") == "not_empty"
    room.do("Ada", "pistol", "Orc", [10])
    assert room.refused(room.do, "Ada", "pistol", "Orc") == "empty"
    room.do("Ada", "reload", weapon="pistol")
    assert (room["Ada"].arms[0].shots, room["Ada"].arms[0].magazines) == (8, 0)
    room.gm("ammo", fighter="Ada", weapon="pistol", shots=0, magazines=0)
    assert room.refused(room.do, "Ada", "reload", weapon="pistol") == "no_magazine"


def test_n24_a_reset_goes_back_to_round_one_and_keeps_cooldowns(tracker):
    tracker.send(ONE, "cooldown", fighter="Ada", length="long", name="Nova")
    tracker.gm("next_round")
    assert tracker.refused(tracker.send, ONE, "reset") == "gm_only"
    tracker.gm("reset")
    assert (tracker.state.round, tracker["Ada"].ap) == (1, 4)
    assert tracker["Ada"].cooldowns == {"Nova": 8}


def test_n25_markers_spend_ap_and_overspending_is_refused(tracker):
    tracker.mark("Ada", 1)
    tracker.mark("Ada", 2)
    assert tracker.said("marked")["ap"] == 1
    assert tracker.refused(tracker.mark, "Ada", 2) == "not_enough_ap"
    assert tracker.refusal.details["count"] == 1
    assert tracker.state.result is None


def test_n25_a_marker_first_matches_this_rounds_actions():
    room = duel()
    room.do("Ada", "pistol", "Orc", [10])
    room.mark("Ada", 1)
    assert (room.told(), room["Ada"].ap) == (["matched"], 3)
    room.do("Ada", "pistol", "Orc", [10])
    room.mark("Ada", 2)
    assert room["Ada"].ap == 1
    room.do("Ada", "pistol", "Orc", [10])
    room.gm("next_round")
    room.mark("Ada", 1)
    assert room["Ada"].ap == 3


@pytest.mark.parametrize(("length", "points"), [("short", 4), ("long", 8)])
def test_n26_a_named_cooldown_counts_marked_ap(tracker, length, points):
    tracker.send(ONE, "cooldown", fighter="Ada", length=length, name="Nova")
    for _ in range(points // 2):
        assert "Nova" in tracker["Ada"].cooldowns
        tracker.gm("next_round")
        tracker.mark("Ada", 2)
    assert tracker.said("recharged_named")["what"] == "Nova"


def test_n26_a_cooldown_named_after_a_skill_holds_it_back():
    room = duel({"skills": ["power"]})
    room.send(ONE, "cooldown", fighter="Ada", length="short", name="PSI LANCE")
    assert room.refused(room.do, "Ada", "power", "Orc") == "recharging"


def test_n26_in_a_fight_only_the_gm_can_shorten_a_skills_cooldown():
    room = duel({"skills": ["venom"]})
    room.do("Ada", "venom", "Orc", [10])
    short = {"fighter": "Ada", "length": "short", "name": "venom"}
    assert room.refused(room.send, ONE, "cooldown", **short) == "recharging"
    room.gm("cooldown", **short)
    assert room["Ada"].cooldowns == {"venom": 4}


def test_n26_a_seat_reloads_for_another_of_its_characters_with_no_fight(tracker):
    tracker.add("Bo", ONE)
    tracker.send(ONE, "ammo", fighter="Bo", weapon="pistol", shots=0, magazines=3)
    tracker.do("Bo", "reload", weapon="pistol")
    assert (tracker["Ada"].ap, tracker["Bo"].ap, tracker["Bo"].arms[0].magazines) == (4, 2, 2)
