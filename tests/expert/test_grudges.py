"""An expert that goes on from another pack's gives an edited card a new chance."""

import pytest
from numpy.linalg import norm

from kibitz.bots.expert.files import read_expert
from kibitz.lab import Crew, Job
from kibitz.lab.training.train import Listener, Plan, make_expert
from kibitz.library import open_game
from support.examples import examples_installed

HOURS = 240


def trained(plan, old="", new=""):
    files = dict(open_game("skirmish").pack_files)
    assert old in files["deeds.csv"]
    files["deeds.csv"] = files["deeds.csv"].replace(old, new)
    with Crew(1) as crew:
        data, _ = make_expert(
            Job("skirmish", 1, ("expert",) * 2, pack=files), crew, plan, Listener()
        )
    return read_expert(data).skill


def known_of(card, network):
    rows = [at for at, name in enumerate(network.names) if f"={card}" in name]
    return norm(network.weights["features"][rows])


@pytest.mark.long
def test_it_forgets_a_shunned_card_that_was_edited_and_nothing_else():
    with examples_installed():
        before = trained(Plan(12_000, HOURS))

        def forgotten(old, new):
            after = trained(Plan(1, HOURS, is_kept=False), old, new)
            cards = ("dud", "dragon", "jab")
            return [each for each in cards if known_of(each, after) < known_of(each, before) / 2]

        assert forgotten("Dud,3,0,0", "Dud,3,1,0") == ["dud"]
        assert forgotten("Dud", "Flop") == []
        assert forgotten("Dragon,2,1,14", "Dragon,2,1,12") == []
