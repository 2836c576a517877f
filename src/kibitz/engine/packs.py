"""Packs: a game's numbers, cards, units and maps, as CSV tables and one TOML file.

A pack's schema has a ``list[SomeRow]`` field for each table, read from ``<field>.csv``. Its
other fields come from ``pack.toml``, which also states the ``format``.
"""

import re
import tomllib
import unicodedata
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, TypeVar, get_args, get_origin

from pydantic import BeforeValidator, Field, ValidationError
from pydantic_core import ErrorDetails

from kibitz.engine.errors import InputError, suggestion
from kibitz.engine.schema import Schema, complaint
from kibitz.engine.sheets import Row, decode, read_rows

FORMAT = 1
SETTINGS = "pack.toml"
MOST_BYTES = 2_000_000

PackFiles = Mapping[str, str]
"""The text of each of a pack's files, by name."""

M = TypeVar("M", bound=Schema)


def _without_percent_sign(value: object) -> object:
    return value.removesuffix("%").strip() if isinstance(value, str) else value


Percent = Annotated[int, BeforeValidator(_without_percent_sign), Field(ge=0, le=100)]
"""A whole percentage, written as ``35`` or ``35%``."""


def read_pack(folder: Path) -> PackFiles:
    """The files of the pack in a folder."""
    if not (folder / SETTINGS).is_file():
        raise InputError("bad_pack", f"{folder} is not a pack: a folder with {SETTINGS} in it.")
    paths = sorted(
        path
        for path in folder.iterdir()
        if path.is_file()
        and not path.name.startswith(".")
        and (path.name == SETTINGS or path.suffix.lower() == ".csv")
    )
    if sum(path.stat().st_size for path in paths) > MOST_BYTES:
        raise InputError("bad_pack", f"{folder} holds more than {MOST_BYTES:,} bytes of tables.")
    return {path.name.lower(): decode(path.name, path.read_bytes()) for path in paths}


def parse_pack(schema: type[M], files: PackFiles) -> M:
    """The pack as its schema has it, or an ``InputError`` with each file, row and column."""
    data = _settings(files[SETTINGS]) if SETTINGS in files else {}
    tables: dict[str, list[Row]] = {}
    problems: list[str] = []
    for name, row_type in _row_types(schema).items():
        try:
            tables[name] = _table(f"{name}.csv", files, row_type)
        except InputError as error:
            problems += error.problems
        else:
            data[name] = [row.cells for row in tables[name]]
    if problems:
        raise InputError("bad_pack", *problems)
    try:
        return schema.model_validate(data)
    except ValidationError as error:
        found = [_problem(schema, tables, detail) for detail in error.errors()]
        raise InputError("bad_pack", *found) from None


def _settings(text: str) -> dict[str, Any]:
    try:
        data = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise InputError("bad_pack", f"{SETTINGS}: {error}.") from None
    version = data.pop("format", None)
    if isinstance(version, int) and version > FORMAT:
        raise InputError("newer_format", f"{SETTINGS}: format {version} needs a newer Kibitz.")
    if version != FORMAT:
        raise InputError("bad_pack", f'{SETTINGS}: begin with the line "format = {FORMAT}".')
    return data


def _row_types(schema: type[Schema]) -> dict[str, type[Schema]]:
    return {
        name: row_type
        for name, field in schema.model_fields.items()
        if get_origin(field.annotation) is list
        and isinstance(row_type := get_args(field.annotation)[0], type)
        and issubclass(row_type, Schema)
    }


def _table(name: str, files: PackFiles, row_type: type[Schema]) -> list[Row]:
    if name not in files:
        raise InputError("bad_pack", f"{name} is missing from the pack.")
    fields = row_type.model_fields
    needed = [column for column, field in fields.items() if field.is_required()]
    rows = read_rows(name, files[name], fields, needed)
    numeric = [column for column, field in fields.items() if field.annotation is int]
    for row in rows:
        row.cells.update({c: _whole_number(row.cells[c]) for c in numeric if c in row.cells})
    return rows


def _whole_number(cell: str) -> str:
    """Undo a spreadsheet's number format: ``3,00`` is 3. ``3.000`` could be two things."""
    cell = unicodedata.normalize("NFKC", cell)
    if re.fullmatch(r"-?\d([.,]\d+)?[eE]\+?\d\d?", cell):
        number = float(cell.replace(",", "."))
        return str(int(number)) if number.is_integer() else cell
    if re.fullmatch(r"-?\d{1,3}\.000", cell):
        return cell.replace(".", ",")  # which is refused, where Pydantic would read 3
    return re.sub(r"(?<=\d)[.,]00?(?=\s*%?$)", "", cell)


def _problem(schema: type[Schema], tables: dict[str, list[Row]], detail: ErrorDetails) -> str:
    match detail["loc"]:
        case (str(table), int(index), *column) if table in tables:
            where = f"{table}.csv, row {tables[table][index].number}"
            what = f'"{column[0]}"' if column else "the row"
            return f"{where}: {what} {complaint(detail)}"
        case ():
            return detail["msg"].removeprefix("Value error, ")
        case (str(name),) if detail["type"] == "extra_forbidden":
            return f'{SETTINGS}: there is no "{name}". {suggestion(name, schema.model_fields)}'
        case place:
            return f'{SETTINGS}: "{".".join(map(str, place))}" {complaint(detail)}'
