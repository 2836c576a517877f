"""How good a run's bots are known to be. A figure is no better than the play behind it."""

import time
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial
from math import hypot, inf, sqrt
from typing import Literal, NotRequired, TypedDict

from kibitz.bots.payoffs import suggests
from kibitz.bots.specs import EXPERT, is_expert
from kibitz.lab.batches import play_batch
from kibitz.lab.broken_matches import HOPELESS_AFTER, BrokenMatches
from kibitz.lab.crew import Crew
from kibitz.lab.job import Job
from kibitz.lab.tally import CHIPS, WIN, Sum, Tally, add_up
from kibitz.library.games import AnyGame

RANDOM = "random"
LOOKS = (40, 160, 600)
"""After so many matches it looks whether a bot is plainly better, and stops if it is."""
FEWEST_MATCHES = 10
ENOUGH_TO_DISMISS = 100
SURE = 2.5
"""In standard errors. It is above the usual 2, as there are several looks."""
SLIGHT = 0.25
"""An edge over random play of under so many standard deviations of a match hardly matters."""
FOREGONE = 0.1
"""A team that wins or loses more seldom than this shows nothing about luck."""
LUCK_TESTER = "mcts:24"
SEED_SHIFT = 2**61

Level = Literal["perfect", "better_than_random", "no_better_than_random", "all_luck", "unmeasured"]


class BotSkill(TypedDict):
    """What is known of a bot, and the same in words that follow its name."""

    level: Level
    text: str
    matches: NotRequired[int]
    """Against random play."""


Skills = dict[str, BotSkill]


@dataclass(frozen=True)
class Edge:
    """What a bot won against random play, and what that won. A team of each played alone."""

    own: Sum
    randoms: Sum
    tally: Tally
    apart: bool

    @property
    def size(self) -> float:
        """In payoff."""
        return (self.own.mean() - self.randoms.mean()) / WIN

    @property
    def error(self) -> float:
        """Its standard error. One rival's luck is the other's, so theirs add up."""
        errors = [_spread(each) / sqrt(self.tally.games) for each in (self.own, self.randoms)]
        return hypot(*errors) if self.apart else sum(errors)

    def is_sure(self) -> bool:
        """Whether the bot is better, beyond luck."""
        return self.size > SURE * self.error and self.tally.games >= FEWEST_MATCHES

    def is_slight(self) -> bool:
        """Whether the bot is surely not much better."""
        swing = max(_spread(self.own), _spread(self.randoms)) * (1 if self.apart else 2)
        is_in_doubt = not self.apart or FOREGONE < self.own.mean() / WIN < 1 - FOREGONE
        enough = self.tally.games >= ENOUGH_TO_DISMISS and (
            is_in_doubt or self.tally.unit() == CHIPS
        )
        return enough and self.size + 2 * self.error <= SLIGHT * swing

    def __str__(self) -> str:
        matches = f"{self.tally.games:,} matches"
        if self.tally.unit() == CHIPS and not self.apart:
            scores = self.tally.scores_by("bot")
            chips = next(total for bot, total in scores.items() if bot != RANDOM).mean() / WIN
            return f"takes {chips:+.2f} chips a match from random play, over {matches}"
        own, theirs = self.own.mean() / WIN, self.randoms.mean() / WIN
        if self.apart:
            return f"wins {own:.0%} of {matches}, where random play wins {theirs:.0%}"
        return f"wins {own:.0%} of {matches} against random play, which wins {theirs:.0%} a seat"


def usual_bot(game: AnyGame) -> str:
    """The lab's bot, unless it is told another: ``greedy`` only if the game gives it advice."""
    return "greedy" if suggests(game.heuristic()) else EXPERT


def skills_of(job: Job, crew: Crew, most_matches: int) -> Skills:
    """Each bot plays at most so many matches against random play. The job has any expert's file."""
    return {bot: skill_of(job, bot, crew, most_matches) for bot in dict.fromkeys(job.bots)}


