"""Rounds of matches and experiments. Each round is planned from what the earlier ones showed."""

import time
from collections.abc import Callable, Collection
from functools import partial

from kibitz.lab.audit.census import Restriction
from kibitz.lab.audit.experiments import CERTAIN, Evidence, play_some
from kibitz.lab.audit.priorities import urgencies
from kibitz.lab.audit.verdicts import Verdicts
from kibitz.lab.broken_matches import HOPELESS_AFTER, BrokenMatches
from kibitz.lab.crew import Crew
from kibitz.lab.job import Job
from kibitz.lab.simulate import Run, summed_up
from kibitz.lab.tally import add_up

FIRST_MATCHES = 40
MOVES_A_ROUND = 6_000
"""Of free play."""
EXPERIMENTS_A_MATCH = 4
MOST_MATCHES = 10_000


class Examination:
    """The clock only decides when to stop. ``tick`` is called whenever more is known."""

    def __init__(self, job: Job, crew: Crew, tick: Callable[[], object] = lambda: None) -> None:
        self.job, self.evidence, self.broken = job, Evidence(), BrokenMatches()
        self.played = 0
        self._crew, self._tick, self._seconds = crew, tick, 0.0

    def watch(self, matches: int, until: float, traced: bool = False) -> bool:
        """Play so many, with no experiment. Returns whether it is worth going on."""
        return self._play(matches, {}, traced, until)

    def experiment(self, careless: Evidence, until: float, focus: Collection[str] = ()) -> None:
        """Until all is known precisely, or time is up. The ids in ``focus`` come first."""
        going = self.watch(FIRST_MATCHES, until)
        while going and self.played < MOST_MATCHES:
            tally = self.evidence.tally
            matches = max(HOPELESS_AFTER, MOVES_A_ROUND * tally.games // max(1, tally.moves))
            odds = self._odds(urgencies(self.verdicts(careless), focus))
            going = self._play(min(matches, self.played), odds, False, until)

    def verdicts(self, careless: Evidence) -> Verdicts:
        """So far. Some match must have been played."""
        return Verdicts(self.job.open(), self.evidence, careless)

    def run(self) -> Run:
        """The free play, as a simulation's result."""
        evidence = self.evidence
        return summed_up(
            self.job, evidence.tally, evidence.seen, self.broken, self.played, self._seconds
        )

    def _odds(self, wanted: dict[Restriction, float]) -> dict[Restriction, int]:
        """What a rare thing cannot use of its share goes to the others."""
        census, left, odds = self.evidence.census, float(EXPERIMENTS_A_MATCH), {}
        rates = {each: census.bites[each] / census.matches for each in wanted}
        weight = sum(wanted[each] for each in sorted(wanted))
        for each in sorted(wanted, key=lambda each: (rates[each] / wanted[each], each)):
            share = min(rates[each], left * wanted[each] / max(weight, 1e-9))
            odds[each] = round(CERTAIN * share / rates[each])
            left, weight = left - share, weight - wanted[each]
        return odds

    def _play(self, matches: int, odds: dict[Restriction, int], traced: bool, until: float) -> bool:
        before, began = self.played, time.monotonic()
        deadline = time.time() + until - began
        task = partial(play_some, self.job, odds, traced, before, deadline=deadline)
        for done, (evidence, broken) in self._crew.play(task, matches, HOPELESS_AFTER):
            add_up(self.evidence, evidence)
            self.broken.add(broken)
            self.played = before + done
            self._tick()
            if self.broken.is_hopeless(self.played) or time.monotonic() > until:
                break
        self._seconds += time.monotonic() - began
        ended = self.evidence.tally.length.played > 0
        return ended and self.played == before + matches and time.monotonic() < until
