"""The table of a game that has no presenter and no JavaScript."""

import io
import random
import re

import pytest
from PIL import Image
from playwright.sync_api import expect

from support.access import assert_accessible
from support.art import RED, art_of, illustrated_foundry, is_near, zipped
from support.examples import EXAMPLES, example, with_examples
from support.pages import end_gesture, press, seq, settle, turn_or_end
from support.server import Server, Table

pytestmark = pytest.mark.slow
LAPTOP = {"width": 1366, "height": 768}
RAW = re.compile(r"[\[\]{}_]|\b(None|True|False|null|undefined|NaN|object)\b")
ANSWERS = (
    "dialog.opened [data-offered]",
    ".prompt button:enabled:has-text('Confirm')",
    "[data-offered]:not([aria-pressed=true]), .prompt .button:enabled:not([aria-disabled], .quiet)",
    # More copies of a card, for a subset.
    "xpath=//*[@data-offered][number(@data-picked) < substring(*/@data-copies, 2)]",
)
QUESTION = """[...document.querySelectorAll('.prompt, dialog.opened, [data-offered]')]
    .map((each) => each.textContent + each.ariaPressed)
    .join() + document.querySelector('main.table').dataset.seq"""
OUT_OF_VIEW = """() => [...document.querySelectorAll('.prompt, .ours .cards')]
    .map((each) => [each.className, each.getBoundingClientRect()])
    .filter(([, box]) => box.top < 0 || box.bottom > innerHeight + 1 || box.right > innerWidth + 1)
    .map(([name]) => name)"""
SHORTER = {"pig": {"goal": 20}}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    scratch = tmp_path_factory.mktemp("examples")
    with Server(scratch / "kibitz.db", env=with_examples(scratch)) as server:
        yield server


def shortened(server, game):
    """Random play takes thirty rounds of Foundry to become famous."""
    if game != "foundry":
        return {}
    settings = example(game).pack_files["pack.toml"].replace("goal = 25", "goal = 8").encode()
    query = {"name": "pack.toml", "size": len(settings)}
    return {
        "pack": server.client.post("/api/packs/foundry", params=query, content=settings).json()[
            "id"
        ]
    }


def sit_down(server, new_page, game, seats=("human", "random"), phone=False, **more):
    table = Table(server.client, game, seats, SHORTER.get(game), **shortened(server, game))
    page = new_page(table.link(0), phone=phone, **more)
    if not phone:
        page.set_viewport_size(LAPTOP)
    assert turn_or_end(page)
    return table, page


def assert_looks_finished(page):
    assert page.evaluate(OUT_OF_VIEW) == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert not RAW.search(page.locator("main.table").inner_text())


def make_a_move(page, chooser):
    """Press what is on offer, until an action has gone."""
    before = seq(page)
    while page.locator(".prompt[data-asking]").count() and seq(page) == before:
        assert_looks_finished(page)
        end_gesture(page)
        question = page.evaluate(QUESTION)
        offered = next(each for each in map(page.locator, ANSWERS) if each.count())
        offered.nth(chooser.randrange(offered.count())).click()
        page.wait_for_function(f"was => {QUESTION} !== was", arg=question)
    settle(page, before)


@pytest.mark.parametrize("game", [*EXAMPLES, "bistro", "ferries"])
@pytest.mark.parametrize("phone", [False, pytest.param(True, marks=pytest.mark.long)])
def test_it_is_played_to_its_end_by_clicking(server, new_page, game, phone):
    table, page = sit_down(server, new_page, game, phone=phone)
    chooser = random.Random(game)
    while turn_or_end(page):
        make_a_move(page, chooser)
    assert table.look()["result"]["ending"] not in ("resignation", "stalemate")
    assert not RAW.search(page.locator("dialog.ending").inner_text())


@pytest.mark.parametrize("game", ["harvest", "foundry", "meadows", "bistro"])
def test_four_seats_fit_on_a_phone(server, new_page, game):
    _, page = sit_down(server, new_page, game, ["human", *["random"] * 3], phone=True)
    chooser = random.Random(game)
    for _ in range(4):
        assert turn_or_end(page)
        make_a_move(page, chooser)
    expect(page.locator(".place")).to_have_count(4)
    assert_accessible(page)


