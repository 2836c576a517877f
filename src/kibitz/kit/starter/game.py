"""The game as Kibitz finds it: its seats, its pack, its bots and its table."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Literal, Self

from pydantic import Field, model_validator

from kibitz.engine import (
    Cards,
    Chance,
    Dice,
    Game,
    Log,
    Panel,
    Presenter,
    Schema,
    Tile,
    Track,
)

from .heuristic import Guide
from .rules import Card, Climb

HUES = {"rope": 35, "piton": 215, "dash": 145, "rockfall": 355}


class CardRow(Schema):
    """A row of pack/cards.csv."""

    id: str = Field(pattern=r"^\w+$", description="A short name with no spaces, used once.")
    name: str = Field(description="What the card is called.")
    effect: Literal["rope", "piton", "dash", "rockfall"] = Field(description="What it does.")
    power: int = Field(ge=1, le=99, description="Dice for a piton; otherwise steps for each die.")
    copies: int = Field(ge=0, le=99, description="How many are in the deck.")
    text: str = Field(description="What the card says. {power} stands for its power.")


class Pack(Schema):
    """pack/pack.toml, and a table for each list."""

    summit: int = Field(ge=1, le=500, description="The height that ends the race.")
    sides: int = Field(ge=2, le=20, description="The sides of a die.")
    rounds: int = Field(ge=1, le=500, description="After so many, the highest climber wins.")
    head_start: int = Field(ge=0, le=50, description="How much higher each next seat starts.")
    first_cards: int = Field(ge=0, le=9, description="The cards that each climber starts with.")
    hand_limit: int = Field(ge=0, le=9, description="With so many cards, a fall draws none.")
    cards: list[CardRow]

    @model_validator(mode="after")
    def _ids_differ(self) -> Self:
        ids = [row.id for row in self.cards]
        if twice := sorted({each for each in ids if ids.count(each) > 1}):
            raise ValueError(f"cards.csv has more than one row with the id {', '.join(twice)}.")
        return self


class Ascent(Game[Schema, Pack]):
    """pyproject.toml names this class."""

    id = "starter"
    state_type = Climb
    pack_type = Pack
    min_seats, max_seats = 2, 4

    @cached_property
    def deck(self) -> list[Card]:
        rows = self.pack.cards
        return [card for r in rows for card in [Card(r.id, r.effect, r.power)] * r.copies]

    def items(self) -> Iterable[Card]:
        return self.deck

    def start(self, roster: tuple[str, ...], chance: Chance, log: Log) -> Climb:
        climb = Climb(self, roster, self.deck.copy())
        climb.deal(self.pack.first_cards, chance, log)
        return climb

    def labels(self) -> dict[str, str]:
        labels = {}
        for row in self.pack.cards:
            labels[f"card.{row.id}"] = row.name
            labels[f"card.{row.id}.about"] = row.text.replace("{power}", str(row.power))
        return labels

    def heuristic(self) -> Guide:
        return Guide(simulations=2000)

    def presenter(self) -> Presenter[Climb]:
        return Mountain()


class Mountain(Presenter[Climb]):
    """What the table shows. Without it, the table shows every field as it is."""

    def panels(self, state: Climb, viewer: int) -> Sequence[Panel]:
        twins = [at for at, face in enumerate(state.dice) if state.dice.count(face) > 1]
        stake = 0 if state.slipped else state.at_stake()
        hands = [
            Cards("panel.hand", [face(card, seat == viewer) for card in hand], ["card"], seat)
            for seat, hand in enumerate(state.hands)
        ]
        return [
            Track("panel.mountain", state.heights, state.summit, ["rival"], {state.turn: stake}),
            Cards("panel.deck", [Tile(face_down=True)] * len(state.deck)),
            Dice("panel.rolled", state.dice, state.sides, marked=twins),
            *hands,
        ]


def face(card: Card, playable: bool) -> Tile:
    """A card as the table draws it. Clicking it answers with its value."""
    corner = None if card.effect == "rope" else card.power
    value = card.id if playable else None
    return Tile(value, f"card.{card.id}", corner=corner, hue=HUES[card.effect])
