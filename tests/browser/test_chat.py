"""Commands typed into a table's chat box."""

import pytest
from playwright.sync_api import expect

from support.server import Table

pytestmark = pytest.mark.slow


class Chat:
    def __init__(self, page, tab="Chat"):
        self.page, self.lines = page, page.locator("ol.chat li")
        self.box = page.locator(".journal form input")
        page.get_by_role("tab", name=tab).click()

    def type(self, text):
        with self.page.expect_response("**/chat"):
            self.box.fill(text)
            self.box.press("Enter")


def test_a_fight_is_played_in_the_chat_box_in_two_languages(server, new_page):
    options = {"encounter": "none", "real_dice": True}
    table = Table(server.client, "nucleus", options=options, names=["Gwen", "Ana"])
    gm = Chat(new_page(table.link(0)))
    french = new_page(table.link(1), phone=True, expect_errors=["409"], locale="fr")
    player = Chat(french, "Discussion")
    expect(player.box).to_have_attribute("placeholder", "Message, ou $aide")

    player.type("$perso <b>Vega</b> précision=8 armes=fusil")
    expect(player.lines.filter(has_text="<b>Vega</b>, niveau 1")).to_be_visible()
    for text in ("$npc Drone hp=5 weapons=pistol", "$begin", "$stance ask"):
        gm.type(text)
    player.type("$attaque drone dé=3")
    player.type("Elle vise, et tire. :pa:")
    expect(gm.lines.last).to_contain_text("Elle vise, et tire.")
    expect(gm.page.locator(".log")).to_contain_text("has paid for that already, and has 3 AP left")

    player.type(":2pa: :2pa:")
    expect(french.get_by_text("plus que 3 PA")).to_be_visible()
    expect(player.box).to_have_value(":2pa: :2pa:")

    gm.type("$endure die=9")
    expect(french.locator(".log")).to_contain_text("emporte, en un tour")
    assert gm.lines.filter(has_text="niveau 1").count() == 0
