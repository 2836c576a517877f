"""A pack's table of cards, from which a game gets its items and their texts."""

import re
from collections.abc import Iterator, Mapping
from typing import ClassVar

from pydantic import Field

from kibitz.schema import Schema


class CardRow(Schema):
    """A row that describes a card. Subclass it to add columns, and list it in the pack's schema."""

    is_card = True
    corner: ClassVar[str | None] = None
    """The column to show in the card's corner, such as its cost."""
    colour_by: ClassVar[str | None] = None
    """The column whose values each get a colour, such as its suit."""
    colours: ClassVar[Mapping[str, str | int]] = {}
    """For values of that column, or else for ids: a colour's name, or a hue from 0 to 360."""

    id: str = Field(pattern=r"^\w+$", description="A short name with no spaces, used once.")
    name: str = Field(description="What the card is called.")
    copies: int = Field(default=1, ge=0, le=500, description="How many of it there are.")
    text: str = Field(default="", description="What it says. {column} stands for that cell.")

    def filled_text(self, options: Schema, pack: Schema) -> str:
        """Its text, with each name in braces replaced by that cell, option or setting."""
        sources = {None: (self, options, pack), "option": (options,), "pack": (pack,)}

        def filled(found: re.Match[str]) -> str:
            value = plain_setting(found[2], *sources[found[1]])
            values = value if isinstance(value, list) else [value]
            words = [f"{each:g}" if isinstance(each, float) else str(each) for each in values]
            return found[0] if value is None else ", ".join(words)

        return re.sub(r"\{(?:(option|pack)\.)?(\w+)\}", filled, self.text)


def plain_setting(name: str, *sources: Schema) -> object:
    """As JSON data, from the first that has this field. None unless it is a value or a list."""
    for source in sources:
        if name in type(source).model_fields:
            value = source.model_dump(mode="json", include={name}).get(name)
            parts = value if isinstance(value, list) else [value]
            return value if all(isinstance(each, int | float | str) for each in parts) else None
    return None


def card_rows(pack: Schema) -> Iterator[CardRow]:
    """The cards of all of a pack's tables."""
    for _, table in pack:
        if isinstance(table, list):
            yield from (row for row in table if isinstance(row, CardRow))
