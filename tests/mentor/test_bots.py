"""The bots play sensibly, and the deck plays as it was designed to."""

from collections import Counter

import pytest

from kibitz.bots import Sight, make_bot
from kibitz.engine import SeededChance
from kibitz.engine.actions import answered
from kibitz.engine.events import SILENT
from kibitz.games.mentor.game import Mentor
from kibitz.kit import check_game
from kibitz.lab import Job, simulate
from mentor.classroom import Classroom


def decision(room, spec="greedy", seed=0):
    state, bot = room.state, make_bot(spec, room.game.heuristic(), SeededChance(seed))
    return answered(state, state.mover, bot.decide(Sight(state, state.mover)))


@pytest.mark.parametrize(("spec", "times"), [("greedy", 20), ("mcts:100", 11)])
def test_a_bot_teaches_what_suits_a_student_it_has_seen(spec, times):
    """A search may look at another student first, but mostly does not."""
    room = Classroom()
    room.play("home_visit", desk=3)
    room.deal(0, "sums", "essay", "lecture")
    decisions = [decision(room, spec, seed) for seed in range(20)]
    assert decisions.count({"type": "teach", "card": "essay", "desk": 3}) >= times


def test_a_bot_picks_the_subject_that_interests_the_student():
    room = Classroom()
    room.play("tutoring", die=6, desk=3)
    assert decision(room) == {"type": "subject", "subject": "chinese"}


def test_a_bot_pays_an_assistant_to_save_a_lesson():
    room = Classroom()
    room.play("lab_rat")
    room.teach("lecture", 2, "science")
    room.fill(4)
    assert decision(room) == {"type": "assist", "assistant": "lab_rat", "abilities": ["K", "cure"]}


@pytest.mark.parametrize(("card", "kind"), [("imagery", "skill"), ("owl", "assistant")])
def test_a_bot_plays_a_card_that_rescues_its_lessons_in_the_wrong_style(card, kind):
    room = Classroom()
    room.play("home_visit", desk=1)
    room.teach("lecture", 1)
    room.deal(0, "sums", card)
    room.state.points = 2
    assert decision(room) == {"type": kind, "card": card}


def test_a_bot_does_not_count_on_giving_the_lesson_that_it_imprints():
    room = Classroom()
    room.play("home_visit", desk=1)
    room.deal(0, "expertise", "sums")
    assert decision(room) == {"type": "teach", "card": "sums", "desk": 1}


def test_a_bot_keeps_an_assistant_that_would_rescue_only_a_rival():
    room = Classroom()
    room.teach("lecture", 1)
    room.end_turn()
    room.play("home_visit", desk=1)
    room.deal(1, "owl")
    assert decision(room)["type"] != "assistant"


@pytest.mark.parametrize(("learner", "shares"), [(0, False), (1, True)])
def test_a_bot_shares_all_skills_only_if_the_rival_has_the_better_ones(learner, shares):
    room = Classroom()
    for seat in range(2):
        if seat == learner:
            room.play("patience")
        room.end_turn()
    room.deal(0, "community")
    assert (decision(room)["type"] == "environment") == shares


@pytest.mark.slow
@pytest.mark.parametrize("seats", [2, 3, 4, 5])
def test_the_harness_passes(seats):
    coverage = check_game(Mentor(), seats, matches=2, seed=seats)
    assert coverage.forecasts > 0


@pytest.mark.long
@pytest.mark.parametrize("seats", [2, 3, 4, 5])
def test_greedy_play_enlightens_some_students_and_finishes_its_semesters(seats):
    game, games, count = Mentor(), 500, Counter()
    for number in range(games):
        chance = SeededChance(seats, number)
        state = game.start(game.roster(seats), chance, SILENT)
        bot = make_bot("greedy", game.heuristic(), chance)
        while state.result is None:
            seat = state.mover
            state.apply(seat, state.choose(seat, bot.decide(Sight(state, seat))), chance, SILENT)
        count.update(turns=sum(state.turns), capped=state.capped, taught=len(state.reports))
        count.update(enlightened=sum(report.outcome != "failed" for report in state.reports))
    enlightened, capped = count["enlightened"] / count["taught"], count["capped"] / (2 * games)
    turns = count["turns"] / games
    print(f"{seats} players: {enlightened:.1%} enlightened, {capped:.1%} capped, {turns:.1f} turns")
    assert 0.35 <= enlightened <= 0.75
    assert capped < 0.02


@pytest.mark.long
@pytest.mark.parametrize(
    ("better", "worse", "target"), [("greedy", "random", 0.75), ("mcts:100", "greedy", 0.55)]
)
def test_each_bot_beats_the_one_below(better, worse, target):
    score = simulate(Job("mentor", 600, (better, worse), seed=201), jobs=1)["bots"][better]
    print(score)
    assert score["ci"][0] >= target
