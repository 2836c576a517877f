import json

import pytest

from kibitz.engine import (
    SPECTATOR,
    Derived,
    FaceDown,
    Game,
    GameError,
    Guarded,
    InputError,
    Item,
    Log,
    PerSeat,
    Public,
    Record,
    Refereed,
    SeededChance,
    State,
)
from kibitz.engine.state import next_seat
from kibitz.library import open_game

ITEMS = A, B, C, D, E = [Item(name) for name in "abcde"]


class Student(Record):
    card: Guarded[Item]
    seen_by: Public[list[int]]

    def __init__(self, card, seen_by):
        self.card, self.seen_by = card, seen_by

    def shows(self, field, viewer):
        return viewer in self.seen_by


class Pause(Record):
    seconds: Public[float]

    def __init__(self, seconds):
        self.seconds = seconds


class Room(State):
    deck: FaceDown[list[Item]]
    hands: PerSeat[list[list[Item]]]
    pending: Public[list[Student | Pause | None]]
    stock: Public[dict[int, dict[Item, tuple[int, ...]]]]
    size: Derived[int]

    def __init__(self, game, roster):
        super().__init__(game, roster)
        self.deck, self.hands = [A, B], [[], [C], [D]]
        self.pending = [Student(E, [2]), Pause(1.5), None]
        self.stock = {7: {A: (1, 2)}}
        self.derive()

    def derive(self):
        self.size = len(self.deck)


class Plot(Room):
    target: Refereed[int]
    unmarked: list[int]


class School(Game):
    id, state_type, refereed, max_seats = "school", Room, True, 3
    state_version = 3

    def items(self):
        return ITEMS

    def migrate(self, fields, version):
        old, new = {1: ("stack", "pile"), 2: ("pile", "deck")}[version]
        return {new if name == old else name: value for name, value in fields.items()}


@pytest.fixture
def room():
    return Room(School(), School().roster(3))


@pytest.fixture
def plot():
    plot = Plot(School(), School().roster(3))
    plot.target, plot.unmarked = 12, [1]
    return plot


def test_each_viewer_sees_what_the_marks_say(plot):
    def seen(viewer):
        view = plot.view(viewer)
        assert "unmarked" not in view
        assert view["deck"] == [None, None]
        return view["hands"], view["pending"][0]["card"], view["target"]

    assert seen(SPECTATOR) == ([[], [None], [None]], None, None)
    assert seen(0) == ([[], ["c"], ["d"]], "e", 12)
    assert seen(1) == ([[], ["c"], [None]], None, None)
    assert seen(2) == ([[], [None], ["d"]], "e", None)


def test_every_shape_survives_json(room):
    loaded = room.game.load(json.loads(json.dumps(room.dump())))
    assert loaded.dump() == room.dump()
    assert (loaded.stock, loaded.size, loaded.pending[0].card) == ({7: {A: (1, 2)}}, 2, E)
    assert "size" not in room.dump()


def test_a_clone_shares_items_and_nothing_that_changes(room):
    before, clone = room.dump(), room.clone()
    assert clone.deck[0] is A
    clone.hands[1].clear()
    clone.pending[0].seen_by.append(1)
    clone.stock[7].clear()
    assert room.dump() == before


def test_resample_deals_each_unseen_item_to_each_unseen_place(room):
    worlds = [room.resample(1, SeededChance(seed)) for seed in range(200)]
    assert all(world.hands[1] == [C] for world in worlds)
    assert len({(*w.deck, *w.hands[2], w.pending[0].card) for w in worlds}) == 24


def test_a_secret_that_cannot_be_dealt_needs_a_guess(plot):
    with pytest.raises(GameError, match="Write its guess method"):
        plot.resample(1, SeededChance(0))


def test_a_field_that_cannot_be_stored_is_named():
    class Odd(State):
        seen: Public[set[int]]

    with pytest.raises(GameError, match=r"Odd\.seen cannot be stored"):
        Odd(School(), ()).dump()


def test_old_states_are_migrated_step_by_step_and_newer_ones_refused(room):
    old = {"stack" if name == "deck" else name: value for name, value in room.dump().items()}
    assert room.game.load(old, version=1).dump() == room.dump()
    with pytest.raises(InputError, match="newer"):
        room.game.load(room.dump(), version=4)


def test_the_scheduler_is_fair_among_acting_seats():
    game, chance = open_game("auction"), SeededChance(0)
    state = game.start(game.roster(4), chance, Log())
    state.apply(0, ("open", 0), chance, Log())
    picks = [next_seat(state, chance) for _ in range(3000)]
    assert set(picks) == {1, 2, 3}
    assert all(900 < picks.count(seat) < 1100 for seat in (1, 2, 3))
