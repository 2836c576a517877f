"""The little that a card's text may be marked with. All else in it is only text."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from kibitz.packs.pictures import PictureNames

ICONS = Path(__file__).with_name("icons.svg")
ALIASES = {
    "gold": "coin",
    "fame": "star",
    "point": "star",
    "life": "heart",
    "health": "heart",
    "attack": "sword",
    "defence": "shield",
    "defense": "shield",
    "energy": "bolt",
}
ICON = re.compile(r"\[([^\[\]\n]{1,40})\]")
_EMPHASIS = re.compile(
    r"\*\*\*(?P<both>[^\s*](?:[^*\n]*[^\s*])?)\*\*\*"
    r"|\*\*(?P<bold>[^\s*](?:[^\n]{0,500}?[^\s*])??)\*\*"
    r"|(?<![A-Za-z0-9*])\*(?P<italic>[^\s*](?:[^*\n]*[^\s*])?)\*(?![A-Za-z0-9*])"
)


class Span(NamedTuple):
    """Words in one style."""

    text: str
    bold: bool
    italic: bool


def spans(text: str, bold: bool = False, italic: bool = False) -> Iterator[Span]:
    """The text, split wherever its style changes.

    >>> [each.text for each in spans("Deal **2*3** to *all*")]
    ['Deal ', '2*3', ' to ', 'all', '']
    """
    at = 0
    for found in _EMPHASIS.finditer(text):
        kind = found.lastgroup or ""
        yield Span(text[at : found.start()], bold, italic)
        yield from spans(found[kind], bold or kind != "italic", italic or kind != "bold")
        at = found.end()
    yield Span(text[at:], bold, italic)


def unmarked(text: str, pictures: PictureNames) -> str:
    """For where there is only plain text. An icon, ours or among the pictures, is its name."""
    if "*" in text:
        text = "".join(span.text for span in spans(text))
    return ICON.sub(lambda it: it[1] if our_icon(it[1]) or pictures.icon(it[1]) else it[0], text)


def our_icon(name: str) -> str:
    """The id of the one of that name, or of its singular, if there is one."""
    names = (ALIASES.get(each, each) for each in (name.lower(), name.lower().removesuffix("s")))
    return next((each for each in names if each in _icon_ids()), "")


@cache
def _icon_ids() -> set[str]:
    return set(re.findall(r'<symbol id="(\w+)"', ICONS.read_text("utf-8")))
