"""A stranger's game, for tests: sealed bids under a GM, in plain interpreted Python.

The GM opens each lot with a secret reserve. Players then act at once: each may swap cards and
gamble, and ends with a sealed bid and a card. The highest bid over the reserve scores its card.
"""

from kibitz.engine import (
    COMPUTER,
    FaceDown,
    Forecast,
    Game,
    Item,
    PerSeat,
    Public,
    Refereed,
    Schema,
    State,
    odds,
)

MOST = 1_000_000
HAND = 3


class Card(Item):
    def __init__(self, suit, rank):
        super().__init__(f"{suit}_{rank}")
        self.rank = rank


CARDS = [Card(suit, rank) for suit in ("amber", "jade", "onyx", "ruby") for rank in range(1, 10)]


def gamble(chance):
    return chance.die(6) + chance.die(6) >= 9


class Sale(State):
    lot: Public[int]
    open: Public[bool]
    reserve: Refereed[int]
    deck: FaceDown[list[Card]]
    hands: PerSeat[list[list[Card]]]
    offers: PerSeat[list[list[Card]]]
    bids: PerSeat[list[int]]
    fiddled: Public[list[bool]]
    scores: Public[list[int]]
    last_bids: Public[list[int]]
    spent: Public[list[Card]]
    notice: Public[str]

    def __init__(self, game, roster, chance):
        super().__init__(game, roster)
        self.lot, self.open, self.reserve, self.notice = 0, False, 0, ""
        self.deck, self.spent = list(CARDS), []
        chance.shuffle(self.deck)
        self.hands, self.offers, self.bids = [], [], []
        self.fiddled, self.scores, self.last_bids = [], [], []
        for seat in range(len(roster)):
            self.make_room(HAND if seat else 0)

    def make_room(self, cards):
        self.hands.append([self.deck.pop() for _ in range(cards)])
        self.offers.append([])
        self.fiddled.append(False)
        for column in (self.bids, self.scores, self.last_bids):
            column.append(0)

    def join(self, chance, log):
        super().join(chance, log)
        self.make_room(HAND)

    def may_act(self, seat):
        return self.open and not self.offers[seat] if seat else not self.open

    def may_intervene(self, seat):
        return seat == 0

    def choose(self, seat, ask):
        types = ask.field("type", str)
        if seat == 0:
            types.offer("open", "already_open" if self.open else None)
            types.manual("announce")
            if types.pick() == "announce":
                return "announce", ask.text("text", 40)
            return "open", ask.number("reserve", 0, MOST // 2, step=1000)
        types.offer("bid")
        for other in ("swap", "gamble"):
            types.offer(other, "once_a_lot" if self.fiddled[seat] else None)
        match types.pick():
            case "bid":
                return "bid", ask.number("amount", 1, MOST), ask.one_of("card", self.hands[seat])
            case "swap":
                return "swap", ask.some_of("cards", self.hands[seat], 1, 2)
        return ("gamble",)

    def apply(self, seat, action, chance, log):
        getattr(self, f"do_{action[0]}")(seat, *action[1:], chance=chance, log=log)

    def do_announce(self, seat, text, chance, log):
        self.notice = text
        log.say("announced", text=text)

    def do_open(self, seat, reserve, chance, log):
        self.open, self.reserve = True, reserve
        log.say("opened", lot=self.lot)

    def do_swap(self, seat, cards, chance, log):
        self.fiddled[seat] = True
        for card in cards:
            self.hands[seat].remove(card)
            self.deck.insert(0, card)
            self.draw_card(seat, log)

    def do_gamble(self, seat, chance, log):
        self.fiddled[seat] = True
        won = gamble(chance)
        self.scores[seat] += won
        log.say("gambled", seat=seat, won=won)

    def do_bid(self, seat, amount, card, chance, log):
        self.hands[seat].remove(card)
        self.offers[seat], self.bids[seat] = [card], amount
        log.whisper([seat], "bid", seat=seat, amount=amount, card=card)
        log.say_to_others([seat], "bid_unseen", seat=seat)
        if all(self.offers[1:]):
            self.sell(log)

    def draw_card(self, seat, log):
        self.hands[seat].append(self.deck.pop())
        log.whisper([seat], "drew", seat=seat, card=self.hands[seat][-1])

    def sell(self, log):
        best = self.bids.index(max(self.bids))
        if self.bids[best] > self.reserve:
            self.scores[best] += self.offers[best][0].rank
        self.last_bids, self.bids = self.bids, [0] * len(self.bids)
        log.say("sold", bids=self.last_bids)
        for seat in range(1, len(self.roster)):
            self.spent.append(self.offers[seat].pop())
            self.fiddled[seat] = False
            self.draw_card(seat, log)
        self.lot, self.open, self.reserve = self.lot + 1, False, 0
        if self.lot == self.game.options.lots:
            top = max(self.scores[1:])
            self.win("last_lot", [s for s in range(1, len(self.roster)) if self.scores[s] == top])

    def forecast(self, seat, action):
        return [Forecast("gambled", "won", odds(gamble))] if action[0] == "gamble" else []

    def guess(self, viewer, chance):
        self.reserve = 1000 * chance.below(501) if self.open else 0
        for seat, offer in enumerate(self.offers):
            if seat != viewer:
                self.bids[seat] = chance.die(MOST) if offer else 0


class Options(Schema):
    lots: int = 3
    house: bool = False
    turn_seconds: float | None = None


class Auction(Game):
    id = "auction"
    state_type = Sale
    options_type = Options
    min_seats, max_seats = 3, 5
    refereed = True
    late_join = True

    def start(self, roster, chance, log):
        return self.state_type(self, (*roster, COMPUTER) if self.options.house else roster, chance)

    def items(self):
        return CARDS

    def turn_seconds(self):
        return self.options.turn_seconds
