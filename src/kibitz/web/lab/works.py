"""What each kind of run does. It goes on a thread, and hands all that is long to its crew."""

import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from kibitz.bots.specs import is_expert
from kibitz.engine.packs import PackFiles
from kibitz.errors import RunFailed
from kibitz.kit.pack_changes import changes_in_words
from kibitz.lab import Job
from kibitz.lab.crew import Crew
from kibitz.lab.report import Report, write_up
from kibitz.lab.simulate import Stopped
from kibitz.lab.study import rungs, study
from kibitz.packs.pictures import with_pictures
from kibitz.web.lab.models import WHOLE, LabRun
from kibitz.web.lab.played_tables import peoples_play
from kibitz.web.lab.time_left import TimeLeft

WriteUp = Callable[[], Report]
"""For a worker process."""


@dataclass
class Work:
    """``done``, ``stage`` and ``seconds_left`` are read by the heartbeat as it goes."""

    run: LabRun
    job: Job
    base: PackFiles | None
    database: str
    done: int = 0
    stage: str | None = None
    seconds_left: float | None = None
    made: PackFiles | None = None
    """A tuned pack."""

    def play(self, crew: Crew) -> WriteUp:
        """All but the writing."""
        kinds = {
            "playtest": self._playtest,
            "audit": self._audit,
            "compare": self._compare,
            "tune": self._tune,
            "people": self._people,
        }
        write_up = kinds[self.run.kind](crew)
        if self.run.kind != "playtest" and not crew.stopping.is_set():
            self.done = WHOLE
        self.seconds_left = None
        return write_up

    def _reach(self, stage: str, share: float) -> None:
        self.stage, self.done = stage, max(self.done, min(WHOLE - 1, int(WHOLE * share)))

    def _trained(self, job: Job, crew: Crew) -> Job:
        if not any(map(is_expert, job.bots)):
            return job
        from kibitz.lab.training.train import with_expert_or_greedy

        self.stage = "training"
        return with_expert_or_greedy(job, crew)

    def _playtest(self, crew: Crew) -> WriteUp:
        time_left = TimeLeft(self.run.games, self.run.ladder, rungs(self.job))

        def progress(done: int) -> None:
            time_left.note(done, time.monotonic())
            self.done, self.seconds_left = done, time_left.seconds_left

        job, self.stage = self._trained(self.job, crew), None
        return partial(write_up, study(job, crew, self.run.ladder, progress))

    def _audit(self, crew: Crew) -> WriteUp:
        from kibitz.lab.audit.conduct import audit, player_counts

        began, seconds = time.monotonic(), 60 * self.run.minutes

        def progress(stage: str, _: int) -> None:
            self._reach(stage, (time.monotonic() - began) / seconds)
            self.seconds_left = max(0.0, began + seconds - time.monotonic())

        audited = audit(self.job, crew, self.run.minutes, player_counts(self.job), progress)
        return partial(_written, "audit", audited)

    def _compare(self, crew: Crew) -> WriteUp:
        from kibitz.lab import comparison, improvement
        from kibitz.lab.training.train import Plan, with_expert

        run, sides, base_name = self.run, list[Job](), self.run.base_name or "an uploaded pack"
        for job in (replace(self.job, pack=self.base, pack_name=base_name), self.job):
            self._reach("training", len(sides) / 4)
            sides.append(with_expert(job, crew, plan=Plan.within(run.minutes / 3)))
        a, b = sides
        compared = comparison.compare(
            a, b, crew, lambda done: self._reach("playing", 0.5 + 0.2 * done / run.games)
        )
        began, seconds = time.monotonic(), 60 * run.minutes / 8

        def progress(*_: object) -> None:
            self._reach("experimenting", 0.7 + 0.15 * (time.monotonic() - began) / seconds)

        changed = improvement.changed_rows(a, b)
        cards = improvement.changed_cards(a, b, changed, crew, seconds, progress)
        answer = improvement.answer_to(compared, cards, b)
        changes = changes_in_words(a.open(), b.open())
        return partial(_written, "compare", a, b, changes, compared, cards, answer)

    def _tune(self, crew: Crew) -> WriteUp:
        from kibitz.lab.tune import Effort, tune

        run, steps = self.run, set[str]()

        def progress(label: str, *_: int) -> None:
            steps.add(label)
            self._reach("searching", len(steps) / (run.trials + 12))

        job = self._trained(self.job, crew)
        tuning = tune(job, run.vary, run.goals, Effort(run.trials, run.games), crew, progress)
        changes = changes_in_words(self.job.open(), tuning.after.run.job.open())
        self.made = tuning.files if tuning.changes() else None
        return partial(_written, "tune", job, tuning.summary(), changes)

    def _people(self, crew: Crew) -> WriteUp:
        run, bots = self.run, None
        self._reach("reading", 0)
        played = crew.call(peoples_play, self.database, run.game, [run.pack], self.job.pack_name)
        with suppress(Stopped, RunFailed):
            job = self._trained(replace(played.run.job, games=run.games, seed=run.seed), crew)
            bots = study(
                job, crew, 0, lambda done: self._reach("playing", 0.4 + done / run.games / 2)
            )
        return partial(_written, "people", played, bots)


def illustrated(
    job: Job, base: PackFiles | None, pictures: dict[str, bytes], write_up: WriteUp
) -> Report:
    """Write up, once this process has opened both packs with their pictures at hand."""
    for files in filter(None, (job.pack, base) if pictures else ()):
        replace(job, pack=with_pictures(files, pictures)).open()
    return write_up()


def _written(kind: str, *results: Any) -> Report:
    """The pages are imported here, so that the server itself is spared Matplotlib."""
    from kibitz.lab.audit.summary import Conclusions
    from kibitz.lab.report import audit_page, improvement_page, people_page, tuning_page

    if kind == "audit":
        return audit_page.write_up_audit(Conclusions.of(*results))
    pages: dict[str, Callable[..., Report]] = {
        "compare": improvement_page.write_up_improvement,
        "tune": tuning_page.write_up_tuning,
        "people": people_page.write_up_people,
    }
    return pages[kind](*results)
