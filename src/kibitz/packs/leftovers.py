"""What a person's files hold besides the pack: other sheets, other columns, and rows passed over.

Each is a doubt, which they must settle, if it may be what they meant to have played. Otherwise it
is only told.
"""

import re
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, field

from pydantic import ValidationError

from kibitz.errors import InputError
from kibitz.packs.cells import CellError, understood
from kibitz.packs.columns import columns_of, tables_of
from kibitz.packs.csv_text import (
    MOST_NAMED,
    Row,
    Sheet,
    either,
    header_of,
    is_set_aside,
    read_sheet,
    squashed,
)
from kibitz.packs.files import SETTINGS, GivenFiles
from kibitz.packs.names import TABLES, is_guide, is_named, stem_of
from kibitz.packs.settings import COLUMNS, SHEET
from kibitz.schema import LONGEST_ECHO, Schema

ASIDE = 'put "#" before its name'


@dataclass
class Looks:
    """What a pack has for its cards' faces alone, and what is to be said about that."""

    files: Collection[str] = ()
    columns: Mapping[str, Collection[str]] = field(default_factory=dict)
    """By table."""
    problems: list[str] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)


class Leftovers:
    """``names`` has the file, and ``sheets`` the rows, of each table that could be read."""

    def __init__(
        self,
        schema: type[Schema],
        files: GivenFiles,
        names: Mapping[str, str],
        sheets: Mapping[str, Sheet],
        looks: Looks,
    ) -> None:
        self.doubts: list[str] = []
        self.notices: list[str] = []
        self._files = files
        self._others = [
            name
            for name, text in files.items()
            if name.endswith(TABLES)
            and name not in names.values()
            and name not in looks.files
            and not is_guide(name)
            and text.strip()
        ]
        for table, row_type in tables_of(schema).items():
            name = names.get(table)
            if name and name not in files.inherited:
                sheet = sheets[table]
                self._rivals(
                    table, name, files[name], set(sheet.header) & set(columns_of(row_type))
                )
                self._columns(
                    name,
                    sheet,
                    columns_of(row_type),
                    looks.columns.get(table, ()),
                    row_type.rare_columns,
                )
                self._rows(name, sheet, row_type)
            elif not schema.model_fields[table].is_required() and not any(
                is_named(table, stem_of(each)) for each in (*self._others, *files.inherited)
            ):
                self._stand_ins(table)
        self._settings()
        self.unread = self._others + files.unopened

    def _rivals(self, table: str, name: str, text: str, columns: Collection[str]) -> None:
        """Other sheets that may be the same table: an older copy of it, or the edited one."""
        exact = is_named(table, stem_of(name))
        if not exact:
            self.notices.append(f'{name} is read as "{table}".')
        for other in self._others + self._files.unopened:
            alike = squashed(table) in squashed(stem_of(other))
            if other in self._others:
                shared = set(header_of(self._files[other], columns)).intersection(columns)
                fits = len(shared) > max(1, len(columns) * 3 // 4) or len(shared) == len(columns)
                alike = fits or (alike and (not exact or 2 * len(shared) > len(columns)))
            if alike and self._files.get(other) != text:
                self.doubts.append(
                    f'{name}: {other} may also be "{table}". Call the one that is meant '
                    f'"{table}", and remove the other or {ASIDE}.'
                )

    def _stand_ins(self, table: str) -> None:
        self.doubts += [
            f'{other}: this is not read, and there is no "{table}". If it is that table, '
            f"rename it. If it is your own, {ASIDE}."
            for other in self._others
        ]

    def _settings(self) -> None:
        if self._files.settings_sheet:
            name, text = self._files.settings_sheet
            self._rivals(SHEET, name, text, COLUMNS)
            with suppress(InputError):  # it is told with the settings' own problems
                sheet = read_sheet(name, text, (*COLUMNS, "note"), ())
                self._columns(name, sheet, COLUMNS)
                self.doubts += [_above(name, row) for row in sheet.above if _is_setting(row)]
        rivals = (name for name in self._files.unopened if re.match(r"(?i).*pack.*\.toml$", name))
        self.doubts += [
            f'{name}: this is not read. If it has the settings that are meant, call it "pack.toml" '
            f"in place of the others. If not, remove it or {ASIDE}."
            for name in rivals
            if SETTINGS not in self._files.inherited
        ]

    def _columns(
        self,
        name: str,
        sheet: Sheet,
        columns: Collection[str],
        shown: Collection[str] = (),
        rare: Collection[str] = (),
    ) -> None:
        if sheet.problems:
            return
        absent = [column for column in columns if column not in (*sheet.header, *rare)]
        renamed = {
            column: title[:LONGEST_ECHO]
            for column, title in zip(sheet.header, sheet.titles, strict=True)
            if column in columns and (squashed(title) != squashed(column) or is_set_aside(title))
        }
        self.notices += [f'{name}: "{title}" is read as "{c}".' for c, title in renamed.items()]
        unread = [at for at in sheet.unread if sheet.header[at] not in shown]
        for at in unread[:MOST_NAMED] if absent else unread:
            title = sheet.titles[at][:LONGEST_ECHO]
            it = f'the column "{title}"' if title else f"column {at + 1}, which has no name,"
            rival = next((c for c in renamed if squashed(c) in squashed(title)), None)
            if absent:
                self.doubts.append(
                    f"{name}: {it} is not read, and there is no {either(absent)}. If that is what "
                    f"it holds, rename it. If it is your own notes, {ASIDE}."
                )
            elif rival:
                self.doubts.append(
                    f'{name}: both "{renamed[rival]}" and "{title}" may be "{rival}". '
                    f'Call the one that is meant "{rival}".'
                )
            else:
                self.notices.append(f"{name}: {it} is not read.")

    def _rows(self, name: str, sheet: Sheet, row_type: type[Schema]) -> None:
        self.doubts += [_above(name, row) for row in sheet.above if _is_one(row, row_type, sheet)]
        if sheet.asides:
            numbers = ", ".join(map(str, sheet.asides[:MOST_NAMED]))
            more = "…" if sheet.asides[MOST_NAMED:] else "."
            self.notices.append(
                f"{name}: passed over as a divider or a comment: row {numbers}{more}"
            )


def _above(name: str, row: Row) -> str:
    return (
        f"{name}, row {row.number}: this is above the header, so it is not read. "
        "Move the header to the top, or remove the row."
    )


def _is_setting(row: Row) -> bool:
    return "value" in row.cells and bool(
        re.fullmatch(r"[a-z_][\w.\[\]]*", row.cells.get("setting", ""))
    )


def _is_one(row: Row, row_type: type[Schema], sheet: Sheet) -> bool:
    """Whether what stands above the header is a row of the table, as after a careless sort."""
    columns = columns_of(row_type)
    try:
        row_type.model_validate(
            {c: understood(cell, columns[c], sheet.decimal_mark) for c, cell in row.cells.items()}
        )
    except (CellError, ValidationError):
        return False
    return len(row.cells) > 1
