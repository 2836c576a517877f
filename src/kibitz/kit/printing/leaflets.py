"""Pages to read: headings, paragraphs and tables, flowing from one to the next."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from kibitz.cards.fonts import Fonts
from kibitz.cards.lines import LEADING, longest_word, wrap
from kibitz.kit.printing.pages import Page, Paper, Placed, check_length
from kibitz.paper import (
    COLUMN,
    HAIRLINE,
    SEATS,
    Box,
    Figure,
    Leaflet,
    Mark,
    Section,
    Shape,
    Table,
    Text,
    tint,
)

MARGIN = 14
ACCENT = SEATS[0]
BODY = 8.5
CELL = 7.5
SMALLEST_CELL = 6.5
PADDING = 1.2
TALLEST_ROW = 120
GAP = 3


@dataclass(frozen=True)
class Strip:
    """The least that is never split between pages. A table's row knows its ``header``."""

    height: float
    marks: Sequence[Mark]
    header: "Strip | None" = None


def leaflet_pages(leaflet: Leaflet, paper: Paper, fonts: Fonts) -> list[Page]:
    """A section that would be split begins a page, unless it is long and much room is left."""
    left, bottom = (paper.width - COLUMN) / 2, paper.height - MARGIN
    title = Text(0, 0, COLUMN, 9, leaflet.title, 17, bold=True, align="left")
    pages = [Page(leaflet.title, [Placed([title], left, MARGIN)])]
    y: float = MARGIN + 11
    for section in leaflet.sections:
        strips = list(_strips(section, fonts))
        whole = sum(strip.height for strip in strips)
        may_split = whole > paper.height / 2 and bottom - y > 50
        if y + whole > bottom and not may_split:
            y = bottom
        for strip in strips:
            due = [strip]
            if strip.marks and y + strip.height > bottom:
                pages.append(Page(leaflet.title))
                check_length(len(pages))
                y, due = MARGIN, [strip.header, strip] if strip.header else due
            for each in due:
                pages[-1].contents.append(Placed(each.marks, left, y))
                y += each.height
        y += GAP
    return pages


def _strips(section: Section, fonts: Fonts) -> Iterator[Strip]:
    if section.heading:
        name = Text(0, 0, COLUMN, 5, section.heading, 10.5, bold=True, colour=ACCENT, align="left")
        yield Strip(6.5, [name, Shape(f"M0 5.3h{COLUMN}", line=tint(ACCENT, 0.4))])
    for block in section.blocks:
        if isinstance(block, Figure):
            yield Strip(block.height, block.marks)
        elif isinstance(block, Table):
            yield from _rows(block, fonts)
        else:
            for paragraph in block.split("\n"):
                for line in wrap(fonts, paragraph, COLUMN, BODY):
                    yield Strip(4.1, [Text(0, 0, COLUMN, 4.1, line, BODY, align="left")])
                yield Strip(0.8, [])
        yield Strip(1, [])


def _rows(table: Table, fonts: Fonts) -> Iterator[Strip]:
    cells = [[str(cell) for cell in row] for row in (table.header, *table.rows)]
    cells = [row + [""] * (len(table.header) - len(row)) for row in cells]
    columns = list(zip(*cells, strict=True))
    size, widths = _widths(columns, fonts)
    if table.shares:
        size, widths = CELL, [COLUMN * each / sum(table.shares) for each in table.shares]
    if size < SMALLEST_CELL and len(columns) > 2:
        middle = (len(columns) + 1) // 2
        for part in (columns[1:middle], columns[middle:]):
            head, *body = zip(columns[0], *part, strict=True)
            yield from _rows(Table(head, body, table.form), fonts)
            yield Strip(GAP, [])
        return
    edges = [sum(widths[:at]) for at in range(len(widths) + 1)]
    aligns: list[Literal["left", "centre"]] = [
        "left" if at == 0 or _is_prose(column[1:]) else "centre"
        for at, column in enumerate(columns)
    ]
    header = None
    for number, row in enumerate(cells):
        bold, rooms = number == 0, [width - 2 * PADDING for width in widths]
        lines = max(len(wrap(fonts, *each, size, bold)) for each in zip(row, rooms, strict=True))
        height = min(TALLEST_ROW, max(lines * size * LEADING + 1.3, 7 * (table.form and not bold)))
        marks: list[Mark] = [Box(0, 0, COLUMN, height, fill=tint(ACCENT, 0.1))] if bold else []
        uprights = "".join(f"M{x} 0v{height}" for x in edges) if table.form else ""
        marks.append(Shape(f"M0 {height}h{COLUMN}{uprights}", line=HAIRLINE, weight=0.2))
        marks += [
            Text(x + PADDING, 0, room, height, cell, size, bold=bold, align=align)
            for x, room, cell, align in zip(edges, rooms, row, aligns, strict=False)
            if cell
        ]
        strip = Strip(height, marks, header)
        header = header or strip
        yield strip


def _is_prose(cells: Sequence[str]) -> bool:
    return any(sum(map(str.isalpha, cell)) > 2 for cell in cells)


def _widths(columns: list[tuple[str, ...]], fonts: Fonts) -> tuple[float, list[float]]:
    """A type size, and widths that break no word, then no cell, and then are as even as may be."""
    least, most = [], []
    for head, *body in columns:
        word = max([longest_word(fonts, cell, CELL, False) for cell in set(body)], default=0)
        line = max([fonts.width(cell, CELL, False) for cell in set(body)], default=0)
        least.append(max(min(word, 45), longest_word(fonts, head, CELL, True), 1))
        most.append(max(line, fonts.width(head, CELL, True), 1))
    room = COLUMN - 2 * PADDING * len(columns)
    shrink = min(1, room / sum(least))
    widths = [each * shrink for each in least]
    for limits in (most, [room] * len(columns)):
        low, high = 0.0, float(room)
        for _ in range(24):
            level = (low + high) / 2
            raised = [max(w, min(level, limit)) for w, limit in zip(widths, limits, strict=True)]
            low, high = (level, high) if sum(raised) <= room else (low, level)
        widths = [max(w, min(low, limit)) for w, limit in zip(widths, limits, strict=True)]
    return CELL * shrink, [each + 2 * PADDING for each in widths]
