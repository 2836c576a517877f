"""A pack and the options, as the fixed things that a match refers to."""

from enum import Enum
from typing import Final, final

from kibitz.engine import Item
from kibitz.games.tactics.rules.damage import share_removed
from kibitz.games.tactics.schema import AbilityRow, MapRow, Options, Pack, PieceRow


class Mechanic(Enum):
    """What an ability does. A pack gives it a name and numbers."""

    NONE = "none"
    SPLASH = "splash"
    SPOTTER = "spotter"
    RALLY = "rally"
    TAUNT = "taunt"
    HEAL = "heal"
    RELAY = "relay"
    BLACKOUT = "blackout"
    AURA = "aura"
    TRAIL = "trail"


@final
class Ability(Item):
    """A mechanic with its numbers. ``attack``, ``range``, ``defence`` and ``move`` are bonuses."""

    def __init__(self, row: AbilityRow) -> None:
        super().__init__(row.id)
        self.mechanic: Final = Mechanic(row.mechanic)
        self.reach: Final = row.reach
        self.attack_min: Final = row.attack_min
        self.attack_max: Final = row.attack_max
        self.chance: Final = row.chance
        self.share: Final = row.share
        self.amount: Final = row.amount
        self.turns: Final = row.turns
        self.attack: Final = row.attack
        self.range: Final = row.range
        self.defence: Final = row.defence
        self.move: Final = row.move


@final
class Kind(Item):
    """A kind of piece, with its printed numbers (T11)."""

    def __init__(self, row: PieceRow, pack: Pack, ability: Ability | None) -> None:
        super().__init__(row.id)
        self.course: Final = row.course
        self.copies: Final = pack.course_copies if row.course else pack.common_copies
        self.life: Final = row.life
        self.attack_min: Final = row.attack_min
        self.attack_max: Final = row.attack_max
        self.range: Final = row.range
        self.defence: Final = min(share_removed(row.defence, pack.defence_is), pack.most_defence)
        self.move: Final = row.move
        self.penalty: Final = row.penalty
        self.penalty_from: Final = row.penalty_from
        self.penalty_to: Final = row.penalty_to
        self.mechanic: Final = Mechanic.NONE if ability is None else ability.mechanic
        self._ability: Final = ability

    @property
    def ability(self) -> Ability:
        """Only for a kind whose mechanic is not ``NONE``."""
        if self._ability is None:
            raise LookupError(f"{self.id} has no ability")
        return self._ability

    def penalty_at(self, distance: int) -> int:
        """The percentage of damage lost at this distance."""
        return self.penalty if self.penalty_from <= distance <= self.penalty_to else 0


@final
class Course(Item):
    """A course, and the kinds that it offers: the common ones, then its own (T3)."""

    def __init__(self, course: str, kinds: list[Kind]) -> None:
        super().__init__(course)
        self.kinds: Final = kinds


@final
class Obstacle(Item):
    """A kind of thing that blocks a square."""


@final
class Map(Item):
    """Where the match is fought (T14)."""

    def __init__(self, row: MapRow, obstacles: list[Obstacle]) -> None:
        super().__init__(row.id)
        self.starting_pairs: Final = row.starting_pairs
        self.most_obstacles: Final = row.most_obstacles
        self.appear: Final = row.appear
        self.vanish: Final = row.vanish
        self.obstacles: Final = obstacles


@final
class Numbers:
    """Everything that is settled before a match begins."""

    def __init__(self, pack: Pack, options: Options, place: MapRow) -> None:
        abilities = {row.id: Ability(row) for row in pack.abilities}
        self.abilities: Final = list(abilities.values())
        self.kinds: Final = [Kind(row, pack, abilities.get(row.ability)) for row in pack.pieces]
        self.courses: Final = _courses(pack, self.kinds)
        self.map: Final = Map(place, [Obstacle(o.id) for o in pack.obstacles if o.map == place.id])
        self.most_defence: Final = pack.most_defence
        self.army_size: Final = pack.army_size
        self.first_placements: Final = pack.first_placements
        self.timeouts_to_lose: Final = pack.timeouts_to_lose
        self.standoff_turns: Final = pack.standoff_turns
        self.quiet_turn_limit: Final = pack.quiet_turn_limit
        self.turn_limit: Final = pack.turn_limit
        self.mirror: Final = options.mirror
        self.exact_move: Final = options.exact_move
        self.round_up: Final = options.rounding == "up"

    def standoff_range(self, quiet_turns: int) -> int:
        """What every range has gained after so many turns with no damage (T10)."""
        return max(0, quiet_turns + 1 - self.standoff_turns) if self.standoff_turns else 0


def _courses(pack: Pack, kinds: list[Kind]) -> list[Course]:
    own: dict[str, list[Kind]] = {}
    for kind in kinds:
        own.setdefault(kind.course, []).append(kind)
    return [Course(row.id, own.get("", []) + own.get(row.id, [])) for row in pack.courses]
