"""What a few random matches say of a game, before anything is learnt."""

from collections import Counter
from itertools import groupby
from statistics import fmean, pstdev
from typing import Any

from kibitz.bots.expert.judge import leads_in
from kibitz.bots.expert.outline import Outline
from kibitz.builds import errors_ignored
from kibitz.engine import SILENT, Game, Record, SeededChance, State
from kibitz.engine.choices import RandomAsk
from kibitz.engine.declarations import record_shape
from kibitz.engine.state import next_seat
from kibitz.lab.matches import without_pack_secrets

MATCHES = 24
MOST_MOVES = 20_000
"""Of all those matches together."""
LONGEST_MATCH = 2_000
MOST_PILED = 400
NOBODY = -1
TRIALS = 16
TRIAL_MOVES = 150


def survey(game: Game[Any, Any], players: int) -> Outline:
    """The same for the same game."""
    roster, chance = game.roster(players + game.refereed), SeededChance(0)
    first = game.start(roster, chance, SILENT)
    fields = {each.name: getattr(first, each.name) for each in record_shape(type(first)).fields}
    lengths = {name: len(held) for name, held in fields.items() if isinstance(held, list | tuple)}
    moves: list[int] = []
    leads, middles, ends, movers = [], [], [], list[int]()
    while len(moves) < MATCHES and sum(moves) < MOST_MOVES:
        state = without_pack_secrets(game.start(roster, chance, SILENT), chance)
        made = _play(state, chance, chance.below(int(fmean(moves or [20])) + 1), movers)
        middles += [state.clone()] if state.result is None else []
        moves.append(made + _play(state, chance, LONGEST_MATCH, movers))
        movers.append(NOBODY)
        leads += leads_in(state)
        ends.append(state)
    unread = [name for name in lengths if _changes_nothing(name, middles[:TRIALS])]
    usual_lead = round(pstdev(leads), 3) if leads else 0.0
    piles = {name: found for name in lengths if (found := _piles(name, ends, moves))}
    streaks = [len(list(run)) for seat, run in groupby(movers) if seat in first.players()]
    usual = max(1.0, fmean(moves)), round(fmean(streaks or [1]), 1)
    return Outline(len(first.roster), lengths, unread, piles, usual_lead, *usual)


def _piles(name: str, ends: list[State[Any]], moves: list[int]) -> list[int]:
    lists = [getattr(state, name) for state in ends]
    numbers = [each for held in lists for each in held]
    if [*map(len, lists)] != moves or {*map(type, numbers)} != {int}:
        return []
    height = max(max(Counter(held).values(), default=0) for held in lists)
    fits = (max(numbers) - min(numbers) + 1) * height <= MOST_PILED
    return [min(numbers), max(numbers), height] if fits else []


def _play(state: State[Any], chance: SeededChance, most: int, movers: list[int]) -> int:
    ask, moves = RandomAsk(chance), 0
    while state.result is None and moves < most:
        seat = next_seat(state, chance)
        state.apply(seat, state.choose(seat, ask), chance, SILENT)
        movers.append(seat)
        moves += 1
    return moves


def _changes_nothing(name: str, states: list[State[Any]]) -> bool:
    """Whether a list of records is only kept for show: play goes the same with another match's."""
    tried = 0
    for number, (state, donor) in enumerate(zip(states, [*states[1:], *states[:1]], strict=True)):
        held = getattr(donor, name)
        if not (held and isinstance(held[0], Record)) or donor.dump()[name] == state.dump()[name]:
            continue
        one, other = state.clone(), state.clone()
        with errors_ignored():  # the rules may trip over what play could never bring about
            setattr(other, name, getattr(donor.clone(), name))
            other.derive()
            for each in (one, other):
                each.drop_memories()
                _play(each, SeededChance(1, number), TRIAL_MOVES, [])
            if one.dump() | {name: None} == other.dump() | {name: None}:
                tried += 1
                continue
        return False
    return tried > 2
