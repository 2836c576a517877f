"""Learning by self-play, on games that are given no heuristic."""

import json
import signal
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from scipy.sparse import csr_array

from kibitz.bots import Sight, make_bot
from kibitz.bots.expert import cache, files
from kibitz.bots.expert.bot import bot_of, judge_of
from kibitz.bots.expert.learnt_bot import ADVICE_ALONE
from kibitz.bots.expert.tokens import features_in
from kibitz.engine import SILENT, Heuristic, InputError, SeededChance, play
from kibitz.engine.actions import answered
from kibitz.engine.state import next_seat
from kibitz.lab import Crew, Job, simulate
from kibitz.lab.keeping import keep_expert
from kibitz.lab.matches import MatchRunner
from kibitz.lab.training.experience import packed
from kibitz.lab.training.gradients import gradients
from kibitz.lab.training.learner import Learner, untrained
from kibitz.lab.training.lessons import Lessons
from kibitz.lab.training.rounds import Course, hold_to_advice
from kibitz.lab.training.self_play import SelfPlay
from kibitz.lab.training.survey import survey
from kibitz.lab.training.tasks import Subject
from kibitz.lab.training.train import Listener, Plan, make_expert
from kibitz.library import game_ids, open_game
from support.examples import EXAMPLES, example, with_examples
from support.projects import run
from support.server import eventually


def any_game(game_id):
    return example(game_id) if game_id in EXAMPLES else open_game(game_id)


def lessons_of(game, network, players, matches, most_moves=60):
    judge, lessons = judge_of(network, game), Lessons()
    runner = MatchRunner(game, ["random"] * players, 0)
    runner.most_moves = most_moves
    playing = SelfPlay(runner, judge, network, lessons, 0.9)
    for number in range(matches):
        playing.play(number)
    experience, used = packed(lessons, 2 * judge.seats)
    return experience, [judge.reader.lexicon.texts[each] for each in used]


def barely_trained(game, players):
    learner = Learner(untrained(survey(game, players), 0), 0)
    learner.learn([lessons_of(game, learner.network(), players, 2)])
    return learner.network()


@pytest.mark.parametrize("game_id", [*game_ids(), *EXAMPLES])
def test_any_game_is_read_and_played_legally_and_alike_whatever_the_secrets(game_id):
    game, chance = any_game(game_id), SeededChance(4)
    players = max(2, game.least_players())
    network = barely_trained(game, players)
    state = game.start(game.roster(players + game.refereed), chance, SILENT)
    greedy, compared = make_bot("greedy", game.heuristic(), chance), 0
    while state.result is None and compared < 12:
        seat = next_seat(state, chance)
        action = answered(state, seat, greedy.decide(Sight(state, seat)))
        if seat in state.players():
            compared += 1
            action, twin = (
                answered(world, seat, bot.decide(Sight(world, seat)))
                for world in (state, state.resample(seat, chance))
                for bot in [bot_of(network, game, SeededChance(2), [None, 10][compared % 2])]
            )
            assert action == twin
        play(state, seat, action, chance, SILENT)
    assert compared


def test_the_gradients_are_those_of_the_loss():
    game, chance = open_game("tactics"), np.random.default_rng(0)
    network = untrained(survey(game, 2), 0)
    batch, texts = lessons_of(game, network, 2, 1)
    batch.action_worths = chance.random(len(batch.action_worths))
    batch.targets = chance.random(batch.targets.shape)
    tokens = csr_array(chance.random((len(texts), 9)) * (chance.random((len(texts), 9)) < 0.1))
    weights = {name: each.astype(float) for name, each in network.weights.items()}
    weights["features"] = chance.normal(0, 0.3, (9, len(weights["bias"])))
    found_all = gradients(weights, tokens, batch, 0.3)[0]
    assert set(found_all) == set(weights)
    for name, found in found_all.items():
        uphill = np.where(found < 0, -1, 1)  # or the parts could cancel, and leave only rounding
        nudge = uphill * abs(chance.normal(0, 1e-8, found.shape))
        more, less = (
            gradients(weights | {name: weights[name] + sign * nudge}, tokens, batch, 0.3)[1]
            for sign in (1, -1)
        )
        assert (more - less) / 2 == pytest.approx((found * nudge).sum(), rel=0.001, abs=0), name


def test_a_card_is_told_by_its_numbers_and_a_list_that_changes_nothing_is_not_read():
    game = example("foundry")
    _, texts = lessons_of(game, untrained(survey(game, 2), 0), 2, 1)
    assert any(name == "/market|.cost#" for text in texts for name, _ in features_in(text))
    assert set(survey(open_game("mentor"), 2).unread) == {"memories", "reports"}


