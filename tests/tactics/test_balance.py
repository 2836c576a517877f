"""Whether the courses and seats are even. Seeds here were not used in tuning."""

import pytest

from kibitz.lab import Crew, Job, simulate
from kibitz.lab.simulate import run
from kibitz.lab.summary import Share

pytestmark = pytest.mark.long


def assert_within(scores, low, high):
    for name, score in scores.items():
        print(name, "{:.1%} ({:.1%} to {:.1%})".format(score["win_share"], *score["ci"]))
    assert [name for name, score in scores.items() if not low <= score["win_share"] <= high] == []


def test_courses_matchups_and_seats_are_even_under_the_expert():
    with Crew() as crew:
        played = run(Job("tactics", 10_000, ("expert", "expert"), seed=205), crew)
    report = played.summary
    shares = {pair: Share.of("", wins) for pair, wins in played.tally.matchups.items()}
    matchups = {pair: {"win_share": it.share, "ci": it.interval} for pair, it in shares.items()}
    assert (report["games"], len(report["factions"]), len(matchups)) == (10_000, 5, 20)
    assert_within(report["factions"], 0.46, 0.54)
    assert_within(matchups, 0.40, 0.60)
    assert_within({"the first player": report["seats"][0]}, 0.46, 0.54)


def test_no_course_is_far_ahead_or_behind_under_search():
    report = simulate(Job("tactics", 1000, ("mcts:2000", "mcts:2000"), seed=206))
    assert (report["games"], len(report["factions"])) == (1000, 5)
    print("the first player", report["seats"][0])
    assert_within(report["factions"], 0.40, 0.60)
