"""Two pools of dice, paired highest with highest. Far too many branches for ``odds``."""

from collections.abc import Sequence
from fractions import Fraction
from math import comb, prod
from typing import Final, final

from kibitz.engine.chance import Chance
from kibitz.engine.odds import Distribution


@final
class PairedRoll:
    """Each side's dice as ``(face, sides)``, highest first, and how many pairs the attack won."""

    def __init__(
        self, attack: list[tuple[int, int]], defence: list[tuple[int, int]], wins: int
    ) -> None:
        self.attack: Final = attack
        self.defence: Final = defence
        self.wins: Final = wins


@final
class PairedDice:
    """Attack dice against defence dice, each given by its number of sides.

    The defence adds ``bonus`` to each die and wins ties. Spare dice are ignored.

    >>> PairedDice([6, 6, 6], [6, 6]).odds()[2]
    Fraction(1445, 3888)
    """

    def __init__(self, attack: Sequence[int], defence: Sequence[int], bonus: int = 0) -> None:
        self.attack: Final = sorted(attack)
        self.defence: Final = sorted(defence)
        self.bonus: Final = bonus
        self.pairs: Final = min(len(attack), len(defence))

    def roll(self, chance: Chance) -> PairedRoll:
        """Roll both pools. Of equal faces, the smaller die comes first."""
        attack, defence = _roll(self.attack, chance), _roll(self.defence, chance)
        wins = 0
        for pair in range(self.pairs):
            if attack[pair][0] > defence[pair][0] + self.bonus:
                wins += 1
        return PairedRoll(attack, defence, wins)

    def odds(self) -> Distribution[int]:
        """The exact distribution of the number of pairs that the attack wins."""
        # Sweep the totals from the top, counting the dice of each side that have shown so far.
        # The defence goes first at each total, so an attack die wins its pair exactly when it
        # shows before the defence die of the same rank.
        ways = {(0, 0, 0): 1}
        top = max([0, *self.attack, *[sides + self.bonus for sides in self.defence]])
        for total in range(top, min(0, self.bonus), -1):
            ways = self._show_defence(ways, total - self.bonus)
            ways = self._show_attack(ways, total)
        rolls = prod(self.attack) * prod(self.defence)
        return Distribution(
            {
                wins: Fraction(count, rolls)
                for (attackers, defenders, wins), count in sorted(ways.items())
                if attackers == len(self.attack) and defenders == len(self.defence)
            }
        )

    def _show_defence(
        self, ways: dict[tuple[int, int, int], int], face: int
    ) -> dict[tuple[int, int, int], int]:
        able = _able(self.defence, face)
        after: dict[tuple[int, int, int], int] = {}
        for (attackers, defenders, wins), count in ways.items():
            free = max(0, able - defenders)
            for showing in range(free + 1):
                key = (attackers, defenders + showing, wins)
                after[key] = after.get(key, 0) + count * comb(free, showing)
        return after

    def _show_attack(
        self, ways: dict[tuple[int, int, int], int], face: int
    ) -> dict[tuple[int, int, int], int]:
        able = _able(self.attack, face)
        after: dict[tuple[int, int, int], int] = {}
        for (attackers, defenders, wins), count in ways.items():
            free = max(0, able - attackers)
            for showing in range(free + 1):
                won = max(0, min(attackers + showing, self.pairs) - max(attackers, defenders))
                key = (attackers + showing, defenders, wins + won)
                after[key] = after.get(key, 0) + count * comb(free, showing)
        return after


def _able(pool: list[int], face: int) -> int:
    """How many dice have this face. They include every die that showed a higher one."""
    return len([sides for sides in pool if 1 <= face <= sides])


def _roll(pool: list[int], chance: Chance) -> list[tuple[int, int]]:
    dice: list[tuple[int, int]] = []
    for sides in pool:
        face = chance.die(sides)
        place = len(dice)
        while place > 0 and dice[place - 1][0] < face:
            place -= 1
        dice.insert(place, (face, sides))
    return dice
