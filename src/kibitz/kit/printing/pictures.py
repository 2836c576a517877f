"""Each face and back as a PNG file, for a print shop or a virtual table."""

import csv
import io
from collections.abc import Iterator, Sequence
from math import ceil, floor

import numpy as np
from PIL import Image

from kibitz.cards.gallery import MILLIMETRES_AN_INCH
from kibitz.cards.layouts import usual_back
from kibitz.engine import InputError
from kibitz.kit.printing.edition import Edition
from kibitz.kit.printing.pdf import DPI
from kibitz.kit.printing.rasters import File, FileNames, as_pngs, rasters
from kibitz.packs.cells import guarded
from kibitz.paper import Mark

LIST = "copies.csv"
MOST_BLEED = 10


def picture_files(edition: Edition, bleed: float = 0) -> Iterator[File]:
    """At 300 dpi, and then a list of them. ``bleed`` is in millimetres, on each side."""
    if not 0 <= bleed <= MOST_BLEED:
        raise InputError("bad_input", f"Give a bleed from 0 to {MOST_BLEED} millimetres.")
    exact, names = round(bleed * DPI / MILLIMETRES_AN_INCH, 2), FileNames()
    margin = (floor(exact) if exact % 1 == 0.5 else ceil(exact), ceil(exact))  # 1/8 inch is 37.5
    rows: list[Sequence[object]] = [("deck", "name", "copies", "face", "back")]
    for stack in edition.boxed():
        sides: dict[str, Sequence[Mark]] = {}
        backs: dict[tuple[Mark, ...], str] = {}
        for card in stack.cards:
            if (back := tuple(card.back or usual_back(stack.size))) not in backs:
                backs[back] = names.new(stack.title, "back")
                sides[backs[back]] = back
            sides[face := names.new(stack.title, card.name)] = card.front
            rows.append((guarded(stack.title), guarded(card.name), card.copies, face, backs[back]))
        images = rasters(edition, [*sides.values()], stack.size, DPI)
        yield from as_pngs(zip(sides, (_bled(each, margin) for each in images), strict=True))
    csv.writer(text := io.StringIO(), quoting=csv.QUOTE_NONNUMERIC).writerows(rows)
    yield LIST, text.getvalue().encode("utf-8-sig")


def _bled(image: Image.Image, margin: tuple[int, int]) -> Image.Image:
    """Its edges are drawn out, so what is left after the cut is just the card."""
    if not any(margin):
        return image
    return Image.fromarray(np.pad(np.asarray(image), (margin, margin, (0, 0)), "edge"))
