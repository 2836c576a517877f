"""Suggested moves, and the look back at a match."""

import pytest

from kibitz.engine import Log, SeededChance
from kibitz.library import open_game
from kibitz.tables.coaching import rating_states, review
from kibitz.tables.coaching.advice import advise
from kibitz.tables.coaching.swings import swings
from pitfalls.matches import (
    Match,
    before_a_roll,
    ended,
    game_of,
    greedy_moves,
    opening,
    tried,
    with_dice,
    with_secrets,
)
from support.server import Table

slow = pytest.mark.slow


def advice_in(state, seat):
    game = game_of(state.game.id)  # a resampled state's has no files
    return advise(game.id, game.settings, game.pack_files, state.dump(), seat, "mcts:6")


@pytest.fixture
def untimed(monkeypatch):
    """How much there is time for is the one thing that may change an answer."""
    monkeypatch.setattr("kibitz.tables.coaching.advice.PLAYOUT_MOVES", 100)
    monkeypatch.setattr("kibitz.tables.coaching.advice.PLAYOUT_SECONDS", 1000)
    monkeypatch.setattr("kibitz.tables.coaching.advice.SEARCH_SECONDS", 1000)


def four_in_a_row(client, columns, **more):
    table = Table(client, "connect_four", **more)
    for turn, column in enumerate(columns):
        table.act(turn % 2, {"column": column})
    return table


def played_on(client, state, moves):
    """A table after so many greedy moves, or at its end. Unlike a table's bots, they are seeded."""
    match = Match(client, state)
    for made in range(moves):
        if match.state.result:
            break
        seat, action = next(greedy_moves(match.state.clone(), SeededChance(made)))
        match.make(match.tried(seat, action))
    return match


@slow
@with_secrets
def test_the_same_view_gets_the_same_suggestion_whatever_the_secrets(game_id, untimed):
    state = opening(game_id).clone()
    for seat, _ in greedy_moves(state, SeededChance(1)):
        other = state.resample(seat, SeededChance(5))
        if other.dump() != state.dump():
            break
    assert state.result is None, "nobody ever moved with a secret kept from them"
    assert advice_in(state, seat) == advice_in(other, seat) is not None


@slow
@with_dice
def test_what_a_suggestion_foretells_comes_true_whatever_the_dice(game_id, untimed):
    state, seat, _ = before_a_roll(game_id)
    advice = advice_in(state, seat)
    sure = [(event["key"], event["args"]) for event in advice["events"]]
    assert sure or advice["unsettled"]
    for drawn in range(0, 2000, 100):
        heard = tried(state, seat, advice["action"], drawn=drawn).heard_by(seat)
        assert heard[: len(sure)] == sure
        if event := advice["unsettled"]:
            args = next(args for key, args in heard[len(sure) :] if key == event["key"])
            assert event["args"].items() <= args.items()
            rolled = {each["argument"] for each in advice["odds"] if len(each["chances"]) > 1}
            assert not rolled & event["args"].keys()


@slow
def test_a_suggestion_is_for_the_seat_that_is_to_act_and_changes_nothing(client):
    table = four_in_a_row(client, [4, 1, 4, 1, 4, 7])
    assert table.get("/suggestion", 1).json()["code"] == "not_your_turn"
    assert table.get("/review", 0).json()["code"] == "match_not_over"
    assert table.get("/suggestion", 0).json() == {
        "seq": 6,
        "action": {"column": 4},
        "events": [{"key": "dropped", "args": {"seat": 0, "column": 4}}],
        "unsettled": None,
        "odds": [],
        "prospects": {"before": 1, "after": 1},
    }
    assert table.look()["seq"] == 6


@slow
def test_a_table_without_advice_stays_so_through_a_rematch_and_a_file(client):
    table = four_in_a_row(client, [4], advice=False)
    refusal = table.get("/suggestion", 1)
    assert (refusal.status_code, refusal.json()["code"]) == (403, "advice_off")
    assert ended(table)["advice"] is False
    rematch = table.post("/rematch", 0).json()
    imported = client.post("/api/imports", content=table.get("/export").content).json()
    for made in (rematch, imported):
        assert client.get(f"/api/tables/{made['id']}").json()["advice"] is False


@slow
def test_a_review_leaves_out_what_was_undone_and_finds_the_blunder(client):
    table = four_in_a_row(client, [4, 1, 4, 1, 4, 4])
    table.post("/undo", 1).raise_for_status()
    table.act(1, {"column": 7})
    table.act(0, {"column": 4})
    seen = table.get("/review").json()
    assert [point["seq"] for point in seen["points"]] == [0, 1, 2, 3, 4, 5, 8, 9]
    assert seen["points"][-1]["shares"] == [1, 0]
    blunder = seen["turning_points"][-1]
    assert (blunder["seq"], blunder["side"], blunder["after"]) == (8, 0, 1)
    assert blunder["events"] == [{"key": "dropped", "args": {"seat": 1, "column": 7}}]
    assert (blunder["seat"], blunder["highlights"]) == (1, blunder["events"])
    assert blunder["reply"] == [{"key": "dropped", "args": {"seat": 0, "column": 4}}]


