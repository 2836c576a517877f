"""What else somebody can do whom a transport vouches for, and who therefore needs no invite."""

import time
from collections.abc import Mapping
from dataclasses import replace

from kibitz.engine import GM
from kibitz.errors import Forbidden
from kibitz.library import open_game
from kibitz.tables import seating, steps
from kibitz.tables.hall import Hall
from kibitz.tables.live import LiveTable
from kibitz.tables.seating import Vouched
from kibitz.tables.table import HUMAN, Change, Seat, Table
from kibitz.tables.visit import Visit


def fresh_table(
    game_id: str, referee: Vouched | None = None, options: Mapping[str, object] | None = None
) -> Change:
    """A table with nobody at it but its referee, if it has one. Nobody holds its host's token."""
    game = open_game(game_id, {**open_game(game_id).hosting_options(), **(options or {})})
    seat = referee.new_seat() if referee else Seat(HUMAN, arrived=True)
    return steps.start(game, [seat], seating.digest(seating.new_token()), False, time.time())


class VouchedVisit(Visit):
    """A visit by an identity, which may hold no seat yet."""

    def __init__(self, hall: Hall, live: LiveTable, person: Vouched) -> None:
        super().__init__(hall, live, person)
        self._person = person

    async def take_seat(self) -> None:
        """Join as a player, unless they hold a seat."""

        def step(table: Table) -> Change | None:
            if seating.holder_of(table, self._person) is not None:
                return None
            return steps.join(table, self._person.new_seat(), time.time())

        await self._live.change(step)

    async def move_to_seat_of(self, token: str) -> None:
        """Hold the seat that the token does, and no other. If it has no name, it gets theirs."""
        identity = self._person.identity

        def step(table: Table) -> Change:
            seats = [replace(s, tokens=[t for t in s.tokens if t != identity]) for s in table.seats]
            number, own = seating.seat_of(table, token), self._person.new_seat()
            held = seats[number]
            moved = replace(held, name=held.name or own.name, tokens=[*held.tokens, identity])
            return Change(steps.with_seat(replace(table, seats=seats), number, moved, time.time()))

        await self._live.change(step)

    async def appoint_referee(self, heir: Vouched) -> None:
        """Give the referee's seat away. Anybody may, while nobody holds it."""

        def step(table: Table) -> Change | None:
            if seating.holder_of(table, heir) == GM:
                return None
            in_charge = self._person.trusted or seating.holder_of(table, self._person) == GM
            if not (in_charge or seating.lacks_referee(table)):
                raise Forbidden("referee_only")
            return Change(seating.hand_over(table, GM, heir.new_seat(), time.time()))

        await self._live.change(step)

    def with_party(self, start: Change) -> Change:
        """A new table's start, with the other players of this one and their characters."""
        before, now = self.table, time.time()
        commands, table, entries = before.game.commands(), start.table, [*start.entries]
        for old in before.state.players():
            held = before.seats[old]
            if commands is None or not held.is_a_persons or self._person.identity in held.tokens:
                continue
            change = steps.join(table, held, now)
            for action in commands.carried_over(before.state, old):
                entries += change.entries
                change = steps.act(change.table, len(change.table.seats) - 1, None, action, now)
            table = change.table
            entries += change.entries
        return Change(table, entries)
