"""All the cards of a game, or of a spreadsheet with no rules yet, and their faces and backs."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from kibitz.cards.contents import Content, contents_of, heading
from kibitz.cards.gallery import Gallery
from kibitz.cards.layouts import Size, laid_out, resized, usual_back, usual_layout
from kibitz.cards.wording import Wording
from kibitz.library.games import AnyGame
from kibitz.packs.decks import Deck, Decks
from kibitz.packs.designs import NONE, SIZES, our_layouts
from kibitz.packs.pictures import BACK
from kibitz.paper import Component, Cutouts, Mark, Picture, Piece, Text

SMALLEST_CARD = 40
"""In millimetres. What a game's printer cuts out any smaller is a token."""


@dataclass(frozen=True)
class Card:
    """``label`` is its own among all of a set's cards."""

    label: str
    name: str
    about: str
    copies: int
    size: Size
    front: Sequence[Mark]
    back: Sequence[Mark]


@dataclass(frozen=True)
class Stack:
    """Cards of one size, under one title."""

    title: str
    size: Size
    cards: list[Card]

    def resized(self, size: Size) -> "Stack":
        """With the same drawings."""
        cards = [
            replace(
                it,
                size=size,
                front=resized(it.front, it.size, size),
                back=resized(it.back, it.size, size),
            )
            for it in self.cards
        ]
        return Stack(self.title, size, cards)

    def cutouts(self) -> Cutouts:
        """For the scissors."""
        return Cutouts(
            self.title, self.size, [Piece(c.front, c.copies, c.back) for c in self.cards]
        )


class CardSet:
    """A game's printer draws its own cards, unless the pack names a layout for their table.

    :param size: for all cards, in place of each deck's own.
    """

    def __init__(
        self, game: AnyGame | None, files: Mapping[str, str], say: Wording, size: str | None = None
    ) -> None:
        self._game, self._say, self._size = game, say, SIZES[size] if size else None
        self.decks = Decks(game.pack_type if game else None, files)
        self.gallery = Gallery(files, game.folder() / "web" / "art") if game else Gallery(files)
        self.contents = [
            (deck, contents_of(self.decks, deck, game, say.messages)) for deck in self.decks.all
        ]
        self._by_row = {
            id(c.row): (deck, c) for deck, cards in self.contents for c in cards if c.row
        }

    @cached_property
    def printed(self) -> list[Component | Stack] | None:
        """All that the game's printer makes, if it has one."""
        if (printer := self._game.printer() if self._game else None) is None:
            return None
        printer.told_of({row: content.says for row, (_, content) in self._by_row.items()})
        return [
            self._redrawn(each) if isinstance(each, Cutouts) and self._are_cards(each) else each
            for each in printer.components(self._say)
        ]

    @cached_property
    def stacks(self) -> list[Stack]:
        """What is printed: the printer's cards, or else each deck of the pack."""
        own = [each for each in self.printed or [] if isinstance(each, Stack)]
        return own or [self._stack(deck, cards) for deck, cards in self.contents if cards]

    @cached_property
    def by_label(self) -> dict[str, Card]:
        """With a face for each row, even if the printer's cards do not say which rows they are."""
        found = {card.label: card for stack in reversed(self.stacks) for card in stack.cards}
        for deck, cards in self.contents:
            if cards and not any(card.label in found for card in cards):
                found |= {card.label: card for card in self._stack(deck, cards).cards}
        return found

    def common_back(self) -> Card | None:
        """The pack's own back for a card that is face down, of whichever deck. It may have none."""
        size = self._size or SIZES["poker"]
        backs = [self._back(deck, None, size) for deck, _ in self.contents]
        back = backs[0] if backs and backs.count(backs[0]) == len(backs) else None
        back = back or self._pictured(self.gallery.names.find(BACK), size)
        return Card(BACK, "", "", 0, size, back, ()) if back else None

    def _stack(self, deck: Deck, cards: list[Content]) -> Stack:
        size = self._size or SIZES[deck.design.size or "poker"]
        layout, usual = deck.design.layout or usual_layout(cards), usual_back(size)
        usual = [] if deck.design.back.lower() == NONE else usual
        made = [
            _card(
                each, size, self._front(layout, each, size), self._back(deck, each, size) or usual
            )
            for each in cards
        ]
        return Stack(heading(deck.table), size, made)

    def _front(self, layout: str, card: Content, size: Size) -> list[Mark]:
        parts = (our_layouts() | self.decks.own_layouts).get(layout.lower())
        return laid_out(parts or our_layouts()["classic"], card, size, self.gallery)

    def _back(self, deck: Deck, card: Content | None, size: Size) -> list[Mark]:
        """The one that the pack gives it, if any. A layout is told nothing of the card."""
        stated = "" if BACK in deck.parts else deck.design.back.lower()
        if stated == NONE:
            return []
        if parts := self.decks.own_layouts.get(stated or BACK):
            return laid_out(parts, Content.of_a_back(deck), size, self.gallery)
        own = card.says.get(BACK, "") if card and BACK in deck.parts else ""
        return self._pictured(
            self.gallery.names.find(own, stated, f"{deck.table} {BACK}", BACK), size
        )

    def _pictured(self, path: str, size: Size) -> list[Mark]:
        return [Picture(0, 0, *size, path)] if path else []

    def _are_cards(self, cutouts: Cutouts) -> bool:
        return min(cutouts.size) >= SMALLEST_CARD or any(each.row for each in cutouts.pieces)

    def _redrawn(self, cutouts: Cutouts) -> Stack:
        rows = [self._by_row.get(id(piece.row)) for piece in cutouts.pieces]
        stated = next((SIZES[it[0].design.size] for it in rows if it and it[0].design.size), None)
        size, cards = self._size or stated or cutouts.size, []
        for number, (piece, found) in enumerate(zip(cutouts.pieces, rows, strict=True), 1):
            label = piece.label or (found[1].label if found else f"{cutouts.title}.{number}")
            name = self._say(piece.label) if piece.label else found[1].name if found else ""
            picture = found[1].says.get("picture", "") if found else ""
            front, back = (
                resized(list(self._illustrated(side, picture)), cutouts.size, size)
                for side in (piece.front, piece.back)
            )
            if found:
                deck, content = found
                if deck.design.layout:
                    front = self._front(deck.design.layout, content, size)
                back = self._back(deck, content, size) or back
            cards.append(
                Card(label, name or _first_words(piece), "", piece.copies, size, front, back)
            )
        return Stack(cutouts.title, size, cards)

    def _illustrated(self, marks: Sequence[Mark], own: str) -> Iterator[Mark]:
        for mark in marks:
            if not isinstance(mark, Picture):
                yield mark
            elif path := self.gallery.names.find(mark.name or own):
                yield replace(mark, name=path, otherwise=())
            else:
                yield from self._illustrated(mark.otherwise, own)


def _card(content: Content, size: Size, front: list[Mark], back: list[Mark]) -> Card:
    return Card(content.label, content.name, content.about, content.copies, size, front, back)


def _first_words(piece: Piece) -> str:
    return next((mark.text for mark in piece.front if isinstance(mark, Text)), "")
