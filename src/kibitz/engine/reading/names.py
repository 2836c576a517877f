"""Which file holds which table."""

import re
from collections.abc import Collection

from kibitz.engine.errors import InputError
from kibitz.engine.reading.files import TABLES
from kibitz.engine.sheets import squashed

LONGEST_TITLE = 31
"""Of a workbook's sheet."""


def file_of(table: str, tables: Collection[str], names: Collection[str]) -> str | None:
    """``pieces.csv``, or else a name that programs give it: ``Mine - Pieces (2).tsv``."""
    stems = {name: name.rpartition(".")[0] for name in names if name.endswith(TABLES)}
    found = [name for name, stem in stems.items() if _is(table, stem)] or [
        name
        for name, stem in stems.items()
        if _is(table, re.sub(r"^.*-|\(\d+\)$", "", stem))
        and not any(_is(other, stem) for other in tables)
    ]
    if len(found) > 1:
        raise InputError("bad_pack", f"{' and '.join(found)} are the same table. Keep one of them.")
    return found[0] if found else None


def _is(table: str, stem: str) -> bool:
    return squashed(stem) in (squashed(table), squashed(table[:LONGEST_TITLE]))
