"""One side's pieces, and the bonuses that they give each other (T13)."""

from typing import final

from mypy_extensions import i64

from kibitz.engine import Derived, Guarded, Public, Record
from kibitz.games.tactics.rules.board import Square
from kibitz.games.tactics.rules.numbers import Ability, Course, Kind, Mechanic, Numbers


@final
class Piece(Record):
    """A piece on the board. Its derived numbers include every bonus."""

    id: Public[int]
    seat: Public[int]
    kind: Public[Kind]
    square: Public[Square]
    life: Public[int]
    asleep: Public[bool] = False
    spotting: Public[int | None] = None  # the id of the ally that it gives more range
    attack_bonus: Derived[int]
    range: Derived[i64]
    defence: Derived[int]
    move: Derived[int]

    def __init__(self, number: int, seat: int, kind: Kind, square: Square) -> None:
        self.id = number
        self.seat = seat
        self.kind = kind
        self.square = square
        self.life = kind.life

    def copy(self) -> "Piece":
        """A copy without the derived numbers."""
        twin = Piece(self.id, self.seat, self.kind, self.square)
        twin.life, twin.asleep, twin.spotting = self.life, self.asleep, self.spotting
        return twin

    def gain_life(self, amount: int) -> int:
        """Heal, up to full life. Returns how much was gained."""
        gained = min(amount, self.kind.life - self.life)
        self.life += gained
        return gained


@final
class Rally(Record):
    """A bonus for the whole army, through this many more of its turns."""

    ability: Public[Ability]
    turns: Public[int]

    def __init__(self, ability: Ability, turns: int) -> None:
        self.ability = ability
        self.turns = turns


@final
class Army(Record):
    """Everything that belongs to one seat."""

    seat: Public[int]
    course: Public[Course | None] = None
    pieces: Guarded[list[Piece]]
    concealed: Public[bool]
    fallen: Public[list[Kind]]
    rallies: Public[list[Rally]]
    blackout_used: Public[bool] = False
    in_the_dark: Public[bool] = False  # loses its next turn
    timeouts: Public[int] = 0
    taunters: Derived[list[Piece]]
    standoff_range: Derived[int] = 0

    def __init__(self, seat: int, concealed: bool) -> None:
        self.seat = seat
        self.pieces = []
        self.concealed = concealed
        self.fallen = []
        self.rallies = []

    def shows(self, field: str, viewer: int) -> bool:
        return not self.concealed or viewer == self.seat

    def copy(self) -> "Army":
        """A copy whose bonuses are still to be counted."""
        twin = Army(self.seat, self.concealed)
        twin.course, twin.timeouts = self.course, self.timeouts
        twin.blackout_used, twin.in_the_dark = self.blackout_used, self.in_the_dark
        twin.pieces = [piece.copy() for piece in self.pieces]
        twin.fallen = self.fallen.copy()
        twin.rallies = [Rally(rally.ability, rally.turns) for rally in self.rallies]
        return twin

    def life(self) -> int:
        """The life that is left."""
        return sum([piece.life for piece in self.pieces])

    def starting_life(self) -> int:
        """The life that the army began with."""
        return sum([p.kind.life for p in self.pieces]) + sum([kind.life for kind in self.fallen])

    def in_reserve(self, kind: Kind) -> int:
        """How many more of a kind may be placed."""
        left = kind.copies
        for piece in self.pieces:
            if piece.kind is kind:
                left -= 1
        return left

    def team_bonuses(self) -> list[Ability]:
        """The abilities that strengthen every piece. One from two pieces counts once."""
        abilities = [rally.ability for rally in self.rallies]
        for piece in self.pieces:
            if piece.kind.mechanic is Mechanic.AURA and piece.kind.ability not in abilities:
                abilities.append(piece.kind.ability)
        return abilities

    def count_bonuses(self, numbers: Numbers) -> None:
        """Work out each piece's numbers. Call it when a piece or a bonus comes or goes."""
        attack = defence = move = 0
        reach = self.standoff_range
        for ability in self.team_bonuses():
            attack += ability.attack
            reach += ability.range
            defence += ability.defence
            move += ability.move
        self.taunters = []
        for piece in self.pieces:
            piece.attack_bonus = attack
            piece.range = piece.kind.range + reach
            piece.defence = min(piece.kind.defence + defence, numbers.most_defence)
            piece.move = piece.kind.move + move
            if piece.kind.mechanic is Mechanic.TAUNT:
                self.taunters.append(piece)
        for spotter in self.pieces:
            if spotter.spotting is not None:
                for ally in self.pieces:
                    if ally.id == spotter.spotting:
                        spotted = ally.kind.range + reach + spotter.kind.ability.range
                        ally.range = max(ally.range, spotted)
