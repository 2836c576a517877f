"""Whole matches, by clicking."""

import pytest
from playwright.sync_api import expect

from support.access import assert_accessible
from support.pages import end_gesture, log_of, press, seq, settle, turn_or_end
from support.server import Table
from support.tactics_page import click_action, greedy_action

pytestmark = pytest.mark.slow
DROPPED = [
    "WebSocket connection to",
    "ERR_CONNECTION",
    "ERR_INTERNET_DISCONNECTED",
    "ERR_EMPTY_RESPONSE",
]


def look(server, page):
    return server.client.get("/api/tables/" + page.url.rpartition("/")[2]).json()


def test_a_newcomer_plays_a_whole_match_of_tactics_against_a_bot(server, new_page):
    page = new_page()
    page.locator("[data-game=tactics]").get_by_role("button", name="Play a bot").click()
    page.get_by_role("button", name="Easy bot").click()
    while turn_or_end(page):
        click_action(page, greedy_action(look(server, page)))
    assert look(server, page)["result"]["ending"] == "elimination"
    expect(page.locator("dialog.ending h2")).to_have_text("You win!")
    expect(page.locator(".muster [data-seat='1'] .fallen")).to_have_count(10)

    page.locator("dialog.ending").get_by_role("button", name="Replay").click()
    slider = page.get_by_role("slider")
    expect(slider).to_have_attribute("max", str(seq(page)))
    slider.fill("22")
    expect(page.locator(".token")).to_have_count(20)
    press(page, "Step back")
    expect(page.locator(".token")).to_have_count(19)
    press(page, "Leave the replay")
    expect(page.locator(".token .portrait[data-seat='1']")).to_have_count(0)


@pytest.mark.parametrize("resign_at", [31, pytest.param(None, marks=pytest.mark.long)])
def test_two_friends_and_a_spectator_through_a_reload_and_a_restart(server, new_page, resign_at):
    host = new_page("/new/tactics", expect_errors=DROPPED)
    host.get_by_label("UED").check()
    host.get_by_label("Your name").fill("Host")
    press(host, "Start the game")
    expect(host.locator("dialog .qr path")).to_be_visible()
    expect(host.locator("dialog")).to_contain_text("--host 0.0.0.0")
    invite = host.get_by_label("Invite Player 2").input_value()
    spectator = new_page(
        host.get_by_label("Link for spectators").input_value(), expect_errors=DROPPED
    )
    friend = new_page(invite, expect_errors=DROPPED)
    press(friend, "Save")  # with no name
    expect(host.locator("dialog")).to_have_count(0)
    players = [host, friend]
    assert "#" not in friend.url

    while (table := look(server, host))["result"] is None:
        if table["seq"] == 23:
            friend.reload()
        if table["seq"] == 27:
            server.kill()
            for page in (*players, spectator):
                expect(page.locator(".offline")).to_be_visible()
            server.start()
            for page in (*players, spectator):
                expect(page.locator(".offline")).to_be_hidden()
        page = players[table["acting"][0]]
        settle(page, table["seq"] - 1)
        assert turn_or_end(page)
        if table["seq"] == resign_at:
            press(page, "Resign")
            page.locator("dialog").get_by_role("button", name="Resign").click()
            settle(page, resign_at)
        else:
            click_action(page, greedy_action(table))

    [winner] = table["result"]["winners"]
    expect(players[winner].locator("dialog.ending h2")).to_have_text("You win!")
    for page in (players[1 - winner], spectator):
        expect(page.locator("dialog.ending h2")).to_have_text(
            f"{['Host', 'Player 2'][winner]} wins"
        )
    assert log_of(host) == log_of(friend) == log_of(spectator)
    assert (table["options"]["map"], table["seq"] > 27) == ("ued", True)

    host.locator("dialog.ending").get_by_role("button", name="Rematch").click()
    friend.locator("dialog.ending").get_by_role("button", name="Join the rematch").click()
    expect(friend.get_by_role("button", name="Play Aerospace")).to_be_visible()
    assert host.url == friend.url != spectator.url


def test_connect_four_against_a_bot_on_the_generic_table(server, new_page):
    table = Table(server.client, "connect_four", ["human", "greedy"])
    page = new_page(table.link(0), phone=True, motion=True)
    assert turn_or_end(page)
    assert_accessible(page)
    while turn_or_end(page):
        before = seq(page)
        end_gesture(page)
        page.locator(".cell[data-offered]").first.tap()
        settle(page, before)
    drops = table.look()["view"]["drops"]
    expect(page.locator(".counter")).to_have_count(len(drops))
    assert log_of(page)[0] == "Player 1 dropped a disc in column 1."


def test_tactics_on_the_generic_table(server, new_page):
    table = Table(server.client, "tactics", ["human", "greedy"])
    page = new_page(table.link(0).replace("#", "?table=generic#"))
    labels = table.get("/reference").json()["messages"]
    while turn_or_end(page) and not any(" is out." in line for line in log_of(page)):
        before, action = seq(page), greedy_action(table.look())
        for field, value in action.items():
            if seq(page) > before or not page.locator(".prompt[data-asking]").count():
                break  # the rest was forced
            if page.locator(".prompt > p").all_text_contents() == [labels[f"ask.{field}"]]:
                cell = page.locator(f".cell[data-offered][data-value='{value}']")
                cell.click() if cell.count() else press(page, labels[f"{field}.{value}"])
        if action.get("then") == "attack":
            expect(page.locator(".prompt")).to_contain_text("Damage")
            press(page, "Confirm")
        settle(page, before)
    assert table.look()["view"]["turn"] > 0
    assert_accessible(page)


def test_cards_ranges_subsets_and_a_curtain_on_the_generic_table(server, new_page):
    page = new_page("/new/auction")
    expect(page.locator(".seat-choice")).to_have_count(3)
    for row in page.locator(".seat-choice").all():
        row.get_by_label("This screen").check()
    page.get_by_role("spinbutton", name="lots").fill("1")
    press(page, "Start the game")
    press(page, "I am Game master")
    press(page, "open")
    press(page, "Confirm")
    for player, amount in (("Player 1", "900000"), ("Player 2", "7")):
        expect(page.locator(".curtain")).to_contain_text(player)
        expect(page.locator(".card:visible")).to_have_count(0)
        press(page, f"I am {player}")
        expect(page.locator("button.card")).to_have_count(3)
        before = seq(page)
        press(page, "swap")
        page.locator("button.card").first.click()
        press(page, "Confirm")
        settle(page, before)
        expect(page.get_by_role("spinbutton")).to_be_visible()  # bidding is all that is left
        assert_accessible(page)
        page.get_by_role("spinbutton").fill(amount)
        press(page, "Confirm")
        page.locator("button.card[data-offered]").first.click()
    expect(page.locator("dialog.ending h2")).to_have_text("Player 1 wins")
    assert look(server, page)["view"]["last_bids"] == [0, 900_000, 7]
