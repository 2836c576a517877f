"""The real page catches up by itself, keeps its seat through a lost answer, and shows the dice."""

import pytest
from playwright.sync_api import expect

from pitfalls.matches import GAMES, fresh_table
from support.pages import log_of, press, settle
from support.server import Table

pytestmark = pytest.mark.slow
DROPPED = ["WebSocket connection to", "net::ERR_"]


def play_on(table, moves):
    for _ in range(moves):
        seat = next(seat for seat in table.look()["acting"] if seat < len(table.tokens))
        seq = table.act(seat, table.actions(seat)[0])
    return seq


@pytest.mark.long
def test_each_games_page_catches_up_after_a_cut_and_after_a_restart(server, new_page):
    tables = [fresh_table(server.client, game_id) for game_id in GAMES]
    first = new_page(tables[0].link(1), expect_errors=DROPPED)
    pages, errors = [first, *(first.context.new_page() for _ in tables[1:])], []
    for page, table in zip(pages[1:], tables[1:], strict=True):
        page.on("pageerror", errors.append)
        page.goto(table.link(1))
        settle(page)
    first.context.set_offline(True)
    for page, table in zip(pages, tables, strict=True):
        expect(page.locator(".offline")).to_be_visible()
        play_on(table, 1)
    first.context.set_offline(False)
    for page in pages:
        settle(page, 0)
    server.kill()
    server.start()
    for page, table in zip(pages, tables, strict=True):
        settle(page, play_on(table, 1) - 1)
        expect(page.locator(".offline")).to_be_hidden()
        told = [event for frame in table.get("/replay", 1).json() for event in frame["events"]]
        assert len(log_of(page)) == len(told)
    assert errors == []


def losing_answers(page, count):
    """The server hears the next few claims, but the page never hears back."""

    def lose(route):
        route.fetch()
        route.abort()

    page.route("**/sit", lose, times=count)


def test_a_seat_survives_a_lost_answer_a_change_of_device_and_a_lost_browser(server, new_page):
    host = new_page("/new/connect_four")
    press(host, "Start the game")
    invite = host.get_by_label("Invite Player 2").input_value()
    friend = new_page(expect_errors=DROPPED)
    losing_answers(friend, 4)
    friend.goto(invite)
    friend.locator("dialog input").fill("Bo")
    press(friend, "Save")
    expect(friend.get_by_text("cannot be reached")).to_be_visible()
    friend.reload()
    expect(friend.locator(".seat[data-seat='1']")).to_contain_text("you")

    expect(host.locator("dialog")).to_have_count(0)
    press(host, "Invite")
    press(host, "Play on another device")
    phone = new_page(host.get_by_label("Play on another device").input_value(), phone=True)
    phone.locator(".cell[data-offered]").first.tap()
    settle(friend, 0)

    press(phone, "Invite")
    phone.get_by_text("Manage seats").tap()
    press(phone, "New invite")
    press(phone, "Take it away")
    expect(friend.get_by_text("Watching")).to_be_visible()
    friend.goto(phone.get_by_label("Invite Player 2").input_value())
    friend.locator(".cell[data-offered]").first.click()
    settle(host, 1)


def test_the_page_shows_rolled_against_expected_beside_the_seeds_hash(server, new_page):
    table = Table(server.client, "szilank", ["human"] * 2)
    throw = {"type": "dice", "title": "", "count": 3, "sides": 6, "bonus": 0}
    table.act(0, throw | {"secret": True})
    table.act(1, throw | {"secret": False})
    page = new_page(table.link(1))
    settle(page, 1)
    press(page, "Invite")
    page.get_by_text("Are the dice fair?").click()
    total = table.get("/replay").json()[-1]["events"][0]["args"]["total"]
    expect(page.locator(".luck-seat p")).to_have_text(
        [f"3 rolls: {round(total / 3, 2):g} on average, against 3.5 expected"]
    )
    expect(page.locator(".fair-dice code")).to_have_text(table.look()["seed_hash"])
