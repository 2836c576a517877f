"""Conquest's table, in a browser."""

import re

import pytest
from playwright.sync_api import expect

from conquest.player import Player, prepared
from conquest.positions import RICH, Position, conquest
from kibitz.games.conquest.game import Conquest
from kibitz.games.conquest.rules.actions import TURN
from support.access import assert_accessible
from support.pages import press, seq, settle
from support.prepared import prepared_table
from support.server import Table

pytestmark = pytest.mark.slow


def govern(player):
    player.tab("State")
    player.confirm("High")
    assert_accessible(player.page)
    player.confirm("Begin conscription")
    player.confirm("End conscription")
    player.open("germany", "Recruit")
    player.pick("Aircraft")
    player.slide("How many", 1000)
    player.confirm("Recruit them")
    assert player.territory("germany")["army"][3] == 1000
    player.open("germany", "Muster")
    player.confirm("Muster them")
    player.open("germany", "Public works")
    player.pick("Refined output")
    player.pick(r"\+100%")
    player.confirm("Begin the works")
    assert player.territory("germany")["boost"] == 100
    player.open("germany", "Standing order")
    player.pick("Tanks")
    player.pick("All my territories")
    player.confirm("Give the order")
    player.open("germany", "Conscripts")
    player.pick("Artillery")
    player.confirm("Set the type")
    assert [player.territory("france")[key] for key in ("standing_order", "draft")] == [
        "tanks",
        None,
    ]
    player.confirm("Rally point")


def move_troops(player):
    player.open("germany", "Build a line")
    player.aim("india")
    player.confirm("Build it")
    expect(player.page.locator(".lines [data-carrier=railway]")).to_have_count(1)
    player.open("germany", "Ship troops")
    player.slide("How many", 2000)
    player.confirm("Ship them")
    assert player.view()["convoys"][0]["army"] == [2000, 0, 0, 0]
    player.open("germany", "Supply")
    player.aim("iberia")
    player.pick("Tanks")
    player.slide("How many", 5000)
    player.confirm("Send it")
    assert player.territory("iberia")["army"][2] == 5000
    player.open("germany", "Gather here")
    player.pick("Everywhere")
    expect(player.page.locator(".order footer")).to_contain_text("leaves 2 frontier territories")
    promised = player.page.locator(".preview dd").last.text_content()
    player.confirm("Gather them")
    expect(player.page.locator(".garrison .measures")).to_have_text(promised)
    assert sum(player.territory("iberia")["army"]) == 1000
    player.open("france", "Fortify")
    player.confirm("Build the fort")
    expect(player.marker("france")).to_have_accessible_name(re.compile("Fort 1, Supply only"))


def negotiate(player):
    player.tab("Diplomacy")
    player.confirm("Accept")
    player.page.get_by_label("Relations").check()
    expect(player.marker("italy").locator(".caption")).to_have_text("Ally")
    expect(player.marker("italy")).to_have_accessible_name(re.compile(", Ally$"))
    assert_accessible(player.page)
    player.deal_with("italy", "Ask for aid")
    player.aim("france")
    player.confirm("Send the plea")
    player.deal_with("russia", "Pact")
    player.slide("For how many turns", 5)
    expect(player.page.locator(".verdict")).to_contain_text("chance that they agree")
    player.confirm("Send the offer")
    player.deal_with("morocco", "Declare war")
    player.confirm("To war")


def fight(player):
    player.open("india", "Air raid")
    player.aim("madagascar")
    player.confirm("Send the raid")
    expect(player.page.locator(".tray [data-pair]")).to_have_count(2)
    player.open("germany", "Attack")
    player.aim("yugoslavia")
    expect(player.page.locator(".versus .die")).to_have_count(6)
    expect(player.page.locator(".verdict")).to_contain_text(">99%")
    player.confirm("Attack until then")
    player.slide("How many", 3000)
    player.confirm("March in")
    assert player.territory("yugoslavia")["owner"] == "germany"


