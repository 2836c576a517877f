"""A group that plays for months: seats are kept, and the table has a pace."""

import json

import pytest
from playwright.sync_api import expect

from support.access import assert_accessible
from support.clocks import days_pass
from support.pages import end_gesture, kept, press, settle
from support.server import Table

pytestmark = pytest.mark.slow
OUTAGE = ["WebSocket connection to", "ERR_CONNECTION", "ERR_INTERNET", "ERR_EMPTY"]


def in_dialog(page, name):
    page.locator("dialog").last.get_by_role("button", name=name, exact=True).click()


def link_in_dialog(page, label):
    return page.locator("dialog").last.get_by_role("textbox", name=label).input_value()


def is_the_game_master(page):
    settle(page)
    expect(page.get_by_role("button", name="New dice")).to_be_visible()
    if not page.locator("dialog").count():
        press(page, "Invite")
    return link_in_dialog(page, "Link for players")


def test_a_gm_comes_back_with_no_local_storage_and_on_a_new_device_with_only_the_link(new_page):
    laptop = new_page("/new/szilank")
    laptop.get_by_label("Your name").fill("Gwen")
    press(laptop, "Start the game")
    players_link = is_the_game_master(laptop)
    friend = new_page(players_link)
    friend.locator("dialog input").fill("Ana")
    press(friend, "Save")
    expect(laptop.locator(".seat-name", has_text="Ana").first).to_be_attached()

    laptop.evaluate("localStorage.clear()")
    laptop.reload()
    assert is_the_game_master(laptop) == players_link
    assert "keyring" not in laptop.evaluate("document.cookie")

    in_dialog(laptop, "My link")
    old_link = link_in_dialog(laptop, "My link")
    assert_accessible(laptop)
    phone = new_page(old_link, phone=True, expect_errors=["401"])
    press(phone, "Bring my tables here")
    phone.get_by_role("link", name="Gwen · Ana").click()
    assert is_the_game_master(phone) == players_link

    in_dialog(laptop, "Replace the link")
    end_gesture(laptop)
    in_dialog(laptop, "Replace the link")
    expect(phone.locator(".watching")).to_be_visible()
    expect(phone.locator(".toast")).to_contain_text("has been replaced")
    expect(laptop.get_by_role("textbox", name="My link")).not_to_have_value(old_link)
    phone.goto(old_link)
    press(phone, "Bring my tables here")
    expect(phone.locator(".toast")).to_contain_text("has been replaced")
    laptop.reload()
    assert is_the_game_master(laptop) == players_link


def test_what_a_browser_stored_in_format_1_is_taken_over_once_and_all_of_it_is_listed(
    server, new_page
):
    tables = [Table(server.client, "connect_four") for _ in range(9)]
    for table in tables[1:]:
        table.post("/resign", 1)
    stored = {
        "tables": {
            table.id: {"seats": {"0": table.tokens[0]}, "invites": {}, "host": table.host, "at": at}
            for at, table in enumerate(tables)
        },
        "name": "Zita",
        "lab": {"run": {"token": "t", "rules": []}},
        "pack-owner": "mine",
        "packs": [{"id": "p", "game": "tactics", "name": "Tough", "at": 1}],
        "tactics.armies": [{"name": "New", "course": "a"}, {"name": "Old", "course": "a"}],
    }
    page = new_page("/static/logo.svg", expect_errors=OUTAGE)
    for name, value in stored.items():
        page.evaluate(
            "([key, text]) => localStorage.setItem(key, text)",
            [f"kibitz.1.{name}", json.dumps(value)],
        )
    page.route(
        "**/api/keyring",
        lambda r: r.abort("internetdisconnected") if r.request.method == "POST" else r.continue_(),
    )
    slow_device = "{ const now = Date.now; let reads = 0; Date.now = () => now() + 5 * reads++; }"
    page.add_init_script(slow_device)
    page.goto("/")
    expect(page.locator(".my-tables .status")).to_have_text(["Your turn", *["You won"] * 6])
    page.unroute("**/api/keyring")
    page.reload()
    press(page, "Show 2 more finished tables")
    expect(page.locator(".my-tables li")).to_have_count(9)

    items = kept(page)
    lists = sorted(
        (each for each in items.values() if "thing" in str(each)), key=lambda each: -each["at"]
    )
    armies = [each["thing"]["name"] for each in lists if "course" in each["thing"]]
    assert (armies, len(items), page.evaluate("localStorage.length")) == (["New", "Old"], 15, 0)
    assert (items["name"], items["lab/run"]["token"]) == ("Zita", "t")
    assert [each["thing"]["owner"] for each in lists if "game" in each["thing"]] == ["mine"]
    page.clock.install()
    page.reload()
    expect(page.locator(".my-tables li")).to_have_count(7)
    page.context.set_offline(True)
    page.clock.fast_forward(6000)
    expect(page.locator(".my-tables")).to_contain_text("Your tables are safe")
    expect(page.locator(".my-tables li")).to_have_count(7)


