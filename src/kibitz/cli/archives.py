"""The commands for stored data: backups, pruning, exports, and checking the dice."""

import json
import os
import sys
import time
from collections.abc import Awaitable, Callable
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeVar

from typer import Argument, Exit, Option, Typer

from kibitz.cli.flags import AsJson, Database, location_of
from kibitz.engine import InputError

if TYPE_CHECKING:
    from kibitz.tables.store import Store

T = TypeVar("T")

MatchPath = Annotated[Path, Argument(metavar="FILE", help="A match file.")]

app = Typer()


@app.command()
def backup(
    file: Annotated[str | None, Argument(help="By default, named after the time.")] = None,
    db: Database = None,
) -> None:
    """Copy the whole database to one file. The server may be running."""
    from kibitz.storage.backup import copy_database
    from kibitz.storage.database import shown

    file = file or time.strftime("kibitz-%Y%m%d-%H%M%S.db")
    count = copy_database(location_of(db), file)
    print(f"Saved {_many(count, 'table')} in {shown(file)}. It holds seeds and hands: guard it.")


@app.command()
def restore(file: Annotated[str, Argument(help="A backup.")], db: Database = None) -> None:
    """Fill a new file or an empty PostgreSQL database from a backup."""
    from kibitz.storage.backup import copy_database
    from kibitz.storage.database import shown

    count = copy_database(file, location_of(db))
    print(f"Restored {_many(count, 'table')} to {shown(location_of(db))}.")


@app.command()
def prune(
    days: Annotated[int, Option(min=1, max=36_500, help="Keep what has changed in this time.")],
    db: Database = None,
    yes: Annotated[bool, Option("--yes", help="Remove them, and do not just count them.")] = False,
) -> None:
    """Remove old tables and lab runs, and uploaded packs that nothing uses."""
    from kibitz.storage import pruning

    async def clear_out(store: "Store") -> pruning.Unused:
        unused = await pruning.find_unused(store, time.time() - days * 24 * 3600)
        if yes:
            await pruning.prune(store, unused)
        return unused

    unused = with_store(db, clear_out, create=False)
    counts = (
        f"{_many(len(unused.tables), 'table')}, {_many(len(unused.runs), 'lab run')} "
        f"and {_many(len(unused.packs), 'pack')}"
        + (f", and {_many(len(unused.keyrings), 'keyring')}" if unused.keyrings else "")
    )
    print(f"Removed {counts}." if yes else f"With --yes, this removes {counts}. Back up first.")


@app.command()
def export(
    table: Annotated[str, Argument(help="The table's id, or its address.")],
    file: Annotated[
        str | None, Argument(help="By default, GAME-ID.json; - for the standard output.")
    ] = None,
    db: Database = None,
) -> None:
    """Save a whole match as a file, with its secrets but no seed that is in use."""
    from kibitz.tables.archive.export import export_match, file_name

    table_id = id_in(table)

    async def read(store: "Store") -> tuple[str, bytes]:
        if found := await store.load(table_id):
            return file_name(found), await export_match(store, found, None)
        raise InputError("no_such_table", f'There is no table "{table_id[:60]}".')

    name, data = with_store(db, read, create=False)
    if file == "-":
        sys.stdout.buffer.write(data)
    else:
        _save(Path(file or name), data)
        print(f"Saved the match in {file or name}.")


@app.command("import")
def import_(
    file: MatchPath,
    db: Database = None,
    trust: Annotated[
        bool, Option("--trust", help="Take its states as they are: it is from other rules.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Open a match file at a new table, and print its links."""
    from kibitz.tables.archive.importing import check_match, seat_match

    start, notes, made = seat_match(check_match(_read(file), trust))
    with_store(db, lambda store: store.commit(start, notes), create=True)
    if as_json:
        print(json.dumps(made, indent=2))
        return
    page = f"/t/{made['id']}"
    print(f"Imported. After the site's address, add:\n  To watch: {page}")
    for number, seat in enumerate(made["seats"], 1):
        if seat:
            print(f"  Seat {number}: {page}#invite={seat['token']}")
    if made["join"]:
        print(f"  To take a new seat: {page}#join={made['join']}")
    print(f"  For the host: {page}#host={made['host']}")


@app.command()
def verify(
    file: MatchPath,
    seed_hash: Annotated[
        str | None, Option("--hash", help="A hash that the table showed you during play.")
    ] = None,
    dice_only: Annotated[
        bool, Option("--dice-only", help="Do not play the match again through the rules.")
    ] = False,
) -> None:
    """Check a match file's dice against its seeds' hashes. Exits with 1 if it was tampered with."""
    from kibitz.tables.archive.format import read_match
    from kibitz.tables.archive.retrace import retrace
    from kibitz.tables.archive.seeds import MismatchError, check_dice

    match = read_match(_read(file))
    try:
        stretches = check_dice(match)
        revealed = [each for each in stretches if each.seed]
        if seed_hash and seed_hash.strip().lower() not in [each.seed_hash for each in stretches]:
            raise MismatchError("None of the file's seeds has the hash that you gave.")
        if not revealed:
            problem = "No seed is revealed yet, so no roll can be checked. Export it after the end."
            raise InputError("seed_in_use", problem)
        if match.whole and not dice_only:
            retrace(match, word_for_word=True)
    except MismatchError as error:
        print(f"FAILED. {error}")
        raise Exit(1) from None
    for each in stretches:
        if each.first <= each.last:
            verdict = f"{_many(each.draws, 'draw')}, all from the seed"
            if not each.seed:
                verdict = "NOT CHECKED, as the file does not reveal the seed"
            print(f"Entries {each.first} to {each.last}: {verdict} whose hash is {each.seed_hash}")
    if match.whole and not dice_only:
        print("Every state and event follows from the actions and those dice.")
    print(f"Verified {_many(sum(each.draws for each in revealed), 'draw')}.")


def id_in(address: str) -> str:
    """A table's id, from itself or from a link to it."""
    return address.strip().partition("#")[0].partition("?")[0].rstrip("/").rpartition("/")[2]


def with_store(db: str | None, work: Callable[["Store"], Awaitable[T]], create: bool) -> T:
    """Do some work on the database that the flag names."""
    import asyncio

    from kibitz.errors import Unavailable
    from kibitz.storage.database import shown
    from kibitz.tables.store import Store

    async def run() -> T:
        with closing(Store(location_of(db), create)) as store:
            return await work(store)

    try:
        return asyncio.run(run())
    except Unavailable:
        raise InputError("bad_database", f"The database {shown(location_of(db))} failed.") from None


def _read(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise InputError("bad_input", f"Cannot read {path}: {error.strerror}.") from None


def _save(path: Path, data: bytes) -> None:
    from kibitz.library.saving import replacing

    if os.path.lexists(path):
        raise InputError("bad_input", f"Cannot write {path}: File exists.")
    with replacing(path, private=True) as draft:
        draft.write_bytes(data)


def _many(count: int, thing: str) -> str:
    return f"{count:,} {thing}{'' if count == 1 else 's'}"
