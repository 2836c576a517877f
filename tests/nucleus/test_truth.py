"""Texts and forecasts follow the table's own pack and rules, and keep the GM's secrets."""

import re

import pytest

from kibitz.bots import Sight, make_bot
from kibitz.engine import SPECTATOR, InputError, Log, SeededChance, play, read_pack
from kibitz.engine.actions import answered
from kibitz.library import open_game
from kibitz.library.messages import Messages
from support.nucleus import GM, ONE, duel


def changed(file, old, new, **options):
    files = dict(open_game("nucleus").pack_files)
    assert files[file].count(old) == 1
    return open_game("nucleus", options, files | {file: files[file].replace(old, new)})


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize(
    ("setting", "keys"),
    [
        ("\nround = 4", ["rules.1.text", "hint.1"]),
        ("rested = 6", ["rules.1.text", "hint.4"]),
        ("rested_above = 2", ["rules.1.text", "hint.4"]),
        ("\nattack = 1", ["rules.1.text", "hint.1"]),
        ("move = 1", ["rules.1.text", "hint.1"]),
        ("skill = 2", ["rules.1.text", "hint.1"]),
        ("reload = 2", ["rules.1.text"]),
        ("shelter = 2", ["rules.1.text"]),
        ("round_limit = 30", ["rules.1.text"]),
        ("critical = 140", ["rules.2.text"]),
        ("\nultra = 180", ["rules.2.text"]),
        ("ultra_against_ultra = 9", ["rules.3.text"]),
        ("40, 50, 50", ["rules.4.text"]),
        ("normal_attack = 50", ["rules.4.text"]),
        ("exposed = -1", ["rules.5.text"]),
        ("duel_shot = 2", ["rules.5.text"]),
        ("sheltered = 3", ["rules.5.text"]),
        ("short_cooldown = 4", ["rules.6.text"]),
        ("long_cooldown = 8", ["rules.6.text"]),
        ("support = 4", ["rules.6.text"]),
        ("levels_per_target = 3", ["rules.6.text"]),
    ],
)
def test_rules_and_hints_state_the_packs_numbers(setting, keys, language):
    number = "7" if "rules.5.text" in keys else "77"
    words = Messages(changed("pack.toml", setting, re.sub(r"\d+$", number, setting)), language)
    assert [key for key in keys if number not in words.text(key)] == []


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize(
    ("options", "key"),
    [
        ({"dodge": "half"}, "rules.3.text"),
        ({"dodge": "half"}, "event.dodge"),
        ({"dodge": "half"}, "print.defence.text"),
        ({"gap": "signed"}, "rules.4.text"),
        ({"gap": "signed"}, "print.damage.text"),
    ],
)
def test_texts_follow_the_options(options, key, language):
    usual, other = (
        Messages(game, language, [game.folder() / "printing/locale"]).text(key)
        for game in (open_game("nucleus"), open_game("nucleus", options))
    )
    assert usual != other


@pytest.mark.parametrize(("weapon", "chance"), [("pistol", 0.1), ("knife", 0)])
def test_a_riposte_is_forecast_only_if_a_weapon_reaches(weapon, chance):
    room = duel({"weapons": [weapon]})
    room.do("Orc", "pistol", "Ada", [5])
    [attack] = room.details(ONE)["attacks"].values()
    assert attack["defences"]["dodge"]["riposte"] == chance
    room.defend("dodge", 1)
    assert bool(room.state.openings) == bool(chance)


@pytest.mark.parametrize(
    ("file", "old", "new", "complaint"),
    [
        ("pack.toml", "skill = 2", "skill = 7", '"ap.skill" is 7, but nobody ever has more than 6'),
        ("pack.toml", "\nround = 4", "\nround = 1", '"ap.reload" is 2, but nobody'),
        ("pack.toml", "normal_attack = 50", "normal_attack = 0", '"knife": no hit with it'),
        ("pack.toml", "most_armour = 90", "most_armour = 0", '"aegis": it has no effect'),
        ("skills.csv", "precision,40", "precision,-50", '"burst": no hit with it'),
        ("skills.csv", "precision,40,,,", "precision,40,,,poison", '"condition" has no effect'),
        ("skills.csv", "agility,,,,poison", "agility,20,,,poison", '"amount" has no effect'),
        ("conditions.csv", "karma,3,30", "karma,3,", "row 2.*it has no effect"),
        ("weapons.csv", "strength,15,1,,4", "strength,15,1,,11", '"club": it needs Strength 11'),
        ("enemies.csv", "pistol,light,jam", "club,light,", '"drone": .* can never attack'),
    ],
)
def test_a_pack_with_something_that_cannot_work_is_refused_but_its_stored_tables_open(
    tmp_path, file, old, new, complaint
):
    for name, text in changed(file, old, new).pack_files.items():
        (tmp_path / name).write_text(text, "utf-8")
    with pytest.raises(InputError, match=complaint):
        open_game("nucleus", pack=read_pack(tmp_path))


def test_a_rehearsal_of_a_one_off_fight_stops_at_its_round_limit():
    game = open_game("nucleus")
    state = game.start(game.roster(2), SeededChance(0), Log())
    play(state, GM, {"type": "set_round", "round": 29}, SeededChance(0), Log())
    assert state.rehearsal().last_round == state.last_round


@pytest.mark.parametrize(
    ("file", "old", "new"),
    [
        ("enemies.csv", "raider,3,,5,5,5,7", "raider,3,400,9,9,9,9"),
        ("enemies.csv", "rifle knife,light,burst", "cannon,heavy,power"),
        ("encounters.csv", "raider raider enforcer adept hound drone", "warden warden"),
    ],
)
def test_enemies_to_come_are_the_gms_secret(file, old, new):
    def known(game, viewer):
        state, chance = game.start(game.roster(2), SeededChance(0), Log()), SeededChance(1)
        world = Sight(state, viewer).imagine(chance)
        shown = game.presenter().reference(), game.presenter().details(world, viewer)
        bot = make_bot("greedy", game.heuristic(), chance)
        play(world, GM, answered(world, GM, bot.decide(Sight(world, GM))), chance, Log())
        return shown, world.dump()

    games = open_game("nucleus", {"encounter": "none"}), changed(file, old, new, encounter="none")
    for viewer in (ONE, SPECTATOR):
        assert known(games[0], viewer) == known(games[1], viewer)
    assert known(games[0], GM) != known(games[1], GM)
