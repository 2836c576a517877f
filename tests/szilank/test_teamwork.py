"""G5 to G9 at a table."""

import pytest

from support.szilank import GM, Party, job, part


@pytest.fixture
def party():
    party = Party(
        Ada="Digging 6, Carpentry 7, Mechanics 9",
        Bea="Strength 1, Digging 2, Carpentry 5, Mechanics 4, Trapper",
    )
    party.do(GM, job(party.names))
    party.do(GM, part("Pit", "Digging", hours=6))
    party.do(GM, part("Cage", "carpentry", hours=5))
    party.do(GM, part("Trigger", "Mechanics", 12, hours=3, feat="trapper"))
    return party


def gaps(party, viewer=1):
    return {each["name"]: each["gap"] for each in party.advice(viewer)["parts"] if each["gap"]}


def test_g5_each_part_is_a_separate_check_by_one_member(party):
    assert party.state.acting() == [1, 2]
    assert party.refusal(2, "roll_part", part="Pit") == "not_your_roll"
    party.do(2, "roll", 7)
    party.do(1, "roll_part", 3, part="Pit")
    assert (party.advice()["success"], party.challenge()["done"]) == ("9/10", False)
    party.do(1, "roll", 2)
    assert [each["roll"]["margin"] for each in party.challenge()["parts"]] == [0, 0, 0]
    assert party.heard()["job_done"]["grade"] == "success"


def test_g5_one_failed_part_fails_the_job(party):
    party.do(GM, "roll", 10, 10, 6)
    assert party.heard()["job_done"]["grade"] == "failure"


def test_g5_a_part_needs_its_skill_and_its_feat(party):
    assert party.refusal(1, "assign", part="Trigger", member="Ada") == "no_feat"
    party.do(GM, "edit", character="Bea", name="Bea", look=0, sheet="Digging 0")
    assert party.refusal(1, "assign", part="Pit", member="Bea") == "no_skill"


def test_g6_the_proposal_has_the_best_chance_within_the_limit(party):
    assert party.doers() == {"Pit": "Ada", "Cage": "Ada", "Trigger": "Bea"}
    assert party.advice()["success"] == "36/125"
    party.do(GM, part("Ramp", "Digging"))
    party.do(GM, "amend", what="limit", limit=2)
    assert party.doers() == {"Pit": "Ada", "Cage": "Bea", "Trigger": "Bea", "Ramp": "Ada"}


def test_g6_players_overrule_it_and_the_odds_follow(party):
    party.do(2, "assign", part="Cage", member="Bea")
    assert (party.advice()["success"], party.advice()["hours"]) == ("32/125", 8)
    party.do(GM, "amend", what="modifier", modifier=-1)
    assert party.doers()["Cage"] == "Bea"
    party.do(1, "propose")
    assert party.doers()["Cage"] == "Ada"


def test_g6_nobody_rolls_while_somebody_is_over_the_limit(party):
    party.do(GM, "amend", what="limit", limit=2)
    for name in ("Pit", "Cage"):
        party.do(1, "assign", part=name, member="Bea")
    assert (party.refusal(GM, "roll"), party.state.acting()) == ("overloaded", [2])
    party.do(1, "assign", part="Cage", member="Ada")
    assert party.state.acting() == [1, 2]


def test_g7_gaps_are_flagged_and_hold_the_job_up(party):
    party.do(GM, part("Lure", "Herbalism", 6))
    party.do(GM, part("Plate", "Carpentry", feat="Armourer"))
    party.do(GM, part("Tower", "Carpentry", 21))
    assert gaps(party) == {"Lure": "no_skill", "Plate": "no_feat", "Tower": "no_chance"}
    assert (party.refusal(1, "roll"), party.state.acting()) == ("gap_open", [GM])
    assert party.refusal(1, "drop", part="Lure") == "gm_only"