def test_every_kind_of_action_by_clicking(server, new_page):
    position = Position("germany", "italy").give("germany", "france", "iberia", "india")
    position.do("end_turn").do("offer", state="germany", treaty="alliance")
    position.until_turn_of("germany").put("germany", RICH, infantry=6000, tanks=40_000)
    position.put("india", aircraft=16_000).put("yugoslavia", infantry=1000)
    position.put("madagascar", infantry=6000).match.attacks_left = 20
    player = prepared(server, new_page, position)
    for phase in (govern, move_troops, negotiate, fight):
        phase(player)
    used = set(player.view()["done"])
    player.confirm("End turn")
    assert player.view()["mover"] == "italy"
    player.table.act(1, {"type": "answer", "state": "germany", "accept": True})
    player.tab("News")
    expect(player.page.locator(".reply")).to_contain_text("accepts your plea for aid.Italy sends")

    walled_in = Position("canada").ally("canada", "usa").ally("canada", "scandinavia")
    player = prepared(server, new_page, walled_in)
    player.deal_with("usa", "End the alliance")
    player.confirm("End it")
    used |= set(player.view()["done"])

    player = Player(Table(server.client, "conquest", ["human"], {"start": "region"}), new_page)
    player.marker("japan").click()
    expect(player.page.locator(".outlook")).to_contain_text("A gentle start")
    player.confirm("Lead Asia")
    assert player.territory("india")["owner"] == "asia"
    assert used | {"end_turn", "pick"} == {each.name for each in TURN.actions} | {"occupy", "pick"}


def test_a_prepared_late_game_is_played_to_victory(server, new_page):
    position = Position("china").next_round().give_all("china", but=["korea", "japan"])
    position.give("japan", "korea").put("china", (90_000, 0, 0), aircraft=90_000)
    position.put("korea", infantry=2000).put("japan", infantry=2000).next_round()
    player = prepared(server, new_page, position, motion=True)
    player.marker("korea").click()
    press(player.page, "Attack from China")
    player.confirm("Attack until then")
    expect(player.page.locator(".tray")).to_contain_text("Taken!")
    player.confirm("March in")
    player.button("Attack").click()  # Japan is all that is left to attack
    player.confirm("Attack until then")
    ending = player.page.locator("dialog.ending")
    expect(ending).to_contain_text("One state holds the whole world")
    expect(ending.locator("polygon")).to_have_count(40)
    expect(ending.locator("li").first).to_have_text("China40 territories at most")
    assert player.table.look()["result"]["winners"] == [0]


def test_a_newcomers_first_turn_on_a_phone(server, new_page):
    player = Player(Table(server.client, "conquest", ["human"]), new_page, phone=True)
    page = player.page
    expect(page.locator(".land[data-state=japan]")).to_have_attribute("data-tone", "hard")
    expect(player.marker("japan").locator(".caption")).to_have_text("★")
    player.button("United States").tap()
    expect(page.locator(".outlook")).to_contain_text("A gentle start")
    player.confirm("Lead United States")
    expect(page.locator(".guide")).to_contain_text("Press Recruit")
    assert_accessible(page)
    player.button("Supply").tap(force=True)
    expect(page.get_by_role("tooltip")).to_contain_text("None of your other territories")

    before = player.territory("usa")
    player.button("Recruit").tap()
    player.confirm("Recruit them")
    expect(page.locator(".guide")).to_contain_text("Open Diplomacy")
    press(page, "Next")
    expect(page.locator(".guide")).to_contain_text("Press Attack")
    player.confirm("Undo")
    assert player.territory("usa") == before

    player.confirm("End turn")
    expect(page.locator(".hud")).to_contain_text("Round 2 of 200")
    expect(page.locator(".guide")).to_have_count(0)
    assert page.evaluate("document.documentElement.scrollWidth") <= 390


def test_the_digest_puts_what_concerns_you_first_even_after_a_reload(server, new_page):
    position = Position("mongolia", difficulty="hard").put("china", (9000, 0, 0), tanks=90_000)
    position.give("mongolia", "new_zealand").put("mongolia", infantry=1000)
    position.ally("china", "india").ally("china", "iran").ally("china", "korea")
    position.ally("china", "russia").ally("china", "philippines")
    player = prepared(server, new_page, position)
    player.confirm("End turn")
    for _ in range(2):
        expect(player.page.locator(".sheet > .digest")).to_contain_text("Mongolia falls to")
        expect(player.page.locator(".sheet > .digest")).not_to_contain_text("recruits")
        expect(player.page.locator(".sheet details:not([open])").last).to_contain_text("recruits")
        player.page.reload()