def test_a_match_at_days_a_turn_goes_on_across_restarts(server, new_page):
    def drop(page, column):
        page.locator(".cell[data-offered]").nth(column).click()

    host = new_page("/new/connect_four", expect_errors=OUTAGE)
    host.get_by_text("Days a turn").click()
    press(host, "Start the game")
    friend = new_page(link_in_dialog(host, "Invite Player 2"), phone=True, expect_errors=OUTAGE)
    friend.locator("dialog input").fill("Bo")
    press(friend, "Save")
    expect(host.locator(".clock")).to_have_text("2d 23h")
    table_id = host.url.rpartition("/")[2]
    drop(host, 4)
    settle(friend, 0)

    days_pass(server.database, table_id, 2)
    server.kill()
    server.start()
    friend.goto("/")
    friend.get_by_role("link", name="Your turn · 23h 59m left").click()
    drop(friend, 3)
    settle(host, 1)
    drop(host, 4)
    settle(friend, 2)

    server.kill()
    days_pass(server.database, table_id, 4)
    server.start()
    expect(host.locator(".chat")).to_contain_text("Bo ran out of time, so a bot played that turn.")
    settle(host, 3)
    press(host, "Pace")
    assert_accessible(host)
    in_dialog(host, "Pause")
    expect(friend.locator(".pace-banner")).to_contain_text("Paused")
    in_dialog(host, "Go on without them")
    end_gesture(host)
    in_dialog(host, "Go on without them")
    press(friend, "Take my seat back")
    end_gesture(friend)
    press(friend, "Go on")
    expect(host.locator(".pace-banner")).to_be_hidden()
    expect(host.get_by_role("timer")).to_have_text("2d 23h")


def test_somebody_whose_seat_went_to_a_bot_is_told_so(server, new_page):
    table = Table(server.client, "connect_four")
    page = new_page(table.link(1), expect_errors=["401"])
    settle(page)
    table.post("/seats/1", table.host, {"controller": "random"})
    expect(page.locator(".toast")).to_contain_text("The host gave your seat to a bot")
    page.goto("/")
    page.goto(table.link(1))
    expect(page.locator(".toast")).to_contain_text("has given a seat to a bot")


def test_a_browser_with_no_light_dark_has_the_light_colours(new_page):
    page = new_page("/static/logo.svg", color_scheme="dark")

    def unknown(route):
        answer = route.fetch()
        route.fulfill(response=answer, body=answer.text().replace("light-dark(", "unknown("))

    page.route("**/*.css", unknown)
    page.goto("/")
    expect(page.locator("body")).to_have_css("background-color", "rgb(246, 241, 231)")
    expect(page.locator(".button.primary").first).to_have_css(
        "background-color", "rgb(28, 115, 84)"
    )
