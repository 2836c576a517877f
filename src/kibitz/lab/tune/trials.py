"""Trying a setting of the knobs: its pack, its matches, and its figures."""

import hashlib
from collections.abc import Callable
from concurrent.futures import BrokenExecutor
from dataclasses import dataclass, replace
from math import hypot

from kibitz.engine import InputError
from kibitz.errors import RunFailed
from kibitz.lab.crew import Crew
from kibitz.lab.job import Job
from kibitz.lab.simulate import Run, Stopped, ready, run
from kibitz.lab.skill import is_solved
from kibitz.lab.study import MOST_CARELESS
from kibitz.lab.tune.goals import AIM, Goal, GoalFigure, measure
from kibitz.lab.tune.knobs import Knob, Setting, edited

CONFIRM = "confirm"
IF_TOO_LARGE = 0.25
"""Minutes for learning a variant of a solved game that cannot be solved."""

TrialProgress = Callable[[str, int, int], object]
"""Told what is being played, how many of its matches are done, and how many it has."""


@dataclass(frozen=True)
class Trial:
    """A setting as it played. ``cost`` is the penalty for its changes."""

    setting: Setting
    figures: list[GoalFigure]
    cost: float
    run: Run

    @property
    def miss(self) -> float:
        """How far the figures are from the aim, all told."""
        return hypot(*(max(0.0, abs(figure.offset) - AIM) for figure in self.figures))

    @property
    def loss(self) -> float:
        """What the search makes least."""
        return self.miss + self.cost


class TrialRunner:
    """Plays variants of one job's pack on one crew.

    A solved game is solved for each. A learnt expert would take too long over that, so the
    original's plays them all until one is to be confirmed.
    """

    def __init__(
        self,
        job: Job,
        knobs: list[Knob],
        goals: list[Goal],
        crew: Crew,
        progress: TrialProgress | None,
    ) -> None:
        self.job, self.knobs, self.goals = ready(job, crew), knobs, goals
        self.crew, self.progress = crew, progress
        self.game = job.open()
        self.original: Setting = tuple(knob.original for knob in knobs)
        self.matches = 0
        self.rejected: dict[Setting, str] = {}
        """Why each of these settings is no good."""
        self._solutions: dict[Setting, bytes | None] = {}
        self._crashes_anyway = self._stalls_anyway = False

    def seed(self, purpose: str) -> int:
        """A seed that follows from the job's, and that nothing else plays."""
        digest = hashlib.sha256(f"{self.job.seed} {purpose}".encode()).digest()
        return int.from_bytes(digest[:4])

    def allows(self, setting: Setting) -> bool:
        """Whether the game takes this pack, and it has not failed before."""
        if setting not in self.rejected:
            try:
                self._job(setting).open()
            except InputError as error:
                self.rejected[setting] = error.problems[0]
        return setting not in self.rejected

    def attempt(self, setting: Setting, games: int, purpose: str, label: str) -> Trial | None:
        """Play it. None if the schema refuses it, or it brings crashes or stalemates."""
        if not self.allows(setting):
            return None
        try:
            trial = self.play(setting, games, purpose, label)
        except (InputError, RunFailed) as error:
            crew_failed = isinstance(error.__context__, BrokenExecutor)
            if setting == self.original or crew_failed:
                raise
            self.rejected[setting] = str(error).partition(" See one with")[0]
            return None
        if (crashes := trial.run.summary.get("crashes")) and not self._crashes_anyway:
            self.rejected[setting] = f"A match crashed: {crashes[0]['error']}."
            return None
        if "stalemates" in trial.run.summary and not self._stalls_anyway:
            self.rejected[setting] = "A match was a stalemate: it never ended."
            return None
        return trial

    def play(self, setting: Setting, games: int, purpose: str, label: str) -> Trial:
        """Play it on the seed for this purpose. A run that is cut short counts for nothing."""
        job = replace(self._job(setting), games=games, seed=self.seed(purpose))
        if setting != self.original and job.expert:
            job = replace(job, expert=None if purpose == CONFIRM else self._expert(setting, job))

        def onward(done: int) -> object:
            return self.progress and self.progress(label, done, games)

        played = run(job, self.crew, onward)
        summary, rivals = played.summary, len(job.bots) > 1 and not self.game.cooperative
        if summary.get("stopped"):
            raise Stopped
        if not played.tally.length.played:
            problem = "Every match was a stalemate: it never ended."
            raise RunFailed(f"{problem} See one with: {summary['stalemates']['command']}")
        self.matches += games
        self._stalls_anyway |= "stalemates" in summary and setting == self.original
        self._crashes_anyway |= "crashes" in summary and setting == self.original
        self.goals = self.goals or [Goal(name) for name in ("factions", "seats") if name in summary]
        figures = [figure for goal in self.goals for figure in measure(goal, played, rivals)]
        cost = sum(knob.cost(level) for knob, level in zip(self.knobs, setting, strict=True))
        return Trial(setting, figures, cost, played)

    def under(self, bot: str, trial: Trial) -> list[GoalFigure]:
        """The figures of a trial's pack if this bot plays it, or none if that fails."""
        job = trial.run.job
        job = replace(job, bots=(bot,) * len(job.bots), games=min(job.games, MOST_CARELESS))
        rivals = len(job.bots) > 1 and not self.game.cooperative
        try:
            played = run(job, self.crew)
            ended = self.goals if played.tally.length.played else []
            return [figure for goal in ended for figure in measure(goal, played, rivals)]
        except (InputError, RunFailed):
            return []

    def _expert(self, setting: Setting, job: Job) -> bytes | None:
        """So many solutions would crowd all else out of the cache, so they are kept here."""
        from kibitz.lab.training.train import Listener, Plan, with_expert

        if is_solved(job) and setting not in self._solutions:
            plan, silent = Plan(minutes=IF_TOO_LARGE, is_kept=False), Listener(lambda line: None)
            solved = with_expert(replace(job, expert=None), self.crew, silent, plan)
            self._solutions[setting] = solved.expert
        return self._solutions.get(setting, job.expert)

    def _job(self, setting: Setting) -> Job:
        if setting == self.original:
            return self.job
        return replace(self.job, pack=edited(self.game.pack_files, self.knobs, setting))
