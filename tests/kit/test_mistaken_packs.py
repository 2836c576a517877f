"""A pack for another game, or with a column under another name, is told just that."""

from itertools import permutations

import pytest

from kibitz.engine import InputError
from kibitz.kit import pack_contents
from kibitz.library import game_ids, open_game
from kibitz.packs.files import read_saved

WITH_PACKS = [game for game in game_ids() if open_game(game).pack_files]


def problems(game, files):
    saved = [(name, text.encode()) for name, text in files.items()]
    with pytest.raises(InputError) as refusal:
        open_game(game, pack=read_saved(saved))
    return list(refusal.value.problems)


def tactics_with_life_as(title):
    files = dict(open_game("tactics").pack_files)
    return files | {"pieces.csv": files["pieces.csv"].replace(",life,", f",{title},", 1)}


def test_a_missing_column_names_the_one_that_may_hold_it():
    assert problems("tactics", tactics_with_life_as("HP")) == [
        'pieces.csv, row 1: the column "life" is missing. If "HP" holds it, rename that.'
    ]
    assert problems("tactics", tactics_with_life_as("#notes")) == [
        'pieces.csv, row 1: the column "life" is missing. Add it.'
    ]


def test_another_games_pack_is_one_problem_which_names_that_game():
    for game, other in permutations(WITH_PACKS, 2):
        (problem,) = problems(game, open_game(other).pack_files)
        assert problem.endswith(f"It looks like a pack for {other}.")


@pytest.mark.parametrize("form", ["zip", "xlsx"])
def test_an_upload_is_told_the_same(form):
    upload = [("mine", pack_contents.export("tactics", None, form, {}))]
    with pytest.raises(InputError, match=r"^This has none of the tables of conquest.*tactics\.$"):
        pack_contents.receive("conquest", upload, None, None)


def test_files_of_no_game_are_told_which_tables_they_lack():
    (problem,) = problems("tactics", {"pack.toml": "format = 1", "notes.csv": "a,b"})
    assert "none of the tables of tactics" in problem
    assert "pieces" in problem
