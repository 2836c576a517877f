"""A simulated match played again, with its events in words and its generic table."""

import json
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypedDict

from kibitz.engine import COMPUTER, SPECTATOR, Log, State
from kibitz.engine.presenting.panels import as_data
from kibitz.lab.broken_matches import crash_line
from kibitz.lab.job import Job
from kibitz.lab.matches import MatchRunner
from kibitz.lab.observer import Observer
from kibitz.lab.tally import CHIPS
from kibitz.library.messages import Messages

MOST_FRAMES = 200


class Frame(TypedDict):
    """The table after a move, and the events since the last frame."""

    move: int
    lines: list[str]
    panels: list[int]
    """Places in the replay's ``panels``."""


class Replay(TypedDict):
    """A match in at most 200 frames, evenly spaced, as ``replay.js`` draws them."""

    title: str
    match: int
    moves: int
    ending: str
    roster: list[str]
    panels: list[object]
    """Each just once, as most last for many frames."""
    frames: list[Frame]


def _narrate(job: Job, number: int, listener: Callable[[State[Any], list[str]], object]) -> str:
    """Play the match, and say how it ended. At each move, the listener gets what a spectator heard.

    It is observed as for a report, so that it meets the same crashes.
    """
    game, log = job.open(), Log()
    messages, observer = Messages(game), Observer(game, len(job.bots), log)

    def catch_up(state: State[Any]) -> None:
        heard = [messages.event(event) for event in log.events if event.reaches(SPECTATOR)]
        log.events.clear()
        listener(state, heard)

    observer.before_move = catch_up
    outcome = MatchRunner(game, list(job.bots), job.seed, None, job.expert).play(number, observer)
    catch_up(outcome.state)
    winners = [
        "the computer" if outcome.state.roster[seat] == COMPUTER else messages.seat(seat)
        for seat in outcome.result.winners
    ]
    if outcome.stalemate:
        return f"After {outcome.moves:,} moves there is no end in sight: a stalemate."
    ending = outcome.result.ending.replace("_", " ")
    told, unit = f"After {outcome.moves:,} moves: {ending}.", outcome.result.unit
    if unit != CHIPS:
        is_tie = len(winners) > 1 and not game.cooperative
        told += f" {'Shared' if is_tie else 'Won'} by {', '.join(winners) or 'nobody'}."
    if unit and (scores := outcome.result.scores):
        each = [f"{messages.seat(seat)} {scores[seat]:,g}" for seat in outcome.state.players()]
        told += f" {unit.capitalize()}: {', '.join(each)}."
    return told


def tell(job: Job, number: int, say: Callable[[str], object]) -> None:
    """Say each event of a match as it happens. A crash is raised as it is."""
    say(_narrate(job, number, lambda _, lines: [say(line) for line in lines]))


def replay(job: Job, number: int, title: str) -> Replay:
    """Play the match again, for a report. One that crashes is shown up to there."""
    presenter, rosters, crash = job.open().presenter(), list[tuple[str, ...]](), None
    try:
        _narrate(job, number, lambda state, _: rosters.append(state.roster))
    except Exception as error:  # noqa: BLE001 - a designer's rules may raise anything
        crash = error
    if crash and not rosters:
        raise crash
    moves = len(rosters) - 1
    stride = -(-moves // (MOST_FRAMES - 1)) or 1
    frames: list[Frame] = []
    places: dict[str, int] = {}
    unshown: list[str] = []
    made = iter(range(moves + 1))

    def listen(state: State[Any], lines: list[str]) -> None:
        unshown.extend(lines)
        move = next(made)
        if move % stride == 0 or move == moves:
            drawn = [json.dumps(as_data(each)) for each in presenter.panels(state, SPECTATOR)]
            panels = [places.setdefault(each, len(places)) for each in drawn]
            frames.append({"move": move, "lines": unshown.copy(), "panels": panels})
            unshown.clear()

    ending = f"After {moves:,} moves the rules crash: {crash_line(crash)}." if crash else ""
    with suppress(*[type(crash)] if crash else []):
        ending = _narrate(job, number, listen)
    return Replay(
        title=title,
        match=number,
        moves=moves,
        ending=ending,
        roster=list(rosters[-1]),
        panels=[json.loads(each) for each in places],
        frames=frames,
    )
