"""Which of a pack's tables are cards, and which column is each part of their faces."""

import csv
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from kibitz.errors import InputError, did_you_mean
from kibitz.packs.card_rows import CardRow
from kibitz.packs.cells import unguarded
from kibitz.packs.columns import columns_of, tables_of
from kibitz.packs.csv_text import (
    DELIMITERS,
    MOST_COLUMNS,
    MOST_TITLE_ROWS,
    Row,
    header_of,
    is_set_aside,
    read_sheet,
    squashed,
)
from kibitz.packs.designs import (
    FACES,
    NONE,
    Design,
    by_layout,
    design_files,
    our_layouts,
    read_designs,
)
from kibitz.packs.files import UNREADABLE
from kibitz.packs.names import TABLES, file_of, is_guide, stem_of
from kibitz.packs.pictures import PICTURE_HEADINGS, PictureNames, is_picture, listed
from kibitz.schema import Schema

USUAL_NAMES = {
    "title": "name title cardname cardtitle card nom nome nombre név 名稱 名称 卡名",
    "cost": "cost price mana manacost coût costo custo coste kosten költség 費用 费用",
    "type": "type cardtype kind category suit tipo typ típus 類型 类型",
    "text": (
        "text rulestext cardtext effect rules description ability "
        "effet effetto efeito texte testo texto 效果 描述"
    ),
    "flavour": "flavour flavor flavourtext flavortext quote lore",
    "colour": "colour color couleur colore cor farbe szín 顏色 颜色",
    "picture": PICTURE_HEADINGS,
    "copies": "copies count quantity qty quantité quantità quantidade anzahl darab 數量 数量",
    "back": "back cardback",
}
"""What people call the column for each part, the likeliest first."""
COUNTS = ("copies", "count", "quantity")
"""A game's table with one of these columns is a deck."""
NOTES = re.compile(r"id|no|todo|.*(notes?|comments?|remarks?)")
NUMBER_OF = re.compile(r"(?i)^'?(#|no\.?|number) ?(of )?(?=cop)")
UNASKED = ("flavour", "colour", "picture", "back")
"""Only for these is a column guessed that the game's rules do not read."""
LONGEST_HEADER = 5_000
NAMED_CELL = re.compile(r"\{([^{}\n]{1,60})\}")


@dataclass
class Deck:
    """A table of cards. ``row_type`` is None if there is no game."""

    table: str
    file: str
    row_type: type[Schema] | None
    design: Design
    header: list[str]
    rows: list[Row]
    """With the cells of all of the header, as they were written."""
    parts: dict[str, str]
    """The column of each part of the face that has one."""
    stats: list[str]
    extras: list[str]
    """The columns that faces show, and that the game's rules do not read."""

    def cell(self, row: Row, part: str) -> str:
        """What a row has for a part."""
        return unguarded(row.cells.get(self.parts.get(part, ""), ""))


