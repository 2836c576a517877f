import pytest
from playwright.sync_api import expect

from kibitz.library import open_game
from support.access import assert_accessible
from support.pages import press

pytestmark = pytest.mark.slow


def test_a_wrong_guess_at_an_encoding_is_shown_and_put_right(server, new_page, tmp_path):
    own = open_game("tactics").pack_files["maps.csv"]
    path = tmp_path / "maps.csv"
    path.write_bytes(
        own.replace("UED", "Łódź")
        .replace("vanish\n", "vanish,idea\n")
        .replace(",10\n", ",10,rain\n")
        .encode("cp1250")
    )
    page = new_page("/packs?game=tactics", expect_errors=["422"])
    page.locator("input[type=file]").set_input_files(path)
    verdict = page.locator(".pack-verdict")
    expect(verdict).to_contain_text("maps.csv is not Unicode. It was read as")
    expect(verdict).to_contain_text('the column "idea" is not read')
    for encoding, outcome in [
        ("Windows-1252", "“£ódŸ”"),
        ("CP949", "this is not CP949"),
        ("Windows-1250", "“Łódź”"),
    ]:
        verdict.get_by_role("combobox").select_option(encoding)
        press(page, "Read it again")
        expect(verdict).to_contain_text(outcome)
    expect(verdict.locator("ins")).to_have_text("Łódź")
    expect(page.get_by_role("radio", name="maps v")).to_have_count(1)
    assert_accessible(page)
