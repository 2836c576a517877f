"""Did my change help? Two versions of a game play the same matches, and each pair is compared.

What the dice and the line-up do to both versions cancels, so a difference shows sooner.
"""

from collections import Counter
from dataclasses import dataclass, field
from functools import partial
from typing import NotRequired, TypedDict

from kibitz.engine import COMPUTER, InputError
from kibitz.errors import RunFailed
from kibitz.lab.broken_matches import HOPELESS_AFTER, BrokenMatches, Stalemates
from kibitz.lab.crew import Crew
from kibitz.lab.job import Job
from kibitz.lab.matches import MatchRunner, Outcome
from kibitz.lab.names import Names, pack_title
from kibitz.lab.significance import LEVEL, holm, of_differences, unseen
from kibitz.lab.simulate import Progress, Stopped, ready
from kibitz.lab.skill import ENOUGH_TO_DISMISS, Skills, excused, skills_of
from kibitz.lab.summary import Troubles, metric_label
from kibitz.lab.tally import CHIPS, POINTS, WIN, Sum, add_up, in_wins, scores_of, sums

WINS = ("seat", "faction", "bot")
SHARES = (*WINS, "ending", "no_winner", "flag")
"""The kinds of measure that run from 0 to 1, in the order shown. Then come the plain numbers."""
KINDS = (CHIPS, *SHARES, POINTS, "moves", "metric")

Key = tuple[str, str]
"""A measure's kind, and its name within that."""


class Measure(TypedDict):
    """One figure under A and under B. ``ci`` is the difference's, and ``p`` is corrected."""

    name: str
    label: str
    is_share: bool
    pairs: int
    a: float
    b: float
    difference: float
    ci: list[float]
    p: float
    significant: bool


class Side(TypedDict):
    """A, or B."""

    seed: int
    options: dict[str, object]
    pack: str
    skill: Skills
    stalemates: NotRequired[Stalemates]
    crashed: NotRequired[int]


class Comparison(Troubles):
    """What ``kibitz compare --json`` prints."""

    game: str
    games: int
    bots: list[str]
    a: Side
    b: Side
    measures: list[Measure]


@dataclass
class _Pairs:
    """The running totals of a comparison, in parts of ``WIN``."""

    games: int = 0
    a: Counter[Key] = field(default_factory=Counter)
    differences: dict[Key, Sum] = field(default_factory=sums)
    unequal: Counter[Key] = field(default_factory=Counter)

    def count(self, a: dict[Key, int], b: dict[Key, int]) -> None:
        self.games += 1
        for key in a.keys() | b.keys():
            if key[0] == "ending" or (key in a and key in b):
                before, after = a.get(key, 0), b.get(key, 0)
                self.a[key] += before
                self.differences[key].add(after - before)
                self.unequal[key] += after != before