class Decks:
    """Those of a pack; or with no ``schema``, of any sheets. It notes what is wrong with them."""

    def __init__(self, schema: type[Schema] | None, files: Mapping[str, str]) -> None:
        self.files, self.problems = dict(files), list[str]()
        self._tables = tables_of(schema) if schema else {}
        self.design_files = design_files(self.files, [*self._tables])
        self.designs, self.reading = read_designs(self.files, [*self._tables])
        self.own_layouts = by_layout(self.designs.card_layouts)
        self.pictures = PictureNames([*listed(files), *getattr(files, "faulty", ())])
        self.skipped: list[str] = []
        """With no game: the sheets that do not look like cards."""
        self._sources = self._game_tables() if schema else self._sheets()
        self._stated = dict(self._stated_designs())
        self.all = [*filter(None, map(self._deck, self._sources))]

    def where(self, sheet: str, at: int) -> str:
        """The place of a row of one of the two sheets of designs."""
        return f"{self.design_files[sheet]}, row {self.reading.sheets[sheet].rows[at].number}"

    def _game_tables(self) -> dict[str, str]:
        return {t: file for t in self._tables if (file := file_of(t, self._tables, self.files))}

    def _sheets(self) -> dict[str, str]:
        return {
            stem_of(name): name
            for name, text in self.files.items()
            if name.endswith(TABLES)
            and name not in self.design_files.values()
            and not is_guide(name)
            and text.strip(", \n")
        }

    def _stated_designs(self) -> Iterator[tuple[str, tuple[Design, str]]]:
        known, seen = {squashed(table): table for table in (*self._tables, *self._sources)}, set()
        for at, design in enumerate(self.designs.card_faces):
            where, table = self.where(FACES, at), known.get(squashed(design.table))
            if table is None:
                advice = did_you_mean(design.table, known.values())
                self.problems.append(f'{where}: there is no table "{design.table}". {advice}')
            elif table in seen:
                self.problems.append(f'{where}: "{table}" has another row too. Keep one of them.')
            else:
                seen.add(table)
                yield table, (design, where)

    def _deck(self, table: str) -> Deck | None:
        file, row_type = self._sources[table], self._tables.get(table)
        design, where = self._stated.get(table, (Design(table=table), ""))
        text, own = self.files[file], [*columns_of(row_type)] if row_type else []
        if row_type and not (where or _is_deck(row_type)):
            return None
        if text.startswith(UNREADABLE):
            self.problems += [] if row_type else [text.removeprefix(UNREADABLE)]
            return None
        header = header_of(text, own) if own else _bare_header(text)
        header = [each for each in dict.fromkeys(header) if squashed(each)]
        if not (row_type or where or len(self._sources) == 1 or _guess("title", header)):
            self.skipped.append(table)
            return None
        try:
            sheet = read_sheet(file, text, header, ())
        except InputError as error:  # a game's own reading tells of it too
            self.problems += [] if row_type else error.problems
            return None
        self.problems += [] if row_type else sheet.problems
        rows = [row for row in sheet.rows if not own or any(each in row.cells for each in own)]
        deck = Deck(table, file, row_type, design, [*dict.fromkeys(header + own)], rows, {}, [], [])
        self._assign_columns(deck, own, where)
        return deck

    def _assign_columns(self, deck: Deck, own: list[str], where: str) -> None:
        for part in USUAL_NAMES:
            name = getattr(deck.design, part)
            if name and (column := self._column(deck, name, "" if part == "back" else where)):
                deck.parts[part] = column
        for part in USUAL_NAMES:
            if not getattr(deck.design, part) and (column := self._guessed(deck, part, own)):
                deck.parts[part] = column
        names = filter(None, map(str.strip, deck.design.stats.split(",")))
        deck.stats = [column for name in names if (column := self._column(deck, name, where))]
        parts = self.own_layouts.get(deck.design.layout.lower(), [])
        texts = [f"{each.shows} {each.below}" for each in parts]
        texts += [f"{{{name}}}" for each in parts for name, _ in each.conditions()]
        texts += {deck.cell(row, part) for row in deck.rows for part in ("text", "flavour")}
        named = {squashed(name) for text in texts for name in NAMED_CELL.findall(text)}
        shown = {*deck.parts.values(), *(each for each in deck.header if squashed(each) in named)}
        if not (deck.design.stats or parts or (own and _has_words(deck))):
            others = [each for each in own or deck.header if each not in deck.parts.values()]
            deck.stats = [each for each in others if not (is_set_aside(each) or _is_notes(each))]
        deck.extras = [c for c in deck.header if c not in own and c in {*shown, *deck.stats}]

    def _column(self, deck: Deck, name: str, where: str) -> str | None:
        found = next((each for each in deck.header if squashed(each) == squashed(name)), None)
        if found is None and where and name.lower() != NONE:
            advice = did_you_mean(name, deck.header)
            self.problems.append(f'{where}: "{deck.table}" has no column "{name}". {advice}')
        return found

    def _guessed(self, deck: Deck, part: str, own: list[str]) -> str | None:
        row_type = deck.row_type
        if row_type and issubclass(row_type, CardRow) and part == "cost" and row_type.corner:
            return row_type.corner
        among = deck.header if part in UNASKED or not own else own
        free = [c for c in among if c not in deck.parts.values() and not is_set_aside(c)]
        free += [each for each in among if part == "copies" and NUMBER_OF.match(each)]
        if part in ("picture", "back"):
            free = [each for each in free if self._names_pictures(deck, each)]
        if own and part == "text":  # "effect" is mostly a word for the rules, and not for players
            free = [each for each in free if columns_of(row_type or Schema)[each].kind is str]
        if found := _guess(part, free):
            return found
        if part == "picture":
            return next((c for c in free if not own and _guess("back", [c]) is None), None)
        if part == "title":
            return next((c for c in free if not _is_notes(c)), next(iter(free), None))
        if part == "type" and row_type and issubclass(row_type, CardRow):
            column = columns_of(row_type).get(row_type.colour_by or "")
            return column.name if column and column.kind not in (int, float, bool) else None
        return None

    def _names_pictures(self, deck: Deck, column: str) -> bool:
        """Otherwise it is somebody's notes on the art that is yet to be drawn."""
        cells = {row.cells[column] for row in deck.rows if column in row.cells}
        if any(map(is_picture, cells)):
            return True
        is_so_named = _guess("picture", [column]) or _guess("back", [column])
        known = [self.pictures.find(cell) or re.fullmatch(r"\[.+\]|\W", cell) for cell in cells]
        return bool(is_so_named) and 2 * sum(map(bool, known)) >= len(known)

    def has_layout(self, name: str) -> bool:
        """Of the pack's, or of ours."""
        return name.lower() in self.own_layouts or name.lower() in our_layouts()


