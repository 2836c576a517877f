"""A player at Conquest's table, in a browser."""

import re

from playwright.sync_api import expect

from support.pages import seq, settle
from support.prepared import prepared_table


class Player:
    """Seat 0, who only ever clicks."""

    def __init__(self, table, new_page, **how):
        self.table = table
        self.page = new_page(table.link(0), **how)
        settle(self.page)

    def marker(self, land):
        return self.page.locator(f"[data-land={land}]")

    def button(self, name):
        return self.page.get_by_role("button", name=re.compile(f"^{name}")).first

    def tab(self, name):
        self.page.get_by_role("tab", name=name).click()

    def open(self, land, order):
        self.tab("Territory")
        self.marker(land).click()
        self.button(order).click()

    def aim(self, land):
        expect(self.marker(land)).to_have_attribute("data-target", "")
        self.marker(land).click()

    def pick(self, name):
        self.button(name).click()
        expect(self.button(name)).to_have_attribute("aria-pressed", "true")

    def slide(self, label, value):
        slider = self.page.get_by_role("slider", name=label)
        slider.fill(str(value))
        expect(slider).to_have_attribute("value", str(value))

    def confirm(self, name):
        before = seq(self.page)
        self.button(name).click()
        settle(self.page, before)

    def deal_with(self, state, overture):
        self.tab("Diplomacy")
        row = self.page.locator(".states li").filter(has=self.page.locator(f"[data-state={state}]"))
        row.get_by_role("button", name=re.compile(f"^{overture}")).click()

    def view(self):
        return self.table.look()["view"]

    def territory(self, land):
        return next(each for each in self.view()["territories"] if each["land"] == land)


def prepared(server, new_page, position, **how):
    seats = ["human"] * len(position.match.players())
    return Player(prepared_table(server, position.match, seats), new_page, **how)
