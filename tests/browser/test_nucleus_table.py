import re

import pytest
from playwright.sync_api import expect

from support.access import assert_accessible
from support.nucleus import sheet
from support.pages import log_of, press, seq, settle
from support.server import Table, eventually
from support.tabbing import tab_to

pytestmark = pytest.mark.slow
OVERFLOWING = "all => all.filter(it => it.scrollWidth > it.clientWidth).map(it => it.innerText)"


def token(page, name):
    return page.get_by_role("article", name=name, exact=True)


def click(page, name):
    """Press a button by its name, or by its key after a #."""
    if name.startswith("#"):
        page.locator(f"[data-key='{name[1:]}']").click()
    else:
        press(page, name)


def do(page, *names):
    """Press these buttons, the last of which acts, and wait for the outcome."""
    before = seq(page)
    for name in names:
        click(page, name)
    settle(page, before)


def join(table, new_page, name, **how):
    page = new_page(f"/t/{table.id}#join={table.join_link}", **how)
    page.get_by_role("textbox").last.fill(name)
    page.keyboard.press("Enter")
    expect(page.locator(".dock")).to_contain_text("Make or pick a character")
    return page


def catch_up(table, *pages):
    for page in pages:
        settle(page, table.look()["seq"] - 1)


def fight_on(table, page):
    """Press one thing that the table waits for from this page. False if there is none."""
    catch_up(table, page)
    for selector in (
        ".waiting[data-own] .way:not([aria-disabled])",
        ".field .aim:not([aria-disabled])",
        "[data-key=key-pass]",
    ):
        if (found := page.locator(selector)).count():
            before = seq(page)
            found.first.click()
            settle(page, before)
            return True
    return False


def test_a_whole_fight_of_a_gm_and_two_players(server, new_page):
    table = Table(server.client, "nucleus", ["human"], {"encounter": "none", "real_dice": True})
    ana, bo = join(table, new_page, "Ana"), join(table, new_page, "Bo", phone=True)
    gm = new_page(table.link(0))
    settle(gm)

    press(ana, "New character")
    ana.get_by_role("textbox", name="Name", exact=True).fill("<b>Vex</b>")
    ana.get_by_role("spinbutton", name="Precision").fill("10")
    assert_accessible(ana)
    do(ana, "Precision implant", "Rifle", "Burst", "Bring to the table")
    do(bo, "#add-party-Sable")
    do(gm, "#add-enemy-Drone")
    do(gm, "#add-enemy-Drone")
    do(gm, "Begin the fight")
    catch_up(table, ana, bo)
    expect(token(bo, "<b>Vex</b>").locator(".marks")).to_contain_text("Rifle: 12 loaded, 2 spare")

    # All three hold a button down. Each lets go after the others' actions have reached them.
    press(gm, "Real die")
    gm.get_by_role("button", name="Pistol on Sable").click()
    held = [
        (ana, ana.get_by_role("button", name="Rifle on Drone 2")),
        (bo, bo.get_by_role("button", name="Move to rank 2")),
        (gm, gm.get_by_role("button", name="3", exact=True)),
    ]
    expect(held[0][1]).to_contain_text("100%")
    before = table.look()["seq"]
    for page, button in held:
        button.hover()
        page.mouse.down()
    for done, (page, _) in enumerate(held, 1):
        catch_up(table, page)
        page.mouse.up()
        eventually(lambda done=done: table.look()["seq"] == before + done)
    catch_up(table, ana, bo, gm)
    for name in ("<b>Vex</b>", "Sable", "Drone"):
        expect(token(gm, name).locator(".points")).to_have_attribute("data-ap", "3")
    expect(gm.get_by_role("button", name="Next round")).to_have_attribute("aria-disabled", "true")

    # Sable endures badly, and the GM takes that back.
    expect(bo.locator("[data-defence=dodge]")).to_contain_text("20% unharmed")
    expect(bo.locator("[data-defence=endure]")).to_contain_text("HP")
    expect(ana.locator(".waiting .way")).to_have_count(0)
    assert_accessible(bo)
    press(bo, "Real die")
    bo.locator("[data-defence=endure]").click()
    do(bo, "10")
    expect(token(ana, "Sable").locator(".hp")).to_have_text("82")
    steps = ["Gap of 840", "Bonus of 848", "Armour removes 25%36", "Normal attack, 50%18"]
    expect(ana.locator(".working").first.locator("li")).to_have_text(steps)
    catch_up(table, gm)
    do(gm, "Undo")
    expect(token(ana, "Sable").locator(".hp")).to_have_text("100")

    # She dodges with an ultra instead, and ripostes.
    catch_up(table, bo)
    bo.locator("[data-defence=dodge]").click()
    do(bo, "1")
    expect(bo.locator(".waiting[data-own]")).to_contain_text("+5 damage")
    bo.locator(".waiting .way", has_text="Thrown blades").click()
    do(bo, "4")
    assert any(line.startswith("Sable ripostes against Drone") for line in log_of(bo))
    expect(token(bo, "Sable").locator(".points")).to_have_attribute("data-ap", "3")

    press(bo, "Real die")
    press(gm, "Real die")
    while (view := table.look()["view"])["fighting"]:
        if fight_on(table, ana) or fight_on(table, bo):
            continue
        assert view["round"] < 30
        catch_up(table, gm)
        do(gm, "Next round")
    for page in (gm, ana, bo):
        expect(page.locator(".bar h2")).to_have_text("The party wins")
    assert bo.evaluate("document.documentElement.scrollWidth") <= 390

    # Ana's browser offers her character at another table.
    other = Table(server.client, "nucleus", options={"encounter": "none"})
    ana.goto(other.link(1))
    settle(ana)
    do(ana, "#add-party-<b>Vex</b>")
    [vex] = other.look()["view"]["fighters"]
    assert (vex["body"]["implants"], vex["skills"]) == (["precision"], ["burst"])


