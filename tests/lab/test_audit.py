"""An audit finds what was planted, and spares the innocent. Matches are counted, not timed."""

import json
import sys
from dataclasses import replace
from math import inf

import pytest
from playwright.sync_api import expect

from kibitz.cli import main
from kibitz.lab import Crew, Job
from kibitz.lab.audit import conduct, examination, experiments
from kibitz.lab.audit.census import Restriction
from kibitz.lab.audit.experiments import CERTAIN, play_some
from kibitz.lab.audit.summary import Conclusions
from kibitz.lab.audit.things import things_of
from kibitz.lab.audit.uses import Use
from kibitz.lab.audit.verdicts import Verdicts
from kibitz.lab.report.audit_page import write_up_audit
from kibitz.lab.simulate import run
from kibitz.lab.tally import add_up
from kibitz.lab.training.train import Plan
from kibitz.library import game_ids, open_game
from support.examples import examples_installed
from support.skirmish import Bout

HOURS = 240
MARKUP = "<img src=x onerror=alert(1)>"


@pytest.fixture(autouse=True)
def counted(monkeypatch):
    monkeypatch.setattr(examination, "MOST_MATCHES", 400)
    monkeypatch.setattr(conduct, "SCOUTED_MATCHES", 301)
    monkeypatch.setattr(conduct, "MATCHES_AT_OTHER_COUNTS", 200)
    monkeypatch.setattr(Plan, "within", classmethod(lambda cls, _: cls(8_000, HOURS)))
    with examples_installed():
        yield


def audited(game, options=None, pack=None, counts=(2,)):
    job = Job(game, 1, ("expert",) * counts[0], 0, options or {}, pack)
    with Crew(1) as crew:
        return Conclusions.of(conduct.audit(job, crew, HOURS, list(counts)))


def experiments_in(evidence):
    return sum(each.lost.played for each in evidence.trials.values())


def kinds(found):
    return {(each.kind, each.subject) for each in found.findings}


def skirmish(**changes):
    files = dict(open_game("skirmish").pack_files)
    for old, new in changes.items():
        files = {name: text.replace(old, new) for name, text in files.items()}
    return files


@pytest.mark.slow
def test_it_finds_the_overpowered_the_idle_and_the_unaffordable_card_and_no_other(
    browser, tmp_path
):
    found = audited("skirmish", pack=skirmish(Dragon=MARKUP))
    on_cards = {each for each in kinds(found) if each[0] != "seat"}
    assert on_cards == {("too_strong", "dragon"), ("useless", "dud"), ("unreachable", "palace")}
    summary = json.loads(json.dumps(found.summary(), allow_nan=False))
    things = {each["id"]: each for each in summary["things"]}
    assert len(things) == 9 + 2
    assert things["dragon"]["worth"]["ci"][0] > things["jab"]["worth"]["ci"][1]
    assert (things["palace"]["worth"], things["palace"]["offered"]) == (None, 0)
    assert "cost 30" in next(f["advice"] for f in summary["findings"] if f["subject"] == "palace")
    assert "Matches of 3 players." in summary["not_examined"]

    (path := tmp_path / "audit.html").write_text(write_up_audit(found).html, "utf-8")
    page = browser.new_page(viewport={"width": 390, "height": 844})
    page.on("pageerror", lambda error: pytest.fail(str(error)))
    page.goto(path.as_uri())
    expect(page.locator("#findings h3").first).to_have_text(f"{MARKUP} is too strong")
    widths = page.locator("#things .span i").evaluate_all(
        "bars => bars.map(bar => [bar.closest('tr').dataset.thing, parseFloat(bar.style.width)])"
    )
    scales = [
        width / (things[name]["worth"]["ci"][1] - things[name]["worth"]["ci"][0])
        for name, width in widths
    ]
    assert min(scales) == pytest.approx(max(scales), rel=0.1), "an interval is cut short"
    page.get_by_role("button", name="Picked").click()
    expect(page.locator("#things tbody tr").first).to_have_attribute("data-thing", "dragon")
    page.get_by_role("button", name="Watch it").first.click()
    page.get_by_role("button", name="Forward").click()
    expect(page.locator("#replays .log [aria-current]")).to_contain_text("dragon")
    expect(page.locator("#scores, #decisions, #round-0")).to_have_count(3)
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    page.close()


def test_what_only_the_enemies_carry_is_listed_but_not_called_unreachable():
    def unreachable_if_oriel_has(weapons):
        files = dict(open_game("nucleus").pack_files)
        files["characters.csv"] = files["characters.csv"].replace("pistol knife", weapons)
        job = Job("nucleus", 20, ("random",), pack=files)
        evidence, _ = play_some(job, {}, True, 0, 0, 20)
        evidence.census.matches *= 10
        verdicts = Verdicts(job.open(), evidence, evidence)
        assert {"cannon", "dread"} <= {each.use.id for each in verdicts.things}
        return {t.use.id for t in verdicts.things if t.table and verdicts.is_unreachable(t)}

    assert unreachable_if_oriel_has("pistol knife") == set()
    assert unreachable_if_oriel_has("pistol cannon") == {"cannon"}  # too heavy for Oriel


