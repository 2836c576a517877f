"""A row for each match, as a CSV file that is safe to open in a spreadsheet."""

import csv
import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryFile

from kibitz.lab.batches import MatchRow


@contextmanager
def csv_of_matches(path: Path) -> Iterator[Callable[[list[MatchRow]], None]]:
    """Takes rows, and writes the file at the end. They wait on disk until all columns are known."""
    columns: dict[str, None] = {}
    with TemporaryFile("w+", encoding="utf-8") as spool:

        def keep(rows: list[MatchRow]) -> None:
            for row in rows:
                columns.update(dict.fromkeys(row))
                print(json.dumps(row), file=spool)

        yield keep
        spool.seek(0)
        with path.open("w", encoding="utf-8-sig", newline="") as file:  # the mark is for Excel
            writer = csv.writer(file)
            writer.writerow(map(as_cell, columns))
            for row in map(json.loads, spool):
                writer.writerow(as_cell(row.get(column, "")) for column in columns)


def as_cell(value: object) -> object:
    """Text that a spreadsheet would run as a formula gets an apostrophe in front.

    >>> as_cell("=1+1"), as_cell(-2)
    ("'=1+1", -2)
    """
    risky = isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{value}" if risky else value
