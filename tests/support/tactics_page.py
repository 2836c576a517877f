"""Playing Tactics by clicking."""

from playwright.sync_api import expect

from kibitz.bots import Sight, make_bot
from kibitz.engine import SeededChance
from kibitz.engine.actions import answered
from kibitz.library import open_game
from support.pages import press, seq, settle


def square(page, name):
    return page.locator(f'[data-square="{name}"]')


def marked(page, mark):
    squares = page.locator(f'[data-mark="{mark}"]')
    return set(squares.evaluate_all("all => all.map(each => each.dataset.square)"))


def select(page, name):
    expect(square(page, name)).to_have_attribute("data-mark", "ready")
    square(page, name).click()
    expect(square(page, name)).to_have_attribute("data-mark", "selected")


def greedy_action(snapshot):
    """What a sensible player would do next, from a spectator's view of an open table."""
    game = open_game("tactics", snapshot["options"])
    state, seat = game.load(snapshot["view"]), snapshot["acting"][0]
    bot = make_bot("greedy", game.heuristic(), SeededChance(snapshot["seq"]))
    return answered(state, seat, bot.decide(Sight(state, seat)))


def click_action(page, action):
    before = seq(page)
    match action["type"]:
        case "course":
            page.click(f"[data-course={action['course']}]")
            page.click(".prompt .primary")
        case "place":
            page.click(f".reserve[data-kind={action['kind']}]")
            square(page, action["square"]).click()
        case "act":
            _click_act(page, action)
        case other:
            press(page, other.title())
    settle(page, before)


def _click_act(page, action):
    select(page, action["piece"])
    if action["to"] != action["piece"]:
        square(page, action["to"]).click()
    if action["then"] == "stop":
        press(page, "Just move")
    if action["then"] == "ability":
        page.click(".prompt button[title]")
    if "target" in action:
        for _ in range(2):
            square(page, action["target"]).click()
