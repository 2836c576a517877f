import pytest
from openpyxl import load_workbook
from playwright.sync_api import expect

from support.access import assert_accessible
from support.pages import press, settle

pytestmark = pytest.mark.slow
MARKUP = "<img src=x onerror=alert(1)>"


def test_a_designer_downloads_edits_uploads_and_plays(server, new_page, tmp_path):
    page = new_page("/new/tactics", expect_errors=["422"])
    page.get_by_role("link", name="Edit in a spreadsheet").click()
    with page.expect_download() as download:
        press(page, "Workbook")
    path = tmp_path / download.value.suggested_filename
    download.value.save_as(path)

    book = load_workbook(path)
    book["pieces"].append(["intern", "", MARKUP, "", "lots", 1, 9, 1, 5, 2])
    book["maps"].append(["roof", "The roof", 1, 2, 3, 400])
    book["obstacles"].append(["vent", "roof", "Vent"])
    book.save(path)
    page.locator("input[type=file]").set_input_files(path)
    verdict = page.locator(".pack-verdict")
    expect(verdict).to_contain_text("2 things to mend")
    expect(verdict.locator("li").first).to_contain_text(f'Row {book["pieces"].max_row}"life"')

    book["pieces"].cell(book["pieces"].max_row, 5, 30)
    book["maps"].cell(book["maps"].max_row, 6, 4)
    book.save(path)
    page.locator("input[type=file]").set_input_files(path)
    expect(verdict).to_contain_text("with 3 changes")
    expect(verdict).to_contain_text(MARKUP)
    assert_accessible(page)

    page.get_by_role("link", name="Simulate it in the Lab").click()
    expect(page.get_by_role("radio", name="tactics v1")).to_be_checked()
    with page.expect_response("**/api/lab/runs") as started:
        press(page, "Start the playtest")
    expect(page.locator(".run")).to_contain_text("Pack: tactics v1")
    run = server.client.get(f"/api/lab/runs/{started.value.json()['id']}").json()
    assert run["pack"] in page.url
    press(page, "Cancel")

    page.go_back()
    page.get_by_role("link", name="Play it").click()
    expect(page.get_by_role("radio", name="The roof")).to_be_attached()
    page.get_by_role("radio", name="Easy bot").last.check()
    page.locator(".inline-form button").click()
    settle(page)
    page.get_by_role("button", name="Energy").first.click()
    expect(page.get_by_text(MARKUP).first).to_be_attached()
    assert page.locator("img[src=x]").count() == 0
