import json
from fractions import Fraction
from random import Random

import icepool
import pytest
from typer.testing import CliRunner

from kibitz.cli.commands import app
from kibitz.dice.notation import read_roll
from kibitz.dice.rolls import roll_out
from kibitz.engine import Refusal, odds
from kibitz.library import find_calculator

DICE = find_calculator("dice")


def chances(roll):
    answer = DICE({"roll": roll})["distribution"]
    return {int(total): Fraction(chance) for total, chance in answer.items()}


def some_dice(pick):
    """A group of dice as it is written, and as icepool's own user would build it."""
    count, sides = pick.randint(1, 4), pick.choice([4, 6, 8, 10, 12, 20])
    text, one = f"{count}{pick.choice('dDk')}{sides}", icepool.d(sides)
    kept, edge = pick.randint(1, count), pick.randint(2, sides)
    if (reroll := pick.randrange(6)) == 0:
        text, one = f"{text}r1", one.reroll([1], depth="inf")
    elif reroll == 1:
        text, one = f"{text}ro<3", one.reroll([1, 2], depth=1)
    ways = [
        lambda: (text, count @ one),
        lambda: ("d%", icepool.d100),
        lambda: (f"{count}dF", count @ (icepool.d3 - 2)),
        lambda: (f"{text}kh{kept}", one.highest(count, kept)),
        lambda: (f"{text}kl{kept}", one.lowest(count, kept)),
        lambda: (f"{text}>={edge}", count @ one.map(lambda face: int(face >= edge))),
        lambda: (f"{text}>={edge}f1", count @ one.map(lambda face: (face >= edge) - (face == 1))),
    ]
    if count > 1:
        ways.append(lambda: (f"{text}dl1", one.highest(count, count - 1)))
        ways.append(lambda: (f"{text}dh1", one.lowest(count, count - 1)))
    if count * sides <= 12:
        ways.append(lambda: (f"{text}!", count @ one.explode()))
        ways.append(lambda: (f"{text}!!kh1", one.explode().highest(count)))
    return pick.choice(ways)()


def test_odds_equal_icepools_on_500_generated_rolls():
    pick = Random(1)
    for _ in range(500):
        text, die = some_dice(pick)
        for _ in range(pick.randrange(3)):
            more, other = some_dice(pick) if pick.random() < 0.5 else ("3", icepool.Die([3]))
            minus = pick.random() < 0.3
            text, die = (
                f"{text} {'-' if minus else '+'} {more}",
                die - other if minus else die + other,
            )
        answer = DICE({"roll": text})
        expected = {str(total): str(die.probability(total)) for total in die if die[total]}
        assert answer == {"distribution": expected, "mean": str(die.mean())}, text


@pytest.mark.parametrize(
    "roll",
    [
        *(
            "4d6kh3",
            "3d4ro1dl1",
            "(2d4 - 6) / 2 * d3",
            "-d4 + 2dFkl1",
            "2d4!",
            "2d3!kh2",
            "2d3!dl1",
        ),
        *("2d3!kl1", "2d3!dh1", "2d3!!kh1", "2d3>=2f1!", "2d3!!cs>4", "3d4kh2>=3f1", "2d3!kh2>=3"),
    ],
)
def test_odds_are_those_of_every_way_that_the_roll_can_go(roll):
    parts = read_roll(roll).roll
    assert chances(roll) == odds(lambda chance: roll_out(parts, chance).total).chances


@pytest.mark.parametrize(
    "roll", ["200d1000", "100d100", "50d20kh25", "20d20!kh10", "d1000*d1000*d99"]
)
def test_odds_that_would_take_long_are_refused_before_any_work(roll, monkeypatch):
    monkeypatch.setattr("kibitz.dice.odds.chances", None)
    with pytest.raises(Refusal, match="odds_too_large"):
        DICE({"roll": roll})


def test_the_command_charts_one_roll_and_compares_several():
    def calc(*words):
        return CliRunner().invoke(app, ["calc", "dice", *words], catch_exceptions=False).output

    assert json.loads(calc("--roll", "4d6kh3 + 1", "--json"))["mean"] == "17165/1296"
    assert "7       16.7%      1/6  ████████████████████████\n" in calc("2d6")
    assert "d6: mean 3.5 (7/2); higher than d4 58.3%, equal 16.7%" in calc("d4", "d6")
