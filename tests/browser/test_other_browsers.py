"""Each game opens and takes a move in Firefox and in WebKit."""

import pytest

from kibitz.library import open_game
from support import other_browsers
from support.server import Table, eventually

pytestmark = pytest.mark.slow
GAMES = ("connect_four", "tactics", "mentor", "conquest", "nucleus", "szilank")
SHOWN = "Number(document.querySelector('main.table')?.dataset.seq ?? -1)"
LOOKS = """[
    document.querySelector(".stage").querySelectorAll("*").length > 20,
    document.querySelector(".stage").offsetHeight > 300,
    getComputedStyle(document.body).backgroundColor,
    window.errors,
]"""
NOTE_ERRORS = """[window.errors = [], ...["error", "unhandledrejection"].map((kind) =>
    addEventListener(kind, (event) => errors.push(String(event.message ?? event.reason))))]"""


@pytest.mark.parametrize("name", ["firefox", "webkit"])
def test_each_game_opens_and_takes_a_move(name, shared_server, tmp_path):
    with getattr(other_browsers, name)(tmp_path) as browser:
        for game in map(open_game, GAMES):
            sample = game.samples()[0] if game.refereed else None
            seats, options = (sample.seats, sample.options) if sample else (["human"] * 2, {})
            table = Table(shared_server.client, game.id, seats, options, turn_seconds="off")

            def due(table=table):
                return [
                    seat for seat in table.look()["acting"] if table.tokens[seat:][:1] != [None]
                ]

            seat = eventually(lambda table=table: [s for s in due() if s < len(table.tokens)])[0]
            browser.open(shared_server.url + table.link(seat))
            browser.value_of(NOTE_ERRORS)
            eventually(lambda: browser.value_of(SHOWN) >= 0)
            before = table.look()["seq"]
            other_browsers.press(browser, "Suggest a move")
            other_browsers.press(browser, "Play it")
            eventually(lambda before=before: browser.value_of(SHOWN) > before)
            assert browser.value_of(LOOKS) == [True, True, "rgb(246, 241, 231)", []], game.id

        browser.value_of("[localStorage.clear()]")
        browser.open(shared_server.url)
        eventually(
            lambda: browser.value_of("document.querySelectorAll('.my-tables li').length") == 6
        )
