"""The Szilánk table and its calculators, in Chromium."""

import re

import pytest
from playwright.sync_api import expect

from support.access import assert_accessible
from support.pages import enter, in_plain_sight, log_of, press, seq, settle
from support.server import Table
from support.szilank import GM, check, create
from support.tabbing import tab_to

pytestmark = pytest.mark.slow

SHEETS = {
    "Ada": "Stealth 4, Lore 9, Digging 6, Carpentry 7",
    "Bea": "Stealth 5, Lore 8, Digging 2, Carpentry 6",
    "<i>Cy</i>": "Stealth 7, Lore 2",
}


@pytest.fixture
def table(server):
    """A GM, and a player with three characters."""
    table = Table(server.client, "szilank", ["human"] * 2, {"story": "open"})
    for name, sheet in SHEETS.items():
        table.act(1, create(name, sheet))
    return table


def act(page, name):
    before = seq(page)
    press(page, name)
    settle(page, before)


def recruit(page, name):
    before = seq(page)
    page.get_by_title(f"Play {name}").click()
    settle(page, before)


def pose(page, kind, *choices, hidden=False):
    press(page, kind)
    for choice in choices:
        page.get_by_role("dialog").get_by_role("radio", name=choice).check()
    page.get_by_role("dialog").get_by_label("Hide the target").set_checked(hidden)
    act(page, "Next: its parts" if kind == "Teamwork" else "Pose it")


def card(page, name):
    return page.locator(f".hero-card[data-name='{name}']")


def odds(page):
    return page.locator(".dial b")


def fits_the_screen(page):
    return page.evaluate("document.documentElement.scrollWidth <= 390")


def test_a_large_party_stands_clear_of_the_odds(new_page, table):
    page = new_page(table.link(1))
    page.set_viewport_size({"width": 1280, "height": 800})
    names = list(SHEETS)
    for newcomers in (["Dan", "Eve"], ["Fay", "Gus", "Hal"]):
        for name in newcomers:
            table.act(1, create(name, "Stealth 3"))
        names += newcomers
        settle(page, table.act(GM, check("weakest_link", names, 9)) - 1)
        assert in_plain_sight(card(page, names[-1]))
        table.act(GM, {"type": "cancel"})


def test_a_single_check_a_weakest_link_and_help(new_page, table):
    gm, player = new_page(table.link(GM)), new_page(table.link(1), phone=True)
    pose(gm, "Single check", "Bea", "Lore", "12 Hard")
    expect(odds(player)).to_have_text("70%")
    act(player, "Roll")
    margin = table.look()["view"]["challenge"]["roll"]["margin"]
    expect(gm.locator(".verdict .stamp")).to_contain_text(f"{margin:+}".replace("-", "\u2212"))

    pose(gm, "Weakest link", "Stealth")
    expect(odds(player)).to_have_text("40%")
    expect(card(player, "Ada")).to_contain_text("RollsWithout: 60%")
    expect(card(player, "<i>Cy</i>")).to_contain_text("nearly as weak")
    assert fits_the_screen(player)
    assert_accessible(gm)
    press(gm, "Leave out Bea")
    expect(odds(player)).to_have_text("50%")
    press(gm, "Raise Modifier")
    expect(odds(player)).to_have_text("60%")
    gm.get_by_role("switch", name="Real dice").check()
    act(player, "The die shows 5")
    expect(gm.locator(".verdict")).to_contain_text("Real dieSuccess +0")
    assert "rolls 5 on a real die" in log_of(player)[-1]
    press(gm, "Undo")
    expect(odds(player)).to_have_text("60%")

    pose(gm, "Help", "Lore", "15 Very hard", hidden=True)
    expect(odds(gm)).to_have_text("60%")
    expect(player.locator(".dial")).to_have_text("Odds hidden")
    expect(card(player, "Bea")).to_contain_text("+1: close enough to help")
    act(gm, "Roll in secret")
    expect(player.locator(".verdict")).to_contain_text("Rolled in secret")
    expect(player.locator(".shield b")).to_have_text("?")
    act(gm, "Reveal")
    expect(player.locator(".verdict")).to_contain_text("against 15")


