"""What a search found: as data, as a diff, and as a new pack."""

import difflib
from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import count
from pathlib import Path
from typing import NotRequired, TypedDict

from kibitz.engine.packs import PackFiles
from kibitz.lab.skill import Skills, are_poor
from kibitz.lab.tune.goals import GoalFigure, verdict
from kibitz.lab.tune.knobs import Knob
from kibitz.lab.tune.trials import Trial
from kibitz.library.saving import save_files
from kibitz.packs.csv_text import squashed
from kibitz.packs.files import ORIGIN, UNREADABLE
from kibitz.packs.names import TABLES
from kibitz.packs.pictures import ART, picture_files
from kibitz.packs.settings import SHEET

DIFF = "changes.diff"
MET = ("met", "probably met")
MARKS = {BOM_UTF8: "utf-8", BOM_UTF16_LE: "utf-16-le", BOM_UTF16_BE: "utf-16-be"}

Change = TypedDict("Change", {"name": str, "from": float, "to": float})


class Estimate(TypedDict):
    """A figure, and its 95% interval."""

    value: float
    ci: list[float]


class GoalSummary(TypedDict):
    """A goal's verdicts, and by name its figures, which also have a ``before`` and an ``after``."""

    name: str
    share: bool
    range: list[float]
    before: str
    after: str
    figures: dict[str, dict[str, Estimate | None]]
    under_random_play: NotRequired[str]
    """The verdict after, if it is another there."""


class Confirmation(TypedDict):
    """The fresh matches that the figures come from."""

    games: int
    seed: int
    command: str


class TuningSummary(TypedDict):
    """What ``kibitz tune --json`` prints."""

    game: str
    bots: list[str]
    seed: int
    trials: int
    bad_trials: int
    matches: int
    changes: list[Change]
    diff: str
    pack: str | None
    goals: list[GoalSummary]
    met: bool
    skill: Skills
    at_range_end: NotRequired[list[str]]
    first_bad_trial: NotRequired[str]
    crashes: NotRequired[dict[str, int]]
    stalemates: NotRequired[int]
    stopped: NotRequired[bool]
    confirmation: NotRequired[Confirmation]


