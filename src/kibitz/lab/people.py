"""Matches that people have played, counted as a simulation's are."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from kibitz.engine import Refusal, State
from kibitz.engine.questions import ActionReader
from kibitz.lab.broken_matches import BrokenMatches
from kibitz.lab.job import Job
from kibitz.lab.matches import Outcome
from kibitz.lab.observer import Observer
from kibitz.lab.simulate import Run, summed_up
from kibitz.lab.tally import Tally

PEOPLE = "people"
"""In place of a bot's name."""


@dataclass(frozen=True)
class PlayedMatch:
    """``moves`` gives the state before each action, with its seat. ``players`` are by seat."""

    end: State[Any]
    players: list[str]
    moves: Iterator[tuple[State[Any], int, dict[str, object]]]


@dataclass(frozen=True)
class Rating:
    """What a player thought of a match, from 1 to 5."""

    stars: int
    remark: str
    won: bool


@dataclass(frozen=True)
class PeoplesPlay:
    """The ``run`` is of the commonest options and number of players. ``others`` tells the rest."""

    run: Run
    with_bots: int
    ratings: list[Rating] = field(default_factory=list)
    others: list[str] = field(default_factory=list)


def counted(job: Job, matches: Iterable[PlayedMatch]) -> tuple[Run, int]:
    """As a run of the job; and how many of them had a bot in a player's seat."""
    game, tally, with_bots = job.open(), Tally(), 0
    observer = Observer(game, len(job.bots))
    for number, match in enumerate(matches):
        seats, moves = match.end.players(), 0
        people = {seat for seat in seats if match.players[seat] == PEOPLE}
        observer.begin(match.end)
        for state, seat, action in match.moves:
            moves += 1
            with suppress(Refusal):  # as for an action that only people are offered
                if seat in people:
                    observer.choose(state, seat, ActionReader(action))
        outcome = Outcome(number, match.end, moves, seats[0], [match.players[s] for s in seats])
        tally.count(outcome)
        observer.end(outcome)
        with_bots += len(people) < len(seats)
    return summed_up(job, tally, observer.seen, BrokenMatches(), tally.games, 0), with_bots
