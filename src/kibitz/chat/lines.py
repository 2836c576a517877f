"""Taking a message apart: its command, its arguments, its markers and its ``#tag``."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any

from kibitz.chat.declarations import Commands, Signature
from kibitz.engine import MalformedAction
from kibitz.spelling import QUOTATION, normalised

PREFIX = "$"
COMMAND = re.compile(r"\$ ?([^\W\d_][\w-]*)(?: ?[.!?,:…]+(?!\S))?(.*)")
NAME = rf"{QUOTATION}|[^\s#]{{1,60}}?(?: [0-9A-ZÀ-Þ][^\s#]{{0,60}}?){{0,3}}"
"""One word, a quotation, or a name whose later words are capitalised or numbers."""
EMPHASIS = "*_~|"
TAG = re.compile(
    rf"(?<![^\s(])(?:[{EMPHASIS}]{{0,3}}#({NAME})[\s).!{EMPHASIS}]{{0,12}}\Z|{QUOTATION})"
)
"""It matches quotations too, so that a ``#`` within one is passed over."""


@dataclass(frozen=True)
class Line:
    """What a message asks for. A command ends with the first line; the rest is prose."""

    command: str | None
    arguments: str
    markers: list[str]
    tag: str | None
    only_markers: bool
    prose: str = ""

    def check(self, wanted: Signature | None) -> None:
        """Refuse a tag that is for nothing, and a second command, which would pass for prose."""
        if wanted is None:
            return
        if self.tag and not (self.markers or any(each.kind == "tag" for each in wanted.parameters)):
            raise MalformedAction("takes_no_tag", value=self.tag)
        for later in self.prose.split("\n"):
            if found := COMMAND.match(later):
                raise MalformedAction("second_command", value=PREFIX + found[1][:40])


def line_of(text: str, commands: Commands[Any] | None) -> Line:
    """A message taken apart, with a game's markers and tags."""
    if commands is None:
        return read_line(text, (), tags=False)
    kinds = {each.kind for command in commands.commands() for each in command.parameters}
    return read_line(text, commands.markers, tags=bool(commands.tag) or "tag" in kinds)


def unknown_command(name: str, known: Iterable[str]) -> MalformedAction:
    """The refusal of a name, with the nearest that is known."""
    if close := get_close_matches(name.casefold(), known, n=1, cutoff=0.75):
        return MalformedAction("misspelt_command", value=name[:40], meant=PREFIX + close[0])
    return MalformedAction("no_such_command", value=name[:40])


def read_line(text: str, markers: Collection[str], tags: bool = True) -> Line:
    """Take a message apart. In a game with no ``tags``, a ``#`` is a character like any other.

    >>> line = read_line('$cd court "Tir" (<:2pa:42>) #Echo', ["pa", "2pa"])
    >>> line.command, line.arguments, line.markers, line.tag
    ('cd', 'court "Tir"', ['2pa'], 'Echo')
    """
    text, found = without_markers(text, markers)
    first, _, prose = text.partition("\n")
    tag = None
    if tags:
        first, tag = _untagged(first) if COMMAND.match(first) or not prose else (first, None)
        tag = tag or _untagged(prose)[1]
    if command := COMMAND.match(first):
        return Line(command[1], command[2].strip(), found, tag, False, prose)
    return Line(None, "", found, tag, bool(found) and not (first + prose).strip())


def without_markers(text: str, markers: Collection[str]) -> tuple[str, list[str]]:
    """The text normalised, and the markers that stood in it as ``:name:`` or as custom emoji."""
    text = normalised(text)
    if not markers:
        return text, []
    known = {name.lower(): name for name in markers}
    names = "|".join(map(re.escape, markers))
    marker = re.compile(rf"<a?:({names}):\d+>|:({names}):", re.IGNORECASE | re.ASCII)
    found = [known[(custom or plain).lower()] for custom, plain in marker.findall(text)]
    return normalised(re.sub(r"\( *\0[\0 ]*\)|\0", " ", marker.sub("\0", text))), found


def _untagged(text: str) -> tuple[str, str | None]:
    for found in TAG.finditer(text):
        if found[1]:
            return text[: found.start()].rstrip(" ("), found[1].strip()
    return text, None
