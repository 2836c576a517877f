import re

import pytest
from playwright.sync_api import expect

from auction import Sale
from kibitz.engine import Heuristic
from kibitz.lab import Crew, Job
from kibitz.lab.report import write_up
from kibitz.lab.simulate import run
from kibitz.lab.study import study
from kibitz.library import find_game, game_ids
from support.tactics import FROZEN, edited

pytestmark = pytest.mark.slow

RANDOM = ("random", "random")


def report(job, per_rung=0):
    with Crew(1) as crew:
        return write_up(study(job, crew, per_rung))


def test_a_piece_with_its_attack_doubled_is_the_first_finding():
    planted = edited(FROZEN, "pieces.csv", ["biogamense"], attack_min=6, attack_max=36)
    first = report(Job("tactics", 600, ("greedy", "greedy"), pack=planted)).findings[0]
    assert re.fullmatch(r"Energy wins \d\d% ± \d, led by Biogamense", first)


def test_a_seats_edge_is_found_in_a_large_sample_and_a_small_one_is_flagged():
    large, small = (report(Job("connect_four", games, RANDOM)) for games in (3000, 40))
    assert re.fullmatch(r"Player 1 wins 5\d% ± 2, if nobody .*", large.findings[0])
    assert small.findings == ["No verdict: these bots play no better than at random"]
    assert ["The sample is small" in each.html for each in (large, small)] == [False, True]


def test_what_a_bot_never_takes_and_what_crashes_are_findings(monkeypatch):
    class Bidder(Heuristic):
        def suggest(self, state, seat, chance, most):
            return [["bid", chance.die(1_000_000), state.hands[seat][0]]] if seat else []

    sell = Sale.sell
    monkeypatch.setattr(find_game("auction"), "heuristic", lambda self: Bidder())
    monkeypatch.setattr(Sale, "sell", lambda s, log: sell(s, log) if s.bids[1] % 20 else 1 / 0)
    findings = report(Job("auction", 200, ("greedy", "greedy"))).findings
    assert findings[0].startswith("The rules crashed in")
    assert "Never used: Gamble, Swap" in findings


def test_a_game_of_pure_luck_is_told_so(monkeypatch):
    monkeypatch.setattr(Sale, "do_bid", lambda s, *_, chance, log: s.win("luck", [chance.die(2)]))
    job = Job("auction", 10, RANDOM, options={"lots": 1})
    monkeypatch.setattr("kibitz.lab.study.rungs", lambda job: ["random", "greedy", "mcts:4"])
    assert "Skill hardly matters" in report(job, per_rung=200).findings


def test_the_ladder_rises_with_skill(monkeypatch):
    monkeypatch.setattr(find_game("connect_four"), "heuristic", lambda self: Heuristic(1600))
    with Crew(1) as crew:
        ladder = {
            rung.name: rung for rung in study(Job("connect_four", 2, RANDOM), crew, 30).ladder
        }
    assert list(ladder) == ["random", "greedy", "mcts:50", "mcts:100", "mcts:200", "mcts:400"]
    assert ladder["random"].share < ladder["greedy"].share == 0.5
    assert ladder["mcts:400"].interval[0] > 0.5


def open_report(browser, path, html, width):
    path.write_text(html, "utf-8")
    page, troubles = browser.new_page(viewport={"width": width, "height": 900}), []
    page.on("pageerror", lambda error: troubles.append(error))
    page.on("request", lambda request: request.url == path.as_uri() or troubles.append(request.url))
    page.goto(path.as_uri())
    return page, troubles


@pytest.mark.parametrize("game", game_ids())
def test_each_games_report_stands_alone_and_replays_its_longest_match(browser, tmp_path, game):
    job, rows = Job(game, 6, ("greedy",) * find_game(game).least_players()), []
    with Crew(1) as crew:
        run(job, crew, keep_rows=rows.extend)
    moves = max(row["moves"] for row in rows)
    page, troubles = open_report(browser, tmp_path / "report.html", report(job).html, 390)
    all_alike = all(row["moves"] == moves for row in rows)
    page.get_by_role("button", name="Sample" if all_alike else "Longest").click()
    page.get_by_role("slider").press("End")
    expect(page.locator("output")).to_have_text(f"Move {moves} of {moves}")
    expect(page.locator(".log li").last).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    assert troubles == []
    page.close()


def test_a_packs_names_stay_text(browser, tmp_path):
    name = "</script><img src=x> $\\frac$ 啟蒙"
    pack = edited(edited(FROZEN, "courses.csv", name=name), "pieces.csv", name=name)
    html = report(Job("tactics", 20, ("greedy", "greedy"), pack=pack)).html
    page, troubles = open_report(browser, tmp_path / "report.html", html, 1440)
    page.get_by_role("button", name="Shortest").click()
    page.get_by_role("slider").press("End")
    for place in ("#factions svg", "#uses", ".log"):
        expect(page.locator(place)).to_contain_text(name)
    assert (page.locator("img").count(), troubles) == (0, [])
    page.close()
