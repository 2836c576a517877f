"""What somebody can do at a table, with the token that they hold. Every transport comes here."""

import asyncio
import secrets
import time
from collections.abc import AsyncGenerator, Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, TypeVar

from kibitz import jsons
from kibitz.engine import SPECTATOR, IllegalAction, Refusal
from kibitz.engine.packs import PackFiles
from kibitz.errors import NotFound, Unauthorised
from kibitz.library import open_game
from kibitz.storage.writer import ConflictError
from kibitz.tables import pace, ratings, seating, standing, steps, views
from kibitz.tables.batches import Batch, start_of_latest
from kibitz.tables.hall import Hall
from kibitz.tables.live import LiveTable, Step
from kibitz.tables.lookups import Lookups
from kibitz.tables.pace_controls import PaceControls
from kibitz.tables.rolls import Rolls
from kibitz.tables.table import Change, Entry, Note, Seat, Table, TurnSeconds
from kibitz.tables.views import Scene

MOST_BACKLOG = 500

T = TypeVar("T")
SeatStep = Callable[[Table, int, float], Change]


async def create_table(
    hall: Hall,
    game_id: str,
    controllers: Sequence[str],
    options: Mapping[str, object],
    names: Sequence[str | None] = (),
    wait_for_seats: bool = False,
    pack: PackFiles | None = None,
    advice: bool = True,
    turn_seconds: TurnSeconds | None = None,
) -> dict[str, Any]:
    """Set up a table, and return its id with the only copies of its tokens."""
    game = await asyncio.to_thread(open_game, game_id, options, pack)  # it may have a pack to read
    game.roster(len(controllers))
    pace.check_turn(turn_seconds if turn_seconds is not None else game.turn_seconds())
    named = dict(enumerate(names))
    made = [seating.new_seat(each, named.get(seat)) for seat, each in enumerate(controllers)]
    host = seating.new_token()
    join = seating.new_token() if game.late_join else None
    seats, rules = [seat for seat, _ in made], (join and seating.digest(join), advice, turn_seconds)
    live = await hall.add(
        steps.start(game, seats, seating.digest(host), wait_for_seats, time.time(), *rules)
    )
    tokens = [token and {"token": token} for _, token in made]
    return {"id": live.table.id, "host": host, "seats": tokens, "join": join}


