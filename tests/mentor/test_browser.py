"""The mentor table, in Chromium."""

import re
from urllib.parse import urljoin

import pytest
from playwright.sync_api import expect

from kibitz.games.mentor.game import Mentor
from mentor.classroom import Classroom
from mentor.clicking import Person
from support.access import assert_accessible
from support.pages import SHORT_PHONE, enter, in_plain_sight
from support.prepared import prepared_table
from support.server import Table
from support.tabbing import tab_to

pytestmark = pytest.mark.slow


@pytest.fixture
def room():
    room = Classroom(students=("doodler", "bookworm"), game=Mentor(), hand=["worksheet"])
    room.play("equal_dignity")
    room.play("rapport")  # so that seat 0's lessons always land
    room.state.points = 2
    return room


def card(page, name):
    return page.locator(f".hand [data-card={name}]")


def sit_down(new_page, table, **how):
    page = new_page(table.link(0), **how)
    expect(page.locator("[data-do=end]")).to_be_visible()
    return page


@pytest.mark.parametrize("humans", [1, pytest.param(2, marks=pytest.mark.long)])
def test_people_and_a_bot_play_both_semesters_by_clicking(server, new_page, humans):
    """Two share the screen, which is loaded afresh at every turn."""
    table = Table(server.client, "mentor", ["human"] * humans + ["greedy"])
    page = new_page(table.link(0))
    if humans == 2:
        expect(page.locator(".hand")).to_be_visible()
        page.goto("/")
        page.goto(table.link(1))
    people = Person(page)
    while people.step():
        pass
    view = table.look()["view"]
    assert {report["semester"] for report in view["reports"]} == {1, 2}
    assert all(people.done[deed] for deed in ("look", "teach", "next"))
    assert bool(people.done["curtain"]) == (humans == 2)
    totals = page.locator(".semester-scores td b").all_inner_texts()
    assert page.locator(".semester-scores thead").bounding_box()["height"] < 60
    assert [int(total) for total in totals] == sorted(view["scores"], reverse=True)


def test_a_look_stays_private_and_previews_the_hand(server, new_page, room):
    room.deal(0, "origami", "debate")
    table = prepared_table(server, room.state)
    page, rival = sit_down(new_page, table, phone=True), new_page(table.link(1))
    page.locator(".pupil").first.tap()
    page.locator("[data-do=confirm]").tap()
    expect(page.locator("[data-desk='1']")).to_contain_text("The Doodler")
    expect(rival.get_by_label("Player 1 has looked")).to_be_visible()
    expect(rival.locator("[data-student]")).to_have_count(0)
    card(page, "debate").tap()
    expect(page.locator(".preview")).to_contain_text("Wrong style")
    card(page, "origami").tap()
    expect(page.locator(".preview")).to_contain_text("Works")
    assert_accessible(page)
    assert page.evaluate("document.documentElement.scrollWidth") == 390


def test_a_newcomer_is_coached_by_what_they_know(server, new_page, room):
    room.deal(0, "origami")
    page = sit_down(new_page, prepared_table(server, room.state), phone=True)
    prompt = page.locator(".prompt")
    expect(prompt).to_contain_text("You score by enlightening students")
    expect(page.locator(".first-hints")).to_be_visible()
    assert in_plain_sight(card(page, "origami"))
    assert len({button.bounding_box()["y"] for button in prompt.get_by_role("button").all()}) == 1
    page.locator(".pupil").first.tap()
    page.locator("[data-do=confirm]").tap()
    expect(prompt).to_contain_text("Under each lesson")
    page.get_by_role("button", name="Suggest a move").tap()
    expect(prompt.locator("[data-suggested]")).to_have_attribute("data-do", "end")
    page.get_by_role("button", name="Card key").tap()
    expect(page.get_by_role("dialog")).to_contain_text("The corners are their learning styles")


def test_the_die_shows_its_chance_and_the_subject_follows_the_roll(server, new_page, room):
    room.deal(0, "origami")
    table = prepared_table(server, room.state)
    page = sit_down(new_page, table, motion=True)
    card(page, "origami").click()
    expect(page.locator(".prompt")).to_contain_text("Lands on 1+ (100%)")
    page.locator(".pupil").nth(2).click()
    page.get_by_role("button", name="Art Art").click()
    expect(page.locator("[data-desk='3'] .ribbon")).to_have_text("Art")


def test_a_lesson_by_keyboard_alone_in_chinese(server, new_page, room):
    room.deal(0, "origami", "relay")
    page = sit_down(new_page, prepared_table(server, room.state), locale="zh-TW")
    face = page.request.get(
        urljoin(page.url, card(page, "origami").locator("img").get_attribute("src"))
    )
    assert re.findall(">(摺紙|Origami)<", face.text()) == ["摺紙", "Origami"]
    tab_to(page, "[data-card=origami]")
    for focused in ("hand-0", "desk-1", "maths"):  # each question takes the focus to an answer
        expect(page.locator(":focus-visible")).to_have_attribute("data-key", focused)
        enter(page)
    expect(page.locator("[data-desk='1'] .ribbon")).to_have_text("數學")
    expect(card(page, "relay")).to_be_focused()


