"""Reading a message: its command, its arguments, its markers and its ``#tag``."""

import re
import unicodedata
from collections.abc import Collection
from dataclasses import dataclass

PREFIX = "$"
COMMAND = re.compile(r"\s*\$([^\W\d_][\w-]*)(.*)")
QUOTED = r'"[^"]*"|“[^”]*”|«[^»]*»'
NAME = rf"{QUOTED}|[^\s#]+?(?: [0-9A-ZÀ-Þ][^\s#]*?){{0,3}}"
"""One word, a quotation, or a name whose later words are capitalised or numbers."""
EMPHASIS = "*_~|"
TAG = re.compile(rf"(?<![^\s(])[{EMPHASIS}]{{0,3}}#({NAME})[\s).!{EMPHASIS}]*\Z")
TOKEN = re.compile(rf"(?:([^\W\d][\w.-]*)=)?({QUOTED}|\S+)")


@dataclass(frozen=True)
class Token:
    """A word or a quotation, perhaps as ``name=value``."""

    text: str
    name: str | None = None
    quoted: bool = False
    typed: str = ""


@dataclass(frozen=True)
class Line:
    """What a message asks for. A command ends with the first line; the rest is prose."""

    command: str | None
    arguments: str
    markers: list[str]
    tag: str | None
    only_markers: bool


def read_line(text: str, markers: Collection[str]) -> Line:
    """Take a message apart.

    >>> line = read_line('$cd court "Tir" (<:2pa:42>) #Echo', ["pa", "2pa"])
    >>> line.command, line.arguments, line.markers, line.tag
    ('cd', 'court "Tir"', ['2pa'], 'Echo')
    """
    text, found = without_markers(text, markers)
    first, _, prose = text.strip().partition("\n")
    first, tag = _untagged(first) if COMMAND.match(first) or not prose else (first, None)
    tag = tag or _untagged(prose)[1]
    only_markers = bool(found) and not (first + prose).strip()
    if command := COMMAND.match(first):
        return Line(command[1], command[2].strip(), found, tag, False)
    return Line(None, "", found, tag, only_markers)


def without_markers(text: str, markers: Collection[str]) -> tuple[str, list[str]]:
    """The text, and the markers that stood in it as ``:name:`` or as custom emoji."""
    if not markers:
        return text, []
    names = "|".join(map(re.escape, markers))
    marker = re.compile(rf"<a?:({names}):\d+>|:({names}):", re.IGNORECASE)
    found = [(custom or plain).lower() for custom, plain in marker.findall(text)]
    return re.sub(r"\( *\0[\0 ]*\)|\0", " ", marker.sub("\0", text)), found


def _untagged(text: str) -> tuple[str, str | None]:
    found = TAG.search(text)
    if found is None or text.count('"', 0, found.start()) % 2:
        return text, None
    return text[: found.start()].rstrip(" ("), unquoted(found[1].strip())


def tokens(arguments: str) -> list[Token]:
    """The arguments, one by one."""
    return [
        Token(unquoted(found[2]), found[1], unquoted(found[2]) != found[2], found[0])
        for found in TOKEN.finditer(arguments)
    ]


def unquoted(text: str) -> str:
    """A quotation's content. Any other text is left alone."""
    return text[1:-1].strip() if re.fullmatch(QUOTED, text) else text


def folded(text: str) -> str:
    """What is compared: no case, no accents, no punctuation.

    >>> folded("@Épée_longue")
    'epee longue'
    """
    letters = unicodedata.normalize("NFKD", text.casefold().replace("œ", "oe").replace("æ", "ae"))
    bare = "".join(each for each in letters if not unicodedata.combining(each))
    return " ".join(re.findall(r"[^\W_]+", bare)) or text.strip()