@slow
def test_a_set_up_is_no_turning_point_and_a_battle_is_told_without_its_upkeep(client):
    """On a map with no expert, ``evaluate`` has its first opinion at the last placement."""
    game = open_game("tactics", {"map": "uac", "turn_seconds": "off"})
    table = played_on(client, game.start(game.roster(2), SeededChance(0), Log()), 1000)
    frames = table.get("/replay").json()
    [battle] = [f["seq"] for f in frames for e in f["events"] if e["key"] == "battle_begins"]
    turns = table.get("/review").json()["turning_points"]
    assert len(turns) > 1
    assert all(turn["seq"] > battle for turn in turns)
    told = {event["key"] for turn in turns for event in turn["highlights"]}
    assert "attacked" in told
    assert not any(key.startswith("obstacle_") for key in told)


@slow
def test_a_long_match_has_few_points_and_yet_its_turning_points_are_single_moves(
    client, monkeypatch
):
    match = played_on(client, before_a_roll("tactics")[0], 60)
    ended(match)
    whole = {point["seq"]: point["shares"] for point in match.get("/review").json()["points"]}
    monkeypatch.setattr(review, "MOST_MOMENTS", 4)
    seen = match.get("/review").json()
    assert [point["seq"] for point in seen["points"]] == [0, 20, 40, 60]
    assert seen["turning_points"]
    for turn in seen["turning_points"]:
        start, side = (turn["seq"] - 1) // 20 * 20, turn["side"]
        gains = {n: whole[n][side] - whole[n - 1][side] for n in range(start + 1, start + 21)}
        assert gains[turn["seq"]] == max(gains.values())
    monkeypatch.setattr(review, "MOST_READ", 50)
    assert [point["seq"] for point in match.get("/review").json()["points"]] == [0, 60]


@slow
def test_a_party_is_one_side(client):
    state, seat, _ = before_a_roll("nucleus")
    match = played_on(client, state, 6)
    ended(match)
    seen = match.get("/review").json()
    assert (seen["party"], [each["seat"] for each in seen["seats"]]) == (True, state.players())
    assert seen["points"][0]["shares"] == [round(state.game.heuristic().evaluate(state)[seat], 3)]


def test_a_viewer_who_may_not_know_the_secrets_gets_a_chart_that_owes_them_nothing():
    state = before_a_roll("mentor")[0]
    game, worlds = state.game, [state, state.resample(0, SeededChance(5))]
    stored = [(world.dump(), game.state_version) for world in worlds]
    known, whole = (
        rating_states.rate_states(game.id, game.settings, game.pack_files, stored, viewer, 1).shares
        for viewer in (0, None)
    )
    assert known[0] == known[1]
    assert whole[0] != whole[1]


@pytest.mark.parametrize(
    ("moments", "found"),
    [
        ([[0.5, 0.5]] * 2 + [[0.54, 0.46], [0.46, 0.54]] * 6 + [[0.5, 0.5]] * 2, []),
        ([[0.3, 0.7]] * 3 + [[0.8, 0.2]] * 3, [(3, 0, True, True)]),
        ([[0.6, 0.4]] * 3 + [[0.8, 0.2]] * 3, [(3, 0, True, False)]),
        ([[0.06, 0.02]] * 3 + [[0.03, 0.02]] * 3, [(3, 0, False, False)]),
        ([[0.0]] * 3 + [[0.5]] * 3 + [[0.2]] * 3, [(6, 0, False, False)]),
        (
            [[share, 1 - share] for share in (0.5, 0.52, 0.54, 0.56) for _ in range(4)][:15],
            [(4, 0, True, False)],
        ),
    ],
    ids=[
        "having the move",
        "a new leader",
        "a longer lead",
        "nobody's gain",
        "entering",
        "small steps",
    ],
)
def test_a_turning_point_is_a_change_that_lasts(moments, found):
    assert [(s.at, s.side, s.rises, s.takes_lead) for s in swings(moments)] == found


def test_the_last_move_is_a_turning_point_only_if_the_match_was_in_doubt():
    early = [[0.5, 0.5]] * 3 + [[0.6, 0.4]] * 3
    assert [s.at for s in swings([*early, [0, 1]], ended=True)] == [3, 6]
    assert [s.at for s in swings([*early, [0, 1]], barred={3}, ended=True)] == [6]
    assert [s.at for s in swings([[0.5, 0.5]] * 3 + [[0.9, 0.1]] * 3 + [[1, 0]], ended=True)] == [3]
