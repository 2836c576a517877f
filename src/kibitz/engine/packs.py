"""Packs: a game's numbers, cards, units and maps, as CSV tables and one TOML file.

A pack's schema has a ``list[SomeRow]`` field for each table, read from ``<field>.csv``. Its
other fields come from ``pack.toml``, which also states the ``format``.
"""

import logging
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, TypeVar

from pydantic import BeforeValidator, Field

from kibitz.packs.columns import PERCENTAGE
from kibitz.packs.face_checks import checked_looks
from kibitz.packs.files import SETTINGS, GivenFiles, read_path
from kibitz.packs.parsing import FORMAT, Parsing
from kibitz.schema import Schema

__all__ = ["FORMAT", "SETTINGS", "PackFiles", "Percent", "parse_pack", "read_pack"]

PackFiles = Mapping[str, str]
"""The text of each of a pack's files, by name."""

M = TypeVar("M", bound=Schema)


def _without_percent_sign(value: object) -> object:
    return value.removesuffix("%").strip() if isinstance(value, str) else value


Percent = Annotated[int, BeforeValidator(_without_percent_sign), Field(ge=0, le=100), PERCENTAGE]
"""A whole percentage, written as ``35`` or ``35%``."""


def read_pack(path: Path, encoding: str | None = None) -> PackFiles:
    """The files of the pack in a folder, an .xlsx workbook or a .zip archive.

    One that is not Unicode is read as ``encoding``. With none it is guessed, and that is logged.
    """
    files = read_path(path, encoding)
    for each in [] if encoding else files.recoded:
        logging.getLogger(__name__).warning(
            "%s: %s If that is wrong, save it as UTF-8.", path, each
        )
    return files


def parse_pack(schema: type[M], files: PackFiles) -> M:
    """The pack as its schema has it, or an ``InputError`` with each sheet, row and column."""
    looks = checked_looks(schema, files) if isinstance(files, GivenFiles) else None
    return Parsing(schema, files, looks).pack()
