"""Who stands near whom: on a board, or on items that have ``neighbours``."""

from typing import Any, Final, final

from mypy_extensions import i64

from kibitz.bots.expert.lines import Lines, lines_of
from kibitz.bots.expert.tokens import Slot
from kibitz.engine.items import Item
from kibitz.engine.parts.boards import Spaces

UNOWNED: Final = -1
FAR: Final = 12
"""Nothing is told apart beyond so many steps."""


@final
class Places:
    """The spaces of one map, numbered, and the owned pieces on them in the state last read.

    :param kinds: of pieces, by their numbers.
    """

    def __init__(self, neighbours: dict[Any, list[Any]], kinds: list[object]) -> None:
        self.numbers: Final[dict[object, int]] = {each: n for n, each in enumerate(neighbours)}
        self.links: Final = [[self.numbers[each] for each in near] for near in neighbours.values()]
        self.kinds: Final = kinds
        self.lines: Lines | None = None
        self.pieces: list[int] = []
        """Each one's place, owner and kind."""
        self._steps: Final = [b""] * len(self.links)

    def put(self, place: int, owner: int, kind: int) -> None:
        """One more piece."""
        self.pieces.append(place << 32 | owner << 24 | kind)

    def steps_from(self, start: int) -> bytes:
        """To each place, up to ``FAR``."""
        if not self._steps[start]:
            steps, edge = [FAR] * len(self.links), {start}
            for count in range(FAR):
                for place in edge:
                    steps[place] = count
                edge = {each for near in edge for each in self.links[near] if steps[each] == FAR}
            self._steps[start] = bytes(steps)
        return self._steps[start]

    def around(self, place: int, side: int) -> int:
        """How many friends and rivals of this side touch a place, and which rivals are nearest.

        All that is packed into one number, for ``tell``.
        """
        steps = self.steps_from(place)
        friends: i64 = 0
        rivals: i64 = 0
        least: i64 = FAR
        second: i64 = FAR
        nearest: i64 = 0
        for each in self.pieces:
            piece: i64 = each
            apart: i64 = steps[piece >> 32]
            if piece >> 24 & 255 == side:
                friends += apart == 1
            elif apart > 0:
                rivals += apart == 1
                if apart < least:
                    least, second, nearest = apart, least, piece & 0xFFFFFF
                elif apart < second:
                    second = apart
        touching: i64 = min(friends, 15) << 4 | min(rivals, 15)
        return nearest << 16 | least << 12 | second << 8 | touching

    def tell(self, around: int, slot: Slot, tokens: list[int]) -> None:
        """Add the tokens for what ``around`` has found."""
        tokens.append(slot.part("friends").variant(around & 15).count(around >> 4 & 15))
        tokens.append(slot.part("rivals").count(around & 15))
        tokens.append(slot.part("next nearest").count(around >> 8 & 15))
        tokens.append(slot.part("nearest").count(around >> 12 & 15))
        if around >> 16:
            tokens.append(slot.part("facing").token(self.kinds[around >> 16]))


@final
class Maps:
    """Those that a game has been seen to have."""

    def __init__(self) -> None:
        self._maps: Final[list[Places]] = []
        self._of: Final[dict[object, Places | None]] = {}
        self._kinds: Final[list[object]] = [None]
        self._kind_numbers: Final[dict[object, int]] = {}

    def of(self, value: object) -> Places | None:
        """The map that an item is a place of, or that a board has."""
        key = value.layout if isinstance(value, Spaces) else value
        if key not in self._of:
            links = _linked_with(value) if isinstance(value, Item) else {}
            near = value.layout.neighbours if isinstance(value, Spaces) else links
            places = Places(near, self._kinds)
            places.lines = lines_of(value.layout) if isinstance(value, Spaces) else None
            self._of[key] = places if places.links else None
            self._of.update(dict.fromkeys(links, places))
            self._maps.extend([places] if places.links else [])
        return self._of[key]

    def number_of(self, kind: object) -> int:
        """That of a kind of piece, from 1."""
        if kind not in self._kind_numbers:
            self._kind_numbers[kind] = len(self._kinds)
            self._kinds.append(kind)
        return self._kind_numbers[kind]

    def clear(self) -> None:
        """Nobody stands anywhere."""
        for places in self._maps:
            places.pieces = []


def _linked_with(start: Item) -> dict[Any, list[Any]]:
    """The neighbours of each item that can be reached from this one. Empty if it is no place."""
    linked: dict[Any, list[Any]] = {}
    queue = [start]
    for item in queue:
        near = getattr(item, "neighbours", None)
        if not isinstance(near, (list, tuple)) or not all(isinstance(each, Item) for each in near):
            return {}
        if item not in linked:
            linked[item] = list(near)
            queue.extend(near)
    return linked
