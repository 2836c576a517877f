"""The course of an audit: at each number of players it scouts, trains, and has the expert play."""

import time
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass, field, replace

from kibitz.bots.specs import EXPERT
from kibitz.engine import InputError
from kibitz.errors import RunFailed
from kibitz.lab.audit.examination import Examination
from kibitz.lab.audit.experiments import Evidence
from kibitz.lab.broken_matches import Crash, add_crashes
from kibitz.lab.crew import Crew
from kibitz.lab.job import Job
from kibitz.lab.simulate import AllCrashed, Run, Stopped
from kibitz.lab.skill import RANDOM, Edge, are_poor, edge_of, excused, is_solved, judged, skill_of
from kibitz.lab.study import Study
from kibitz.lab.summary import Share
from kibitz.lab.training.train import Listener, Plan, TrainingFailed, with_expert
from kibitz.library.games import AnyGame

MINUTES = 6.0
MOST_OTHER_COUNTS = 4
FIRST_COUNTS_SHARE = 0.65
"""Of the time, if there are other numbers of players. The next four are of one number's time."""
SCOUTING_SHARE = 0.05
TRAINING_SHARE = 0.5
SKILL_SHARE = 0.08
STRATEGIES_SHARE = 0.08
SCOUTED_MATCHES = 1_000
TRACED_MATCHES = 300
SKILL_LOOKS = (200, 800)
STRATEGY_MATCHES = 1_000
MATCHES_AT_OTHER_COUNTS = 4_000

Progress = Callable[[str, int], object]
"""Told ``scouting``, ``training`` or ``playing``, and for how many players."""


@dataclass(frozen=True)
class Sitting:
    """All the play at one number of players. With no ``edge``, skill could not be measured."""

    study: Study
    evidence: Evidence
    careless: Evidence
    edge: Edge | None = None
    strategies: list[Share] = field(default_factory=list)
    """What each of the game's named ones won, in one seat against experts."""

    @property
    def run(self) -> Run:
        """The free play."""
        return self.study.run

    @property
    def players(self) -> int:
        """How many."""
        return len(self.run.job.bots)

    @property
    def is_sound(self) -> bool:
        """Whether its bots are good enough for verdicts."""
        return not are_poor(self.run.summary["skill"]) and self.run.tally.length.played > 0


@dataclass(frozen=True)
class Audit:
    """The experiments are in the first sitting. ``crashes`` come with the job that met them."""

    job: Job
    sittings: list[Sitting]
    crashes: list[tuple[Job, Crash]]
    left_out: list[int]
    """Numbers of players."""
    seconds: float
    stopped: bool


def possible_counts(game: AnyGame) -> list[int]:
    """Of players. Some options allow fewer than the game does."""
    counts = []
    for seats in range(game.least_players() + game.refereed, game.max_seats + 1):
        with suppress(InputError):
            game.roster(seats)
            counts.append(seats - game.refereed)
    return counts


def player_counts(job: Job) -> list[int]:
    """The job's own first, and then up to four others, with the largest among them."""
    others = [count for count in possible_counts(job.open()) if count != len(job.bots)]
    return [len(job.bots), *sorted({*others[: MOST_OTHER_COUNTS - 1], *others[-1:]})]


def audit(
    job: Job,
    crew: Crew,
    minutes: float = MINUTES,
    counts: list[int] | None = None,
    progress: Progress = lambda stage, players: None,
    listener: Listener | None = None,
) -> Audit:
    """Of the job's game, pack, options and seed. If it is stopped, it has what was done by then."""
    if not 0 < minutes <= 24 * 60:
        raise InputError("bad_input", "Give more than 0 minutes, and at most 1440.")
    began, game, counts = time.monotonic(), job.open(), counts or player_counts(job)
    auditor, sittings = Auditor(crew, progress, listener), list[Sitting]()
    for place, players in enumerate(counts):
        left = began + 60 * minutes - time.monotonic()
        share = FIRST_COUNTS_SHARE if place == 0 and len(counts) > 1 else 1 / (len(counts) - place)
        if crew.stopping.is_set() or left <= 0 or (place and not sittings):
            break
        with suppress(Stopped, *[InputError, RunFailed] * bool(place)):  # the first is kept
            seated = replace(job, bots=(EXPERT,) * players)
            sittings += filter(None, [auditor.sit(seated, share * left, experiments=not place)])
    if not sittings and not auditor.crashes:
        raise Stopped
    left_out = sorted({*possible_counts(game)} - {each.players for each in sittings})
    seconds = time.monotonic() - began
    return Audit(job, sittings, auditor.crashes, left_out, seconds, crew.stopping.is_set())


