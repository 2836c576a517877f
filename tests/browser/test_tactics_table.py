import re

import pytest
from playwright.sync_api import expect

from kibitz.library import open_game
from support.access import assert_accessible
from support.pages import SHORT_PHONE, in_plain_sight, log_of, press, seq, settle, turn_or_end
from support.prepared import prepared_table
from support.server import Table
from support.tabbing import tab_to
from support.tactics import PASS, position
from support.tactics_page import marked, select, square

pytestmark = pytest.mark.slow
OURS = "Player 1\N{RIGHT SINGLE QUOTATION MARK}s"


def tip(page):
    return page.get_by_role("tooltip")


def test_every_active_ability_by_clicking(server, new_page):
    state = position(
        """
        S . . . . . . . . f
        D . . . . . . . . .
        M . . . . . . . . .
        I . . . . . . . . .
        H . . F . . . . . .
        """,
        life={"d1": 5},
    )
    table = prepared_table(server, state)
    page = new_page(table.link(0), motion=True)

    def use(piece, ability, to=None, target=None):
        assert turn_or_end(page)
        before = seq(page)
        select(page, piece)
        if to:
            square(page, to).click()
        press(page, ability)
        if target:
            assert target in marked(page, "ally")
            square(page, target).click()
            assert table.look()["seq"] == before
            press(page, "Confirm")
        settle(page, before)
        if table.look()["acting"] == [1]:
            settle(page, table.act(1, PASS) - 1)

    use("a5", "Satellite", target="d1")
    use("a4", "Light chassis")
    use("a3", "Solar panel")
    press(page, "Blackout")
    expect(page.locator(".board")).to_have_attribute("data-dark", "")
    use("a1", "First aid", to="b1", target="d1")
    assert [line for line in log_of(page) if line != "Player 2 passed."] == [
        f"{OURS} Satellite Designer gave Freshman 2 more range.",
        f"{OURS} Structural Designer used Light chassis, for 8 turns.",
        f"{OURS} Matriz Employee used Solar panel, for 4 turns.",
        "Player 1 called a blackout!",
        "Player 1 moved Biomedic from a1 to b1.",
        f"{OURS} Biomedic healed Freshman by 3.",
        "Player 2 lost a turn in the dark.",
    ]
    freshman = page.locator(".token[data-kind=freshman]").first
    expect(freshman.locator(".life")).to_have_text("8")
    expect(freshman.locator("[data-state]")).to_have_count(4)
    expect(page.locator(".effect")).to_have_count(2)


def test_pointing_shows_moves_odds_reasons_and_reach(server, new_page):
    diagram = """
        . . . . . . . . . f
        . . . . . . . . . .
        # . . . . . . . . .
        F . . g . . . . . .
    """
    table = prepared_table(server, position(diagram, life={"d1": 12}))
    page = new_page(table.link(0))
    press(page, "Enemy reach")
    expect(page.locator(".prompt")).to_contain_text("Enemies in reach next turn")
    expect(square(page, "a1")).to_have_attribute("data-threats", "1")
    expect(square(page, "a8")).not_to_have_attribute("data-threats", "1")

    select(page, "a1")
    assert [marked(page, mark) for mark in ("move", "opening", "later")] == [{"b1"}, {"c1"}, {"d1"}]
    for name, reason in {
        "a3": "in the way",
        "b2": "along a row",
        "f1": "moves 3 squares",
        "j4": "Out of range",
    }.items():
        square(page, name).hover()
        expect(tip(page)).to_contain_text(reason)
    square(page, "d1").hover()
    expect(tip(page)).to_contain_text("2\N{EN DASH}14 damage")
    expect(tip(page)).to_contain_text("23.1% to kill")
    assert_accessible(page)

    for name in ("b1", "c1", "d1"):  # no one click is a move, not even on a plain dot
        square(page, name).click()
    expect(page.locator(".ghost")).to_be_visible()
    assert (marked(page, "selected"), table.look()["seq"]) == ({"a1", "c1"}, 0)
    press(page, "Attack")
    settle(page, 0)
    assert log_of(page)[0] == "Player 1 moved Freshman from a1 to c1."


def test_a_finger_sees_the_odds_before_it_attacks(server, new_page):
    table = prepared_table(server, position("M . . . . b"))
    page = new_page(table.link(0), phone=True)
    assert turn_or_end(page)
    for name in ("a1", "f1"):
        square(page, name).tap()
    expect(tip(page)).to_contain_text("0% to kill")
    assert table.look()["seq"] == 0
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    square(page, "f1").tap()
    settle(page, 0)


def test_a_brazilian_reads_odds_refusals_and_the_log_in_portuguese(server, new_page):
    table = prepared_table(server, position("F . . g . . . . . f", life={"d1": 12}))
    page = new_page(table.link(0), locale="pt-BR")
    select(page, "a1")
    square(page, "j1").hover()
    expect(tip(page)).to_contain_text("Fora de alcance.")
    square(page, "d1").hover()
    expect(tip(page)).to_contain_text("23,1%")
    square(page, "d1").click()
    press(page, "Atacar")
    settle(page, 0)
    assert log_of(page)[0].endswith("moveu Calouro de a1 para c1.")


def test_a_suggestion_is_planned_on_the_board_but_not_played(server, new_page):
    table = prepared_table(server, position("F . g", life={"c1": 1}))
    page = new_page(table.link(0), phone=True)
    page.set_viewport_size(SHORT_PHONE)
    assert turn_or_end(page)
    assert in_plain_sight(square(page, "a1"))
    press(page, "Go to the hints")
    assert in_plain_sight(page.locator(".first-hints"))
    press(page, "Suggest a move")
    expect(page.locator(".advice")).to_contain_text("Attack Biogamense on c1 with Freshman.")
    expect(square(page, "c1")).to_have_attribute("data-mark", "armed")
    assert (marked(page, "selected"), table.look()["seq"]) == ({"a1", "b1"}, 0)
    assert all(
        map(in_plain_sight, [square(page, "a1"), square(page, "c1"), page.locator(".advice")])
    )