def test_the_gm_edits_hides_calls_and_rehearses(server, new_page):
    table = Table(server.client, "nucleus", options={"encounter": "none"})
    table.act(1, {"type": "create", "side": "party"} | sheet("Ada"))
    table.act(0, {"type": "spawn", "enemy": "drone"})
    table.act(0, {"type": "begin"})
    gm, player = new_page(table.link(0)), new_page(table.link(1))
    settle(gm)
    aim = player.get_by_role("button", name="Pistol on Drone")
    expect(aim).to_contain_text("HP")

    press(gm, "Adjust")
    gm.get_by_role("switch", name="Hide stats").check()
    expect(aim).to_have_text("Pistol on Drone30%")
    gm.get_by_role("spinbutton", name="HP", exact=True).fill("7")
    gm.keyboard.press("Enter")
    expect(token(player, "Drone").locator(".hp")).to_have_text("7")
    assert_accessible(gm)
    press(gm, "Close")

    press(gm, "Ada")
    press(gm, "Adjust")
    gm.get_by_role("textbox", name="Its name").fill("Smoke")
    do(gm, "Add a modifier")
    expect(aim).to_have_text("Pistol on Drone20%")
    do(gm, "Lift Smoke")
    gm.get_by_role("radio", name="Ask, odds hidden").check()
    do(gm, "5 Karma")
    expect(player.locator(".waiting")).to_contain_text("The GM keeps the odds hidden.")
    catch_up(table, player)
    do(player, "Make the roll")
    assert log_of(player)[-1] in ("Ada rolls Karma: success.", "Ada rolls Karma: failure.")
    assert "The GM edits Drone: HP, from 50 to 7." in log_of(player)

    press(gm, "How hard is this fight?")
    expect(gm.locator(".verdict h3")).to_have_text("Easy")
    expect(gm.locator(".falls li")).to_contain_text("Ada")


def test_the_gm_trims_an_encounter_and_begins_with_a_double_click(server, new_page):
    table = Table(server.client, "nucleus", options={"encounter": "none"})
    table.act(1, {"type": "create", "side": "party"} | sheet("Ada"))
    gm = new_page(table.link(0), phone=True)
    settle(gm)
    expect(gm.locator(".next-step")).to_contain_text("Add an encounter")
    do(gm, "Scrapyard ambush")
    do(gm, "Remove Drone")
    expect(token(gm, "Drone")).to_have_count(0)
    assert_accessible(gm)

    gm.get_by_role("button", name="Begin the fight").click()
    gm.get_by_role("button", name="Next round").hover()
    gm.mouse.down(click_count=2)
    gm.mouse.up(click_count=2)
    gm.get_by_role("switch", name="Leave the enemies to the bot").click()
    eventually(lambda: table.look()["view"]["delegated"])
    assert table.look()["view"]["round"] == 1


