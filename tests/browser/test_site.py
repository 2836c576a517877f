import pytest
from playwright.sync_api import expect

from support.access import assert_accessible
from support.pages import enter, log_of, press, settle, turn_or_end
from support.server import Table

pytestmark = pytest.mark.slow
NAME = "<img src=x onerror=alert(1)>{seat}"
REMARK = "<script>alert(1)</script> &amp; <b>bold</b>"
HIDE_AND_LISTEN = """() => {
  Object.defineProperty(document, "hidden", { value: true });
  window.notices = [];
  window.Notification = class extends Notification {
    constructor(title, options) {
      super(title, options);
      notices.push([this.title, this.body]);
    }
  };
}"""


def test_names_and_chat_with_html_show_as_text(server, new_page):
    table = Table(server.client, "connect_four")
    writer, reader = new_page(table.link(0)), new_page(table.link(1))
    press(writer, "Change your name")
    writer.locator("dialog input").fill(NAME)
    press(writer, "Save")
    writer.get_by_role("tab", name="Chat").click()
    writer.get_by_label("Say something").fill(REMARK)
    writer.keyboard.press("Enter")
    table.act(0, {"column": 1})

    expect(reader.locator(".seat-name").first).to_have_text(NAME)
    expect(reader.locator(".log")).to_contain_text(f"{NAME} dropped a disc")
    reader.get_by_role("tab", name="Chat 1").click()
    expect(reader.locator(".chat li span")).to_have_text(REMARK)
    press(reader, "Resign")
    reader.locator("dialog").get_by_role("button", name="Resign").click()
    expect(reader.locator("dialog.ending h2")).to_have_text(f"{NAME} wins")
    assert reader.locator("body script, img[src=x], .chat span b").count() == 0
    reader.goto("/")
    expect(reader.locator(".my-tables li")).to_contain_text(NAME)
    expect(reader.locator(".my-tables li")).to_contain_text("You lost")


def test_my_tables_say_whose_turn_it_is(server, new_page):
    theirs, ours = (Table(server.client, "connect_four", names=["Blue", None]) for _ in range(2))
    page = new_page(ours.link(0))
    settle(page)
    page.goto(theirs.link(1))
    settle(page)
    page.goto("/")
    expect(page.locator(".my-tables .status")).to_have_text(["Your turn", "Blue to play"])
    assert_accessible(page)


def test_a_dropped_connection_shows_and_catches_up_with_the_move_made_meanwhile(server, new_page):
    table = Table(server.client, "connect_four")
    page = new_page(table.link(0), expect_errors=["WebSocket connection to", "ERR_CONNECTION"])
    assert turn_or_end(page)
    server.kill()
    expect(page.locator(".offline")).to_be_visible()
    page.locator(".cell[data-value='3']").first.click()
    server.start()
    settle(page, 0)
    expect(page.locator(".offline")).to_be_hidden()
    assert (table.look()["view"]["drops"], len(log_of(page))) == ([3], 1)


def test_a_used_invite_makes_a_spectator_and_the_host_can_hand_a_seat_to_a_bot(server, new_page):
    host = new_page("/new/connect_four")
    expect(host.locator(".setup")).to_be_visible()
    assert_accessible(host)
    host.get_by_role("switch", name="suggest a move").uncheck()
    press(host, "Start the game")
    invite = host.get_by_label("Invite Player 2").input_value()
    friend = new_page(invite)
    press(friend, "Save")  # with no name
    settle(friend)
    assert server.client.get(f"/api/tables/{host.url.rpartition('/')[2]}").json()["advice"] is False
    latecomer = new_page(invite, expect_errors=["401"])
    expect(latecomer.get_by_role("alert")).to_contain_text("may have been claimed")
    expect(latecomer.get_by_text("Watching")).to_be_visible()

    press(host, "Invite")
    host.get_by_text("Manage seats").click()
    assert_accessible(host)
    press(host, "Give to a bot")
    press(host, "Take it away")
    expect(friend.get_by_text("Watching")).to_be_visible()
    expect(latecomer.locator(".chat")).to_contain_text("The host gave seat 2 to a bot.")


