"""Breaking text into lines."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import accumulate

from kibitz.cards.fonts import POINT, Fonts, Style

LEADING = 1.22 * POINT
"""Millimetres from line to line, for each point of size."""
SLACK = 0.01
_WIDE = "\u2e80-\u9fff\uac00-\ud7af\uf900-\ufaff\uff00-\uffef"
_CLOSING = "\u3001\u3002\u300d\uff09\uff0c\uff1a\uff1b\uff01\uff1f"
_WORD = re.compile(f"(?:[{_WIDE}]|[^ {_WIDE}]+)[{_CLOSING}]*")
_SELECTORS = "\ufe0e\ufe0f"


def tidied(text: str) -> str:
    """One paragraph, with single spaces and nothing that cannot be seen."""
    spaced = re.sub(r"[^\S\xa0]+", " ", unicodedata.normalize("NFC", text)).strip()
    if spaced.isascii() and spaced.isprintable():
        return spaced
    unseen = ("Cc", "Cf", "Cs")
    return "".join(
        c for c in spaced if unicodedata.category(c) not in unseen and c not in _SELECTORS
    )


class Paragraph:
    """A ``tidied`` text, whose characters have these widths."""

    def __init__(self, text: str, widths: Sequence[float]) -> None:
        self.words = [found.span() for found in _WORD.finditer(text)]
        """What a line may break between. Chinese breaks anywhere."""
        self.edges = [0.0, *accumulate(widths)]

    def longest_word(self) -> float:
        """The least width that breaks no word."""
        return max((self.edges[end] - self.edges[start] for start, end in self.words), default=0)

    def lines(self, width: float) -> list[tuple[int, int]]:
        """Where each begins and ends. A word is broken only if it is wider by itself."""
        edges, found = self.edges, list[tuple[int, int]]()
        for word in self.words:
            too_wide = edges[word[1]] - edges[word[0]] > width
            for start, end in [(at, at + 1) for at in range(*word)] if too_wide else [word]:
                if found and edges[end] - edges[found[-1][0]] <= width:
                    found[-1] = (found[-1][0], end)
                else:
                    found.append((start, end))
        return found or [(0, 0)]


def _measured(fonts: Fonts, text: str, size: float, bold: bool) -> Paragraph:
    return Paragraph(text, [fonts.ems(each, Style(bold)) * size * POINT for each in text])


def longest_word(fonts: Fonts, text: str, size: float, bold: bool) -> float:
    """In millimetres."""
    return _measured(fonts, tidied(text), size, bold).longest_word()


def wrap(fonts: Fonts, text: str, width: float, size: float, bold: bool = False) -> list[str]:
    """Lines no wider than so many millimetres."""
    return [
        paragraph[start:end]
        for paragraph in map(tidied, text.split("\n"))
        for start, end in _measured(fonts, paragraph, size, bold).lines(width + SLACK)
    ]