def test_teamwork_from_listing_the_parts_to_the_last_roll(new_page, table):
    gm, player = new_page(table.link(GM)), new_page(table.link(1), phone=True, motion=True)
    pose(gm, "Teamwork")
    for name, skill, hours in (
        ("Pit", "Digging", 6),
        ("Cage", "Carpentry", 5),
        ("Lure", "Herb", 1),
    ):
        expect(gm.get_by_role("dialog")).to_have_count(1)
        gm.get_by_label("Name of the part").fill(name)
        gm.get_by_role("radio", name=skill).check()
        gm.get_by_role("spinbutton", name="Hours").fill(str(hours))
        act(gm, "Save" if name == "Lure" else "Save, and add another")
    expect(player.locator("[data-gap]")).to_contain_text("Nobody has the skill")
    expect(gm.locator(".timeline")).to_have_count(0)
    expect(gm.locator(".gap button")).to_have_text(["Waive its needs", "Drop it"])
    act(gm, "Drop it")
    expect(odds(player)).to_have_text("72%")
    act(player, "Cage to Bea: 80%")
    expect(odds(gm)).to_have_text("64%")
    expect(gm.locator(".timeline")).to_contain_text("6 h together, 11 h alone: 5 h saved")
    assert fits_the_screen(player)
    act(gm, "Roll Pit")
    assert_accessible(gm)
    act(player, "Roll my parts")
    expect(player.locator(".job .stamp")).to_have_count(2)
    expect(player.locator(".verdict > .stamp")).to_have_text(re.compile("Success|Failure"))
    assert log_of(player)[-1] == "Lure was left out."


def test_a_latecomer_makes_a_character_and_brings_it_to_another_table(server, new_page):
    first, second = (Table(server.client, "szilank", ["human"], {"story": "open"}) for _ in "12")
    page = new_page(f"/t/{first.id}#join={first.join_link}", phone=True)
    page.get_by_role("dialog").get_by_role("textbox").fill("Zsófi")
    press(page, "Save")
    press(page, "Make a character")
    page.get_by_role("dialog").get_by_label("Name", exact=True).fill("Ilka")
    page.get_by_role("spinbutton", name="Stealth").fill("6")
    press(page, "Raise Dexterity")
    page.get_by_label("Or write in").fill("Sailing 40")
    assert_accessible(page)
    press(page, "Save")
    expect(page.get_by_role("alert")).to_have_text("Sailing goes from 0 to 15.")
    page.get_by_label("Or write in").fill("Sailing 4")
    act(page, "Save")
    expect(page.get_by_role("dialog")).to_have_count(0)
    page.goto(f"/t/{second.id}#join={second.join_link}")
    settle(page)
    recruit(page, "Ilka")
    [ilka] = second.look()["view"]["characters"]
    assert (ilka["attributes"], ilka["skills"]) == ({"Dexterity": 1}, {"Stealth": 6, "Sailing": 4})


def test_the_gm_brings_the_ready_made_party_from_one_dialog(server, new_page):
    table = Table(server.client, "szilank", ["human"] * 2, {"story": "open"})
    table.act(1, create("Ada", SHEETS["Ada"]))
    gm = new_page(table.link(GM))
    press(gm, "Add a character")
    for name in ("Réka", "Botond", "Emese", "Vince"):
        recruit(gm, name)
    expect(gm.get_by_role("dialog")).to_have_count(0)
    expect(gm.locator(".hero-card")).to_have_count(5)


def test_a_called_roll_keeps_what_is_being_typed_while_others_act(new_page, table):
    table.act(GM, {"type": "allow", "real_dice": True})
    gm, player = new_page(table.link(GM)), new_page(table.link(1))
    press(gm, "Other dice")
    gm.get_by_label("Dice, such as").fill("2d6+1")
    gm.get_by_role("checkbox", name="Ada").check()
    act(gm, "Roll")
    player.get_by_label("What do the dice add up to?").press_sequentially("1")
    settle(player, table.act(GM, check("single", ["Bea"])) - 1)
    player.keyboard.type("2\n")
    expect(gm.locator(".slip")).to_have_text("Ada rolls 2d6+1 on real dice: 13.")


