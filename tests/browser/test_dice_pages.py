import pytest
from playwright.sync_api import expect

from support.access import assert_accessible
from support.pages import enter, press, seq, settle
from support.server import Table

pytestmark = pytest.mark.slow


def test_the_page_charts_any_roll_beside_others_and_names_a_mistake(new_page):
    page = new_page("/calc#dice", expect_errors=["422"])
    page.get_by_label("Roll 1").fill("d4")
    page.get_by_label("Roll 2").fill("k6")
    expect(page.locator(".dice-summary")).to_contain_text("higher than d4: 58.3%, equal: 16.7%")
    page.get_by_text("At least", exact=True).click()
    expect(page.locator(".dice-reading > *")).to_have_text(["At least 4", "25%", "50%"])
    assert_accessible(page)
    page.get_by_label("Roll 2").fill("100d100")
    expect(page.locator(".problem")).to_contain_text("too many outcomes")


def test_somebody_elses_roll_leaves_a_half_made_move_alone(server, new_page):
    table = Table(server.client, "mentor")
    [seat] = table.look()["acting"]
    page = new_page(table.link(seat))
    settle(page)
    asked = []
    expect(page.locator(".prompt[data-asking]")).to_be_visible()
    page.on("request", lambda request: asked.append(request.url))
    before = seq(page)
    table.post("/chat", 1 - seat, {"text": "$r d6"})
    settle(page, before)
    assert [url for url in asked if url.endswith("/choices")] == []
    expect(page.locator(".prompt[data-asking]")).to_be_visible()


def test_dice_are_pressed_or_typed_in_the_chat_and_saved_for_other_tables(server, new_page):
    first, second = (Table(server.client, "connect_four") for _ in range(2))
    page = new_page(first.link(0))
    page.get_by_role("tab", name="Chat").click()
    page.get_by_label("Say something").fill("$save luck 3d1")
    enter(page)
    expect(page.locator(".chat")).to_contain_text("Saved")
    page.goto(second.link(1))
    settle(page)
    page.get_by_role("tab", name="Chat").click()
    press(page, "Roll dice")
    press(page, "luck")
    page.get_by_role("button", name="d6").dblclick()
    expect(page.get_by_label("Say something")).to_have_value("$r luck + 2d6")
    page.get_by_role("button", name="Send").dblclick()
    expect(page.locator(".roll-line")).to_contain_text("3d1 [1, 1, 1] + 2d6 [")
    assert second.look()["seq"] == 1
    second.post("/chat", 1, {"text": "$r d1 + 76 secret"})
    page.reload()
    page.get_by_role("tab", name="Chat").click()
    expect(page.locator(".roll-line", has_text="in secret").locator("strong")).to_have_text("77")
    assert_accessible(page)
