"""What a seat with a perfect memory can tell of cards that it no longer sees.

A seat's clues change only by what that seat witnesses, and the true deal always fits them.
"""

from typing import Final, final

from kibitz.engine.records import Record
from kibitz.engine.visibility import Public
from kibitz.games.mentor.cards import Card

NOBODY: Final = 0


@final
class Clue(Record):
    """A copy of ``card`` is in one of ``hands`` (a bit a seat), or in a stretch of the deck.

    The stretch is from ``top`` up to ``end``, in cards from the top. A clue never changes.
    """

    card: Public[Card]
    hands: Public[int]
    top: Public[int]
    end: Public[int]

    def __init__(self, card: Card, hands: int, top: int, end: int) -> None:
        self.card = card
        self.hands = hands
        self.top = top
        self.end = end

    def allows_hand(self, seat: int) -> bool:
        """Whether the card may be in this hand."""
        return self.hands >> seat & 1 != 0

    def holder(self) -> int | None:
        """The seat that is sure to hold the card, if one is."""
        sure = self.end == 0 and self.hands & (self.hands - 1) == 0
        return self.hands.bit_length() - 1 if sure else None

    def widened(self, hands: int, top: int, end: int) -> "Clue":
        """This clue, with more places where the card may be."""
        if self.end:
            top, end = (min(top, self.top), max(end, self.end)) if end else (self.top, self.end)
        return Clue(self.card, self.hands | hands, top, end)


@final
class Memory(Record):
    """One seat's clues. Other seats see none of them, nor how many there are."""

    seat: Public[int]
    clues: Public[list[Clue]]

    def __init__(self, seat: int, clues: list[Clue]) -> None:
        self.seat = seat
        self.clues = clues

    def saw_draw(self, drawer: int, card: Card) -> None:
        """The top card went to a hand. Only the drawer's memory reads which it is."""
        for place, clue in enumerate(self.clues):
            if clue.end:
                hands = clue.hands | (1 << drawer if clue.top == 0 else NOBODY)
                self.clues[place] = Clue(clue.card, hands, max(0, clue.top - 1), clue.end - 1)
        if drawer == self.seat and self.clues:
            self.saw_leave(drawer, card)
            self._rule_out(drawer)

    def saw_leave(self, holder: int, card: Card) -> None:
        """A card was shown from a hand. Any clue to it there may be the one that is used up."""
        used: Clue | None = None
        place = 0
        while place < len(self.clues):
            clue = self.clues[place]
            if clue.card is card and clue.allows_hand(holder):
                if used is None:
                    used = self.clues.pop(place)
                    continue
                self.clues[place] = clue.widened(used.hands, used.top, used.end)
            place += 1

    def saw_take(self, taker: int, card: Card) -> None:
        """A face-up card went to a hand."""
        if taker != self.seat:
            self.clues.append(Clue(card, 1 << taker, 0, 0))

    def saw_bury(self, burier: int, cards: list[Card], depth: int, kept: int) -> None:
        """Cards went under ``depth`` others. Only the burier's memory reads which they are."""
        if burier == self.seat:
            for place, card in enumerate(cards, depth):
                self.clues.append(Clue(card, NOBODY, place, place + 1))
            return
        for place, clue in enumerate(self.clues):
            if clue.allows_hand(burier):
                self.clues[place] = clue.widened(NOBODY, depth, depth + len(cards))
        if kept == 0:
            self._rule_out(burier)

    def saw_shuffle(self, added: list[Card], size: int) -> None:
        """Face-up cards were shuffled into the deck, which now has ``size``."""
        self.clues = [clue.widened(NOBODY, 0, size) if clue.end else clue for clue in self.clues]
        self.clues += [Clue(card, NOBODY, 0, size) for card in added]

    def saw_deck_run_out(self, hands: list[list[Card]]) -> None:
        """Counting tells which cards the others hold between them, but not who holds which."""
        others = [seat for seat, hand in enumerate(hands) if hand and seat != self.seat]
        unplaced = sorted([card for seat in others for card in hands[seat]], key=card_order)
        for clue in self.clues:
            unplaced.remove(clue.card)
        anybody = sum([1 << seat for seat in others])
        self.clues += [Clue(card, anybody, 0, 0) for card in unplaced]

    def _rule_out(self, seat: int) -> None:
        for place, clue in enumerate(self.clues):
            if clue.allows_hand(seat):
                self.clues[place] = Clue(clue.card, clue.hands ^ (1 << seat), clue.top, clue.end)


def card_order(card: Card) -> int:
    """A key for sorting that owes nothing to where cards lie."""
    return card.index