def test_the_sample_adventure_starts_in_two_clicks_and_is_played_to_its_end(new_page):
    page = new_page("/")
    page.locator("article, li").filter(has_text="Fekete Bálint").get_by_text("Play solo").click()
    page.get_by_text("The Beast of the Reeds").click()
    for title in ("Tracks in the mud", "Past the sleeping beast", "The riddle", "Iron from"):
        expect(page.locator(".banner h2")).to_contain_text(title)
        act(page, "Roll")
        expect(page.locator(".verdict .stamp")).to_be_visible()
        act(page, "Go on")
    expect(page.locator("[data-part='Brew the lure']")).to_contain_text("Needs waived")
    press(page, "Roll my parts")
    expect(page.locator("dialog.ending .chronicle .stamp")).to_have_count(5)


def test_a_scene_by_keyboard_alone_in_hungarian(server, new_page):
    table = Table(server.client, "szilank", ["greedy", "human"], {"story": "adventure"})
    page = new_page(table.link(1), locale="hu")
    expect(page.locator(".banner h2")).to_have_text("Nyomok a sárban")
    tab_to(page, "[data-key='send Vince']")
    page.keyboard.press("Enter")
    expect(card(page, "Vince")).to_contain_text("Nyomolvasás 3Érzékelés 0Ő dob")
    for key in ("roll", "go_on"):
        expect(page.locator(f"[data-key={key}]")).to_be_focused()
        enter(page)
    expect(page.locator(".banner h2")).to_have_text("El az alvó szörny mellett")

    expect(page.locator(".log")).to_contain_text("Nyomok a sárban. Nyomolvasás + Érzékelés")
    tab_to(page, ".token")
    page.keyboard.press("Enter")
    tab_to(page, "[placeholder^='Vagy írd be']")
    page.keyboard.type("lopakodás 9, Térképész, Hajózás 2\n")
    expect(card(page, "Réka")).to_contain_text("Lopakodás 9")
    expect(page.locator(".token").first).to_be_focused()
    reka = table.look()["view"]["characters"][0]
    assert (reka["skills"]["Stealth"], reka["skills"]["Hajózás"]) == (9, 2)
    assert reka["feats"] == ["Trapper", "Cartographer"]


def test_the_calculators_on_a_phone(new_page):
    page = new_page("/calc#szilank.group", phone=True, expect_errors=["400", "422"])
    totals = page.get_by_role("textbox", name="Totals")
    totals.fill("4 5 6 7")
    page.get_by_role("radio", name="Help").check()
    page.get_by_role("radio", name="15 Very hard").check()
    expect(page.locator(".verdict")).to_contain_text("60%3/5Roll d10 +10")
    page.get_by_role("radio", name="Weakest link").check()
    page.get_by_role("radio", name="9 Average").check()
    expect(page.locator(".verdict")).to_contain_text("30%3/10Roll d10 +1")
    expect(page.locator(".faces")).to_be_in_viewport()
    press(page, "The die shows 8")
    expect(page.locator(".stamp")).to_have_text("Success +0")
    assert_accessible(page)
    press(page, "Rub out the last total")
    press(page, "12")
    expect(odds(page)).to_have_text("40%")
    totals.fill("4 five")
    expect(page.locator(".alarm")).to_contain_text("whole numbers")
    assert fits_the_screen(page)

    page.get_by_role("radio", name="Szilánk: Teamwork").check()
    expect(odds(page)).to_have_text("81%")
    page.get_by_label("Botond: total for Pit").fill("")
    expect(odds(page)).to_have_text("36%")
    press(page, "Add a part")
    expect(page.locator(".alarm")).to_have_text("Nobody is able and free to do: #4.")
    assert fits_the_screen(page)
    assert_accessible(page)
    page.get_by_label("Target").first.fill("0")
    expect(page.locator(".alarm")).to_have_text("“Pit · Target” should be from 1 to 30.")
    expect(page.get_by_label("Target").first).to_have_attribute("aria-invalid", "true")
