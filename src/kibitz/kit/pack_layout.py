"""A pack laid out for people: its tables and settings as written, with a note on each column."""

import tomllib
from dataclasses import dataclass
from functools import cache, lru_cache, partial
from typing import Any

from kibitz.engine.packs import FORMAT, SETTINGS, PackFiles
from kibitz.library.games import AnyGame
from kibitz.packs.cells import understood, unguarded
from kibitz.packs.columns import Column, columns_of, setting_at, tables_of
from kibitz.packs.csv_text import read_sheet
from kibitz.packs.designs import design_files
from kibitz.packs.files import ORIGIN
from kibitz.packs.names import file_of
from kibitz.packs.pictures import ART
from kibitz.packs.settings import leaves, name_of

FORMAT_NOTE = "The version of this layout. Leave it as it is."


@dataclass(frozen=True)
class PackTable:
    """Each row has a cell for each column, in its plainest form."""

    name: str
    note: str
    columns: dict[str, Column]
    rows: list[list[str]]


@dataclass(frozen=True)
class Setting:
    """One value of ``pack.toml``. A list has one for each entry."""

    name: str
    value: str
    column: Column | None

    @property
    def note(self) -> str:
        return describe(self.column, setting=True) if self.column else FORMAT_NOTE


@lru_cache(maxsize=2)  # a pack, and the one that it is compared with
def tables(game: AnyGame) -> list[PackTable]:
    """Every table, with its columns in the file's order, then any that the file leaves out."""
    found, row_types = [], tables_of(game.pack_type)
    for name, row_type in row_types.items():
        columns, rows = columns_of(row_type), []
        if file := file_of(name, row_types, game.pack_files):
            sheet = read_sheet(file, game.pack_files[file], columns, ())
            columns = {
                title: columns[title] for title in sheet.header if title in columns
            } | columns
            plain = {t: cache(partial(_plain, c, sheet.decimal_mark)) for t, c in columns.items()}
            rows = [[how(row.cells.get(t, "")) for t, how in plain.items()] for row in sheet.rows]
        found.append(PackTable(name, columns_of(game.pack_type)[name].note, columns, rows))
    return found


def _plain(column: Column, decimal_mark: str, cell: str) -> str:
    text = understood(cell, column, decimal_mark) if cell else ""
    return _written(text, column)


def _written(value: object, column: Column | None) -> str:
    if column and column.kind is bool and value != "":
        return "yes" if str(value).lower() in ("true", "1", "y", "t", "on", "yes") else "no"
    return str(value).lower() if isinstance(value, bool) else str(value)


def settings(game: AnyGame) -> list[Setting]:
    """Every setting, and any default that the pack leaves unsaid."""
    data: dict[str, Any] = {"format": FORMAT} | tomllib.loads(game.pack_files.get(SETTINGS, ""))
    understood_as = game.whole_pack.model_dump(
        mode="json", by_alias=True, exclude_none=True, exclude=set(tables_of(game.pack_type))
    )
    found = []
    for path, value in leaves(_with_defaults(data, understood_as)):
        column = setting_at(game.pack_type, path)
        if isinstance(value, str) and ORIGIN in game.pack_files:
            value = unguarded(value)
        found.append(Setting(name_of(path), _written(value, column), column))
    return found


def _with_defaults(written: Any, full: Any) -> Any:
    if not (isinstance(written, dict) and isinstance(full, dict)):
        return written
    return {k: _with_defaults(written.get(k, full.get(k)), full.get(k)) for k in written | full}


def used_files(game: AnyGame) -> PackFiles:
    """The files that the game reads, each table under its usual name."""
    files, names = game.pack_files, tables_of(game.pack_type)
    used = {name: files[name] for name in (SETTINGS, ORIGIN, ART) if name in files}
    sheets = design_files(files, [*names]).items()
    used |= {f"{sheet.replace('_', ' ')}.csv": files[file] for sheet, file in sheets}
    return used | {f"{t}.csv": files[file] for t in names if (file := file_of(t, names, files))}


def describe(column: Column, setting: bool = False) -> str:
    """The game's note on a column, then what may be written in it."""
    parts = [column.note, rule(column)]
    if not setting and not column.field.is_required():
        default = column.field.get_default(call_default_factory=True)
        stated = isinstance(default, int | float | str) and default != ""
        parts.append(f"Empty means {_written(default, column)}." if stated else "May be empty.")
    return " ".join(filter(None, parts))


def rule(column: Column) -> str:
    """What may be written in a column, as far as its type says."""
    if target := column.target:
        many = "One" if column.kind is str else "With spaces between them, any"
        return f'{many} of the {target.column}s in "{target.table}".'
    if column.choices:
        return f"One of: {', '.join(column.choices)}."
    if column.kind is bool:
        return "Yes or no."
    if column.kind in (int, float):
        words = {
            "ge": "from",
            "gt": "above",
            "le": "up to" if column.bound("ge") is None else "to",
            "lt": "below",
        }
        words["multiple_of"] = "in steps of"
        bounds = [f"{w} {column.bound(b)}" for b, w in words.items() if column.bound(b) is not None]
        return " ".join(["A whole number" if column.kind is int else "A number", *bounds]) + "."
    if column.kind is str and (longest := column.bound("max_length")):
        return f"Up to {longest} characters."
    return "Text." if column.kind is str and not column.note else ""
