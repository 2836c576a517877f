"""Telling any value of a state in tokens, from one seat's side of the table.

The state is an imagined world, so its secrets are made up. They are told too, but in slots of their
own: they hold what the seat remembers, such as which cards are in its own deck.
"""

from enum import Enum
from typing import Any, Final, final

from kibitz.bots.expert.anatomy import Anatomies, Anatomy
from kibitz.bots.expert.attributes import LONGEST_WORD
from kibitz.bots.expert.places import UNOWNED, Maps, Places
from kibitz.bots.expert.things import Sketch, Thing
from kibitz.bots.expert.tokens import BLANK, Slot
from kibitz.engine.items import Item
from kibitz.engine.memory import Holder
from kibitz.engine.parts.boards import Spaces
from kibitz.engine.parts.steps import Step
from kibitz.engine.parts.zones import Pile, Row
from kibitz.engine.records import Record
from kibitz.engine.shapes import FieldShape
from kibitz.engine.state import State

MOST_RECORDS: Final = 64
"""Of a list. Those before the last so many are only counted."""
MOST_GUESSED: Final = 8
MOST_REMEMBERED: Final = 20_000
GUESSED: Final = "guessed"


@final
class Describer:
    """Owners are counted from the viewer, who is 0. What it has told since ``begin`` is in:

    - ``tokens``, of all but the things;
    - ``sketches`` of the things, and their ``records``;
    - ``landmarks``: items that lie alone or on top, such as a trump, each with its place's name;
    - ``boards``, and ``discs``: the map, place, owner and slot of each seat's number on them.
    """

    def __init__(self, root: Slot, maps: Maps, anatomies: Anatomies) -> None:
        self.root: Final = root
        self.viewer: Final = root.viewer
        self.seats: Final = root.seats
        self.maps: Final = maps
        self.anatomies: Final = anatomies
        self.tokens: list[int] = []
        self.sketches: list[Sketch] = []
        self.records: list[Record] = []
        self.boards: list[Spaces[Any]] = []
        self.discs: list[tuple[Places, int, int, Slot]] = []
        self.landmarks: list[tuple[str, object]] = []
        self._is_in_a_thing = False
        self._is_public = True
        self._sketches: Final[dict[object, Sketch]] = {}
        self._piles: Final[dict[object, list[int]]] = {}

    def begin(self) -> None:
        """Another state."""
        self.tokens, self.sketches, self.records, self.boards, self.discs = [], [], [], [], []
        self.landmarks, self._is_in_a_thing = [], False
        if len(self._sketches) + len(self._piles) > MOST_REMEMBERED:
            self.forget()

    def forget(self) -> None:
        """What it keeps of earlier states, so as not to tell it again."""
        self._sketches.clear()
        self._piles.clear()

    def glance_at(self, value: object, slot: Slot, owner: int, tokens: list[int]) -> None:
        """Add tokens for a value, but only the lengths of any lists inside it."""
        if isinstance(value, Record):
            anatomy = self.anatomies.of(value)
            owner = self._owner_of(value, anatomy, owner)
            slot = slot.part(anatomy.name)
            tokens.append((slot if owner == UNOWNED else slot.of_seat(owner)).token(True))
            for field in anatomy.told:
                held = getattr(value, field.name)
                if held is not None and held is not False and self._is_shown(value, field):
                    if isinstance(held, (int, str, Item, float, Enum)):
                        tokens.append(slot.part(field.name).token(held))
                    elif isinstance(held, (list, tuple)) and held:
                        tokens.append(slot.part(field.name).count(len(held)))
            if len(anatomy.items) > 1:
                self.tell_matches(value, None, slot, tokens)
        elif isinstance(value, (int, str, Item, float, Enum)):
            tokens.append(slot.token(value))

    def items_of(self, record: Record) -> list[object]:
        """The items and the members of enums that it shows."""
        fields = self.anatomies.of(record).items
        found = [getattr(record, each.name) for each in fields if self._is_shown(record, each)]
        return [each for each in found if each is not None]

    def tell_matches(self, record: Record, item: object, slot: Slot, tokens: list[int]) -> None:
        """What a record's items have in common with another, or with None with each other."""
        own = self.items_of(record)
        for at, one in enumerate(own):
            for other in own[:at] if item is None else [item]:
                if (token := slot.match(other, one)) != BLANK:
                    tokens.append(token)

    def field(self, record: Record, field: FieldShape, slot: Slot, owner: int, began: int) -> None:
        """``began`` is its length at the set-up, or -1 if it lies inside something else."""
        value = getattr(record, field.name)
        if value is None or value is False:
            return
        slot, self._is_public = slot.part(field.name), field.public
        if field.per_seat:
            for seat, each in enumerate(value):
                offset = (seat - self.viewer) % self.seats
                own = slot.of_seat(offset)
                self._value(each, own.part(GUESSED) if offset else own, offset, -1)
        elif self._is_shown(record, field):
            self._value(value, slot, owner, began)
            if isinstance(record, State) and isinstance(value, (Item, Enum)):
                self.landmarks.append((field.name, value))
        elif isinstance(value, list) and _is_stock(value, owner):
            self.tokens.append(slot.part("count").count(len(value)))
        else:
            self._value(value, slot.part(GUESSED), owner, began)

    def _is_shown(self, record: Record, field: FieldShape) -> bool:
        return field.public or (field.guarded and record.shows(field.name, self.viewer))

    def _value(self, value: object, slot: Slot, owner: int, began: int) -> None:
        if isinstance(value, (int, str, Item, float)):
            if value is not False:
                self.tokens.append(slot.token(value))
        elif isinstance(value, list):
            self._list(value, slot, owner, began)
        elif isinstance(value, Holder):
            self._zone(value, slot, owner)
        elif isinstance(value, Spaces):
            self._board(value, slot)
        elif isinstance(value, Record):
            self._record(value, slot, owner)
        elif isinstance(value, Step):
            slot = slot.part(value.name)
            self.tokens.append(slot.token(True))
            for place, argument in enumerate(value.arguments):
                self._value(argument, slot.part(place), owner, -1)
        elif isinstance(value, tuple):
            self._list(list(value), slot, owner, began)
        elif isinstance(value, dict):
            self._dict(value, slot, owner)
        elif value is not None:
            self.tokens.append(slot.token(value))

    def _list(self, values: list[Any], slot: Slot, owner: int, began: int) -> None:
        if not values:
            return
        first = values[0]
        is_card = isinstance(first, Item) and None not in values
        if began == self.seats == len(values) and not (is_card or isinstance(first, str)):
            for seat, each in enumerate(values):
                offset = (seat - self.viewer) % self.seats
                self._value(each, slot.of_seat(offset), offset, -1)
        elif is_card or (isinstance(first, (str, Enum)) and began == 0):
            self._cards(values, slot, self._is_public)
        elif isinstance(first, (Record, Step)) and not isinstance(first, Holder):
            self.tokens.append(slot.part("count").count(len(values)))
            for each in values[-MOST_RECORDS:]:
                if isinstance(each, Record) and not self._is_in_a_thing:
                    self._thing(each, slot, owner, None)
                else:
                    self._value(each, slot, owner, -1)
        else:
            for place, each in enumerate(values):
                self._value(each, slot.variant(place), owner, -1)

    def _dict(self, values: dict[object, object], slot: Slot, owner: int) -> None:
        for key, each in values.items():
            if isinstance(key, str) and len(key) > LONGEST_WORD:
                continue
            if isinstance(each, Record) and not (self._is_in_a_thing or isinstance(each, Holder)):
                self._thing(each, slot, owner, (slot.part("at").token(key),))
            elif isinstance(each, Item) and isinstance(key, Item) and self.maps.of(key):
                self.tokens.append(slot.token(each))
                self.tokens.append(slot.part("at").token(key))
            else:
                self._value(each, slot.variant(key), owner, -1)

    def _zone(self, zone: Holder, slot: Slot, owner: int) -> None:
        if zone.is_seen_by(self.viewer):
            self._cards(zone.held, slot, isinstance(zone, (Pile, Row)))
            if zone.held and isinstance(zone, (Pile, Row)) and not self._is_in_a_thing:
                self.landmarks.append((slot.paths[0], zone.held[-1]))
        elif _is_stock(zone.held, owner):
            self.tokens.append(slot.part("count").count(len(zone.held)))
        else:
            self._cards(zone.held, slot.part(GUESSED), False)

    def _cards(self, cards: list[Any], slot: Slot, in_order: bool) -> None:
        if not cards:
            return
        key = (slot, tuple(cards))
        tokens = self._piles.get(key)
        if tokens is None:
            tokens = self._piles[key] = [slot.part("count").count(len(cards))]
            counts: dict[object, int] = {}
            for card in cards:
                counts[card] = counts.get(card, 0) + 1
            for card, count in counts.items():
                tokens.append(slot.copies(card, count))
            if in_order and len(counts) > 1:
                tokens.append(slot.part("first").token(cards[0]))
                tokens.append(slot.part("last").token(cards[-1]))
        self.tokens.extend(tokens)

    def _board(self, board: Spaces[Any], slot: Slot) -> None:
        places = self.maps.of(board)
        self.boards.append(board)
        first = len(self.discs)
        for space in board.layout.neighbours:
            held = board.contents.get(space)
            if held is None or places is None:
                continue
            if isinstance(held, Record) and not self._is_in_a_thing:
                where = tuple(self._where(board, space, self._slot_of(held)))
                self._thing(held, slot, UNOWNED, where).stand(places, places.numbers[space])
            elif isinstance(held, int) and 0 <= held < self.seats:
                owner = (held - self.viewer) % self.seats
                own = slot.of_seat(owner)
                self.tokens.extend(self._where(board, space, own))
                self.discs.append((places, places.numbers[space], owner, own))
            else:
                self._value(held, slot.variant(space), UNOWNED, -1)
        if places is not None and places.lines is not None and len(self.discs) > first:
            discs = [(place, owner) for _, place, owner, _ in self.discs[first:]]
            places.lines.tell(discs, [], slot, self.tokens)

    def _where(self, board: Spaces[Any], space: str, slot: Slot) -> list[int]:
        tokens = [slot.part("at").token(space)]
        for other in self.boards:
            under = other.contents.get(space)
            if other is not board and isinstance(under, (Item, str, int, Enum)):
                tokens.append(slot.part("on").token(under))
        return tokens

    def _thing(self, record: Record, within: Slot, outer: int, more: Any) -> Sketch:
        """``more`` is a tuple of further tokens for it, or None."""
        key = (within, more, self.anatomies.likeness(record, self.viewer))
        sketch = self._sketches.get(key)
        if sketch is None:
            sketch = self._sketches[key] = self._sketch(record, within, outer)
            sketch.tokens.extend(more or ())
        self.sketches.append(sketch)
        self.records.append(record)
        return sketch

    def _sketch(self, record: Record, within: Slot, outer: int) -> Sketch:
        anatomy, slot = self.anatomies.of(record), self._slot_of(record)
        sketch = Sketch(slot, self._owner_of(record, anatomy, outer), [within.token(True)])
        outside, self.tokens, self._is_in_a_thing = self.tokens, sketch.tokens, True
        for field in anatomy.told:
            self.field(record, field, slot, sketch.owner, -1)
        self.tokens, self._is_in_a_thing = outside, False
        for name in anatomy.names:
            value = getattr(record, name)
            places = self.maps.of(value) if isinstance(value, Item) else None
            if places is not None:
                sketch.stand(places, places.numbers[value])
                sketch.keys.append(value)
            elif name == anatomy.owner:
                sketch.faction = value
            elif sketch.kind is None and isinstance(value, (Item, str, Enum)):
                sketch.kind, sketch.kind_number = value, self.maps.number_of(value)
        key = getattr(record, anatomy.id) if anatomy.id else None
        if isinstance(key, (int, str, Item)):
            sketch.keys.append(key)
        self.tell_matches(record, None, slot, sketch.tokens)
        for field in anatomy.lists:
            for part in getattr(record, field.name)[-MOST_RECORDS:]:
                self._add_part(sketch, record, part, slot.part(field.name))
        return sketch

    def _add_part(self, sketch: Sketch, whole: Record, part: Record, slot: Slot) -> None:
        """One that has an owner of its own is a thing too, and knows what it lies in."""
        owner = self._owner_of(part, self.anatomies.of(part), UNOWNED)
        told: list[int] = []
        for item in self.items_of(part):
            self.tell_matches(whole, item, slot, sketch.tokens)
            self.tell_matches(whole, item, slot.part("one"), told)
        if owner != UNOWNED:
            self.glance_at(part, slot.part("one"), owner, told)
            self.glance_at(whole, slot.part("in"), UNOWNED, told)
            sketch.parts.append(Thing(told, owner))

    def _record(self, record: Record, slot: Slot, outer: int) -> None:
        """One that is no thing is a part of what holds it."""
        anatomy = self.anatomies.of(record)
        owner = self._owner_of(record, anatomy, outer)
        if owner != outer:
            slot = slot.of_seat(owner)
        self.tokens.append(slot.token(True))
        kind = getattr(record, anatomy.names[0]) if anatomy.names else None
        of_kind = slot.variant(kind) if self._is_in_a_thing and kind is not None else slot
        for field in anatomy.told:
            self.field(record, field, slot if field.name in anatomy.names else of_kind, owner, -1)

    def _slot_of(self, thing: Record) -> Slot:
        return self.root.part("*").part(self.anatomies.of(thing).name)

    def _owner_of(self, record: Record, anatomy: Anatomy, outer: int) -> int:
        seat = getattr(record, anatomy.owner) if anatomy.owner else None
        if isinstance(seat, int) and 0 <= seat < self.seats:
            return (seat - self.viewer) % self.seats
        return outer


def _is_stock(cards: list[Any], owner: int) -> bool:
    """Whether they are nobody's, and so many that a guess at them would only be noise."""
    return owner == UNOWNED and len(cards) > MOST_GUESSED
