"""All the play that a report rests on: the run itself, and a ladder of stronger bots."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace

from kibitz.lab.batches import MatchRow
from kibitz.lab.broken_matches import Stalemates, add_crashes
from kibitz.lab.crew import Crew
from kibitz.lab.job import Job
from kibitz.lab.simulate import AllCrashed, Progress, Run, Stopped, run, with_skill
from kibitz.lab.skill import RANDOM
from kibitz.lab.summary import Average, Share
from kibitz.lab.tally import CHIPS, Tally

SEARCH_RUNGS = 4
LEAST_SIMULATIONS = 4
BASELINE = "greedy"
HOPELESS_RUNG = 3
"""A rung is given up if so many matches at its start are all stalemates."""
MOST_CARELESS = 2_000


@dataclass(frozen=True)
class Study:
    """``ladder`` has what each of its bots won, or in a game for chips how many.

    Among rivals, a bot took one seat against the baseline in the others. Otherwise it took all.
    """

    run: Run
    ladder: list[Share | Average] = field(default_factory=list)
    ladder_stalemates: list[Stalemates] = field(default_factory=list)
    careless: Tally | None = None
    """The same game under random play, to show which verdicts depend on skill."""


def careless_play(job: Job, crew: Crew) -> Tally | None:
    """None if the job is of random play itself, or if that comes to nothing."""
    if set(job.bots) != {RANDOM}:
        random = replace(job, games=min(job.games, MOST_CARELESS), bots=(RANDOM,) * len(job.bots))
        with suppress(Stopped, AllCrashed):
            return run(random, crew, hopeless_after=HOPELESS_RUNG).tally
    return None


def rungs(job: Job) -> list[str]:
    """Random, greedy, and searches that double up to a quarter of the game's usual."""
    least = max(LEAST_SIMULATIONS, job.open().heuristic().simulations >> (SEARCH_RUNGS + 1))
    return ["random", BASELINE, *(f"mcts:{least << rung}" for rung in range(SEARCH_RUNGS))]


def matches_in_study(job: Job, per_rung: int) -> int:
    """How far its progress will count."""
    return job.games + per_rung * len(rungs(job))


def study(
    job: Job,
    crew: Crew,
    per_rung: int,
    progress: Progress | None = None,
    keep_rows: Callable[[list[MatchRow]], object] | None = None,
) -> Study:
    """If the crew is stopped, the study has what was done by then.

    The run's summary also tells of the ladder's crashes, and of a stop on the ladder. If none of
    the run's matches came to an end, there is no ladder.
    """
    main = with_skill(run(job, crew, progress, observed=True, keep_rows=keep_rows), crew)
    careless = careless_play(job, crew) if main.tally.length.played else None
    studied, before = Study(main, careless=careless), job.games
    crashes, stopped = main.summary.get("crashes", []), False

    def onward(done: int) -> object:
        return progress and progress(before + done)

    for bot in rungs(job) if per_rung and main.tally.length.played else []:
        other = bot if job.open().cooperative else BASELINE
        rung = replace(job, games=per_rung, bots=(bot, *[other] * (len(job.bots) - 1)))
        try:
            played = run(rung, crew, onward, hopeless_after=HOPELESS_RUNG)
        except Stopped:
            stopped = True
        except AllCrashed as failure:
            add_crashes(crashes, failure.crashes)
        else:
            summary, tally = played.summary, played.tally
            add_crashes(crashes, summary.get("crashes", []))
            if main.tally.unit() != CHIPS:
                studied.ladder.append(Share(bot, Share.of(bot, tally.bots[bot]).share, tally.games))
            elif tally.unit() == CHIPS:
                studied.ladder.append(Average.of(bot, tally.scores_by("bot")[bot]))
            if "stalemates" in summary:
                studied.ladder_stalemates.append(summary["stalemates"])
            stopped = "stopped" in summary
        if stopped:
            break
        before += per_rung
    if crashes:
        main.summary["crashes"] = crashes
    if stopped:
        main.summary["stopped"] = True
    return studied