def test_a_calculator_is_made_from_its_schema(new_page):
    page = new_page("/calc#tactics.damage", phone=True, expect_errors=["422"])
    page.get_by_label("Greatest attack").fill("2")
    page.get_by_label("Down").check()
    expect(page.locator(".odds .odds-exact")).to_have_text(["2/3", "1/3"])
    assert_accessible(page)
    page.get_by_label("Least attack").fill("3")
    expect(page.locator(".problem")).to_have_text(
        "“Least attack” (3) is above “Greatest attack” (2)."
    )
    expect(page.locator("[aria-invalid]")).to_have_count(2)
    page.get_by_label("Least attack").fill("1")
    expect(page.locator("[aria-invalid]")).to_have_count(0)
    page.get_by_label("Defence, %").fill("")
    expect(page.locator(".problem")).to_have_text("Fill in “Defence, %”.")

    page.goto("/new/conquest")
    limit = page.get_by_label("Round limit: Other")
    limit.fill("0")
    press(page, "Start the game")
    expect(page.locator(".toast")).to_contain_text("“Round limit” should be")
    expect(limit).to_be_focused()
    expect(limit).to_be_in_viewport()


def test_the_rules_the_routes_and_a_wrong_link(server, new_page):
    page = new_page(Table(server.client, "tactics").link(0), expect_errors=["404"])
    settle(page)
    press(page, "Rules")
    expect(page.locator("dialog .piece-card")).to_have_count(18)
    expect(page.locator("dialog")).to_contain_text("along a row or a column")
    page.goto("/docs")
    expect(page.get_by_text("POST /api/tables/{table_id}/claim")).to_be_visible()
    assert_accessible(page)
    page.goto("/t/nothing")
    expect(page.locator("h1")).to_contain_text("no such table")
    assert_accessible(page)
    page.goto("/new/")
    expect(page.locator("h1")).to_contain_text("nothing at this address")


def test_the_language_is_the_browsers_until_the_viewer_picks_one(server, new_page):
    table = Table(server.client, "szilank", ["human", "human"])
    page = new_page(table.link(0), phone=True, locale="zh-TW")
    settle(page)
    expect(page.locator("html")).to_have_attribute("lang", "zh-Hant")
    press(page, "語言")
    expect(page.locator(".languages button")).to_have_count(7)
    assert_accessible(page)
    press(page, "Italiano")
    press(page, "Regole")
    expect(page.locator("dialog h2:lang(it)")).to_have_text("Come si gioca")
    expect(page.locator(".rules p:lang(en)").first).to_be_visible()
    expect(page.locator(".rules p:lang(it)")).to_have_count(0)

    page.goto("/")
    expect(page.locator("[data-game=szilank] p:lang(en)")).to_have_count(2)
    expect(page.locator("[data-game=connect_four] h2:lang(it)")).to_have_text("Forza 4")
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    press(page, "Lingua")
    press(page, "Quella del browser")
    expect(page.locator("html")).to_have_attribute("lang", "zh-Hant")


@pytest.mark.parametrize("browser", ["chromium"], indirect=True)
def test_a_match_by_keyboard_alone_and_a_call_back_to_a_hidden_tab(server, new_page):
    """In the whole browser, since the headless shell has no notifications."""
    table = Table(server.client, "connect_four")
    page = new_page(table.link(0), permissions=["notifications"])
    assert turn_or_end(page)
    page.evaluate(HIDE_AND_LISTEN)
    page.get_by_role("button", name="Alert me").press("Enter")
    expect(page.get_by_role("button", name="Alert me")).to_have_attribute("aria-pressed", "true")
    page.get_by_role("button", name="Suggest").press("Enter")
    expect(page.locator(".cell[data-suggested]")).to_have_count(6)
    page.get_by_role("button", name="Change your name").press("Tab")
    expect(page.locator(".cell:focus")).to_have_count(1)
    for key in ("ArrowLeft", "ArrowRight", "ArrowDown", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    for _ in range(3):
        expect(page).to_have_title("Connect Four · Kibitz")
        settle(page, table.act(1, {"column": 7}) - 1)
        expect(page).to_have_title("Your turn · Connect Four · Kibitz")
        expect(page.locator(".journal [role=status]")).to_contain_text("column 7")
        assert turn_or_end(page)
        enter(page)
    expect(page.locator("dialog.ending h2")).to_have_text("You win!")
    assert table.look()["view"]["drops"] == [3, 7, 3, 7, 3, 7, 3]
    assert page.evaluate("notices") == [["Your turn", "Connect Four"]] * 3
    assert_accessible(page)
