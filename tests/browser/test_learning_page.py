"""Hints, a suggested move, and the look back, as a newcomer meets them."""

import pytest
from playwright.sync_api import expect

from support.access import assert_accessible
from support.pages import in_plain_sight, press, settle
from support.server import Table

pytestmark = pytest.mark.slow
BLUNDER = [4, 1, 4, 1, 4, 7]
"""The second player fails to block three in column 4."""


def test_a_newcomer_is_hinted_advised_and_shown_how_it_went(server, new_page):
    table = Table(server.client, "connect_four")
    for turn, column in enumerate(BLUNDER):
        table.act(turn % 2, {"column": column})
    page = new_page(table.link(0), phone=True)
    hints = page.get_by_role("region", name="Hints")
    expect(hints).to_contain_text("Hint 1 of")
    expect(hints).to_be_in_viewport()
    expect(page.get_by_role("button", name="Undo")).to_have_count(0)
    press(page, "Hide the hints")
    page.reload()
    settle(page)
    expect(hints).to_be_hidden()
    press(page, "Hints")
    expect(hints).to_contain_text("Hint 1 of")

    page.get_by_role("button", name="Suggest a move").press("Enter")
    expect(page.locator(".advice")).to_contain_text("Drop a disc in column 4")
    expect(page.get_by_role("button", name="Play it")).to_be_focused()
    assert in_plain_sight(page.locator("[data-suggested]").first)
    assert_accessible(page)
    page.keyboard.press("Enter")
    expect(page.locator("dialog.ending h2")).to_have_text("You win!")

    page.locator("dialog.ending").get_by_role("button", name="How it went").click()
    slider = page.get_by_role("slider", name="Who was ahead")
    expect(slider).to_have_attribute("aria-valuetext", "Move 7, Player 1 100%, Player 2 0%")
    slider.press("ArrowLeft")
    expect(page.get_by_role("button", name="Watch move 6")).to_be_visible()
    expect(page.locator(".review .luck")).to_contain_text("No rolls to show.")
    assert_accessible(page)
    blunder = page.locator(".turning-point", has_text="Player 2 dropped a disc in column 7")
    expect(blunder).to_contain_text("Player 2 gives Player 1 an opening")
    expect(blunder).to_contain_text("Then: Player 1 dropped a disc in column 4")
    blunder.click()
    expect(page.locator(".replay-place")).to_have_text("6 / 7")
    expect(page.locator(".log [aria-current]")).to_contain_text("column 7")

    strict = Table(server.client, "connect_four", advice=False)
    page.goto(strict.link(0))
    settle(page)
    expect(page.get_by_role("button", name="Resign")).to_be_visible()
    expect(page.get_by_role("button", name="Suggest a move")).to_have_count(0)
