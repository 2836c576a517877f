"""A pack's names may be typed as the French page shows them."""

from chat.test_box import Box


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
