"""The matches of a run that crashed, or never ended."""

import traceback
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypedDict

from kibitz import builds
from kibitz.errors import BadEvaluation, RunFailed
from kibitz.lab.job import Job

LONGEST_TEXT = 300
HOPELESS_AFTER = 8
"""A run is given up if so many matches at its start are all stalemates."""


class _Broken(TypedDict):
    """How many matches broke alike, and how to see the first."""

    count: int
    seed: int
    match: int
    command: str


class Crash(_Broken):
    """Matches that raised one kind of error in one place. ``error`` is the first one's."""

    error: str


class Stalemates(_Broken):
    """Matches that never ended, and the moves made in them all."""

    moves: int


@dataclass
class BrokenMatches:
    """Note and add them in the order of their matches. The commonest crash comes first."""

    crashes: list[Crash] = field(default_factory=list)
    stalemates: Stalemates | None = None

    def note_crash(self, job: Job, number: int, error: Exception) -> None:
        """Count it. A bad ``evaluate`` misleads the bots in every match, so that ends the run."""
        builds.doubt()
        one = _one(job, number)
        if isinstance(error, BadEvaluation):
            raise RunFailed(f"{error} See one with: {one['command']}") from None
        self.add(BrokenMatches([{"error": crash_line(error), **one}]))

    def note_stalemate(self, job: Job, number: int, moves: int) -> None:
        """Count it."""
        self.add(BrokenMatches([], {**_one(job, number), "moves": moves}))

    def add(self, later: "BrokenMatches") -> None:
        """Add those of later matches."""
        add_crashes(self.crashes, later.crashes)
        self.crashes.sort(key=lambda crash: (-crash["count"], _place(crash)))
        if self.stalemates and later.stalemates:
            self.stalemates["count"] += later.stalemates["count"]
            self.stalemates["moves"] += later.stalemates["moves"]
        self.stalemates = self.stalemates or later.stalemates

    def is_hopeless(self, done: int, after: int = HOPELESS_AFTER) -> bool:
        """Whether just ``after`` matches are done, and all were stalemates."""
        return self.stalemates is not None and done == after == self.stalemates["count"]


def add_crashes(crashes: list[Crash], later: list[Crash]) -> None:
    """Those of one kind and place become one, so that there are only ever a few."""
    known = {_place(crash): crash for crash in crashes}
    for crash in later:
        if alike := known.get(_place(crash)):
            alike["count"] += crash["count"]
        else:
            crashes.append(crash)


def crash_line(error: Exception) -> str:
    """Its kind, its place and its text."""
    where = traceback.extract_tb(error.__traceback__)[-1]
    place = f"{type(error).__name__} in {Path(where.filename).name}, line {where.lineno}"
    text = " ".join(str(error).split()).removesuffix(".")
    text = text if len(text) <= LONGEST_TEXT else f"{text[:LONGEST_TEXT]}…"
    return f"{place}: {text}" if text else place


def _place(crash: Crash) -> str:
    return crash["error"].partition(": ")[0]


def _one(job: Job, match: int) -> _Broken:
    return _Broken(count=1, seed=job.seed, match=match, command=job.command(f"--match={match}"))
