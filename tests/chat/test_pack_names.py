"""A pack's names are typed and answered as the French page shows them."""

import re

from chat.test_box import Box
from kibitz.library import open_game
from kibitz.library.messages import Messages


def test_an_enemy_and_its_twin(client):
    box = Box(client, language="fr")
    box.say(1, "$pick Ilse")
    box.say(0, "$enemy pillard 2", "$begin", '$set "Pillard 2" hp 7')
    assert (box.fighter("Raider")["hp"], box.fighter("Raider 2")["hp"]) == (100, 7)


def test_a_sheet_and_a_check(client):
    box = Box(client, "szilank", language="fr")
    box.say(1, "$character Zita discrétion 3, Sang-froid -1, Maître bâtisseur, Voile 2")
    box.say(0, "$check Discrétion 9 Zita")
    view = box.look()["view"]
    [zita] = view["characters"]
    assert zita["skills"] == {"Stealth": 3, "Voile": 2}
    assert (zita["attributes"], zita["feats"]) == ({"Composure": -1}, ["Master builder"])
    assert (view["challenge"]["skill"], view["challenge"]["attribute"]) == ("Stealth", "Dexterity")


def english_names(game, answers):
    """Those of the pack's names that French has a word for, and that stand in the answers."""
    french = Messages(open_game(game), "fr").texts
    names = [key[6:] for key in french if key.startswith("named.") and french[key] != key[6:]]
    return {name for name in names if re.search(rf"\b{name}\b", "\n".join(answers))}


def test_nucleus_answers_in_french_name_enemies_in_french(client):
    box = Box(client, language="fr")
    answers = [box.say(1, "$pick Ilse"), box.say(0, "$enemy pillard 2"), box.say(0, "$begin")]
    answers += [box.say(1, line) for line in ("$status", "$odds", "$sheet Pillard")]
    answers += [box.say(0, "$stock #Pillard")]
    answers += [box.refused(1, line) for line in ("$attack", "$sheet Zut")]
    assert "Pillard 2" in answers[-1]
    assert english_names("nucleus", answers) == set()


def test_szilank_answers_in_french_name_skills_scenes_and_parts_in_french(client):
    box = Box(client, "szilank", language="fr", story="adventure")
    answers = [box.say(1, "$sheet"), box.say(1, "$status")]
    for scene in open_game("szilank").pack.scenes:
        answers += [box.say(0, f"$scene {scene.id}"), box.say(1, "$status")]
        answers += [box.refused(0, "$lower Zut"), box.say(0, "$cancel")]
    answers += [box.refused(0, line) for line in ("$weakest Voile 9", "$weakest Discrétoin 9")]
    assert "Discrétion" in answers[-1]
    assert english_names("szilank", answers) == set()
