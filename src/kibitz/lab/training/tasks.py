"""What a crew's workers do for a training. A match depends only on its seed and its number."""

import pickle
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from threadpoolctl import threadpool_limits

from kibitz.bots.expert.bot import bot_of, judge_of
from kibitz.bots.expert.network import Network
from kibitz.bots.garbage import seldom_collecting
from kibitz.engine.packs import PackFiles
from kibitz.lab.matches import MatchRunner
from kibitz.lab.training.batches import Batch
from kibitz.lab.training.experience import Experience, packed
from kibitz.lab.training.lessons import Lessons
from kibitz.lab.training.self_play import SelfPlay
from kibitz.library.games import AnyGame, open_game


@dataclass(frozen=True)
class Subject:
    """The game to learn, as data. A match is given up after ``most_moves``."""

    game: str
    options: Mapping[str, object]
    pack: PackFiles | None
    players: int
    most_moves: int

    def open(self) -> AnyGame:
        """The game."""
        return open_game(self.game, self.options, self.pack)

    def runner(self, seed: int) -> MatchRunner:
        """Its players are to be replaced. No network can learn the pack's secrets from it."""
        runner = MatchRunner(self.open(), ["random"] * self.players, seed)
        runner.most_moves, runner.forgets_pack_secrets = self.most_moves, True
        return runner


@dataclass(frozen=True)
class Played:
    """Some matches of self-play."""

    experience: Experience
    token_texts: list[str]
    moves: int


def sendable(network: Network) -> bytes:
    """For a worker, which reads it once however many tasks bring it. It is never stored."""
    return pickle.dumps(network)


@lru_cache(maxsize=3)
def _received(network: bytes) -> Network:
    _use_one_thread()
    found: Network = pickle.loads(network)  # noqa: S301 - it comes from this training
    return found


@lru_cache(maxsize=1)
def _use_one_thread() -> None:
    threadpool_limits(1)


def play_itself(
    subject: Subject, sent: bytes, seed: int, batch: Batch, pieces: int, first: int, end: int
) -> Played:
    """Some of the so many pieces of a batch."""
    since, until = (batch.first + batch.matches * piece // pieces for piece in (first, end))
    game, network = subject.open(), _received(sent)
    judge = judge_of(network, game)
    lessons, runner = Lessons(), subject.runner(seed)
    playing = SelfPlay(runner, judge, network, lessons, batch.foresight(), batch.stride)
    with seldom_collecting():
        for number in range(since, until):
            playing.play(number)
    experience, used = packed(lessons, 2 * judge.seats)
    texts = judge.reader.lexicon.texts
    return Played(experience, [texts[each] for each in used.tolist()], lessons.moves)


def play_pairs(
    subject: Subject, new: bytes, old: bytes, seed: int, first: int, end: int
) -> list[float]:
    """How much more the new network's seats win than the old one's, in each pair of matches.

    The two of a pair have the same dice, with the networks swapped. A team is all of one.
    """
    game, players = subject.open(), subject.players
    gains = [0.0] * (end - first)
    for swapped in (0, 1):
        runner = subject.runner(seed)
        bots = [bot_of(_received(each), game, runner.bot_chance) for each in (new, old)]
        sides = [(swapped + place * (not game.cooperative)) % 2 for place in range(players)]
        runner.players[:] = [bots[side] for side in sides]
        for number in range(first, end):
            outcome = runner.play(number)
            for place, side in enumerate(sides):
                payoff = outcome.payoffs[outcome.first_player + (place - number) % players]
                gains[number - first] += (-payoff if side else payoff) / players
    return gains
