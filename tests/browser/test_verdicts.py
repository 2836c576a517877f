"""A designer who never opens a terminal: did it help, audit, tune, and what people said."""

import sys

import pytest
from openpyxl import load_workbook
from playwright.sync_api import expect

from support.access import assert_accessible
from support.examples import with_examples
from support.pages import press, settle
from support.server import Server, Table

pytestmark = pytest.mark.slow
HARDLY_NICE = "import kibitz.cli, kibitz.web.lab.runner as b; b.NICENESS = 1; kibitz.cli.main()"
RUN_MS = 300_000
SMALL = {"turns": 1, "hand_size": 1}
"""Such a game is solved in a moment."""


@pytest.fixture
def server(tmp_path):
    command, env = (sys.executable, "-c", HARDLY_NICE), with_examples(tmp_path)
    with Server(tmp_path / "kibitz.db", command, env) as server:
        yield server


def briefly(page, **less):
    """The page's runs are made shorter, and get the same seed every time."""

    def shorten(route):
        route.continue_(post_data=route.request.post_data_json | less | {"seed": 1})

    page.route("**/api/lab/runs", shorten)


def upload(page, path, settings, **cells):
    with page.expect_download() as download:
        press(page, "Workbook")
    download.value.save_as(path)
    book = load_workbook(path)
    for key, value, *_ in book["pack settings"].iter_rows():
        value.value = settings.get(key.value, value.value)
    headings = [cell.value for cell in book["deeds"][1]]
    for row in book["deeds"].iter_rows():
        for column, value in cells.get(row[0].value, {}).items():
            row[headings.index(column)].value = value
    book.save(path)
    page.locator("input[type=file]").set_input_files(path)


def report_of(page, new_page):
    newest = page.locator(".run").first
    expect(newest).to_have_attribute("data-status", "finished", timeout=RUN_MS)
    assert_accessible(page)
    return new_page(newest.get_by_role("link", name="Open the report").get_attribute("href"))


def test_from_an_edited_workbook_to_the_answer(new_page, tmp_path):
    page, path = new_page("/packs?game=skirmish"), tmp_path / "Spring.xlsx"
    upload(page, path, SMALL | {"head_start": 3})
    expect(page.get_by_role("radio", name="Spring v1")).to_be_checked()
    upload(page, path, SMALL | {"head_start": 0}, palace={"cost": 2, "points": 3})
    expect(page.get_by_role("radio", name="Spring v2")).to_be_checked()
    expect(page.locator(".pack-verdict")).to_contain_text("compares it with: Spring v1")

    briefly(page, minutes=0.5)
    page.get_by_role("button", name="Did it help?").dblclick()
    expect(page.locator(".run")).to_contain_text("Pack: Spring v1 → Spring v2")
    report = report_of(page, new_page)
    expect(page.locator(".run")).to_have_count(1)
    expect(page.locator(".run-answer")).to_have_text("Yes, it helped.")
    expect(report.locator("#answer")).to_contain_text("Player 1 wins: from")
    expect(report.locator("#cards article")).to_have_attribute("data-thing", "palace")
    expect(report.locator("#changes li")).to_have_text(
        ["head_start: 3 → 0", "deeds, Palace, cost: 30 → 2", "deeds, Palace, points: 9 → 3"]
    )
    expect(report.locator("body > header")).to_contain_text("After: Spring v2")
    assert_accessible(report)


def test_an_audit_and_a_tuning_whose_pack_is_kept(new_page, tmp_path):
    page = new_page("/packs?game=skirmish")
    upload(page, tmp_path / "Spring.xlsx", SMALL | {"head_start": 3})
    page.get_by_role("link", name="Simulate it in the Lab").click()
    expect(page.get_by_role("radio", name="Strong bot").first).to_be_checked()

    page.get_by_role("radio", name="Tune").check()
    press(page, "Start tuning")
    expect(page.get_by_text("at least one number")).to_be_visible()
    page.get_by_role("checkbox", name="head start").check()
    briefly(page, trials=4, games=100)
    press(page, "Start tuning")
    tuned = report_of(page, new_page)
    expect(tuned.locator("#answer")).to_contain_text("head_start: 3 →")
    tuned.set_viewport_size({"width": 390, "height": 844})
    assert tuned.evaluate("document.documentElement.scrollWidth") <= 390

    page.get_by_role("radio", name="Audit").check()
    briefly(page, minutes=0.25)
    press(page, "Start the audit")
    expect(page.locator(".run")).to_have_count(2)
    report = report_of(page, new_page)
    expect(report.locator("#things tbody tr")).to_have_count(11)
    expect(report.locator("body > header")).to_contain_text("Pack: Spring v1")
    assert_accessible(report)

    press(page, "Keep this pack")
    expect(page.get_by_role("radio", name="Spring v2")).to_be_checked()


def test_a_player_rates_a_match_and_the_packs_owner_reads_it(server, new_page, tmp_path):
    designer = new_page("/packs?game=skirmish")
    upload(designer, tmp_path / "Spring.xlsx", SMALL)
    expect(designer.get_by_role("radio", name="Spring v1")).to_be_checked()
    table = Table(server.client, "skirmish", pack=designer.url.rpartition("=")[2])
    player = new_page(table.link(0), phone=True)
    settle(player)
    for seat in (0, 1):
        table.act(seat, table.actions(seat)[0])

    player.get_by_role("radio", name="4 of 5").check()
    expect(player.locator(".rating")).to_contain_text("the designer who uploaded this pack")
    player.get_by_label("What would you change?").fill("More <b>dragons</b>")
    player.get_by_role("button", name="Send").last.dblclick()
    expect(player.locator(".rating")).to_contain_text("Thank you!")
    assert_accessible(player)

    stranger = new_page(designer.url)
    expect(stranger.get_by_role("button", name="Did it help?")).to_be_visible()
    designer.reload()
    press(designer, "People\N{RIGHT SINGLE QUOTATION MARK}s matches")
    expect(report_of(designer, new_page).locator("#ratings q")).to_have_text("More <b>dragons</b>")
    expect(
        stranger.get_by_role("button", name="People\N{RIGHT SINGLE QUOTATION MARK}s matches")
    ).to_be_hidden()
