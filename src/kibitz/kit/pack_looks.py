"""What a pack has for its cards' faces alone, laid out for people and compared with another's."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Literal

from kibitz.cards.contents import as_text
from kibitz.kit import pack_layout
from kibitz.kit.pack_changes import Change
from kibitz.kit.pack_layout import PackTable
from kibitz.library.games import AnyGame
from kibitz.packs.cells import unguarded
from kibitz.packs.columns import Column, columns_of, tables_of
from kibitz.packs.decks import Deck, Decks
from kibitz.packs.designs import FACES, LAYOUTS, Design, Designs
from kibitz.packs.pictures import listed
from kibitz.schema import Schema

DESIGNS = [each.replace("_", " ") for each in (FACES, LAYOUTS)]


class _Shown(Schema):
    cell: str = ""
    """Shown on the card. The rules do not read it."""


@lru_cache(maxsize=2)  # a pack, and the one that it is compared with
def decks_of(game: AnyGame) -> Decks:
    """Those of its pack."""
    return Decks(game.pack_type, game.pack_files)


def all_tables(game: AnyGame) -> list[PackTable]:
    """The game's own, with the columns that only faces show; and then the sheets of designs."""
    decks = decks_of(game)
    by_table = {deck.table: deck for deck in decks.all}
    own = [_widened(each, by_table.get(each.name)) for each in pack_layout.tables(game)]
    stated = {deck.table for deck in decks.all if deck.design in decks.designs.card_faces}
    blank = [] if game.printer() else [Design(table=t) for t in by_table if t not in stated]
    rows: dict[str, Sequence[Schema]] = {
        FACES: [*decks.designs.card_faces, *blank],
        LAYOUTS: decks.designs.card_layouts,
    }
    names = {table.name for table in own}
    return own + [_of_designs(n, some) for n, some in rows.items() if some and n not in names]


def _widened(table: PackTable, deck: Deck | None) -> PackTable:
    if deck is None or not deck.extras:
        return table
    rows = [
        cells + [unguarded(row.cells.get(each, "")) for each in deck.extras]
        for cells, row in zip(table.rows, deck.rows, strict=True)
    ]
    shown: dict[str, Column] = dict.fromkeys(deck.extras, columns_of(_Shown)["cell"])
    return replace(table, columns=table.columns | shown, rows=rows)


def _of_designs(name: str, records: Sequence[Schema]) -> PackTable:
    rows = [[as_text(value) for _, value in record] for record in records]
    columns = columns_of(tables_of(Designs)[name])
    return PackTable(name.replace("_", " "), columns_of(Designs)[name].note, columns, rows)


def changes_of_looks(before: AnyGame, after: AnyGame) -> list[Change]:
    """They make no difference to play."""
    old, new = (dict(_looks(each)) for each in (before, after))
    rows = {place[:2] for place in old} & {place[:2] for place in new}
    found = [
        Change("changed", *place, old.get(place, ""), new.get(place, ""))
        for place in old | new
        if old.get(place, "") != new.get(place, "") and (place[:2] in rows or place[0] in DESIGNS)
    ]
    was, now = listed(before.pack_files), listed(after.pack_files)
    for path in sorted(was | now):
        if was.get(path) != now.get(path):
            kind: Literal["added", "replaced", "removed"] = "replaced" if path in was else "added"
            found.append(Change(kind if path in now else "removed", "pictures", path))
    return found


def _looks(game: AnyGame) -> Iterator[tuple[tuple[str, str, str], str]]:
    """Each cell, by its table, its row and its column."""
    decks = decks_of(game)
    for deck in decks.all:
        for row in deck.rows:
            for column in ("", *deck.extras):
                name = row.cells.get("name") or deck.cell(row, "title")
                yield (deck.table, name, column), unguarded(row.cells.get(column, ""))
        for column, value in deck.design:
            yield (DESIGNS[0], deck.table, column), "" if column == "table" else as_text(value)
    for name, parts in decks.own_layouts.items():
        for number, part in enumerate(parts, 1):
            told = " ".join(filter(None, (as_text(value) for _, value in part)))
            yield (DESIGNS[1], name, f"part {number}"), told
