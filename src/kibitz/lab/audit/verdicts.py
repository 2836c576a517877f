"""What the experiments say of each thing."""

from collections import defaultdict
from math import sqrt
from statistics import fmean

from kibitz.lab.audit.census import Census, Restriction
from kibitz.lab.audit.costs import Cost
from kibitz.lab.audit.experiments import Evidence
from kibitz.lab.audit.things import Thing, swing_of, things_of
from kibitz.lab.tally import WIN
from kibitz.library.games import AnyGame

SURE = 3.0
"""In standard errors: many things are tested, and each of them several times."""
STRONG = 0.12
"""The least worth of what is too strong. This and the next two are shares of a swing."""
HARMLESS = 0.03
USUAL_DOUBT = 0.07
"""How far a thing's worth is from its peers', before it has been measured."""
TIMES_ITS_PEERS = 1.5
SHUNNED = 0.15
"""Of its due share of picks; twice that if taking it surely hurts, and lacking it does not."""
NEGLECTED = 0.05
"""Of an even share, however seldom the rest of its kind are picked."""
FEWEST_EVEN_PICKS = 30
FAVOURED = 0.75
GOVERNS = 0.3
"""A strategy settles at least this share of the decisions."""
MOST_WEIGHT = 50
"""In experiments, of one thing in the usual worth of its kind."""
RARE = 0.005
FEWEST_MATCHES = 200


