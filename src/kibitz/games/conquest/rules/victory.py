"""Winning and losing."""

from kibitz.engine import Log
from kibitz.games.conquest.rules.records import Realm
from kibitz.games.conquest.rules.state import Position
from kibitz.games.conquest.rules.state_level import level_points, state_level


def rank_among_allies(position: Position, realm: Realm) -> list[int]:
    """What decides between allies that qualify together, in order. The highest wins."""
    return [len(realm.territories), sum(level_points(position, realm))]


def rank_at_limit(position: Position, realm: Realm) -> list[int]:
    """What decides at the round limit, in order. The highest wins."""
    return [state_level(position, realm), len(realm.territories)]


def check_endings(position: Position, log: Log) -> None:
    """End the match if a state has only allies left in the world, or no player is left."""
    survivors = position.survivors()
    qualified = [realm for realm in survivors if len(realm.allies) == len(survivors) - 1]
    if qualified:
        ranks = [rank_among_allies(position, realm) for realm in qualified]
        victor = qualified[ranks.index(max(ranks))]
        _finish(position, "conquest" if len(survivors) == 1 else "alliance", [victor], log)
    elif all(position.is_computer(it) for it in survivors) and not position.numbers.options.play_on:
        _finish(position, "defeat", [], log)


def end_at_limit(position: Position, log: Log) -> None:
    """The highest State Level wins, and then the most territories. A tie in both is shared."""
    survivors = position.survivors()
    for realm in survivors:
        realm.level = state_level(position, realm)
    ranks = [rank_at_limit(position, realm) for realm in survivors]
    victors = [realm for realm, rank in zip(survivors, ranks, strict=True) if rank == max(ranks)]
    _finish(position, "limit", victors, log)


def _finish(position: Position, ending: str, victors: list[Realm], log: Log) -> None:
    position.write_chronicle()
    position.breach = None
    position.victors = [realm.flag for realm in victors]
    for realm in victors:
        log.say("won", state=realm.flag)
    position.win(ending, sorted({realm.seat for realm in victors}))
