"""One gesture is one action, in every game, however soon the page is drawn again."""

import pytest
from playwright.sync_api import expect

from conquest.positions import Position
from support.gestures import Hand, at_rest, press_twice
from support.pages import kept, press, settle, turn_or_end
from support.prepared import prepared_table
from support.server import Table
from support.strangers import with_own_table
from support.tactics_page import square

pytestmark = pytest.mark.slow


def sit(new_page, table, seat=0, **how):
    page = new_page(table.link(seat), **how)
    settle(page)
    return page


def button(page, name):
    return page.get_by_role("button", name=name).first


def told(table, key):
    frames = table.get("/replay", 0).json()
    return [event for frame in frames for event in frame["events"] if event["key"] == key]


@pytest.mark.parametrize("how", ["click", "tap"])
def test_mentor_draws_one_card(server, new_page, how):
    table = Table(server.client, "mentor")
    [seat] = table.look()["acting"]
    page = sit(new_page, table, seat, phone=how == "tap")
    press_twice(page, page.locator("[data-do=draw]"), how)
    assert at_rest(page, table) == 1


@pytest.mark.parametrize("how", ["click", "enter", "held"])
def test_conquest_begins_conscription_and_ends_one_turn(server, new_page, how):
    table = prepared_table(server, Position("germany").match, ["human"])
    page = sit(new_page, table)
    page.get_by_role("tab", name="State").click()
    press_twice(page, button(page, "Begin conscription"), how, button(page, "End conscription"))
    assert at_rest(page, table) == 1
    press_twice(page, button(page, "End turn"), how, page.get_by_text("Round 2").first)
    at_rest(page, table)
    assert len([e for e in told(table, "turn_ended") if e["args"]["state"] == "germany"]) == 1


def test_nucleus_stages_one_encounter_and_undoes_one_action(server, new_page):
    table = Table(server.client, "nucleus", ["human"], {"encounter": "none"})
    page = sit(new_page, table)
    encounter = page.locator("[data-key^=stage-]").first
    press_twice(page, encounter)
    assert at_rest(page, table) == 1
    encounter.click()
    settle(page, 1)
    press_twice(page, page.locator(".tools").get_by_role("button", name="Undo"))
    assert at_rest(page, table) == 3


def test_szilank_rolls_and_stays_on_the_outcome(server, new_page):
    table = Table(server.client, "szilank", ["human", "human"], {"story": "adventure"})
    page = sit(new_page, table)
    if not page.locator("[data-key=roll]").count():
        page.locator(".go").first.click()
    before = at_rest(page, table)
    press_twice(page, page.locator("[data-key=roll]"), "enter", page.locator(".go:focus"))
    assert at_rest(page, table) == before + 1


def test_tactics_arranges_once_but_takes_quick_taps_on_different_squares(server, new_page):
    table = Table(server.client, "tactics", options={"mirror": True})
    for seat in (0, 1):
        table.act(seat, {"type": "course", "course": "energy"})
    page = sit(new_page, table, phone=True)
    hand = Hand(page, square(page, "a1"), "tap")
    for placed, name in enumerate(("a1", "a2"), 1):
        assert turn_or_end(page)
        hand.spot = Hand(page, square(page, name), "tap").spot
        hand.press()
        expect(page.locator(".token")).to_have_count(placed)

    hand = Hand(page, button(page, "Arrange for me"), "click")
    hand.press()
    expect(page.locator(".token")).to_have_count(5)
    last = table.act(1, {"type": "arrange"})
    settle(page, last - 1)
    assert turn_or_end(page)
    hand.press()
    assert at_rest(page, table) == last


def test_the_generic_table_does_not_move_for_the_next_person(server, new_page):
    table = Table(server.client, "connect_four")
    page = sit(new_page, table, 1)
    page.goto("/")
    page.goto(table.link(0))
    settle(page)
    ready = page.locator("main:has(.seat[data-seat='1'] button) .prompt[data-asking]")
    press_twice(page, page.locator(".cell[data-offered]").first, ready=ready)
    assert at_rest(page, table) == 1


NAIVE = """
import { h } from "/static/js/lib/dom.js";
import { stepper } from "/static/js/parts/stepper.js";
export function mount(root, table) {
  const spawn = () => table.act({ type: "spawn", enemy: "raider" });
  const thrice = () => [spawn(), spawn(), spawn()];
  const buttons = () => [
    h("button", { onclick: spawn }, "On click"),
    h("button", { onpointerup: spawn }, "On release"),
    h("button", { onclick: thrice }, "Thrice"),
    stepper("Raiders", 0, [0, 9], spawn),
  ];
  return { show: () => root.replaceChildren(...buttons()) };
}
"""


def test_a_table_that_takes_no_care_is_guarded_and_loses_no_press_that_was_meant(server, new_page):
    table = Table(server.client, "nucleus", ["human"], {"encounter": "none"})
    page = with_own_table(new_page(expect_errors=["WebSocket", "ERR_"]), table, NAIVE)
    for count, name in enumerate(("On click", "On release"), 1):
        press_twice(page, button(page, name))
        assert at_rest(page, table) == count
    press(page, "Thrice")
    settle(page, 4)

    page.context.set_offline(True)
    expect(page.locator(".offline")).to_be_visible()
    for _ in range(2):  # the second time out of impatience
        press(page, "On click")
    page.locator(".stepper button").last.click(click_count=2)
    page.context.set_offline(False)
    settle(page, 7)
    assert at_rest(page, table) == 8


def test_a_double_click_makes_one_table_asks_before_resigning_and_plays_nothing(server, new_page):
    page = new_page("/new/connect_four")
    page.locator(".seat-choice").last.get_by_label("Easy bot").check()
    hand = Hand(page, button(page, "Start the game"), "click")
    hand.press()
    assert turn_or_end(page)
    box = page.locator(".cell[data-offered]").first.bounding_box()
    hand.spot = {"x": box["x"] + 9, "y": box["y"] + 9}  # as if the board had come under it
    hand.press()

    hand = Hand(page, button(page, "Resign"), "click")
    hand.press()
    expect(page.locator("dialog")).to_be_visible()
    hand.press()
    page.evaluate("fetch('/api/site')")
    expect(page.locator("dialog")).to_be_visible()
    page.locator("dialog").get_by_role("button", name="Resign").click()
    expect(page.locator("dialog.ending")).to_be_visible()
    expect(page.locator(".counter")).to_have_count(0)
    with page.expect_navigation():
        page.locator("dialog.ending").get_by_role("button", name="Rematch").dblclick()
    settle(page)
    assert sum(name.startswith("table/") for name in kept(page)) == 2
