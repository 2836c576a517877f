"""A pack as a workbook that is pleasant to edit. No cell of it is a formula."""

import io
import re
from collections.abc import Sequence
from functools import cache, partial
from typing import Any
from unicodedata import east_asian_width
from xml.sax.saxutils import escape
from zipfile import ZIP_DEFLATED, ZipFile

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.comments import Comment
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.worksheet import Worksheet

from kibitz.engine import InputError
from kibitz.kit import pack_layout
from kibitz.kit.pack_layout import PackTable, describe, rule
from kibitz.kit.pack_looks import all_tables
from kibitz.library.games import AnyGame
from kibitz.packs.columns import Column
from kibitz.packs.limits import MOST_BYTES, MOST_ROWS, MOST_UNZIPPED
from kibitz.packs.names import LONGEST_TITLE
from kibitz.packs.settings import SHEET

GREEN, FAINT, TEXT = "1C7354", "6A6254", "@"
WIDEST = 70
UNWRITABLE = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
"""What XML cannot hold."""
LONGEST_LIST = 250
"""Excel allows 255 characters for a drop-down's values, and for a message."""
ADVICE = (
    "Each sheet is one table. Point at a column's heading for its note, or find it below.",
    "You may add and remove rows, reorder columns, and add columns or sheets for your own notes.",
    'Begin the name of such a column or sheet with "#", and it is passed over without a question.',
    "Save as .xlsx. Then drop the file on the Packs page, or run: kibitz pack check {game} FILE",
)


_font = partial(Font, name="Calibri", size=11)


def write_workbook(game: AnyGame) -> bytes:
    """The bytes of the .xlsx file."""
    book, tables = Workbook(), all_tables(game)
    book.remove(book.worksheets[0])
    _guide(book.create_sheet("read me"), game.id, tables)
    _settings(book.create_sheet(SHEET), pack_layout.settings(game), tables)
    bodies = {}
    for table in tables:
        sheet = book.create_sheet(table.name[:LONGEST_TITLE])
        _head(sheet, table, tables)
        bodies[f"xl/worksheets/sheet{len(book.worksheets)}.xml"] = _body(sheet, table)
    frame = io.BytesIO()
    book.save(frame)
    return _filled(ZipFile(frame), bodies)


def _filled(frame: ZipFile, bodies: dict[str, bytes]) -> bytes:
    """The workbook with its tables' rows put in, unless it would be too large to read back."""
    size = sum(part.file_size for part in frame.infolist()) + sum(map(len, bodies.values()))
    data = io.BytesIO()
    if size <= MOST_UNZIPPED:
        with ZipFile(data, "w", ZIP_DEFLATED) as archive:
            for name in frame.namelist():
                part = frame.read(name)
                if name in bodies:
                    part = re.sub(rb"<dimension [^>]*>", b"", part, count=1)
                    part = part.replace(b"</sheetData>", bodies[name] + b"</sheetData>", 1)
                archive.writestr(name, part)
    if size > MOST_UNZIPPED or data.tell() > MOST_BYTES:
        problem = "This pack is too large for a workbook that could be read back. Take it as CSV."
        raise InputError("bad_pack", problem)
    return data.getvalue()


def _guide(sheet: Worksheet, game: str, tables: list[PackTable]) -> None:
    _put(sheet, 1, 1, f"A pack for {game}").font = _font(bold=True, size=16, color=GREEN)
    for number, line in enumerate(ADVICE, 2):
        _put(sheet, number, 1, line.format(game=game))
    number = len(ADVICE) + 1
    for table in tables:
        number += 2
        _heading(_put(sheet, number, 1, table.name))
        _heading(_put(sheet, number, 2, table.note))
        for name, column in table.columns.items():
            number += 1
            _put(sheet, number, 1, name).font = _font(bold=True)
            _put(sheet, number, 2, describe(column), wrap=True)
    sheet.column_dimensions["A"].width, sheet.column_dimensions["B"].width = 24, 110
    sheet.row_dimensions[1].height = 30
    sheet.sheet_view.showGridLines = False


def _settings(
    sheet: Worksheet, settings: list[pack_layout.Setting], tables: list[PackTable]
) -> None:
    for place, title in enumerate(("setting", "value", "note"), 1):
        _heading(_put(sheet, 1, place, title))
    above = ""
    for number, setting in enumerate(settings, 2):
        _put(sheet, number, 1, setting.name).font = _font(bold=True)
        cell = _put(sheet, number, 2, setting.value, setting.column)
        cell.alignment = Alignment(horizontal="left", vertical="top", wrap_text=True)
        if (name := setting.name.partition("[")[0]) != above:
            _put(sheet, number, 3, setting.note, wrap=True).font = _font(color=FAINT)
        above = name
        if setting.column:
            _validate(sheet, cell.coordinate, setting.column, tables)
    sheet.column_dimensions["A"].width = _width([each.name for each in settings])
    sheet.column_dimensions["B"].width = min(40, _width([each.value for each in settings]))
    sheet.column_dimensions["C"].width = 100
    sheet.freeze_panes = "A2"


