"""Reading a possible answer as tokens: what it is, and what it points to on the table."""

from enum import Enum

from kibitz.bots.expert.places import UNOWNED, Places
from kibitz.bots.expert.reading import Reader
from kibitz.bots.expert.tokens import BLANK, EXACT_UP_TO, Slot
from kibitz.engine.items import Item

MOST_MENTIONS = 2
MOST_LANDMARKS = 6


def read_answer(reader: Reader, slot: Slot, value: object, earlier: list[object]) -> list[int]:
    """The reader must last have read the state that is asked about, ``for_answers``."""
    tokens = [slot.token(value)]
    if isinstance(value, int) and not isinstance(value, bool) and abs(value) <= EXACT_UP_TO:
        tokens.append(slot.name(value))
    describer = reader.describer
    if value in reader.mentions:
        for record, owner in reader.mentions[value][:MOST_MENTIONS]:
            describer.glance_at(record, slot, owner, tokens)
            for each in earlier:
                if isinstance(each, (Item, Enum)):
                    describer.tell_matches(record, each, slot, tokens)
    if isinstance(value, (Item, Enum)):
        matches = [
            slot.part(name).match(value, each)
            for name, each in describer.landmarks[:MOST_LANDMARKS]
        ]
        matches += [slot.match(each, value) for each in earlier if isinstance(each, (Item, Enum))]
        tokens += [each for each in matches if each != BLANK]
    places: Places | None = reader.maps.of(value) if isinstance(value, Item) else None
    if isinstance(value, str):
        for number, board in enumerate(describer.boards):
            if value in board.layout.neighbours:
                places, layer = reader.maps.of(board), slot.part(number)
                describer.glance_at(board.contents.get(value), layer, UNOWNED, tokens)
                for other in board.layout.neighbours[value]:
                    held = board.contents.get(other)
                    describer.glance_at(held, layer.part("by"), UNOWNED, tokens)
    if places is not None:
        place = places.numbers[value]
        places.tell(places.around(place, 0), slot, tokens)
        for each in earlier[::-1]:
            if not isinstance(each, list) and each in places.numbers:
                steps = places.steps_from(place)[places.numbers[each]]
                tokens.append(slot.part("steps").count(steps))
                break
    return tokens
