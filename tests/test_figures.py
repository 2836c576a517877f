"""Texts state the numbers of the table's own pack and options."""

import re

import pytest

from kibitz.cards.wording import Wording
from kibitz.games.mentor.game import Mentor
from kibitz.kit.checked_move import HarnessError
from kibitz.kit.harness import check_game
from kibitz.library import open_game
from kibitz.library.messages import Messages
from support.changed_packs import changed

STATED = {
    "conquest": {
        "rules.1.text": ["short_rounds"],
        "option.length.about": ["short_rounds"],
        "rules.3.text": ["conscription_workforce"],
        "about.conscription": ["conscription_workforce"],
        "rules.6.text": ["wear_one_in", "territories_per_level", "least_levels"],
        "rules.7.text": ["turns"],
    },
    "tactics": {
        "rules.2.text": ["army_size", "first_placements"],
        "rules.5.text": ["most_defence"],
        "rules.6.text": ["timeouts_to_lose", "quiet_turn_limit", "turn_limit", "standoff_turns"],
    },
    "mentor": {
        "rules.1.text": ["semesters"],
        "rules.2.text": ["action_points", "hand_size", "teach", "look", "skill", "swap", "draw"],
        "rules.3.text": ["die_sides", "die_fails_up_to", "lessons_per_student"],
        "rules.4.text": ["full_match_bonus"],
        "rules.6.text": ["full_match_bonus"],
        "hint.2": ["full_match_bonus"],
        "hint.4": ["lessons_per_student"],
    },
}
OWN = {"conquest": "it", "tactics": "pt_BR", "mentor": "zh_Hant"}
OPTIONS = {"conquest": {"length": "short"}}


def numbers(text):
    return re.findall(r"\d+", text)


@pytest.mark.parametrize("game_id", STATED)
def test_rules_and_hints_follow_each_setting_that_they_state(game_id):
    settings = open_game(game_id).pack_files["pack.toml"]
    for key, names in STATED[game_id].items():
        for name in names:
            line, old = re.search(rf"\n{name} = (\d+)", settings).group(0, 1)
            new = int(old) + (-1 if name in ("look", "skill") else 1)
            files = changed(game_id, "pack.toml", line, f"\n{name} = {new}")
            for language in ("en", OWN[game_id], "fr"):
                before, after = (
                    numbers(
                        Messages(open_game(game_id, OPTIONS.get(game_id), pack), language).texts[
                            key
                        ]
                    )
                    for pack in (None, files)
                )
                differences = {(a, b) for a, b in zip(before, after, strict=True) if a != b}
                assert differences == {(old, str(new))}, (key, name, language)


@pytest.mark.parametrize(
    ("game_id", "options", "key", "said", "unsaid"),
    [
        ("conquest", {"round_limit": "off"}, "rules.1.text", "no round limit", "State Level"),
        ("conquest", {"round_limit": 1}, "rules.1.text", "After 1 round,", "rounds"),
        ("conquest", {"mixed_dice": "proportional"}, "rules.3.text", "proportion", "weakest"),
        ("conquest", {"mixed_dice": "proportional"}, "hint.2", "proportion", "weakest"),
        ("conquest", {"logistics": False}, "rules.5.text", "1,000", "Railways"),
        ("conquest", {"fort_wear": False}, "rules.6.text", "never wear", "away"),
        ("conquest", {"taxes": False}, "rules.7.text", "conscription", "tax"),
        ("tactics", {"exact_move": True}, "rules.3.text", "exactly", "up to"),
        ("tactics", {"turn_seconds": "off"}, "rules.6.text", "no clock", "runs out"),
    ],
)
def test_rules_follow_the_options(game_id, options, key, said, unsaid):
    text = Messages(open_game(game_id, options)).text(key)
    assert said in text
    assert unsaid not in text


@pytest.mark.parametrize(
    ("game_id", "options", "key", "unsaid"),
    [
        ("conquest", {"fort_wear": False}, "print.building.text", "wears away"),
        ("conquest", {"mixed_dice": "proportional"}, "print.attacking.text", "weakest type"),
        ("conquest", {"logistics": False}, "print.moving.text", "convoy"),
        ("tactics", {"exact_move": True}, "print.turn.text", "up to its move"),
        ("tactics", {"mirror": True}, "print.setup.text", "different"),
    ],
)
def test_paper_follows_the_options(game_id, options, key, unsaid):
    usual, other = (open_game(game_id, each) for each in ({}, options))
    assert unsaid in Wording(usual, "en")(key)
    assert unsaid not in Wording(other, "en")(key)


def test_rules_follow_the_packs_tables():
    files = changed("conquest", "troops.csv", "10,3,false", "10,3,true")
    assert "Infantry, Artillery, and Tanks" in Messages(open_game("conquest", {}, files)).text(
        "rules.5.text"
    )
    files = changed("tactics", "pack.toml", "common_copies = 3", "common_copies = 4")
    assert "10 of its 18 pieces" in Messages(open_game("tactics", {}, files)).text("rules.2.text")


def test_a_card_shows_no_more_defence_than_the_pack_allows():
    files = changed("tactics", "pack.toml", "most_defence = 90", "most_defence = 15")
    kinds = open_game("tactics", {}, files).presenter().reference()["kinds"]
    assert max(kind["defence"] for kind in kinds.values()) == 15


def strangers_game(folder, text, files=None):
    """A game whose only words are these, with no code for any figure."""
    (folder / "locale").mkdir()
    (folder / "locale" / "en.po").write_text(
        f'msgid "rules.1.text"\nmsgstr "{text}"\n\n'
        'msgid "cards"\nmsgid_plural "cards"\nmsgstr[0] "a card"\nmsgstr[1] "{count} cards"\n\n'
        'msgid "cards.2"\nmsgstr "a pair"\n'
    )

    class Stranger(Mentor):
        @classmethod
        def folder(cls):
            return folder

    return Stranger({}, files or open_game("mentor").pack_files)


@pytest.mark.parametrize(
    ("text", "filled"),
    [
        ("{pack.hand_size} {pack.costs.look}", "4 2"),
        ("{pack.class_sizes.3}; {pack.class_sizes}", "5; 4, 4, 5, and 5"),
        ("{pack.hand_size:cards}, {pack.costs.draw:cards}", "4 cards, a card"),
        ("{pack.semesters:cards}{pack.semesters:unworded}.", "a pair."),
        ("{pack.students.nobody.low} {pack.class_sizes.0}", "? ?"),
        ("{seat} keeps {pack.hand_size}", "{seat} keeps 4"),
    ],
)
def test_a_strangers_catalogue_names_figures_by_their_paths(tmp_path, text, filled):
    assert Messages(strangers_game(tmp_path, text)).texts["rules.1.text"] == filled


def test_a_packs_own_text_is_never_taken_for_a_placeholder(tmp_path):
    student, name = open_game("mentor").pack.students[0], "{pack.hand_size} {seat}"
    files = changed("mentor", "students.csv", f",{student.name},", f",{name},")
    words = Messages(strangers_game(tmp_path, f"{{pack.students.{student.id}.name}}", files))
    assert words.text(f"student.{student.id}") == name
    assert words.text("rules.1.text", {"seat": 1}).replace("\N{WORD JOINER}", "") == name


def test_check_names_a_figure_that_the_game_does_not_have(tmp_path):
    with pytest.raises(HarnessError, match=r"states pack\.hand_sise"):
        check_game(strangers_game(tmp_path, "{pack.hand_sise}"), matches=1)
