"""What is lost, late or sent twice does nothing that was not meant, and the page is truthful."""

import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from conquest.positions import Position
from support.gestures import at_rest
from support.pages import log_of, press, settle, turn_or_end
from support.prepared import prepared_table
from support.server import Table, eventually
from support.tactics import PASS, position

pytestmark = pytest.mark.slow
DROPPED = ["WebSocket connection to", "net::ERR_"]
FIELD = """
    . . . . . . . . . f
    F . . . . . . . . .
"""


def run_out_the_clock(server, table):
    before = table.look()["seq"]
    with closing(sqlite3.connect(server.database, timeout=30)) as db, db:
        db.execute(
            "UPDATE tables SET clocks = json_set(clocks, '$[0].deadline', 1.0), due_at = 1,"
            " revision = revision + 1, changed_at = 2e12 WHERE id = ?",
            (table.id,),
        )
    eventually(lambda: table.look()["seq"] > before)


def test_a_move_queued_offline_is_refused_if_the_clock_ran_out(server, new_page):
    table = prepared_table(server, position(FIELD))
    page = new_page(table.link(0), expect_errors=DROPPED)
    assert turn_or_end(page)
    page.context.set_offline(True)
    expect(page.locator(".offline")).to_be_visible()
    press(page, "Pass")
    run_out_the_clock(server, table)
    last = table.act(1, PASS)
    page.context.set_offline(False)
    expect(page.get_by_role("alert")).to_contain_text("it was not played", timeout=10_000)
    assert at_rest(page, table) == last
    press(page, "Pass")
    settle(page, last)


def test_a_chat_line_whose_answer_was_lost_is_posted_once(server, new_page):
    def lose(route):
        route.fetch()
        route.abort()

    table = Table(server.client, "connect_four")
    page = new_page(table.link(0), expect_errors=DROPPED)
    page.route("**/chat", lose, times=1)
    page.get_by_role("tab", name="Chat").click()
    field = page.get_by_role("textbox", name="Say something")
    field.fill("Good luck")
    press(page, "Send")
    expect(page.get_by_role("alert")).to_contain_text("cannot be reached")
    for text in (None, "Again", "Again"):
        if text:
            field.fill(text)
        with page.expect_response("**/chat"):
            press(page, "Send")
    at_rest(page, table)
    assert page.locator(".chat span").all_text_contents()[:-3] == ["Good luck", "Again", "Again"]


def test_a_second_resignation_is_not_logged(server, new_page):
    table = prepared_table(server, Position("germany", "france", "italy").match, ["human"] * 3)
    page = new_page(table.link(1))
    settle(page)
    press(page, "Resign")
    table.post("/resign", 1).raise_for_status()  # from another device
    settle(page, 0)
    table.act(0, {"type": "taxes", "rate": "high"})
    with page.expect_response("**/resign"):
        page.locator("dialog").get_by_role("button", name="Resign").click()
    assert at_rest(page, table) == 2
    assert table.look(0)["may_undo"]


def host_a_table(new_page):
    host = new_page("/new/connect_four")
    host.get_by_label("Your name").fill("Host")
    press(host, "Start the game")
    return host, host.get_by_label("Invite Player 2").input_value()


def test_a_host_is_asked_before_taking_a_friends_seat_and_can_give_it_back(new_page):
    host, invite = host_a_table(new_page)
    host.goto(invite)
    expect(host.locator("dialog")).to_contain_text("invite for Player 2", timeout=10_000)
    press(host, "Cancel")
    assert host.get_by_label("Invite Player 2").input_value() == invite

    host.goto(invite)
    press(host, "Take the seat")
    settle(host)
    expect(host.locator(".seat-name")).to_have_text(["Player 2", "Host"])
    press(host, "Invite")
    host.get_by_text("Manage seats").click()
    host.locator(".invites .row", has_text="Player 2").get_by_text("New invite").click()
    press(host, "Take it away")
    friend = new_page(host.get_by_label("Invite Player 2").input_value())
    friend.get_by_role("textbox", name="Your name at this table").fill("Bo")
    press(friend, "Save")
    expect(friend.locator(".seat[data-seat='1']")).to_contain_text("Boyou")
    expect(host.locator(".seat[data-seat='0']")).to_contain_text("you")


def test_a_rematch_made_before_the_friend_came_honours_their_invite(new_page):
    host, invite = host_a_table(new_page)
    host.keyboard.press("Escape")
    press(host, "Resign")
    host.locator("dialog").get_by_role("button", name="Resign").click()
    with host.expect_navigation():
        host.locator("dialog.ending").get_by_role("button", name="Rematch").click()
    offered = host.get_by_label("Invite Player 1").input_value(timeout=10_000)
    assert offered.partition("#")[2] == invite.partition("#")[2]
    friend = new_page(invite)
    press(friend, "Save")  # with no name
    friend.locator("dialog.ending").get_by_role("button", name="Join the rematch").click()
    friend.locator(".cell[data-offered]").first.click(timeout=10_000)
    settle(host, 0)


def test_a_seat_given_to_a_bot_keeps_its_earlier_lines(server, new_page):
    table = Table(server.client, "connect_four")
    table.post("/name", 1, {"name": "Ann"}).raise_for_status()
    for seat in (0, 1):
        table.act(seat, {"column": 1})
    table.post("/chat", 1, {"text": "Must go"}).raise_for_status()
    page = new_page(table.link(0))
    settle(page, 1)
    table.post("/seats/1", table.host, {"controller": "greedy"}).raise_for_status()
    page.locator(".cell[data-offered]").last.click()
    settle(page, 3)
    assert [line.split(" dropped")[0] for line in log_of(page)][1::2] == ["Ann", "Steady bot"]
    expect(page.locator(".chat b")).to_have_text(["Ann"])
    press(page, "Replay")
    page.get_by_role("slider").fill("1")
    expect(page.locator(".prompt")).to_contain_text("Ann to play")
    expect(page.locator(".seat-name")).to_have_text(["Steady bot", "Player 1"])
    press(page, "Leave the replay")
    table.post("/resign", 0).raise_for_status()
    page.locator("dialog.ending").get_by_role("button", name="How it went").click()
    expect(page.locator(".review-story")).to_contain_text("Ann → Steady bot")


@pytest.mark.parametrize("look", ["", "?table=generic"])
def test_a_replay_waits_for_nobody_and_says_when_it_is_your_turn(server, new_page, look):
    table = prepared_table(server, position(FIELD))
    table.act(0, PASS)
    page = new_page(table.link(0).replace("#", f"{look}#"))
    settle(page, 0)
    press(page, "Replay")
    assert "Waiting for" not in page.locator("main").inner_text()
    expect(page.get_by_role("slider")).to_be_focused()
    settle(page, table.act(1, PASS) - 1)
    assert "Waiting for" not in page.locator("main").inner_text()
    expect(page.locator(".replay")).to_contain_text("Your turn")