def test_a_turn_opens_on_the_attacks_suffered_whose_dice_can_be_watched(server, new_page):
    position = Position("china", "mongolia").give("mongolia", "new_zealand")
    position.put("china", tanks=90_000).put("mongolia", infantry=1000)
    position.match.attacks_left = 20
    table = prepared_table(server, position.match)
    page = new_page(table.link(1))
    settle(page)
    tray = page.locator(".tray")
    attack = {"type": "attack", "from": "china", "to": "mongolia", "rolls": 1}
    table.act(0, attack)
    expect(tray).to_contain_text("Mongolia, roll 1")  # another player's dice are seen at once
    while not table.look()["view"]["breach"]:
        table.act(0, attack)
    table.act(0, {"type": "occupy", "amount": 1000})
    table.act(0, {"type": "end_turn"})
    expect(tray.locator("li").first).to_contain_text("Mongolia fell to China")
    expect(page.locator("[data-struck]").first).to_have_attribute("data-land", "mongolia")
    tray.get_by_role("button", name="Watch").first.click()
    expect(tray).to_contain_text("It has fallen. You lost 1,000, and they lost 0.")
    expect(tray.locator(".die")).to_have_count(6)
    assert_accessible(page)


def test_a_player_who_falls_is_told_while_another_plays_on(server, new_page):
    position = Position("china", "mongolia").put("china", tanks=90_000)
    position.put("mongolia", infantry=1000).match.attacks_left = 20
    table = prepared_table(server, position.match)
    page = new_page(table.link(1))
    settle(page)
    table.act(
        0, {"type": "attack", "from": "china", "to": "mongolia", "rolls": 20, "stop_at": 1000}
    )
    expect(page.locator(".hud")).to_contain_text("Your state has fallen")
    expect(page.locator(".tray")).to_contain_text("Mongolia fell to China")
    expect(page.locator(".sheet")).to_contain_text("You have no more turns")
    expect(page.locator("[data-land=mongolia] .caption")).to_have_text("CHI")


def test_a_turn_by_keyboard_alone(server, new_page):
    position = Position("germany").put("germany", RICH, tanks=40_000).put("italy", infantry=1000)
    position.match.attacks_left = 20
    player = prepared(server, new_page, position)
    page, keys = player.page, player.page.keyboard

    def tab_to(control):
        for _ in range(60):
            if control.evaluate("each => each === document.activeElement"):
                return
            keys.press("Tab")
        pytest.fail(f"Tab never reaches {control}")

    def choose(control):
        tab_to(control)
        keys.press("Enter")

    tab_to(player.marker("germany"))
    for key, land in ("ArrowLeft", "france"), ("j", "japan"), ("i", "italy"):
        keys.press(key)
        expect(player.marker(land)).to_be_focused()
    keys.press("Enter")
    choose(player.button("Attack from Germany"))
    expect(page.locator(".verdict")).to_be_visible()
    expect(page.locator(".sheet")).to_be_focused()
    assert_accessible(page)
    choose(player.button("Attack until then"))
    slider = page.get_by_role("slider", name="How many")
    tab_to(slider)
    for key in ("Home", "ArrowRight", "ArrowRight"):
        keys.press(key)
    expect(slider).to_have_attribute("value", "3000")
    expect(slider).to_be_focused()
    choose(player.button("March in"))
    choose(player.button("Rally point"))
    expect(player.button("Rally point")).to_have_attribute("aria-pressed", "true")
    expect(player.button("Rally point")).to_be_focused()
    assert sum(player.territory("italy")["army"]) == 3000
    keys.press("Escape")
    expect(player.marker("italy")).to_be_focused()


def test_a_suggested_order_is_laid_out_in_italian_and_not_given(server, new_page):
    position = Position("germany").give("germany", "france", "italy")
    player = prepared(server, new_page, position, locale="it-IT")
    page, before = player.page, seq(player.page)
    supply = {"type": "supply", "from": "france", "to": "italy", "cargo": "tanks", "amount": 2000}
    advice = {"seq": before, "action": supply, "events": [], "odds": []}
    page.route("**/suggestion", lambda route: route.fulfill(json=advice))
    press(page, "Suggerisci una mossa")
    expect(page.locator(".order header")).to_have_text("RifornimentoFrancia")
    expect(page.locator(".order [aria-pressed=true]")).to_have_text(["Italia", "Carri armati"])
    assert player.table.look()["seq"] == before
    page.locator(".order footer button").click()
    expect(page.locator(".log")).to_contain_text("2000 (Carri armati) sulla tratta Francia")


