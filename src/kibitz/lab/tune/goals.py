"""What a designer wants of a game, and how a run measures up to it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt
from statistics import fmean

from kibitz.engine import InputError
from kibitz.errors import did_you_mean
from kibitz.lab.simulate import Run
from kibitz.lab.summary import Z_95, Average, Share
from kibitz.lab.tally import CHIPS, Tally
from kibitz.lab.tune.knobs import NUMBER

TOLERANCES = {"factions": 0.04, "matchups": 0.10, "seats": 0.04}
"""How far from a fair share each goal of balance allows, unless it is given a range."""
AIM = 0.5
"""The search aims at this middle part of a range, so that luck does not undo the result."""
RANGE = re.compile(rf"(-?{NUMBER})%?\.\.(-?{NUMBER})%?")


@dataclass(frozen=True)
class Goal:
    """Its ``bounds`` are as typed, so in percent for a share."""

    name: str
    bounds: tuple[float, float] | None = None


@dataclass(frozen=True)
class GoalFigure:
    """One figure of a goal, such as one faction's wins, and the range that it should be in."""

    goal: str
    name: str
    share: bool
    value: float
    ci: tuple[float, float]
    low: float
    high: float

    @property
    def offset(self) -> float:
        """0 in the middle of the range, and -1 and 1 at its ends."""
        return (2 * self.value - self.low - self.high) / (self.high - self.low)

    @property
    def inside(self) -> bool:
        """Whether the estimate is in the range."""
        return self.low <= self.value <= self.high


def verdict(figures: Sequence[GoalFigure]) -> str:
    """Plainly ``met`` or ``missed`` only if the intervals say so too."""
    if any(each.ci[1] < each.low or each.ci[0] > each.high for each in figures):
        return "missed"
    if not all(each.inside for each in figures):
        return "probably missed"
    sure = all(each.low <= each.ci[0] and each.ci[1] <= each.high for each in figures)
    return "met" if sure else "probably met"


def read_goals(texts: Sequence[str]) -> list[Goal]:
    """The goals that ``--goal NAME[=LOW..HIGH]`` gives."""
    goals = {}
    for text in texts:
        name, equals, span = (part.strip() for part in text.partition("="))
        given = RANGE.fullmatch(span.replace(" ", ""))
        if equals and (given is None or float(given[1]) >= float(given[2])):
            raise _bad(text, f"give a range from low to high, such as {name[:60]}=40..60.")
        goals[name] = Goal(name, (float(given[1]), float(given[2])) if given else None)
    return list(goals.values())


def _bad(goal: str, problem: str) -> InputError:
    return InputError("bad_input", f"--goal {goal[:100]}: {problem}")


def measure(goal: Goal, run: Run, rivals: bool) -> list[GoalFigure]:
    """The goal's figures, or an ``InputError`` if this game has none for it."""
    tally, name = run.tally, goal.name
    unit = tally.unit()
    is_metric = name in run.summary.get("metrics", {})
    if (name == unit and not is_metric) or (unit == CHIPS and name in ("seats", "factions")):
        return _scores(goal, tally, str(unit))
    if unit == CHIPS and name in ("wins", "matchups"):
        raise _bad(name, "this game is played for chips. Aim at seats=-0.1..0.1, say.")
    fair = fmean(Share.of("", wins).share for wins in tally.seats.values())
    if name in TOLERANCES:
        if not rivals:
            advice = "Aim at how often they win, as in wins=60..80, or at a length."
            raise _bad(name, f"the players here are not rivals. {advice}")
        return [_share(goal, each, fair) for each in _contestants(name, tally)]
    known = [*TOLERANCES, "moves", "wins", *run.summary.get("metrics", {})]
    if name not in known:
        known += [unit] if unit else []
        raise _bad(name, f"there is no such goal. {did_you_mean(name[:60], known)}")
    if goal.bounds is None:
        raise _bad(name, f"give it a range, such as {name}=40..60.")
    if name == "wins":
        wins = fair if rivals else 1 - tally.no_winner / tally.games
        return [_share(goal, Share(name, wins, tally.games))]
    if name != "moves" and (flag := tally.flags.get(name)):
        return [_share(goal, Share(name, flag.mean(), flag.played))]
    number = tally.length if name == "moves" else tally.numbers[name]
    mean, count = number.mean(), number.played
    half = Z_95 * sqrt(max(0.0, number.squares / count - mean**2) / max(1, count - 1))
    return [GoalFigure(name, name, False, mean, (mean - half, mean + half), *goal.bounds)]


def _scores(goal: Goal, tally: Tally, unit: str) -> list[GoalFigure]:
    """The points or chips a match of each seat, or of each faction."""
    if goal.bounds is None and goal.name not in TOLERANCES:
        raise _bad(goal.name, f"give it a range in {unit} a match, as in --goal {goal.name}=-1..1.")
    by_seat = goal.name != "factions"
    scores = tally.scores_by("seat" if by_seat else "faction")
    if not scores:
        raise _bad(goal.name, "it needs a game with factions.")
    figures = []
    for name in sorted(scores):
        seen = Average.of(f"player {int(name) + 1}" if by_seat else name, scores[name])
        ci = seen.interval if seen.played > 1 else (seen.mean, seen.mean)
        slack = float(f"{2 * TOLERANCES.get(goal.name, 0) * seen.spread:.1g}") or 0.01
        bounds = goal.bounds or (-slack, slack)
        figures.append(GoalFigure(goal.name, seen.name, False, seen.mean, ci, *bounds))
    return figures


def _contestants(goal: str, tally: Tally) -> list[Share]:
    """Those whom a goal of balance wants to be even."""
    if goal == "seats":
        return [Share.of(f"player {seat + 1}", wins) for seat, wins in tally.seats.items()]
    matchups = {f"{a} against {b}": wins for (a, b), wins in tally.matchups.items() if a < b}
    if found := tally.factions if goal == "factions" else matchups:
        return [Share.of(name, found[name]) for name in sorted(found)]
    needs = "factions" if goal == "factions" else "two players, of different factions"
    raise _bad(goal, f"it needs a game with {needs}.")


def _share(goal: Goal, seen: Share, fair: float = 0) -> GoalFigure:
    if goal.bounds is None:
        low, high = fair - TOLERANCES[goal.name], fair + TOLERANCES[goal.name]
    else:
        low, high = goal.bounds[0] / 100, goal.bounds[1] / 100
        if low < 0 or not 0.01 < high <= 1:
            raise _bad(goal.name, "its range is in percent, such as 40..60.")
        if goal.name in TOLERANCES and not low <= fair <= high:
            raise _bad(goal.name, f"the range must hold the fair share, which is {fair:.1%}.")
    low, high = round(low, 9), round(high, 9)
    return GoalFigure(goal.name, seen.name, True, seen.share, seen.interval, low, high)
