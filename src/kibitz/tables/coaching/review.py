"""After the match: who was ahead at each moment, and the moves on which it turned."""

import asyncio
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import Any

from kibitz.tables.archive.export import may_have_whole
from kibitz.tables.coaching.highlights import Highlighter, end_of_set_up
from kibitz.tables.coaching.rating_states import CHART_SECONDS, Rated, rate_states
from kibitz.tables.coaching.swings import Swing, swings
from kibitz.tables.hall import Hall
from kibitz.tables.live import LiveTable
from kibitz.tables.steps import WHOLE_STATE_EVERY
from kibitz.tables.table import Entry
from kibitz.tables.workers import JobKind

MOST_MOMENTS = 120
MOST_BETWEEN = 120
"""How many entries are rated at a time in the search for a turning point's move."""
MOST_READ = 4000
"""Of a longer match, only the entries that hold a whole state are charted."""
SEARCH_SECONDS = 0.8
"""For all the search for the turning points' moves."""
PLAYOUT_NOISE = 0.17


@dataclass(frozen=True)
class Moment:
    """An entry of the log, and how each side stood after it."""

    entry: Entry
    shares: list[float]


class Review:
    """One viewer's look back at a match that is over."""

    def __init__(self, hall: Hall, live: LiveTable, viewer: int) -> None:
        self._hall = hall
        self._live = live
        self._table = live.table
        self._viewer = viewer
        self._teller = Highlighter(live.table.state, viewer)
        self._parts = 1
        self._line: list[int] = []

    async def write(self) -> dict[str, Any]:
        """``points`` is empty if the bots cannot say, or saw nothing change."""
        self._line = await self._standing_entries()
        charted = _charted(self._line)
        self._parts = max(1, len(charted))
        entries, rated = await self._rate(charted, CHART_SECONDS)
        moments = self._moments(entries, rated)
        if all(moment.shares == moments[0].shares for moment in moments):
            moments = []
        set_up = entries[: end_of_set_up(entries, rated.blank)]
        found = swings(
            [moment.shares for moment in moments],
            PLAYOUT_NOISE if rated.sampled else 0,
            barred=self._without_a_move(moments, set_up[-1].seq if set_up else 0),
            ended=bool(moments) and moments[-1].entry.seq == self._table.head,
        )
        turning_points = [
            await self._turning_point(
                swing, moments[swing.at - 1], moments[swing.at], SEARCH_SECONDS / len(found)
            )
            for swing in found
        ]
        state = self._table.state
        return {
            "party": state.game.cooperative,
            "seats": [{"seat": seat, "faction": state.faction(seat)} for seat in state.players()],
            "points": [{"seq": moment.entry.seq, "shares": moment.shares} for moment in moments],
            "turning_points": [each for each in turning_points if each],
        }

    async def _standing_entries(self) -> list[int]:
        """Those that were not undone. The last is left out, unless the match was played out."""
        parents = await self._hall.store.parents(self._table.id)
        seq = self._table.head
        [last] = await self._live.entries(seq, seq)
        line = [seq] if self._teller.is_played_out(last) else []
        while seq > 0:
            seq = parents[seq]
            line.append(seq)
        return line[::-1]

    async def _rate(self, seqs: list[int], seconds: float) -> tuple[list[Entry], Rated]:
        if not seqs:
            return [], Rated([], sampled=False, blank=0)
        past = []
        for _, page in groupby(seqs, lambda seq: seq // WHOLE_STATE_EVERY):
            wanted = list(page)
            read = await self._live.past(wanted[0], wanted[-1])
            past += [(entry, fields) for entry, fields in read if entry.seq in wanted]
            await asyncio.sleep(0)
        game = self._table.game
        seen_by = None if may_have_whole(self._table, self._viewer) else self._viewer
        states = [(fields, entry.state_version) for entry, fields in past]
        described = (game.id, game.settings, dict(game.pack_files))
        rated = await self._hall.bots.workers.run(
            JobKind.STUDY,
            rate_states,
            *described,
            states,
            seen_by,
            self._parts,
            seconds,
            owner=self._table.id,
        )
        return [entry for entry, _ in past], rated

    def _moments(self, entries: list[Entry], rated: Rated) -> list[Moment]:
        return [
            Moment(entry, self._by_side(shares))
            for entry, shares in zip(entries, rated.shares, strict=True)
            if shares is not None
        ]

    def _by_side(self, by_seat: list[float]) -> list[float]:
        """A party is one side. Whoever has yet to join has no prospects."""
        players = self._table.state.players()
        shares = [round(by_seat[seat], 3) if seat < len(by_seat) else 0.0 for seat in players]
        return [max(shares, default=0.0)] if self._table.game.cooperative else shares

    def _without_a_move(self, moments: list[Moment], set_up_until: int) -> set[int]:
        """The moments that no move worth telling led up to."""
        return {
            at
            for at, (start, end) in enumerate(pairwise(moments), 1)
            if start.entry.seq < set_up_until or not self._may_hold_a_move(start, end)
        }

    def _may_hold_a_move(self, start: Moment, end: Moment) -> bool:
        return end.entry.parent != start.entry.seq or self._teller.is_move(end.entry)

    async def _turning_point(
        self, swing: Swing, start: Moment, end: Moment, seconds: float
    ) -> dict[str, Any] | None:
        """Of the moves between two moments of the chart, the one that did most for the swing."""
        side, sign = swing.side, 1 if swing.rises else -1

        def gain(step: tuple[Moment, Moment]) -> float:
            change = sign * (step[1].shares[side] - step[0].shares[side])
            return change if self._may_hold_a_move(*step) else 0

        before, after = start, end
        while between := self._moments(
            *await self._rate(_between(self._line, before, after), seconds)
        ):
            seconds /= 2
            before, after = max(pairwise([before, *between, after]), key=gain)
        entry = after.entry
        if gain((before, after)) <= 0 or not self._teller.is_move(entry):
            return None
        return {
            "seq": entry.seq,
            "seat": entry.seat,
            "side": side,
            "takes_lead": swing.takes_lead,
            "ends": entry.seq == self._table.head,
            "before": start.shares[side],
            "after": end.shares[side],
            "events": self._teller.heard(entry),
            "highlights": self._teller.highlights(entry),
            "reply": await self._reply(entry, side) if swing.rises else [],
        }

    async def _reply(self, entry: Entry, side: int) -> list[dict[str, Any]]:
        """How a side took the chance that a rival's move gave it, if it had the next move."""
        gainer, place = self._table.state.players()[side], self._line.index(entry.seq)
        if self._table.game.cooperative or entry.seat == gainer or place + 1 == len(self._line):
            return []
        [reply] = await self._live.entries(self._line[place + 1], self._line[place + 1])
        return self._teller.highlights(reply) if reply.seat == gainer else []


def _between(line: list[int], start: Moment, end: Moment) -> list[int]:
    return _spread([seq for seq in line if start.entry.seq < seq < end.entry.seq], MOST_BETWEEN)


def _charted(line: list[int]) -> list[int]:
    if len(line) > MOST_READ:
        line = [seq for seq in line[:-1] if seq % WHOLE_STATE_EVERY == 0] + line[-1:]
    return _spread(line, MOST_MOMENTS)


def _spread(seqs: list[int], most: int) -> list[int]:
    if len(seqs) <= most:
        return seqs
    return [seqs[at * (len(seqs) - 1) // (most - 1)] for at in range(most)]
