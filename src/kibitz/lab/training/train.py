"""Making a game's expert, and keeping it."""

import logging
import time
from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any, NotRequired, Self, TypedDict

from kibitz.bots.expert import cache
from kibitz.bots.expert.files import Expert, expert_bytes, read_expert
from kibitz.bots.expert.network import Network
from kibitz.bots.expert.solution import Solution
from kibitz.bots.payoffs import suggests
from kibitz.bots.specs import is_expert
from kibitz.errors import InputError, RunFailed, TooLargeToSolve
from kibitz.lab.broken_matches import crash_line
from kibitz.lab.crew import Crew
from kibitz.lab.job import Job
from kibitz.lab.keeping import keep_expert
from kibitz.lab.simulate import Stopped
from kibitz.lab.solving.solve import SolutionSummary, solve_game, summarise_solution
from kibitz.lab.training.grudges import forgiving
from kibitz.lab.training.learner import Learner, untrained
from kibitz.lab.training.rounds import Budget, Course, hold_to_advice, learn
from kibitz.lab.training.strength import Contest, contests
from kibitz.lab.training.survey import survey
from kibitz.lab.training.tasks import Subject

MINUTES = 5.0
UNASKED_MINUTES = 2.0
"""For an expert that a run needs, and that nobody has trained."""
MOST_SOLVED_MOVES = 400_000
LEARNING_SHARE = 0.85
"""Of the time. The rest is for saying how good the bot is."""
PATIENCE = 40
"""For each minute that it is given, it goes on for so many rounds, gain or not."""
CONTEST_SECONDS = (2.0, 24.0)
LONGEST_MATCH = 10
"""In random matches."""
ROUNDS_BEHIND = 100
"""A network that was trained before goes on as slowly as after so many rounds."""

logger = logging.getLogger(__name__)


class TrainingFailed(RunFailed):
    """The rules raised an error."""


class Training(TypedDict):
    """What ``kibitz train --json`` prints."""

    game: str
    players: int
    options: dict[str, Any]
    method: str
    seed: int
    seconds: float
    matches: int
    minutes: NotRequired[float]
    """That it was given."""
    file: NotRequired[str]
    solution: NotRequired[SolutionSummary]
    began_from: NotRequired[str]
    ending: NotRequired[str]
    checks: NotRequired[list[dict[str, float]]]
    contests: NotRequired[list[Contest]]


@dataclass(frozen=True)
class Plan:
    """With ``matches``, it plays that many however little it gains, if there is time."""

    matches: int | None = None
    minutes: float = MINUTES
    afresh: bool = False
    folder: Path | None = None
    """For the file, in place of the cache."""
    is_draft: bool = False
    """Whether it is too brief for any but those who ask for a draft."""
    is_kept: bool = True

    @classmethod
    def within(cls, minutes: float) -> Self:
        """For a run that can spare so long for an expert that it needs."""
        return cls(minutes=min(minutes, UNASKED_MINUTES), is_draft=minutes < 0.9 * UNASKED_MINUTES)


UNASKED = Plan(minutes=UNASKED_MINUTES)


@dataclass(frozen=True)
class Listener:
    """Is told sentences, and the course after each round."""

    tell: cache.Tell = logger.warning
    report: Callable[[Course], object] = lambda course: None


def with_expert(
    job: Job, crew: Crew, listener: Listener | None = None, plan: Plan = UNASKED
) -> Job:
    """The job with its expert's file, if it has such a bot. That is trained first if need be."""
    if job.expert is not None or not any(map(is_expert, job.bots)):
        return job
    if crew.spares_this_process():
        files = [data for _, data in crew.play(partial(_train_in_worker, job, plan), 1)]
    else:
        files = [_found_or_made(job, crew, plan, listener or Listener())]
    if crew.stopping.is_set():
        raise Stopped
    return replace(job, expert=files[0])


def with_expert_or_greedy(job: Job, crew: Crew, listener: Listener | None = None) -> Job:
    """If the rules fail in training, ``greedy`` stands in, so that the run can show where."""
    try:
        return with_expert(job, crew, listener)
    except TrainingFailed as failure:
        (listener or Listener()).tell(f"{failure} Until then, greedy plays in place of expert.")
        return replace(job, bots=tuple("greedy" if is_expert(bot) else bot for bot in job.bots))


def train_alone(job: Job, plan: Plan) -> bytes:
    """The file of a job's expert. If there is none yet, this process makes it, silently."""
    with Crew(1) as crew:
        return _found_or_made(job, crew, plan, Listener(logger.info))


