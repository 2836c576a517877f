"""The pack, and how its encounters play."""

import pytest

from kibitz.engine import InputError
from kibitz.lab import Job, simulate
from kibitz.library import open_game


@pytest.mark.parametrize(
    ("file", "old", "new", "complaint"),
    [
        ("encounters.csv", "hound drone", "hound dragon", '"dragon" is not in enemies.csv'),
        ("characters.csv", "rifle knife", "rifle rifle", "row 2.*twice"),
        ("skills.csv", "power,intelligence", "power,karma", "a power rolls intelligence"),
        ("skills.csv", "spores,", "move,", '"move" is reserved'),
        ("conditions.csv", "karma,3,30", "karma,4,30", 'row 2: "rounds"'),
    ],
)
def test_a_bad_pack_is_refused_with_its_place(file, old, new, complaint):
    files = dict(open_game("nucleus").pack_files)
    files[file] = files[file].replace(old, new)
    with pytest.raises(InputError, match=complaint):
        open_game("nucleus", {}, files)


def test_an_unknown_encounter_gets_a_suggestion():
    with pytest.raises(InputError, match='Did you mean "boarders"'):
        open_game("nucleus", {"encounter": "borders"})


@pytest.mark.long
@pytest.mark.parametrize(
    ("encounter", "low", "high"), [("scrapyard", 0.85, 1), ("boarders", 0.4, 0.7), ("core", 0, 0.3)]
)
@pytest.mark.parametrize("players", [1, 4])
def test_the_encounters_are_easy_even_and_hard(encounter, low, high, players):
    job = Job("nucleus", 1000, ("greedy",) * players, options={"encounter": encounter})
    assert low < 1 - simulate(job)["no_winner"] / 1000 < high
