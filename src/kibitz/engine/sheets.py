"""CSV as spreadsheets really save it."""

import codecs
import csv
import io
import re
import unicodedata
from collections.abc import Collection
from dataclasses import dataclass
from difflib import get_close_matches

from kibitz.engine.errors import InputError

DELIMITERS = ",;\t|"
MOST_ROWS = 10_000
MOST_TITLE_ROWS = 20


@dataclass(frozen=True)
class Row:
    """The cells of one row that are not empty, by column, and the row's number in the sheet."""

    number: int
    cells: dict[str, str]


def decode(name: str, data: bytes) -> str:
    """The text of a file in UTF-8, or in UTF-16 with a byte order mark."""
    utf16 = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        text = data.decode("utf-16" if utf16 else "utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        problem = f'{name}, line {line}: this is not UTF-8. Save the file as "CSV UTF-8".'
        raise InputError("bad_pack", problem) from None
    if "\0" in text:
        raise InputError("bad_pack", f'{name} is not text. Save the file as "CSV UTF-8".')
    return text.replace("\r\n", "\n").replace("\r", "\n").removesuffix("\x1a")


def read_rows(name: str, text: str, columns: Collection[str], needed: Collection[str]) -> list[Row]:
    """The rows under the header, which is the first line that names the most of ``columns``."""
    delimiter, header_at = _find_header(name, text, columns)
    lines = _split(name, text, delimiter)
    header = [_column_name(cell) for cell in lines[header_at]]
    where = f"{name}, row {header_at + 1}"
    problems = [
        f'{where}: the column "{each}" is missing.' for each in needed if each not in header
    ]
    problems += [f'{where}: there are two columns "{c}".' for c in columns if header.count(c) > 1]
    problems += _misspelt(where, header, columns)
    rows = []
    for number, line in enumerate(lines[header_at + 1 :], header_at + 2):
        cells = [cell.strip() for cell in line]
        if any(cells[len(header) :]):
            problems.append(f"{name}, row {number}: there are more cells than columns.")
        known = {c: cell for c, cell in zip(header, cells, strict=False) if cell and c in columns}
        if known and [_column_name(cell) for cell in cells] != header:
            rows.append(Row(number, known))
    if problems:
        raise InputError("bad_pack", *problems)
    return rows


def _misspelt(where: str, header: list[str], columns: Collection[str]) -> list[str]:
    """Other columns are a designer's notes, unless they look like one that is absent."""
    absent = [column for column in columns if column not in header]
    return [
        f'{where}: there is no column "{each}". Did you mean "{close[0]}"?'
        for each in header
        if each not in columns and (close := get_close_matches(each, absent, n=1, cutoff=0.75))
    ]


def _find_header(name: str, text: str, columns: Collection[str]) -> tuple[str, int]:
    top = text.split("\n")[:MOST_TITLE_ROWS]
    best, found = 0, None
    for delimiter in DELIMITERS:
        try:
            lines = list(csv.reader(top, delimiter=delimiter, skipinitialspace=True))
        except csv.Error:
            continue
        for place, line in enumerate(lines):
            named = len({_column_name(cell) for cell in line}.intersection(columns))
            if named > best:
                best, found = named, (delimiter, place)
    if found is None:
        raise InputError("bad_pack", f"{name} has no header. Its columns: {', '.join(columns)}.")
    return found


def _split(name: str, text: str, delimiter: str) -> list[list[str]]:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        lines = list(reader)
    except csv.Error as error:
        problem = f"{name}, line {reader.line_num}: {error}. Look for a stray quotation mark."
        raise InputError("bad_pack", problem) from None
    if len(lines) > MOST_ROWS:
        raise InputError("bad_pack", f"{name} has more than {MOST_ROWS:,} rows.")
    return lines


def _column_name(cell: str) -> str:
    return re.sub(r"[\s_-]+", "_", unicodedata.normalize("NFKC", cell).strip().lower())
