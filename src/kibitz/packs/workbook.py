"""A workbook's sheets as CSV text, each row at its own number. No formula is ever run."""

import csv
import io
import re
import warnings
from collections.abc import Callable
from functools import cache, partial
from string import digits
from typing import Any
from xml.etree.ElementTree import Element, iterparse
from zipfile import ZipFile

from openpyxl import load_workbook
from openpyxl.cell.read_only import ReadOnlyCell
from openpyxl.styles.numbers import is_date_format
from openpyxl.utils.cell import column_index_from_string, range_boundaries
from openpyxl.utils.datetime import from_excel, from_ISO8601
from openpyxl.xml.constants import SHEET_MAIN_NS

from kibitz.errors import InputError
from kibitz.packs.cells import DATE, UNCALCULATED, guarded, unguarded
from kibitz.packs.csv_text import MOST_TITLE_ROWS, squashed
from kibitz.packs.limits import MOST_CELLS, check_size
from kibitz.packs.pictures import PICTURE_HEADINGS, is_media
from kibitz.packs.workbook_pictures import pictures_on

ROW, VALUE, FORMULA, TEXT, RUN, MERGED = (
    f"{{{SHEET_MAIN_NS}}}{tag}" for tag in ("row", "v", "f", "t", "r", "mergeCell")
)
STRICT = b"http://purl.oclc.org/ooxml/"

Grid = dict[int, dict[int, str]]
"""The cells that are not empty, by row and column."""


def read_sheets(name: str, data: bytes, archive: ZipFile) -> tuple[dict[str, str], dict[str, str]]:
    """The text of each sheet by its title, and the part with each picture that lies on a cell.

    ``archive`` is the same workbook, within the limits.
    """
    for part in archive.namelist():
        if not is_media(part) and b"<!ENTITY" in archive.read(part).replace(b"\0", b""):
            raise InputError("bad_pack", f"{name} defines XML entities, as no spreadsheet does.")
    if "_rels/.rels" in archive.namelist() and STRICT in archive.read("_rels/.rels"):
        data = _transitional(archive)
        archive = ZipFile(io.BytesIO(data))
    with warnings.catch_warnings(action="ignore"):  # about features that we do not read
        book = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
        check_size(name, 0, len(book.worksheets))
        reader = _Reader(name, archive)
        return {sheet.title: reader.text_of(sheet) for sheet in book.worksheets}, reader.pictures


def _transitional(archive: ZipFile) -> bytes:
    """A Strict Open XML workbook under the usual namespaces, which are all that openpyxl knows."""
    data = io.BytesIO()
    with ZipFile(data, "w") as copy:
        for part in archive.namelist():
            usual = rb"\1http://schemas.openxmlformats.org/\2/2006/"
            copy.writestr(
                part, re.sub(rb"""(=["'])""" + STRICT + rb"(\w+)/", usual, archive.read(part))
            )
    return data.getvalue()


