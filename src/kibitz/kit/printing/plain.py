"""A game with no printer of its own: its rules, its pack, and any grid that its table shows."""

from collections.abc import Iterator, Mapping
from itertools import count, takewhile
from math import ceil
from typing import Any

from kibitz.cards.contents import as_text, heading
from kibitz.cards.wording import Wording
from kibitz.engine import PLAYER, SPECTATOR, Grid, Log, SeededChance
from kibitz.library.games import AnyGame
from kibitz.paper import (
    GREY,
    SEATS,
    Board,
    Box,
    Component,
    Cutouts,
    Leaflet,
    Mark,
    Piece,
    Section,
    Table,
    Text,
    disc,
)

SQUARE = 25
TOKEN = 21

Row = Mapping[str, Any]


def plain_components(game: AnyGame, say: Wording) -> tuple[list[Component], list[Component]]:
    """What goes before its cards, and what goes after them."""
    pack = game.whole_pack.model_dump(mode="json")
    tables = {
        name: [_as_on_screen(row, say) for row in rows]
        for name, rows in pack.items()
        if _is_table(rows)
    }
    numbers = [[heading(name), as_text(pack[name])] for name in pack if name not in tables]
    header = [say("print.column.setting"), say("print.column.value")]
    sections = [
        *_rules(say),
        *([Section(say("print.numbers"), [Table(header, numbers)])] if numbers else []),
        *(Section(heading(name), [_table(rows)]) for name, rows in tables.items()),
    ]
    return [Leaflet(say("print.rules"), sections)] if sections else [], [*_boards(game, say)]


def _as_on_screen(row: Row, say: Wording) -> Row:
    """With the name and the text that a table gives this card, if it is one."""
    keys = {"name": f"card.{row.get('id')}", "text": f"card.{row.get('id')}.about"}
    return {
        **row,
        **{column: say(key) for column, key in keys.items() if key in say.messages.texts},
    }


def _rules(say: Wording) -> Iterator[Section]:
    for number in takewhile(lambda n: f"rules.{n}.text" in say.messages.texts, count(1)):
        yield Section(say(f"rules.{number}.title"), [say(f"rules.{number}.text")])


def _boards(game: AnyGame, say: Wording) -> Iterator[Component]:
    state = game.start(game.roster(game.max_seats), SeededChance(0), Log())
    panels = game.presenter().panels(state, SPECTATOR)
    grids = [panel for panel in panels if isinstance(panel, Grid) and any(panel.rows)]
    for grid in grids:
        marks: list[Mark] = []
        for down, row in enumerate(grid.rows):
            for across, tile in enumerate(row):
                x, y = 1 + across * SQUARE, 1 + down * SQUARE
                marks.append(Box(x, y, SQUARE, SQUARE, line=GREY))
                if tile.label and not tile.face_down:
                    marks.append(Text(x + 1, y + 1, SQUARE - 2, SQUARE - 2, say(tile.label)))
        size = (2 + max(map(len, grid.rows)) * SQUARE, 2 + len(grid.rows) * SQUARE)
        yield Board(say("print.board"), size, marks)
    if grids:
        players = [seat for seat, role in enumerate(state.roster) if role == PLAYER]
        squares = sum(len(row) for grid in grids for row in grid.rows)
        tokens = [Piece(_token(seat), ceil(squares / len(players))) for seat in players]
        yield Cutouts(say("print.tokens"), (TOKEN, TOKEN), tokens)


def _token(seat: int) -> list[Mark]:
    colour = SEATS[seat % len(SEATS)]
    number = Text(0, 0, TOKEN, TOKEN, str(seat + 1), 20, bold=True, colour=colour)
    return [disc(2, 2, TOKEN - 4, colour, 1.4), number]


def _table(rows: list[Row]) -> Table:
    columns = list(dict.fromkeys(column for row in rows for column in row))
    cells = [[as_text(row.get(column)) for column in columns] for row in rows]
    return Table([heading(column) for column in columns], cells)


def _is_table(value: object) -> bool:
    rows = value if isinstance(value, list) else []
    return bool(rows) and all(isinstance(row, dict) and row for row in rows)