def test_plain_lists_are_tableaus_a_pile_and_a_race_to_the_goal(server, new_page):
    table, page = sit_down(server, new_page, "bistro", ["human", "human"])
    card = table.look(0)["view"]["hands"][0][0]
    expect(page.locator(".felt [data-offered]")).to_have_count(0)
    page.locator(f".ours .card[data-value={card}]").first.click()
    expect(page.locator(".near .card")).to_have_attribute("data-face", f"card.{card}")
    expect(page.locator(".around [data-face]")).to_have_count(0)
    expect(page.locator(".race .goal").first).to_contain_text("25")

    discards = page.locator(".zone", has_text="Discards")
    expect(discards.locator(".card")).to_have_count(1)
    expect(discards.locator(".zone-count")).to_have_text("16")
    discards.locator(".card").click()
    kinds = set(table.look()["view"]["discards"])
    expect(page.locator("dialog.opened .card")).to_have_count(len(kinds))


def test_a_card_is_seen_to_move_and_a_double_click_plays_one(server, new_page):
    table, page = sit_down(server, new_page, "bistro", ["human", "random"], motion=True)
    page.evaluate("""() => {
        window.flown = [];
        new MutationObserver(() => {
            for (const card of document.querySelectorAll('.flying [data-face]'))
                flown.push(card.dataset.face);
        }).observe(document.querySelector('.generic'), {childList: true});
    }""")
    card = page.locator(".ours .card").last
    face = card.get_attribute("data-face")
    card.dblclick()
    settle(page, 1)
    assert face in page.evaluate("flown")
    assert [len(cards) for cards in table.look()["view"]["tableaus"]] == [1, 1]


def test_a_sealed_pick_outlasts_a_reload_and_is_no_rivals_to_see(server, new_page):
    table, page = sit_down(server, new_page, "harvest", ["human"] * 3)
    rival = new_page(table.link(1))
    card = page.locator(".ours .card").first
    face = card.get_attribute("data-face")
    card.click()
    expect(rival.locator(".place[data-seat='0'] .chosen")).to_be_visible()
    expect(rival.locator(".place[data-seat='0'] [data-face]")).to_have_count(0)
    page.reload()
    expect(page.locator(".ours [aria-pressed=true]")).to_have_attribute("data-face", face)
    for seat in (1, 2):
        table.act(seat, {"crop": table.look(seat)["view"]["hands"][seat][0]})
    expect(rival.locator(".place[data-seat='0'] [data-face]")).to_have_attribute("data-face", face)


def test_a_bid_keeps_its_place_when_ruled_out_and_a_whole_trick_is_shown(server, new_page):
    table, page = sit_down(server, new_page, "trick", ["human", "human"], motion=True)
    expect(page.locator(".prompt .button")).to_have_text(["0", "1", "2"])
    expect(page.locator(".prompt [aria-disabled]")).to_have_text("1")
    press(page, "2")
    page.locator(".ours [data-value=Kh]").click()
    settle(page, 1)
    table.act(1, {"card": "As"})
    expect(page.locator(".recap p")).to_contain_text("Player 2 won")
    expect(page.locator(".recap [data-suit]")).to_have_count(2)
    expect(page.locator(".recap [data-suit=spades]")).to_contain_text("A")
    expect(page.locator(".recap")).to_have_count(0)


def test_a_designer_sees_their_art_on_the_packs_page_on_paper_and_at_the_table(
    server, new_page, tmp_path
):
    (tmp_path / "art.zip").write_bytes(zipped(illustrated_foundry()))
    page = new_page("/packs?game=foundry")
    page.locator("input[type=file]").set_input_files(tmp_path / "art.zip")
    expect(page.locator(".pack-cards [data-change] img")).to_have_count(2)
    expect(page.locator("[data-overflows] img")).to_have_attribute("alt", "Cog")
    assert_accessible(page)
    with page.expect_download() as download:
        press(page, "PDF, A4")
    assert download.value.path().read_bytes().startswith(b"%PDF")

    table = Table(server.client, "foundry", pack=page.url.rpartition("=")[2])
    page = new_page(table.link(0))
    assert turn_or_end(page)
    scrap = page.locator(".held [data-face='card.scrap'] img").first
    expect(scrap).not_to_have_js_property("naturalWidth", 0)
    assert is_near(art_of(Image.open(io.BytesIO(scrap.screenshot()))), RED)
    backs = page.locator(".card[data-face-down] img").evaluate_all("all => all.map(it => it.src)")
    assert [each.partition("?")[2] for each in set(backs)] == ["card=back&language=en"]