def test_a_designers_own_course_and_map_get_plain_drawings(server, new_page):
    files = open_game("tactics").pack_files
    bodies = [text.replace("software,", "law,").replace("uac,", "roof,") for text in files.values()]
    query = {"name": list(files), "size": [len(body.encode()) for body in bodies]}
    pack = server.client.post("/api/packs/tactics", params=query, content="".join(bodies)).json()
    table = Table(server.client, "tactics", options={"map": "roof"}, pack=pack["id"])
    page = new_page(table.link(0))
    assert turn_or_end(page)
    assert page.locator("[data-course=law] use").evaluate("it => it.getBBox().width")
    assert page.locator(".backdrop").evaluate("it => it.decode().then(() => it.naturalWidth)")


def test_a_turn_by_keyboard_alone(server, new_page):
    page = new_page(prepared_table(server, position("F . . g")).link(0))
    assert turn_or_end(page)
    focused = page.locator(":focus")
    tab_to(page, "[data-square=a1]")
    page.keyboard.press("Enter")
    expect(focused).to_have_accessible_name("a1, Freshman of Player 1, 24 life, selected")
    for key in ("ArrowRight", "ArrowRight", "Enter", "ArrowRight"):
        page.keyboard.press(key)
    expect(focused).to_have_accessible_description(re.compile("damage .* to kill"))
    tab_to(page, "[data-key=stop]")
    page.keyboard.press("Enter")
    settle(page, 0)
    assert log_of(page)[-1] == "Player 1 moved Freshman from a1 to c1."
    expect(page.locator(".square:focus-visible")).to_be_visible()


def test_an_army_is_arranged_saved_and_deployed_again_on_the_other_side(server, new_page):
    def army(table, seat):
        return {(p["kind"], p["square"]) for p in table.look()["view"]["armies"][seat]["pieces"]}

    first, second = (Table(server.client, "tactics", options={"mirror": True}) for _ in range(2))
    for table in (first, second):
        for seat in (0, 1):
            table.act(seat, {"type": "course", "course": "energy"})
    page = new_page(first.link(0))
    assert turn_or_end(page)
    square(page, "a1").click()
    settle(page, 2)
    assert_accessible(page)
    press(page, "Undo")
    expect(page.locator(".token")).to_have_count(0)
    press(page, "Arrange for me")
    expect(page.locator(".token")).to_have_count(5)
    first.act(1, {"type": "arrange"})
    press(page, "Arrange for me")
    press(page, "Save this army")
    page.get_by_role("textbox").fill("Phalanx")
    press(page, "Save")
    expect(page.get_by_role("button", name="Undo")).to_be_disabled()
    page.get_by_role("button", name="Undo").press("Space")
    expect(page.locator(".toast")).to_contain_text("A battle turn ends with a roll")

    second.act(0, {"type": "arrange"})
    page.goto(second.link(1))
    press(page, "Saved armies")
    expect(page.locator("dialog")).to_contain_text("Phalanx")
    press(page, "Deploy")
    expect(page.locator(".token")).to_have_count(15)
    turned = str.maketrans("abc12345678", "jih87654321")
    assert army(second, 1) == {(kind, name.translate(turned)) for kind, name in army(first, 0)}


def test_two_people_at_one_screen_deploy_blind_behind_a_curtain(new_page):
    page = new_page("/new/tactics")
    page.locator(".seat-choice").last.get_by_label("This screen").check()
    page.get_by_role("switch", name="Blind deployment").check()
    press(page, "Start the game")
    steps = [
        "Play Aerospace",
        "Play Automotive",
        "Arrange for me",
        "Arrange for me",
        "Arrange for me",
    ]
    for turn, (step, visible) in enumerate(zip(steps, [0, 0, 0, 0, 5], strict=True)):
        press(page, f"I am Player {turn % 2 + 1}")
        assert turn_or_end(page)
        expect(page.locator(".token")).to_have_count(visible)
        assert sum(" on " in line for line in log_of(page)) == visible
        press(page, step)
    expect(page.locator(".token")).to_have_count(20)
    for passes in (1, 2):  # the board is open now, but each seat's log still has its secrets
        assert turn_or_end(page)
        press(page, "Pass")
        press(page, f"I am Player {3 - passes}")
        expect(page.locator(".log")).to_contain_text(f"Player {passes} passed.")


def test_a_standoff_is_announced_and_lets_a_far_piece_be_hit(server, new_page):
    begins = open_game("tactics").pack.standoff_turns
    state = position("F . f", pack=None, fields={"quiet_turns": begins - 1, "mover": 1})
    table = prepared_table(server, state)
    page = new_page(table.link(0))
    expect(page.locator(".standing")).not_to_contain_text("Stand-off")
    table.act(1, PASS)
    expect(page.locator(".standing")).to_contain_text("Stand-off +1 range for every piece")
    assert any(line.startswith("Stand-off") for line in log_of(page))
    expect(page.locator("[data-state=spotter]")).to_have_count(0)
    select(page, "a1")
    assert marked(page, "target") == {"c1"}
    assert_accessible(page)
    for _ in range(2):
        square(page, "c1").click()
    expect(page.locator(".standing")).not_to_contain_text("Stand-off")
