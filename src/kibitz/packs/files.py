"""A pack's files, out of a folder, a zip archive, a workbook or an upload.

Nothing is ever written to disk, and a name in an archive is only a label.
"""

import json
from collections.abc import Iterable, Mapping
from functools import partial
from pathlib import Path, PurePosixPath
from zipfile import ZipFile

from kibitz.errors import InputError
from kibitz.packs.archives import ADVICE, checked_archive, offered, pictures_among
from kibitz.packs.csv_text import is_set_aside, squashed
from kibitz.packs.limits import MOST_ART_BYTES, MOST_BYTES, check_size
from kibitz.packs.names import TABLES, file_of, is_guide
from kibitz.packs.picture_folders import pictures_in
from kibitz.packs.pictures import (
    ART,
    Offered,
    is_picture,
    list_pictures,
    listed,
    listing,
    loaders_of,
    stem_key,
)
from kibitz.packs.settings import SHEET, as_toml
from kibitz.packs.text import Recoded, check_encoding, decode

SETTINGS = "pack.toml"
ORIGIN = ".origin"
"""Beside files that were sheets, for messages: JSON with ``workbook`` and settings' ``rows``."""
UNREADABLE = "#UNREADABLE! "
"""A file that is not text is kept as this and the reason, to be told with all other problems."""
LOOKALIKES = (".xlsx", ".xlsm", ".xls", ".ods", ".numbers", ".toml")
"""Files that are not read among a pack's, though they may hold somebody's edits."""
FORMS = f"a folder or .zip with {SETTINGS} in it, or an .xlsx workbook"

Saved = tuple[str, bytes]


class GivenFiles(dict[str, str]):
    """The text of each file, fresh from a person: it is parsed more strictly than a stored pack."""

    def __init__(self) -> None:
        super().__init__()
        self.recoded: list[Recoded] = []
        self.unopened: list[str] = []
        """The ``LOOKALIKES`` that lay among them."""
        self.settings_sheet: tuple[str, str] | None = None
        """The name and the text of the sheet that became ``pack.toml``."""
        self.picture_names: list[str] = []
        """Of all that lay with it, to suggest for one that is misspelt."""
        self.faulty: dict[str, str] = {}
        """What is wrong with each picture that could not be listed."""
        self.inherited: set[str] = set()
        self.unread: list[str] = []
        """Once it has been parsed: the sheets and files that are no table."""
        self.notices: list[str] = []
        """Likewise: the columns and rows that were passed over, or read under another name."""

    @property
    def is_workbook(self) -> bool:
        """Whether its tables were a workbook's sheets."""
        return bool(json.loads(self.get(ORIGIN, "{}")).get("workbook"))

    def inherit(self, files: Mapping[str, str]) -> None:
        """Take the files that are missing from a stored pack."""
        self.inherited = files.keys() - self.keys() - {ART}
        self.update({name: files[name] for name in files if name in self.inherited})
        self.borrow_pictures(files)

    def borrow_pictures(self, files: Mapping[str, str]) -> None:
        """Take those of another pack for which this has none of the same name."""
        own = {stem_key(path) for path in (*listed(self), *self.faulty)}
        lent = {path: each for path, each in listed(files).items() if stem_key(path) not in own}
        if lent:
            self[ART] = listing(lent | listed(self), {**loaders_of(files), **loaders_of(self)})

    def add_pictures(self, offered: Iterable[Offered], mentioned: bool = True) -> None:
        """List these too; if ``mentioned``, only those whose names occur in the pack."""
        offered = list(offered)
        self.picture_names += [path.rpartition("/")[2] for path, _, _ in offered]
        found, faulty = list_pictures(offered, self if mentioned else None)
        self.faulty |= faulty
        if found:
            both = listed({ART: found}) | listed(self)
            self[ART] = listing(both, {**found.loaders, **loaders_of(self)})


def read_path(path: Path, encoding: str | None = None) -> GivenFiles:
    """The files of the pack at a path. ``encoding`` is that of any which are not Unicode."""
    is_table = path.is_file() and path.suffix.lower() in (*TABLES, ".toml")
    files = GivenFiles() if is_table else read_sheets_at(path, encoding)
    if SETTINGS not in files:
        raise InputError("bad_pack", f"{path} is not a pack: {FORMS}.")
    return files


def read_sheets_at(path: Path, encoding: str | None = None) -> GivenFiles:
    """Those of a folder, an archive, a workbook or one table, and the pictures that they name."""
    files = GivenFiles()
    try:
        if path.is_dir():
            saved, books = _in_folder(path), [*filter(_is_workbook, path.iterdir())]
            if len(books) == 1 and _are_only_notes(name for name, _ in saved):
                return read_sheets_at(books[0], encoding)
            files = read_saved(saved, encoding)
            files.unopened = _lookalikes(each.name for each in path.iterdir())
        elif path.is_file():
            most = MOST_BYTES + (0 if _is_text(path.name) else MOST_ART_BYTES)
            if path.stat().st_size > most:
                raise InputError("bad_pack", f"{path.name} holds more than {most:,} bytes.")
            files = read_saved([(path.name, path.read_bytes())], encoding)
        if files and path.suffix.lower() != ".zip":
            folder = path if path.is_dir() else path.parent
            files.add_pictures(pictures_in(folder, files, path.is_dir()))
    except OSError as error:
        raise InputError("bad_pack", f"Cannot read {error.filename}: {error.strerror}.") from None
    return files


