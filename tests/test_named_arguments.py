"""A translation names what the pack has, and leaves alone what players have written."""

import pytest

from kibitz.library import open_game
from kibitz.library.messages import Messages


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("Dig the pit", "Veremásás"),
        ("Mechanics + Dexterity (Trapper)", "Mechanika + Ügyesség (Csapdaállító)"),
        ("Strength -1, Sailing 4, Lore 2", "Erő -1, Sailing 4, Legendaismeret 2"),
        ("Dr. Vex_2 and the Lore", "Dr. Vex_2 and the Lore"),
    ],
)
def test_names_alone_and_in_lists(written, read):
    messages = Messages(open_game("szilank"), "hu")
    assert messages.text("event.amended_title", {"value": written}) == f"A próba új neve: {read}."


def test_a_twin_keeps_its_number_and_a_sum_takes_a_comma():
    hit = {"how": "damage", "name": "Raider 2", "damage": 2, "hp": 98, "formula": "5 x 0.5 = 2.5"}
    line = Messages(open_game("nucleus"), "fr").text("event.hit", hit)
    assert line.startswith("Pillard 2 perd 2")
    assert line.endswith("5 x 0,5 = 2,5.")
