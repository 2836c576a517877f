"""The search: explore, play off the finalists, drop what is not needed, and confirm."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from kibitz.engine import InputError
from kibitz.errors import missing_extra
from kibitz.lab.crew import Crew
from kibitz.lab.job import MOST_GAMES, Job
from kibitz.lab.simulate import Stopped
from kibitz.lab.skill import ENOUGH_TO_DISMISS, RANDOM, Skills, are_poor, excused, skills_of
from kibitz.lab.tune.goals import GoalFigure, read_goals, verdict
from kibitz.lab.tune.knobs import Setting, read_knobs
from kibitz.lab.tune.result import Tuning
from kibitz.lab.tune.trials import CONFIRM, Trial, TrialProgress, TrialRunner

MOST_TRIALS = 10_000
FINALISTS = 3
PLAYOFF_SCALE = 4
CONFIRM_SCALE = 10
ASKS_A_TRIAL = 10
"""A pack that is refused costs no matches, so another is asked for in its place."""
TRIES_ALONE = 4
SLACK = 0.2
"""How much further from the aim the undoing of changes may take a pack."""


@dataclass(frozen=True)
class Effort:
    """How many packs to try, and how many matches for each, and for the confirmation."""

    trials: int = 60
    games: int = 1000
    confirm: int | None = None


def tune(
    job: Job,
    vary: Sequence[str],
    goals: Sequence[str],
    effort: Effort,
    crew: Crew,
    progress: TrialProgress | None = None,
) -> Tuning:
    """Tune the job's pack. If the crew is stopped, the result is the best so far, unconfirmed."""
    confirm = CONFIRM_SCALE * effort.games if effort.confirm is None else effort.confirm
    if not 1 <= effort.trials <= MOST_TRIALS:
        raise InputError("bad_input", f"Use from 1 to {MOST_TRIALS:,} trials.")
    if not all(2 <= games <= MOST_GAMES // PLAYOFF_SCALE for games in (effort.games, confirm)):
        raise InputError("bad_input", f"Play from 2 to {MOST_GAMES // PLAYOFF_SCALE:,} games.")
    runner = TrialRunner(job, read_knobs(job.open(), vary), read_goals(goals), crew, progress)
    search = Search(runner, effort)
    before, after, confirmed = search.trials[0], None, False
    skill: Skills = {}
    careless: list[GoalFigure] = []
    with suppress(Stopped):
        if verdict(before.figures) != "met":
            search.explore()
            search.play_off()
            search.undo()
            search.isolate()
        original = runner.play(runner.original, confirm, CONFIRM, "Confirming the original")
        best = search.best.setting
        after = original
        if best != runner.original:
            after = runner.play(best, confirm, CONFIRM, "Confirming the tuned pack")
        skill = skills_of(after.run.job, crew, max(confirm, ENOUGH_TO_DISMISS))
        skill = excused(skill, after.run.job, crew, confirm)
        if not are_poor(skill) and set(job.bots) != {RANDOM}:
            careless = runner.under(RANDOM, after)
        before, confirmed = original, True
    return Tuning(
        knobs=runner.knobs,
        before=before,
        after=after if after and confirmed else search.best,
        confirmed=confirmed,
        trials=len(search.trials) - 1,
        rejected=search.rejected,
        matches=runner.matches,
        seed=job.seed,
        skill=skill,
        careless=careless,
    )


class Search:
    """``best`` is the pack to keep, whenever it is stopped. The first trial is the original."""

    def __init__(self, runner: TrialRunner, effort: Effort) -> None:
        self.runner, self.effort = runner, effort
        self.optuna = _optuna()
        self.best = runner.play(runner.original, effort.games, "original", "Playing the original")
        self.trials = [self.best]
        self.rejected: list[str] = []
        self._played_at_length: dict[Setting, Trial | None] = {}

    def explore(self) -> None:
        """Optuna's sampler proposes the packs. After the first third, the trend takes turns."""
        runner, optuna, wanted = self.runner, self.optuna, self.effort.trials
        opening = max(2, wanted // 3)
        sampler = optuna.samplers.TPESampler(seed=runner.seed("sampler"), n_startup_trials=opening)
        study = optuna.create_study(sampler=sampler)
        space = {
            knob.name: optuna.distributions.IntDistribution(0, len(knob.levels) - 1)
            for knob in runner.knobs
        }
        for asked in range(ASKS_A_TRIAL * wanted):
            number = len(self.trials)
            if number > opening and asked % 2:
                study.enqueue_trial(dict(zip(space, self._guess(), strict=True)))
            proposal = study.ask(space)
            setting = tuple(proposal.params[name] for name in space)
            label = f"Trial {number} of {wanted}"
            trial = runner.attempt(setting, self.effort.games, f"trial {asked}", label)
            study.tell(proposal, float("inf") if trial is None else trial.loss)
            if trial is None:
                self.rejected.append(runner.rejected[setting])
                continue
            self.trials.append(trial)
            self.best = min(self.best, trial, key=_loss)
            if number == wanted:
                break
        if self.rejected and all(trial.setting == runner.original for trial in self.trials):
            problem = "Every change that was tried spoils the pack, so mend the ranges. The first:"
            raise InputError("bad_input", problem, self.rejected[0])

    def play_off(self) -> None:
        """The best trial was also the luckiest, so the best few play again, for longer."""
        ranked = list(dict.fromkeys(trial.setting for trial in sorted(self.trials, key=_loss)))
        finalists = list(dict.fromkeys([self.runner.original, self._guess(), *ranked[:FINALISTS]]))
        played = [
            self._at_length(setting, f"Finalist {number} of {len(finalists)}")
            for number, setting in enumerate(finalists, 1)
        ]
        self.best = min(filter(None, played), key=_loss)

    def undo(self) -> None:
        """Put back each number, the least changed first, that the goals can do without."""
        winner, knobs = self.best, self.runner.knobs
        costs = [knob.cost(level) for knob, level in zip(knobs, winner.setting, strict=True)]
        for _, place in sorted((cost, place) for place, cost in enumerate(costs) if cost):
            setting = self.best.setting
            undone = (*setting[:place], knobs[place].original, *setting[place + 1 :])
            trial = self._at_length(undone, f"Trying {knobs[place].name} unchanged")
            if trial and trial.miss <= winner.miss + SLACK and _outside(trial) <= _outside(winner):
                self.best = trial

    def isolate(self) -> None:
        """Small changes may only make up for a large one that is off, so seek its best alone."""
        from kibitz.lab.tune.trend import best_on_line

        knobs, original = self.runner.knobs, self.runner.original
        costs = [knob.cost(level) for knob, level in zip(knobs, self.best.setting, strict=True)]
        if sum(map(bool, costs)) < 2:
            return
        place = costs.index(max(costs))
        alone = (*original[:place], self.best.setting[place], *original[place + 1 :])
        tried = {original: self._played_at_length[original]}
        while alone not in tried and len(tried) <= TRIES_ALONE:
            trial = tried[alone] = self._at_length(alone, f"Changing only {knobs[place].name}")
            if trial and _outside(trial) <= _outside(self.best):
                self.best = min(self.best, trial, key=_loss)
            pair = sorted(filter(None, tried.values()), key=_loss)[:2]
            if len(pair) == 2:
                alone = best_on_line(knobs[place], place, pair, self.runner.allows)

    def _at_length(self, setting: Setting, label: str) -> Trial | None:
        """All on one seed, so no setting is played twice."""
        if setting not in self._played_at_length:
            games = PLAYOFF_SCALE * self.effort.games
            self._played_at_length[setting] = self.runner.attempt(setting, games, "playoff", label)
        return self._played_at_length[setting]

    def _guess(self) -> Setting:
        from kibitz.lab.tune.trend import best_guess

        return best_guess(self.runner.knobs, self.trials, self.runner.allows)


def _loss(trial: Trial) -> float:
    return trial.loss


def _outside(trial: Trial) -> int:
    return sum(not figure.inside for figure in trial.figures)


def _optuna() -> Any:
    try:
        import optuna
    except ImportError:
        raise missing_extra("Tuning needs Optuna", "tune") from None
    optuna.logging.set_verbosity(optuna.logging.WARNING)
    return optuna