class Verdicts:
    """``careless`` is the evidence of random play."""

    def __init__(self, game: AnyGame, evidence: Evidence, careless: Evidence) -> None:
        self.census: Census = evidence.census
        self.things = things_of(game, evidence, careless.census)
        self.swing = swing_of(evidence)
        self._fair = fmean(each.mean() for each in evidence.tally.seats.values()) / WIN
        self._matches = evidence.census.matches + careless.census.matches
        self._kinds: dict[str, list[Thing]] = defaultdict(list)
        for thing in self.things:
            self._kinds[thing.kind].append(thing)
        self.likely = {thing.use: self._likely_worth(thing) for thing in self.things}
        self._idle = {
            use
            for peers in self._kinds.values()
            if peers[0].table
            for use in careless.traces.idle_among([each.use for each in peers])
        }
        self._overbearing = [
            each.use for each in self.things if self.is_too_strong(each) or self.is_dominant(each)
        ]

    def verdict(self, thing: Thing) -> str | None:
        """The kind of finding that it is, if any."""
        tests = {
            "unreachable": self.is_unreachable,
            "too_strong": self.is_too_strong,
            "dominant_strategy": self.is_dominant,
            "useless": self.is_useless,
        }
        return next((kind for kind, test in tests.items() if test(thing)), None)

    def is_unreachable(self, thing: Thing) -> bool:
        """An action must never have been possible; an item, hardly ever."""
        most = RARE if thing.table else 0.0
        rarely = max(thing.offered, thing.offered_at_random) <= most
        is_meant = thing.is_plain and not thing.withheld_by
        return is_meant and rarely and self._matches >= FEWEST_MATCHES

    def is_too_strong(self, thing: Thing) -> bool:
        """Far more is lost without it than without its peers, or the bots gain by being made to."""
        if not (thing.table and thing.is_plain):
            return False
        bar, lost = self.bar(thing), thing.without
        if thing.always.at_most(SURE) < -STRONG * self.swing:
            return True
        if thing.favour < 1:  # a card that wins at once is held until it can
            return lost.at_least(SURE) > bar
        return lost.at_least(1) > bar and lost.at_least(SURE) > bar / 2

    def is_dominant(self, thing: Thing) -> bool:
        """Always taking it loses nothing, never taking it loses much, and it comes up often."""
        costly = thing.without.at_least(SURE) > STRONG * self.swing
        return (
            self.may_dominate(thing)
            and costly
            and self.loss_if_always(thing).at_most() < self._harmless()
        )

    def is_useless(self, thing: Thing) -> bool:
        """It is hardly picked, or does nothing; and neither experiment speaks for it."""
        missed = thing.without.at_least(SURE) > self._harmless() * self.does_nothing(thing)
        return self.may_be_useless(thing) and self.gains_nothing_if_forced(thing) and not missed

    def gains_nothing_if_forced(self, thing: Thing) -> bool:
        """Whether the experiments show that the bots are not simply blind to it."""
        is_neglected = self.is_neglected(thing) and thing.always.mean > 0
        gain = STRONG if is_neglected else HARMLESS * (1 + self.does_nothing(thing))
        return thing.always.at_least() > -gain * self.swing

    def does_nothing(self, thing: Thing) -> bool:
        """Whether its uses changed only what any of its kind would."""
        return thing.use in self._idle

    def peers(self, thing: Thing) -> list[Thing]:
        """The others of its kind that were used; or if there are none, all such items."""
        others = [each for each in self.things if each is not thing and each.users]
        alike = [each for each in others if each.kind == thing.kind]
        return alike or [each for each in others if each.table]

    def peers_worth(self, thing: Thing) -> float:
        """Three quarters of them are worth no more than this."""
        worths = sorted(self.likely[each.use].mean for each in self.peers(thing))
        return worths[(3 * len(worths) - 1) // 4] if worths else 0.0

    def bar(self, thing: Thing) -> float:
        """Above this worth it is too strong.

        Its users cannot lose more than they win, so for a favourite the two parts are compounded.
        Anything else that is so sorely missed may merely be everywhere.
        """
        margin, peers = STRONG * self.swing, max(0.0, self.peers_worth(thing))
        if thing.favour < TIMES_ITS_PEERS:
            return margin + TIMES_ITS_PEERS * peers
        stake = max(thing.users_won, self._fair, margin, peers)
        left: float = (stake - margin) * (1 - peers / stake) ** TIMES_ITS_PEERS
        return max(stake - left, margin + peers)

    def loss_if_always(self, thing: Thing) -> Cost:
        """A match, counting those too in which the bots took it at each chance anyway."""
        held_back = self.census.bites[Restriction(thing.use, True)]
        share = held_back / max(1, held_back, thing.users)
        if share < HARMLESS / 2:
            return Cost(0.0, share * self.swing / 2, thing.always.pairs)
        return thing.always.times(share)

    def may_dominate(self, thing: Thing) -> bool:
        """To play some card at every chance is no strategy: the choice is then which."""
        often = thing.choices >= GOVERNS * self.census.decisions > 0
        favoured = often and thing.picks >= FAVOURED * thing.choices
        return favoured and not any(
            each.table and each.use.action == thing.use.id for each in self.things
        )

    def may_be_useless(self, thing: Thing) -> bool:
        """By its picks alone."""
        is_harmful = thing.always.at_least(SURE) > 0 and thing.without.mean <= 0
        shunned = max(NEGLECTED, SHUNNED * (1 + is_harmful) * thing.demand)
        return self._is_picked_under(1.0 if self.does_nothing(thing) else shunned, thing)

    def is_neglected(self, thing: Thing) -> bool:
        """The bots next to never take it, so less proof is asked of the experiments."""
        return self._is_picked_under(NEGLECTED, thing)

    def _likely_worth(self, thing: Thing) -> Cost:
        """The measured one, drawn towards its peers' and towards how its users did."""
        usual = _usual_worth([each.without for each in self._kinds[thing.kind]])
        hint = (thing.users_won - self._fair) * thing.users / (thing.users + 50)
        weights = (USUAL_DOUBT * self.swing) ** -2, thing.without.error**-2
        mean = ((usual + hint) * weights[0] + thing.without.mean * weights[1]) / sum(weights)
        return Cost(mean, sum(weights) ** -0.5, thing.without.pairs)

    def _is_picked_under(self, share: float, thing: Thing) -> bool:
        """Surely, of an even share. Losing to what is too strong is no fault of its own."""
        lost = [self.census.lost_to[thing.use, each] / WIN for each in self._overbearing]
        even = thing.even - (sum(lost) if thing.table else 0.0)
        rarely = thing.picks + 2 * sqrt(thing.picks + 1) < share * even
        return thing.is_plain and even >= FEWEST_EVEN_PICKS and rarely

    def _harmless(self) -> float:
        return HARMLESS * self.swing


def _usual_worth(costs: list[Cost]) -> float:
    """Their mean, but for the highest: what is too strong must not raise its own bar."""
    known = sorted((each for each in costs if each.is_known), key=lambda each: each.at_least())
    weighed = [(each.mean, min(each.pairs, MOST_WEIGHT)) for each in known[:-1] or known]
    return fmean(*zip(*weighed, strict=True)) if weighed else 0.0
