"""Rounds: whom they wait for, and when and how the next begins (N18, N19, N24)."""

from typing import Final

from kibitz.engine import Ask, Chance, Log, Move, NamedAction, Reason, at_once
from kibitz.games.nucleus.rules.action_points import next_allowance
from kibitz.games.nucleus.rules.choosing import GM_ONLY, ruled_out
from kibitz.games.nucleus.rules.conditions import suffer
from kibitz.games.nucleus.rules.cover import end_duels
from kibitz.games.nucleus.rules.fighters import Fighter
from kibitz.games.nucleus.rules.fights import end_fight, first_round
from kibitz.games.nucleus.rules.state import Position
from kibitz.games.nucleus.rules.terms import ENEMY, PARTY

MOST_ROUND: Final = 999


def all_have_finished(position: Position) -> bool:
    """When a bot GM ends the round. A person may do so sooner."""
    if not position.fighting or position.attacks or position.openings:
        return False
    return all(fighter.has_finished() for fighter in position.fighters)


def next_round(position: Position, chance: Chance, log: Log) -> None:
    """New action points; ripostes that were not taken lapse; conditions do their work."""
    if 0 < position.last_round <= position.round:
        end_fight(position, "limit", log)
        return
    position.round += 1
    position.quorum = False
    position.openings = []
    log.say("round", round=position.round)
    for fighter in position.fighters:
        fighter.begin_round(next_allowance(position.numbers, fighter))
        for arm in fighter.arms:
            arm.rests = max(arm.rests - 1, 0)
        suffer(position, fighter, chance, log)


def after_action(position: Position, log: Log) -> None:
    """After every action: duels may be over, or the fight, or the GM may be due a word."""
    if position.result is not None:
        return
    end_duels(position)
    party, enemies = position.standing(PARTY), position.standing(ENEMY)
    if position.fighting and not (party and enemies):
        if not position.attacks:
            end_fight(position, "victory" if party else "defeat", log)
        return
    able = [each for each in party if each.is_able()]
    played = len([each for each in able if each.has_played()])
    reached = bool(able) and 100 * played >= position.numbers.ap.quorum * len(able)
    if not (reached or position.fighting):  # those who had played may have left the table
        position.quorum = False
    if reached and not position.quorum:
        position.quorum = True
        idle = idle_enemies(position)
        log.say("quorum", played=played, able=len(able))
        if idle:
            log.say("enemies_idle", count=idle)


def idle_enemies(position: Position) -> int:
    """How many enemies could have played in this round of the fight, and have not."""
    enemies = position.side(ENEMY) if position.fighting else []
    return len([each for each in enemies if each.is_able() and not each.has_played()])


def awaited_fighters(position: Position, seat: int) -> list[Fighter]:
    """Those of a seat's fighters on whom the round waits now.

    Anybody may act at any time, but a bot would do it all before a person could blink. So the
    enemies keep pace with the party until most of it has played, and each has one attack pending
    at most.
    """
    ready = [each for each in position.fighters if each.seat == seat and not each.has_finished()]
    if not position.fighting or not ready:
        return []
    if any(each.side == ENEMY for each in ready):
        behind = position.quorum or _progress(position, ENEMY) < _progress(position, PARTY)
        if behind and not position.attacks:
            return ready
        busy = [each.attacker for each in position.attacks]
        return [each for each in ready if each.side == PARTY or (behind and each.id not in busy)]
    return ready


def _progress(position: Position, side: str) -> float:
    """How much of this round's action points a side has used or given up."""
    left = whole = 0
    for fighter in position.fighters:
        if fighter.hp > 0 and fighter.side == side:
            whole += fighter.ap + fighter.spent
            left += 0 if fighter.has_finished() else fighter.ap
    return 1 - left / max(whole, 1)


def choose_round(position: Position, seat: int, ask: Ask) -> Move:
    """``set_round``: change the count, and nothing else."""
    number = ask.number("round", 1, MOST_ROUND)

    def renumber(chance: Chance, log: Log) -> None:
        position.round = number
        log.say("renumbered", round=number)

    return Move(renumber)


def reset(position: Position, log: Log) -> None:
    """Back to round 1 (N24)."""
    first_round(position)
    log.say("reset")


def choose_next_round(position: Position, seat: int, ask: Ask) -> Move:
    """``next_round``: the GM starts each."""
    return Move(lambda chance, log: next_round(position, chance, log))


def why_not_end_round(position: Position, seat: int) -> Reason | None:
    """Pending attacks are settled first."""
    return ruled_out("attacks_pending", len(position.attacks)) if position.attacks else None


NEXT_ROUND: Final = NamedAction("next_round", choose_next_round, why_not_end_round, referee=GM_ONLY)
RESET: Final = NamedAction("reset", at_once(reset), why_not_end_round, referee=GM_ONLY)
SET_ROUND: Final = NamedAction("set_round", choose_round, referee=GM_ONLY)