def compare(a: Job, b: Job, crew: Crew, progress: Progress | None = None) -> Comparison:
    """Play both. A pair with a crash in it is left out."""
    if (a.game, a.games, a.bots) != (b.game, b.games, b.bots) or a.games < 2:
        raise InputError(
            "bad_input", "Compare one game, with the same bots, over 2 matches or more."
        )
    a, b = ready(a, crew), ready(b, crew)
    pairs, broken = _Pairs(), [BrokenMatches(), BrokenMatches()]
    done, hopeless = 0, False
    for done, (more, broken_later) in crew.play(partial(_play, a, b), a.games, HOPELESS_AFTER):
        add_up(pairs, more)
        for side, later in zip(broken, broken_later, strict=True):
            side.add(later)
        if progress:
            progress(done)
        if hopeless := any(side.is_hopeless(done) for side in broken):
            break
    crashes = broken[0].crashes + broken[1].crashes
    if pairs.games < 2 and not crashes:
        raise Stopped
    if pairs.games < 2:
        raise RunFailed(f"The matches crash: {crashes[0]['error']}. See {crashes[0]['command']}")
    measures = _measures(pairs, Names(b.open()))
    differs = any(each["significant"] for each in measures)
    measuring = 0 if hopeless else max(done // 2, ENOUGH_TO_DISMISS * differs)
    comparison = Comparison(
        game=a.game,
        games=pairs.games,
        bots=list(a.bots),
        a=_side(a, broken[0], crew, measuring),
        b=_side(b, broken[1], crew, measuring),
        measures=measures,
    )
    if crashes:
        comparison["crashes"] = crashes
    if done < a.games:
        comparison["given_up" if hopeless else "stopped"] = True
    return comparison


def written(measure: Measure, value: float, sign: str = "") -> str:
    """One of its figures. A ``sign`` of "+" is for a difference."""
    plain = ".3f" if measure["name"].startswith("chips/") else ".1f"
    return format(value, sign + (".1%" if measure["is_share"] else plain))


def _side(job: Job, broken: BrokenMatches, crew: Crew, measuring: int) -> Side:
    skill = skills_of(job, crew, measuring)
    if job.expert is not None:
        skill = excused(skill, job, crew, measuring)
    side = Side(seed=job.seed, options=job.open().settings, pack=pack_title(job), skill=skill)
    if broken.stalemates:
        side["stalemates"] = broken.stalemates
    if broken.crashes:
        side["crashed"] = sum(each["count"] for each in broken.crashes)
    return side


def _play(a: Job, b: Job, first: int, end: int) -> tuple[_Pairs, list[BrokenMatches]]:
    pairs, broken = _Pairs(), [BrokenMatches(), BrokenMatches()]
    runners = [
        MatchRunner(job.open(), list(job.bots), job.seed, a.seed, job.expert) for job in (a, b)
    ]
    for number in range(first, end):
        sides, duels = [], 0
        for job, runner, its_broken in zip((a, b), runners, broken, strict=True):
            try:
                outcome = runner.play(number)
                sides.append(_measured(outcome))
                duels += len(a.bots) == 2 and COMPUTER not in outcome.state.roster
            except Exception as error:  # noqa: BLE001 - a designer's rules may raise anything
                its_broken.note_crash(job, number, error)
                continue
            if outcome.stalemate:
                its_broken.note_stalemate(job, number, outcome.moves)
        if duels == 2:  # of two, the one says it all
            sides[0].pop(("seat", str(runners[0].first_player + 1)), None)
        if len(sides) == 2:
            pairs.count(*sides)
    return pairs, broken


def _measured(outcome: Outcome) -> dict[Key, int]:
    """Each figure of a match, in whole parts of ``WIN``."""
    found = {("ending", outcome.result.ending): WIN}
    if not outcome.stalemate:
        found["moves", ""] = WIN * outcome.moves
    bots, together = outcome.bots, outcome.state.game.cooperative
    if len(bots) > 1 and not together:
        found["no_winner", ""] = WIN * (not outcome.result.winners)
    held: dict[Key, list[int]] = {}
    for seat, bot in enumerate(bots, outcome.first_player):
        won = in_wins(outcome.payoffs[seat])
        if seat == outcome.first_player or not together:
            found["seat", str(seat)] = won
        if faction := outcome.state.faction(seat):
            held.setdefault(("faction", faction), []).append(won)
        if len(set(bots)) > 1 and not together:
            held.setdefault(("bot", bot), []).append(won)
    found |= {key: sum(wins) // len(wins) for key, wins in held.items()}
    for (unit, kind, name), score in scores_of(outcome).items():
        if kind != "bot" or len(set(bots)) > 1:
            found[unit, f"{kind}/{name}"] = score
    for name, value in outcome.metrics.items():
        found["flag" if isinstance(value, bool) else "metric", name] = WIN * value
    return found


def _measures(pairs: _Pairs, names: Names) -> list[Measure]:
    measures = []
    for_chips = any(kind == CHIPS for kind, _ in pairs.differences)
    for kind, name in sorted(pairs.differences, key=lambda key: (KINDS.index(key[0]), key)):
        a, change = pairs.a[kind, name], pairs.differences[kind, name]
        count = pairs.games if kind == "ending" else change.played
        if count < 2 or (for_chips and kind in (*WINS, "no_winner")):
            continue
        margin, p = of_differences(count, change.total, change.squares, pairs.unequal[kind, name])
        difference = change.total / (count * WIN)
        low, high = difference - margin / WIN, difference + margin / WIN
        if kind in SHARES:  # the next pair may be unlike all of these
            low = max(-1.0, min(low, difference - unseen(count) * (1 + difference)))
            high = min(1.0, max(high, difference + unseen(count) * (1 - difference)))
        measure = Measure(
            name=f"{kind}/{name}".removesuffix("/"),
            label=_label(kind, name, names),
            is_share=kind in SHARES,
            pairs=count,
            a=a / (count * WIN),
            b=(a + change.total) / (count * WIN),
            difference=difference,
            ci=[low, high],
            p=p,
            significant=False,
        )
        measures.append(measure)
    for measure, p in zip(measures, holm([each["p"] for each in measures]), strict=True):
        measure["p"], measure["significant"] = p, p < LEVEL
    return measures


def _label(kind: str, name: str, names: Names) -> str:
    if kind in ("flag", "metric"):
        return metric_label(name, names.messages)
    if kind in WINS:
        return f"{_who(kind, name, names)} wins"
    if kind in (POINTS, CHIPS):
        whose, _, name = name.partition("/")
        return f"{_who(whose, name, names)}, {kind} a match"
    return {
        "ending": f"Ends by {name.replace('_', ' ')}",
        "no_winner": "Nobody wins",
        "moves": "Moves",
    }[kind]


def _who(kind: str, name: str, names: Names) -> str:
    if kind == "seat":
        return names.messages.seat(int(name))
    return names.messages.text(f"faction.{name}") if kind == "faction" else names.bot(name)
