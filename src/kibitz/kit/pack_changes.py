"""What a pack changes, against another. Spelling a value another way changes nothing."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from kibitz.engine import Schema
from kibitz.engine.reading.settings import leaves, name_of
from kibitz.kit import pack_layout
from kibitz.library.games import AnyGame


@dataclass(frozen=True)
class Change:
    """``table`` is empty for a setting. Only a changed value has a ``column``."""

    kind: Literal["changed", "added", "removed", "reordered"]
    table: str
    row: str = ""
    column: str = ""
    before: str = ""
    after: str = ""

    def __str__(self) -> str:
        place = ", ".join(filter(None, (self.table, self.row, self.column)))
        if self.kind != "changed":
            return f"{place}: {self.kind}"
        return f"{place}: {self.before or '(empty)'} -> {self.after or '(empty)'}"


def changes(before: AnyGame, after: AnyGame) -> list[Change]:
    """The settings that differ, then each table's rows."""
    pairs = list(zip(pack_layout.tables(before), pack_layout.tables(after), strict=True))
    old, new = (_settings(game, {table.name for table, _ in pairs}) for game in (before, after))
    found = [
        Change("changed", "", name, "", old.get(name, ""), new.get(name, ""))
        for name in old | new
        if old.get(name) != new.get(name)
    ]
    for was, now in pairs:
        found += _in_table(now, _keyed(before, was), _keyed(after, now))
    return found


def _settings(game: AnyGame, tables: set[str]) -> dict[str, str]:
    values = leaves(game.pack.model_dump(mode="json", exclude=tables))
    return {name_of(path): str(value) for path, value in values}


Rows = dict[tuple[str, int], tuple[Schema, dict[str, str]]]


def _keyed(game: AnyGame, table: pack_layout.Table) -> Rows:
    """A row is known by its id, or else its name, or else all that is in it."""
    rows: Rows = {}
    seen: Counter[str] = Counter()
    for record, row in zip(getattr(game.pack, table.name), table.rows, strict=False):
        cells = dict(zip(table.columns, row, strict=True))
        key = cells.get("id") or cells.get("name") or " ".join(filter(None, row))
        seen[key] += 1
        rows[key, seen[key]] = record, cells
    return rows


def _in_table(table: pack_layout.Table, old: Rows, new: Rows) -> Iterator[Change]:
    for key, (record, cells) in new.items():
        label = cells.get("name") or key[0]
        if key not in old:
            yield Change("added", table.name, label)
            continue
        was, written = old[key]
        for title, column in table.columns.items():
            if getattr(was, column.name) != getattr(record, column.name):
                yield Change("changed", table.name, label, title, written[title], cells[title])
    for key, (_, cells) in old.items():
        if key not in new:
            yield Change("removed", table.name, cells.get("name") or key[0])
    if [key for key in old if key in new] != [key for key in new if key in old]:
        yield Change("reordered", table.name)
