"""The pictures that lie in a pack's folder, or beside its workbook."""

import os
from collections.abc import Iterator, Mapping
from functools import partial
from pathlib import Path

from kibitz.packs.csv_text import is_set_aside
from kibitz.packs.pictures import Offered, PictureError, is_picture

USUAL_FOLDERS = ("art", "backs", "icons", "images", "img", "pictures")
OUR_OUTPUT = ("-png", "-tts")
DEEPEST = 4


def pictures_in(folder: Path, texts: Mapping[str, str], is_own: bool) -> Iterator[Offered]:
    """Unless the folder is the pack's own, only some that are in it are searched."""
    said, home = "".join(texts.values()).casefold().replace("\\", "/"), folder.resolve()
    for at, folders, names in os.walk(folder):
        here = Path(at).relative_to(folder)
        folders[:] = [
            name
            for name in sorted(folders)
            if is_visible(name)
            and not name.endswith(OUR_OUTPUT)
            and len(here.parts) < DEEPEST
            and (
                is_own or here.parts or name.lower() in USUAL_FOLDERS or f"{name.lower()}/" in said
            )
        ]
        for name in sorted(filter(is_picture, filter(is_visible, names))):
            if (path := Path(at, name)).is_file():
                yield (here / name).as_posix(), path.stat().st_size, partial(_read, path, home)


def is_visible(name: str) -> bool:
    """Whether a file or a folder is neither hidden, nor set aside, nor a system's own."""
    return not (name.startswith((".", "~$", "__MACOSX")) or is_set_aside(name))


def _read(path: Path, home: Path) -> bytes:
    if not path.resolve().is_relative_to(home):
        raise PictureError("links to a file outside the pack. Copy it in.")
    try:
        return path.read_bytes()
    except OSError as error:
        raise PictureError(f"cannot be read: {error.strerror}.") from None
