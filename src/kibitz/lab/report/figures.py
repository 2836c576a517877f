"""A study's totals as named shares and distributions, for the findings and the charts alike."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from math import hypot
from statistics import fmean
from typing import TypeVar

from kibitz.lab.names import Names
from kibitz.lab.significance import LEVEL, between_shares, holm
from kibitz.lab.skill import RANDOM, are_poor, as_all_luck
from kibitz.lab.study import BASELINE, Study
from kibitz.lab.summary import Average, Share, averages
from kibitz.lab.tally import CHIPS, WIN, Sum

LEAST_OFFERS = 30
"""In how many matches a thing must be passed over, before it counts as never used."""
LEAST_USES = 30
NEARLY_AS_OFTEN = 0.6
LEAST_SHIFT = 0.04
"""Of a win share, between random play and the bots' own."""

Key = TypeVar("Key", str, tuple[str, str])


@dataclass(frozen=True)
class Use:
    """A card, piece or action: how the players who used it did, and those who did not."""

    key: str
    name: str
    times: int
    users: Share | Average
    others: Share | Average | None
    gain: float | None
    """What one use adds to its player's prospects as the bots judge them, beyond its family's."""


class StudyFigures:
    """``fair`` is a player's average share: less than an even one if often nobody wins.

    In a game ``for_chips``, shares are of the payoff and not of wins, so only ``scores`` are told.
    """

    def __init__(self, study: Study) -> None:
        self.study, self.job = study, study.run.job
        self.summary, self._seen = study.run.summary, study.run.seen
        self.game = self.job.open()
        self.names = Names(self.game)
        self.messages, self.name_of = self.names.messages, self.names.thing
        tally, seen = study.run.tally, study.run.seen
        self.games, self.no_winner, self.endings = tally.games, tally.no_winner, tally.endings
        self.rivals = len(self.job.bots) > 1 and not self.game.cooperative
        self.seats = [Share.of(self.messages.seat(at), wins) for at, wins in tally.seats.items()]
        self.fair = fmean(seat.share for seat in self.seats)
        self.bots = list(_ranked(tally.bots, self.names.bot).values())
        self.factions = _ranked(tally.factions, lambda key: self.messages.text(f"faction.{key}"))
        self.matchups = _ranked(tally.matchups) if self.rivals else {}
        self.unit = tally.unit()
        self.for_chips = self.unit == CHIPS
        kinds = ("faction", "seat", "bot")
        self.scores = {kind: averages(tally, kind, self.messages) for kind in kinds}
        self.even = fmean([seat.mean for seat in self.scores["seat"]] or [0])
        """A player's average score."""
        self.scores["bot"] = [replace(b, name=self.names.bot(b.name)) for b in self.scores["bot"]]
        self.ids = {self.messages.seat(at): str(at) for at in tally.seats}
        """Of the seats and factions, by their names."""
        self.ids |= {faction.name: key for key, faction in self.factions.items()}
        self.ladder = study.ladder
        self.telling_rungs = self._telling_rungs()
        """Random play, the baseline and the strongest search, if all three were played."""
        rungs = self.telling_rungs
        self.is_all_luck = bool(rungs) and all(_keeps_up(rungs[0], each) for each in rungs[1:])
        skill = self.summary.get("skill", {})
        self.skill = as_all_luck(skill) if self.is_all_luck else skill
        self.is_poor_play = are_poor(self.skill)
        self.skill_notes = self._skill_notes()
        self.lengths = dict(sorted(seen.lengths.items()))
        self.lead_changes = dict(sorted(seen.lead_changes.items()))
        led = seen.comebacks.played
        self.comebacks = Share("", seen.comebacks.mean(), led) if led else None
        self.uses = self._uses()
        offered = [key for key, matches in seen.offers.items() if matches >= LEAST_OFFERS]
        self.never_used = sorted(self.name_of(key) for key in offered if key not in seen.uses)

    @property
    def is_fixed_length(self) -> bool:
        """Whether all the matches took equally many moves."""
        titles = self.study.run.seen.titles
        return "shortest" in titles and titles["shortest"][0] == -titles["longest"][0]

    def share_of(self, name: str) -> Share:
        """That of the seat or the faction with this name."""
        return next(each for each in (*self.seats, *self.factions.values()) if each.name == name)

    def length_at(self, quantile: float) -> int:
        """The moves within which this share of the matches ended."""
        passed = 0
        for moves, count in self.lengths.items():
            passed += count
            if passed >= quantile * sum(self.lengths.values()):
                return moves
        return 0

    def signature(self, faction: str) -> Use | None:
        """Of what this faction alone uses, and not rarely, the thing that gains it most."""
        used = self._seen.faction_uses
        own = [
            use
            for uses in self.uses.values()
            for use in uses
            if (faction, use.key) in used and self.is_one_factions(use) and use.gain is not None
        ]
        often = [use for use in own if 10 * use.times >= sum(each.times for each in own)]
        return max(often, key=lambda use: use.gain or 0.0, default=None)

    def is_one_factions(self, use: Use) -> bool:
        """Whether only one faction ever used it, so that its wins are that faction's."""
        return sum((faction, use.key) in self._seen.faction_uses for faction in self.factions) == 1

    def _telling_rungs(self) -> list[Share]:
        rungs = {rung.name: rung for rung in self.ladder if isinstance(rung, Share)}
        if RANDOM not in rungs or BASELINE not in rungs or self.ladder[-1].name == BASELINE:
            return []
        return [rungs[RANDOM], rungs[BASELINE], rungs[self.ladder[-1].name]]

    def _skill_notes(self) -> dict[str, str]:
        """By name, a sentence on each seat and faction that fares otherwise under random play."""
        careless = self.study.careless
        if careless is None or self.for_chips or not self.rivals:
            return {}
        pairs = [(now, careless.seats.get(int(self.ids[now.name]))) for now in self.seats]
        pairs += [(now, careless.factions.get(key)) for key, now in self.factions.items()]
        shares = [(now, Share.of("", won)) for now, won in pairs if won]
        chances = holm([between_shares(*((s.share, s.played) for s in each)) for each in shares])
        return {
            now.name: f" That depends on skill: under random play it wins {then}."
            for (now, then), p in zip(shares, chances, strict=True)
            if p < LEVEL and abs(now.share - then.share) >= LEAST_SHIFT
        }

    def _uses(self) -> dict[str, list[Use]]:
        """By family, the most used first."""
        families: dict[str, list[Use]] = {}
        for key in sorted(self._seen.user_chips if self.for_chips else self._seen.users):
            users, others = (
                self._chips_of_users(key) if self.for_chips else self._wins_of_users(key)
            )
            use = Use(key, self.name_of(key), self._seen.uses[key], users, others, self._gain(key))
            families.setdefault(key.partition("/")[0], []).append(use)
        return {name: sorted(uses, key=lambda use: -use.times) for name, uses in families.items()}

    def _wins_of_users(self, key: str) -> tuple[Share, Share | None]:
        everybody = self.games * (len(self.seats) if self.rivals else 1)
        users = Share.of(key, self._seen.users[key])
        if not (rest := everybody - users.played):
            return users, None
        share = (self.fair * everybody - users.share * users.played) / rest
        return users, Share("", min(1.0, max(0.0, share)), rest)

    def _chips_of_users(self, key: str) -> tuple[Average, Average | None]:
        users, seats = self._seen.user_chips[key], self.study.run.tally.scores_by("seat").values()
        rest = Sum(
            sum(seat.played for seat in seats) - users.played,
            sum(seat.total for seat in seats) - users.total,
            sum(seat.squares for seat in seats) - users.squares,
        )
        return Average.of(key, users), Average.of("", rest) if rest.played else None

    def _gain(self, key: str) -> float | None:
        gains, times = self._seen.gains, self._seen.uses
        family = [each for each in times if each.partition("/")[0] == key.partition("/")[0]]
        if not any(gains.values()) or times[key] < LEAST_USES:
            return None
        usual = sum(gains[each] for each in family) / sum(times[each] for each in family)
        return (gains[key] / times[key] - usual) / WIN


def _ranked(sums: dict[Key, Sum], name_of: Callable[[Key], str] = str) -> dict[Key, Share]:
    """The best first."""
    shares = [(key, Share.of(name_of(key), sums[key])) for key in sorted(sums)]
    return dict(sorted(shares, key=lambda each: -each[1].share))


def _keeps_up(weak: Share, strong: Share) -> bool:
    """Whether it surely wins nearly as often, allowing for the luck in both shares."""
    doubt = hypot(
        weak.share - weak.interval[0], NEARLY_AS_OFTEN * (strong.interval[1] - strong.share)
    )
    return weak.share - NEARLY_AS_OFTEN * strong.share > doubt