def skill_of(job: Job, bot: str, crew: Crew, most_matches: int) -> BotSkill:
    """That of one of the job's bots."""
    if bot == RANDOM:
        return BotSkill(level="no_better_than_random", text="plays at random")
    if is_expert(bot) and is_solved(job):
        return BotSkill(level="perfect", text="plays perfectly, as the game is solved")
    return judged(edge_of(job, bot, crew, most_matches))


def judged(edge: Edge | None) -> BotSkill:
    """What an edge says of its bot."""
    if edge is None:
        return BotSkill(level="unmeasured", text="was not measured, in so short a run")
    matches = edge.tally.games
    if edge.is_sure():
        return BotSkill(level="better_than_random", text=str(edge), matches=matches)
    if matches < ENOUGH_TO_DISMISS:
        return BotSkill(level="unmeasured", text=f"{edge}: too few to tell", matches=matches)
    text = f"is not shown to be better than random play: it {edge}"
    return BotSkill(level="no_better_than_random", text=text, matches=matches)


def is_solved(job: Job) -> bool:
    """Whether the job's expert is a solution."""
    from kibitz.bots.expert.files import read_expert  # NumPy is slow to import

    return job.expert is not None and "solution" in read_expert(job.expert).history


def are_poor(skills: Mapping[str, BotSkill]) -> bool:
    """Whether no verdict may rest on these bots."""
    return any(each["level"] == "no_better_than_random" for each in skills.values())


def excused(skills: Skills, job: Job, crew: Crew, most_matches: int, until: float = inf) -> Skills:
    """The same; but no bot is poor if a search shows the game to be all luck."""
    edge = edge_of(job, LUCK_TESTER, crew, most_matches, LOOKS, until) if are_poor(skills) else None
    return as_all_luck(skills) if edge and edge.is_slight() and not edge.is_sure() else skills


def as_all_luck(skills: Skills) -> Skills:
    """The same, in a game that has been shown to be all luck."""
    text = "is as good as any, as a search does no better here than random play"
    lucky = BotSkill(level="all_luck", text=text)
    return {bot: lucky if are_poor({bot: each}) else each for bot, each in skills.items()}


def edge_of(
    job: Job,
    bot: str,
    crew: Crew,
    most_matches: int,
    looks: tuple[int, ...] = LOOKS,
    until: float = inf,
) -> Edge | None:
    """None if there are too few matches to play, or too few came to an end."""
    players, seed = len(job.bots), (job.seed + SEED_SHIFT) % 2**64
    apart = players == 1 or job.open().cooperative
    sides = [(RANDOM,) * players, (bot,) * players] if apart else [(bot, *[RANDOM] * (players - 1))]
    tallies, done, edge = [Tally() for _ in sides], 0, None
    for look in sorted({min(each, most_matches) for each in looks} - {*range(FEWEST_MATCHES)}):
        for bots, tally in zip(sides, tallies, strict=True):
            if not _play(replace(job, bots=bots, seed=seed), crew, range(done, look), tally, until):
                return edge
        done, edge = look, Edge(tallies[-1].bots[bot], tallies[0].bots[RANDOM], tallies[-1], apart)
        if edge.is_sure() or time.monotonic() > until:
            break
    return edge


def _play(job: Job, crew: Crew, numbers: range, tally: Tally, until: float) -> bool:
    broken, task = BrokenMatches(), partial(_batch, job, numbers.start)
    for done, (more, its_broken) in crew.play(task, len(numbers), HOPELESS_AFTER):
        add_up(tally, more)
        broken.add(its_broken)
        if broken.is_hopeless(done):
            return False
        if time.monotonic() > until and done >= FEWEST_MATCHES:
            break
    return tally.games > 1 and not crew.stopping.is_set()


def _batch(job: Job, before: int, first: int, end: int) -> tuple[Tally, BrokenMatches]:
    batch = play_batch(job, False, False, before + first, before + end)
    return batch.tally, batch.broken


def _spread(won: Sum) -> float:
    return sqrt(max(0.0, won.squares / won.played - won.mean() ** 2)) / WIN
