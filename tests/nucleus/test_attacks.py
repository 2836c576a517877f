"""Rolls, pending attacks, ripostes, skills and conditions."""

import pytest

from support.nucleus import GM, ONE, TWO, Room, duel, sheet


def test_n1_a_character_has_100_hp_and_stats_from_1_to_10():
    room = Room()
    room.add("Ada", karma=10, implants=["karma"])
    ada = room.state.view(TWO)["fighters"][0]
    assert (ada["hp"], ada["body"]["stats"]["karma"]) == (100, 10)
    assert ada["body"]["implants"] == ["karma"]
    assert room.refused(room.add, "Bo", karma=11) == "out_of_range"
    assert room.refused(room.add, "Bo", karma=0) == "out_of_range"
    assert room.refused(room.add, "Bo", hp=500) == "unknown_field"


@pytest.mark.parametrize(
    ("score", "implant", "modifier", "die", "result", "grade"),
    [
        (5, False, 0, 5, 5, "success"),
        (5, False, 0, 6, 6, "failure"),
        (5, True, 0, 5, 4, "success"),
        (5, True, 0, 6, 5, "failure"),
        (5, False, 0, 1, 1, "critical"),
        (5, True, 0, 1, 0, "ultra"),
        (1, True, 0, 2, 1, "critical"),
        (5, False, -4, 2, 0, "ultra"),
        (10, False, 4, 9, 10, "success"),
    ],
)
def test_n2_a_roll(score, implant, modifier, die, result, grade):
    room = Room()
    room.add("Ada", karma=score, implants=["karma"] * implant)
    room.send(ONE, "roll", fighter="Ada", stat="karma", modifier=modifier, dice=[die])
    assert (room.said("rolled")["result"], room.said("rolled")["grade"]) == (result, grade)


@pytest.mark.parametrize(
    ("using", "stat"), [("knife", "strength"), ("pistol", "precision"), ("power", "intelligence")]
)
def test_n3_an_attack_rolls_its_own_stat_and_a_miss_needs_no_defence(using, stat):
    room = duel({"rank": 1, "weapons": ["knife", "pistol"], "skills": ["power"]})
    room.do("Ada", using, "Orc", [6])
    assert room.said("attacked")["stat"] == stat
    assert room.state.attacks == []
    assert room["Orc"].hp == 100


def test_n4_attacks_stay_pending_and_each_gets_a_free_defence():
    room = duel()
    room.do("Orc", "pistol", "Ada", [3])
    room.do("Orc", "pistol", "Ada", [5])
    room.do("Ada", "pistol", "Orc", [9])
    assert [attack["result"] for attack in room.state.view(ONE)["attacks"]] == [3, 5]
    assert room["Ada"].hp == 100
    assert room.refused(room.gm, "next_round") == "attacks_pending"
    assert (room.defend("endure", 8), room.defend("dodge", 4)) == (19, 0)
    assert room["Ada"].ap == 3
    room.gm("next_round")


def test_n4_the_gm_may_answer_for_a_player_but_another_player_may_not():
    room = duel()
    room.do("Orc", "pistol", "Ada", [3])
    answer = {"attack": room.state.attacks[0].id, "defence": "endure"}
    assert room.refused(room.send, TWO, "defend", **answer) == "nothing_pending"
    room.gm("defend", dice=[8], **answer)
    assert room["Ada"].hp == 81


@pytest.mark.parametrize(
    ("stance", "stats", "used"),
    [
        ("dodge", {"agility": 1, "endurance": 10}, "dodge"),
        ("endure", {"agility": 10, "endurance": 1}, "endure"),
        ("best", {"agility": 10, "endurance": 1}, "dodge"),
        ("best", {"agility": 1, "endurance": 10}, "endure"),
    ],
)
def test_n4_a_standing_choice_answers_at_once(stance, stats, used):
    room = duel(stats)
    room.send(ONE, "stance", fighter="Ada", stance=stance)
    room.do("Orc", "pistol", "Ada", [5, 10])
    assert room.told()[:3] == ["attacked", used, "hit"]
    assert room.state.attacks == []


def test_n4_a_fallen_attacker_still_lands_what_is_pending():
    room = duel()
    room.do("Orc", "pistol", "Ada", [3])
    room.set("Orc", hp=0)
    assert room.state.fighting
    assert room.defend("endure", 8) == 19
    assert room.said("fight_ended")["outcome"] == "victory"


def test_n10_a_riposte_is_a_free_attack_that_gives_no_riposte():
    room = duel({"implants": ["agility"]})
    room.do("Orc", "pistol", "Ada", [3])
    room.defend("dodge", 1)
    room.send(ONE, "riposte", opening=room.said("opening")["opening"], do="pistol", dice=[4])
    assert (room["Ada"].ap, room["Ada"].arms[0].shots) == (4, 7)
    assert room.state.attacks[0].bonus == 8 + 5
    assert room.defend("dodge", 1) == 0
    assert room.state.openings == []


def test_n10_a_riposte_needs_range_and_may_be_let_go():
    room = duel({"weapons": ["sword", "thrown"]})
    room.do("Orc", "pistol", "Ada", [4])
    room.defend("dodge", 1)
    opening = room.state.openings[0].id
    assert room.refused(room.send, ONE, "riposte", opening=opening, do="sword") == "out_of_reach"
    room.send(ONE, "riposte", opening=opening, do="pass")
    assert room.state.openings == []

    room = duel({"weapons": ["sword"]})
    room.do("Orc", "pistol", "Ada", [4])
    room.defend("dodge", 1)
    assert "no_riposte" in room.told()
    assert room.state.openings == []