@dataclass(frozen=True)
class Tuning:
    """Unless it is ``confirmed``, the figures are the search's own, and so they flatter."""

    knobs: list[Knob]
    before: Trial
    after: Trial
    confirmed: bool
    trials: int
    rejected: list[str]
    matches: int
    seed: int
    skill: Skills
    careless: list[GoalFigure]
    """The tuned pack's figures under random play."""

    @property
    def files(self) -> PackFiles:
        """The tuned pack."""
        return self.after.run.job.open().pack_files

    def changes(self) -> list[Change]:
        """Each number that changed."""
        return [
            {
                "name": knob.name,
                "from": _plain(knob.levels[knob.original]),
                "to": _plain(knob.levels[to]),
            }
            for knob, to in zip(self.knobs, self.after.setting, strict=True)
            if to != knob.original
        ]

    def diff(self) -> str:
        """The changed lines, as a unified diff."""
        lines: list[str] = []
        for name, text in self.before.run.job.open().pack_files.items():
            old, new = (each.removesuffix("\n").split("\n") for each in (text, self.files[name]))
            lines += difflib.unified_diff(old, new, f"a/{name}", f"b/{name}", n=1, lineterm="")
        return "".join(f"{line}\n" for line in lines)

    def write(self, source: Path, wanted: Path) -> Path:
        """Copy the files of the ``source`` pack, tuned, to a new folder, and say which that is."""
        beside = source.glob("[!.]*") if source.is_dir() else ()
        paths = {path.name.lower(): path for path in beside if path.is_file()}
        played = {
            n: t
            for n, t in self.files.items()
            if n not in (ORIGIN, ART) and not t.startswith(UNREADABLE)
        }
        files = {
            path.name: path.read_bytes()
            for name, path in paths.items()
            if name not in played and name != DIFF and not _holds_settings(name)
        }
        for name, text in played.items():  # as played, even if the source has changed since
            like = paths[name].read_bytes() if name in paths else b""
            files[paths[name].name if name in paths else name] = _saved(text, like)
        folder = free_name(wanted)
        files |= picture_files(self.before.run.job.open().pack_files)
        save_files(folder, [*files.items(), (DIFF, self.diff().encode())])
        return folder

    def summary(self, folder: Path | None = None) -> TuningSummary:
        """All that was found, once the pack is in this folder."""
        run = self.after.run
        job = run.job if folder is None else replace(run.job, pack_name=str(folder))
        names = dict.fromkeys(figure.goal for figure in self.after.figures)
        summary: TuningSummary = {
            "game": job.game,
            "bots": list(job.bots),
            "seed": self.seed,
            "trials": self.trials,
            "bad_trials": len(self.rejected),
            "matches": self.matches,
            "changes": self.changes(),
            "diff": self.diff(),
            "pack": None if folder is None else str(folder),
            "goals": [self._goal(name) for name in names],
            "met": self._verdict(self.after.figures) in MET,
            "skill": self.skill,
        }
        if ends := self._at_range_end():
            summary["at_range_end"] = ends
        if self.rejected:
            summary["first_bad_trial"] = self.rejected[0]
        if crashes := run.summary.get("crashes"):
            summary["crashes"] = {each["error"]: each["count"] for each in crashes}
        if stalemates := run.summary.get("stalemates"):
            summary["stalemates"] = stalemates["count"]
        if not self.confirmed:
            return {**summary, "stopped": True}
        command = job.command(f"--games={job.games}")
        summary["confirmation"] = Confirmation(games=job.games, seed=job.seed, command=command)
        return summary

    def _at_range_end(self) -> list[str]:
        """The numbers that were changed as far as they might be."""
        return [
            knob.name
            for knob, to in zip(self.knobs, self.after.setting, strict=True)
            if to != knob.original and to in (0, len(knob.levels) - 1)
        ]

    def _goal(self, goal: str) -> GoalSummary:
        before = {each.name: each for each in self.before.figures if each.goal == goal}
        after = [each for each in self.after.figures if each.goal == goal]
        summary: GoalSummary = {
            "name": goal,
            "share": after[0].share,
            "range": [after[0].low, after[0].high],
            "before": self._verdict(list(before.values())),
            "after": self._verdict(after),
            "figures": {
                each.name: {"before": _estimate(before.get(each.name)), "after": _estimate(each)}
                for each in after
            },
        }
        careless = verdict([each for each in self.careless if each.goal == goal])
        if self.careless and {careless, summary["after"]} in ({"missed", each} for each in MET):
            summary["under_random_play"] = careless
        return summary

    def _verdict(self, figures: list[GoalFigure]) -> str:
        if not self.confirmed:
            return "unconfirmed"
        return "unproven" if are_poor(self.skill) else verdict(figures)


def next_try(tuning: TuningSummary) -> str:
    """What a designer can do about a goal that was missed, if one was."""
    if not any(goal["after"].endswith("missed") for goal in tuning["goals"]):
        return ""
    if ends := tuning.get("at_range_end"):
        return f"Try a wider range for what reached the end of its own: {', '.join(ends)}."
    return "Try wider ranges, other numbers, or more trials."


def free_name(wanted: Path) -> Path:
    """That path if nothing has it, and otherwise the first of NAME-2, NAME-3… that is free."""
    names = (wanted.with_name(f"{wanted.name}-{n}") if n > 1 else wanted for n in count(1))
    return next(path for path in names if not (path.exists() or path.is_symlink()))


def _holds_settings(name: str) -> bool:
    """Whether it is a table in place of pack.toml, under any spreadsheet's name for it."""
    return squashed(SHEET) in squashed(name) and name.endswith(TABLES)


def _saved(text: str, like: bytes) -> bytes:
    """The text, with that file's line endings and form of Unicode. A code page becomes UTF-8."""
    mark = next((mark for mark in MARKS if like.startswith(mark)), b"")
    encoding = MARKS.get(mark, "utf-8")
    try:
        like.decode(encoding)
    except UnicodeDecodeError:
        mark, encoding = BOM_UTF8, "utf-8"  # the mark is for Excel
    old = like.decode(encoding, "replace")
    ending = next((ending for ending in ("\r\n", "\r") if ending in old), "\n")
    return mark + text.replace("\n", ending).encode(encoding)


def _plain(number: Decimal) -> float:
    return float(number) if number % 1 else int(number)


def _estimate(figure: GoalFigure | None) -> Estimate | None:
    return None if figure is None else {"value": figure.value, "ci": list(figure.ci)}
