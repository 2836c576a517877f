"""Whose clock runs, and until when."""

from dataclasses import replace
from typing import Any

from kibitz.engine import State
from kibitz.tables.table import HUMAN, Clock, Table


def has_own_rule(state: State[Any]) -> bool:
    """Whether the game says what happens when time is up. If not, a bot plays that turn."""
    kinds = type(state).__mro__
    overridden = any("time_out" in vars(each) for each in kinds[: kinds.index(State)])
    return overridden or state.game.turn_seconds() is not None


def turn_goes_on(before: State[Any], after: State[Any], seat: int, mover: int) -> bool:
    """In a game with no ``clock_key``, a turn ends with a move that asks somebody else."""
    if (key := after.clock_key(seat)) is not None:
        return key == before.clock_key(seat) and seat in after.acting()
    if seat not in after.acting() or before.situation(seat) != after.situation(seat):
        return False
    return seat != mover or set(after.acting()) <= set(before.acting())


def set_clocks(table: Table, now: float, afresh: int | None = None) -> Table:
    """Give each person who is waited on a deadline. It stands while their turn is the same.

    ``afresh`` is a seat whose turn is a new one, unless the game's ``clock_key`` says otherwise.
    """
    seconds = table.turn_seconds
    if seconds is None or table.waiting or table.is_deserted:
        return table.but(clocks=[]) if table.clocks else table
    running = {clock.seat: clock for clock in table.clocks}
    clocks = []
    for seat in table.state.acting():
        if table.controller_of(seat) == HUMAN and not table.state.is_referee(seat):
            key, clock = table.state.clock_key(seat), running.get(seat)
            if clock is None or clock.key != key or (key is None and seat == afresh):
                clock = Clock(seat, (table.pace.paused_at or now) + seconds, key)
            clocks.append(clock)
    return table.but(clocks=clocks)


def after_move(before: Table, after: Table, mover: int, now: float) -> Table:
    """The clocks once the state has changed. A bot that stood in for one turn may be done."""
    has_stand_in = False
    for number, seat in enumerate(after.seats):
        has_stand_in |= seat.stand_in is not None
        if seat.stand_in == "turn" and not turn_goes_on(before.state, after.state, number, mover):
            seats = [
                *after.seats[:number],
                replace(seat, stand_in=None),
                *after.seats[number + 1 :],
            ]
            after = after.but(seats=seats)
    if after.turn_seconds is None and not has_stand_in:
        return after
    goes_on = not has_own_rule(after.state) and turn_goes_on(
        before.state, after.state, mover, mover
    )
    return set_clocks(after, now, None if goes_on else mover)


def taken_back(table: Table, clock: Clock, since: float) -> Clock:
    """A clock has the time that it had left, unless it ran on: taking back must not buy time."""
    deadline = clock.deadline + (0 if table.pace.paused_at else since)
    for running in table.clocks:
        if (running.seat, running.key) == (clock.seat, clock.key):
            deadline = min(running.deadline, deadline)
    return replace(clock, deadline=deadline)