@pytest.mark.parametrize(("die", "boost", "acid"), [(3, 30, -25), (2, 42, -35), (1, 54, -45)])
def test_n11_criticals_multiply_supports_and_hindrances(die, boost, acid):
    room = duel({"skills": ["aegis", "corrode"], "implants": ["intelligence", "precision"]})
    room.do("Ada", "aegis", "Ada", [die])
    room.do("Ada", "corrode", "Orc", [die])
    room.defend("resist", 10)
    assert (room["Ada"].effects[0].amount, room["Orc"].effects[0].amount) == (boost, acid)


def test_supports_change_the_arithmetic():
    room = duel({"skills": ["aegis", "mend"]}, {"skills": ["fury"]})
    room.do("Ada", "aegis", "Ada", [3])
    room.do("Orc", "fury", "Orc", [3])
    room.do("Orc", "pistol", "Ada", [3])
    assert room.defend("endure", 6) == (20 + 8 + 40) * 7 // 20
    room.do("Ada", "mend", "Ada", [3])
    assert room["Ada"].hp == 100


@pytest.mark.parametrize(("skill", "stat"), [("venom", "karma"), ("dread", "intelligence")])
@pytest.mark.parametrize(("die", "conditions"), [(5, 0), (6, 1)])
def test_n12_a_condition_is_resisted_with_its_stat(skill, stat, die, conditions):
    room = duel({"skills": [skill]})
    room.do("Ada", skill, "Orc", [3])
    assert room.refused(room.defend, "dodge") == "wrong_defence"
    room.defend("resist", die)
    assert room.said("resist")["stat"] == stat
    assert len(room["Orc"].ailments) == conditions


@pytest.mark.parametrize(("die", "conditions"), [(2, 1), (1, 0)])
def test_n12_only_an_ultra_resists_an_ultra(die, conditions):
    room = duel({"skills": ["venom"], "implants": ["agility"]}, {"implants": ["karma"]})
    room.do("Ada", "venom", "Orc", [1])
    room.defend("resist", die)
    assert len(room["Orc"].ailments) == conditions


@pytest.mark.parametrize(("karma", "hp"), [([6, 6, 6], 10), ([6, 5], 70), ([1], 100)])
def test_n12_lasting_damage_ends_by_karma_or_after_three_rounds(karma, hp):
    room = duel()
    room.gm("afflict", fighter="Orc", condition="poison")
    for die in karma:
        room.gm("next_round", dice=[die])
    assert room["Orc"].ailments == []
    room.gm("next_round")
    assert room["Orc"].hp == hp


def test_n12_terror_spoils_rolls_until_it_passes():
    room = duel()
    room.gm("afflict", fighter="Ada", condition="terror")
    results = []
    for _ in range(3):
        results.append(room.result("Ada", "pistol", "Orc"))
        room.gm("next_round")
    assert results == [7, 7, 5]


@pytest.mark.parametrize(("level", "most"), [(2, 1), (3, 2), (6, 3)])
def test_n13_the_outnumbered_take_on_opponents_by_level(level, most):
    room = duel({"level": level})
    for name in "BCD":
        room.add(name, GM)
    for name in "BCD"[:most]:
        room.do("Ada", "pistol", name, [10])
    assert room.refused(room.do, "Ada", "pistol", "Orc") == "too_many_targets"
    room.do("Ada", "pistol", "B", [10])
    room.gm("next_round")
    room.do("Ada", "pistol", "Orc", [10])


def test_n13_there_is_no_limit_at_even_numbers_and_the_fallen_are_out():
    room = duel({"level": 1})
    room.add("B", GM)
    room.send(TWO, "create", side="party", **sheet("Bo"))
    room.do("Ada", "pistol", "Orc", [10])
    room.set("B", hp=5)
    room.do("Ada", "pistol", "B", [3])
    room.do("Ada", "pistol", "B", [3])
    room.defend("endure", 10)
    assert "fell" in room.told()
    assert room.state.attacks == []
    assert room.refused(room.do, "B", "pistol", "Ada") == "fallen"
    assert room.refused(room.do, "Ada", "pistol", "B") == "bad_target"


def test_the_odds_of_an_attack_are_those_of_every_pair_of_dice():
    room = duel({"implants": ["precision"]}, {"armour": "medium", "agility": 7})
    room.gm("stance", fighter="Orc", stance="best")
    room.set("Orc", hp=20)
    room.add("Spare", GM)
    deeds = room.details(ONE)["fighters"][str(room["Ada"].id)]["deeds"]
    shown, start, damages = deeds["pistol"]["targets"][str(room["Orc"].id)], room.state, []
    for attack in range(1, 6):
        for defence in range(1, 11):
            room.state = start.clone()
            room.do("Ada", "pistol", "Orc", [attack, defence])
            damages.append(room.said("hit")["damage"])
    assert (shown["chance"], shown["mean"]) == (0.5, sum(damages) / 100)
    assert shown["fells"] == sum(each >= 20 for each in damages) / 100 > 0