def _train_in_worker(job: Job, plan: Plan, *_: int) -> bytes:
    return train_alone(job, plan)


def _found_or_made(job: Job, crew: Crew, plan: Plan, listener: Listener) -> bytes:
    game, players = job.open(), len(job.bots)
    if data := cache.find_expert(game, players, listener.tell):
        return data
    draft = cache.find_expert(game, players, listener.tell, cache.DRAFT) if plan.is_draft else None
    if draft and read_expert(draft).history.get("minutes", 0) >= plan.minutes / 2:
        return draft
    time_given = (
        f"{60 * plan.minutes:.0f} seconds" if plan.minutes < 2 else f"{plan.minutes:g} minutes"
    )
    listener.tell(
        f"{game.id} has no expert yet for these rules, this pack, these options and {players} "
        f"player{'s' * (players > 1)}. Training one, for at most {time_given}."
    )
    return make_expert(replace(job, seed=0), crew, plan, listener)[0]


def train(job: Job, crew: Crew, plan: Plan, listener: Listener) -> Training:
    """Make the expert for a job's game, pack, options, players and seed, and say how good it is."""
    if not plan.minutes > 0:
        raise InputError("bad_input", "Give more than 0 minutes.")
    data, training = make_expert(job, crew, plan, listener)
    least, most = CONTEST_SECONDS
    seconds = min(most, max(least, training["seconds"] / 8))
    rivalry = replace(job, expert=data, seed=(job.seed + 2**62) % 2**64)
    training["contests"] = contests(rivalry, crew, seconds)
    return training


def make_expert(job: Job, crew: Crew, plan: Plan, listener: Listener) -> tuple[bytes, Training]:
    """Its file, which is also kept, and its history."""
    game, players, began = job.open(), len(job.bots), time.monotonic()
    training = Training(
        game=game.id,
        players=players,
        options=game.settings,
        method="solved",
        seed=job.seed,
        seconds=0,
        matches=0,
    )
    skill: Solution | Network
    try:
        try:
            solved, chips = solve_game(game, players, MOST_SOLVED_MOVES)
            skill, training["solution"] = solved.solution, summarise_solution(solved, chips)
        except TooLargeToSolve:
            skill = _learn(job, crew, plan, listener, training, began)
    except (InputError, RunFailed, Stopped):
        raise
    except Exception as error:  # a designer's rules may raise anything
        advice = f"Run kibitz check {game.id}, which shows where."
        raise TrainingFailed(
            f"The rules failed in training: {crash_line(error)}. {advice}"
        ) from error
    training["seconds"] = round(time.monotonic() - began, 1)
    training["minutes"] = plan.minutes
    if not plan.is_kept:
        return expert_bytes(Expert("", skill, dict(training))), training
    mark = cache.DRAFT if plan.is_draft and "ending" in training else ""
    mark = cache.UNFINISHED if training.get("ending") == "stopped" else mark
    data, path = keep_expert(game, players, skill, training, listener.tell, plan.folder, mark)
    if path:
        training["file"] = str(path)
    return data, training


def _learn(
    job: Job, crew: Crew, plan: Plan, listener: Listener, training: Training, began: float
) -> Network:
    game, players = job.open(), len(job.bots)
    outline = survey(game, players)
    learner, before = Learner(untrained(outline, job.seed), job.seed), 0
    nearest = None if plan.afresh else cache.nearest_network(game, players)
    if nearest and nearest.network.outline.seats == outline.seats:
        listener.tell(f"Going on from {nearest.path}.")
        training["began_from"], before = nearest.path.name, nearest.matches
        deference = min(nearest.network.deference, Network.deference)
        start = replace(nearest.network, outline=outline, deference=deference)
        learner = Learner(forgiving(start, nearest.rows, job, crew), job.seed, ROUNDS_BEHIND)
    most_moves = game.most_moves() or max(500, int(LONGEST_MATCH * outline.moves))
    subject = Subject(job.game, job.options, job.pack, players, most_moves)
    deadline = began + 60 * plan.minutes * LEARNING_SHARE
    budget = Budget(plan.matches, deadline, PATIENCE * plan.minutes)
    seed = (job.seed + 2**40 * before) % 2**64  # so that it does not play the same matches again
    course = learn(subject, learner, seed, crew, budget, listener.report)
    if course.matches == 0:
        raise Stopped
    if suggests(game.heuristic()):
        hold_to_advice(subject, course, seed, crew)
    training["method"], training["ending"] = "learnt", course.ending
    training["matches"], training["checks"] = before + course.matches, [*map(asdict, course.checks)]
    return course.best
