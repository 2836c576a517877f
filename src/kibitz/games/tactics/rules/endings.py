"""What breaks a stand-off, and how a match ends that nobody wins by elimination (T10)."""

from kibitz.engine import Log
from kibitz.games.tactics.rules.state import Position


def count_quiet_turn(position: Position, hurt: bool, log: Log) -> None:
    """In a stand-off every range grows, so that nobody can hide, until a piece is hurt."""
    before = position.numbers.standoff_range(position.quiet_turns)
    position.quiet_turns = 0 if hurt else position.quiet_turns + 1
    now = position.numbers.standoff_range(position.quiet_turns)
    if now != before:
        position.count_bonuses()
        if not before:
            log.say("standoff_began", count=position.quiet_turns)
        elif not now:
            log.say("standoff_over")


def end_at_limit(position: Position, log: Log) -> bool:
    """Whether turns have run out. If so, the larger share of starting life wins."""
    if position.quiet_turns >= position.numbers.quiet_turn_limit:
        log.say("quiet_limit", count=position.quiet_turns)
    elif position.turn >= position.numbers.turn_limit:
        log.say("turn_limit", count=position.turn)
    else:
        return False
    first, second = position.armies
    lead = first.life() * second.starting_life() - second.life() * first.starting_life()
    if lead == 0:
        position.draw("limit")
    else:
        position.win("limit", [0 if lead > 0 else 1])
    return True
