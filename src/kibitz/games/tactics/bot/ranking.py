"""Ranking a seat's battle turns by the points of life that each gains at once."""

from typing import Final, final

from kibitz.engine import Answers, Chance
from kibitz.games.tactics.bot.evaluation import power, worth
from kibitz.games.tactics.rules.abilities import healing, why_not_blackout, why_not_help
from kibitz.games.tactics.rules.army import Piece
from kibitz.games.tactics.rules.board import SQUARES, Square
from kibitz.games.tactics.rules.combat import splash, splashed, strike, why_not_attack
from kibitz.games.tactics.rules.movement import destinations
from kibitz.games.tactics.rules.numbers import Mechanic
from kibitz.games.tactics.rules.state import Position
from kibitz.games.tactics.rules.terms import ABILITY, ACT, ATTACK, BLACKOUT, PASS, STOP

ADVANCE: Final = 0.3  # what getting ready to hit is worth, in hits
UNREACHABLE: Final = 99


@final
class Shortlist:
    """The best few actions that were proposed."""

    def __init__(self, most: int) -> None:
        self.most: Final = most
        self.scores: list[float] = []
        self.actions: list[Answers] = []
        self.bar = -1e9  # what a proposal must beat

    def add(self, score: float, action: Answers) -> None:
        """Keep the action if it is among the best."""
        place = len(self.scores)
        while place > 0 and self.scores[place - 1] < score:
            place -= 1
        self.scores.insert(place, score)
        self.actions.insert(place, action)
        if len(self.scores) > self.most:
            self.scores.pop()
            self.actions.pop()
        if len(self.scores) == self.most:
            self.bar = self.scores[-1]


def best_turns(position: Position, seat: int, chance: Chance, most: int) -> list[Answers]:
    """Hit what is worth most; with nothing to hit, close in by the shortest path."""
    best = Shortlist(most)
    idle = []
    attacking = False
    for piece in position.armies[seat].pieces:
        if piece.asleep:
            continue
        squares = destinations(position, piece)
        if _propose_attacks(position, piece, squares, chance, best):
            attacking = True
        else:
            idle.append((piece, squares))
        _propose_ability(position, piece, best)
    if attacking and why_not_blackout(position, seat) is None:
        return [[BLACKOUT]]
    steps: list[int] = []
    for piece, squares in idle:
        if ADVANCE * power(piece) > best.bar:
            steps = steps or _steps_to_enemy(position, seat)
            _propose_advance(position, piece, squares, steps, chance, best)
    return best.actions or [[PASS]]


def _propose_attacks(
    position: Position, piece: Piece, squares: list[Square], chance: Chance, best: Shortlist
) -> bool:
    """Each enemy that the piece can hit, from the best square for it. Returns whether any."""
    found = False
    relays = piece.kind.mechanic is Mechanic.RELAY
    for enemy in position.enemies(piece):
        if not relays and piece.square.distance(enemy.square) > piece.move + piece.range:
            continue
        origin = _firing_square(position, piece, squares, enemy)
        if origin is None:
            continue
        found = True
        score = worth(strike(position, piece, origin, enemy), enemy)
        for other in splashed(position, piece, enemy):
            score += worth(splash(position, piece, other), other)
        score += _balloon_gain(position, piece, origin) + _jitter(chance)
        if score > best.bar:
            best.add(score, [ACT, piece.square, origin, ATTACK, enemy.square])
    return found


def _firing_square(
    position: Position, piece: Piece, squares: list[Square], enemy: Piece
) -> Square | None:
    """Clear of the penalty, and then as far from the target as can be."""
    chosen = None
    best = -1000
    for place in range(-1, len(squares)):
        origin = piece.square if place < 0 else squares[place]
        if why_not_attack(position, piece, origin, enemy) is None:
            distance = origin.distance(enemy.square)
            merit = distance - piece.kind.penalty_at(distance)
            if merit > best:
                chosen, best = origin, merit
    return chosen


def _propose_ability(position: Position, piece: Piece, best: Shortlist) -> None:
    mechanic, here = piece.kind.mechanic, piece.square
    if mechanic is Mechanic.RALLY:
        ability = piece.kind.ability
        if all(rally.ability is not ability for rally in position.armies[piece.seat].rallies):
            per_turn = ability.attack + 0.1 * ability.defence + 0.3 * ability.move
            best.add(ability.turns * per_turn, [ACT, here, here, ABILITY])
    elif mechanic is Mechanic.HEAL or (mechanic is Mechanic.SPOTTER and piece.spotting is None):
        for ally in position.allies(piece):
            if why_not_help(piece, here, ally) is not None:
                continue
            if mechanic is Mechanic.HEAL:
                score = 0.8 * healing(position, piece, ally)
            else:
                is_spotted = any(each.spotting == ally.id for each in position.allies(piece))
                score = 0.0 if is_spotted else 0.6 * power(ally)
            if score > max(best.bar, 0.0):
                best.add(score, [ACT, here, here, ABILITY, ally.square])


def _propose_advance(
    position: Position,
    piece: Piece,
    squares: list[Square],
    steps: list[int],
    chance: Chance,
    best: Shortlist,
) -> None:
    """The move that brings the piece nearest to an enemy, if any brings it nearer."""
    chosen = None
    nearest = float(UNREACHABLE + 1)
    for square in squares:
        away = steps[square.index] - _balloon_gain(position, piece, square) / 8 + _jitter(chance)
        if away < nearest:
            chosen, nearest = square, away
    if chosen is None:
        return
    before = min([steps[square.index] for square in piece.square.neighbours]) + 1
    score = _jitter(chance)
    if steps[chosen.index] < before:
        turns_short = max(0, steps[chosen.index] - piece.range) / piece.move
        score += ADVANCE * power(piece) / (1.0 + 0.25 * turns_short)
    if score > best.bar:
        best.add(score, [ACT, piece.square, chosen, STOP])


def _steps_to_enemy(position: Position, seat: int) -> list[int]:
    """For each square, the length of the shortest free path to an enemy."""
    steps = [UNREACHABLE] * len(SQUARES)
    frontier = [enemy.square for enemy in position.armies[1 - seat].pieces]
    for square in frontier:
        steps[square.index] = 0
    for square in frontier:
        for neighbour in square.neighbours:
            if steps[neighbour.index] == UNREACHABLE and position.is_free(neighbour):
                steps[neighbour.index] = steps[square.index] + 1
                frontier.append(neighbour)
    return steps


def _balloon_gain(position: Position, piece: Piece, to: Square) -> float:
    gain = 0
    start = piece.square
    for balloon in position.balloons:
        if start.distance(balloon.square) + balloon.square.distance(to) == start.distance(to):
            amount = balloon.ability.amount
            friendly = balloon.seat == piece.seat
            gain += min(amount, piece.kind.life - piece.life) if friendly else -amount
    return float(gain)


def _jitter(chance: Chance) -> float:
    """Breaks ties, so that no side of the board is favoured and no two bots circle for ever."""
    return chance.below(100) / 1000
