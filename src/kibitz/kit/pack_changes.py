"""What a pack changes, against another. Spelling a value another way changes nothing."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from kibitz.engine import Schema
from kibitz.engine.secrecy.marks import hidden_places, mark_of
from kibitz.kit import pack_layout
from kibitz.library.games import AnyGame
from kibitz.packs.settings import leaves, name_of

MOST_TOLD = 200


@dataclass(frozen=True)
class Change:
    """``table`` is empty for a setting. Only a changed value has a ``column``."""

    kind: Literal["changed", "added", "removed", "reordered", "replaced"]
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
    """For the designer: the settings that differ, then each table's rows."""
    return _between((before, before.whole_pack), (after, after.whole_pack))


def visible_changes(before: AnyGame, after: AnyGame) -> list[Change]:
    """For the players: the same, with nothing that either pack hides from them.

    Of a table that has secrets, only changed numbers are told: its words may give away a story.
    """
    found = _between((before, before.pack), (after, after.pack))
    secretive = {t.name for t in pack_layout.tables(after) if any(map(mark_of, t.columns.values()))}
    return [each for each in found if each.table not in secretive or each.after.isdecimal()]


def changes_in_words(before: AnyGame, after: AnyGame) -> list[str]:
    """For a report, which players may come to see: the options, and the ``visible_changes``."""
    old, new = before.settings, after.settings
    told = [Change("changed", "", key, "", str(old[key]), str(new[key])) for key in old]
    told = [each for each in told if each.before != each.after] + visible_changes(before, after)
    lines = [str(each).replace(" -> ", " \N{RIGHTWARDS ARROW} ") for each in told[:MOST_TOLD]]
    lines += [f"And {len(told) - MOST_TOLD:,} more."] * (len(told) > MOST_TOLD)
    is_hidden = len(changes(before, after)) > len(visible_changes(before, after))
    return lines + ["Some values that are hidden from the players."] * is_hidden


def _between(before: tuple[AnyGame, Schema], after: tuple[AnyGame, Schema]) -> list[Change]:
    pairs = list(zip(pack_layout.tables(before[0]), pack_layout.tables(after[0]), strict=True))
    names = {table.name for table, _ in pairs}
    (old, hid), (new, hides) = (_settings(*each, names) for each in (before, after))
    secret = tuple(f"{name}{joint}" for name in hid + hides for joint in ".[")
    found = [
        Change("changed", "", name, "", old.get(name, ""), new.get(name, ""))
        for name in old | new
        if old.get(name) != new.get(name) and not f"{name}.".startswith(secret)
    ]
    for was, now in pairs:
        found += _in_table(now, _keyed(*before, was), _keyed(*after, now))
    return found


def _settings(game: AnyGame, pack: Schema, tables: set[str]) -> tuple[dict[str, str], list[str]]:
    """Each value by name, and the names of those that have been taken out of this pack."""
    values = leaves(pack.model_dump(mode="json", exclude=tables, warnings=False))
    places = [] if pack is game.whole_pack else hidden_places(game.whole_pack, outside=tables)
    hidden = [name_of(place.steps) for place in places if place.steps[0] not in tables]
    return {name_of(path): str(value) for path, value in values}, hidden


Rows = dict[tuple[str, int], tuple[Schema, dict[str, str]]]


def _keyed(game: AnyGame, pack: Schema, table: pack_layout.PackTable) -> Rows:
    """A row is known by its id, or else its name, or else all that may be seen of it."""
    rows: Rows = {}
    seen: Counter[str] = Counter()
    marked = (
        {} if pack is game.whole_pack else {t: c for t, c in table.columns.items() if mark_of(c)}
    )
    for record, row in zip(getattr(pack, table.name), table.rows, strict=False):
        cells = dict(zip(table.columns, row, strict=True))
        for title, column in marked.items():
            if getattr(record, column.name) is None:
                del cells[title]
        key = cells.get("id") or cells.get("name") or " ".join(filter(None, cells.values()))
        seen[key] += 1
        rows[key, seen[key]] = record, cells
    return rows


def _in_table(table: pack_layout.PackTable, old: Rows, new: Rows) -> Iterator[Change]:
    for key, (record, cells) in new.items():
        label = cells.get("name") or key[0]
        if key not in old:
            yield Change("added", table.name, label)
            continue
        was, written = old[key]
        for title, column in table.columns.items():
            if (
                title in cells
                and title in written
                and getattr(was, column.name) != getattr(record, column.name)
            ):
                yield Change("changed", table.name, label, title, written[title], cells[title])
    for key, (_, cells) in old.items():
        if key not in new:
            yield Change("removed", table.name, cells.get("name") or key[0])
    if [key for key in old if key in new] != [key for key in new if key in old]:
        yield Change("reordered", table.name)
