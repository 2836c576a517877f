"""The table says who leads, what became of each offer, what an order risks, and why it ended."""

import pytest
from playwright.sync_api import expect

from conquest.player import Player, prepared
from conquest.positions import RICH, Position
from support.access import assert_accessible
from support.pages import press
from support.prepared import prepared_table

pytestmark = pytest.mark.slow


def test_the_short_game_explains_a_loss_on_the_tie_break(server, new_page):
    position = Position("germany", length="short")
    lands = [row.id for row in position.pack.territories]
    position.give("germany", *lands[:18]).give("china", *lands[18:])
    for one, other in ("germany", "china"), ("china", "germany"):
        position.put(one, (90_000, 0, 0), tanks=300_000)  # enough for the highest level
        position.realm(one).pacts[position.realm(other).flag] = 4
    position.match.round = 20
    player = prepared(server, new_page, position, phone=True)
    race, ending = player.page.locator(".race"), player.page.locator("dialog.ending")
    expect(player.page.locator(".hud")).to_contain_text("This is the last round")
    expect(race.locator(".runner")).to_have_text(
        ["1ChinaLevel 20 · 22 territories", "2GermanyLevel 20 · 18 territories"]
    )
    expect(race.locator("[data-own]")).to_be_in_viewport(ratio=1)
    player.confirm("End turn")

    reason = (
        "Round 20 was the last. China and Germany tie on State Level 20, "
        "so territories decide: 22 for China, against 18 for Germany."
    )
    expect(ending.locator("h2")).to_have_text("Victory for China")
    expect(ending.locator(".reason")).to_have_text(reason)
    expect(ending).to_contain_text("You finish in place 2 of 2.")
    expect(ending.locator("mark")).to_have_text(["22", "18"])
    assert_accessible(player.page)
    press(player.page, "Close")
    race.click()
    expect(player.page.get_by_role("dialog", name="Standings")).to_contain_text(reason)


def test_an_annihilated_player_is_told_by_whom_and_when(server, new_page):
    position = Position("mongolia", difficulty="hard").give_all("china", but=["mongolia", "peru"])
    position.put("china", (9000, 0, 0), tanks=90_000).put("mongolia", infantry=1000)
    player = prepared(server, new_page, position)
    player.confirm("End turn")
    ending = player.page.locator("dialog.ending")
    expect(ending.locator(".reason")).to_contain_text("China took your last territory in round 1.")
    expect(ending.locator("[aria-current=true]")).to_contain_text("Fell in round 1")
    expect(player.page.locator(".hud .status")).to_have_text("Defeat")


def test_each_offer_and_plea_is_answered_and_a_resignation_is_shown(server, new_page):
    position = Position("germany", "italy").ally("germany", "italy")
    position.give("germany", "france").give_all("china", but=["germany", "france", "italy"])
    position.realm("china").level = 20  # which leaves an offer next to no chance
    for one, other in ("germany", "china"), ("italy", "china"):
        position.put(one, (9000, 0, 0), tanks=90_000)
        position.realm(one).wars.append(position.realm(other).flag)
        position.realm(other).wars.append(position.realm(one).flag)
    table = prepared_table(server, position.match)
    player = Player(table, new_page)
    page, reply = player.page, player.page.locator(".reply")
    player.deal_with("china", "Pact")
    player.confirm("Send the offer")
    refusal = "China refuses your offer of a pact.The computer answers by a roll, and your chance"
    expect(page.locator(".states [data-key=china] .reply")).to_contain_text(refusal)
    expect(reply).to_be_in_viewport(ratio=1)
    player.tab("News")
    expect(reply).to_contain_text("The war between you lowers it")
    expect(page.locator(".sheet")).not_to_contain_text("Nothing has happened")

    player.deal_with("italy", "Ask for aid")
    player.aim("france")
    player.confirm("Send the plea")
    expect(reply.first).to_contain_text("Italy has yet to answer your plea for aid")
    player.confirm("End turn")
    table.act(1, {"type": "end_turn"})
    expect(page.locator(".hud")).to_contain_text("Round 2")
    expect(reply).to_contain_text("silence is no. You can ask again in round 4.")

    table.post("/resign", 1).raise_for_status()
    expect(page.locator(".sheet .hint")).to_have_text(
        "Player 2 has resigned, and the computer takes over."
    )
    expect(page.locator(".seats")).to_contain_text("Resigned · the computer plays Italy")
    table.post("/resign", 0).raise_for_status()
    expect(page.locator("dialog.ending h2")).to_have_text("You resigned")


def test_orders_warn_of_smaller_dice_and_start_from_sound_defaults(server, new_page):
    position = Position("canada").give("canada", "usa", "scandinavia", "mexico")
    position.put("canada", RICH, infantry=5000, tanks=6000).put("mexico", tanks=20_000)
    position.realm("canada").conscription = True
    player = prepared(server, new_page, position)
    page, footer = player.page, player.page.locator(".order footer")
    warning = "the whole army in Mexico would roll d6 instead of d10"
    player.open("canada", "Public works")
    player.pick("Ending conscription")
    expect(player.button(r"\+100%")).to_have_attribute("aria-pressed", "true")
    player.confirm("Begin the works")

    player.open("canada", "Supply")
    player.aim("mexico")
    expect(page.get_by_role("slider")).to_have_value("6000")  # the tanks alone
    player.slide("How many", 7000)
    expect(footer).to_contain_text(warning)
    player.open("mexico", "Standing order")
    expect(player.button("Tanks")).to_have_attribute("aria-pressed", "true")
    player.pick("Infantry")
    expect(footer).to_contain_text(warning)
    player.open("mexico", "Rally point")
    expect(footer).to_contain_text(warning)
    player.confirm("Rally here anyway")
    player.button("1 army will roll smaller dice next turn").click()
    expect(page.locator(".weakening")).to_contain_text("Mexico: the rally point gathers weaker")


def test_an_attack_fits_a_small_laptop_and_moving_in_leaves_a_guard(server, new_page):
    position = Position("russia").put("russia", RICH, tanks=40_000).put("mongolia", infantry=1000)
    position.put("iran", fort=2, infantry=15_000)
    position.match.attacks_left = 4
    player = prepared(server, new_page, position)
    page, footer = player.page, player.page.locator(".order footer")
    page.set_viewport_size({"width": 1280, "height": 800})
    player.button("Attack").click()
    for land, words in ("iran", "It cannot fall that fast"), ("mongolia", ">99%"):
        player.aim(land)
        expect(page.locator(".preview")).to_contain_text(words)
        assert page.locator(".sheet").evaluate("it => it.scrollHeight <= it.clientHeight")
    player.confirm("Attack until then")
    expect(page.locator(".versus b").first).to_contain_text("17,000")  # as many as China has
    player.slide("How many", 30_000)
    expect(footer).to_contain_text("to face the 17,000 in China")
