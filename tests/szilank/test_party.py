"""Characters, their sheets and their players."""

import pytest

from kibitz.engine import Log, ScriptedChance
from support.szilank import GM, Party, check, create


def test_a_sheet_is_read_as_people_type_it():
    party = Party(Ada="dexterity +2; stealth:6,\nStrength \N{MINUS SIGN}1, Sailing4, trapper,")
    party.do(1, "edit", character="Ada", name="Ada", look=1, sheet="sailing 5, coordinator 2")
    sheet = party.details(1)["sheets"]["Ada"]
    assert sheet == "Dexterity 2, Strength -1, Stealth 6, Sailing 5, Coordinator 2, Trapper"
    assert Party(Ada=sheet).details(1)["sheets"] == {"Ada": sheet}
    party.do(1, "edit", character="Ada", name="Ada", look=1, sheet="Stealth 0, -trapper")
    assert party.details(1)["sheets"]["Ada"] == "Dexterity 2, Strength -1, Sailing 5, Coordinator 2"


@pytest.mark.parametrize(
    ("sheet", "code"),
    [
        ("Lore 1, Stealth 16", "rating_out_of_range"),
        ("Strength -6", "rating_out_of_range"),
        ("Coordinator 4", "rating_out_of_range"),
        ("Stealth", "rating_missing"),
        ("4", "rating_unnamed"),
        ("x" * 50, "too_long"),
        (", ".join(f"{'a' * (n % 9)}{'b' * (n // 9)}c" for n in range(61)), "sheet_full"),
    ],
)
def test_a_bad_sheet_is_refused_whole(sheet, code):
    party = Party(Ada="Lore 3")
    assert party.refusal(1, "edit", character="Ada", name="Ida", look=0, sheet=sheet) == code


def test_names_are_needed_and_unique():
    party = Party(Ada="")
    assert party.refusal(1, create(" ada ")) == "name_taken"
    assert party.refusal(1, create("  ")) == "name_missing"


def test_a_seat_may_own_several_and_only_it_and_the_gm_may_change_them():
    party = Party(Ada="", Bea="")
    party.do(1, "pick", character="Réka")
    assert party.refusal(2, "pick", character="Réka") == "character_taken"
    assert party.refusal(2, "retire", character="Réka") == "not_yours"
    party.do(GM, "edit", character="Réka", name="Réka", look=0, sheet="Stealth 1")
    assert party.heard(2)["edited"] == {"seat": GM, "name": "Réka", "sheet": "Stealth 1"}
    party.do(GM, check("single", ["Réka"]))
    assert (party.advice()["value"], party.state.acting()) == (3, [1])
    party.do(GM, "give", character="Réka", seat=2)
    assert party.state.acting() == [2]


def test_a_gm_prepares_alone_and_a_latecomer_picks_up_a_character():
    party = Party()
    party.do(GM, create("Ada", "Stealth 4"))
    party.do(GM, check("single", ["Ada"]))
    party.state.join(ScriptedChance([]), Log())
    party.do(1, "pick", character="Ada")
    assert party.state.acting() == [1]


def test_the_gm_takes_over_from_a_player_who_leaves():
    party = Party(Ada="Stealth 4")
    party.do(GM, check("single", ["Ada"]))
    party.state.resign(1, ScriptedChance([]), Log())
    assert (party.state.result, party.state.acting()) == (None, [GM])


def test_a_seat_that_was_given_up_can_be_played_again():
    party = Party(Ada="Stealth 4")
    party.do(GM, check("single", ["Ada"]))
    party.state.resign(1, ScriptedChance([]), Log())
    party.do(1, "pick", character="Ada")
    assert party.state.acting() == [1]


def test_a_player_cannot_retire_the_weakest_link_from_under_the_gm():
    party = Party(Ada="Stealth 1", Bea="Stealth 9")
    party.do(GM, check("weakest_link", ["Ada", "Bea"]))
    assert "retire" not in party.details(1)["offers"]
    party.do(1, create("Cy"))
    assert party.refusal(1, "retire", character="Ada") == "taking_part"
    party.do(1, "retire", character="Cy")
    party.do(1, "roll", 5)
    party.do(1, "retire", character="Ada")


def test_the_party_has_a_limit():
    party = Party()
    for number in range(16):
        party.do(GM, create(f"Guard {number}"))
    assert party.refusal(GM, create("One more")) == "party_full"
    assert party.refusal(GM, "pick", character="Réka") == "nobody_to_pick"
