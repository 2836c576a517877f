"""A worker's share of an audit: matches of free play, and each again with one player restricted.

The two are the same match, on the same dice, up to the first move that the restriction forbids.
"""

import time
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from math import inf
from typing import Any

from kibitz import builds
from kibitz.bots import Bot, Sight
from kibitz.bots.garbage import seldom_collecting
from kibitz.engine import PLAYER, Answers, Ask, SeededChance, State
from kibitz.engine.choices import ScriptedAsk
from kibitz.lab.audit.census import Census, CensusTaker, Restriction
from kibitz.lab.audit.costs import Trials
from kibitz.lab.audit.options import option_of, options_of
from kibitz.lab.audit.rhythm import Rhythm, RhythmKeeper
from kibitz.lab.audit.traces import Traces
from kibitz.lab.audit.uses import Use, UseReader
from kibitz.lab.broken_matches import BrokenMatches
from kibitz.lab.job import Job
from kibitz.lab.matches import MatchRunner, Outcome
from kibitz.lab.observer import Observations, Observer
from kibitz.lab.tally import Tally, in_wins

AUDIT_STREAM = 6
CERTAIN = 2**20
"""The odds of an experiment that is made at every opportunity."""
TIMES_AS_LONG = 5
"""A restricted match is a stalemate at so many times the free one's moves, or its players'."""
MOST_TRACED = 400
MOST_COUNTED = 3_000
"""Of a match's moves, and of its players' decisions."""


@dataclass
class Evidence:
    """All of it is of free play, but for each restriction's ``trials``."""

    tally: Tally = field(default_factory=Tally)
    seen: Observations = field(default_factory=Observations)
    census: Census = field(default_factory=Census)
    rhythm: Rhythm = field(default_factory=Rhythm)
    traces: Traces = field(default_factory=Traces)
    trials: dict[Restriction, Trials] = field(default_factory=lambda: defaultdict(Trials))


class _OutOfTime(Exception):  # noqa: N818
    """The experiment does not count."""


class _Stalemate(Exception):  # noqa: N818
    """The restriction keeps the players from getting on, and nobody wins anything."""


def play_some(
    job: Job,
    odds: Mapping[Restriction, int],
    traced: bool,
    before: int,
    first: int,
    end: int,
    *,
    deadline: float = inf,
) -> tuple[Evidence, BrokenMatches]:
    """The matches that follow so many ``before``. ``traced`` notes what their moves change.

    No experiment goes on past the ``deadline``, which is by ``time.time``, as workers share that.
    """
    experimenter, broken = _Experimenter(job, traced, deadline), BrokenMatches()
    with seldom_collecting():
        for number in range(before + first, before + end):
            try:
                outcome = experimenter.play_freely(number)
            except Exception as error:  # noqa: BLE001 - a designer's rules may raise anything
                broken.note_crash(job, number, error)
                continue
            if outcome.stalemate:
                broken.note_stalemate(job, number, outcome.moves)
            else:
                experimenter.try_restrictions(outcome, odds)
    return experimenter.evidence, broken