class Visit:
    """The token is checked at every call, as it may have been replaced since the last."""

    def __init__(self, hall: Hall, live: LiveTable, token: seating.Credential | None) -> None:
        self._hall = hall
        self._live = live
        self._token = token
        self._known: tuple[list[Seat], int] | None = None
        """The seats as they were when the token was last found among them, and its number."""

    @property
    def table(self) -> Table:
        """The table as it stands, secrets and all. Never to be sent."""
        return self._live.table

    @property
    def seat(self) -> int:
        """The visitor's. Only somebody vouched for may have none, and is then a ``SPECTATOR``."""
        return seating.seat_if_any(self.table, self._token)

    @property
    def is_referee(self) -> bool:
        """Whether that seat is the referee's."""
        return self.table.state.is_referee(self.seat)

    # Looking

    async def refresh(self) -> None:
        """Take in what other processes have written."""
        await self._live.refresh()

    async def entries(self, first: int, last: int) -> list[Entry]:
        """A stretch of the log, secrets and all. Never to be sent."""
        return await self._live.entries(first, last)

    @property
    def lookups(self) -> Lookups:
        """What takes working out: choices, odds, advice and the past."""
        return Lookups(self._hall, self._live, self._token)

    def snapshot(self, scene: Scene | None = None) -> dict[str, Any]:
        """The table now."""
        return views.snapshot(self.table, self._viewer(), scene)

    async def updates(
        self, seq: int, note: int, scene: Scene | None
    ) -> AsyncGenerator[bytes, None]:
        """In JSON, the table now and at each change, with the entries and notes since the last."""
        seat = self._viewer()
        if self.table.waiting and seat != SPECTATOR and not self.table.seats[seat].arrived:
            await self._live.change(self._as_seat(lambda *who: Change(steps.arrive(*who))))
        with self._live.watching() as watch:
            while True:
                watch.reset()
                if self._live.gone:
                    raise NotFound("no_such_table")
                table, viewer = self.table, self._viewer()
                entries = await self._live.entries(
                    max(seq, table.seq - MOST_BACKLOG) + 1, table.seq
                )
                notes = []
                if note < table.notes:
                    first = max(note, table.notes - MOST_BACKLOG) + 1
                    notes = await self._hall.store.notes(table.id, first, table.notes)
                seq, note = table.seq, table.notes
                yield self._update(table, viewer, scene, entries, notes)
                await watch.changed

    def _update(
        self, table: Table, viewer: int, scene: Scene | None, log: list[Entry], notes: list[Note]
    ) -> bytes:
        own = views.own_part(table, viewer, scene)
        own["type"], own["now"] = "update", time.time()
        own["entries"] = [views.entry_to_push(entry, table.state, viewer) for entry in log]
        own["notes"] = list(map(views.note_seen, notes))
        return jsons.merged(self._live.common_json(table), jsons.dumps(own))

    # Playing

    @property
    def pace(self) -> PaceControls:
        """The clocks, and going on without somebody."""
        return PaceControls(self._hall.store, self._live, self._token)

    @property
    def rolls(self) -> Rolls:
        """Dice that are no part of the match."""
        return Rolls(self._hall.store, self._live, self._token)

    async def act(self, action_id: str, action: object, seen: int | None = None) -> int:
        """Take an action, once however often it is sent. Returns its place in the log.

        ``seen`` is the entry that its chooser had before them.
        """

        def step(table: Table) -> Change:
            seat = self._known_seat(table, seating.seat_of)
            standing.check_not_stale(table, seat, seen)
            return steps.act(table, seat, action_id, action, time.time())

        return await self._once(action_id, step)

    async def act_together(
        self,
        action_id: str,
        work: Callable[[Batch], T],
        as_referee: bool,
        seen: int | None,
        remark: str | None,
    ) -> T | None:
        """Store the actions that ``work`` takes, with a remark. None if this id has been used.

        There may be many. It runs on a thread, so that other tables wait for at most one.
        """
        result: T | None = None

        async def step(table: Table) -> Change | None:
            nonlocal result
            result, seat, store = None, seating.seat_if_any(table, self._token), self._hall.store
            if await store.seq_of(table.id, seat, action_id) is not None:
                return None
            if remark and await store.has_note(table.id, seating.sent_as(seat, action_id)):
                return None
            batch = Batch(table, self._token, as_referee, action_id, seen)
            result = await asyncio.to_thread(work, batch)
            return batch.change(remark)

        await self.refresh()
        await self._live.change(step)
        return result

    async def undo_together(self, action_id: str, seen: int | None) -> int:
        """The referee takes back all of the latest batch. A player goes one action at a time."""
        first = await start_of_latest(self._hall.store, self.table) if self.is_referee else None
        return await self.undo(action_id, first, seen)

    async def undo(
        self, action_id: str | None, seq: int | None = None, seen: int | None = None
    ) -> int:
        """Take back the latest move; or, as the referee, go back to just before entry ``seq``."""

        async def step(table: Table) -> Change:
            seat = seating.seat_of(table, self._token)
            first = await standing.first_undone(self._hall.store, table, seat, seq, seen)
            [undone] = await self._live.entries(first, first)
            [(earlier, fields)] = await self._live.past(undone.parent, undone.parent)
            state = table.game.load(fields, earlier.state_version)
            return steps.undo(table, seat, action_id, undone, state, time.time(), seq is None)

        return await self._once(action_id or secrets.token_hex(), step)

    async def rating(self) -> ratings.OwnRating:
        """What the seat has said of the match."""
        seat = seating.seat_of(self.table, self._token)
        return await ratings.rating_of(self._hall.store, self.table, seat)

    async def rate(self, stars: int, remark: str) -> None:
        """Say that, after the end."""
        seat = seating.seat_of(self.table, self._token)
        await ratings.rate(self._hall.store, self.table, seat, stars, remark)

    async def resign(self) -> int:
        """Give up, once. Returns the place of that in the log."""
        earlier = None

        async def step(table: Table) -> Change | None:
            nonlocal earlier
            seat = seating.seat_of(table, self._token)
            earlier = await standing.resignation(self._hall.store, table, seat)
            return None if earlier else steps.resign(table, seat, time.time())

        table = await self._live.change(step)
        return earlier or table.seq

    async def reseed(self) -> int:
        """As the referee, reveal the seed and take a new one."""
        return (await self._live.change(self._as_seat(steps.reseed))).seq

    async def chat(self, text: str, action_id: str | None = None) -> None:
        """Say something to the table, once for each id."""

        async def step(table: Table) -> Change | None:
            seat, store = seating.seat_of(table, self._token), self._hall.store
            if action_id and await store.has_note(table.id, seating.sent_as(seat, action_id)):
                return None
            return seating.chat(table, seat, text, time.time(), action_id)

        await self._live.change(step)

    async def rematch(self) -> str:
        """The table for another match between the same people, at which their tokens work too."""

        async def step(table: Table) -> Change | None:
            seating.seat_of(table, self._token)
            if table.state.result is None:
                raise IllegalAction("match_not_over")
            if table.rematch:
                return None
            seats, waits = seating.rotated(table), table.waits_for_seats
            rules = (table.join_link, table.advice, table.pace.seconds)
            start = steps.start(table.game, seats, table.host, waits, time.time(), *rules)
            return Change(replace(table, rematch=(await self._hall.add(start)).table.id))

        return str((await self._live.change(step)).rematch)

    # Seats

    async def claim(self, name: str | None) -> str:
        """Take the seat for good. Returns the token that replaces all of its others."""
        token = seating.new_token()
        await self._rekey(lambda table, seat, now: seating.claim(table, seat, token, name, now))
        return token

    async def sit(self, name: str | None, secret: str) -> tuple[int, str]:
        """Claim or join, whichever the token is for. With the same secret, it happens once."""
        link = self._token
        if not isinstance(link, str):
            raise Unauthorised("no_token")
        token = seating.token_for(self.table, link, secret)

        def step(table: Table) -> Change | None:
            if seating.holder_of(table, token) is not None:
                return None
            if seating.digest(link) == table.join_link:
                return seating.join_by_link(table, token, name, time.time())
            return seating.claim(table, seating.seat_of(table, link), token, name, time.time())

        table = await self._live.change(step)
        await self._at_rematches(
            lambda later, seat, now: seating.claim(later, seat, token, name, now)
        )
        return seating.seat_of(table, token), token

    async def add_device(self) -> str:
        """One more token for the seat."""
        token = seating.new_token()
        await self._rekey(lambda table, seat, now: seating.add_device(table, seat, token, now))
        return token

    async def rename(self, name: str) -> None:
        """Change the seat's name."""
        await self._live.change(
            self._as_seat(lambda table, seat, now: seating.rename(table, seat, name, now))
        )

    async def reassign(self, seat: int, controller: str) -> str | None:
        """As the host, give a seat to a bot, or issue a new invite for it."""
        holder, token = seating.new_seat(controller)
        await self._as_host(lambda table, now: seating.reassign(table, seat, holder, now))
        return token

    async def add_seat(self, controller: str) -> tuple[int, str | None]:
        """As the host, seat a latecomer. Returns the seat and its invite."""
        holder, token = seating.new_seat(controller)
        table = await self._as_host(lambda table, now: steps.join(table, holder, now))
        return len(table.seats) - 1, token

    async def join(self, name: str | None) -> tuple[int, str | None]:
        """With the token of the link for joining, take a new seat. Returns it and its token."""
        token = seating.new_token()

        def step(table: Table) -> Change:
            seating.check_join_link(table, self._token)
            return seating.join_by_link(table, token, name, time.time())

        return len((await self._live.change(step)).seats) - 1, token

    async def renew_join_link(self) -> str:
        """As the host, make a new link for joining. The old one lapses."""
        token = seating.new_token()

        def step(table: Table, _now: float) -> Change:
            if not table.game.late_join:
                raise IllegalAction("table_full")
            return Change(replace(table, join_link=seating.digest(token)))

        await self._as_host(step)
        return token

    def _viewer(self) -> int:
        return self._known_seat(self.table, seating.viewer_of)

    def _known_seat(self, table: Table, find: Callable[[Table, Any], int]) -> int:
        if self._known and self._known[0] is table.seats:
            return self._known[1]
        seat = find(table, self._token)
        self._known = None if seat == SPECTATOR else (table.seats, seat)
        return seat

    def _as_seat(self, step: SeatStep) -> Step:
        return lambda table: step(table, seating.seat_of(table, self._token), time.time())

    async def _rekey(self, step: SeatStep) -> None:
        await self._live.change(self._as_seat(step))
        await self._at_rematches(step)

    async def _at_rematches(self, step: SeatStep) -> None:
        """The same tokens work at a rematch, so one that is set up already gets new ones too."""

        def if_seated(table: Table) -> Change | None:
            seat = seating.holder_of(table, self._token or "")
            return None if seat is None else step(table, seat, time.time())

        table = self.table
        with suppress(NotFound):  # the rematch has been pruned
            while table.rematch:
                table = await (await self._hall.find(table.rematch)).change(if_seated)

    async def _as_host(self, step: Callable[[Table, float], Change]) -> Table:
        def checked(table: Table) -> Change:
            seating.check_host(table, self._token)
            return step(table, time.time())

        return await self._live.change(checked)

    async def _once(self, action_id: str, step: Step) -> int:
        """A repeat is either refused by the rules or by the log's unique key. Both end here."""
        try:
            return (await self._live.change(step)).seq
        except (Refusal, ConflictError):
            seat = seating.seat_of(self.table, self._token)
            seq = await self._hall.store.seq_of(self.table.id, seat, action_id)
            if seq is None:
                raise
            return seq
