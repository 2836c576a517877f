"""Reaching a control with the keyboard alone."""

MOST_STOPS = 120


def tab_to(page, selector):
    for _ in range(MOST_STOPS):
        if page.evaluate("selector => document.activeElement.matches(selector)", selector):
            return
        page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reaches {selector}")
