"""Assistants: shared for a semester (M8), and called on while a student is scored (M16, M26)."""

from typing import Final, cast

from kibitz.engine import Ask, Chance, Log, Move, NamedAction
from kibitz.games.mentor.rules.cards import CURE, UNAIDED, Aid, Assistant
from kibitz.games.mentor.rules.hands import CardPlay, play_card
from kibitz.games.mentor.rules.scoring import Hearing
from kibitz.games.mentor.rules.state import Position
from kibitz.games.mentor.rules.terms import Subject


def choose_assistant(position: Position, seat: int, card: Assistant, ask: Ask) -> Move:
    """Put it in the shared area."""

    def share(chance: Chance, log: Log) -> None:
        play_card(position, seat, card)
        position.assistants.append(card)
        log.say("shared", seat=seat, card=card)

    return Move(share)


def choose_assist(position: Position, seat: int, ask: Ask) -> Move:
    """Ask for one assistant, and which of its abilities to pay for."""
    subject = cast("Subject", position.desk(position.focus).subject)
    assistants = ask.field("assistant", Assistant)
    for each in position.assistants:
        idle = each.abilities == [CURE] and not each.cures_in(subject)
        assistants.offer(each, "no_cure_here" if idle else None)
    assistant = assistants.pick(otherwise="no_such_assistant")
    abilities = ask.field("abilities", str)
    for ability in assistant.abilities:
        idle = ability == CURE and not assistant.cures_in(subject)
        abilities.offer(ability, "no_cure_here" if idle else None)
    used = abilities.pick_some(1, len(assistant.abilities))
    in_order = [ability for ability in assistant.abilities if ability in used]
    aid = Aid(assistant, in_order, assistant.price)
    return Move(lambda chance, log: Hearing(position).decide(aid, log))


def choose_alone(position: Position, seat: int, ask: Ask) -> Move:
    """The lesson is judged with no help."""
    return Move(lambda chance, log: Hearing(position).decide(UNAIDED, log))


ASSISTANT: Final = CardPlay("assistant", choose_assistant)
ASSIST: Final = NamedAction("assist", choose_assist)
ALONE: Final = NamedAction("alone", choose_alone, seldom=True)
