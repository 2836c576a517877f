"""Paper, and what has been placed on it."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from kibitz.engine import InputError
from kibitz.paper import Area, Mark

MOST_PAGES = 2_000


@dataclass(frozen=True)
class Paper:
    """A size of paper, upright, in millimetres."""

    name: str
    width: float
    height: float


PAPERS = {"a4": Paper("A4", 210, 297), "letter": Paper("Letter", 215.9, 279.4)}


@dataclass(frozen=True)
class Placed:
    """Marks whose origin is at ``x`` and ``y``. They show only through the ``window``, if any."""

    marks: Sequence[Mark]
    x: float = 0
    y: float = 0
    window: Area | None = None


@dataclass
class Page:
    """One side of a sheet. The ``caption`` goes at its foot."""

    caption: str
    contents: list[Placed] = field(default_factory=list)
    foot: float = 9.5
    """How far from the bottom edge the caption begins."""


def check_length(pages: int) -> None:
    """Refuse a pack that would take a ream."""
    if pages > MOST_PAGES:
        problem = f"This would take over {MOST_PAGES:,} pages. Give the pack fewer rows or copies."
        raise InputError("too_large", problem)
