"""Driving a table's page as a player does."""

from playwright.sync_api import expect

SHORT_PHONE = {"width": 390, "height": 664}
"""What a browser's own bars leave of the screen."""
SETTLED = """seq => {
    const table = document.querySelector('main.table');
    return table?.ariaBusy === 'false' && Number(table.dataset.seq) > seq;
}"""


def seq(page):
    return int(page.locator("main.table").get_attribute("data-seq"))


def settle(page, after=-1):
    """Wait until the page shows a later entry of the log than `after`, and is at rest."""
    page.wait_for_function(SETTLED, arg=after)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def turn_or_end(page):
    """Wait until the page asks for a move, or the match is over. True if it asks."""
    expect(page.locator(".prompt[data-asking], dialog.ending").first).to_be_visible()
    return page.locator("dialog.ending").count() == 0


def log_of(page):
    return page.locator(".log p").all_text_contents()


def end_gesture(page):
    """What comes next is meant. A test is quick enough for two taps or Enters to pass for one."""
    page.keyboard.press("Shift")


def enter(page):
    end_gesture(page)
    page.keyboard.press("Enter")


def in_plain_sight(locator):
    """Whether all of it is on the screen, with nothing over its top, its middle or its foot."""
    return locator.evaluate(
        """it => {
            const {x, width, top, height} = it.getBoundingClientRect();
            const found = (down) => document.elementFromPoint(x + width / 2, top + height * down);
            return [0.1, 0.5, 0.9].every((down) => it.contains(found(down)));
        }"""
    )


def kept(page):
    """What the server keeps for this browser, once all of it has been sent."""
    page.wait_for_function("!Object.keys(localStorage).some((key) => key.includes('unsent'))")
    return page.request.get("/api/keyring").json()["items"]
