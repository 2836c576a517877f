"""The harness passes a sound game, and catches each kind of flaw when it is planted."""

import random

import pytest

from auction import Auction, Sale
from kibitz.engine import Forecast, Public, odds
from kibitz.kit import HarnessError, check_game


@pytest.mark.parametrize("options", [{}, {"house": True}])
def test_the_plugin_passes_with_late_joiners_and_odds(options):
    coverage = check_game(Auction(options), matches=4)
    assert min(coverage.joins, coverage.forecasts) > 0


class SharingClone(Sale):
    def clone(self):
        twin = super().clone()
        twin.bids = self.bids
        return twin


class UndeclaredField(Sale):
    bonus = 0

    def do_open(self, seat, reserve, chance, log):
        super().do_open(seat, reserve, chance, log)
        self.bonus = 1

    def do_bid(self, seat, amount, card, chance, log):
        self.scores[seat] += self.bonus
        super().do_bid(seat, amount, card, chance, log)


class OwnDice(Sale):
    def do_open(self, seat, reserve, chance, log):
        super().do_open(seat, random.randrange(10**9), chance, log)


class DeadEnd(Sale):
    def choose(self, seat, ask):
        action = super().choose(seat, ask)
        return (ask.one_of("stake", []),) if action[0] == "gamble" else action


class ChoosingChanges(Sale):
    asked: Public[int] = 0

    def choose(self, seat, ask):
        self.asked += seat == 0 and self.open
        return super().choose(seat, ask)


class Stuck(Sale):
    def may_act(self, seat):
        return self.lot < 2 and super().may_act(seat)


class LoudDraw(Sale):
    def draw_card(self, seat, log):
        super().draw_card(seat, log)
        log.say("drew", card=self.hands[seat][-1])


class LoudBid(Sale):
    def do_bid(self, seat, amount, card, chance, log):
        log.say("bid", amount=amount)
        super().do_bid(seat, amount, card, chance, log)


class LeakyView(Sale):
    def view(self, viewer):
        return super().view(viewer) | {"top": self.deck[-1].id}


class CheatingResample(Sale):
    def guess(self, viewer, chance):
        pass


class ForgetfulResample(Sale):
    def guess(self, viewer, chance):
        super().guess(None, chance)


class ChoicesFromSecrets(Sale):
    def choose(self, seat, ask):
        if seat:
            ask.one_of("tell", [self.deck[-1].rank])
        return super().choose(seat, ask)


class WrongOdds(Sale):
    def forecast(self, seat, action):
        promise = [Forecast("gambled", "won", odds(lambda chance: chance.happens(1, 2)))]
        return promise if action[0] == "gamble" else []


class UnmarkedReveal(Sale):
    def do_gamble(self, seat, chance, log):
        self.fiddled[seat] = True
        self.scores[seat] += self.deck[-1].rank

    def forecast(self, seat, action):
        return []


@pytest.mark.parametrize(
    ("flawed", "finding"),
    [
        (SharingClone, "changed the state"),
        (UndeclaredField, "A clone plays on unlike the state itself"),
        (OwnDice, "plays on differently"),
        (DeadEnd, "Dead end"),
        (ChoosingChanges, "changed the state"),
        (Stuck, "nobody acts|no seat may act"),
        (LoudDraw, "An event tells .* a secret"),
        (LoudBid, "An event tells .* a secret"),
        (LeakyView, "resample changes what .* sees"),
        (CheatingResample, "survives resample"),
        (ForgetfulResample, "resample changes what .* sees"),
        (ChoicesFromSecrets, "depend on what seat . cannot see"),
        (WrongOdds, "but its odds are 50%"),
        (UnmarkedReveal, r"call log\.reveal"),
    ],
)
def test_a_planted_flaw_is_found(flawed, finding):
    game = type("Flawed", (Auction,), {"state_type": flawed, "late_join": False})()
    with pytest.raises(HarnessError, match=finding):
        check_game(game, matches=8)


def test_a_match_that_never_ends_is_found(monkeypatch):
    monkeypatch.setattr("kibitz.kit.harness.MOST_MOVES", 20)
    with pytest.raises(HarnessError, match="does not end"):
        check_game(Auction({"lots": 99}), matches=1)
