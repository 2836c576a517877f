"""A worker's share of a run: some matches, counted."""

import traceback
from dataclasses import dataclass, field
from pathlib import Path

from kibitz.lab.job import Job
from kibitz.lab.matches import Outcome, Room, rotation
from kibitz.lab.observer import observer_of
from kibitz.lab.tally import LEAST, Tally, Totals, add, count

MatchRow = dict[str, object]


@dataclass(frozen=True)
class Batch:
    """Totals, and a row for each match if those were asked for."""

    totals: Totals
    rows: list[MatchRow] = field(default_factory=list)


def play_batch(job: Job, observed: bool, with_rows: bool, first: int, end: int) -> Batch:
    """Play the matches numbered from ``first`` up to ``end``. One that crashes is only noted."""
    game, bots = job.open(), list(job.bots)
    room, tally, batch = Room(game, bots, job.seed), Tally(len(bots)), Batch({})
    observer = observer_of(game, len(bots)) if observed else None
    for number in range(first, end):
        try:
            outcome = room.play(number, observer)
        except Exception as error:  # noqa: BLE001 - a designer's rules may raise anything
            note_crash(batch.totals, number, error)
            continue
        tally.count(outcome)
        if observer is not None:
            observer.end(outcome)
        if with_rows:
            batch.rows.append(_row(job, bots, outcome))
    add(batch.totals, tally.totals(bots))
    add(batch.totals, {} if observer is None else observer.totals)
    return batch


def crash_name(error: Exception) -> str:
    """Crashes are told apart by their kind and place, so that there are only ever a few."""
    where = traceback.extract_tb(error.__traceback__)[-1]
    return f"{type(error).__name__} in {Path(where.filename).name}, line {where.lineno}"


def note_crash(totals: Totals, number: int, error: Exception) -> None:
    """Count it, and keep the first match of its kind."""
    name = crash_name(error)
    count(totals, "crashes", name)
    count(totals, f"{LEAST}crash", name, number)


def _row(job: Job, bots: list[str], outcome: Outcome) -> MatchRow:
    row: MatchRow = {"match": outcome.number, "seed": job.seed}
    row |= {"ending": outcome.result.ending, "moves": outcome.moves}
    for place in range(len(bots)):
        seat = outcome.first_player + place
        row[f"bot_{seat}"] = bots[rotation(place, outcome.number, len(bots))]
        if faction := outcome.faction(place):
            row[f"faction_{seat}"] = faction
        row[f"payoff_{seat}"] = outcome.payoff(place)
    for name, value in outcome.metrics.items():
        row[f"metric_{name}" if name in row else name] = int(value)
    return row
