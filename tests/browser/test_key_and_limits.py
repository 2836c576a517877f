"""A page at a server with a key, and with limits that it meets."""

import re

import pytest
from playwright.sync_api import expect

from support.pages import press, settle
from support.server import Server, Socket, Table, environment, eventually

pytestmark = pytest.mark.slow
KEY = "open sesame"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    flags = ["--limit", "messages_per_second=1", "--limit", "sockets=2"]
    database = tmp_path_factory.mktemp("keyed") / "kibitz.db"
    with Server(database, env=environment() | {"KIBITZ_KEY": KEY}, flags=flags) as server:
        server.client.headers["Kibitz-Key"] = KEY
        yield server


def test_the_key_is_asked_for_until_it_fits_and_then_remembered(new_page):
    page = new_page("/new/connect_four", expect_errors=["401"])
    start, field = page.locator("main .button.primary"), page.get_by_label("Key", exact=True)
    start.click()
    press(page, "Cancel")
    expect(page.get_by_text("You can still play")).to_be_visible()
    start.click()
    field.fill("open barley")
    field.press("Enter")
    expect(page.locator("dialog .problem")).to_contain_text("fit")
    field.fill(f" {KEY} ")
    press(page, "Unlock")
    expect(page).to_have_url(re.compile("/t/"))
    page.goto("/new/connect_four")
    start.click()
    expect(page).to_have_url(re.compile("/t/"))


def test_a_page_waits_for_a_socket_and_sends_a_refused_move_again(server, new_page):
    table = Table(server.client, "connect_four")
    with Socket(table) as noisy:
        noisy.send(type="hello")
        noisy.receive()
        with Socket(table) as tab:
            tab.send(type="hello")
            tab.receive()
            page = new_page(table.link(0))
            expect(page.locator(".toast")).to_contain_text("Close a tab or two.")
            heard = []
            page.on("websocket", lambda ws: ws.on("framereceived", lambda text: heard.append(text)))
        settle(page)

        def use_up_the_share():
            noisy.send(type="ping")
            return noisy.receive().get("limit")

        def move_is_refused():
            seq = table.look()["seq"]
            eventually(use_up_the_share)
            for _ in range(10):
                noisy.send(type="ping")  # these take the share as it comes back
            page.locator(f".cell[data-value='{seq % 7 + 1}']").first.click()
            settle(page, seq)
            table.post("/undo", 0).raise_for_status()
            settle(page, seq + 1)
            return any('"refused"' in text and '"id":"' in text for text in heard)

        eventually(move_is_refused)  # and each move was made all the same
