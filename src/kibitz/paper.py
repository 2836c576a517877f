"""What a game puts on paper, as plain data.

Lengths are in millimetres from the top left of whatever is drawn on, type sizes in points, and
colours ``#rrggbb``. Paper, fonts and cut marks are not a game's business.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from types import MappingProxyType
from typing import Literal, Protocol

__all__ = [
    "CARD",
    "COLUMN",
    "GREY",
    "HAIRLINE",
    "INK",
    "SEATS",
    "WHITE",
    "Area",
    "Art",
    "Block",
    "Board",
    "Box",
    "Component",
    "Cutouts",
    "Figure",
    "Leaflet",
    "Mark",
    "Picture",
    "Piece",
    "Printer",
    "Say",
    "Section",
    "Shape",
    "Table",
    "Text",
    "card_frame",
    "disc",
    "passages",
    "tint",
]

INK = "#26221d"
GREY = "#6b665e"
HAIRLINE = "#c4bfb6"
WHITE = "#ffffff"
SEATS = ("#2563c9", "#cc4209", "#25823b", "#8a3fc0", "#996a00", "#0a7c8b", "#c92a72", "#55606e")
"""The colour of each seat, as at the online table."""

CARD = (63, 86)
"""Fits common sleeves, and goes nine to a page on either paper."""
COLUMN = 180
"""The width of a leaflet's text, and so of a :class:`Figure`."""


@dataclass(frozen=True)
class Area:
    """A rectangle that something is drawn in."""

    x: float
    y: float
    width: float
    height: float


@dataclass(frozen=True)
class Box(Area):
    """A rectangle. A square whose ``radius`` is half its side is a disc."""

    _: KW_ONLY
    fill: str | None = None
    line: str | None = None
    weight: float = 0.3
    radius: float = 0


@dataclass(frozen=True)
class Text(Area):
    """Words, wrapped and made smaller until they fit, and centred from top to bottom."""

    text: str
    size: float = 9
    _: KW_ONLY
    bold: bool = False
    colour: str = INK
    align: Literal["left", "centre", "right"] = "centre"
    optional: bool = False
    """Left out if no font has its characters. Otherwise that is an error."""
    italic: bool = False
    serif: bool = False
    marked: bool = False
    """Whether ``**bold**``, ``*italics*`` and ``[icon]`` are read in it."""
    below: str = ""
    """Words to go under it, smaller and in italics."""


@dataclass(frozen=True)
class Picture(Area):
    """One of the pack's pictures, by ``name``; with none, that of the card's row, if it has one.

    It is cropped to fill its area, unless it has transparent parts: then all of it shows.
    """

    name: str = ""
    _: KW_ONLY
    whole: bool = False
    """Never cropped."""
    otherwise: Sequence[Mark] = ()
    """What to draw if there is no such picture."""


@dataclass(frozen=True)
class Art(Area):
    """A ``<symbol>`` of an SVG ``file`` in the game's ``web/art``, or else ``otherwise``."""

    file: str
    symbol: str
    _: KW_ONLY
    colour: str = INK
    """What ``currentColor`` stands for."""
    otherwise: str = ""


@dataclass(frozen=True)
class Shape:
    """SVG path data, scaled and then moved to ``x`` and ``y``. Its line is not scaled."""

    path: str
    _: KW_ONLY
    fill: str | None = None
    line: str | None = None
    weight: float = 0.3
    dash: tuple[float, ...] = ()
    x: float = 0
    y: float = 0
    scale: float = 1


Mark = Box | Text | Art | Shape | Picture


@dataclass(frozen=True)
class Piece:
    """A card or a token."""

    front: Sequence[Mark]
    copies: int = 1
    back: Sequence[Mark] = ()
    _: KW_ONLY
    row: object = None
    """Its row of ``Game.pack``. This is then the face that tables and reports show too."""
    label: str = ""
    """The message key of its name."""


@dataclass(frozen=True)
class Cutouts:
    """Pieces of one ``size``. If any has a back, they are printed on both sides."""

    title: str
    size: tuple[float, float]
    pieces: Sequence[Piece]


@dataclass(frozen=True)
class Board:
    """A drawing at its true ``size``, over as many pages as that takes."""

    title: str
    size: tuple[float, float]
    marks: Sequence[Mark]


@dataclass(frozen=True)
class Table:
    """Rows under a header. A long table repeats that, and a wide one its first column."""

    header: Sequence[object]
    rows: Sequence[Sequence[object]]
    form: bool = False
    """Ruled and spaced for a pencil."""
    shares: Sequence[float] = ()
    """The columns' widths, in proportion. By default they follow what is in them."""


@dataclass(frozen=True)
class Figure:
    """A drawing among a leaflet's text."""

    height: float
    marks: Sequence[Mark]


Block = str | Table | Figure


@dataclass(frozen=True)
class Section:
    """Paragraphs, tables and figures. They stay on one page if they can."""

    heading: str
    blocks: Sequence[Block]


@dataclass(frozen=True)
class Leaflet:
    """Pages to read, or to write on."""

    title: str
    sections: Sequence[Section]


Component = Cutouts | Board | Leaflet


class Say(Protocol):
    """The text of a message key, in the ``language`` that is being printed."""

    language: str

    def __call__(self, key: str, /, **args: object) -> str: ...


class Printer:
    """A game's components. Its own messages are in ``locale/`` beside its module."""

    _faces: Mapping[int, Mapping[str, str]] = MappingProxyType({})

    def part(self, row: object, name: str) -> str:
        """What a row of the pack has for a part of its face, such as ``flavour``, if anything."""
        return self._faces.get(id(row), {}).get(name, "")

    def told_of(self, faces: Mapping[int, Mapping[str, str]]) -> None:
        """Kibitz calls this first, with each face's parts by the ``id()`` of its row."""
        self._faces = faces

    def components(self, say: Say) -> Sequence[Component]:
        """Everything that it takes to play."""
        raise NotImplementedError


def passages(say: Say, names: Iterable[str], /, **args: object) -> list[Section]:
    """A section for each name, from the messages ``print.NAME.title`` and ``print.NAME.text``."""
    return [
        Section(say(f"print.{name}.title"), [say(f"print.{name}.text", **args)]) for name in names
    ]


def tint(colour: str, strength: float = 0.12) -> str:
    """A pale wash of a colour, which takes little ink.

    >>> tint("#000080", 0.5)
    '#8080c0'
    """
    channels = (round(255 - (255 - each) * strength) for each in bytes.fromhex(colour[1:]))
    return f"#{bytes(channels).hex()}"


def disc(x: float, y: float, across: float, colour: str, weight: float = 0.5) -> Box:
    """A pale disc with a rim."""
    return Box(
        x, y, across, across, fill=tint(colour), line=colour, weight=weight, radius=across / 2
    )


def card_frame(colour: str) -> Box:
    """A card's border, far enough in to survive the scissors."""
    return Box(3, 3, CARD[0] - 6, CARD[1] - 6, line=colour, weight=0.6, radius=3)
