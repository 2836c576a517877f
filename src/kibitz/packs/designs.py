"""The two sheets in which a pack says how its cards look."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field

from kibitz.packs.files import ORIGIN
from kibitz.packs.names import file_of
from kibitz.packs.parsing import Parsing
from kibitz.schema import Schema

FACES, LAYOUTS = "card_faces", "card_layouts"
NONE = "none"
"""In place of a column's name: the card is to have no such part."""
SizeName = Literal["poker", "mini", "square", "tarot"]
SIZES: dict[str, tuple[float, float]] = {
    "poker": (63.5, 88.9),
    "mini": (44.45, 63.5),
    "square": (69.85, 69.85),
    "tarot": (69.85, 120.65),
}
"""In millimetres."""
MOST_PARTS = 60
"""Of one layout."""

Words = Annotated[str, Field(max_length=300)]
Share = Annotated[float, Field(ge=0, le=100)]


class Design(Schema):
    """How one table's cards look. Whatever is left empty is guessed."""

    table: Words
    """The table, or sheet, of cards."""
    layout: Words = ""
    """classic, poster, text, number or plain; or one of your own, from "card layouts"."""
    size: SizeName | None = None
    """On paper. Empty means poker."""
    title: Words = ""
    """The column with each card's name."""
    cost: Words = ""
    """The column for its corner, or "none"."""
    type: Words = ""
    """The column with its kind, or "none"."""
    text: Words = ""
    """The column with what it does: **bold**, *italics*, [coin] for an icon, {cost} for a cell."""
    flavour: Words = ""
    """The column with a line to set in italics."""
    colour: Words = ""
    """The column with its colour, such as red or #a03020. Any other value is given one."""
    picture: Words = ""
    """The column with the name of its PNG or JPEG file, or with an icon such as [sword]."""
    stats: Words = ""
    """The columns to list at its foot, with commas between them; or "none"."""
    copies: Words = ""
    """The column that says how many to print."""
    back: Words = ""
    """A picture, a layout of your own, or a column that names a picture."""


class Part(Schema):
    """A part of a layout. Later ones are drawn over earlier ones."""

    layout: Words
    """The name of the layout that it belongs to."""
    part: Literal["box", "disc", "text", "picture"]
    x: Share
    """Its left edge, in percent of the card's width."""
    y: Share
    """Its top edge, in percent of the card's height."""
    width: Annotated[float, Field(gt=0, le=100)]
    """In percent."""
    height: Annotated[float, Field(gt=0, le=100)]
    """In percent."""
    shows: Words = ""
    """Words or a picture's name, in which {title}, {text} or any {column} stands for that."""
    below: Words = ""
    """Words to set under those, smaller and in italics."""
    size: Annotated[float, Field(ge=4, le=200)] = 12
    """The largest type, in points on a poker card."""
    style: Words = ""
    """Any of: bold italic serif left right round."""
    colour: Words = ""
    """Of the words, or of the outline: the card's own dark, soft or pale; or red, or #a03020."""
    fill: Words = ""
    """Likewise, inside a box or a disc."""
    when: Words = ""
    """Draw it only if a card has these, or lacks them: "cost", or "text, no stats"."""

    def conditions(self) -> list[tuple[str, bool]]:
        """Each thing in ``when``, and whether a card must have it."""
        named = filter(None, map(str.strip, self.when.lower().split(",")))
        return [(each.removeprefix("no "), not each.startswith("no ")) for each in named]


class Designs(Schema):
    """Both sheets. A pack needs neither."""

    card_faces: list[Design] = Field(default_factory=list)
    """Which column is each part of a card's face, for each table of cards."""
    card_layouts: list[Part] = Field(default_factory=list)
    """Layouts of your own, a row for each box, text or picture."""


def design_files(files: Mapping[str, str], tables: list[str]) -> dict[str, str]:
    """The file of each of the two sheets that a pack has. A game's own tables come first."""
    ours = [each for each in (FACES, LAYOUTS) if each not in tables]
    return {each: file for each in ours if (file := file_of(each, tables, files))}


def read_designs(files: Mapping[str, str], tables: list[str]) -> tuple[Designs, Parsing[Designs]]:
    """With the reading, which knows each row's number."""
    names = [*design_files(files, tables).values(), ORIGIN]
    reading = Parsing(Designs, {name: files[name] for name in names if name in files})
    return reading.pack(), reading


def by_layout(parts: list[Part]) -> dict[str, list[Part]]:
    """Each layout's parts."""
    found: dict[str, list[Part]] = {}
    for part in parts:
        found.setdefault(part.layout.lower(), []).append(part)
    return found


@cache
def our_layouts() -> dict[str, list[Part]]:
    """Those that come with Kibitz. They are written as anybody's would be."""
    text = (Path(__file__).parent / "layouts.csv").read_text("utf-8")
    return by_layout(read_designs({f"{LAYOUTS}.csv": text}, [])[0].card_layouts)
