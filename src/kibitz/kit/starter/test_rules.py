"""Run these with ``python -m pytest``."""

# ruff: noqa: S101

from kibitz.engine import Log, ScriptedChance, SeededChance, play
from kibitz.kit import check_game
from kibitz.kit.starter.game import Ascent
from kibitz.kit.starter.rules import Climb


def rolled(*faces: int) -> Climb:
    """A match whose first climber has rolled these. A script counts from 0."""
    game = Ascent()
    climb = game.start(game.roster(2), SeededChance(0), Log())
    for face in faces:
        play(climb, 0, {"type": "roll"}, ScriptedChance([face - 1]), Log())
    return climb


def test_camping_climbs_by_the_sum() -> None:
    """And the turn passes."""
    climb = rolled(2, 1)
    play(climb, 0, {"type": "camp"}, ScriptedChance([]), Log())
    assert (climb.heights[0], climb.turn) == (3, 1)


def test_a_number_twice_is_a_slip() -> None:
    """Wherever in the row it was."""
    assert not rolled(2, 1).slipped
    assert rolled(2, 1, 2).slipped


def test_the_game_keeps_the_engines_contracts() -> None:
    """As ``kibitz check`` does, with fewer matches."""
    check_game(Ascent(), matches=2)
