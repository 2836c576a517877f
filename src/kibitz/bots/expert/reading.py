"""Reading a whole state as tokens and things."""

from typing import Any, Final, final

from kibitz.bots.expert.anatomy import Anatomies
from kibitz.bots.expert.describing import Describer
from kibitz.bots.expert.lines import Piles
from kibitz.bots.expert.places import UNOWNED, Maps
from kibitz.bots.expert.things import Thing
from kibitz.bots.expert.tokens import Lexicon, Slot
from kibitz.engine.declarations import record_shape
from kibitz.engine.records import Record
from kibitz.engine.shapes import FieldShape
from kibitz.engine.state import State

ENGINES_OWN: Final = ("roster", "result", "agenda", "waiting", "last_round")


@final
class Reading:
    """A state's own tokens, and its things."""

    def __init__(self, viewer: int, tokens: list[int]) -> None:
        self.viewer: Final = viewer
        self.tokens: Final = tokens
        self.things: Final[list[Thing]] = []


@final
class Reader:
    """Reads the states of one game, from its ``Outline`` and its pack's rows by their ids."""

    def __init__(self, outline: Any, rows: dict[str, dict[str, object]]) -> None:
        seats: int = outline.seats
        self.lexicon: Final = Lexicon(rows)
        self.seats: Final = seats
        self.lengths: Final[dict[str, int]] = outline.lengths
        self.unread: Final = {*outline.unread, *ENGINES_OWN}
        self.piles: Final = {name: Piles(*sizes) for name, sizes in outline.piles.items()}
        self.roots: Final = [Slot(self.lexicon, [""], seat, seats) for seat in range(seats)]
        self.maps: Final = Maps()
        anatomies = Anatomies()
        self._describers: Final = [Describer(root, self.maps, anatomies) for root in self.roots]
        self.describer = self._describers[0]
        """That of the state that was last read."""
        self.mentions: dict[object, list[tuple[Record, int]]] = {}
        """The records that each answer may mean, with their owners."""
        self._fields: list[FieldShape] = []

    def forget(self) -> None:
        """The things that it has met."""
        for each in self._describers:
            each.forget()

    def read(self, state: State[Any], viewer: int, for_answers: bool = False) -> Reading:
        """With ``for_answers``, it notes its ``mentions``."""
        self.describer = describer = self._describers[viewer]
        describer.begin()
        root, reading = self.roots[viewer], Reading(viewer, describer.tokens)
        reading.tokens.append(root.part("seat").count(viewer))
        acting = [False] * (self.seats + 1)  # the last is for what is unowned
        for seat in range(self.seats):
            if state.may_act(seat):
                reading.tokens.append(root.part("acting").token(seat))
                acting[(seat - viewer) % self.seats] = True
        if not self._fields:
            fields = record_shape(type(state)).fields
            self._fields = [each for each in fields if each.name not in self.unread]
        for field in self._fields:
            name = field.name
            if name in self.piles and field.public:
                self.piles[name].tell(getattr(state, name), root.part(name), reading.tokens)
            else:
                describer.field(state, field, root, UNOWNED, self.lengths.get(name, -1))
        owners = self._owners()
        self._set_out(owners)
        for at, sketch in enumerate(describer.sketches):
            reading.things.append(sketch.thing(owners[at], acting[owners[at]]))
            if sketch.parts:
                reading.things.extend(sketch.parts)
        if for_answers:
            self.mentions = {}
            for at, sketch in enumerate(describer.sketches):
                for key in sketch.keys:
                    self.mentions.setdefault(key, []).append((describer.records[at], owners[at]))
        return reading

    def _owners(self) -> list[int]:
        sketches = self.describer.sketches
        owners = [each.owner for each in sketches]
        if any(each.faction is not None for each in sketches):
            seats = {each.kind: each.owner for each in sketches if each.owner != UNOWNED}
            for at, each in enumerate(sketches):
                if each.faction is not None:
                    owners[at] = seats.get(each.faction, UNOWNED)
        return owners

    def _set_out(self, owners: list[int]) -> None:
        """Put the pieces on their maps, and tell who stands near those that are not things."""
        describer = self.describer
        self.maps.clear()
        for at, sketch in enumerate(describer.sketches):
            if sketch.places is not None and owners[at] != UNOWNED:
                sketch.places.put(sketch.place, owners[at], sketch.kind_number)
        for places, place, owner, _ in describer.discs:
            places.put(place, owner, 0)
        for places, place, owner, slot in describer.discs:
            places.tell(places.around(place, owner), slot, describer.tokens)
