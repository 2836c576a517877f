import json

import pytest
from scipy.stats import ttest_rel

from auction import Sale
from kibitz.cli.commands import app
from kibitz.lab import Crew, Job
from kibitz.lab.comparison import compare
from kibitz.lab.improvement import answer_to
from kibitz.lab.simulate import run
from support.tactics import FROZEN, edited

GREEDY = ("greedy", "greedy")


@pytest.fixture
def crew():
    with Crew(1) as crew:
        yield crew


def measures(report):
    return {each["name"]: each for each in report["measures"]}


def test_a_game_beside_itself_differs_in_nothing(crew):
    job = Job("tactics", 10, GREEDY)
    found = measures(compare(job, job, crew))
    assert {"seat/0", "faction/aerospace", "moves", "metric/turns"} <= set(found)
    assert all((each["difference"], each["p"]) == (0, 1) for each in found.values())
    assert found["moves"]["ci"] == [0, 0]


def test_the_interval_is_that_of_a_paired_t_test_on_the_matches(crew):
    jobs = [Job("connect_four", 50, ("random", "random"), seed) for seed in (1, 2)]
    sides = [[], []]
    for job, rows in zip(jobs, sides, strict=True):
        run(job, crew, keep_rows=rows.extend)
    reference = ttest_rel(*([row["moves"] for row in rows] for rows in reversed(sides)))
    moves = measures(compare(*jobs, crew))["moves"]
    assert moves["ci"] == pytest.approx(list(reference.confidence_interval()))
    assert moves["p"] >= reference.pvalue  # it is corrected


def test_an_option_that_lengthens_the_game_is_found(capsys):
    words = ["compare", "auction", "--bots=random,random", "--games=30", "--jobs=1"]
    app([*words, "--set=lots=1", "--set-b=lots=2", "--json"], standalone_mode=False)
    found = measures(json.loads(capsys.readouterr().out))
    assert [name for name, each in found.items() if each["significant"]] == ["moves"]
    assert found["moves"]["b"] == pytest.approx(2 * found["moves"]["a"], rel=0.2)
    app([*words, "--set-b=lots=1"], standalone_mode=False)
    assert "comparisons: Moves." in capsys.readouterr().out


def test_a_crash_on_one_side_drops_its_pair_and_names_the_side(crew, monkeypatch):
    sell = Sale.sell
    monkeypatch.setattr(
        Sale, "sell", lambda s, log: 1 / 0 if s.lot and s.reserve % 3 else sell(s, log)
    )
    jobs = [Job("auction", 20, ("random", "random"), options={"lots": n}) for n in (1, 2)]
    report = compare(*jobs, crew)
    [crash] = report["crashes"]
    assert report["games"] + crash["count"] == 20
    assert "lots=2" in crash["command"]


@pytest.mark.slow
def test_a_stronger_piece_shows_in_its_course(crew):
    strong = edited(FROZEN, "pieces.csv", ["biogamense"], attack_min=12, attack_max=40)
    found = measures(
        compare(*(Job("tactics", 200, GREEDY, pack=p) for p in (FROZEN, strong)), crew)
    )
    assert found["faction/energy"]["significant"]
    assert found["faction/energy"]["ci"][0] > 0.1


@pytest.mark.slow
@pytest.mark.parametrize(
    ("before", "after", "word", "first"),
    [
        ([], ["biogamense"], "no", "Energy"),
        (["biogamense"], [], "yes", "Energy"),
        (["biogamense"], ["java_witness"], "partly", ("Energy", "Software")),
    ],
)
def test_the_answer_weighs_the_factions_together(crew, before, after, word, first):
    packs = (edited(FROZEN, "pieces.csv", ids, life=60, attack_max=40) for ids in (before, after))
    a, b = (Job("tactics", 1500, GREEDY, pack=pack) for pack in packs)
    answer = answer_to(compare(a, b, crew), [], b)
    assert answer["word"] == word
    assert answer["reasons"][0]["text"].startswith(first)


@pytest.mark.long
def test_a_pack_beside_itself_on_other_seeds_seldom_raises_an_alarm():
    alarms = 0
    with Crew() as crew:
        for trial in range(400):
            jobs = [Job("tactics", 200, GREEDY, seed=9000 + 2 * trial + side) for side in (0, 1)]
            alarms += any(each["significant"] for each in compare(*jobs, crew)["measures"])
    print(f"{alarms} false alarms in 400 comparisons")
    assert alarms <= 32
