"""What each card says, out of its row. Only what the players may know is in it."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Self

from kibitz.cards.colours import USUAL_HUE, Shades, of_hue, shades_for
from kibitz.engine import InputError
from kibitz.engine.items import plain
from kibitz.engine.presenting.hues import NAMED, PALETTE
from kibitz.library.games import AnyGame
from kibitz.library.messages import Messages
from kibitz.packs.card_rows import CardRow, plain_setting
from kibitz.packs.cells import UNCALCULATED, CellError, understood, unguarded
from kibitz.packs.columns import columns_of
from kibitz.packs.csv_text import Row, squashed
from kibitz.packs.decks import NAMED_CELL, Deck, Decks
from kibitz.packs.designs import NONE
from kibitz.packs.markup import ICON, unmarked
from kibitz.schema import Schema

LONGEST_STAT = 14
"""A longer value is set as a line of the text."""
BRIEF = 26
"""A text of no more letters can be set larger."""
TICK = "\N{CHECK MARK}"
A_COUNT = columns_of(CardRow)["copies"]


@dataclass(frozen=True)
class Content:
    """``label`` is the message key of its name, and ``row`` its row of the game's pack."""

    label: str
    name: str
    about: str
    """Its text, plainly."""
    row: Schema | None
    copies: int
    shades: Shades
    says: dict[str, str]
    """By squashed name: each part of its face, and then each column."""

    @classmethod
    def of_a_back(cls, deck: Deck) -> Self:
        """It knows only its deck."""
        return cls("", "", "", None, 0, of_hue(USUAL_HUE), {"deck": heading(deck.table)})


def contents_of(decks: Decks, deck: Deck, game: AnyGame | None, words: Messages) -> list[Content]:
    """Of all of a deck's cards."""
    records: list[Schema | None] = [None] * len(deck.rows)
    records = getattr(game.pack, deck.table) or [] if game else records
    cells = [_cells(deck, *each) for each in zip(deck.rows, records, strict=False)]
    reader = _Reader(decks, deck, game, words)
    return [
        reader.content(*each)
        for each in zip(deck.rows, records, cells, _colours(deck, cells), strict=False)
    ]


def _cells(deck: Deck, row: Row, record: Schema | None) -> dict[str, str]:
    if record is None:
        return {c: unguarded(cell.removeprefix(UNCALCULATED)) for c, cell in row.cells.items()}
    known = columns_of(type(record)).items()
    cells = {title: as_text(plain(getattr(record, column.name))) for title, column in known}
    return cells | {each: unguarded(row.cells.get(each, "")) for each in deck.extras}


def as_text(value: object) -> str:
    """A cell's value, as a card or a table of the rules has it."""
    match value:
        case None | False:
            return ""
        case True:
            return TICK
        case float():
            return f"{value:g}"
        case dict():
            return ", ".join(f"{name} {as_text(each)}" for name, each in value.items())
        case list():
            return ", ".join(map(as_text, value))
    return str(value)


def heading(name: str) -> str:
    """The name of a column or a table, as a word."""
    spaced = name.replace("_", " ")
    return spaced[:1].upper() + spaced[1:]


def _colours(deck: Deck, cells: list[dict[str, str]]) -> list[Shades]:
    """A few cards of no kind get a colour each. Among many, that would pass for a suit."""
    kind = deck.row_type if deck.row_type and issubclass(deck.row_type, CardRow) else CardRow
    stated = deck.parts.get("colour") if deck.design.colour or not kind.colour_by else None
    column = stated or kind.colour_by or (None if kind.colours else deck.parts.get("type"))
    if deck.design.colour.lower() == NONE:
        return [of_hue(USUAL_HUE)] * len(cells)
    if column or kind.colours or (deck.row_type and len(cells) <= len(PALETTE)):
        values = [each.get(column or "id", "") for each in cells]
        shades = shades_for(values, kind.colours)
        return [shades[each] for each in values]
    names = [each.get("id", "").split("_") for each in cells]
    return [of_hue(next((NAMED[w] for w in words if w in NAMED), USUAL_HUE)) for words in names]


