"""Who may change a table's pace. Everybody is told of each change."""

import time
from collections.abc import Callable
from dataclasses import replace

from kibitz.engine import SPECTATOR, IllegalAction
from kibitz.errors import Forbidden, Unauthorised
from kibitz.tables import pace, seating
from kibitz.tables.live import LiveTable
from kibitz.tables.store import Store
from kibitz.tables.table import Change, Table, TurnSeconds

PATIENCE_MINUTES = 15
"""With no clock, any player may go on without somebody who has been waited on for this long."""


class PaceControls:
    """Of one seat's holder, or of the host. The host and a referee are *in charge*."""

    def __init__(self, store: Store, live: LiveTable, token: seating.Credential | None) -> None:
        self._store = store
        self._live = live
        self._token = token

    async def set_turn(self, seconds: TurnSeconds) -> None:
        """For those in charge."""

        def step(table: Table, caller: int) -> Change | None:
            if not _is_in_charge(table, caller):
                raise Forbidden("host_only")
            return pace.set_turn(table, seconds, time.time())

        await self._change(step)

    async def pause(self) -> None:
        """For anybody."""
        await self._change(lambda table, caller: pace.pause(table, time.time(), **_who(caller)))

    async def resume(self) -> None:
        """For anybody."""
        await self._change(lambda table, caller: pace.resume(table, time.time(), **_who(caller)))

    async def give_time(self, seat: int, seconds: float | None, request_id: str | None) -> None:
        """To anybody but oneself, once for each id."""

        async def step(table: Table) -> Change | None:
            caller = self._caller(table)
            sent_as = request_id and seating.sent_as(caller, request_id)
            if sent_as and await self._store.has_note(table.id, sent_as):
                return None
            if caller == seat:
                raise Forbidden("own_clock")
            change = pace.give_time(table, seat, seconds, time.time())
            return replace(change, note=change.note and replace(change.note, sent_as=sent_as))

        await self._live.change(step)

    async def go_on_without(self, seat: int) -> None:
        """For the seat itself and those in charge; once it has gone quiet, for any player."""

        async def step(table: Table) -> Change | None:
            caller = self._caller(table)
            if not (caller == seat or _is_in_charge(table, caller) or await self._is_quiet(seat)):
                raise Forbidden("not_quiet_yet", count=PATIENCE_MINUTES)
            return pace.go_on_without(table, seat, time.time())

        await self._live.change(step)

    async def take_back(self, seat: int) -> None:
        """For the seat itself, and those in charge."""

        def step(table: Table, caller: int) -> Change | None:
            if not (caller == seat or _is_in_charge(table, caller)):
                raise Forbidden("host_only")
            return pace.take_back(table, seat, time.time())

        await self._change(step)

    async def _is_quiet(self, seat: int) -> bool:
        table = self._live.table
        if table.turn_seconds is not None or seat not in table.state.acting():
            return any(each.quiet for each in table.seats[seat : seat + 1])
        asked = table.asked[seat] if table.asked else table.seq
        [entry] = await self._live.entries(asked, asked)
        return time.time() - entry.at >= 60 * PATIENCE_MINUTES

    async def _change(self, step: Callable[[Table, int], Change | None]) -> None:
        await self._live.change(lambda table: step(table, self._caller(table)))

    def _caller(self, table: Table) -> int:
        """A seat, or for the host ``SPECTATOR``."""
        if self._token is None:
            raise Unauthorised("no_token")
        caller = seating.viewer_of(table, self._token)
        if table.state.result is not None:
            raise IllegalAction("match_over")
        if caller != SPECTATOR and table.seats[caller].left_at is not None:
            raise Forbidden("has_left")
        return caller


def _is_in_charge(table: Table, caller: int) -> bool:
    return caller == SPECTATOR or table.state.is_referee(caller)


def _who(caller: int) -> dict[str, int]:
    return {} if caller == SPECTATOR else {"seat": caller}
