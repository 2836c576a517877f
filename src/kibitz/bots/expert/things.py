"""Each record in a list or on a board is a *thing*, with tokens of its own.

The network sizes up all things alike, whoever has them, and only then adds up each owner's. Most
things stay the same from one state to the next, so each is told and sized up only once.
"""

from typing import Final, final

from kibitz.bots.expert.places import UNOWNED, Places
from kibitz.bots.expert.tokens import Slot


@final
class Thing:
    """What the judge with this ``stamp`` makes of it is in this ``row`` of its evaluator."""

    def __init__(self, tokens: list[int], owner: int) -> None:
        self.tokens: Final = tokens
        self.owner: Final = owner
        self.stamp: object = None
        self.row = 0


@final
class Sketch:
    """What a record says of itself, before it is known who is to move and who stands near it."""

    def __init__(self, slot: Slot, owner: int, tokens: list[int]) -> None:
        self.slot: Final = slot
        self.owner: Final = owner
        self.tokens: Final = tokens
        self.kind: object = None
        self.kind_number = 0
        self.faction: object = None
        """If its owner is not a seat but an item: the kind of some thing that a seat has."""
        self.places: Places | None = None
        self.place = 0
        self.keys: Final[list[object]] = []
        """The answers that may mean it: its id, and the place where it stands."""
        self.parts: Final[list[Thing]] = []
        self._things: Final[dict[int, Thing]] = {}

    def stand(self, places: Places, place: int) -> None:
        """It is on a map."""
        self.places, self.place = places, place

    def thing(self, owner: int, is_acting: bool) -> Thing:
        """Among the pieces that are now set out."""
        places = self.places
        around = 0 if places is None else places.around(self.place, owner)
        key = (around * (self.slot.seats + 1) + owner - UNOWNED) * 2 + is_acting
        thing = self._things.get(key)
        if thing is None:
            thing = self._things[key] = Thing(self.tokens.copy(), owner)
            if is_acting:
                thing.tokens.append(self.slot.part("to move").token(True))
            if places is not None:
                places.tell(around, self.slot, thing.tokens)
        return thing
