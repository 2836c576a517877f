"""What trial matches have shown of a game."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Outline:
    """What a ``Reader`` and a ``Judge`` must know."""

    seats: int
    """All of the roster."""
    lengths: dict[str, int]
    """Of the state's lists, when a match is set up."""
    unread: list[str]
    """Fields that were found to change nothing."""
    piles: dict[str, list[int]]
    """Lists to which each move adds a small number: the least, the most, and the most of one."""
    usual_lead: float
    """The lead in points that counts as 0.73; or 0, if there are no points."""
    moves: float
    """In a usual match of random play."""
    streak: float = 1.0
    """How many moves in a row a player usually makes there."""
