"""Another player's move leaves the focus, scrolling, open folds and half-typed text as they were.

Each scene gives a page that somebody is in the middle of using, and the other player's move.
"""

import pytest
from playwright.sync_api import expect

from conquest.positions import Position
from kibitz.games.mentor.game import Mentor
from mentor.classroom import Classroom
from support import szilank, tactics
from support.nucleus import sheet
from support.pages import end_gesture, press, settle
from support.prepared import prepared_table
from support.server import Table

pytestmark = pytest.mark.slow

PLACE = """() => {
    const all = [...document.querySelectorAll('.stage *, .side-slot *, dialog *')];
    return {
        focused: document.activeElement.wasFocused ?? false,
        typed: document.activeElement.value ?? '',
        scrolled: all.map((each) => each.scrollTop + each.scrollLeft).filter(Boolean),
        folds: all.filter((each) => each.matches('details')).map((each) => each.open),
    };
}"""


def seated(new_page, table, seat):
    page = new_page(table.link(seat))
    settle(page, table.look()["seq"] - 1)
    return page


def scroll(locator):
    assert locator.evaluate("(it) => { it.scrollTo(40, 40); return it.scrollTop + it.scrollLeft }")


def a_bid_is_half_typed(server, new_page):
    table = Table(server.client, "auction", ["human"] * 3)
    table.act(0, {"type": "open", "reserve": 0})
    page = seated(new_page, table, 1)
    press(page, "bid")
    page.get_by_role("spinbutton").fill("123")
    return page, lambda: table.act(2, {"type": "gamble"})


def a_square_of_connect_four_has_the_keyboard(server, new_page):
    table = Table(server.client, "connect_four")
    page = seated(new_page, table, 1)
    page.locator(".cell").nth(38).focus()
    return page, lambda: table.act(0, {"column": 4})


def conquests_states_are_unfolded(server, new_page):
    table = prepared_table(server, Position("germany", "italy", "japan").match, ["human"] * 3)
    page = seated(new_page, table, 1)
    page.get_by_role("tab", name="Diplomacy").click()
    page.locator(".sheet details:not([open]) summary").click()
    scroll(page.locator(".sheet"))
    return page, lambda: table.act(0, {"type": "conscription", "on": True})


def an_order_of_conquest_is_being_filled_in(server, new_page):
    table = prepared_table(server, Position("germany", "italy", "japan").match, ["human"] * 3)
    page = seated(new_page, table, 0)
    press(page, "Recruit")
    aircraft = page.get_by_role("button", name="Aircraft")
    end_gesture(page)
    aircraft.press("Space")
    expect(aircraft).to_have_attribute("aria-pressed", "true")
    expect(aircraft).to_be_focused()
    return page, lambda: table.post("/resign", 1).json()["seq"]


def mentors_hand_is_scrolled(server, new_page):
    room = Classroom(students=("doodler", "bookworm"), game=Mentor(), hand=["worksheet"])
    room.deal(1, *["worksheet"] * 14)
    table = prepared_table(server, room.state)
    page = seated(new_page, table, 1)
    page.locator(".hand button").first.focus()
    scroll(page.locator(".hand"))
    return page, lambda: table.act(0, {"type": "draw"})


def a_stance_of_nucleus_is_being_picked(server, new_page):
    table = Table(server.client, "nucleus", ["human"] * 3, {"encounter": "none"})
    table.act(1, {"type": "create", "side": "party"} | sheet("Ada"))
    page = seated(new_page, table, 1)
    page.locator(".stance select").focus()
    return page, lambda: table.act(2, {"type": "create", "side": "party"} | sheet("Ben"))


def hit_points_of_nucleus_are_half_typed_in_a_dialog(server, new_page):
    table = Table(server.client, "nucleus", options={"encounter": "none"})
    table.act(1, {"type": "create", "side": "party"} | sheet("Ada"))
    page = seated(new_page, table, 0)
    press(page, "Ada")
    press(page, "Adjust")
    page.get_by_role("spinbutton", name="HP").focus()
    page.keyboard.type("1")
    [fighter] = table.look(1)["view"]["fighters"]
    rename = {"type": "revise", "fighter": fighter["id"], "fields": ["name"], "name": "Ida"}
    return page, lambda: table.act(1, rename)


def a_sheet_of_szilank_is_being_edited_by_two(server, new_page):
    table = Table(server.client, "szilank", options={"story": "open"})
    table.act(1, szilank.create("Ada", "Stealth 4"))
    page = seated(new_page, table, szilank.GM)
    page.locator(".party-bar .token").click()
    page.get_by_role("spinbutton", name="Stealth").focus()
    page.keyboard.type("2")
    edit = {"type": "edit", "character": "Ada", "name": "Ada", "look": 1, "sheet": "Stealth 5"}
    return page, lambda: table.act(1, edit)


def a_target_of_szilank_is_half_typed(server, new_page):
    table = Table(server.client, "szilank", options={"story": "open"})
    table.act(1, szilank.create("Ada", "Stealth 4"))
    table.act(szilank.GM, szilank.check("single", ["Ada"]))
    page = seated(new_page, table, szilank.GM)
    page.get_by_role("spinbutton", name="Target").focus()
    page.keyboard.type("1")
    return page, lambda: table.act(1, szilank.create("Bea"))


def a_button_of_tactics_has_the_keyboard(server, new_page):
    table = prepared_table(server, tactics.position("F . . . . . . . . f"))
    page = seated(new_page, table, 1)
    page.locator("[data-key=reach]").focus()
    return page, lambda: table.act(0, tactics.PASS)


@pytest.mark.parametrize(
    "scene",
    [
        a_bid_is_half_typed,
        a_square_of_connect_four_has_the_keyboard,
        conquests_states_are_unfolded,
        an_order_of_conquest_is_being_filled_in,
        mentors_hand_is_scrolled,
        a_stance_of_nucleus_is_being_picked,
        hit_points_of_nucleus_are_half_typed_in_a_dialog,
        a_sheet_of_szilank_is_being_edited_by_two,
        a_target_of_szilank_is_half_typed,
        a_button_of_tactics_has_the_keyboard,
    ],
)
def test_another_players_move_leaves_the_page_as_it_was_being_used(server, new_page, scene):
    page, move = scene(server, new_page)
    page.locator(":focus").evaluate("(control) => { control.wasFocused = true }")
    before = page.evaluate(PLACE)
    settle(page, move() - 1)
    expect(page.locator(".stage [inert], .side-slot [inert]")).to_have_count(0)
    assert page.evaluate(PLACE) == before


def test_a_half_built_action_is_finished_after_another_players_move(server, new_page):
    page, move = a_bid_is_half_typed(server, new_page)
    settle(page, move() - 1)
    press(page, "Confirm")
    page.locator("button.card[data-offered]").first.click()
    expect(page.locator(".log")).to_contain_text("123")


def test_the_invite_dialog_keeps_what_was_asked_for_when_somebody_sits_down(server, new_page):
    table = Table(server.client, "connect_four")
    page = seated(new_page, table, 0)
    press(page, "Invite")
    press(page, "Play on another device")
    page.locator(".fair-dice summary").click()
    asked_for = page.locator(".invites input[value*='#device='], .fair-dice .luck")
    expect(asked_for).to_have_count(2)
    table.post("/name", 1, {"name": "Ann"}).raise_for_status()
    expect(page.locator(".around .seat-name")).to_have_text("Ann")
    expect(asked_for).to_have_count(2)
