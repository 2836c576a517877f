"""Deck sheets and a saved object for Tabletop Simulator, by its knowledge base.

The pages "Custom Deck", "Asset Creation" and "Save File Format" there give the limits and names.
"""

import json
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from math import ceil, sqrt
from typing import Any

from PIL import Image

from kibitz.cards.card_set import Card, Stack
from kibitz.cards.gallery import MILLIMETRES_AN_INCH
from kibitz.cards.layouts import usual_back
from kibitz.kit.printing.edition import Edition
from kibitz.kit.printing.pdf import DPI
from kibitz.kit.printing.rasters import File, FileNames, as_pngs, pixels, rasters
from kibitz.paper import Mark

COLUMNS, ROWS = 10, 7
FACES_A_SHEET = COLUMNS * ROWS - 1
"""The last place is what others see of a card in a hand, so it has the back."""
MOST_PIXELS = 4096
IDS_A_SHEET = 100
APART = 3.0
_FORMATTING = re.compile(r"(?i)\[(?=/?(?:[bius-]|su[bp]|[0-9a-f]{6,8})\])")


@dataclass(frozen=True)
class Sheet:
    """Cards of one stack that share a back. Numbers count from 1, through all stacks."""

    number: int
    stack: Stack
    cards: Sequence[Card]
    back: Sequence[Mark]
    face_file: str
    back_file: str

    @property
    def grid(self) -> tuple[int, int]:
        """Its columns and rows: about square, and at least two of each."""
        places, (width, height) = len(self.cards) + 1, self.stack.size
        columns = min(COLUMNS, max(2, ceil(sqrt(places * height / width)), ceil(places / ROWS)))
        return columns, max(2, ceil(places / columns))

    @property
    def dpi(self) -> float:
        """The most that keeps it within the limit."""
        room = (MOST_PIXELS // n / mm for n, mm in zip(self.grid, self.stack.size, strict=True))
        return min(DPI, MILLIMETRES_AN_INCH * min(room))


def sheets_of(edition: Edition) -> list[Sheet]:
    """All that its cards take."""
    names, sheets = FileNames(), list[Sheet]()
    for stack in edition.boxed():
        by_back: dict[tuple[Mark, ...], list[Card]] = {}
        for card in stack.cards:
            by_back.setdefault(tuple(card.back or usual_back(stack.size)), []).append(card)
        for back, cards in by_back.items():
            back_file = names.new(stack.title, "back")
            for first in range(0, len(cards), FACES_A_SHEET):
                some, file = cards[first : first + FACES_A_SHEET], names.new(stack.title, "sheet")
                sheets.append(Sheet(len(sheets) + 1, stack, some, back, file, back_file))
    return sheets


def tabletop_files(edition: Edition, address: Callable[[str], str]) -> Iterator[File]:
    """The pictures, and then the saved object, which looks for each at its ``address``."""
    sheets = sheets_of(edition)
    yield from sheet_files(edition, sheets)
    stacks = {id(sheet.stack): sheet.stack for sheet in sheets}.values()
    objects = [
        _pile(stack, [each for each in sheets if each.stack is stack], place * APART, address)
        for place, stack in enumerate(stacks)
    ]
    saved = {"SaveName": edition.name, "GameMode": "", "Table": "", "ObjectStates": objects}
    yield f"{edition.stem}.json", json.dumps(saved, ensure_ascii=False, indent=1).encode()


def sheet_files(edition: Edition, sheets: Sequence[Sheet]) -> Iterator[File]:
    """These sheets, and their backs."""
    return as_pngs(_images(edition, sheets))


def _images(edition: Edition, sheets: Sequence[Sheet]) -> Iterator[tuple[str, Image.Image]]:
    backs: set[str] = set()
    for sheet in sheets:
        (columns, rows), size = sheet.grid, sheet.stack.size
        wide, high = pixels(size, sheet.dpi)
        drawn = rasters(
            edition, [*(card.front for card in sheet.cards), sheet.back], size, sheet.dpi
        )
        whole = Image.new("RGB", (columns * wide, rows * high), "white")
        for place, image in enumerate(drawn):
            place = place if place < len(sheet.cards) else columns * rows - 1
            whole.paste(image, (place % columns * wide, place // columns * high))
        yield sheet.face_file, whole
        if sheet.back_file not in backs:
            backs.add(sheet.back_file)
            yield sheet.back_file, image


def _pile(
    stack: Stack, sheets: list[Sheet], x: float, address: Callable[[str], str]
) -> dict[str, Any]:
    """A deck, face down. One of a single card would not load, so that is just the card."""
    place = {"posX": x, "posY": 1, "posZ": 0, "rotX": 0, "rotY": 180, "rotZ": 180}
    common = {
        "Transform": place | {"scaleX": 1, "scaleY": 1, "scaleZ": 1},
        "ColorDiffuse": {"r": 1, "g": 1, "b": 1},
    }
    sources = {
        str(sheet.number): {
            "FaceURL": address(sheet.face_file),
            "BackURL": address(sheet.back_file),
            "NumWidth": sheet.grid[0],
            "NumHeight": sheet.grid[1],
            "BackIsHidden": True,
            "UniqueBack": False,
        }
        for sheet in sheets
    }
    cards: list[dict[str, Any]] = [
        {
            "Name": "Card",
            **common,
            "Nickname": _as_text(card.name),
            "Description": _as_text(card.about),
            "CardID": IDS_A_SHEET * sheet.number + at,
            "CustomDeck": {str(sheet.number): sources[str(sheet.number)]},
        }
        for sheet in sheets
        for at, card in enumerate(sheet.cards)
        for _ in range(card.copies)
    ]
    if len(cards) == 1:
        return cards[0]
    return {
        "Name": "DeckCustom",
        **common,
        "Nickname": _as_text(stack.title),
        "DeckIDs": [card["CardID"] for card in cards],
        "CustomDeck": sources,
        "ContainedObjects": cards,
    }


def _as_text(words: str) -> str:
    """It would read ``[b]`` and the like as formatting."""
    return _FORMATTING.sub("[\N{ZERO WIDTH SPACE}", words)
