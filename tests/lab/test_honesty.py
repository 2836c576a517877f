"""The lab claims no more than its matches show."""

from dataclasses import replace

import pytest

from auction import Auction, Sale
from kibitz.cli.output import print_run
from kibitz.lab import Crew, Job
from kibitz.lab.comparison import compare
from kibitz.lab.report import write_up
from kibitz.lab.report.figures import StudyFigures
from kibitz.lab.report.findings import examine
from kibitz.lab.simulate import run
from kibitz.lab.study import Study, study
from kibitz.lab.summary import Share, wilson
from kibitz.lab.tally import WIN, Sum

RANDOM = ("random", "random")


@pytest.fixture
def crew():
    with Crew(1) as crew:
        yield crew


@pytest.fixture
def decide(monkeypatch):
    """Have the first bid end the auction, won by ``winners(state, chance)``."""

    def by(winners):
        monkeypatch.setattr(
            Sale, "do_bid", lambda s, *_, chance, log: s.win("sold", winners(s, chance))
        )

    return by


def compared(crew, games, bots=RANDOM, **options_of_b):
    a = Job("auction", games, bots)
    report = compare(a, replace(a, options=options_of_b), crew)
    return {each["name"]: each for each in report["measures"]}


def headlines(studied):
    return [each.headline for each in examine(StudyFigures(studied)).findings]


def test_a_few_pairs_that_agree_prove_nothing(crew, decide):
    decide(lambda s, _: [1 if s.game.options.lots == 1 else 2])
    few, many = (compared(crew, games, lots=1)["seat/1"] for games in (3, 30))
    assert (few["difference"], few["significant"], many["significant"]) == (1, False, True)
    assert few["ci"][0] < 0 < many["ci"][0] < many["ci"][1] == 1


def test_what_never_happened_in_a_few_pairs_may_still_differ(crew):
    low, high = compared(crew, 20, lots=1)["no_winner"]["ci"]
    assert -low == high == pytest.approx(3 / 20, abs=0.02)


def test_a_bot_or_faction_in_two_seats_is_compared_over_both(crew, decide, monkeypatch):
    decide(lambda s, _: [1])
    monkeypatch.setattr(Sale, "faction", lambda s, seat: "twins" if seat < 3 else "loner")
    found = compared(crew, 6, ("random", "random", "greedy"))
    assert found["bot/random"]["a"] == found["bot/greedy"]["a"] == pytest.approx(1 / 3)
    assert found["faction/twins"]["a"] == 0.5


def test_both_seats_are_compared_if_the_computer_can_win(crew, decide):
    decide(lambda s, _: [len(s.roster) - 1])
    assert compared(crew, 20, house=True)["seat/2"]["difference"] == -1


def test_a_team_wins_whole_and_counts_once_a_match(crew, decide, monkeypatch, capsys):
    monkeypatch.setattr(Auction, "cooperative", True)
    decide(lambda s, chance: s.players() if chance.die(2) == 1 else [])
    studied = study(Job("auction", 40, ("random",) * 4), crew, 0)
    summary = studied.run.summary
    share = (40 - summary["no_winner"]) / 40
    assert summary["seats"][0]["win_share"] == summary["bots"]["random"]["win_share"] == share
    assert summary["bots"]["random"]["ci"] == list(wilson(share, 40))
    for use in StudyFigures(studied).uses["type"]:
        assert use.users.played + (use.others.played if use.others else 0) == 40
    assert StudyFigures(studied).uses["type"][0].users.played == 40  # every match has its bid
    assert f"The players won {40 - summary['no_winner']} of the matches." in write_up(studied).html
    print_run(studied.run)
    assert f"; {summary['no_winner']} were not won." in capsys.readouterr().out


def test_a_matchup_is_judged_by_the_wins_of_its_own_two_sides(crew):
    played = run(Job("connect_four", 100, RANDOM), crew, observed=True)
    won = {"ab": 201, "ba": 199, "ac": 500, "ca": 100}  # often, nobody wins
    played.tally.factions = dict.fromkeys("abc", Sum(1000, 500 * WIN))
    played.tally.matchups = {tuple(pair): Sum(1000, wins * WIN) for pair, wins in won.items()}
    found = headlines(Study(played))
    assert [each for each in found if "against" in each] == ["a wins 50% ± 3 against c"]


@pytest.mark.parametrize(
    ("shares", "played", "found"),
    [
        ({"random": 0.5, "greedy": 0.5, "mcts:8": 0.5}, 60, True),
        ({"random": 0.5, "greedy": 0.5}, 60, False),  # stopped before any search
        ({"random": 1.0, "greedy": 0.5, "mcts:8": 0.5}, 2, False),
    ],
)
def test_skill_is_dismissed_only_on_evidence(crew, shares, played, found):
    ladder = [Share(bot, share, played) for bot, share in shares.items()]
    studied = Study(run(Job("connect_four", 2, RANDOM), crew, observed=True), ladder)
    assert ("Skill hardly matters" in headlines(studied)) == found


def test_the_matches_that_a_tiny_run_asks_for_are_enough(crew):
    tiny = study(Job("connect_four", 1, RANDOM), crew, 0)
    low, high = wilson(0.5, examine(StudyFigures(tiny)).matches_needed)
    assert 0.04 < (high - low) / 2 <= 0.05


def test_one_match_shows_nothing_that_crowds_out_the_rest(crew, monkeypatch):
    monkeypatch.setattr(Sale, "uses", lambda *_: [f"tool/{name}" for name in "aaaaabcdef"])
    found = [headlines(study(Job("auction", games, RANDOM), crew, 0)) for games in (1, 30)]
    assert ["A crowds out the rest" in each for each in found] == [False, True]