def _head(sheet: Worksheet, table: PackTable, tables: list[PackTable]) -> None:
    for place, (name, column) in enumerate(table.columns.items(), 1):
        cells, letter = {row[place - 1] for row in table.rows}, get_column_letter(place)
        heading = _heading(_put(sheet, 1, place, name))
        heading.comment = Comment(describe(column) or name, "Kibitz", height=130, width=320)
        if _is_numeric(column):
            heading.alignment = Alignment(horizontal="center")
        else:
            sheet.column_dimensions[letter].number_format = TEXT  # for rows yet to be typed
        sheet.column_dimensions[letter].width = _width([name, *cells])
        _validate(sheet, f"{letter}2:{letter}{MOST_ROWS + 1}", column, tables)
    sheet.freeze_panes = "B2"


def _is_numeric(column: Column | None) -> bool:
    return column is not None and column.kind in (int, float) and not column.may_be_a_word


def _body(sheet: Worksheet, table: PackTable) -> bytes:
    """The rows under the heading, as XML: openpyxl would take 20 seconds over the largest pack."""

    @cache
    def style(numeric: bool, as_text: bool, wrap: bool, quoted: bool) -> int:
        cell = WriteOnlyCell(sheet)
        _format(cell, numeric, as_text, wrap, quoted)
        return cell.style_id

    def content(numeric: bool, text: str) -> str:
        if numeric and _is_number(text):
            return f's="{style(True, False, False, False)}"><v>{text}</v>'
        look = style(numeric, True, len(text) > WIDEST or "\n" in text, text[0] in "=+-@")
        safe = escape(UNWRITABLE.sub(" ", text))
        space = ' xml:space="preserve"' * (safe != safe.strip())
        return f's="{look}" t="inlineStr"><is><t{space}>{safe}</t></is>'

    columns = [
        (get_column_letter(place), cache(partial(content, _is_numeric(column))))
        for place, column in enumerate(table.columns.values(), 1)
    ]
    rows = []
    for number, row in enumerate(table.rows, 2):
        cells = zip(columns, row, strict=True)
        xml = "".join([f'<c r="{at}{number}" {how(text)}</c>' for (at, how), text in cells if text])
        rows.append(f'<row r="{number}">{xml}</row>')
    return "".join(rows).encode()


def _is_number(text: str) -> bool:
    return len(text) <= 15 and re.fullmatch(r"-?[0-9]+(\.[0-9]+)?", text) is not None


def _put(
    sheet: Worksheet, row: int, at: int, text: str, column: Column | None = None, wrap: bool = False
) -> Any:
    cell, numeric = sheet.cell(row, at), _is_numeric(column)
    as_text = not (numeric and (_is_number(text) or not text))
    _format(cell, numeric, as_text, wrap, as_text and text.startswith(tuple("=+-@")))
    if text and as_text:
        cell.value = UNWRITABLE.sub(" ", text)
        cell.data_type = "s"  # openpyxl takes "=…" for a formula
    elif text:
        cell.value = float(text) if "." in text else int(text)
    return cell


def _format(cell: Any, numeric: bool, as_text: bool, wrap: bool, quoted: bool) -> None:
    cell.alignment = Alignment("center" if numeric else None, "top", wrap_text=wrap)
    cell.quotePrefix = quoted
    if as_text:
        cell.number_format = TEXT


def _heading(cell: Any) -> Any:
    cell.font, cell.fill = _font(bold=True, color="FFFFFF"), PatternFill("solid", fgColor=GREEN)
    return cell


def _width(texts: Sequence[str]) -> int:
    widths = (
        len(text)
        if text.isascii()
        else sum(1 + (east_asian_width(c) in "WF") for c in text[:WIDEST])
        for text in texts
    )
    return min(WIDEST, max(6, *widths) + 3)


def _validate(sheet: Worksheet, cells: str, column: Column, tables: list[PackTable]) -> None:
    """A drop-down for fixed values, and bounds for numbers."""
    choices = ["yes", "no"] if column.kind is bool else column.choices
    low, high, listed = column.bound("ge"), column.bound("le"), ",".join(choices)
    if column.target and column.kind is str:
        other = next(table for table in tables if table.name == column.target.table)
        letter = get_column_letter(list(other.columns).index(column.target.column) + 1)
        source = f"'{other.name[:LONGEST_TITLE]}'!${letter}$2:${letter}${MOST_ROWS + 1}"
        check = DataValidation("list", source, errorStyle="warning")
    elif choices and len(listed) <= LONGEST_LIST and not re.search('[",]', "".join(choices)):
        check = DataValidation("list", f'"{listed}"')
    elif _is_numeric(column) and None not in (low, high):
        kind: Any = "whole" if column.kind is int else "decimal"
        check = DataValidation(kind, str(low), str(high), operator="between")
    else:
        return
    check.allow_blank = check.showErrorMessage = True
    check.error = rule(column)[:LONGEST_LIST]
    check.add(cells)
    sheet.add_data_validation(check)
