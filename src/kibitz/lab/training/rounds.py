"""Rounds of self-play, each learnt from while the next is played, until they no longer gain."""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import partial
from math import hypot, sqrt
from statistics import fmean, stdev

from threadpoolctl import threadpool_limits

from kibitz.bots.expert.learnt_bot import ADVICE_ALONE
from kibitz.bots.expert.network import Network
from kibitz.lab.crew import Crew
from kibitz.lab.training.batches import QUICK_ROUNDS, first_batch, next_batch
from kibitz.lab.training.learner import Learner
from kibitz.lab.training.tasks import Played, Subject, play_itself, play_pairs, sendable

SHARES_A_WORKER = 2
FIRST_CHECK = 10
CHECK_GROWTH = 1.6
"""Each check comes after so many times the rounds of the last."""
CHECKING_SHARE = 0.15
"""Of the matches since the last check."""
LEAST_PAIRS = 20
MOST_PAIRS = 1_000
ADVICE_CHECKS = 3
"""It makes fewer if the answer is plain."""
CHECK_SEED = 2**63


@dataclass(frozen=True)
class Check:
    """How much more payoff the network of so many matches won than the best before it."""

    matches: int
    gain: float
    error: float
    """The standard error of the gain."""


@dataclass(frozen=True)
class Budget:
    """Before ``least_rounds``, checks are too short to show that there is no more to gain."""

    matches: int | None
    deadline: float
    least_rounds: float


@dataclass
class Course:
    """A training so far. ``ending`` is "no_gain", "matches", "time" or "stopped"."""

    best: Network
    matches: int
    checks: list[Check]
    ending: str = "stopped"


def learn(
    subject: Subject,
    learner: Learner,
    seed: int,
    crew: Crew,
    budget: Budget,
    report: Callable[[Course], object],
) -> Course:
    """The clock only decides when to stop, so the same seed and matches give the same network."""
    course, checked_at, next_check = Course(learner.network(), 0, []), 0, FIRST_CHECK
    first = min(0, learner.rounds - QUICK_ROUNDS)  # quick rounds do not count
    for rounds, course.matches in enumerate(_rounds(subject, learner, seed, crew), first + 1):
        report(course)
        if budget.matches is not None and course.matches >= budget.matches:
            course.ending = "matches"
            break
        if time.monotonic() > budget.deadline:
            course.ending = "time"
            break
        if rounds <= 0:
            course.best, checked_at = learner.network(), course.matches
        if rounds < next_check:
            continue
        bolder = replace(learner.network(), deference=learner.deference / 2)
        pairs = int(CHECKING_SHARE * (course.matches - checked_at) / 2)
        if not (check := _check(subject, bolder, course, pairs, seed, crew)):
            break
        course.checks.append(check)
        if check.gain > 0:
            course.best, learner.deference = bolder, bolder.deference
        checked_at, next_check = course.matches, int(rounds * CHECK_GROWTH)
        if budget.matches is None and rounds >= budget.least_rounds and _is_idle(course.checks):
            course.ending = "no_gain"
            report(course)
            return course
    course.best = learner.network()
    return course


def hold_to_advice(subject: Subject, course: Course, seed: int, crew: Crew) -> None:
    """Unless it does better than by just following the game's advice, it is to do that."""
    learnt = course.best
    obedient = replace(course, best=replace(learnt, deference=ADVICE_ALONE))
    gain = 0.0
    for number in range(1, ADVICE_CHECKS + 1):
        if not (check := _check(subject, learnt, obedient, LEAST_PAIRS, seed + number, crew)):
            return
        gain += check.gain
        if abs(gain) > 1.5 * check.error * sqrt(number):
            break
    if gain <= 0:
        course.best = obedient.best


def _is_idle(checks: list[Check]) -> bool:
    """Whether the last two checks together show no gain that luck would not explain."""
    last = checks[-2:]
    return len(last) == 2 and sum(each.gain for each in last) < hypot(*(e.error for e in last))


def _rounds(subject: Subject, learner: Learner, seed: int, crew: Crew) -> Iterator[int]:
    """Yields how many matches have been learnt from, while the learner is at rest."""
    learnt, waiting = 0, list[Played]()
    batch = first_batch(learner.rounds)
    with threadpool_limits(1), ThreadPoolExecutor(1) as thread:
        while True:
            task = partial(play_itself, subject, sendable(learner.network()), seed, batch)
            parts = [(each.experience, each.token_texts) for each in waiting]
            learning = thread.submit(learner.learn, parts) if parts else None
            pieces = min(batch.matches, SHARES_A_WORKER * crew.width())
            waiting = [each for _, each in crew.play(partial(task, pieces), pieces)]
            if learning:
                learning.result()
            if crew.stopping.is_set():
                return
            learnt, states = batch.first, sum(len(each.experience) for each in waiting)
            batch = next_batch(batch, states, sum(each.moves for each in waiting))
            if learnt:
                yield learnt


def _check(
    subject: Subject, network: Network, course: Course, pairs: int, seed: int, crew: Crew
) -> Check | None:
    pairs = max(LEAST_PAIRS, min(MOST_PAIRS, pairs))
    both = (sendable(network), sendable(course.best))
    task = partial(play_pairs, subject, *both, (seed + CHECK_SEED + course.matches) % 2**64)
    gains = [gain for _, some in crew.play(task, pairs) for gain in some]
    if crew.stopping.is_set():
        return None
    return Check(course.matches, fmean(gains), stdev(gains) / sqrt(len(gains)))
