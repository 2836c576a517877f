import pytest
from playwright.sync_api import expect

from support.server import Table

pytestmark = pytest.mark.slow


def test_a_finished_match_is_downloaded_and_opened_again(server, new_page, tmp_path):
    table = Table(server.client, "connect_four")
    for turn in range(7):
        table.act(turn % 2, {"column": 1 + turn % 2})
    page = new_page(table.link(0), expect_errors=["422"])
    with page.expect_download() as saving:
        page.get_by_role("dialog").get_by_role("button", name="Download this match").click()
    assert saving.value.suggested_filename == f"connect_four-{table.id}.json"
    saving.value.save_as(tmp_path / "match.json")
    (tmp_path / "diary.json").write_text("Dear diary")

    def pick(name):
        with page.expect_file_chooser() as choosing:
            page.get_by_role("button", name="Open a match file").click()
        choosing.value.set_files(tmp_path / name)

    page.goto("/")
    pick("diary.json")
    expect(page.get_by_role("alert")).to_contain_text("This is not a match file")
    pick("match.json")
    page.wait_for_url("**/t/*")
    assert table.id not in page.url
    expect(page.get_by_text("This match was opened from a file").first).to_be_attached()
    expect(page.get_by_role("button", name="Replay").first).to_be_visible()
