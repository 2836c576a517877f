"""The work behind the Packs page, for a worker process: all that goes in or out is plain data."""

import secrets
from typing import Any

from pydantic import BaseModel, Field

from kibitz.engine import InputError
from kibitz.engine.packs import SETTINGS, PackFiles
from kibitz.kit import pack_export, pack_layout
from kibitz.kit.pack_changes import Change, changes
from kibitz.kit.pack_looks import all_tables, changes_of_looks
from kibitz.library.games import AnyGame, check_meant_for, find_game, open_game
from kibitz.library.listing import describe_game
from kibitz.packs.columns import tables_of
from kibitz.packs.designs import design_files
from kibitz.packs.files import ORIGIN, GivenFiles, Saved, read_saved
from kibitz.packs.limits import check_size, check_stored_art
from kibitz.packs.names import file_of, is_guide
from kibitz.packs.pictures import (
    ART,
    digest_of,
    is_picture,
    listed,
    loaders_of,
    release_pictures,
    with_pictures,
)
from kibitz.packs.text import Recoded

MOST_SHOWN = 200
SALT = ".salt"
"""In a pack with secrets. Its id is a hash, by which a guess at them could otherwise be tried."""


class Sheet(BaseModel):
    """A table, or with no ``name`` the settings."""

    name: str
    note: str
    columns: dict[str, str] = Field(description="The note on each.")
    rows: list[list[str]] = Field(description=f"The first {MOST_SHOWN}.")
    count: int


class Contents(BaseModel):
    """A pack, and how it differs from the game's own."""

    id: str | None = Field(description="To give as `pack` for a table or a run of the lab.")
    sheets: list[Sheet]
    changes: list[Change] = Field(description=f"The first {MOST_SHOWN}.")
    change_count: int
    options: dict[str, Any] = Field(description="As in `/api/games`, with this pack's values.")
    labels: dict[str, str] = Field(description="Texts that come from the pack, by message key.")
    unread: list[str] = Field(
        default=[], description="Files and sheets that are no table of this game."
    )
    notices: list[str] = Field(
        default=[], description="Columns and rows that were passed over, or read by another name."
    )
    recoded: list[Recoded] = Field(
        default=[], description="Each file that was not Unicode: what it was read as, and words."
    )


class RecodedPackError(InputError):
    """A bad pack, of which some files were not Unicode: a wrong guess may be the cause."""

    recoded: list[Recoded]


def describe(game: str, files: PackFiles | None) -> dict[str, Any]:
    """The ``Contents`` of a stored pack, or of the game's own."""
    return _contents(open_game(game, pack=files)).model_dump()


def export(game: str, files: PackFiles | None, form: str, pictures: dict[str, bytes]) -> bytes:
    """A workbook, or a zip of CSV files and pictures."""
    write = pack_export.as_workbook if form == "xlsx" else pack_export.as_zip
    files = files and with_pictures(files, pictures)
    try:
        return write(open_game(game, pack=files))
    finally:
        release_pictures(files)


def receive(
    game: str, saved: list[Saved], base: PackFiles | None, encoding: str | None
) -> tuple[PackFiles, dict[str, bytes], dict[str, Any]]:
    """The files to keep of an upload, its new pictures by their hashes, and its ``Contents``."""
    files, shown = read_saved(saved, encoding), open_game(game, pack=base)
    texts = [(name, data) for name, data in saved if not is_picture(name)]
    if len(texts) != 1 or not texts[0][1].startswith(b"PK\x03\x04"):
        _lay_over(shown, files)
    elif SETTINGS not in files:
        raise InputError("bad_pack", f"{SETTINGS} is missing from {texts[0][0]}.")
    elif files.is_workbook:
        files.borrow_pictures(shown.pack_files)
    check_meant_for(game, files)
    try:
        opened = find_game(game)(pack=files)
    except InputError as error:
        refusal = RecodedPackError(error.code, *error.problems)
        refusal.recoded = files.recoded
        raise refusal from None
    used = dict(pack_layout.used_files(opened))
    check_size("The pack", sum(len(name) + len(text) for name, text in used.items()))
    pictures, size = dict[str, bytes](), 0
    for digest, load in loaders_of(files).items():
        pictures[digest] = load()
        check_stored_art(size := size + len(pictures[digest]))
    kept = set(listed(files).values())
    idle = [name for name, data in saved if is_picture(name) and digest_of(data) not in kept]
    files.notices += [f"No card shows {name}. Name it in a column called picture." for name in idle]
    contents = _contents(opened)
    contents.unread, contents.notices, contents.recoded = files.unread, files.notices, files.recoded
    salt = {} if opened.stand_ins is None else {SALT: secrets.token_hex(16)}
    return used | salt, pictures, contents.model_dump()


def _lay_over(base: AnyGame, files: GivenFiles) -> None:
    """A file that is no table is refused: the old table would be played in its place."""
    tables = tables_of(base.pack_type)
    given = {table: file for table in tables if (file := file_of(table, tables, files))}
    sheets = design_files(files, [*tables])
    given |= {sheet.replace("_", " "): file for sheet, file in sheets.items()}
    known = {*given.values(), SETTINGS, ORIGIN, ART}
    if strays := [name for name in files if name not in known and not is_guide(name)]:
        names = ", ".join([SETTINGS, *(f"{table}.csv" for table in tables)])
        problems = (f"{name}: {base.id} has no such file. It has {names}." for name in strays)
        raise InputError("bad_pack", *problems)
    replaced = {*(f"{table}.csv" for table in given), *([ORIGIN] if SETTINGS in files else [])}
    files.inherit({n: t for n, t in pack_layout.used_files(base).items() if n not in replaced})


def _contents(game: AnyGame) -> Contents:
    sheets = [
        Sheet(
            name=table.name,
            note=table.note,
            columns={name: pack_layout.describe(column) for name, column in table.columns.items()},
            rows=table.rows[:MOST_SHOWN],
            count=len(table.rows),
        )
        for table in all_tables(game)
    ]
    if rows := [[s.name, s.value, s.note] for s in pack_layout.settings(game) if s.column]:
        columns = dict.fromkeys(("setting", "value", "note"), "")
        sheets.append(
            Sheet(name="", note="", columns=columns, rows=rows[:MOST_SHOWN], count=len(rows))
        )
    found = changes(own := open_game(game.id), game) + changes_of_looks(own, game)
    return Contents(
        id=None,
        sheets=sheets,
        changes=found[:MOST_SHOWN],
        change_count=len(found),
        options=describe_game(game)["options"],
        labels=game.labels(),
    )
