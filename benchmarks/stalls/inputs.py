"""The largest packs and match files that a server takes."""

import asyncio
import csv
import io
import re
import zipfile
from collections.abc import Callable, Mapping
from contextlib import closing, suppress
from functools import partial
from tempfile import TemporaryDirectory

from benchmarks.stalls.timing import Api, RefusedError
from kibitz import jsons
from kibitz.engine import SeededChance
from kibitz.engine.actions import answered
from kibitz.engine.choices import RandomAsk
from kibitz.games.conquest.schema import MOST_TERRITORIES
from kibitz.library import open_game
from kibitz.packs.limits import MOST_BYTES, MOST_ROWS
from kibitz.tables import seating, steps
from kibitz.tables.archive.export import export_match
from kibitz.tables.store import Store
from kibitz.tables.table import Change
from kibitz.web.archive_routes import MOST_MEBIBYTES

Rows = list[dict[str, str]]
Files = dict[str, str]

LENGTHS = (MOST_ROWS, 2000, 500, 100, 20)


def zipped(files: Mapping[str, str]) -> bytes:
    """A pack, to upload."""
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return data.getvalue()


def edited(files: Mapping[str, str], name: str, edit: Callable[[Rows], Rows]) -> Files:
    """The pack, with other rows in one table."""
    rows, text = edit(list(csv.DictReader(io.StringIO(files[name])))), io.StringIO()
    writer = csv.DictWriter(text, list(rows[0]), lineterminator="\n")
    writer.writeheader()
    writer.writerows(rows)
    return {**files, name: text.getvalue()}


def with_setting(settings: str, name: str, value: int) -> str:
    """The text of ``pack.toml``, with another value for the first setting of this name."""
    return re.sub(rf"(?m)^{name} = .*", f"{name} = {value}", settings, count=1)


def largest_pack(api: Api, game_id: str) -> Files:
    """The game's own, with each table as long as the server takes. Added cards are not dealt."""
    files = dict(open_game(game_id).pack_files)
    if game_id == "conquest":
        files = _largest_world(files)
    tables = [name for name in files if name.endswith(".csv")]
    for name in sorted(tables, key=lambda name: -len(files[name])):
        for length in LENGTHS:
            longer = edited(files, name, partial(_lengthened, length=length))
            if sum(len(text.encode()) for text in longer.values()) < MOST_BYTES - 1000:
                with suppress(RefusedError):
                    api.call("POST", f"/api/packs/{game_id}", zipped(longer))
                    files = longer
                    break
    return files


def _lengthened(rows: Rows, length: int) -> Rows:
    copies = [(number, rows[number % len(rows)]) for number in range(len(rows), length)]
    return rows + [
        row
        | {key: f"{row[key][:20]}{number}" for key in ("id", "name") if key in row}
        | ({"copies": "0"} if "copies" in row else {})
        for number, row in copies
    ]


def _largest_world(files: Files) -> Files:
    """Every added territory borders every other, as far as a table's rows go."""
    files = edited(files, "territories.csv", lambda rows: _lengthened(rows, MOST_TERRITORIES))
    lands = [row["id"] for row in csv.DictReader(io.StringIO(files["territories.csv"]))]
    own = len(open_game("conquest").pack.territories)
    links = [
        {"kind": "border", "one": lands[at], "other": lands[at - gap]}
        for gap in range(1, len(lands))
        for at in range(max(own, gap), len(lands))
    ]
    return edited(files, "links.csv", lambda rows: (rows + links)[:MOST_ROWS])


def longest_match() -> bytes:
    """Conquest, played at random until its file is nearly too large, and then resigned."""
    game, chance = open_game("conquest", {"round_limit": "off"}), SeededChance(0)
    seats = [seating.new_seat("human", None)[0] for _ in range(2)]
    change = steps.start(game, seats, "", False, 0.0)
    entries, size = list(change.entries), 0
    while not change.table.state.result:
        table = change.table
        if size < 0.97 * MOST_MEBIBYTES * 2**20:
            seat = table.state.acting()[0]
            action = answered(table.state, seat, RandomAsk(chance))
            if seat < len(seats) and action.get("type") == "attack":
                continue
            change = steps.act(table, seat, None, action, 0.0)
            if change.table.state.result:  # try another move
                change = Change(table)
        else:
            change = steps.resign(table, 0, 0.0) or steps.resign(table, 1, 0.0) or change
        entries += change.entries
        size += sum(len(jsons.dumps(vars(entry))) - 28 for entry in change.entries)
    return asyncio.run(_filed(Change(change.table, entries)))


async def _filed(match: Change) -> bytes:
    with TemporaryDirectory() as folder, closing(Store(f"{folder}/kibitz.db")) as store:
        await store.commit(match)
        return await export_match(store, match.table, None)
