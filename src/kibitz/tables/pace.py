"""A table's pace: its time a turn, pauses, gifts of time, and going on without somebody."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from kibitz.engine import PLAYER, IllegalAction, InputError, MalformedAction
from kibitz.errors import NotFound
from kibitz.schema import validated
from kibitz.tables import steps
from kibitz.tables.clocks import has_own_rule, set_clocks
from kibitz.tables.seating import add_note
from kibitz.tables.table import HUMAN, Change, Clock, Pace, Table, TurnSeconds

SHORTEST_TURN = 1
LONGEST_TURN = 365 * 24 * 3600
GAMES_OWN_OPTION = "turn_seconds"


def check_turn(seconds: TurnSeconds | None) -> None:
    """Refuse a clock that nobody could play by."""
    if isinstance(seconds, int | float) and not SHORTEST_TURN <= seconds <= LONGEST_TURN:
        raise MalformedAction("bad_clock")


def settings_in_force(table: Table) -> dict[str, Any]:
    """The game's options, with the table's clock in place of any that they name."""
    game, seconds = table.game, table.pace.seconds
    if seconds is not None and GAMES_OWN_OPTION in game.settings:
        for value in (seconds, None):
            with suppress(InputError):
                settings = game.settings | {GAMES_OWN_OPTION: value}
                validated(game.options_type, settings, "bad_options", "option")
                return settings
    return game.settings


def time_out(table: Table, now: float) -> Change | None:
    """Deal with the first seat whose time is up. If nobody is left then, the table waits."""
    late = next((clock.seat for clock in table.clocks if clock.deadline <= now), None)
    if late is None or table.pace.paused_at:
        return None
    table = _gone_quiet(table.but(clocks=[c for c in table.clocks if c.seat != late]), late)
    if has_own_rule(table.state):
        change = steps.time_out(table, late, now)
        if not table.is_deserted:
            return change
        if change.table.state.result is None:
            return replace(add_note(change.table, "deserted", now), entries=change.entries)
    elif not table.is_deserted:
        covered = steps.with_seat(table, late, replace(table.seats[late], stand_in="turn"), now)
        return add_note(covered, "turn_missed", now, seat=late)
    return add_note(set_clocks(table, now), "deserted", now)


def _gone_quiet(table: Table, seat: int) -> Table:
    """A referee has no clock, so is taken to have gone with the last of the players."""
    seats = [replace(each, quiet=each.quiet or n == seat) for n, each in enumerate(table.seats)]
    players = [seats[number] for number in table.state.players()]
    if all(each.quiet for each in players if each.is_a_persons):
        seats = [replace(each, quiet=each.is_a_persons) for each in seats]
    return table.but(seats=seats)


def set_turn(table: Table, seconds: TurnSeconds, now: float) -> Change | None:
    """Another time a turn, with which the clocks start afresh."""
    check_turn(seconds)
    changed = table.but(pace=replace(table.pace, seconds=seconds))
    if changed.turn_seconds == table.turn_seconds:
        return None
    if changed.turn_seconds is None:
        return add_note(_with_clocks(changed.but(pace=Pace(seconds)), [], now), "no_clock", now)
    return add_note(_with_clocks(changed, [], now), "new_pace", now, seconds=round(float(seconds)))


def pause(table: Table, now: float, **who: int) -> Change | None:
    """Stop the clocks. People may still move."""
    if table.turn_seconds is None:
        raise IllegalAction("no_clock")
    if table.pace.paused_at:
        return None
    paused = table.but(pace=replace(table.pace, paused_at=now))
    return add_note(_with_clocks(paused, table.clocks, now), _by("paused", who), now, **who)


def resume(table: Table, now: float, **who: int) -> Change | None:
    """End a pause, or the wait of a table that everybody had left."""
    if not (table.pace.paused_at or table.is_deserted):
        return None
    stood = now - (table.pace.paused_at or now)
    clocks = [replace(clock, deadline=clock.deadline + stood) for clock in table.clocks]
    table = table.but(pace=replace(table.pace, paused_at=None), clocks=clocks)
    invited = [number for number, seat in enumerate(table.seats) if not seat.stand_in]
    for seat in who.values() or (invited if table.is_deserted else ()):
        table = steps.come_back(table, seat, now)
    return add_note(_with_clocks(table, table.clocks, now), _by("resumed", who), now, **who)


def give_time(table: Table, seat: int, seconds: float | None, now: float) -> Change:
    """Add to a running clock: by default, the time of one more turn."""
    check_turn(seconds)
    if not any(clock.seat == seat for clock in table.clocks):
        raise IllegalAction("no_clock_running")
    more = seconds or table.turn_seconds or 0
    clocks = [replace(c, deadline=c.deadline + more * (c.seat == seat)) for c in table.clocks]
    given = _with_clocks(table, clocks, now)
    return add_note(given, "time_given", now, seat=seat, seconds=round(more))


def go_on_without(table: Table, seat: int, now: float) -> Change | None:
    """A bot plays the seat, which stays its holder's."""
    _check_is_a_players(table, seat)
    if table.seats[seat].stand_in == "away":
        return None
    away = replace(table.seats[seat], stand_in="away", quiet=True, arrived=True)
    return add_note(steps.with_seat(table, seat, away, now), "away", now, seat=seat)


def take_back(table: Table, seat: int, now: float) -> Change | None:
    """The seat's holder plays it again."""
    _check_is_a_players(table, seat)
    if not table.seats[seat].stand_in:
        return None
    return add_note(steps.come_back(table, seat, now), "back", now, seat=seat)


def _check_is_a_players(table: Table, seat: int) -> None:
    """Refuse a referee's seat, a bot's, and one that is not there."""
    if not 0 <= seat < len(table.seats):
        raise NotFound("no_such_seat")
    if table.state.roster[seat] != PLAYER or table.seats[seat].controller != HUMAN:
        raise IllegalAction("not_a_persons_seat")


def _with_clocks(table: Table, clocks: list[Clock], now: float) -> Table:
    """No player may take back a move from before, as that would bring back its clocks."""
    return set_clocks(table.but(clocks=clocks, undo_seat=None, undo_count=0), now)


def _by(key: str, who: dict[str, int]) -> str:
    return key if who else f"{key}_by_host"
