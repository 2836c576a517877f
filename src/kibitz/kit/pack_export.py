"""A pack as files to edit: CSV tables with a page of notes, a zip of those, or a workbook."""

import csv
import io
import textwrap
from functools import cache
from zipfile import ZIP_DEFLATED, ZipFile

from kibitz.engine.packs import FORMAT, SETTINGS
from kibitz.kit import pack_layout
from kibitz.kit.pack_looks import all_tables
from kibitz.library.games import AnyGame
from kibitz.packs.cells import guarded
from kibitz.packs.files import ORIGIN
from kibitz.packs.pictures import picture_files
from kibitz.packs.settings import SHEET

NOTES = "README.txt"


def as_files(game: AnyGame) -> dict[str, bytes]:
    """The files of a folder. Tables have a byte order mark, or Excel would garble accents."""
    tables = all_tables(game)
    files = {f"{table.name}.csv": _csv([list(table.columns), *table.rows]) for table in tables}
    settings = game.pack_files.get(SETTINGS, f"format = {FORMAT}\n")
    if ORIGIN in game.pack_files:  # they were a sheet, so their text is a sheet's
        rows = [[each.name, each.value, each.note] for each in pack_layout.settings(game)]
        files[f"{SHEET}.csv"] = _csv([["setting", "value", "note"], *rows])
    else:
        files[SETTINGS] = settings.encode()
    return files | {NOTES: _notes(game, tables).encode()} | picture_files(game.pack_files)


def as_zip(game: AnyGame) -> bytes:
    """The same files, in one archive."""
    data = io.BytesIO()
    with ZipFile(data, "w", ZIP_DEFLATED) as archive:
        for name, content in as_files(game).items():
            archive.writestr(name, content)
    return data.getvalue()


def as_workbook(game: AnyGame) -> bytes:
    """One .xlsx file, with a sheet for the settings and one for each table."""
    from kibitz.kit.pack_workbook import write_workbook

    return write_workbook(game)


def _csv(rows: list[list[str]]) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    quoting = csv.writer(text, quoting=csv.QUOTE_ALL)
    safe = cache(guarded)
    for row in rows:  # a spreadsheet that splits at ; or a tab must not find a formula after one
        line = "".join(row)
        (quoting if ";" in line or "\t" in line else writer).writerow(map(safe, row))
    return text.getvalue().encode("utf-8-sig")


def _notes(game: AnyGame, tables: list[pack_layout.PackTable]) -> str:
    def entry(name: str, note: str) -> str:
        return textwrap.fill(f"{name}: {note}", 96, initial_indent="  ", subsequent_indent="      ")

    lines = [
        f"A pack for {game.id}. Edit the tables in a spreadsheet, and the settings as text. Then:",
        "",
        f"  kibitz pack check {game.id} THIS_FOLDER",
        f"  kibitz sim {game.id} --pack THIS_FOLDER",
        "",
        "You may add rows, reorder columns, and add columns for your own notes.",
        'Begin the name of such a column with "#", and it is passed over without a question.',
        "An apostrophe before =, +, - or @ keeps a cell from being a formula, and is not read.",
    ]
    for table in tables:
        lines += ["", f"{table.name}.csv", *textwrap.wrap(table.note, 96)]
        lines += [entry(name, pack_layout.describe(c)) for name, c in table.columns.items()]
    notes = {each.name.partition("[")[0]: each.note for each in pack_layout.settings(game)}
    lines += ["", "Settings", *(entry(name, note) for name, note in notes.items())]
    return "\n".join(lines) + "\n"
