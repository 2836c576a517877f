"""Tactics and Mentor with no heuristic. Theirs is a named strategy, which the expert never uses."""

from pathlib import Path
from typing import Any

from kibitz.engine import Heuristic
from kibitz.library import find_game

_TACTICS: Any = find_game("tactics")
_MENTOR: Any = find_game("mentor")


class _Bare:
    original: Any

    def heuristic(self) -> Heuristic[Any]:
        return Heuristic()

    def strategies(self) -> dict[str, Heuristic[Any]]:
        return {"hand_written": self.original.heuristic(self)}

    @classmethod
    def folder(cls) -> Path:
        return Path(cls.original.folder())


class Tactics(_Bare, _TACTICS):  # type: ignore[misc]
    """FGA Tactics."""

    id, original = "bare_tactics", _TACTICS


class Mentor(_Bare, _MENTOR):  # type: ignore[misc]
    """Enlightening Mentor."""

    id, original = "bare_mentor", _MENTOR
