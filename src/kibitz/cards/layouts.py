"""Laying a card out: a layout's parts, filled in with what the card says."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Literal

from kibitz.cards.colours import Shades
from kibitz.cards.contents import Content
from kibitz.cards.gallery import Gallery
from kibitz.packs.csv_text import squashed
from kibitz.packs.decks import NAMED_CELL
from kibitz.packs.designs import SIZES, Part
from kibitz.packs.markup import ICON
from kibitz.paper import INK, WHITE, Area, Box, Mark, Picture, Shape, Text, tint

Size = tuple[float, float]

LONG_TEXT = 200
NUMERAL = re.compile(r"[-+]?\d{1,3}|[A-Z]")
"""Such a title is all that some cards need."""
RAYS = 7
"""Along each side of a picture that is not there."""
BACK_RED, BACK_LINES, BACK_GOLD = "#87292c", "#a5554a", "#f0d595"


def usual_layout(cards: Sequence[Content]) -> str:
    """For a deck that names none."""
    if any(card.says.get("picture") for card in cards):
        return "classic"
    if all(NUMERAL.fullmatch(card.name) for card in cards):
        return "number"
    long = sum(len(card.says["text"]) > LONG_TEXT for card in cards)
    return "text" if 4 * long > len(cards) else "classic"


def laid_out(parts: Sequence[Part], card: Content, size: Size, gallery: Gallery) -> list[Mark]:
    """The card's marks."""
    says, marks = card.says, list[Mark]()
    for part in parts:
        if all(bool(says.get(_key(name))) == wanted for name, wanted in part.conditions()):
            marks += _marks(part, card, size, gallery)
    return marks


@lru_cache(maxsize=1024)
def _key(name: str) -> str:
    return {"color": "colour", "flavor": "flavour"}.get(squashed(name), squashed(name))


def _marks(part: Part, card: Content, size: Size, gallery: Gallery) -> Iterator[Mark]:
    across, down = size[0] / 100, size[1] / 100
    x, y, width, height = part.x * across, part.y * down, part.width * across, part.height * down
    scale = min(own / usual for own, usual in zip(size, SIZES["poker"], strict=True))
    style, colour = part.style.lower(), card.shades.named(part.colour)
    shows, below = (
        NAMED_CELL.sub(lambda found: card.says.get(_key(found[1]), ""), each)
        for each in (part.shows, part.below)
    )
    if part.part == "picture":
        yield from _picture(shows, Area(x, y, width, height), card, gallery)
    elif part.part == "text" and (shows or below):
        align: Literal["left", "centre", "right"] = "right" if "right" in style else "centre"
        yield Text(
            *(x, y, width, height, shows, part.size * scale),
            bold="bold" in style,
            italic="italic" in style,
            serif="serif" in style,
            align="left" if "left" in style else align,
            colour=colour or INK,
            marked=part.shows != "{title}",
            below=below,
        )
    elif part.part != "text":
        side = min(width, height)
        radius = min(side / 2, 3 * scale) * ("round" in style)
        if part.part == "disc":
            x, y = x + (width - side) / 2, y + (height - side) / 2
            width, height, radius = side, side, side / 2
        fill = card.shades.named(part.fill)
        yield Box(x, y, width, height, fill=fill, line=colour, weight=0.4 * scale, radius=radius)


