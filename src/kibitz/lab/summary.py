"""From counts to shares, with their intervals."""

from dataclasses import dataclass
from math import floor, inf, log10, sqrt
from typing import NotRequired, Self, TypedDict

from kibitz.lab.broken_matches import Crash, Stalemates
from kibitz.lab.job import Job
from kibitz.lab.skill import Skills
from kibitz.lab.tally import CHIPS, WIN, Sum, Tally
from kibitz.library.messages import Messages

Z_95 = 1.959963984540054


def wilson(share: float, count: int) -> tuple[float, float]:
    """The 95% Wilson interval. Split wins vary less than whole ones, so it errs on the wide side.

    >>> [round(end, 3) for end in wilson(0.5, 100)]
    [0.404, 0.596]
    """
    spread = Z_95**2 / count
    middle = (share + spread / 2) / (1 + spread)
    half = sqrt(spread * share * (1 - share) + spread**2 / 4) / (1 + spread)
    return max(0.0, min(share, middle - half)), min(1.0, max(share, middle + half))


@dataclass(frozen=True)
class Share:
    """How much somebody won, of so many matches."""

    name: str
    share: float
    played: int

    @classmethod
    def of(cls, name: str, wins: Sum) -> Self:
        """From a sum in parts of ``WIN``."""
        return cls(name, wins.total / (WIN * wins.played), wins.played)

    @property
    def interval(self) -> tuple[float, float]:
        """At 95%."""
        return wilson(self.share, self.played)

    @property
    def margin(self) -> float:
        """Half its width."""
        return (self.interval[1] - self.interval[0]) / 2

    def __str__(self) -> str:
        if self.margin > max(0.01, min(self.share, 1 - self.share)):  # ± would pass 0 or 100%
            return "{:.0%} ({:.0f} to {:.0f})".format(self.share, *(100 * e for e in self.interval))
        return f"{self.share:.0%} ± {max(1, round(100 * self.margin))}"


@dataclass(frozen=True)
class Average:
    """Somebody's points or chips a match. ``spread`` is their standard deviation."""

    name: str
    mean: float
    spread: float
    played: int

    @classmethod
    def of(cls, name: str, scores: Sum) -> Self:
        """From a sum in parts of ``WIN``."""
        count = scores.played
        variance = (count * scores.squares - scores.total**2) / (count * max(1, count - 1))
        return cls(name, scores.total / (WIN * count), sqrt(variance) / WIN, count)

    @property
    def margin(self) -> float:
        """Half the width of Student's 95% interval. One match sets no bound."""
        from scipy.special import stdtrit

        if self.played < 2:
            return inf
        return float(stdtrit(self.played - 1, 0.975)) * self.spread / sqrt(self.played)

    @property
    def interval(self) -> tuple[float, float]:
        """At 95%."""
        return self.mean - self.margin, self.mean + self.margin

    def written(self, value: float) -> str:
        """With as many decimals as give the margin two figures, from 1 to 3."""
        places = 1 - floor(log10(self.margin)) if 0 < self.margin < inf else 1
        return f"{value:z,.{min(3, max(1, places))}f}"

    def __str__(self) -> str:
        margin = f" ± {self.written(self.margin)}" if self.played > 1 else ""
        return self.written(self.mean) + margin


class Score(TypedDict):
    """An ``Average`` in a summary. After one match it has no ``ci``."""

    mean: float
    ci: list[float] | None


class Standing(TypedDict, total=False):
    """How a bot, a seat or a faction did. A game for ``chips`` has no ``win_share`` or ``ci``."""

    win_share: float
    ci: list[float]
    played: int
    points: Score
    chips: Score


class Metric(TypedDict, total=False):
    """One of a game's own numbers has a ``mean``; a flag has a ``share`` and its ``ci``."""

    mean: float
    share: float
    ci: list[float]


class Troubles(TypedDict, total=False):
    """What went wrong in a run or cut it short, if anything did."""

    crashes: list[Crash]
    given_up: bool
    stopped: bool


class Summary(Troubles):
    """What ``simulate`` returns, and ``kibitz sim --json`` prints."""

    game: str
    seed: int
    options: dict[str, object]
    games: int
    moves: int
    seconds: float
    bots: dict[str, Standing]
    seats: list[Standing]
    no_winner: int
    endings: dict[str, int]
    unit: NotRequired[str]
    factions: NotRequired[dict[str, Standing]]
    metrics: NotRequired[dict[str, Metric]]
    stalemates: NotRequired[Stalemates]
    findings: NotRequired[list[str]]
    skill: NotRequired[Skills]


def summarise(job: Job, tally: Tally, seconds: float) -> Summary:
    """All that the tally says."""
    game, unit = job.open(), tally.unit()

    def standing(kind: str, name: object, wins: Sum) -> Standing:
        return _standing(wins, unit, tally.scores_by(kind).get(str(name)))

    bots = [name for name in (*job.bots, *sorted(tally.bots)) if name in tally.bots]
    summary = Summary(
        game=job.game,
        seed=job.seed,
        options=game.settings,
        games=tally.games,
        moves=tally.moves,
        seconds=round(seconds, 6),
        bots={name: standing("bot", name, tally.bots[name]) for name in bots},
        seats=[standing("seat", seat, wins) for seat, wins in tally.seats.items()],
        no_winner=tally.no_winner,
        endings=dict(sorted(tally.endings.items())),
    )
    if unit:
        summary["unit"] = unit
    if game.cooperative and unit != CHIPS:  # a bot in several seats still has one result a match
        for bot in summary["bots"].values():
            bot["ci"] = list(wilson(bot["win_share"], tally.games))
    if factions := sorted(tally.factions):
        summary["factions"] = {
            name: standing("faction", name, tally.factions[name]) for name in factions
        }
    if metrics := summarise_metrics(tally):
        summary["metrics"] = metrics
    return summary


def summarise_metrics(tally: Tally) -> dict[str, Metric]:
    """The mean of each of a game's own numbers, and how often each of its flags was set."""
    metrics = {name: Metric(mean=each.mean()) for name, each in sorted(tally.numbers.items())}
    for name, flag in sorted(tally.flags.items()):
        metrics[name] = Metric(share=flag.mean(), ci=list(wilson(flag.mean(), flag.played)))
    return metrics


def _standing(wins: Sum, unit: str | None, scores: Sum | None) -> Standing:
    won = Share.of("", wins)
    standing = Standing(win_share=won.share, ci=list(won.interval), played=won.played)
    if unit == CHIPS:
        standing = Standing(played=won.played)
    if scores is not None:
        average = Average.of("", scores)
        score = Score(mean=average.mean, ci=list(average.interval) if scores.played > 1 else None)
        standing["chips" if unit == CHIPS else "points"] = score
    return standing


def averages(tally: Tally, kind: str, messages: Messages) -> list[Average]:
    """The points or chips of each seat, in order; or of each bot or faction, the most first."""
    scores = tally.scores_by(kind)
    if kind == "seat":
        return [Average.of(messages.seat(int(seat)), scores[seat]) for seat in scores]
    found = [
        Average.of(messages.text(f"faction.{name}") if kind == "faction" else name, scores[name])
        for name in sorted(scores)
    ]
    return sorted(found, key=lambda each: -each.mean)


def metric_label(name: str, messages: Messages) -> str:
    """The words for ``rounds``, or for ``fell/Name``."""
    key, _, about = name.partition("/")
    label = messages.text(f"metric.{key}", fallback=key.replace("_", " ").capitalize())
    return f"{label}, {about}" if about else label
