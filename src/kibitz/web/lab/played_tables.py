"""Reading the finished tables of a pack from the database, for a report on people's matches."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import Any

import sqlalchemy as sa

from kibitz import jsons
from kibitz.engine import InputError, State
from kibitz.lab import Job
from kibitz.lab.people import PEOPLE, PeoplesPlay, PlayedMatch, Rating, counted
from kibitz.lab.skill import usual_bot
from kibitz.library.games import AnyGame, open_game
from kibitz.storage.database import connect, explained, shown
from kibitz.storage.packing import unpacked
from kibitz.storage.schema import entries, packs, ratings, tables
from kibitz.tables.pace import GAMES_OWN_OPTION
from kibitz.tables.patches import patched
from kibitz.tables.table import HUMAN

MOST_TABLES = 2_000
"""The latest."""


@contextmanager
def _reading(location: str) -> Iterator[sa.Connection]:
    engine = connect(location)
    try:
        with explained(f"Cannot read {shown(location)}"), engine.connect() as db:
            yield db
    finally:
        engine.dispose()


def packs_in_play(location: str, game: str) -> list[tuple[str, dict[str, str], int]]:
    """The id, the files and the count of tables of each of the game's packs, the most first."""
    counts = sa.select(tables.c.pack, sa.func.count()).where(tables.c.game == game)
    with _reading(location) as db:
        found = db.execute(counts.group_by(tables.c.pack)).all()
        ranked = sorted(found, key=lambda each: (-each[1], each[0]))
        return [(pack, _files(db, pack), count) for pack, count in ranked]


def peoples_play(location: str, game: str, pack_ids: Collection[str], name: str) -> PeoplesPlay:
    """Over the tables of these packs, which are to play alike. Its job is of the usual bots."""
    own = sa.select(tables).where(tables.c.game == game, tables.c.pack.in_(pack_ids))
    groups: dict[tuple[bytes, int], list[Any]] = defaultdict(list)
    joined_late = []
    with _reading(location) as db:
        for row in db.execute(own.order_by(tables.c.changed_at.desc()).limit(MOST_TABLES)).all():
            seats = [n for n, role in enumerate(row.state["roster"]) if role == "player"]
            if not (
                row.state["result"] and any(row.seats[n]["controller"] == HUMAN for n in seats)
            ):
                continue
            if seats[-1] - seats[0] >= len(seats):  # the lab counts players in a row of seats
                joined_late.append(row)
            else:
                options = {
                    key: value for key, value in row.options.items() if key != GAMES_OWN_OPTION
                }
                groups[jsons.dumps_sorted(options), len(seats)].append(row)
        if not groups:
            but = ", but for some that a player joined late" * bool(joined_late)
            raise InputError("bad_input", f"Nobody has finished a match on this pack yet{but}.")
        ranked = sorted(groups.items(), key=lambda each: (-len(each[1]), each[0]))
        (written, players), rows = ranked[0]
        options, files = jsons.loads(written), _files(db, rows[0].pack)
        opened = open_game(game, options, files)
        seated = max(players, opened.least_players())
        job = Job(game, len(rows), (usual_bot(opened),) * seated, 0, options, files, name)
        run, with_bots = counted(job, (_match(db, opened, row) for row in reversed(rows)))
        everybody = (*groups.values(), joined_late)
        rated = [each for group in everybody for row in group for each in _ratings(db, row)]
    others = [_other(options, *key, len(group)) for key, group in ranked[1:]]
    others += [f"{len(joined_late):,} that a player joined late"] * bool(joined_late)
    return PeoplesPlay(run, with_bots, rated, others)


def _files(db: sa.Connection, pack: str) -> dict[str, str]:
    return dict(db.execute(sa.select(packs.c.files).where(packs.c.digest == pack)).scalar_one())


def _match(db: sa.Connection, game: AnyGame, row: Any) -> PlayedMatch:
    players = [PEOPLE if each["controller"] == HUMAN else each["controller"] for each in row.seats]
    return PlayedMatch(game.load(row.state, row.state_version), players, _moves(db, game, row))


def _moves(
    db: sa.Connection, game: AnyGame, row: Any
) -> Iterator[tuple[State[Any], int, dict[str, object]]]:
    """Those that were not taken back."""
    log = entries.c
    columns = (log.seq, log.parent, log.kind, log.seat, log.action, log.change, log.state_version)
    query = sa.select(*columns, log.packed_change).where(log.table_id == row.id)
    found = db.execute(query.order_by(log.seq)).all()
    standing, seq = set(), row.head
    while seq > 0:
        standing.add(seq)
        seq = found[seq].parent
    fields: Any = None
    for before, entry in zip([None, *found], found, strict=False):
        if before and entry.seq in standing and entry.kind == "action" and entry.action:
            yield game.load(fields, before.state_version), entry.seat, entry.action
        change = unpacked(entry.change, entry.packed_change)
        fields = change["whole"] if "whole" in change else patched(fields, change["patch"])


def _ratings(db: sa.Connection, row: Any) -> list[Rating]:
    found = db.execute(sa.select(ratings).where(ratings.c.table_id == row.id).order_by("seat"))
    return [Rating(r.stars, r.remark, r.seat in row.state["result"]["winners"]) for r in found]


def _other(usual: dict[str, object], written: bytes, players: int, count: int) -> str:
    unusual = [f", {k}={v}" for k, v in jsons.loads(written).items() if usual.get(k) != v]
    return f"{count:,} of {players} player{'s' * (players > 1)}{''.join(unusual)}"
