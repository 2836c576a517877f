"""Everything on the table. The rules are functions of it, in the modules beside this one."""

from typing import Any

from kibitz.engine import COMPUTER, GM, Derived, Move, Public, State, controls
from kibitz.games.nucleus.rules.fighters import Fighter
from kibitz.games.nucleus.rules.numbers import Numbers
from kibitz.games.nucleus.rules.pending import Attack, Call, Opening


class Position(State[Move]):
    """A fight, or the time between two, when the table only counts action points."""

    numbers: Derived[Numbers]
    fighting: Public[bool] = False
    round: Public[int] = 1
    last_round: Public[int] = 0
    """Above 0 in a one-off fight, whose end is the end of the match."""
    outcome: Public[str] = ""
    """How the latest fight ended, until the next is prepared."""
    quorum: Public[bool] = False
    """Whether enough of the party have played for the round to end (N18)."""
    fighters: Public[list[Fighter]]
    attacks: Public[list[Attack]]
    openings: Public[list[Opening]]
    calls: Public[list[Call]]
    issued: Public[int] = 0
    """The latest id. Fighters, attacks, openings and calls share the series."""
    delegated: Public[bool] = False
    """Whether the computer's seat runs the enemies."""
    hidden_stats: Public[bool]
    """Whether new enemies arrive with their stats hidden."""
    real_dice: Public[bool]

    def __init__(self, game: Any, roster: tuple[str, ...], numbers: Numbers) -> None:
        super().__init__(game, roster)
        self.numbers = numbers
        self.fighters = []
        self.attacks = []
        self.openings = []
        self.calls = []
        self.hidden_stats = game.options.hidden_stats
        self.real_dice = game.options.real_dice

    def derive(self) -> None:
        self.numbers = self.game.numbers

    def new_id(self) -> int:
        """An id that nothing at this table has had."""
        self.issued += 1
        return self.issued

    def fighter(self, number: int) -> Fighter:
        """The fighter with this id."""
        for fighter in self.fighters:
            if fighter.id == number:
                return fighter
        raise KeyError(number)

    def side(self, side: str) -> list[Fighter]:
        """The party or the enemies, the fallen too."""
        return [each for each in self.fighters if each.side == side]

    def standing(self, side: str) -> list[Fighter]:
        """Those of a side who are still in the fight."""
        return [each for each in self.fighters if each.hp > 0 and each.side == side]

    def commanded_by(self, seat: int) -> list[Fighter]:
        """Those whom a seat may act for: its own, or all for the GM."""
        return [each for each in self.fighters if controls(seat, each.seat)]

    def enemy_seat(self) -> int:
        """Who runs the enemies."""
        return self.roster.index(COMPUTER) if self.delegated else GM

    def is_under_attack(self, fighter: Fighter) -> bool:
        """Whether an attack on them is pending."""
        return any(attack.target == fighter.id for attack in self.attacks)

    def forget(self, fighter: Fighter) -> None:
        """Drop whatever waits on someone who has fallen or left."""
        gone = fighter.id
        self.attacks = [each for each in self.attacks if each.target != gone]
        self.openings = [each for each in self.openings if gone not in (each.fighter, each.target)]
        self.calls = [each for each in self.calls if each.fighter != gone]

    def dismiss(self, fighter: Fighter) -> None:
        """Take someone off the table, with all that refers to them."""
        self.fighters.remove(fighter)
        self.forget(fighter)
        self.attacks = [each for each in self.attacks if each.attacker != fighter.id]
