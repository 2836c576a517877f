"""The rules: roll as long as you dare, and camp before a number comes up twice."""

from typing import Any, Final

from kibitz.engine import (
    Ask,
    Chance,
    Forecast,
    Game,
    Item,
    Log,
    Public,
    State,
    odds,
)


class Card(Item):
    """A card of the pack. Copies of it are the same object."""

    def __init__(self, name: str, effect: str, power: int) -> None:
        super().__init__(name)
        self.effect: Final = effect
        self.power: Final = power


class Move:
    """What ``choose`` hands to ``apply``."""

    def __init__(self, kind: str, card: Card | None = None, rival: int = -1) -> None:
        self.kind: Final = kind
        self.card: Final = card
        self.rival: Final = rival


ROLL: Final = Move("roll")
CAMP: Final = Move("camp")
FALL: Final = Move("fall")


class Climb(State[Move]):
    """A match. Declare each field here, and Kibitz copies, stores and shows it.

    All is ``Public`` in this game. For secrets there are ``PerSeat`` and ``FaceDown``.
    """

    summit: Public[int]
    sides: Public[int]
    hand_limit: Public[int]
    rounds_left: Public[int]
    turn: Public[int]
    heights: Public[list[int]]
    dice: Public[list[int]]
    slipped: Public[bool]
    hands: Public[list[list[Card]]]
    deck: Public[list[Card]]
    discards: Public[list[Card]]

    def __init__(self, game: Game[Any, Any], roster: tuple[str, ...], deck: list[Card]) -> None:
        super().__init__(game, roster)
        pack = game.pack
        self.summit = pack.summit
        self.sides = pack.sides
        self.hand_limit = pack.hand_limit
        self.rounds_left = pack.rounds
        self.turn = 0
        self.heights = [seat * pack.head_start for seat in range(len(roster))]
        self.dice = []
        self.slipped = False
        self.hands = [[] for _ in roster]
        self.deck = deck
        self.discards = []

    def deal(self, cards: int, chance: Chance, log: Log) -> None:
        for seat in range(len(self.roster)):
            for _ in range(cards):
                self.draw_card(seat, chance, log)

    # What is legal

    def may_act(self, seat: int) -> bool:
        return seat == self.turn

    def choose(self, seat: int, ask: Ask) -> Move:
        kinds = ask.field("type", str)
        if self.slipped:
            kinds.offer("fall")
        else:
            kinds.offer("roll")
            kinds.offer("camp", None if self.dice else "roll_first")
        if self.has_a_play(seat):
            kinds.offer("play")
        kind = kinds.pick()
        if kind != "play":
            return ROLL if kind == "roll" else CAMP if kind == "camp" else FALL
        cards = ask.field("card", Card)
        for card in self.hands[seat]:
            cards.offer(card, self.why_not(card))
        card = cards.pick()
        if card.effect == "rockfall":
            return Move("play", card, ask.one_of("rival", self.rivals(seat)))
        return Move("play", card)

    def why_not(self, card: Card) -> str | None:
        """What keeps a card from being played, as the key of a refusal."""
        if card.effect == "rope":
            return None if self.slipped else "not_slipping"
        if self.slipped:
            return "slipping"
        return None if self.dice else "roll_first"

    def has_a_play(self, seat: int) -> bool:
        for card in self.hands[seat]:
            if self.why_not(card) is None:
                return True
        return False

    def rivals(self, seat: int) -> list[int]:
        return [other for other in range(len(self.roster)) if other != seat]

    # What happens. Bots play with the log off, so `if log.on` spares them the words.

    def apply(self, seat: int, action: Move, chance: Chance, log: Log) -> None:
        if action.card is not None:
            self.play_card(seat, action.card, action.rival, log)
        elif action is ROLL:
            self.roll(seat, chance, log)
        elif action is CAMP:
            self.camp(seat, log)
        else:
            self.fall(seat, chance, log)

    def roll(self, seat: int, chance: Chance, log: Log) -> None:
        face = chance.die(self.sides)
        self.slipped = self.slips_on(face)
        self.dice.append(face)
        if log.on:
            log.say("rolled", seat=seat, face=face, footing=footing(self.slipped))

    def slips_on(self, face: int) -> bool:
        for rolled in self.dice:
            if rolled == face:
                return True
        return False

    def forecast(self, seat: int, action: Move) -> list[Forecast]:
        if action is not ROLL or not self.dice:
            return []
        slipping = odds(lambda chance: footing(self.slips_on(chance.die(self.sides))))
        return [Forecast("rolled", "footing", slipping)]

    def at_stake(self) -> int:
        """How far the dice would take their climber."""
        total = 0
        for face in self.dice:
            total += face
        return total

    def camp(self, seat: int, log: Log) -> None:
        self.move_by(seat, self.at_stake(), log)
        self.end_turn()

    def fall(self, seat: int, chance: Chance, log: Log) -> None:
        if log.on:
            log.say("fell", seat=seat)
        self.draw_card(seat, chance, log)
        self.end_turn()

    def play_card(self, seat: int, card: Card, rival: int, log: Log) -> None:
        self.hands[seat].remove(card)
        self.discards.append(card)
        if log.on:
            log.say("played", seat=seat, card=card)
        if card.effect == "rope":
            self.dice.pop()
            self.slipped = False
        elif card.effect == "piton":
            self.dice.sort()
            steps = 0
            for _ in range(min(card.power, len(self.dice))):
                steps += self.dice.pop()
            self.move_by(seat, steps, log)
        elif card.effect == "dash":
            self.move_by(seat, card.power * len(self.dice), log)
        else:
            self.move_by(rival, -min(card.power * len(self.dice), self.heights[rival]), log)

    def move_by(self, seat: int, steps: int, log: Log) -> None:
        self.heights[seat] += steps
        if log.on and steps:
            key = "climbed" if steps > 0 else "slid"
            log.say(key, seat=seat, steps=abs(steps), height=self.heights[seat])
        if self.heights[seat] >= self.summit:
            self.win("summit", [seat])

    def draw_card(self, seat: int, chance: Chance, log: Log) -> None:
        if not self.deck:
            self.deck, self.discards = self.discards, []
        if self.deck and len(self.hands[seat]) < self.hand_limit:
            card = self.deck.pop(chance.below(len(self.deck)))
            self.hands[seat].append(card)
            if log.on:
                log.say("drew", seat=seat, card=card)

    def end_turn(self) -> None:
        self.dice = []
        self.slipped = False
        self.turn = (self.turn + 1) % len(self.roster)
        if self.turn == 0 and self.result is None:
            self.end_round()

    def end_round(self) -> None:
        self.rounds_left -= 1
        if self.rounds_left == 0:
            best = max(self.heights)
            self.win("limit", [seat for seat, at in enumerate(self.heights) if at == best])

    def leader(self, but: int) -> int:
        """The highest climber, leaving one out."""
        best = -1
        for seat, height in enumerate(self.heights):
            if seat != but and (best < 0 or height > self.heights[best]):
                best = seat
        return best


def footing(slipped: bool) -> str:
    """How a roll went, as the end of a message key."""
    return "slip" if slipped else "safe"
