"""A zip archive or a workbook, opened within the limits."""

import io
import posixpath
from collections.abc import Iterator
from functools import partial
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from kibitz.errors import InputError
from kibitz.packs.limits import MOST_ART_BYTES, MOST_PICTURES, MOST_UNZIPPED, check_size
from kibitz.packs.picture_folders import is_visible
from kibitz.packs.pictures import Offered, PictureError, is_media, is_picture

MOST_PARTS = 1000
"""Besides pictures."""
ADVICE = "Save it again as an .xlsx workbook with no password, or as a plain .zip."


def checked_archive(name: str, data: bytes) -> ZipFile:
    """Raises whatever zipfile makes of a damaged one."""
    archive = ZipFile(io.BytesIO(data))
    media = [part for part in archive.infolist() if is_media(part.filename)]
    parts = [part for part in archive.infolist() if not is_media(part.filename)]
    check_size(name, sum(part.compress_size for part in parts))
    if len(parts) > MOST_PARTS or sum(part.file_size for part in parts) > MOST_UNZIPPED:
        limits = f"{MOST_UNZIPPED:,} bytes or {MOST_PARTS:,} parts"
        raise InputError("bad_pack", f"{name} unzips to more than {limits}.")
    if len(media) > 2 * MOST_PICTURES or sum(part.file_size for part in media) > MOST_ART_BYTES:
        limits = f"{MOST_PICTURES:,} pictures, or {MOST_ART_BYTES:,} bytes of them"
        raise InputError("bad_pack", f"{name} has more than {limits}.")
    if any(part.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for part in parts + media):
        raise InputError("bad_pack", f"{name} is compressed in a rare way. {ADVICE}")
    for part in parts:  # the stated sizes are the sender's word, so read no more than them
        with archive.open(part) as file:
            file.read(part.file_size + 1)
    return archive


def pictures_among(archive: ZipFile) -> Iterator[Offered]:
    """Each by its path, less any folder that holds the whole archive."""
    paths = {part.replace("\\", "/"): part for part in archive.namelist()}
    steps = {path: [each for each in path.split("/") if each not in ("", ".")] for path in paths}
    kept = {
        "/".join(steps[path]): part
        for path, part in paths.items()
        if steps[path] and not path.endswith("/") and all(map(is_visible, steps[path]))
    }
    top = posixpath.commonpath([posixpath.dirname(path) for path in kept] or [""])
    for path, part in kept.items():
        if is_picture(path):
            yield offered(archive, path.removeprefix(f"{top}/"), part)


def offered(archive: ZipFile, path: str, part: str) -> Offered:
    """A part, as the picture with that path."""
    return path, archive.getinfo(part).file_size, partial(_read, archive, part)


def _read(archive: ZipFile, part: str) -> bytes:
    try:
        with archive.open(part) as file:
            return file.read(archive.getinfo(part).file_size + 1)
    except Exception:  # noqa: BLE001 - zipfile raises most things on a damaged file
        raise PictureError("is damaged in its archive. Zip it again.") from None