class _Experimenter:
    def __init__(self, job: Job, traced: bool, deadline: float) -> None:
        game, self.traced, self.deadline = job.open(), traced, deadline
        self.runner = MatchRunner(game, list(job.bots), job.seed, None, job.expert)
        self.observer, self.reader = Observer(game, len(job.bots)), UseReader(game)
        self.chance = SeededChance(0)
        self.taker, self.keeper = CensusTaker(self.reader, self.chance), RhythmKeeper()
        self.evidence = Evidence(Tally(), self.observer.seen, self.taker.census, self.keeper.rhythm)
        self.script: dict[int, Answers] = {}
        """By move. The lab's own openings are not among them."""
        self.moves = self.decisions = 0
        """``decisions`` are the players' moves, without a referee's or the computer's."""
        self.last_move: tuple[frozenset[Use], int, object] | None = None
        self.observer.before_move = self._count_move

    def play_freely(self, number: int) -> Outcome:
        """Just as ``kibitz sim`` would play it."""
        runner = self.runner
        runner.director, runner.most_moves = self._watch, runner.game.most_moves()
        self.script, self.moves, self.decisions, self.last_move = {}, 0, 0, None
        self.chance.restart(runner.seed, number, AUDIT_STREAM)
        self.taker.begin(number)
        self.keeper.begin()
        outcome = runner.play(number, self.observer)
        self.evidence.tally.count(outcome)
        for follower in (self.observer, self.taker, self.keeper):
            follower.end(outcome)
        return outcome

    def try_restrictions(self, free: Outcome, odds: Mapping[Restriction, int]) -> None:
        """Play the last match again, for some of those that would have changed it."""
        self.runner.most_moves = TIMES_AS_LONG * free.moves + 100
        trials, payoffs = self.evidence.trials, [in_wins(each) for each in free.payoffs]
        for seat, restriction in self.taker.bitten:
            trials[restriction].everyone.add(payoffs[seat])
        for (seat, restriction), move in sorted(self.taker.bitten.items()):
            if restriction in odds and self.chance.below(CERTAIN) < odds[restriction]:
                opening = [answers for at, answers in self.script.items() if at < move]
                self.runner.director = _Restrictor(opening, seat, restriction, self)
                try:
                    won = self.runner.play(free.number).payoffs[seat]
                except _OutOfTime:
                    return
                except _Stalemate:
                    won = 0.0
                except Exception:  # noqa: BLE001 - no command could play it again
                    builds.doubt()
                    continue
                trials[restriction].add_pair(payoffs[seat], in_wins(won))

    def _count_move(self, _: State[Any]) -> None:
        self.moves += 1

    def _watch(self, state: State[Any], bot: Bot, sight: Sight) -> Ask:
        seat = sight.seat
        if not self.script:
            self.reader.begin(state)
        is_player, is_counted = state.roster[seat] == PLAYER, self.decisions < MOST_COUNTED
        self.decisions += is_player
        if not is_counted:
            return bot.decide(sight)
        chosen = option_of(state, seat, bot.decide(sight))
        self.script[self.moves] = chosen.answers()
        if is_player:
            self.keeper.count(state, seat, self.taker.count(state, seat, chosen, self.moves))
        else:
            self.keeper.wait()
        if self.traced and self.moves < MOST_TRACED:
            now = state.dump()
            if self.last_move:
                self.evidence.traces.count(*self.last_move, now)
            uses = self.reader.uses(state, seat, chosen.fields) if is_player else frozenset()
            self.last_move = uses, seat, now
        return ScriptedAsk(chosen.answers())


class _Restrictor:
    """Repeats an opening, and from then on holds one seat to a restriction."""

    def __init__(
        self, opening: list[Answers], seat: int, restriction: Restriction, host: _Experimenter
    ) -> None:
        self.opening, self.seat, self.restriction = opening[::-1], seat, restriction
        self.reader, self.chance, self.deadline = host.reader, host.chance, host.deadline
        self.decisions_left = TIMES_AS_LONG * host.decisions + 100

    def __call__(self, state: State[Any], bot: Bot, sight: Sight) -> Ask:
        if time.time() > self.deadline:
            raise _OutOfTime
        self.decisions_left -= state.roster[sight.seat] == PLAYER
        if self.decisions_left < 0:
            raise _Stalemate
        if self.opening:
            return ScriptedAsk(self.opening.pop())
        if sight.seat != self.seat:
            return bot.decide(sight)
        seat, (use, forced) = self.seat, self.restriction

        def obeys(fields: dict[str, object]) -> bool:
            return (use in self.reader.uses(state, seat, fields)) == forced

        def allows(answers: Answers) -> bool:
            return obeys(option_of(state, seat, ScriptedAsk(answers)).fields)

        own = option_of(state, seat, bot.decide(sight))
        others = [] if obeys(own.fields) else options_of(state, seat, self.chance)
        allowed = {repr(each.answers()): each.answers() for each in others if obeys(each.fields)}
        if len(allowed) < 2:
            return ScriptedAsk(next(iter(allowed.values()), own.answers()))
        return ScriptedAsk(bot.decide_within(sight, allows, list(allowed.values())))
