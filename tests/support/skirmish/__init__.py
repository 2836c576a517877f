"""A stranger's card game with three flaws: Dragon, Dud and Palace. Each turn, play a card."""

from kibitz.engine import Card, CardRow, Deck, Flow, Game, Pile, Public, Row, Schema, Step


class Deed(CardRow):
    cost: int = 0
    points: int = 0
    steals: int = 0
    gold: int = 0


class Pack(Schema):
    turns: int
    hand_size: int
    head_start: int
    deeds: list[Deed]


class Bout(Flow):
    deck: Deck[Card[Deed]]
    discards: Pile[Card[Deed]]
    hands: list[Row[Card[Deed]]]
    gold: Public[list[int]]
    scores: Public[list[int]]

    def set_up(self):
        pack, seats = self.game.pack, self.players()
        self.deck, self.discards = Deck(self, self.game.copies_of(pack.deeds)), Pile(self)
        self.hands = [Row(self, owner=seat) for seat in seats]
        self.gold, self.scores = [1 for _ in seats], [seat * pack.head_start for seat in seats]
        for hand in self.hands:
            self.deck.draw(hand, self.chance, pack.hand_size - 1)
        self.take_turns(self.take_turn, laps=pack.turns)
        self.then(self.count_up)

    def take_turn(self, seat):
        self.deck.draw(self.hands[seat], self.chance, refill=self.discards)
        self.gold[seat] += 1
        self.wait_for(seat, self.choose_deed)

    def choose_deed(self, seat, ask):
        kinds, cards = ask.field("type", str), self.hands[seat].kinds()
        kinds.offer("play", None if any(self.can_pay(seat, c) for c in cards) else "too_dear")
        kinds.offer("discard")
        kind, field = kinds.pick(), ask.field("card", Card)
        for card in cards:
            field.offer(
                card, "too_dear" if kind == "play" and not self.can_pay(seat, card) else None
            )
        return Step(self.play if kind == "play" else self.discard, seat, field.pick())

    def can_pay(self, seat, card):
        return card.row.cost <= self.gold[seat]

    def play(self, seat, card):
        self.hands[seat].move(card, self.discards)
        self.gold[seat] += card.row.gold - card.row.cost
        self.scores[seat] += card.row.points
        self.scores[seat - 1] -= card.row.steals
        self.log.say("played", seat=seat, card=card)

    def discard(self, seat, card):
        self.hands[seat].move(card, self.discards)
        self.gold[seat] += 1

    def count_up(self):
        self.win_on_points("dusk", self.scores)


class Skirmish(Game):
    id, state_type, pack_type, max_seats = "skirmish", Bout, Pack, 3
