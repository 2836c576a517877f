"""Pictures that were pasted onto a workbook's sheet."""

from collections.abc import Iterator
from xml.etree.ElementTree import fromstring
from zipfile import ZipFile

from openpyxl.packaging.relationship import get_dependents
from openpyxl.xml.constants import REL_NS

from kibitz.packs.pictures import is_media


def pictures_on(archive: ZipFile, sheet: str) -> Iterator[tuple[int, int, str]]:
    """The row and the column of each one's top left corner, and its part of the archive."""
    for drawing in _related(archive, sheet, "/drawing").values():
        parts = _related(archive, drawing, "/image")
        for anchor in fromstring(archive.read(drawing)):  # noqa: S314 - entities were refused
            row, column = (anchor.findtext(f"{{*}}from/{{*}}{each}") for each in ("row", "col"))
            for image in anchor.findall(".//{*}blip")[:1]:
                part = parts.get(image.get(f"{{{REL_NS}}}embed", ""), "")
                if row and column and is_media(part):
                    yield int(row) + 1, int(column) + 1, part


def _related(archive: ZipFile, part: str, kind: str) -> dict[str, str]:
    folder, _, name = part.rpartition("/")
    if (path := f"{folder}/_rels/{name}.rels") not in archive.NameToInfo:
        return {}
    found = get_dependents(archive, path)
    return {str(each.Id): each.Target for each in found if each.Type.endswith(kind)}
