"""What the GM may change, and what the GM may keep from the players."""

import json

import pytest

from kibitz.engine import SPECTATOR, next_question
from kibitz.engine.questions import read_action
from support.szilank import GM, Party, check, job, part

DICE = {"title": "Rocks", "count": 2, "sides": 6, "bonus": 1}


def pair():
    return Party(Ada="Stealth 4, Digging 5", Bea="Stealth 6, Digging 3")


@pytest.fixture
def party():
    return pair()


def shown(party):
    """Everything that a player or a spectator is sent, from the true state."""
    presenter = party.state.game.presenter()
    return [
        (party.state.view(v), party.details(v), presenter.panels(party.state, v), party.heard(v))
        for v in (SPECTATOR, 1, 2)
    ]


def odds(party, seat):
    order = read_action(party.state, seat, {"type": "roll"})
    return [str(each.distribution[True]) for each in party.state.forecast(seat, order)[:1]]


def test_a_hidden_target_stays_out_of_views_events_and_odds():
    tables = pair(), pair()
    for steps in (
        [check("weakest_link", ["Ada", "Bea"], target, hidden=True) for target in (7, 29)],
        [{"type": "amend", "what": "target", "target": target} for target in (8, 10)],
    ):
        for party, action in zip(tables, steps, strict=True):
            party.do(GM, action)
        assert shown(tables[0]) == shown(tables[1])
    assert [odds(tables[0], seat) for seat in (1, GM)] == [[], ["3/5"]]
    for party in tables:
        party.do(1, "roll", 8)
    assert shown(tables[0]) == shown(tables[1])
    assert tables[0].heard()["rolled_blind"]["grade"] == "success"
    tables[0].do(GM, "reveal")
    assert (tables[0].challenge()["target"], tables[0].challenge()["roll"]["margin"]) == (8, 3)


def test_a_proposal_and_its_gaps_do_not_betray_hidden_targets():
    tables = pair(), pair()
    for party, target in zip(tables, (1, 30), strict=True):
        party.do(GM, job(party.names, hidden=True))
        party.do(GM, part("Pit", "Digging", target))
        party.do(GM, part("Ditch", "Digging", target))
    assert shown(tables[0]) == shown(tables[1])
    assert tables[1].doers() == {"Pit": "Ada", "Ditch": "Ada"}
    assert tables[1].advice(GM)["parts"][0]["gap"] == "no_chance"
    tables[0].do(GM, "amend", what="hidden", hidden=False)
    assert set(tables[0].doers().values()) == {"Ada", "Bea"}


@pytest.mark.parametrize("kind", ["check", "job"])
def test_a_secret_roll_tells_the_players_nothing_until_it_is_revealed(kind):
    tables = pair(), pair()
    for party, die in zip(tables, (1, 10), strict=True):
        posed = [check("help", party.names, 12)]
        for action in posed if kind == "check" else [job(party.names), part("Pit", "Digging")]:
            party.do(GM, action)
        party.do(GM, "secret_roll", die)
    assert shown(tables[0]) == shown(tables[1])
    assert list(party.heard()) == ["rolled_secretly"]
    assert party.heard(GM)["rolled"]["die"] == 10
    party.do(GM, "reveal")
    assert party.heard()["rolled"]["die"] == 10
    assert party.state.view(1)["past"][0]["grade"].endswith("success")


def test_real_dice_need_the_gms_leave_and_are_marked(party):
    party.do(GM, check("single", ["Ada"]))
    assert party.refusal(1, "real_roll", die=5) == "no_real_dice"
    party.do(GM, "allow", real_dice=True)
    assert party.refusal(1, "real_roll", die=11) == "out_of_range"
    party.do(1, "real_roll", die=5)
    assert (party.challenge()["roll"]["real"], party.heard()["rolled"]["how"]) == (True, "real")
    assert party.log.revealed


@pytest.mark.parametrize(
    ("what", "value", "success"),
    [
        ("modifier", 2, "7/10"),
        ("target", 12, "1/5"),
        ("skill", "Digging", "2/5"),
        ("kind", "help", "9/10"),
    ],
)
def test_the_gm_changes_an_open_challenge_and_the_log_says_so(party, what, value, success):
    party.do(GM, check("weakest_link", party.names))
    assert party.refusal(1, "amend", what=what, **{what: value}) == "gm_only"
    party.do(GM, "amend", what=what, **{what: value})
    assert (party.advice()["success"], list(party.heard())) == (success, [f"amended_{what}"])


def test_the_gm_picks_who_takes_part(party):
    party.do(GM, check("weakest_link", party.names))
    assert party.refusal(1, "send", members=["Bea"]) == "gm_picks"
    assert party.refusal(GM, "amend", what="kind", kind="single") == "not_alone"
    party.do(GM, "send", members=["Bea"])
    assert party.state.acting() == [2]


def test_the_gm_calls_for_an_improvised_roll_beside_a_challenge(party):
    party.do(GM, check("single", ["Ada"]))
    party.do(GM, "call", members=party.names, **DICE)
    assert next_question(party.state, 2, {"type": "answer"})["options"] == ["Bea"]
    party.do(2, "answer", 3, 6, character="Bea")
    assert party.heard()["answered"] == {
        "name": "Bea",
        "dice": "2d6+1 (Rocks)",
        "faces": "3 6",
        "total": 10,
    }
    party.do(GM, "real_answer", character="Ada", shown=12)
    assert party.heard()["answered_real"]["total"] == 13
    assert (party.state.calls, party.state.acting()) == ([], [1])


def test_only_the_gm_throws_other_dice_in_secret(party):
    assert party.refusal(1, "dice", secret=True, **DICE) == "gm_only"
    party.do(GM, "dice", 2, 2, secret=True, **DICE)
    assert (party.heard(), party.heard(GM)["threw_secretly"]["total"]) == ({"threw_unseen": {}}, 5)


def test_a_table_goes_on_and_on_and_its_state_does_not_grow(party):
    sizes = []
    for _ in range(200):
        party.do(GM, check("help", party.names))
        party.do(2, "roll", 5)
        sizes.append(len(json.dumps(party.state.dump())))
    assert party.state.result is None
    assert sizes[-1] == sizes[150]
    party.do(GM, "close")
    assert party.state.result.ending == "closed"