def _is_deck(row_type: type[Schema]) -> bool:
    columns = columns_of(row_type)
    return row_type.is_card or any(c in columns and columns[c].kind is int for c in COUNTS)


def _is_notes(column: str) -> bool:
    return bool(NOTES.fullmatch(squashed(column)))


def _has_words(deck: Deck) -> bool:
    return any(deck.cell(row, "text") for row in deck.rows)


def _guess(part: str, columns: list[str]) -> str | None:
    known = {
        squashed(NUMBER_OF.sub("", re.split(r"[(\[]", each)[0])): each for each in reversed(columns)
    }
    return next((known[name] for name in USUAL_NAMES[part].split() if name in known), None)


def _bare_header(text: str) -> list[str]:
    """The first row of several cells, unless that is a title over a wider row of usual headings."""
    top = [line[:LONGEST_HEADER] for line in text.splitlines()[:MOST_TITLE_ROWS]]
    tables = [
        [cells for line in csv.reader(top, delimiter=mark) if (cells := _filled(line))]
        for mark in DELIMITERS
    ]
    rows = max(tables, key=lambda rows: sum(len(cells) > 1 for cells in rows[:3]) + _usual(*rows))
    if len(rows) > 1 and _usual(rows[0]) and len(rows[0]) == 1 and not _usual(rows[1]):
        return rows[0]
    first = next((cells for cells in rows if len(cells) > 1), next(iter(rows), []))
    wider = (cells for cells in rows if len(cells) > len(first) and _usual(cells) > 1)
    return first if _usual(first) else next(wider, first)


def _filled(line: list[str]) -> list[str]:
    return [cell.strip() for cell in line[:MOST_COLUMNS] if cell.strip()]


def _usual(*rows: list[str]) -> int:
    """How many parts of a face the best of these rows has headings for."""
    return max((sum(bool(_guess(part, row)) for part in USUAL_NAMES) for row in rows), default=0)
