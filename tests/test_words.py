"""Each key that the browser's code or the server's spells out has an English message."""

import re
from pathlib import Path

import pytest

import kibitz
from kibitz.library import game_ids, open_game
from kibitz.library.messages import Messages, best_language, read_catalogue
from support.server import Socket, Table

SOURCE = Path(kibitz.__file__).parent


def spelled_out(pattern, folder, glob):
    return {
        key for path in folder.rglob(glob) for key in re.findall(pattern, path.read_text("utf-8"))
    }


@pytest.mark.parametrize("game_id", [each for each in game_ids() if each != "auction"])
def test_every_key_of_a_page_has_a_message(game_id):
    game = open_game(game_id)
    folders = (SOURCE / "web" / "static", game.folder() / "web")
    keys = {key for folder in folders for key in spelled_out(r'\bt\(\s*"([\w.]+)"', folder, "*.js")}
    assert len(keys) > 50
    assert keys - Messages(game).texts.keys() == set()


def test_every_refusal_of_the_engine_and_the_tables_has_a_message():
    raised = r'(?:Action|NotFound|Unauthorised|Forbidden|Unavailable)\(\s*"(\w+)"'
    codes = {
        code
        for part in ("engine", "tables", "web")
        for code in spelled_out(raised, SOURCE / part, "*.py")
    }
    assert len(codes) > 20
    assert {f"refusal.{code}" for code in codes} - Messages().texts.keys() == set()


def test_messages_take_arguments_labels_and_plurals():
    messages = Messages(open_game("tactics"))
    assert (
        messages.text("event.course_picked", {"seat": 1, "course": "energy"})
        == "Player 2 picked Energy."
    )
    assert [messages.text("tactics.turns_left", {"count": n}) for n in (1, 2)] == [
        "1 turn left",
        "2 turns left",
    ]


def test_a_catalogues_plural_forms_become_the_browsers_categories(tmp_path):
    (tmp_path / "fr.po").write_text(
        'msgid ""\nmsgstr "Plural-Forms: nplurals=2; plural=(n > 1);\\n"\n\n'
        'msgid "turns"\nmsgid_plural "turns"\nmsgstr[0] "tour"\nmsgstr[1] "tours"\n\n'
        'msgid "untranslated"\nmsgid_plural "untranslated"\nmsgstr[0] ""\nmsgstr[1] ""\n',
        "utf-8",
    )
    assert read_catalogue(tmp_path / "fr.po") == {"turns": {"one": "tour", "other": "tours"}}


@pytest.mark.parametrize(
    ("wanted", "given"),
    [
        (["fr-CA", "en"], "fr"),
        (["de", "en-GB;q=0.9", "fr;q=0.8"], "en"),
        (["../fr", "", "*"], "en"),
        ([" FR"], "fr"),
        (["zh-TW"], "zh_Hant"),
        (["pt-PT"], "pt_BR"),
    ],
)
def test_the_first_language_that_the_site_has_is_taken(wanted, given):
    assert best_language(wanted) == given


def test_english_that_fills_a_gap_keeps_its_plurals_and_numbers_are_the_readers():
    messages = Messages(open_game("tactics"), "fr")
    told = [messages.text("tactics.turns_left", {"count": n}) for n in (0, 1, 12000)]
    assert told == ["0 turns left", "1 turn left", "12\u202f000 turns left"]


def test_a_name_that_a_designer_changed_is_not_translated_back():
    own = open_game("nucleus")
    files = dict(own.pack_files)
    files["weapons.csv"] = files["weapons.csv"].replace(own.labels()["gear.rifle"], "Zapper")
    changed, plain = (Messages(game, "fr") for game in (open_game("nucleus", {}, files), own))
    assert changed.text("gear.rifle") == "Zapper"
    assert changed.text("gear.knife") == plain.text("gear.knife") != "Knife"


@pytest.mark.parametrize(
    ("wanted", "given"), [("zh-TW", "zh_Hant"), ("zh-CN", "zh_Hans"), ("pt-BR", "pt_BR")]
)
def test_between_two_kinds_of_a_language_the_nearer_is_taken(monkeypatch, wanted, given):
    kinds = ["pt_BR", "pt_PT", "zh_Hans", "zh_Hant"]
    monkeypatch.setattr("kibitz.library.messages.languages", lambda: kinds)
    assert best_language([wanted]) == given


def test_the_gaps_are_the_keys_that_stay_in_english():
    gaps = Messages(open_game("tactics"), "hu").gaps()
    assert {"game.summary", "course.energy"} <= set(gaps)
    assert "table.rules" not in gaps
    assert Messages(open_game("tactics")).gaps() == []


@pytest.mark.slow
def test_a_picked_language_outranks_the_browsers_on_routes_and_sockets(client):
    assert client.get("/api/languages").json()["hu"] == "Magyar"
    table = Table(client, "connect_four")
    for cookie, refusal in (("hu", "Kezdd egy hello"), ("../xx", "Inizia con un messaggio")):
        headers = {"Accept-Language": "it", "Cookie": f"kibitz-language={cookie}"}
        words = client.get("/api/messages", headers=headers).json()["messages"]
        assert words["refusal.no_hello"].startswith(refusal)
        with Socket(table, additional_headers=headers) as socket:
            socket.raw.send("{")
            assert socket.receive()["message"] == words["refusal.bad_json"]


@pytest.mark.slow
def test_bad_input_gets_a_sentence_in_the_viewers_language_before_its_english_details(client):
    body = {"game": "connect_four", "seats": ["human"] * 3}
    english, italian = (
        client.post("/api/tables", json=body, headers={"Accept-Language": language}).json()
        for language in ("en", "it")
    )
    gist, details = italian["message"].split("\n")
    assert "numero di giocatori" in gist
    assert details == italian["english"] == english["message"]
