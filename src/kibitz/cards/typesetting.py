"""Fitting a text to its area: what is left is runs of letters and icons, each in its place."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from kibitz.cards.fonts import POINT, Face, Fonts, Style
from kibitz.cards.gallery import Gallery
from kibitz.cards.lines import LEADING, SLACK, Paragraph, tidied
from kibitz.packs.markup import ICON, Span, spans
from kibitz.paper import Area, Art, Box, Mark, Picture, Shape, Text

BASELINE = 0.36 * POINT
"""How far below the middle of a line it lies, for each point of size."""
BELOW = 0.76
"""The size of what goes below a text, beside its own."""
GAP = 0.4
"""Between the two, and for an empty line, in lines."""
ICON_EMS = 1.2
LEGIBLE = 6
"""In points. A text that has to shrink well below its own size, and below this, overflows."""
SHRINKING = 0.94
_UNBROKEN = re.compile(r"(\d\**(?= \[)|\+\d+|\xab|(?= [\xbb:;!?])) ")
"""A line does not break before a number's icon, after a +1, or inside French punctuation."""


@dataclass(frozen=True)
class Run:
    """Letters of one font. ``y`` is their baseline. With no ``face``, no font here has them."""

    x: float
    y: float
    width: float
    text: str
    size: float
    colour: str
    style: Style
    face: Face | None


Drawn = Box | Art | Shape | Picture | Run


class _Letter(NamedTuple):
    character: str
    style: Style
    icon: str = ""


class Setting:
    """A text at the largest ``size``, up to its own, at which all of it is in its area."""

    def __init__(self, text: Text, fonts: Fonts, gallery: Gallery) -> None:
        self._text, self._fonts, self._gallery = text, fonts, gallery
        blocks = [(text.text, 1.0, text.italic), (text.below, BELOW, True)]
        self._paragraphs = [
            (letters, self._measured(letters), scale)
            for words, scale, italic in blocks
            for letters in (self._letters(line, italic) for line in words.split("\n"))
            if words
        ]
        longest = max((p.longest_word() * k for _, p, k in self._paragraphs), default=0)
        size = text.size * max(0.45, min(1, text.width / (longest * text.size * POINT or 1e-9)))
        while (height := self._height(size)) > text.height + SLACK and size > 0.2:
            size *= min(SHRINKING, (2 * text.height / height) ** 0.5)
        self.size, self._top = size, text.y + (text.height - height) / 2

    @property
    def overflows(self) -> bool:
        """Whether it had to be made too small to read with ease."""
        return self.size < min(LEGIBLE, 0.8 * self._text.size)

    def lacking(self) -> list[str]:
        """The characters that no font has."""
        letters = (each for letters, _, _ in self._paragraphs for each in letters if not each.icon)
        return [each.character for each in letters if not self._fonts.face(*each[:2])]

    def drawn(self) -> Iterator[Drawn]:
        """Line by line."""
        text, y = self._text, self._top
        indent = {"left": 0, "centre": 0.5, "right": 1}[text.align]
        for at, (letters, paragraph, scale) in enumerate(self._paragraphs):
            size, edges = self.size * scale, paragraph.edges
            y += self._gap(at) * self.size * LEADING
            for start, end in paragraph.lines(self._room(size)) if letters else ():
                spare = text.width - (edges[end] - edges[start]) * size * POINT
                yield from self._line(letters[start:end], text.x + indent * spare, y, size)
                y += size * LEADING

    def _line(self, letters: list[_Letter], x: float, top: float, size: float) -> Iterator[Drawn]:
        em, middle, colour = size * POINT, top + size * LEADING / 2, self._text.colour
        fonts = self._fonts
        runs = groupby(letters, lambda it: (it.style, it.icon, fonts.face(it.character, it.style)))
        for (style, icon, face), same in runs:
            words = "".join(each.character for each in same)
            for _ in words if icon else ():
                side = 1.1 * em
                area = Area(x + (ICON_EMS * em - side) / 2, middle - side / 2, side, side)
                yield from self._gallery.icon(icon, area)
                x += ICON_EMS * em
            if not icon:
                width = sum(fonts.ems(each, style) for each in words) * em
                yield Run(x, middle + size * BASELINE, width, words, size, colour, style, face)
                x += width

    def _room(self, size: float) -> float:
        return (self._text.width + SLACK) / (size * POINT)

    def _gap(self, at: int) -> float:
        letters, _, scale = self._paragraphs[at]
        return GAP * (not letters or (at > 0 and scale != self._paragraphs[at - 1][2]))

    def _height(self, size: float) -> float:
        lines = sum(
            self._gap(at) + bool(letters) * scale * len(paragraph.lines(self._room(size * scale)))
            for at, (letters, paragraph, scale) in enumerate(self._paragraphs)
        )
        return lines * size * LEADING

    def _letters(self, line: str, italic: bool) -> list[_Letter]:
        text, line, found = self._text, tidied(line), list[_Letter]()
        line = _UNBROKEN.sub("\\1\N{NO-BREAK SPACE}", line) if text.marked else line
        whole = Span(line, text.bold, italic)
        for span in spans(*whole) if text.marked else [whole]:
            style = Style(span.bold, span.italic, text.serif)
            for at, piece in enumerate(ICON.split(span.text) if text.marked else [span.text]):
                if at % 2 and self._gallery.has_icon(piece):
                    found.append(_Letter("x", style, piece))
                else:
                    found += [_Letter(each, style) for each in (f"[{piece}]" if at % 2 else piece)]
        return found

    def _measured(self, letters: list[_Letter]) -> Paragraph:
        widths = [ICON_EMS if each.icon else self._fonts.ems(*each[:2]) for each in letters]
        return Paragraph("".join(each.character for each in letters), widths)


def overflows(marks: Iterable[Mark], fonts: Fonts, gallery: Gallery) -> bool:
    """Whether any of the texts among these does."""
    return any(Setting(each, fonts, gallery).overflows for each in marks if isinstance(each, Text))
