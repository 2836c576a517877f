"""The standings rank the states as the endings do."""

import pytest

from conquest.positions import Position, conquest
from kibitz.library.messages import Messages

HUGE = {"stock": (90_000, 0, 0), "tanks": 300_000}
"""Enough for the highest State Level."""


def standings(position):
    return position.game.presenter().details(position.match, 0)["standings"]


def leaders(position):
    return [row["state"] for row in standings(position)["rows"] if row["place"] == 1]


@pytest.mark.parametrize(
    ("peru", "japans", "decisive", "winners"),
    [
        ({}, [], "level", ["japan"]),
        (HUGE, ["korea"], "territories", ["japan"]),
        (HUGE, [], None, ["peru", "japan"]),
    ],
)
def test_the_leaders_win_at_the_limit(peru, japans, decisive, winners):
    position = Position("japan", round_limit=1).give("japan", *japans)
    position.put("japan", **HUGE).put("peru", **peru)
    assert leaders(position) == winners  # before its turn has made a state's level up to date
    assert [flag.id for flag in position.next_round().match.victors] == winners
    assert (leaders(position), standings(position)["decisive"]) == (winners, decisive)


def test_allies_are_ranked_by_territories_whatever_their_levels():
    position = Position("japan", "peru").give_all("peru", but=["japan"]).put("japan", **HUGE)
    for territory in position.realm("peru").territories:
        position.put(territory.land.id, (0, 0, 0), infantry=1000)
    assert leaders(position) == ["japan"]
    position.do("offer", state="peru", treaty="alliance").do("end_turn")
    position.do("answer", state="japan", accept=True)
    assert leaders(position) == [flag.id for flag in position.match.victors] == ["peru"]
    assert standings(position)["decisive"] == "territories"


def test_a_fallen_state_keeps_the_round_of_its_fall():
    position = Position("china", "mongolia").next_round(2).give("china", "mongolia")
    assert standings(position)["fallen"] == {"mongolia": 3}
    assert standings(position.next_round())["fallen"] == {"mongolia": 3}


def test_the_short_game_states_its_last_round_and_its_tie_break():
    words = Messages(conquest(length="short"))
    assert "round 20" in Messages(conquest()).text("sample.short.about")
    for key in ("rules.1.text", "ui.aim"):
        assert "After 20 rounds" in words.text(key)
        assert "If levels tie, the most territories win" in words.text(key)
