"""Dice that somebody rolls in the chat. They are in the log, so they can be checked as any are."""

import time
from dataclasses import replace
from functools import partial
from typing import Any

from kibitz.dice.notation import read_roll
from kibitz.dice.rolls import roll_out
from kibitz.engine import SPECTATOR, Chance, Event, Log
from kibitz.tables import seating, steps
from kibitz.tables.dice import SecretDice, new_seed
from kibitz.tables.live import LiveTable
from kibitz.tables.store import Store
from kibitz.tables.table import Change, Table

ROLLED, ROLLED_IN_SECRET, SECRET_RESULT = "chat_roll", "chat_roll_secret", "chat_roll_own_secret"


def carry_out(asked: dict[str, Any], seat: int | None, dice: Chance, log: Log) -> None:
    """``asked`` is a roll's entry's action. Somebody with no seat has their ``name`` in it."""
    rolled = roll_out(read_roll(asked["roll"]).roll, dice)
    longest = seating.LONGEST_REMARK
    working = (
        rolled.working if len(rolled.working) <= longest else rolled.working[: longest - 1] + "…"
    )
    who = {"name": asked["name"]} if seat is None else {"seat": seat}
    told = {"by": next(iter(who)), **who, "titled": "yes" if asked["title"] else "no"}
    result = told | {"title": asked["title"], "working": working, "total": str(rolled.total)}
    if asked["secret"]:
        hearers = [] if seat is None else [seat]
        log.whisper(hearers, SECRET_RESULT, **result)
        log.say_to_others(hearers, ROLLED_IN_SECRET, by=told["by"], **who)
    else:
        log.say(ROLLED, **result)


class Rolls:
    """Of a seat's holder, or of somebody vouched for, who takes no seat by it."""

    def __init__(self, store: Store, live: LiveTable, token: seating.Credential | None) -> None:
        self._store = store
        self._live = live
        self._token = token

    async def roll(self, request_id: str, text: str, title: str, secret: bool) -> Event | None:
        """Roll, and tell the chat. Returns the result, or None if this id has been used."""
        result = None

        async def step(table: Table) -> Change | None:
            nonlocal result
            result, viewer = None, seating.seat_if_any(table, self._token)
            seat, sent_as = (
                None if viewer == SPECTATOR else viewer,
                seating.sent_as(viewer, request_id),
            )
            if await self._store.has_note(table.id, sent_as):
                return None
            name = (
                {"name": self._token.name[:40]} if isinstance(self._token, seating.Vouched) else {}
            )
            asked = {"roll": text, "title": title, "secret": secret} | (
                name if seat is None else {}
            )
            change, events = _thrown(table, seat, request_id, asked)
            result, public = events[0], events[-1]
            where = {"seq": change.table.seq} if change.entries else {}
            noted = seating.add_note(change.table, public.key, time.time(), **public.args, **where)
            note = noted.note and replace(noted.note, sent_as=sent_as)
            return Change(noted.table, change.entries, note)

        await self._live.change(step)
        return result


def _thrown(
    table: Table, seat: int | None, request_id: str, asked: dict[str, Any]
) -> tuple[Change, list[Event]]:
    """After the end anybody knows the seed, so a roll has one of its own, and is not in the log."""
    rolls = partial(carry_out, asked, seat)
    if table.state.result is None:
        change = steps.throw(table, seat, request_id, asked, rolls, time.time())
        return change, change.entries[0].loaded_events()
    rolls(SecretDice(new_seed(), 0), log := Log())
    return Change(table), log.events