class _Reader:
    """Counts as it goes: a small file can repeat one long text, or span a million empty cells.

    It walks a sheet's XML itself. openpyxl's rows take four times as long, and in them merged cells
    and formulas that were never worked out both pass for empty cells.
    """

    def __init__(self, name: str, archive: ZipFile) -> None:
        self.name, self.archive = name, archive
        self.cells = self.characters = 0
        self.pictures: dict[str, str] = {}

    def text_of(self, sheet: Any) -> str:
        grid: Grid = {}
        merged: list[str] = []
        meaning, number = cache(partial(_text, sheet, cache(partial(_looks, sheet)))), 0
        with self.archive.open(sheet._worksheet_path) as source:
            for _, element in iterparse(source):  # noqa: S314 - entities were refused
                if element.tag == ROW:
                    number = int(float(element.get("r") or number + 1))
                    if row := self._row(element, meaning):
                        grid[number] = row
                    element.clear()
                elif element.tag == MERGED:
                    merged.append(element.get("ref", ""))
        self._spread(grid, merged)
        self._place_pictures(sheet, grid)
        height, width = max(grid, default=0), max(map(max, grid.values()), default=0)
        self._spend(max(0, height * width - sum(map(len, grid.values()))))
        text, columns, empty = io.StringIO(), range(1, width + 1), [""] * width
        csv.writer(text, lineterminator="\n").writerows(
            map(grid[row].get, columns) if row in grid else empty for row in range(1, height + 1)
        )
        return text.getvalue()

    def _row(self, element: Element, meaning: Callable[[str, str, str], str]) -> dict[int, str]:
        row, column = {}, 0
        for cell in element:
            place, kind = cell.get("r"), cell.get("t", "n")
            column = column_index_from_string(place.rstrip(digits)) if place else column + 1
            value = _inline(cell) if kind == "inlineStr" else cell.findtext(VALUE)
            if value and (text := meaning(kind, cell.get("s", "0"), value)):
                row[column] = text
            elif not value and kind == "n" and cell.find(FORMULA) is not None:
                row[column] = f"{UNCALCULATED}={cell.findtext(FORMULA)}"
        self._spend(len(row), sum(map(len, row.values())))
        if row.keys() == {1} and row[1].startswith("'# "):
            row[1] = unguarded(row[1])  # a comment
        return row

    def _place_pictures(self, sheet: Any, grid: Grid) -> None:
        """One that lies on an empty cell under a heading for pictures is named in that cell."""
        columns = {
            column
            for number in sorted(grid)[:MOST_TITLE_ROWS]
            for column, text in grid[number].items()
            if squashed(text) in PICTURE_HEADINGS.split()
        }
        placed = pictures_on(self.archive, sheet._worksheet_path) if columns else []
        for row, column, part in placed:
            if column in columns and row in grid and column not in grid[row]:
                stem = "-".join(re.findall(r"[^\W_]+", f"{sheet.title} {row} {column}"))
                grid[row][column] = name = f"{stem}.{part.rpartition('.')[2]}"
                self.pictures[name] = part

    def _spread(self, grid: Grid, merged: list[str]) -> None:
        """Put a merged cell's value in all that it covers. Alone in its row, it is a divider."""
        spans = [[n or 1 for n in range_boundaries(each)] for each in merged]
        for left, top, right, bottom in spans:
            row = grid.get(top, {})
            if not (text := row.get(left)):
                continue
            if right > left and len(row) == 1 and (top == bottom or right > left + 1):
                grid[top] = {1: f"# {text}"}
                continue
            size = abs((right - left + 1) * (bottom - top + 1))
            self._spend(size, size * len(text))
            for number in range(top, bottom + 1):
                grid.setdefault(number, {}).update(dict.fromkeys(range(left, right + 1), text))

    def _spend(self, cells: int, characters: int = 0) -> None:
        self.cells += cells
        self.characters += characters
        check_size(self.name, self.characters)
        if self.cells > MOST_CELLS:
            raise InputError("bad_pack", f"{self.name} spans more than {MOST_CELLS:,} cells.")


def _inline(cell: Element) -> str:
    """The text of a cell that holds its own, without any guide to its pronunciation."""
    text = ""
    for whole in cell:
        for run in whole:
            if run.tag in (TEXT, RUN):
                text += run.findtext(TEXT) or run.text or ""
    return text


def _text(sheet: Any, looks_of: Callable[[str], str], kind: str, style: str, value: str) -> str:
    if kind == "b":
        return "false" if value in ("0", "false") else "true"
    if kind == "d":
        return _date(from_ISO8601(value))
    if kind == "n":
        number = float(value)
        looks = looks_of(style)
        if looks == "date":
            try:
                return _date(from_excel(number, sheet.parent.epoch))
            except (OverflowError, ValueError):
                return "#VALUE!"
        # as many digits as a spreadsheet shows
        return f"{number * 100:.15g}%" if looks == "percent" else f"{number:.15g}"
    text = sheet._shared_strings[int(value)] if kind == "s" else value
    if "\r" in text or "_x000D_" in text:
        text = re.sub(r"(_x000D_|\r)\n?", "\n", text)
    return text.strip() if kind == "e" else guarded(text.strip())


def _looks(sheet: Any, style: str) -> str:
    shown = ReadOnlyCell(sheet, 1, 1, None, style_id=int(style or 0)).number_format or ""
    if is_date_format(shown):
        return "date"
    return "percent" if "%" in re.sub(r'"[^"]*"|\\.', "", shown) else "number"


def _date(value: object) -> str:
    return DATE + str(value).removesuffix(" 00:00:00")