def test_a_file_that_is_damaged_stale_or_newer_is_named_and_not_played(monkeypatch):
    game, other, told = example("pig"), example("pig", {"goal": 50}), []
    data, path = keep_expert(game, 2, barely_trained(game, 2), {"matches": 2}, pytest.fail)
    assert cache.find_expert(game, 2, told.append) == data
    assert cache.find_expert(other, 2, told.append) is cache.find_expert(game, 3, told.append)
    assert told == []
    assert cache.nearest_network(other, 2).path == path

    expert = files.read_expert(data)
    stale = files.expert_bytes(replace(expert, fingerprint="0" * 20))
    with monkeypatch.context() as later:
        later.setattr(files, "FORMAT", files.FORMAT + 1)
        newer = files.expert_bytes(expert)
    flipped = data[:300] + bytes([data[300] ^ 1]) + data[301:]
    for content, why in [
        *((each, "damaged") for each in (b"", b"text", data[:-40], flipped)),
        (stale, "made for other rules"),
        (newer, "newer Kibitz"),
    ]:
        path.write_bytes(content)
        assert cache.find_expert(game, 2, told.append) is None
        assert str(path) in told[-1]
        assert why in told.pop()
    state = game.start(game.roster(2), SeededChance(0), SILENT)
    with pytest.raises(InputError, match="no expert yet"):
        make_bot("expert", game.heuristic(), SeededChance(0)).decide(Sight(state, 0))


def test_a_bot_that_would_put_off_the_end_of_its_turn_loses_patience():
    game = open_game("conquest")
    network = replace(barely_trained(game, 1), deference=-1e3)  # it does anything but as advised
    runner, streaks = MatchRunner(game, ["random"], 0), []
    runner.players[:], runner.most_moves = [bot := bot_of(network, game, runner.bot_chance)], 400

    def note(state, mover, sight):
        streaks.append(sight.streak * (mover is bot))
        return mover.decide(sight)

    runner.director = note
    runner.play(0)
    assert 0 < max(streaks) < bot.patience + 30


@pytest.mark.slow
def test_a_network_that_does_worse_than_the_games_advice_is_held_to_it():
    game = open_game("tactics")
    course = Course(replace(barely_trained(game, 2), deference=-1e3), 1, [])
    with Crew(1) as crew:
        hold_to_advice(Subject("tactics", {}, None, 2, 1000), course, 0, crew)
    assert course.best.deference == ADVICE_ALONE


def test_a_strategy_is_a_bot_by_its_name(monkeypatch):
    class Leftmost(Heuristic):
        def suggest(self, state, seat, chance, most):
            return [[next(column for column in range(1, 8) if not state.is_full(column))]]

    game = open_game("connect_four")
    monkeypatch.setattr(type(game), "strategies", lambda self: {"left": Leftmost()})
    summary = simulate(Job("connect_four", 2, ("left", "left")), jobs=1)
    assert (summary["moves"], summary["seats"][0]["win_share"]) == (2 * 19, 1)
    with pytest.raises(InputError, match='Did you mean "left"'):
        Job("connect_four", 2, ("lef", "left")).open()


@pytest.mark.long
def test_a_seed_gives_the_same_network_on_any_crew_and_it_beats_random_play():
    job, networks = Job("connect_four", 200, ("expert", "random")), []
    for jobs in (1, 2):
        with Crew(jobs) as crew:
            data, _ = make_expert(job, crew, Plan(matches=4_600, afresh=True), Listener())
        networks.append(files.read_expert(data).skill)
    assert networks[0].names == networks[1].names
    for name, weights in networks[0].weights.items():
        assert (weights == networks[1].weights[name]).all()
    assert simulate(job, jobs=1)["bots"]["expert"]["ci"][0] > 0.75


@pytest.mark.slow
def test_sim_trains_first_and_says_so_and_only_once(tmp_path):
    env, words = with_examples(tmp_path), ["sim", "pig", "--set=goal=8", "--bots=expert,random"]
    first, again = (run(tmp_path, *words, "--json", "--jobs=1", env=env) for _ in range(2))
    assert "Training one" in first.stderr
    assert again.stderr == ""
    bots = json.loads(first.stdout)["bots"]
    assert bots == json.loads(again.stdout)["bots"]
    assert bots["expert"]["ci"][0] > 0.5


@pytest.mark.slow
def test_ctrl_c_keeps_what_was_learnt_and_the_next_training_goes_on_from_it(tmp_path):
    env, errors = with_examples(tmp_path), tmp_path / "errors"
    command = [sys.executable, "-m", "kibitz", "train", "pig", "--json"]
    with (
        errors.open("w") as file,
        subprocess.Popen(command, env=env, stdout=subprocess.PIPE, stderr=file) as training,
    ):
        eventually(lambda: "over its best self" in errors.read_text(), 120)
        training.send_signal(signal.SIGINT)
        stopped = json.load(training.stdout)
    assert (training.returncode, stopped["ending"]) == (130, "stopped")
    assert cache.find_expert(example("pig"), 2, pytest.fail) is None

    done = run(tmp_path, "train", "pig", "--matches=10", "--json", env=env)
    assert done.returncode == 0, done.stderr
    finished = json.loads(done.stdout)
    assert finished["matches"] > stopped["matches"] > 0
    rivals = {each["rival"].partition(":")[0]: each for each in finished["contests"]}
    assert list(rivals) == ["random", "greedy", "mcts"]
    assert rivals["random"]["expert"]["win_share"] > 0.6
