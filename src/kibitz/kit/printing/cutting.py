"""Pages for the scissors: cards and tokens in a grid, and boards in tiles."""

from collections.abc import Iterable
from itertools import product
from math import ceil

from kibitz.engine import GameError
from kibitz.kit.printing.pages import Page, Paper, Placed, check_length
from kibitz.paper import HAIRLINE, INK, Area, Board, Cutouts, Mark, Piece, Say, Shape

MARGIN = 10
LEAST_MARGIN = 6
"""Where that is what it takes for three poker cards each way."""
TILE = (186, 250)
"""The most of a board on one page. It leaves room for the overlap on either paper."""
OVERLAP = 5


def has_backs(cutouts: Cutouts) -> bool:
    """Whether they are printed on both sides."""
    return any(piece.back for piece in cutouts.pieces)


def cutout_pages(cutouts: Cutouts, paper: Paper, say: Say) -> list[Page]:
    """Each sheet of fronts, followed by its backs, mirrored for a turn on the long edge."""
    width, height = cutouts.size
    columns, rows = _fitting(width, paper.width), _fitting(height, paper.height)
    if not columns * rows:
        raise GameError(f'"{cutouts.title}" are larger than a page. Make each a Board.')
    check_length(ceil(sum(piece.copies for piece in cutouts.pieces) / (columns * rows)))
    pieces = [piece for piece in cutouts.pieces for _ in range(piece.copies)]
    left, top = (paper.width - columns * width) / 2, (paper.height - rows * height) / 2
    places = [(left + x * width, top + y * height) for y in range(rows) for x in range(columns)]
    pages, foot = [], min(Page.foot, top - 0.3)
    for start in range(0, len(pieces), len(places)):
        sheet: list[tuple[Piece, tuple[float, float]]] = list(
            zip(pieces[start : start + len(places)], places, strict=False)
        )
        across = [left + x * width for x in range(min(columns, len(sheet)) + 1)]
        down = [top + y * height for y in range(ceil(len(sheet) / columns) + 1)]
        guides = "".join(f"M{x} {y}h{width}v{height}h{-width}z" for _, (x, y) in sheet)
        fronts = [Placed(piece.front, x, y) for piece, (x, y) in sheet]
        lines = [Shape(guides, line=HAIRLINE, weight=0.1), _cut_marks(across, down)]
        pages.append(Page(cutouts.title, [*fronts, Placed(lines)], foot))
        if has_backs(cutouts):
            backs = [Placed(piece.back, paper.width - x - width, y) for piece, (x, y) in sheet]
            pages.append(Page(say("print.backs", title=cutouts.title), backs, foot))
    return pages


def _fitting(length: float, room: float) -> int:
    usual = int((room - 2 * MARGIN) // length)
    return usual if usual >= 3 else int((room - 2 * LEAST_MARGIN) // length)


def board_pages(board: Board, paper: Paper, say: Say) -> list[Page]:
    """Equal tiles, row by row. Each runs on a little to the right and below, to glue onto."""
    columns, rows = (ceil(whole / most) for whole, most in zip(board.size, TILE, strict=True))
    check_length(columns * rows)
    width, height = board.size[0] / columns, board.size[1] / rows
    left = (paper.width - width - OVERLAP * (columns > 1)) / 2
    top = (paper.height - height - OVERLAP * (rows > 1)) / 2
    pages = []
    for row, column in product(range(rows), range(columns)):
        wide, high = width + OVERLAP * (column < columns - 1), height + OVERLAP * (row < rows - 1)
        x, y = column * width, row * height
        marks = list(_within(board.marks, Area(x, y, wide, high)))
        tile = Placed(marks, left - x, top - y, Area(left, top, wide, high))
        cuts = _cut_marks([left, left + wide], [top, top + high])
        caption = say("print.tile", title=board.title, row=row + 1, column=column + 1)
        pages.append(Page(caption if columns * rows > 1 else board.title, [tile, Placed([cuts])]))
    return pages


def _within(marks: Iterable[Mark], area: Area) -> Iterable[Mark]:
    for mark in marks:
        if isinstance(mark, Shape) or (
            -mark.width <= mark.x - area.x <= area.width
            and -mark.height <= mark.y - area.y <= area.height
        ):
            yield mark


def _cut_marks(across: list[float], down: list[float]) -> Shape:
    ticks = [f"M{x} {down[0] - 0.7}v-4M{x} {down[-1] + 0.7}v4" for x in across]
    ticks += [f"M{across[0] - 0.7} {y}h-4M{across[-1] + 0.7} {y}h4" for y in down]
    return Shape("".join(ticks), line=INK, weight=0.2)
