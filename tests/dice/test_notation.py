import pytest

from kibitz.dice.notation import read_roll
from kibitz.dice.rolls import roll_out
from kibitz.engine import Chance, Refusal


class Faces(Chance):
    def __init__(self, faces):
        self.left = list(faces)

    def between(self, low, high):
        assert low <= self.left[0] <= high
        return self.left.pop(0)


@pytest.mark.parametrize(
    ("typed", "faces", "total", "title"),
    [
        ("2d6 + d4 \N{MINUS SIGN} 1", [3, 5, 2], 9, ""),
        ("1d4 + 50", [4], 54, ""),
        ("D20\N{EN DASH}2 Strength", [1], -1, "Strength"),
        ("d20 + -2", [5], 3, ""),
        ("\uff12\uff44\uff16\uff0b\uff11", [6, 6], 13, ""),
        ("d% # Spot hidden", [100], 100, "Spot hidden"),
        ("k10", [10], 10, ""),
        ("4k6k3", [1, 6, 2, 5], 13, ""),
        ("4dF+2", [-1, 0, 1, 1], 3, ""),
        ("4d6kh3", [1, 6, 2, 5], 13, ""),
        ("4d6dl1", [1, 6, 2, 5], 13, ""),
        ("4d6d1", [1, 6, 2, 5], 13, ""),
        ("4d6ph1", [1, 6, 2, 5], 8, ""),
        ("2d20kl", [17, 4], 4, ""),
        ("d20+5 adv Stealth", [3, 18], 23, "Stealth"),
        ("1d20 dis", [3, 18], 3, ""),
        ("2d6!", [6, 6, 1, 2], 15, ""),
        ("d6!", [6] * 10, 60, ""),
        ("2d6!kh1", [6, 3, 5], 6, ""),
        ("2d6!!kh1", [6, 3, 5], 9, ""),
        ("d10e>8", [9, 10, 8], 27, ""),
        ("d6r1r2", [1, 2, 1, 4], 4, ""),
        ("2d6ro<3", [1, 2, 5], 7, ""),
        ("4d10>=8", [8, 7, 10, 1], 2, ""),
        ("4d10 > 8", [8, 7, 10, 1], 1, ""),
        ("3d10>=8f1!", [1, 10, 9, 3], 1, ""),
        ("(2d6+6)x5 Size", [1, 2], 45, "Size"),
        ("8d6/2", [1] * 7 + [2], 4, ""),
        ("1d8[slashing] + 1d6 [fire]: Flame tongue", [8, 6], 14, "Flame tongue"),
        ("3d6 - Find the secret door", [1, 1, 1], 3, "Find the secret door"),
        ("d20 „Sword +1”", [7], 7, "Sword +1"),
        ("d20 Goblin 2", [7], 7, "Goblin 2"),
        ("Tűz", [1, 2], 4, "Tűz"),
        ("tuz*2 + d4 Hot", [1, 2, 3], 11, "Hot"),
    ],
)
def test_a_roll_means_what_was_typed(typed, faces, total, title):
    written, dice = read_roll(typed, {"tuz": "2d6+1"}), Faces(faces)
    assert (roll_out(written.roll, dice).total, written.title, dice.left) == (total, title, [])
    assert roll_out(read_roll(written.text).roll, Faces(faces)).total == total


def test_the_working_shows_what_became_of_each_die():
    rolled = roll_out(read_roll("3d6r1!kh2 - 2d10>7").roll, Faces([1, 6, 2, 3, 4, 8, 7]))
    assert rolled.working == "3d6r1!kh2 [1→6!, (2), (3), 4] \N{MINUS SIGN} 2d10>7 [8✓, 7]"


@pytest.mark.parametrize(
    ("typed", "code", "named"),
    [
        ("d20 + STR", "not_a_roll", "STR"),
        ("d20+", "not_a_roll", "d20+"),
        ("2d6mi2", "not_a_roll", "mi2"),
        ("1d6.5", "not_a_roll", ".5"),
        ("12", "not_a_roll", "12"),
        ("0d6", "not_a_roll", "0d6"),
        ("(d6", "not_a_roll", "(d6"),
        ("d20 5", "roll_in_title", "5"),
        ("d20 attack +5", "roll_in_title", "+5"),
        ("2d6 d4", "roll_in_title", "d4"),
        ("4d6 kh3", "roll_in_title", "kh3"),
        ("d20+5 >= 15", "roll_in_title", ">= 15"),
        ("d20 stealth adv", "roll_in_title", "adv"),
        ("2d6>=7", "no_such_face", "2d6>=7"),
        ("d6r7", "no_such_face", "r7"),
        ("2d6 adv", "no_d20", "adv"),
        ("d1!", "endless_roll", "d1!"),
        ("d6r<7", "endless_roll", "d6r<7"),
        ("100d1000r<1000", "endless_roll", "100d1000r<1000"),
        ("2d6kh3", "bad_keep", "2d6kh3"),
        ("2d6dl2", "bad_keep", "2d6dl2"),
        ("d6/0", "bad_divisor", None),
        ("999999999999d6", "too_many_dice", None),
        ("150d6+150d6", "too_many_dice", None),
        ("d99999", "too_many_sides", None),
        ("(" * 90 + "d6" + ")" * 90, "roll_too_long", None),
        ("d6+" * 5000, "roll_too_long", None),
    ],
    ids=lambda value: str(value)[:20],
)
def test_what_could_be_misread_or_is_too_large_is_refused_by_name(typed, code, named):
    with pytest.raises(Refusal) as refused:
        read_roll(typed)
    assert (refused.value.code, refused.value.details.get("value")) == (code, named)