def test_a_solved_game_shows_its_dominant_strategy_and_its_unfair_seat(monkeypatch, capsys):
    words = [
        "audit",
        "pig",
        "--set=goal=6",
        "--seats=2",
        f"--minutes={HOURS}",
        "--jobs=1",
        "--json",
    ]
    monkeypatch.setattr(sys, "argv", ["kibitz", *words])
    with pytest.raises(SystemExit, match="0"):
        main()
    summary = json.loads(capsys.readouterr().out)
    found = {(each["kind"], each["subject"]) for each in summary["findings"]}
    assert found == {("dominant_strategy", "roll"), ("useless", "hold"), ("seat", "0")}
    assert all(
        each["evidence"] and each["advice"] and each["replay"] for each in summary["findings"]
    )
    assert summary["runs"][0]["skill"]["expert"]["level"] == "perfect"


def test_a_game_with_no_real_choice_is_called_luck_at_each_number_of_players():
    found = audited("pig", {"goal": 2}, counts=(2, 3))
    on_skill = [len(each.job.bots) for each in found.findings if each.kind == "skill"]
    assert (on_skill, found.audit.left_out) == ([2, 3], [4, 5, 6])


def test_a_crash_is_the_finding_and_its_match_can_be_watched(monkeypatch):
    monkeypatch.setattr(Bout, "can_pay", lambda bout, *_: len(bout.discards) < 3 or 1 / 0)
    found = audited("skirmish")
    assert kinds(found) == {("crash", "")}
    assert "ZeroDivisionError" in found.findings[0].text
    assert "moves the rules crash" in write_up_audit(found).html
    assert "but crashes" in next(found.not_examined())


def test_free_play_is_the_simulations_and_any_split_of_it_adds_up_alike():
    job = Job("skirmish", 12, ("random", "greedy"), 5)
    odds = {Restriction(Use("play", "card", "jab"), forced): CERTAIN // 2 for forced in (0, 1)}
    whole, first, rest = (
        play_some(job, odds, False, 0, *span)[0] for span in [(0, 12), (0, 5), (5, 12)]
    )
    with Crew(1) as crew:
        assert whole.tally == run(job, crew).tally
    assert whole.census.picks == first.census.picks + rest.census.picks
    for each in odds:
        assert 0 < whole.trials[each].lost.played < whole.trials[each].everyone.played
        assert whole.trials[each] == add_up(first.trials[each], rest.trials[each])


def test_a_player_who_is_forced_to_repeat_a_free_action_is_soon_given_up(monkeypatch):
    job, repeats, options_of = Job("conquest", 1, ("greedy",)), [], experiments.options_of
    monkeypatch.setattr(
        experiments, "options_of", lambda *asked: repeats.append(1) or options_of(*asked)
    )
    forced = Restriction(Use("", "type", "draft"), True)
    evidence, _ = play_some(job, {forced: CERTAIN}, False, 0, 0, 1)
    assert evidence.trials[forced].lost.played == 1
    assert 100 < len(repeats) < 2 * evidence.tally.moves


def test_an_audit_with_no_experiments_does_not_say_that_all_is_well(monkeypatch, capsys):
    monkeypatch.setattr(examination, "MOST_MATCHES", examination.FIRST_MATCHES)
    found = replace(audited("skirmish"), findings=[])
    report = write_up_audit(found)
    assert "Too few experiments to judge" in report.html
    assert report.findings == ["Too few experiments to judge the cards and actions"]
    assert any("too few experiments" in line for line in found.not_examined())
    monkeypatch.setattr(conduct, "audit", lambda *_: found.audit)
    monkeypatch.setattr(Conclusions, "of", lambda _: found)
    monkeypatch.setattr(sys, "argv", ["kibitz", "audit", "skirmish", "--seats=2", "--jobs=1"])
    with pytest.raises(SystemExit, match="0"):
        main()
    assert "Too few experiments to judge" in capsys.readouterr().out


def test_no_experiment_goes_on_once_the_time_is_up():
    job = Job("skirmish", 12, ("random", "greedy"), 5)
    odds = {Restriction(Use("play", "card", "jab"), False): CERTAIN}
    early, late = (play_some(job, odds, False, 0, 0, 12, deadline=at)[0] for at in (inf, 0))
    assert (experiments_in(late), late.tally) == (0, early.tally)
    assert experiments_in(early) > 0


@pytest.mark.parametrize(
    "game_id", [*game_ids(), "ascent", "foundry", "harvest", "leduc", "meadows"]
)
def test_any_game_has_things_and_can_be_played_under_each_restriction(game_id):
    game = open_game(game_id)
    job = Job(game_id, 1, ("greedy" if game_id == "conquest" else "random",) * game.least_players())
    free, _ = play_some(job, {}, True, 0, 0, 1)
    things = [each for each in things_of(game, free, free.census) if each.users]
    odds = {Restriction(things[0].use, False): CERTAIN}
    tried, broken = play_some(job, odds, False, 0, 0, 1)
    assert (broken.crashes, tried.tally) == ([], free.tally)
    assert experiments_in(tried) == things[0].users


def test_it_examines_only_the_numbers_of_players_that_the_options_allow():
    job = Job("conquest", 1, ("expert",), options={"start": "region"})
    assert conduct.player_counts(job) == [1, 2, 3, 4, 6]


def test_a_lone_player_has_a_turn_each_round():
    job = Job("conquest", 1, ("greedy",), 0, {"round_limit": 3})
    evidence, _ = play_some(job, {}, False, 0, 0, 1)
    assert evidence.rhythm.decisions_a_turn.total() == 3


def test_with_no_rounds_a_lone_players_turn_ends_when_the_referee_moves():
    evidence, _ = play_some(Job("szilank", 1, ("greedy",)), {}, False, 0, 0, 1)
    assert evidence.rhythm.decisions_a_turn.total() > 1
