"""What the tables draw: panels for the generic one, and worked-out numbers for our own."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from kibitz.engine import Event, Facts, Grid, Panel, Presenter, Tile
from kibitz.games.tactics.rules.abilities import healing
from kibitz.games.tactics.rules.actions import Match
from kibitz.games.tactics.rules.army import Army, Piece
from kibitz.games.tactics.rules.board import SQUARES, Square
from kibitz.games.tactics.rules.combat import splashed
from kibitz.games.tactics.rules.deployment import kinds_on_offer, left_to_place
from kibitz.games.tactics.rules.numbers import Mechanic, Numbers, Obstacle
from kibitz.games.tactics.rules.reach import reach
from kibitz.games.tactics.rules.state import BATTLE, DEPLOYMENT
from kibitz.games.tactics.schema import COLUMNS, ROWS, ZONE_COLUMNS, Pack


class TacticsPresenter(Presenter[Match]):
    """Draws only the armies that the viewer sees."""

    def __init__(self, pack: Pack, numbers: Numbers) -> None:
        self.pack = pack
        self.numbers = numbers

    def panels(self, state: Match, viewer: int) -> Sequence[Panel]:
        tiles = [_tile(state, square, viewer) for square in SQUARES]
        rows = [tiles[row * COLUMNS : (row + 1) * COLUMNS] for row in reversed(range(ROWS))]
        return [
            *(_facts(army, viewer) for army in state.armies),
            Grid(rows, fields=["square", "piece", "to", "target"]),
        ]

    def details(self, state: Match, viewer: int) -> Mapping[str, object]:
        seen = [army for army in state.armies if army.shows("pieces", viewer)]
        return {
            "standoff_range": self.numbers.standoff_range(state.quiet_turns),
            "left_to_place": left_to_place(state) if state.phase == DEPLOYMENT else 0,
            "pieces": {str(p.id): _piece(state, p) for army in seen for p in army.pieces},
            "armies": {str(army.seat): _army(army) for army in seen},
        }

    def rolls(
        self, state: Match, mover: int, events: Sequence[Event], draws: Sequence[list[int]]
    ) -> Iterator[tuple[int, int, int, int]]:
        """Each blow is a roll between the least attack and the greatest."""
        blows: list[dict[str, Any]] = [event.args for event in events if "roll" in event.args]
        rolled = [draw for draw in draws if draw[1] != 100]  # less the chances of sleep
        for blow, (_, ways, result) in zip(blows, rolled, strict=False):
            low = blow["roll"] - result
            yield mover, low, low + ways - 1, blow["roll"]

    def figures(self) -> Mapping[str, object]:
        numbers = self.numbers
        offers = {sum(kind.copies for kind in course.kinds) for course in numbers.courses}
        return {
            "offered": offers.pop() if len(offers) == 1 else "varying",
            "zone": ZONE_COLUMNS,
            "standoff": "on" if numbers.standoff_turns else "off",
        }

    def reference(self) -> Mapping[str, object]:
        numbers = self.numbers
        return {
            "rows": ROWS,
            "columns": COLUMNS,
            "army_size": numbers.army_size,
            "turn_limit": numbers.turn_limit,
            "quiet_turn_limit": numbers.quiet_turn_limit,
            "timeouts_to_lose": numbers.timeouts_to_lose,
            "courses": {
                course.id: [kind.id for kind in course.kinds] for course in numbers.courses
            },
            "kinds": {
                kind.id: row.model_dump() | {"defence": kind.defence, "copies": kind.copies}
                for kind, row in zip(numbers.kinds, self.pack.pieces, strict=True)
            },
            "abilities": {row.id: row.model_dump() for row in self.pack.abilities},
        }


def _tile(position: Match, square: Square, viewer: int) -> Tile:
    content = position.cells[square.index]
    if isinstance(content, Obstacle):
        return Tile(square.id, f"obstacle.{content.id}")
    if isinstance(content, Piece) and position.armies[content.seat].shows("pieces", viewer):
        life = (content.life, content.kind.life)
        return Tile(square.id, f"kind.{content.kind.id}", content.seat, life)
    if balloon := position.balloon_at(square):
        return Tile(square.id, f"tactics.balloon.{balloon.seat}", marked=True)
    return Tile(square.id)


def _facts(army: Army, viewer: int) -> Facts:
    values: dict[str, object] = {"field.pieces": len(army.pieces)}
    if army.course is not None:
        values["field.course"] = army.course.id
    if army.shows("pieces", viewer):
        values["field.life"] = army.life()
    values |= {f"ability.{rally.ability.id}": rally.turns for rally in army.rallies}
    return Facts(values, army.seat)


def _army(army: Army) -> dict[str, object]:
    return {
        "life": army.life(),
        "starting_life": army.starting_life(),
        "bonuses": [ability.id for ability in army.team_bonuses()],
        "reserve": {kind.id: army.in_reserve(kind) for kind in kinds_on_offer(army)},
    }


def _reach(position: Match, piece: Piece) -> list[Square]:
    """In a stand-off, the side that waits will reach farther by the time that it moves."""
    if piece.seat == position.mover or not position.numbers.standoff_range(
        position.quiet_turns + 1
    ):
        return reach(position, piece)
    later = position.clone()
    later.quiet_turns += 1
    later.count_bonuses()
    return reach(later, later.piece_at(piece.square))


def _piece(position: Match, piece: Piece) -> dict[str, object]:
    details: dict[str, object] = {
        "attack_min": piece.kind.attack_min + piece.attack_bonus,
        "attack_max": piece.kind.attack_max + piece.attack_bonus,
        "range": piece.range,
        "defence": piece.defence,
        "move": piece.move,
        "reach": [square.id for square in _reach(position, piece)],
    }
    if position.phase == BATTLE and piece.kind.mechanic is Mechanic.SPLASH:
        details["splashes"] = {
            enemy.square.id: [other.square.id for other in splashed(position, piece, enemy)]
            for enemy in position.enemies(piece)
        }
    if piece.kind.mechanic is Mechanic.HEAL:
        details["heals"] = {
            ally.square.id: healing(position, piece, ally) for ally in position.allies(piece)
        }
    return details