def test_a_packs_own_territories_stand_at_their_longitude_and_latitude(server, new_page):
    files = dict(conquest().pack_files)
    files["territories.csv"] += "atlantis,Atlantis,europe,9,5,3,3,9000,0,0,0,true,-38,30\n"
    files["territories.csv"] += "alps,Alps,europe,9,5,3,3,9000,0,0,0,false,11,51\n"
    files["links.csv"] += "strait,atlantis,iberia\nborder,alps,germany\n"
    player = prepared(server, new_page, Position("germany", game=Conquest(pack=files)))
    rows = [row.model_dump() for row in Conquest(pack=files).pack.territories]
    strays = player.page.evaluate(
        """async (rows) => {
            const {place, project} = await import("/games/conquest/geometry.js");
            return rows.map((row) =>
                Math.hypot(place(row.id).x - project(row).x, place(row.id).y - project(row).y));
        }""",
        rows,
    )
    assert max(strays[:40]) < 8  # the drawing is in the same projection, to the nearest degree
    assert strays[40] == 0
    assert 50 < strays[41] < 150  # beside Germany's army, and not on it
    for land in ("Atlantis", "Alps", "Germany"):
        player.marker(land.lower()).click()
        expect(player.page.locator(".sheet h2")).to_have_text(land)


@pytest.mark.parametrize("phone", [False, True])
def test_the_odds_and_the_dice_are_in_sight_of_the_attacks_button(server, new_page, phone):
    player = prepared(server, new_page, Position("germany"), phone=phone)
    player.button("Attack").click()
    player.page.locator(".order").get_by_role("button", name="Yugoslavia").click()
    player.button("Roll once").scroll_into_view_if_needed()
    footer, losses = player.page.locator(".order footer"), player.page.locator(".losses")
    expect(footer).to_contain_text("Attacking declares war on Yugoslavia")
    assert losses.bounding_box()["y"] + losses.bounding_box()["height"] < footer.bounding_box()["y"]
    player.confirm("Roll once")
    expect(player.page.locator(".tray")).to_be_in_viewport(ratio=1)


def test_the_map_pans_and_zooms_by_mouse_and_by_touch(server, new_page):
    player = prepared(server, new_page, Position("germany"), phone=True)
    page = player.page

    chart = page.locator(".chart").bounding_box()
    middle = chart["y"] + chart["height"] / 2

    def window():
        return [float(n) for n in page.locator(".chart").get_attribute("viewBox").split()]

    def gesture(*positions):
        for kind, points in zip(("touchStart", "touchMove"), positions, strict=True):
            fingers = [{"x": x, "y": middle, "id": at} for at, x in enumerate(points)]
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
        screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    screen, (left, _, width, _) = page.context.new_cdp_session(page), window()
    gesture([250], [150])
    assert window()[0] > left
    gesture([170, 220], [120, 270])
    assert window()[2] < width / 2
    press(page, "Show the whole world")
    assert window()[2] >= 2000
    page.mouse.move(200, middle)
    page.mouse.wheel(0, -600)
    page.wait_for_function("document.querySelector('.chart').viewBox.baseVal.width < 1500")
    expect(page.locator(".sheet h2")).to_have_text("Germany")  # no gesture counted as a click

    page.get_by_label("Relations").check()
    expect(page.locator(".legend")).to_contain_text("At war")


def test_the_calculator_draws_the_dice_and_the_odds(server, new_page):
    page = new_page("/calc#conquest.battle", phone=True, expect_errors=["status of 4"])
    attacker, defender = (page.get_by_role("region", name=n) for n in ("Attacker", "Defender"))
    expect(page.locator(".verdict")).to_contain_text("94%")
    expect(attacker.get_by_label("10 on a d10")).to_have_count(3)
    attacker.get_by_label("Infantry: more").click()
    expect(attacker.get_by_label("6 on a d6")).to_have_count(3)
    expect(page.locator(".share")).to_have_text(["34%", "66%"])  # three d6 against one
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    assert_accessible(page)
    infantry = defender.get_by_role("spinbutton", name="Infantry")
    infantry.fill("10000000")
    assert infantry.evaluate("box => box.scrollWidth <= box.clientWidth")
    infantry.fill("0")
    page.keyboard.press("Enter")
    expect(page.locator(".problem")).to_contain_text("Each army needs at least 1,000 troops")
