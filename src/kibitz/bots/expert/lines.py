"""Straight runs of spaces in which only one seat has discs, as in most games of placing them."""

from math import sqrt
from typing import Final, final

from mypy_extensions import i64

from kibitz.bots.expert.tokens import Slot
from kibitz.engine.parts.layouts import Layout

LENGTH: Final = 4
DIRECTIONS: Final = [(1, 0), (0, 1), (1, -1), (1, 1)]
"""Hexes lack the last."""


@final
class Lines:
    """Those of one board, whose cells are numbered in the order given."""

    def __init__(self, cells: list[tuple[int, int]], directions: int) -> None:
        numbers = {cell: number for number, cell in enumerate(cells)}
        length = min(LENGTH, max(len({x for x, _ in cells}), len({y for _, y in cells})))
        self._runs: Final[list[list[int]]] = []
        self._directions: Final[list[int]] = []
        self._through: Final[list[list[int]]] = [[] for _ in cells]
        """For each cell: each run that it lies in, and its bit there."""
        self._tokens: Final[dict[int, int]] = {}
        for direction, (across, up) in enumerate(DIRECTIONS[:directions]):
            for x, y in cells:
                run = [numbers.get((x + n * across, y + n * up), -1) for n in range(length)]
                if -1 not in run:
                    for place, cell in enumerate(run):
                        self._through[cell].append(len(self._runs) << LENGTH | 1 << place)
                    self._runs.append(run)
                    self._directions.append(direction)

    def tell(
        self, discs: list[tuple[int, int]], ready: list[int], slot: Slot, tokens: list[int]
    ) -> None:
        """``discs`` are cells with their owners. ``ready`` cells are the next to be filled."""
        found = [0] * len(self._runs)  # the bits that are filled; those that are ready; the owners
        for cell, owner in discs:
            mark: i64 = 1 << 2 * LENGTH + owner
            for each in self._through[cell]:
                through: i64 = each
                found[through >> LENGTH] |= mark | through & 15
        for cell in ready:
            for each in self._through[cell]:
                found[each >> LENGTH] |= (each & 15) << LENGTH
        for run, each in enumerate(found):
            bits: i64 = each
            filled, owners = bits & 15, bits >> 2 * LENGTH
            if filled & filled - 1 and not owners & owners - 1:
                key = (each * len(found) + run) * slot.seats + slot.viewer
                token = self._tokens.get(key)
                if token is None:
                    token = self._tokens[key] = self._token(run, each, slot)
                tokens.append(token)

    def _token(self, run: int, bits: int, slot: Slot) -> int:
        cells, viewer = self._runs[run], slot.viewer
        gaps = [place for place in range(len(cells)) if not bits >> place & 1]
        ready = sum([bits >> LENGTH + place & 1 for place in gaps])
        lacking = f"/lacks {len(gaps)}"
        names = [lacking, f"{lacking} in {run}", f"{lacking}, {ready} ready"]
        names.append(f"{lacking}, {ready} ready, way {self._directions[run]}")
        for place in gaps:
            gap = f"{lacking} at {cells[place]}{'!' * (bits >> LENGTH + place & 1)}"
            names += [gap, f"{gap} for {viewer}"]
        own = slot.of_seat((bits >> 2 * LENGTH).bit_length() - 1)
        return slot.lexicon.token(own.paths, dict.fromkeys(names, 1.0))


def lines_of(layout: Layout) -> Lines | None:
    """A graph has none."""
    if layout.kind == "graph":
        return None
    middles = [layout.middles[space] for space in layout.neighbours]
    if layout.kind == "square":
        return Lines([(round(x), round(y)) for x, y in middles], 4)
    rows = [round(y / sqrt(0.75)) for _, y in middles]
    return Lines([(round(middles[at][0] - y / 2), y) for at, y in enumerate(rows)], 3)


@final
class Piles:
    """Moves that are each a number from ``least`` to ``most``, as discs in piles side by side."""

    def __init__(self, least: int, most: int, height: int) -> None:
        self.least: Final = least
        self.width: Final = most - least + 1
        self.height: Final = height
        self._lines: Final = Lines([(x, y) for x in range(self.width) for y in range(height)], 4)

    def tell(self, moves: list[int], slot: Slot, tokens: list[int]) -> None:
        """The seats made them in turn."""
        heights, discs = [0] * self.width, list[tuple[int, int]]()
        owners = [slot.of_seat(owner) for owner in range(slot.seats)]
        for turn, number in enumerate(moves):
            x, owner = number - self.least, (turn - slot.viewer) % slot.seats
            if 0 <= x < self.width and heights[x] < self.height:
                discs.append((x * self.height + heights[x], owner))
                tokens.append(owners[owner].name(x * self.height + heights[x]))
                heights[x] += 1
        ready = [x * self.height + y for x, y in enumerate(heights) if y < self.height]
        self._lines.tell(discs, ready, slot, tokens)