def test_a_round_by_keyboard_alone_in_french(server, new_page):
    table = Table(server.client, "nucleus", options={"encounter": "none"})
    table.act(1, {"type": "pick", "character": "ilse"})
    for _ in "12":
        table.act(0, {"type": "spawn", "enemy": "raider"})
    table.act(0, {"type": "begin"})
    page = new_page(table.link(1), locale="fr")
    settle(page)
    tab_to(page, "[data-key=move-2]")
    page.keyboard.press("Enter")
    # That button has gone, and the keyboard is left on a target.
    expect(page.locator(":focus")).to_contain_text("Fusil sur Pillard")
    tab_to(page, "[data-key=dossier]")
    page.keyboard.press("Enter")
    ilse, raider, _ = (each["id"] for each in table.look()["view"]["fighters"])
    attack = {"type": "act", "fighter": raider, "do": "rifle", "target": ilse}
    table.act(0, {"type": "allow_dice", "allowed": True})
    settle(page, table.act(0, attack | {"type": "real_die", "face": 2, "then": "act"}) - 1)
    page.keyboard.press("Escape")
    expect(page.locator("[data-key=dossier]")).to_be_focused()
    tab_to(page, "[data-defence=endure]")
    page.keyboard.press("Enter")
    expect(page.locator(".working h3")).to_contain_text("Ilse")
    expect(token(page, "Pillard 2")).to_be_visible()

    # An undo takes away its own hit's arithmetic, and leaves the earlier one's.
    second = table.act(0, attack | {"type": "real_die", "face": 2, "then": "act"})
    settle(page, second - 1)
    page.set_viewport_size({"width": 1280, "height": 800})
    assert page.locator(".way, .dock > header").evaluate_all(OVERFLOWING) == []
    do(page, f"#endure-{table.look()['view']['attacks'][0]['id']}")
    expect(page.locator(".working")).to_have_count(2)
    table.post("/undo", 0, {"seq": second}).raise_for_status()
    expect(page.locator(".working")).to_have_count(1)

    page.goto("/calc#nucleus.hit")
    page.get_by_role("spinbutton", name="Résultat de la défense").press("ArrowUp")
    steps = ["Écart de 420", "Bonus de 1030", re.compile("22,5$"), re.compile("20,25$")]
    expect(page.locator(".hit-answer li")).to_contain_text(steps)
    assert_accessible(page)


def test_a_long_answer_in_the_chat_is_shown_from_its_top(server, new_page):
    page = new_page(Table(server.client, "nucleus", options={"encounter": "none"}).link(1))
    page.get_by_role("tab", name="Chat").click()
    page.get_by_role("textbox", name="Say something").fill("$help")
    page.keyboard.press("Enter")
    answer, chat = page.locator(".answer-line").first, page.locator(".chat")
    expect(answer).to_contain_text("$attack")
    assert answer.bounding_box()["height"] > chat.bounding_box()["height"]
    assert answer.bounding_box()["y"] >= chat.bounding_box()["y"] - 1


def test_a_sample_fight_starts_in_two_clicks(server, new_page):
    page = new_page("/", motion=True)
    card = page.locator("article, li").filter(has_text="Projet Nucleus").last
    card.get_by_role("button", name="Play solo").click()
    page.get_by_role("button", name="Scrapyard ambush").click()
    settle(page)
    press(page, "Burst")
    page.get_by_role("button", name="Burst on Drone").click()
    expect(token(page, "Ilse").locator(".marks")).to_contain_text("Burst: recharges in 4 AP")
    expect(page.locator(".fighter[data-side=enemy] .played").first).to_be_visible()
    press(page, "Resign")
    page.get_by_role("dialog").get_by_role("button", name="Resign").click()
    expect(page.locator("dialog.ending .survivors li")).to_have_count(4)
