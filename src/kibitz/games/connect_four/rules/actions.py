"""Drop discs in turn; four in a line wins. With one kind of action, there is no ``Menu``."""

from typing import final

from kibitz.engine import Ask, Chance, Log, copy_record
from kibitz.games.connect_four.rules.board import COLUMN_NUMBERS, COLUMNS, ROWS, has_four
from kibitz.games.connect_four.rules.state import Position


@final
class Match(Position):
    """A match of Connect Four."""

    def may_act(self, seat: int) -> bool:
        return seat == len(self.drops) & 1

    def choose(self, seat: int, ask: Ask) -> int:
        columns = ask.field("column", int)
        for column in columns.among(COLUMN_NUMBERS):
            columns.offer(column, "column_full" if self.is_full(column) else None)
        return columns.pick(otherwise="no_such_column")

    def apply(self, seat: int, action: int, chance: Chance, log: Log) -> None:
        self.drops.append(action)
        self.land(action)
        if log.on:
            log.say("dropped", seat=seat, column=action)
        if has_four(self.latest):
            self.win("four_in_a_row", [seat])
        elif len(self.drops) == COLUMNS * ROWS:
            self.draw("board_full")

    def clone(self) -> "Match":
        """The engine's own would drop every disc again, and a search clones all the time."""
        twin = Match(self.game, self.roster)
        twin.drops, twin.taken, twin.latest = self.drops.copy(), self.taken, self.latest
        twin.result = self.result and copy_record(self.result)
        return twin