def test_g7_the_result_records_each_remedy(party):
    party.do(GM, part("Lure", "Herbalism", 6))
    party.do(GM, part("Plate", "Carpentry", feat="Armourer"))
    party.do(GM, part("Tower", "Carpentry", 21))
    party.do(GM, "waive", part="Lure")
    party.do(GM, "drop", part="Plate")
    party.do(GM, "lower", part="Tower")
    assert gaps(party) == {"Tower": "no_chance"}
    party.do(GM, "lower", part="Tower")
    assert (gaps(party), party.advice()["parts"][-1]["target"]) == ({}, 15)
    party.do(GM, "roll", 9, 9, 9, 5, 8)
    heard = party.heard()
    assert heard["job_done"]["grade"] == "success"
    assert [heard[key] for key in ("done_waived", "done_without", "done_lowered")] == [
        {"part": "Lure"},
        {"part": "Plate"},
        {"part": "Tower", "by": 6},
    ]


def test_g7_too_few_hands_leave_a_part_open_and_a_remedy_can_be_taken_back(party):
    party.do(GM, "amend", what="limit", limit=1)
    assert gaps(party) == {"Trigger": "no_hands"}
    party.do(GM, "drop", part="Cage")
    assert gaps(party) == {}
    party.do(GM, "restore", part="Cage")
    assert list(gaps(party).values()) == ["no_hands"]


def test_g7_dropping_the_last_part_left_settles_the_job(party):
    party.do(1, "roll", 9, 9)
    party.do(GM, "drop", part="Trigger")
    assert party.heard()["job_done"]["grade"] == "success"


def test_g8_the_job_takes_as_long_as_its_busiest_member(party):
    advice = party.advice()
    assert (advice["hours"], advice["solo_hours"]) == (11, 14)
    assert [each["hours"] for each in advice["members"]] == [11, 3]


def test_g9_the_best_odds_without_each_member(party):
    assert [each["without"] for each in party.advice()["members"]] == ["4/25", "0"]


def test_a_part_can_be_changed_or_struck_out_until_it_is_rolled(party):
    party.do(GM, part("Deep pit", "Digging", 12) | {"type": "edit_part", "part": "Pit"})
    party.do(GM, "remove_part", part="Cage")
    assert (list(party.doers()), party.advice()["success"]) == (["Deep pit", "Trigger"], "1/5")
    assert party.refusal(GM, part("Trigger", "Lore")) == "name_taken"
    party.do(2, "roll", 1)
    assert party.refusal(GM, "remove_part", part="Trigger") == "no_such_part"


def test_renaming_or_retiring_a_member_carries_into_the_job(party):
    party.do(1, "edit", character="Ada", name="Ida", look=0, sheet="")
    assert party.doers()["Pit"] == "Ida"
    party.do(GM, "retire", character="Ida")
    assert set(party.doers().values()) == {"Bea"}


def test_a_part_that_is_listed_after_an_early_roll_reopens_the_job():
    party = Party(Ada="Digging 5")
    party.do(GM, job(["Ada"]))
    party.do(GM, part("Pit", "Digging"))
    party.do(1, "roll", 9)
    party.do(GM, part("Ramp", "Digging"))
    assert party.heard()["reopened"] == {"title": "The trap"}
    assert (party.state.past, party.state.acting()) == ([], [1])
    party.do(1, "roll", 1)
    assert [each.grade for each in party.state.past] == ["failure"]


def test_g7_the_players_cannot_assign_their_way_past_a_part_with_no_chance():
    party = Party(Ada="Digging 5", Bea="Digging 3")
    party.do(GM, job(["Ada", "Bea"]))
    party.do(GM, part("Pit", "Digging"))
    party.do(1, "assign", part="Pit", member="Bea")
    party.do(GM, part("Pit", "Digging", 30) | {"type": "edit_part", "part": "Pit"})
    assert party.details(1)["holdup"] == "gap_open"
    assert party.refusal(1, "assign", part="Pit", member="Ada") == "no_such_part_left"
