"""The real pack agrees with the designers' words (T12)."""

import pytest

from kibitz.games.tactics.game import Tactics

PACK = Tactics().pack
PIECES = {row.id: row for row in PACK.pieces}
SLIDESHOW = next(row for row in PACK.abilities if row.mechanic == "splash")

# For each stat, the pieces that the original gives a word, from the lowest word to the highest.
WORDS = {
    "life": [
        "cpd_intern",
        "vhdl_programmer biomedic biogamense matriz_employee java_witness tep_marathoner",
        "arduino_enthusiast",
        "baja_driver great_welder",
    ],
    "attack": [
        "structural_designer baja_driver biomedic cpd_intern tep_marathoner",
        "engineer great_welder vhdl_programmer arduino_enthusiast matriz_employee splash",
        "professor biogamense itaipu_intern java_witness",
    ],
    "defence": [
        "biogamense",
        "vhdl_programmer biomedic matriz_employee",
        "propulsion_specialist",
        "baja_driver great_welder cpd_intern",
    ],
    "range": [
        "freshman tep_marathoner cpd_intern",
        "java_witness matriz_employee",
        "cerrado_elephant vhdl_programmer",
    ],
    "move": [
        "professor baja_driver vhdl_programmer arduino_enthusiast cpd_intern",
        "great_welder",
        "freshman biomedic biogamense matriz_employee java_witness",
        "structural_designer",
        "propulsion_specialist tep_marathoner",
    ],
}


def figures(name, stat):
    row = SLIDESHOW if name == "splash" else PIECES[name]
    if stat == "attack":
        return [row.attack_max, row.attack_min + row.attack_max]
    return [getattr(row, stat)]


@pytest.mark.parametrize("stat", WORDS)
def test_t12_each_word_beats_every_piece_with_a_lower_one(stat):
    for lower, higher in zip(WORDS[stat], WORDS[stat][1:], strict=False):
        for weak in lower.split():
            for strong in higher.split():
                pairs = zip(figures(weak, stat), figures(strong, stat), strict=True)
                assert all(less < more for less, more in pairs), (weak, strong)


def test_t12_the_eighteen_pieces_have_their_abilities():
    mechanics = {row.id: row.mechanic for row in PACK.abilities}
    assert len(PIECES) == 18
    assert {name: mechanics[row.ability] for name, row in PIECES.items() if row.ability} == {
        "professor": "splash",
        "satellite_designer": "spotter",
        "structural_designer": "rally",
        "baja_driver": "taunt",
        "biomedic": "heal",
        "arduino_enthusiast": "relay",
        "itaipu_intern": "blackout",
        "matriz_employee": "rally",
        "cpd_intern": "aura",
        "tep_marathoner": "trail",
    }
    assert {name for name, row in PIECES.items() if row.penalty} == {"engineer", "java_witness"}


def test_t12_the_words_that_are_no_grade():
    assert PIECES["freshman"].range == 1
    assert min(PIECES["engineer"].range, PIECES["biogamense"].range) > 1
    assert PIECES["engineer"].move < PIECES["freshman"].move
    assert PIECES["engineer"].penalty_to < PIECES["engineer"].range
    assert 1 < PIECES["java_witness"].penalty_from <= PIECES["java_witness"].range
    assert next(row.share for row in PACK.abilities if row.mechanic == "heal") == 10