class Auditor:
    """Holds sittings, and gathers the crashes of them all."""

    def __init__(self, crew: Crew, progress: Progress, listener: Listener | None) -> None:
        self.crashes: list[tuple[Job, Crash]] = []
        self._crew, self._progress, self._listener = crew, progress, listener
        self._known: list[Crash] = []

    def sit(
        self, job: Job, seconds: float, experiments: bool, focus: Collection[str] = ()
    ) -> Sitting | None:
        """For a job of experts. None if the rules crash too often for one."""
        end, players, crew = time.monotonic() + seconds, len(job.bots), self._crew
        scouting = self._scout(job, experiments, time.monotonic() + SCOUTING_SHARE * seconds)
        self._progress("training", players)
        try:
            job = with_expert(job, crew, self._listener, Plan.within(TRAINING_SHARE * seconds / 60))
        except TrainingFailed as failure:
            if not self.crashes:
                command = f"kibitz check {job.game}"
                error = str(failure).partition(": ")[2].partition(". Run kibitz")[0]
                crash = Crash(error=error, count=0, seed=job.seed, match=-1, command=command)
                self.crashes.append((job, crash))
            return None
        playing = Examination(job, crew, lambda: self._progress("playing", players))
        until = time.monotonic() + SKILL_SHARE * seconds
        edge = edge_of(job, EXPERT, crew, SKILL_LOOKS[-1], SKILL_LOOKS, until)
        skill = {EXPERT: skill_of(job, EXPERT, crew, 0) if is_solved(job) else judged(edge)}
        skill = excused(skill, job, crew, SKILL_LOOKS[-1], until + SKILL_SHARE * seconds)
        strategies = self._strategies(job, STRATEGIES_SHARE * seconds) if experiments else []
        if experiments and not are_poor(skill):
            playing.experiment(scouting.evidence, end, focus)
        else:
            playing.watch(MATCHES_AT_OTHER_COUNTS, end)
        self._note_crashes(playing)
        try:
            played = playing.run()
        except AllCrashed:
            return None
        played = replace(played, job=replace(job, games=played.played))
        played.summary["skill"] = skill
        careless = scouting.evidence.tally if scouting.evidence.tally.length.played else None
        study = Study(played, careless=careless)
        return Sitting(study, playing.evidence, scouting.evidence, edge, strategies)

    def _scout(self, job: Job, traced: bool, until: float) -> Examination:
        players = len(job.bots)
        random = replace(job, bots=(RANDOM,) * players, expert=None)
        scouting = Examination(random, self._crew, lambda: self._progress("scouting", players))
        if scouting.watch(TRACED_MATCHES, until, traced):
            scouting.watch(SCOUTED_MATCHES - TRACED_MATCHES, until)
        self._note_crashes(scouting)
        return scouting

    def _strategies(self, job: Job, seconds: float) -> list[Share]:
        game, found = job.open(), []
        names = [] if game.cooperative or len(job.bots) == 1 else list(game.strategies())
        for name in names:
            trial = Examination(replace(job, bots=(name, *job.bots[1:])), self._crew)
            trial.watch(STRATEGY_MATCHES, time.monotonic() + seconds / len(names))
            self._note_crashes(trial)
            if won := trial.evidence.tally.bots.get(name):
                found.append(Share.of(name, won))
        return found

    def _note_crashes(self, examination: Examination) -> None:
        """Each kind once."""
        known = len(self._known)
        add_crashes(self._known, examination.broken.crashes)
        self.crashes += [(examination.job, each) for each in self._known[known:]]
