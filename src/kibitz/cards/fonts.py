"""A font for each character: the one given, then Matplotlib's DejaVu, then any that has it."""

import os
from collections.abc import Iterator
from functools import cache, cached_property
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from fontTools.ttLib import TTCollection, TTFont  # type: ignore[import-untyped]

from kibitz.engine import InputError

POINT = 25.4 / 72
CHINESE = "noto_cjk_sans_otc"
"""A package of the extra ``print``, for a system that has no Chinese font."""
SUFFIXES = (".ttf", ".otf", ".ttc", ".otc")
LIKELY = ("msjh.", "stheiti", "wqy", "notosanscjk-regular", "notosanstc", "sourcehansans")
"""Parts of the file names of Chinese fonts, to try before opening every other."""


class Style(NamedTuple):
    """Only DejaVu has more than one."""

    bold: bool = False
    italic: bool = False
    serif: bool = False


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
def _dejavu(style: Style) -> Face:
    family, slant = ("DejaVuSerif", "Italic") if style.serif else ("DejaVuSans", "Oblique")
    name = f"{family}-{'Bold' * style.bold}{slant * style.italic}".rstrip("-")
    return Face(_folder_of("matplotlib") / "mpl-data" / "fonts" / "ttf" / f"{name}.ttf")


def _folder_of(package: str) -> Path:
    """Importing Matplotlib would take longer than most PDFs do."""
    spec = find_spec(package)
    return Path(spec.origin or "" if spec else package).parent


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
    if find_spec(CHINESE):
        yield _folder_of(CHINESE)


def _likelihood(path: Path) -> tuple[int, bool, Path]:
    name = path.name.lower()
    rank = next((at for at, part in enumerate(LIKELY) if part in name), len(LIKELY))
    return rank, "regular" not in name, path


class Fonts:
    """Those of one PDF, or of the screen. Unless ``installed``, no system font is opened."""

    def __init__(self, given: Path | None = None, installed: bool = True) -> None:
        self._uses_installed = installed
        self._given: list[Face] = []
        self._found: dict[tuple[str, Style], Face | None] = {}
        if given is not None:
            if not given.is_file():
                raise InputError("bad_font", f"There is no font file {given}.")
            face = _open(given) if given.suffix.lower() in SUFFIXES else None
            if face is None:
                problem = f"{given} is not a font that can be read. Give a .ttf, .otf or .ttc file."
                raise InputError("bad_font", problem)
            self._given = [face]

    def face(self, character: str, style: Style) -> Face | None:
        """The first font that has it."""
        if (character, style) not in self._found:
            able = (each for each in self._faces(style) if character in each.widths)
            self._found[character, style] = next(able, None)
        return self._found[character, style]

    def ems(self, character: str, style: Style) -> float:
        """Its width."""
        return face.widths[character] if (face := self.face(character, style)) else 1

    def width(self, line: str, size: float, bold: bool) -> float:
        """In millimetres."""
        return sum(self.ems(each, Style(bold)) for each in line) * size * POINT

    def _faces(self, style: Style) -> Iterator[Face]:
        yield from self._given
        yield from map(_dejavu, (style, Style(style.bold), Style()))
        if self._uses_installed:
            yield from filter(None, map(_open, self._installed))

    @cached_property
    def _installed(self) -> list[Path]:
        files = (path for folder in _font_folders() for path in folder.rglob("*"))
        return sorted({path for path in files if path.suffix.lower() in SUFFIXES}, key=_likelihood)