def test_imprinting_paying_taking_a_discard_swapping_and_discarding(server, new_page, room):
    room.deal(0, "expertise", "origami", "relay", "lost_and_found", "owl", "clay", "mural", "proof")
    room.state.points = 4
    table = prepared_table(server, room.state)
    page = sit_down(new_page, table)
    prompt, confirm = page.locator(".prompt"), page.locator("[data-do=confirm]")
    card(page, "expertise").click()
    card(page, "owl").click()
    expect(page.get_by_role("tooltip")).to_have_text("Only a lesson can be imprinted.")
    card(page, "origami").click()
    expect(confirm).to_be_disabled()
    card(page, "relay").click()
    confirm.click()
    expect(page.locator(".seat").first).to_contain_text("Expertise")
    expect(prompt).to_have_attribute("data-asking", "type")
    card(page, "lost_and_found").click()
    page.locator("dialog [data-card=relay]").click()
    page.locator("[data-do=swap]").click()
    card(page, "clay").click()
    confirm.click()
    page.locator("[data-do=end]").click()
    card(page, "proof").click()
    confirm.click()
    expect(prompt).to_contain_text("Waiting for Player 2")
    view = table.look(0)["view"]
    assert view["skills"][-1] == {"skill": "expertise", "seat": 0, "imprint": "origami"}
    assert view["discards"] == ["lost_and_found", "proof"]
    assert view["hands"][0][:3] == ["owl", "mural", "relay"]
    page.locator(".discards").click()
    expect(page.locator("dialog .card")).to_have_count(2)


def test_scoring_suggests_an_assistant_and_explains_every_point(server, new_page, room):
    room.play("lab_rat")
    for lesson in ("blocks", "experiment", "bird_song", "night_sky"):
        room.teach(lesson, 1, "science")
    room.deal(0, "slow_motion")
    table = prepared_table(server, room.state)
    page = sit_down(new_page, table, phone=True)
    page.set_viewport_size(SHORT_PHONE)
    card(page, "slow_motion").click()
    page.locator(".pupil").first.click()
    expect(page.get_by_role("button", name="Cure")).to_have_attribute("aria-pressed", "true")
    assert in_plain_sight(page.locator(".report-student"))
    assert in_plain_sight(page.locator("[data-do=assist]"))
    page.get_by_role("button", name="No assistant").click()
    expect(page.locator(".assisting")).to_contain_text("still numb")
    page.get_by_role("button", name="Best choice").click()
    page.locator("[data-do=assist]").click()
    expect(page.locator(".assisting")).to_contain_text("Birdsong")
    page.get_by_role("button", name="No assistant").click()
    page.locator("[data-do=assist]").click()
    expect(page.locator(".stamp")).to_have_text("Outstanding")
    expect(page.locator(".gauge")).to_contain_text("Interested in Science: the lower threshold")
    lessons = page.locator(".report-lessons > li")
    expect(lessons.nth(0)).to_contain_text("With Lab Rat: Cure")
    expect(lessons.nth(2)).to_contain_text("shares no style")
    causes = ["a lesson that worked", "the most power", "curing the numbness"]
    expect(page.locator(".awards li")).to_contain_text(causes)
    assert_accessible(page)
    page.locator("[data-do=next]").click()
    expect(page.locator(".classroom h2")).to_have_text("Semester 2 of 2")
    expect(page.locator(".seat").first.get_by_label("5 points")).to_be_visible()


def test_the_calculator_judges_each_lesson_as_it_is_changed(new_page):
    page = new_page("/calc#mentor.score", phone=True, expect_errors=["status of 4"])
    answer, lessons = page.locator(".score-answer"), page.locator(".score-lessons > li")
    expect(answer.locator("li")).to_have_text(["+3Player 1", "+4Player 2"])
    page.get_by_label("Remove lesson 1").click()
    expect(lessons.locator("output")).to_contain_text("still numb")
    lessons.get_by_text("Skills and assistant").click()
    lessons.locator("details").get_by_label("Cures").check()
    expect(lessons.locator("output")).to_contain_text("It works, with 5 power")
    expect(lessons.locator("output")).to_contain_text("cures the numbness")
    lessons.get_by_role("group", name="Styles", exact=True).get_by_label("Visual").uncheck()
    expect(answer).to_contain_text("3 power, of 3 needed")
    page.get_by_role("button", name="Add a lesson").click()
    lessons.last.get_by_label("Aural").first.check()
    expect(lessons.last.locator("output")).to_contain_text("shares no style")
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    page.get_by_label("Low threshold").fill("-1")
    page.keyboard.press("Enter")
    expect(answer.locator(".problem")).to_have_text("“Low threshold” should be at least 0.")