def _in_folder(folder: Path) -> list[Saved]:
    paths = sorted(path for path in folder.iterdir() if _is_text(path.name) and path.is_file())
    check_size(str(folder), sum(path.stat().st_size for path in paths), len(paths))
    for path in paths:
        if path.is_symlink() and not path.resolve().is_relative_to(folder.resolve()):
            raise InputError("bad_pack", f"{path} links to a file outside the pack. Copy it in.")
    return [(path.name, path.read_bytes()) for path in paths]


def read_saved(saved: list[Saved], encoding: str | None = None) -> GivenFiles:
    """One workbook or archive, or some loose files. Pictures may come with either."""
    check_encoding(encoding)
    files = _read_texts([each for each in saved if not is_picture(each[0])], encoding)
    pictures = [(n, len(data), partial(bytes, data)) for n, data in saved if is_picture(n)]
    files.add_pictures(pictures, mentioned=False)
    return files


def _read_texts(saved: list[Saved], encoding: str | None) -> GivenFiles:
    name = saved[0][0] if len(saved) == 1 else "The pack"
    if len(saved) == 1 and not _is_text(name):
        return _unbundled(*saved[0], encoding)
    check_size(name, sum(len(data) for _, data in saved), len(saved))
    if odd := [name for name, _ in saved if not _is_text(name)]:
        problem = f"{odd[0]} is not a CSV file or {SETTINGS}. Send a workbook or a .zip by itself."
        raise InputError("bad_pack", problem)
    texts = [(name, *_text(name, data, encoding)) for name, data in saved]
    files = _gathered(((name, text) for name, text, _ in texts), workbook=False)
    files.recoded = [
        how for name, _, how in texts if how and not (is_set_aside(name) or is_guide(name.lower()))
    ]
    return files


def _is_hidden(name: str) -> bool:
    return name.startswith((".", "~$"))


def _is_text(name: str) -> bool:
    return not _is_hidden(name) and (name.lower() == SETTINGS or name.lower().endswith(TABLES))


def _is_workbook(path: Path) -> bool:
    return path.suffix.lower() == ".xlsx" and not _is_hidden(path.name) and not path.is_symlink()


def _are_only_notes(names: Iterable[str]) -> bool:
    return all(name.lower().endswith(".txt") for name in names)


def _lookalikes(names: Iterable[str]) -> list[str]:
    return sorted(
        name
        for name in names
        if name.lower().endswith(LOOKALIKES)
        and not (_is_text(name) or _is_hidden(name) or is_set_aside(name))
    )


def _text(name: str, data: bytes, encoding: str | None) -> tuple[str, Recoded | None]:
    try:
        return decode(name, data, encoding)
    except InputError as error:
        return UNREADABLE + str(error), None


def _unbundled(name: str, data: bytes, encoding: str | None, inner: bool = False) -> GivenFiles:
    try:
        archive = checked_archive(name, data)
        if "[Content_Types].xml" in archive.namelist():
            return _workbook(name, data, archive)
        parts = [(part.filename.replace("\\", "/"), part) for part in archive.infolist()]
        named = [(PurePosixPath(path).name, part) for path, part in parts]
        texts = [(label, archive.read(part)) for label, part in named if _is_text(label)]
        books = [(n, part) for n, part in named if n.endswith(".xlsx") and n[0] not in ".~"]
        if len(books) == 1 and not inner and _are_only_notes(label for label, _ in texts):
            files = _unbundled(books[0][0], archive.read(books[0][1]), encoding, inner=True)
        elif texts:
            files = read_saved(texts, encoding)
            files.unopened = _lookalikes(label for label, _ in named)
        else:
            raise InputError("bad_pack", f"{name} is not a pack: {FORMS}. {ADVICE}")
    except InputError:
        raise
    except Exception:  # noqa: BLE001 - zipfile and openpyxl raise most things on a damaged file
        check_size(name, len(data))
        raise InputError("bad_pack", f"{name} cannot be opened. {ADVICE}") from None
    files.add_pictures(pictures_among(archive))
    return files


def _workbook(name: str, data: bytes, archive: ZipFile) -> GivenFiles:
    from kibitz.packs.workbook import read_sheets

    sheets, pictures = read_sheets(name, data, archive)
    files = _gathered(((f"{title}.csv", text) for title, text in sheets.items()), workbook=True)
    files.add_pictures(offered(archive, path, part) for path, part in pictures.items())
    return files


def _gathered(texts: Iterable[tuple[str, str]], workbook: bool) -> GivenFiles:
    files = GivenFiles()
    for name, text in texts:
        if name.lower() in files:
            raise InputError("bad_pack", f"There are two files called {name}. Keep one of them.")
        if not is_set_aside(name):
            files[name.lower()] = text
    ends_so = (name for name in files if squashed(name).endswith(squashed(f"{SHEET}.csv")))
    sheet = file_of(SHEET, (), files) or next(ends_so, None)
    rows: dict[str, int] = {}
    if sheet and SETTINGS in files:
        raise InputError("bad_pack", f"Both {sheet} and {SETTINGS} hold settings. Keep one.")
    if sheet:
        text = files.pop(sheet)
        if not text.startswith(UNREADABLE):
            files.settings_sheet = sheet, text
            text, rows, problems = as_toml(text)
            text = UNREADABLE + "\n".join(problems) if problems else text
        files[SETTINGS] = text
    elif workbook:
        files[SETTINGS] = f'{UNREADABLE}The sheet "pack settings" is missing from the workbook.'
    if sheet or workbook:
        files[ORIGIN] = json.dumps({"workbook": workbook, "rows": rows})
    return files
