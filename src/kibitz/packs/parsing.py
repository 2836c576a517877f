"""A pack's files against its schema, with every problem found in one pass."""

import json
import re
import tomllib
from collections.abc import Iterator, Mapping
from difflib import get_close_matches
from itertools import islice
from typing import Any, Generic, TypeVar, get_origin

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from kibitz.errors import InputError, did_you_mean
from kibitz.packs.card_rows import CardRow
from kibitz.packs.cells import CellError, understood
from kibitz.packs.columns import Column, columns_of, setting_at, tables_of
from kibitz.packs.csv_text import Sheet, read_sheet
from kibitz.packs.files import ORIGIN, SETTINGS, UNREADABLE, GivenFiles
from kibitz.packs.leftovers import Leftovers, Looks
from kibitz.packs.limits import MOST_PROBLEMS, checked_settings
from kibitz.packs.names import file_of
from kibitz.packs.settings import SHEET, Steps, leaves, name_of
from kibitz.schema import LONGEST_ECHO, Schema, complaint

FORMAT = 1
MOST_SUGGESTED = 100

M = TypeVar("M", bound=Schema)


class Parsing(Generic[M]):
    """One reading of a pack. ``told`` has the places that already have their problem."""

    def __init__(
        self, schema: type[M], files: Mapping[str, str], looks: Looks | None = None
    ) -> None:
        self.schema, self.files, self.tables = schema, files, tables_of(schema)
        self.looks = looks or Looks()
        self.origin = json.loads(files.get(ORIGIN, "{}"))
        self.sheets: dict[str, Sheet] = {}
        self.names: dict[str, str] = {}
        self.problems: list[str] = []
        self.told: set[Steps] = set()

    def pack(self) -> M:
        """The pack, or an ``InputError``."""
        data = self._settings()
        for table in self.tables:
            try:
                self._read_table(table, data)
            except InputError as error:
                self.problems += error.problems
                self.told.add((table,))
        whole = not self.problems
        self.problems += self._unknown_ids(data)
        doubts = self._doubts(self.files) if isinstance(self.files, GivenFiles) else []
        try:
            pack = self.schema.model_validate(data)
        except ValidationError as error:
            for detail in error.errors(include_url=False)[: 20 * MOST_PROBLEMS]:
                if self._is_news(detail) and (whole or detail["loc"]):
                    self.problems += self._problem(detail).split("\n")
        self.problems += doubts + self.looks.problems
        if not self.problems and isinstance(self.files, GivenFiles):
            self.problems += islice(self._why_unplayable(pack), MOST_PROBLEMS + 1)
        if self.problems:
            raise InputError("bad_pack", *self.listed(self.problems))
        return pack

    def _doubts(self, files: GivenFiles) -> list[str]:
        leftovers = Leftovers(self.schema, files, self.names, self.sheets, self.looks)
        ending = ".csv" if self.origin.get("workbook") else ""
        files.unread = [name.removesuffix(ending) for name in leftovers.unread]
        files.notices = self.listed(leftovers.notices + self.looks.notices)
        return leftovers.doubts

    def _why_unplayable(self, pack: M) -> Iterator[str]:
        cards: dict[str, str] = {}
        for table in self.sheets:
            for row, record in zip(self.sheets[table].rows, getattr(pack, table), strict=False):
                where = f"{self.names[table]}, row {row.number}"
                if isinstance(record, CardRow) and cards.setdefault(record.id, where) != where:
                    yield f'{where}: The id "{record.id}" is taken by {cards[record.id]}.'
                for reason in record.why_unplayable():
                    yield f"{where}: {reason}"
        yield from map(self._with_rows, pack.why_unplayable())

    def _text(self, name: str) -> str:
        if (text := self.files[name]).startswith(UNREADABLE):
            raise InputError("bad_pack", *text.removeprefix(UNREADABLE).split("\n"))
        return text

    def _settings(self) -> dict[str, Any]:
        if SETTINGS not in self.files:
            return {}
        try:
            data = tomllib.loads(checked_settings(SETTINGS, self._text(SETTINGS)))
            values = list(leaves(data))
        except (ValueError, RecursionError) as error:
            said = error.problems if isinstance(error, InputError) else [f"{SETTINGS}: {error}."]
            self.problems += said
            self.told |= {(name,) for name in columns_of(self.schema) if name not in self.tables}
            return {}
        version = data.pop("format", None)
        if isinstance(version, int) and version > FORMAT:
            raise InputError("newer_format", f"{SETTINGS}: format {version} needs a newer Kibitz.")
        if str(version) != str(FORMAT):
            self.problems.append(f'{SETTINGS}: begin with the setting "format = {FORMAT}".')
        for path, value in values:
            column = setting_at(self.schema, path)
            typed = isinstance(value, str) and column and column.kind in (int, float, bool)
            if column and (typed or self.origin.get("rows")) and type(value) in (str, int, float):
                holder: Any = data
                for step in path[:-1]:
                    holder = holder[step]
                holder[path[-1]] = self._cell(str(value), column, path, ".")
        return data

    def _read_table(self, table: str, data: dict[str, Any]) -> None:
        if table in data:
            raise InputError("bad_pack", f'{SETTINGS}: "{table}" belongs in {table}.csv.')
        name = file_of(table, self.tables, self.files)
        if name is None:
            close = get_close_matches(f"{table}.csv", self.files, n=1, cutoff=0.85)
            if not close and not self.schema.model_fields[table].is_required():
                return
            advice = f"Is {close[0]} meant to be it?" if close else "Export the game's to copy it."
            raise InputError("bad_pack", f"{table}.csv is missing from the pack. {advice}")
        columns = columns_of(self.tables[table])
        needed = [title for title, column in columns.items() if column.field.is_required()]
        sheet = self.sheets[table] = read_sheet(name, self._text(name), columns, needed)
        self.names[table] = name
        self.problems += sheet.problems
        meanings: dict[str, dict[str, object]] = {title: {} for title in columns}
        data[table] = []
        for at, row in enumerate(sheet.rows):
            values = {}
            for title, cell in row.cells.items():
                if (value := meanings[title].get(cell)) is None:  # most cells repeat another
                    place = (table, at, title)
                    value = self._cell(cell, columns[title], place, sheet.decimal_mark)
                    if place not in self.told:
                        meanings[title][cell] = value
                values[title] = value
            data[table].append(values)
        if isinstance(self.files, GivenFiles) and len(needed) > 2 and not sheet.problems:
            self._tell_of_headings(table)

    def _tell_of_headings(self, table: str) -> None:
        """A divider that was merged in a workbook is one lone cell in CSV: one problem will do."""
        for at, row in enumerate(self.sheets[table].rows):
            if len(row.cells) == 1:
                (text,) = row.cells.values()
                self.told.add((table, at))
                self.problems.append(
                    f'{self._subject((table, at))} has only "{text[:LONGEST_ECHO]}". '
                    'Fill in the rest. If it is a divider, begin it with "# ", in the first column.'
                )

    def _cell(self, cell: str, column: Column, place: Steps, decimal_mark: str) -> object:
        try:
            text = understood(cell, column, decimal_mark)
        except CellError as error:
            self.problems.append(f"{self._subject(place)} {error}")
            self.told |= {place, (*place[:-1], "*")}
            return cell
        if get_origin(column.kind) is not None and text in column.choices:  # such as Literal[6, 8]
            return next(value for value in column.kind.__args__ if str(value) == text)
        return text

    def _unknown_ids(self, data: dict[str, Any]) -> Iterator[str]:
        found = 0
        for table in self.sheets:
            for title, column in columns_of(self.tables[table]).items():
                target = column.target
                if not target or target.table not in self.sheets:
                    continue
                if self.sheets[target.table].problems:
                    continue
                known = dict.fromkeys(str(row.get(target.column)) for row in data[target.table])
                for at, row in enumerate(data[table]):
                    if title not in row or (column.kind is str and row[title] in known):
                        continue
                    told = (table, at, title) in self.told or (table, at) in self.told
                    cell = "" if told else row.get(title, "")
                    if cell and _knows(known, cell.lower()) and not _knows(known, cell):
                        cell = row[title] = cell.lower()  # spreadsheets capitalise what is typed
                    for name in dict.fromkeys([cell] if column.kind is str else cell.split()):
                        if name and name not in known and (found := found + 1) <= MOST_PROBLEMS:
                            name = name[:LONGEST_ECHO]
                            yield (
                                f"{self._subject((table, at, title))} is wrong: "
                                f'"{name}" is not in {target.table}.csv. '
                                + did_you_mean(name.lower(), list(known)[:MOST_SUGGESTED])
                            )

    def _is_news(self, detail: ErrorDetails) -> bool:
        place = detail["loc"]
        if any(place[:depth] in self.told for depth in range(1, len(place) + 1)):
            return False
        match place:
            case (str(table), int(), str(title)) if table in self.sheets:
                return title in self.sheets[table].header
            case (str(table), int()) if table in self.sheets and self.sheets[table].problems:
                return False
        return (*place, "*") not in self.told

    def _subject(self, place: Steps) -> str:
        """The start of a sentence about a cell, a row, a table or a setting."""
        match place:
            case (str(table), int(index), *column) if table in self.sheets:
                where = f"{self.names[table]}, row {self.sheets[table].rows[index].number}"
                return f'{where}: "{column[0]}"' if column else f"{where}: the row"
            case (str(table),) if table in self.sheets:
                return f"{self.names[table]}: the table"
        return f'{self._setting_row(place)}: "{name_of(place)[:LONGEST_ECHO]}"'

    def _setting_row(self, place: Steps) -> str:
        row = self.origin.get("rows", {}).get(name_of(place))
        return f"{SETTINGS}, row {row}" if row else SETTINGS

    def _problem(self, detail: ErrorDetails) -> str:
        place, kind = detail["loc"], detail["type"]
        if not place:
            lines = detail["msg"].removeprefix("Value error, ").split("\n")
            return "\n".join(self._with_rows(line) for line in lines[: MOST_PROBLEMS + 1])
        if kind == "extra_forbidden":
            section = setting_at(self.schema, place[:-1])
            name = str(place[-1])[:LONGEST_ECHO]
            known = columns_of(section.kind if section else self.schema)
            advice = did_you_mean(
                name, (each for each in known if section or each not in self.tables)
            )
            return f'{self._setting_row(place)}: there is no "{name}". {advice}'
        subject, given = self._subject(place), detail["input"]
        if kind in ("too_short", "too_long") and isinstance(given, list):
            word, bound = ("least", "min") if kind == "too_short" else ("most", "max")
            limit = detail["ctx"][f"{bound}_length"]
            return f"{subject} has {len(given)} entries, but should have at {word} {limit}."
        if kind == "missing":
            return f"{subject} is missing. Fill it in."
        if kind == "bool_parsing":
            return f"{subject} is {given[:LONGEST_ECHO]!r}, but should be yes or no."
        if kind == "string_pattern_mismatch":
            plain = re.sub(r"\W+", "_", given[:LONGEST_ECHO].lower()).strip("_")
            if re.search(detail["ctx"]["pattern"], plain):
                rule = "should have only small letters, digits and _"
                return f'{subject} is {given[:LONGEST_ECHO]!r}, but {rule}. Try "{plain}".'
        column = setting_at(self.schema, place)
        close = get_close_matches(str(given)[:LONGEST_ECHO], column.choices if column else [], 1)
        return f"{subject} {complaint(detail)}" + (f' Did you mean "{close[0]}"?' if close else "")

    def _with_rows(self, problem: str) -> str:
        """A game's own rule names a row by its id or name. Say which row that is."""
        found = re.match(r'(\w+)\.csv(?=:|, ")', problem)
        if not found or found[1] not in self.sheets:
            return problem
        for name in re.findall(r'"([^"]+)"', problem)[:1]:
            rows = self.sheets[found[1]].rows
            numbers = [
                str(r.number) for r in rows if r.cells.get("id", r.cells.get("name")) == name
            ]
            if numbers:
                where = f"{self.names[found[1]]}, row {' and '.join(numbers[:5])}"
                return where + problem[found.end() :]
        return problem

    def listed(self, lines: list[str]) -> list[str]:
        """By sheet and row, in the words of the files that the designer has."""
        order = {name: at for at, name in enumerate([SETTINGS, *self.names.values()])}

        def place(problem: str) -> tuple[int, int]:
            found = re.match(r"([^,:]*)(?:, row (\d+))?", problem)
            return (order.get(found[1], -1), int(found[2] or 0)) if found else (-1, 0)

        problems = sorted(dict.fromkeys(lines), key=place)
        if len(problems) > MOST_PROBLEMS:
            problems[MOST_PROBLEMS:] = [f"There are more. These are the first {MOST_PROBLEMS}."]
        if self.origin:
            problems = [problem.replace(SETTINGS, f"{SHEET}.csv") for problem in problems]
        if self.origin.get("workbook"):
            stems = [SHEET, *self.tables, *(name.removesuffix(".csv") for name in self.files)]
            names = "|".join(map(re.escape, stems))
            problems = [re.sub(rf"\b({names})\.csv", r'sheet "\1"', each) for each in problems]
        return problems


def _knows(known: Mapping[str, None], cell: str) -> bool:
    return cell in known or all(name in known for name in cell.split())
