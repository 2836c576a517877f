"""Dealing again all that a viewer cannot see, so that it fits what they remember."""

from typing import Final, final

from kibitz.engine.chance import Chance
from kibitz.engine.errors import GameError
from kibitz.games.mentor.cards import Card
from kibitz.games.mentor.memory import Clue
from kibitz.games.mentor.position import Position

FREE: Final = -1


def imagine(world: Position, viewer: int, chance: Chance) -> None:
    """Replace the secrets of ``world``. The other seats' memories are secrets too, and go."""
    clues: list[Clue] = []
    for memory in world.memories:
        if memory.seat == viewer:
            clues = memory.clues
        else:
            memory.clues = []
    _imagine_students(world, viewer, chance)
    _imagine_cards(world, viewer, clues, chance)


def _imagine_students(world: Position, viewer: int, chance: Chance) -> None:
    unknown = [desk for desk in world.desks if not desk.known_to(viewer)]
    unseen = {*world.newcomers, *[desk.student for desk in unknown]}
    pile = [student for student in world.rules.students if student in unseen]
    chance.shuffle(pile)
    for desk in unknown:
        desk.student = pile.pop()
    world.newcomers = pile


def _imagine_cards(world: Position, viewer: int, clues: list[Clue], chance: Chance) -> None:
    others = [seat for seat in range(len(world.hands)) if seat != viewer]
    piles = [world.deck] + [world.hands[seat] for seat in others]
    copies = [0] * len(world.rules.cards)
    for pile in piles:
        for card in pile:
            copies[card.index] += 1
    for clue in clues:
        copies[clue.card.index] -= 1
    loose: list[Card] = [card for card in world.rules.cards for _ in range(copies[card.index])]
    chance.shuffle(loose)

    holders = [seat for seat in others for _ in world.hands[seat]]
    taken = _Seating(clues, len(world.deck), holders, chance).taken
    slot = 0
    for pile in piles:
        for place in range(len(pile)):
            pile[place] = loose.pop() if taken[slot] == FREE else clues[taken[slot]].card
            slot += 1


@final
class _Seating:
    """Gives each clue a slot that it allows: first come the deck's, then each card of a hand."""

    def __init__(self, clues: list[Clue], deck: int, holders: list[int], chance: Chance) -> None:
        self.taken: Final = [FREE] * (deck + len(holders))
        self.chance: Final = chance
        self.allowed: Final[list[list[int]]] = []
        for clue in clues:
            slots = [deck - 1 - depth for depth in range(clue.top, clue.end)]
            if clue.hands:
                slots += [deck + at for at, seat in enumerate(holders) if clue.allows_hand(seat)]
            self.allowed.append(slots)
        for number in range(len(clues)):
            if not self._place(number, []):
                raise GameError("No deal fits what the seat remembers.")

    def _place(self, clue: int, disturbed: list[int]) -> bool:
        """Take a free slot, or else move another clue out of the way (Kuhn's matching)."""
        free = [slot for slot in self.allowed[clue] if self.taken[slot] == FREE]
        if free:
            self.taken[self.chance.pick(free)] = clue
            return True
        for slot in self.allowed[clue]:
            if slot not in disturbed:
                disturbed.append(slot)
                if self._place(self.taken[slot], disturbed):
                    self.taken[slot] = clue
                    return True
        return False
