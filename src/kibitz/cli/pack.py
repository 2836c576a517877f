"""``kibitz pack``: a game's numbers as spreadsheets."""

import json
import os
import shlex
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from kibitz.cli import flags
from kibitz.engine import InputError

OTHER_FORMATS = (".csv", ".tsv", ".xls", ".xlsm", ".ods", ".numbers", ".toml", ".json")

app = Typer()
pack_app = Typer(help="Edit a game's numbers and cards in a spreadsheet.", no_args_is_help=True)
app.add_typer(pack_app, name="pack")

Where = Annotated[Path, Argument(metavar="PATH", help="A folder of CSV, an .xlsx or a .zip.")]


@pack_app.command()
def export(
    game: flags.GameId,
    path: Where,
    pack: flags.Pack = None,
    encoding: flags.Encoding = None,
    force: Annotated[bool, Option("--force", help="Replace files that are there.")] = False,
) -> None:
    """Write a game's pack for editing, with a note on every column."""
    from kibitz.kit import pack_export
    from kibitz.library import open_game
    from kibitz.library.saving import save_files
    from kibitz.packs.picture_folders import USUAL_FOLDERS
    from kibitz.packs.pictures import picture_files

    opened, suffix = open_game(game, pack=flags.pack_of(game, pack, encoding)), path.suffix.lower()
    if suffix in OTHER_FORMATS:
        raise InputError("bad_input", f"Cannot write {path}: name a folder, an .xlsx or a .zip.")
    if suffix == ".xlsx":
        folder, files = path.parent, {path.name: pack_export.as_workbook(opened)}
        own = picture_files(open_game(game).pack_files)
        for name, data in picture_files(opened.pack_files).items():  # they go beside it
            is_own, top = own.get(name) == data, name.partition("/")[0].lower()
            name = name if "/" not in name or top in USUAL_FOLDERS else f"art/{name}"
            is_there = (folder / name).is_file() and (folder / name).read_bytes() == data
            files |= {} if is_there or is_own else {name: data}
    elif suffix == ".zip":
        folder, files = path.parent, {path.name: pack_export.as_zip(opened)}
    else:
        folder, files = path, pack_export.as_files(opened)
    there = next((folder / name for name in files if os.path.lexists(folder / name)), None)
    if there and not force:
        raise InputError("bad_input", f"{there} exists already. To replace it, add --force.")
    save_files(folder, files.items())
    print(f"Wrote {path}. When you have edited it:")
    print(f"  {shlex.join(['kibitz', 'pack', 'check', game, str(path)])}")


@pack_app.command()
def check(
    game: flags.GameId, path: Where, encoding: flags.Encoding = None, as_json: flags.AsJson = False
) -> None:
    """Read a pack back: list all that is wrong, or else what it changes."""
    from kibitz.library import open_game

    own = open_game(game)
    notices: list[str] = []
    files = flags.pack_of(game, path, encoding, flags.warn if as_json else notices.append)
    theirs = open_game(game, pack=files)
    if as_json:
        print(json.dumps(theirs.whole_pack.model_dump(mode="json"), indent=2))
        return
    from kibitz.kit.pack_changes import changes
    from kibitz.kit.pack_layout import tables
    from kibitz.kit.pack_looks import changes_of_looks

    print(f"{path} is a good pack for {game}.")
    if sizes := [f"{table.name} {len(table.rows)}" for table in tables(theirs)]:
        print(f"Rows: {', '.join(sizes)}.")
    for notice in notices:
        print(notice)
    found = changes(own, theirs) + changes_of_looks(own, theirs)
    print("Against the game's own pack:" if found else "It is the same as the game's own.")
    for change in found:
        print(f"  {change}")
