"""A pack's files, out of a folder, a zip archive, a workbook or an upload.

Nothing is ever written to disk, and a name in an archive is only a label.
"""

import io
import json
from collections.abc import Iterable
from pathlib import Path, PurePosixPath

from kibitz.engine.errors import InputError
from kibitz.engine.reading.limits import MOST_BYTES, MOST_UNZIPPED, check_size
from kibitz.engine.reading.text import decode
from kibitz.engine.sheets import squashed

SETTINGS = "pack.toml"
ORIGIN = ".origin"
"""Beside files that were sheets, for messages: JSON with ``workbook`` and settings' ``rows``."""
UNREADABLE = "#UNREADABLE! "
"""A file that is not text is kept as this and the reason, to be told with all other problems."""
TABLES = (".csv", ".tsv", ".txt")
FORMS = f"a folder or .zip with {SETTINGS} in it, or an .xlsx workbook"
MOST_PARTS = 1000

Saved = tuple[str, bytes]


def read_path(path: Path) -> dict[str, str]:
    """The files of the pack at a path."""
    try:
        if path.is_file() and path.suffix.lower() not in (*TABLES, ".toml"):
            with path.open("rb") as file:
                files = read_saved([(path.name, file.read(MOST_BYTES + 1))])
        else:
            files = read_saved(_in_folder(path)) if path.is_dir() else {}
    except OSError as error:
        raise InputError("bad_pack", f"Cannot read {error.filename}: {error.strerror}.") from None
    if SETTINGS not in files:
        raise InputError("bad_pack", f"{path} is not a pack: {FORMS}.")
    return files


def _in_folder(folder: Path) -> list[Saved]:
    paths = sorted(path for path in folder.iterdir() if _is_text(path.name) and path.is_file())
    check_size(str(folder), sum(path.stat().st_size for path in paths), len(paths))
    for path in paths:
        if path.is_symlink() and not path.resolve().is_relative_to(folder.resolve()):
            raise InputError("bad_pack", f"{path} links to a file outside the pack. Copy it in.")
    return [(path.name, path.read_bytes()) for path in paths]


def read_saved(saved: list[Saved]) -> dict[str, str]:
    """The text of one workbook or archive, or of some loose files."""
    name = saved[0][0] if len(saved) == 1 else "The pack"
    check_size(name, sum(len(data) for _, data in saved), len(saved))
    if len(saved) == 1 and not _is_text(name):
        return _unbundled(*saved[0])
    if odd := [name for name, _ in saved if not _is_text(name)]:
        problem = f"{odd[0]} is not a CSV file or {SETTINGS}. Send a workbook or a .zip by itself."
        raise InputError("bad_pack", problem)
    return _gathered(((name, _text(name, data)) for name, data in saved), workbook=False)


def _is_text(name: str) -> bool:
    hidden = name.startswith((".", "~$"))
    return not hidden and (name.lower() == SETTINGS or name.lower().endswith(TABLES))


def _text(name: str, data: bytes) -> str:
    try:
        return decode(name, data)
    except InputError as error:
        return UNREADABLE + str(error)


def _unbundled(name: str, data: bytes, inner: bool = False) -> dict[str, str]:
    from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

    advice = "Save it again as an .xlsx workbook with no password, or as a plain .zip."
    try:
        archive = ZipFile(io.BytesIO(data))
        parts = archive.infolist()
        if len(parts) > MOST_PARTS or sum(part.file_size for part in parts) > MOST_UNZIPPED:
            limits = f"{MOST_UNZIPPED:,} bytes or {MOST_PARTS:,} parts"
            raise InputError("bad_pack", f"{name} unzips to more than {limits}.")
        for part in parts:  # the stated sizes are the sender's word, so read no more than them
            if part.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                raise InputError("bad_pack", f"{name} is compressed in a rare way. {advice}")
            with archive.open(part) as file:
                file.read(part.file_size + 1)
        if "[Content_Types].xml" in archive.namelist():
            from kibitz.engine.reading.workbook import read_sheets

            sheets = read_sheets(name, data, archive).items()
            return _gathered(((f"{title}.csv", text) for title, text in sheets), workbook=True)
        named = [(PurePosixPath(part.filename.replace("\\", "/")).name, part) for part in parts]
        texts = [(label, archive.read(part)) for label, part in named if _is_text(label)]
        books = [(n, part) for n, part in named if n.endswith(".xlsx") and n[0] not in ".~"]
        if len(books) == 1 and not texts and not inner:
            return _unbundled(books[0][0], archive.read(books[0][1]), inner=True)
    except InputError:
        raise
    except Exception:  # noqa: BLE001 - zipfile and openpyxl raise most things on a damaged file
        raise InputError("bad_pack", f"{name} cannot be opened. {advice}") from None
    if not texts:
        raise InputError("bad_pack", f"{name} is not a pack: {FORMS}. {advice}")
    return read_saved(texts)


def _gathered(texts: Iterable[tuple[str, str]], workbook: bool) -> dict[str, str]:
    files: dict[str, str] = {}
    for name, text in texts:
        if name.lower() in files:
            raise InputError("bad_pack", f"There are two files called {name}. Keep one of them.")
        files[name.lower()] = text
    sheet = next((name for name in files if squashed(name).endswith("packsettingscsv")), None)
    rows: dict[str, int] = {}
    if sheet and SETTINGS in files:
        raise InputError("bad_pack", f"Both {sheet} and {SETTINGS} hold settings. Keep one.")
    if sheet:
        from kibitz.engine.reading.settings import as_toml

        text = files.pop(sheet)
        if not text.startswith(UNREADABLE):
            text, rows, problems = as_toml(text)
            text = UNREADABLE + "\n".join(problems) if problems else text
        files[SETTINGS] = text
    elif workbook:
        files[SETTINGS] = f'{UNREADABLE}The sheet "pack settings" is missing from the workbook.'
    if sheet or workbook:
        files[ORIGIN] = json.dumps({"workbook": workbook, "rows": rows})
    return files
