"""A battle turn: one action with one piece (T5)."""

from typing import Final, final

from kibitz.engine import Ask, Chance, Log
from kibitz.games.tactics.rules.abilities import (
    targets_an_ally,
    use_ability,
    why_not_ability,
    why_not_blackout,
    why_not_help,
)
from kibitz.games.tactics.rules.army import Piece
from kibitz.games.tactics.rules.board import Square
from kibitz.games.tactics.rules.combat import attack, has_target, why_not_attack
from kibitz.games.tactics.rules.endings import count_quiet_turn, end_at_limit
from kibitz.games.tactics.rules.movement import can_move, move, offer_destinations
from kibitz.games.tactics.rules.obstacles import stir_obstacles
from kibitz.games.tactics.rules.state import Position
from kibitz.games.tactics.rules.terms import ABILITY, ACT, ATTACK, BLACKOUT, PASS, STOP


@final
class Act:
    """What a piece does in a turn. ``to`` is its own square if it does not move."""

    def __init__(self, piece: Piece, to: Square, then: str, target: Piece | None) -> None:
        self.piece: Final = piece
        self.to: Final = to
        self.then: Final = then
        self.target: Final = target


def choose_turn(position: Position, seat: int, ask: Ask) -> Act | str:
    """Ask what to do: act with a piece, call the blackout, or pass."""
    pieces = position.armies[seat].pieces
    able = any(why_not_act(position, piece) is None for piece in pieces)
    types = ask.field("type", str)
    types.offer(ACT, None if able else "nobody_can_act")
    types.offer(BLACKOUT, why_not_blackout(position, seat))
    types.seldom(PASS)
    chosen = types.pick(otherwise="battle_under_way")
    if chosen != ACT:
        return chosen

    squares = ask.field("piece", Square)
    for square in squares.among([own.square for own in pieces]):
        squares.offer(square, why_not_act(position, position.piece_at(square)))
    piece = position.piece_at(squares.pick(otherwise="not_your_piece"))

    squares = ask.field("to", Square)
    squares.offer(piece.square, None if _can_act_in_place(position, piece) else "nothing_here")
    offer_destinations(position, piece, squares)
    to = squares.pick(otherwise="not_in_line")

    steps = ask.field("then", str)
    steps.offer(STOP, "pass_instead" if to is piece.square else None)
    steps.offer(ATTACK, None if has_target(position, piece, to) else "no_target")
    steps.offer(ABILITY, why_not_ability(position, piece, to))
    then = steps.pick()
    return Act(piece, to, then, _choose_target(position, piece, to, then, ask))


def _choose_target(
    position: Position, piece: Piece, origin: Square, then: str, ask: Ask
) -> Piece | None:
    if then == ATTACK:
        targets = ask.field("target", Square)
        for enemy in position.enemies(piece):
            targets.offer(enemy.square, why_not_attack(position, piece, origin, enemy))
        return position.piece_at(targets.pick(otherwise="not_an_enemy"))
    if then == ABILITY and targets_an_ally(piece):
        targets = ask.field("target", Square)
        for ally in position.allies(piece):
            targets.offer(ally.square, why_not_help(piece, origin, ally))
        return position.piece_at(targets.pick(otherwise="not_an_ally"))
    return None


def why_not_act(position: Position, piece: Piece) -> str | None:
    """What keeps a piece from taking the turn."""
    if piece.asleep:
        return "asleep"
    return None if can_move(position, piece) or _can_act_in_place(position, piece) else "boxed_in"


def _can_act_in_place(position: Position, piece: Piece) -> bool:
    here = piece.square
    return has_target(position, piece, here) or why_not_ability(position, piece, here) is None


def act(position: Position, action: Act, chance: Chance, log: Log) -> None:
    """Move, then attack or use an ability, and end the turn."""
    piece, target = action.piece, action.target
    hurt = action.to is not piece.square and move(position, piece, action.to, log)
    if action.then == ABILITY:
        use_ability(position, piece, target, log)
    elif target is not None:
        hurt |= attack(position, piece, target, chance, log)
    if position.enemies(piece):
        end_turn(position, hurt, chance, log)
    else:
        position.turn += 1
        position.win("elimination", [piece.seat])


def end_turn(position: Position, hurt: bool, chance: Chance, log: Log) -> None:
    """Count the turn off and hand over, passing over an opponent in a blackout."""
    _wear_off(position, position.mover, log)
    position.turn += 1
    count_quiet_turn(position, hurt, log)
    if end_at_limit(position, log):
        return
    stir_obstacles(position, chance, log)
    position.mover = 1 - position.mover
    army = position.armies[position.mover]
    if army.in_the_dark:
        army.in_the_dark = False
        log.say("turn_lost", seat=army.seat)
        end_turn(position, False, chance, log)


def _wear_off(position: Position, seat: int, log: Log) -> None:
    """Sleep, rallies and balloons are measured in their owner's turns."""
    army = position.armies[seat]
    for piece in army.pieces:
        piece.asleep = False
    if army.rallies:
        for rally in army.rallies.copy():
            rally.turns -= 1
            if rally.turns == 0:
                army.rallies.remove(rally)
                army.count_bonuses(position.numbers)
                log.say("rally_over", seat=seat, ability=rally.ability)
    if position.balloons:
        for balloon in position.balloons:
            if balloon.seat == seat:
                balloon.turns -= 1
        position.balloons = [balloon for balloon in position.balloons if balloon.turns > 0]