class _Reader:
    def __init__(self, decks: Decks, deck: Deck, game: AnyGame | None, words: Messages) -> None:
        self.decks, self.deck, self.game, self.words = decks, deck, game, words
        self.keys = {column: squashed(column) for column in deck.header}

    def content(
        self, row: Row, record: Schema | None, cells: dict[str, str], shades: Shades
    ) -> Content:
        deck, where = self.deck, f"{self.deck.file}, row {row.number}"
        known_as = cells.get("id") if record else None
        label = f"card.{known_as}" if known_as else f"{deck.table}.{row.number}"
        says = {self.keys[column]: cell for column, cell in cells.items()}
        parts = {part: cells.get(column, "") for part, column in deck.parts.items()}
        title, text = parts.get("title", ""), self._filled(parts.get("text", ""), says)
        if deck.parts.get("title") in ("name", "id") or not deck.design.title:
            title = self._told(label, title) or title
        if deck.parts.get("text") == "text" or not deck.design.text:
            text = self._told(f"{label}.about", self._usual_text(record) or text) or text
        stats = [] if record and text and not deck.design.stats else list(self._stats(cells))
        if column := deck.parts.get("text"):
            says[self.keys[column]] = text
        lines = [
            f"{name}: {value}" for name, value in stats if len(value) > LONGEST_STAT or not text
        ]
        brief = [f"{n}\xa0**{value}**" for n, value in stats if text and len(value) <= LONGEST_STAT]
        text, flavour = "\n".join(filter(None, [text, *lines])), parts.get("flavour", "")
        if not parts.get("picture") and deck.design.picture.lower() != NONE:
            parts["picture"] = self.decks.pictures.find(cells.get("id", ""), parts.get("title", ""))
        kind = self._worded(deck.parts.get("type", ""), parts.get("type", ""))
        says |= parts | {
            "title": title,
            "text": text,
            "flavour": self._filled(flavour, says),
            "words": text or flavour,
            "brief": text
            if len(ICON.sub("xx", text).replace("*", "")) <= BRIEF and not flavour
            else "",
            "type": "" if kind == title else kind,
            "stats": " · ".join(brief),
            "deck": heading(deck.table),
        }
        copies = self._copies(where, parts.get("copies", ""))
        about = unmarked(text, self.decks.pictures)
        return Content(label, " ".join(title.split()), about, record, copies, shades, says)

    def _told(self, key: str, usual: str) -> str:
        """What the game's catalogue has, such as a translation, if that is not just the cell."""
        told = self.words.text(key) if self.game and key in self.words.texts else ""
        return "" if told == unmarked(usual, self.decks.pictures) else told

    def _usual_text(self, record: Schema | None) -> str:
        game = self.game
        return (
            record.filled_text(game.options, game.pack)
            if game and isinstance(record, CardRow)
            else ""
        )

    def _worded(self, column: str, value: str) -> str:
        key = f"{column}.{value}"
        if not self.game or column in self.deck.extras:
            return value
        return self.words.text(key) if key in self.words.texts else heading(value)

    def _stats(self, cells: dict[str, str]) -> Iterator[tuple[str, str]]:
        """Unless they were asked for, a game's columns are left out where they say nothing."""
        idle = ("", "0", NONE) if self.game and not self.deck.design.stats else ("",)
        for column in self.deck.stats:
            if (value := cells.get(column, "")) not in idle:
                key = f"field.{column}"
                name = self.words.text(key) if key in self.words.texts else column
                yield heading(name), self._worded(column, value)

    def _filled(self, text: str, cells: Mapping[str, str]) -> str:
        def filled(found: re.Match[str]) -> str:
            source, _, name = found[1].rpartition(".")
            if squashed(found[1]) in cells:
                return cells[squashed(found[1])]
            if self.game is None:
                return "" if squashed(found[1]) in self.keys.values() else found[0]
            both = {"option": self.game.options, "pack": self.game.pack}
            value = plain_setting(name, *(it for key, it in both.items() if source in ("", key)))
            return found[0] if value is None else as_text(value)

        return NAMED_CELL.sub(filled, text)

    def _copies(self, where: str, cell: str) -> int:
        try:
            count = int(understood(re.sub("^[x\xd7] ?| ?[x\xd7]$", "", cell) or "1", A_COUNT))
        except (CellError, ValueError):
            count = -1
        if count < 0 and not self.game:
            problem = (
                f'"{self.deck.parts["copies"]}" is {cell[:60]!r}, but should be a whole number'
            )
            raise InputError("bad_pack", f"{where}: {problem}.")
        return max(0, count)