def _picture(name: str, area: Area, card: Content, gallery: Gallery) -> Iterator[Mark]:
    """With none to show, it is an emblem: an icon, or the title's first letter."""
    x, y, width, height, shades = area.x, area.y, area.width, area.height, card.shades
    icon, is_main = ICON.fullmatch(name), name == card.says.get("picture", "")
    if is_main:
        yield from _rays(area, shades)
    if path := "" if icon else gallery.names.find(name):
        yield Picture(x, y, width, height, path)
        return
    words = [icon[1]] if icon else re.findall(r"\w+", card.name.lower()) * (not name)
    drawn = next(filter(gallery.has_icon, reversed(words)), None)
    side = min(width, height, max(0.5 * width, 0.1) / 0.76) if is_main else min(width, height)

    def square(share: float) -> Area:
        return Area(
            x + (width - share * side) / 2, y + (height - share * side) / 2, *[share * side] * 2
        )

    if not is_main:
        yield from gallery.icon(drawn, square(1)) if drawn and icon else ()
        return
    disc = square(0.76)
    yield Box(
        disc.x,
        disc.y,
        disc.width,
        disc.height,
        fill=WHITE,
        line=shades.dark,
        weight=side / 40,
        radius=disc.width / 2,
    )
    inner = square(0.5)
    if drawn:
        yield from gallery.icon(drawn, inner, shades.dark)
    else:
        letter = name if len(name) == 1 else card.name[:1].upper()
        yield Text(
            inner.x,
            inner.y,
            inner.width,
            inner.height,
            letter,
            1.15 * side,
            bold=True,
            serif=True,
            colour=shades.dark,
        )


def _rays(area: Area, shades: Shades) -> list[Mark]:
    width, height = area.width, area.height
    steps = [at / (2 * RAYS) for at in range(2 * RAYS)]
    rim = [(each * width, 0.0) for each in steps] + [(width, each * height) for each in steps]
    rim += [(width - x, height - y) for x, y in rim]
    path = "".join(
        f"M{width / 2:.2f} {height / 2:.2f}L{a:.2f} {b:.2f}L{c:.2f} {d:.2f}z"
        for (a, b), (c, d) in zip(rim[::2], rim[1::2], strict=True)
    )
    return [
        Box(area.x, area.y, width, height, fill=shades.soft),
        Shape(path, fill=tint(shades.soft, 0.7), x=area.x, y=area.y),
    ]


def usual_back(size: Size) -> list[Mark]:
    """That of the online table. It is the same for all decks, as they may be shuffled together."""
    width, height = size
    edge, step = 0.05 * width, 0.9 * width / 8
    rows = round((height - 2 * edge) / step)
    a, b = step / 2, (height - 2 * edge) / rows / 2
    cell = f"l{a:.2f} {-b:.2f} {a:.2f} {b:.2f} {-a:.2f} {b:.2f}z"
    lattice = "".join(
        f"M{column * step:.2f} {(2 * row + 1) * b:.2f}{cell}"
        for row in range(rows)
        for column in range(8)
    )
    x, y, reach, eye = width / 2, height / 2, 0.22 * width, 0.06 * width
    diamond = f"M{-reach} 0L0 {-reach}L{reach} 0L0 {reach}z"
    return [
        Box(edge, edge, width - 2 * edge, height - 2 * edge, fill=BACK_RED),
        Shape(lattice, line=BACK_LINES, weight=0.01 * width, x=edge, y=edge),
        Box(edge, edge, width - 2 * edge, height - 2 * edge, line=BACK_RED, weight=0.02 * width),
        Shape(diamond, fill=BACK_RED, line=BACK_GOLD, weight=0.025 * width, x=x, y=y),
        Box(x - eye, y - eye, 2 * eye, 2 * eye, fill=BACK_GOLD, radius=eye),
    ]


def resized(marks: Sequence[Mark], old: Size, new: Size) -> list[Mark]:
    """A drawing of one size, as large as fits another, and in the middle of it."""
    scale = min(new[0] / old[0], new[1] / old[1])
    left, top = (new[0] - scale * old[0]) / 2, (new[1] - scale * old[1]) / 2

    def moved(mark: Mark) -> Mark:
        x, y = left + scale * mark.x, top + scale * mark.y
        if isinstance(mark, Shape):
            return replace(mark, x=x, y=y, scale=scale * mark.scale, weight=scale * mark.weight)
        if (mark.width, mark.height) == old and isinstance(mark, Box | Picture):
            return replace(mark, width=new[0], height=new[1])
        mark = replace(mark, x=x, y=y, width=scale * mark.width, height=scale * mark.height)
        if isinstance(mark, Box):
            return replace(mark, weight=scale * mark.weight, radius=scale * mark.radius)
        return replace(mark, size=scale * mark.size) if isinstance(mark, Text) else mark

    return [moved(mark) for mark in marks] if old != new else list(marks)
