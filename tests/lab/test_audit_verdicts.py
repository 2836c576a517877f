"""From experiments whose results are known, to intervals and verdicts."""

from dataclasses import replace
from random import Random
from statistics import fmean, stdev

import pytest

from kibitz.lab import Job
from kibitz.lab.audit.census import Restriction
from kibitz.lab.audit.costs import Cost, Trials
from kibitz.lab.audit.experiments import Evidence, play_some
from kibitz.lab.audit.priorities import urgencies
from kibitz.lab.audit.things import things_of
from kibitz.lab.audit.verdicts import Verdicts
from kibitz.lab.tally import WIN
from kibitz.library import open_game
from support.examples import examples_installed


def trials_of(pairs, tried=None):
    """Each pair is a payoff in free play and under the restriction. The first ``tried`` count."""
    trials = Trials()
    for place, (free, held) in enumerate(pairs):
        trials.everyone.add(WIN * free)
        if tried is None or place < tried:
            trials.add_pair(WIN * free, WIN * held)
    return trials


@pytest.mark.parametrize(
    ("kept", "rescued", "narrowing"),
    [(0.5, 0.5, 0.8), (0.3, 0.1, 0.85), (0, 0, 0.4), (0.9, 0.1, 1.05)],
)
def test_a_cost_is_unbiased_its_interval_holds_and_it_beats_the_mean_of_the_pairs(
    kept, rescued, narrowing
):
    chance, truth = Random(1), 0.5 - (kept + rescued) / 2
    costs, plain = [], []
    for _ in range(500):
        wins = [chance.random() < 0.5 for _ in range(300)]
        trials = trials_of(
            [(won, chance.random() < (kept if won else rescued)) for won in wins], 30
        )
        costs.append(Cost.of(trials, 1.0))
        plain.append(trials.lost.mean() / WIN)
    assert fmean(each.mean for each in costs) == pytest.approx(truth, abs=0.012)
    assert fmean(each.at_least() < truth < each.at_most() for each in costs) > 0.93
    assert stdev(each.mean for each in costs) < narrowing * stdev(plain)


class Skirmish:
    """Random matches, in which each card's picks and experiments can be written over."""

    def __init__(self):
        self.game = open_game("skirmish")
        self.evidence, _ = play_some(Job("skirmish", 60, ("random",) * 2), {}, False, 0, 0, 60)
        things = things_of(self.game, self.evidence, self.evidence.census)
        self.cards = {each.use.id: each.use for each in things if each.table and each.users}
        for card in self.cards:
            self.set(card, picks=1_000, worth=0)

    def set(self, card, picks=None, worth=None, forced=None, pairs=200):
        """An even share is 1,000 picks. The costs are in points, of players who win half."""
        use, census = self.cards[card], self.evidence.census
        if picks is not None:
            census.choices[use], census.even[use], census.picks[use] = 4_000, 1_000 * WIN, picks
        without = Restriction(use, False)
        census.bites[without], census.users_won[use] = 200, 100 * WIN
        for is_forced, cost in ((False, worth), (True, forced)):
            if cost is not None:
                wins = [at % 2 == 0 for at in range(pairs)]
                held = [at < pairs * (50 - cost) / 100 for at in range(pairs)]
                trials = trials_of(list(zip(wins, held, strict=True)))
                self.evidence.trials[Restriction(use, is_forced)] = trials

    def judged(self, card):
        verdicts = Verdicts(self.game, self.evidence, Evidence())
        [thing] = [each for each in verdicts.things if each.use.id == card]
        return verdicts, thing

    def verdict(self, card):
        verdicts, thing = self.judged(card)
        return verdicts.verdict(thing)


@pytest.fixture
def skirmish():
    with examples_installed():
        yield Skirmish()


def test_what_is_too_strong_does_not_raise_its_own_bar(skirmish):
    for card in skirmish.cards:
        skirmish.set(card, worth=0, pairs=6)
    bars, verdicts = [], []
    for worth in (5, 35):
        skirmish.set("dragon", worth=worth)
        judge, dragon = skirmish.judged("dragon")
        bars.append(judge.bar(dragon))
        verdicts.append(judge.verdict(dragon))
    assert (bars[0], verdicts) == (bars[1], [None, "too_strong"])


@pytest.mark.parametrize(
    ("picks", "worth", "verdict"), [(2_000, 50, "too_strong"), (2_000, 35, None), (1_000, 50, None)]
)
def test_a_favourite_that_nobody_wins_without_is_too_strong_even_among_valuable_peers(
    skirmish, picks, worth, verdict
):
    for card in skirmish.cards:
        skirmish.set(card, worth=28)
    skirmish.set("dragon", picks=picks, worth=worth)
    assert skirmish.verdict("dragon") == verdict


def test_in_a_kind_that_is_seldom_played_each_card_is_held_to_its_peers(skirmish):
    skirmish.set("jab", picks=100, forced=20)
    assert skirmish.verdict("jab") == "useless"
    for card in skirmish.cards:
        skirmish.set(card, picks=100)
    skirmish.set("dragon", picks=400, worth=28, pairs=100)
    assert (skirmish.verdict("jab"), skirmish.verdict("dragon")) == (None, "too_strong")


@pytest.mark.parametrize(
    ("picks", "forced", "pairs", "verdict"),
    [(0, 4, 100, "useless"), (0, 4, 24, None), (0, -6, 400, None), (100, 4, 100, None)],
)
def test_a_card_that_is_never_played_is_useless_unless_forcing_it_may_pay(
    skirmish, picks, forced, pairs, verdict
):
    skirmish.set("jab", picks=picks, forced=forced, pairs=pairs)
    assert skirmish.verdict("jab") == verdict


def test_a_neglected_card_gets_the_most_experiments_until_it_has_a_verdict(skirmish):
    def is_first(pairs):
        skirmish.set("jab", picks=0, forced=4, pairs=pairs)
        wanted = urgencies(skirmish.judged("jab")[0])
        return wanted[Restriction(skirmish.cards["jab"], True)] > sum(wanted.values()) / 6

    assert (is_first(24), is_first(100)) == (True, False)
    skirmish.set("jab", worth=14, pairs=400)  # missed by the few who play it: it gets no verdict
    assert (skirmish.verdict("jab"), is_first(100)) == (None, False)


def test_a_favourite_must_be_worth_clearly_more_than_peers_that_are_all_but_vital(skirmish):
    for card in skirmish.cards:
        skirmish.set(card, worth=44, pairs=2_000)
    skirmish.set("dragon", picks=2_000, worth=50, pairs=2_000)
    assert skirmish.verdict("dragon") is None


def test_a_card_with_no_peer_in_its_table_is_held_to_the_other_items(skirmish):
    for card in skirmish.cards:
        skirmish.set(card, worth=20, pairs=2_000)
    verdicts, dragon = skirmish.judged("dragon")
    verdicts.things[verdicts.things.index(dragon)] = alone = replace(dragon, table="wonders")
    assert verdicts.peers_worth(alone) == pytest.approx(0.2, abs=0.01)
    assert verdicts.verdict(alone) is None
