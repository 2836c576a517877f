"""A font for each character: the one given, then Matplotlib's DejaVu, then the system's."""

import os
from collections.abc import Iterator
from functools import cache, cached_property
from importlib.util import find_spec
from itertools import groupby
from pathlib import Path

from fontTools.ttLib import TTCollection, TTFont  # type: ignore[import-untyped]

from kibitz.engine import InputError

POINT = 25.4 / 72
SUFFIXES = (".ttf", ".otf", ".ttc", ".otc")
LIKELY = ("msjh.", "stheiti", "wqy", "notosanscjk-regular", "notosanstc", "sourcehansans")
"""Parts of the file names of Chinese fonts, to try before opening every other."""


class Face:
    """A font file, or one font of a collection. Raises whatever fontTools makes of a bad one."""

    def __init__(self, path: Path) -> None:
        self.path, self.number = path, _traditional(path)
        with TTFont(path, fontNumber=self.number, lazy=True) as font:
            if "glyf" not in font and "CFF " not in font:
                raise ValueError("it has no outlines")
            em, metrics = font["head"].unitsPerEm, font["hmtx"]
            self.widths: dict[str, float] = {
                chr(code): metrics[glyph][0] / em for code, glyph in font.getBestCmap().items()
            }


def _traditional(path: Path) -> int:
    """Of a collection's fonts, the one with Taiwan's forms of the characters, or the first."""
    if path.suffix.lower() not in (".ttc", ".otc"):
        return 0
    with TTCollection(path, lazy=True) as fonts:
        names = [font["name"].getBestFamilyName() or "" for font in fonts]
    return next((at for at, name in enumerate(names) if name.endswith(" TC")), 0)


@cache
def _open(path: Path) -> Face | None:
    try:
        return Face(path)
    except Exception:  # noqa: BLE001 - a damaged font may raise anything
        return None


@cache
def _dejavu(bold: bool) -> Face:
    spec = find_spec("matplotlib")  # importing it would take longer than most PDFs do
    folder = Path(spec.origin or "" if spec else "").parent / "mpl-data" / "fonts" / "ttf"
    return Face(folder / ("DejaVuSans-Bold.ttf" if bold else "DejaVuSans.ttf"))


def _font_folders() -> Iterator[Path]:
    home, setting = Path.home(), os.environ.get
    shared = (setting("XDG_DATA_DIRS") or "/usr/local/share:/usr/share").split(":")
    for each in (setting("XDG_DATA_HOME") or home / ".local/share", *shared):
        yield Path(each) / "fonts"
    yield from (home / ".fonts", home / "Library/Fonts")
    yield from (Path("/Library/Fonts"), Path("/System/Library/Fonts"))
    for name, below in (("WINDIR", "Fonts"), ("LOCALAPPDATA", "Microsoft/Windows/Fonts")):
        if root := setting(name):
            yield Path(root) / below


def _likelihood(path: Path) -> tuple[int, bool, Path]:
    name = path.name.lower()
    rank = next((at for at, part in enumerate(LIKELY) if part in name), len(LIKELY))
    return rank, "regular" not in name, path


class Fonts:
    """The fonts of one PDF."""

    def __init__(self, given: Path | None = None) -> None:
        self._given: list[Face] = []
        self._found: dict[tuple[str, bool], Face | None] = {}
        if given is not None:
            if not given.is_file():
                raise InputError("bad_font", f"There is no font file {given}.")
            face = _open(given) if given.suffix.lower() in SUFFIXES else None
            if face is None:
                problem = f"{given} is not a font that can be read. Give a .ttf, .otf or .ttc file."
                raise InputError("bad_font", problem)
            self._given = [face]

    def face(self, character: str, bold: bool = False) -> Face | None:
        """The first font that has it."""
        if (character, bold) not in self._found:
            able = (each for each in self._faces(bold) if character in each.widths)
            self._found[character, bold] = next(able, None)
        return self._found[character, bold]

    def runs(self, line: str, bold: bool) -> list[tuple[Face | None, str]]:
        """A line, split wherever the font changes."""
        return [(face, "".join(run)) for face, run in groupby(line, lambda c: self.face(c, bold))]

    def width(self, line: str, size: float, bold: bool) -> float:
        """In millimetres."""
        ems = sum(face.widths[c] if (face := self.face(c, bold)) else 1 for c in line)
        return ems * size * POINT

    def _faces(self, bold: bool) -> Iterator[Face]:
        yield from self._given
        yield _dejavu(bold)
        yield _dejavu(False)
        yield from filter(None, map(_open, self._installed))

    @cached_property
    def _installed(self) -> list[Path]:
        files = (path for folder in _font_folders() for path in folder.rglob("*"))
        return sorted({path for path in files if path.suffix.lower() in SUFFIXES}, key=_likelihood)
