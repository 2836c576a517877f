import pytest

from auction import Sale
from kibitz.engine import GameError
from kibitz.lab import Job, simulate


def untimed(report):
    return report | {"seconds": None}


def test_bots_rotate_through_the_seats_and_courses_through_the_bots():
    report = simulate(Job("tactics", 40, ("greedy", "random"), options={"map": "uac"}), jobs=1)
    assert report["bots"]["greedy"]["win_share"] == 1
    even = {"win_share": 0.5, "played": 16}
    assert all(even.items() <= faction.items() for faction in report["factions"].values())
    assert [seat["win_share"] for seat in report["seats"]] == [0.5, 0.5]
    assert (len(report["factions"]), sum(report["endings"].values())) == (5, 40)


def test_draws_are_split_and_counted():
    report = simulate(Job("connect_four", 1500, ("random", "random")), jobs=1)
    assert report["no_winner"] == report["endings"]["board_full"] > 0
    assert sum(seat["win_share"] for seat in report["seats"]) == pytest.approx(1)
    low, high = report["seats"][0]["ci"]
    assert low < 0.556 < high < low + 0.06  # the first player's known edge in random play
    assert "factions" not in report


def test_a_referee_and_the_computers_seats_neither_rotate_nor_score():
    report = simulate(Job("auction", 30, ("random", "greedy"), options={"house": True}), jobs=1)
    assert [seat["played"] for seat in report["seats"]] == [30, 30]
    assert 0 < sum(seat["win_share"] for seat in report["seats"]) < 1  # the house wins some


def test_mcts_searches_ranges_subsets_and_hidden_hands_with_no_heuristic():
    report = simulate(Job("auction", 30, ("mcts:60", "random"), options={"lots": 1}), jobs=1)
    assert report["bots"]["mcts:60"]["ci"][0] > 0.5


def test_a_game_that_always_crashes_says_how_to_see_it(monkeypatch):
    monkeypatch.setattr(Sale, "sell", lambda self, log: 1 / 0)
    with pytest.raises(
        GameError, match=r"Every match crashed: ZeroDivisionError.*seed=9 --match=0"
    ):
        simulate(Job("auction", 3, ("random", "random"), seed=9), jobs=1)


@pytest.mark.slow
def test_a_seed_gives_one_result_for_any_number_of_jobs():
    job = Job("tactics", 30, ("greedy", "mcts:5"), seed=5)
    alone = untimed(simulate(job, jobs=1))
    assert untimed(simulate(job, jobs=3)) == alone
    assert simulate(Job("tactics", 30, job.bots, seed=6), jobs=1)["moves"] != alone["moves"]
