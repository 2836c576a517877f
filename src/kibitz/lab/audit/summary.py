"""An audit's conclusions, and the same as data."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NotRequired, Self, TypedDict

from kibitz.lab.audit.conduct import Audit
from kibitz.lab.audit.costs import Cost
from kibitz.lab.audit.findings import Finding, findings_of
from kibitz.lab.audit.things import Thing
from kibitz.lab.audit.uses import rows_of
from kibitz.lab.audit.verdicts import STRONG, Verdicts
from kibitz.lab.audit.wording import Wording
from kibitz.lab.names import pack_title
from kibitz.lab.summary import Summary

MOST_NAMED = 6


class Measured(TypedDict):
    """What a restriction cost, in payoff, with its 95% interval."""

    cost: float
    ci: list[float]
    experiments: int


class ThingSummary(TypedDict):
    """A row of the audit's table. An action has no ``table``."""

    id: str
    name: str
    table: str | None
    offered: float
    choices: int
    pick_rate: float | None
    worth: Measured | None
    forced: Measured | None
    verdict: str | None


class FindingSummary(TypedDict):
    """``replay`` is a command that tells a match in words."""

    kind: str
    subject: str
    text: str
    evidence: str
    advice: str
    players: int
    replay: str | None


class AuditSummary(TypedDict):
    """What ``kibitz audit --json`` prints. ``runs`` has one for each number of players."""

    game: str
    pack: str
    options: dict[str, object]
    seed: int
    seconds: float
    findings: list[FindingSummary]
    things: list[ThingSummary]
    runs: list[Summary]
    not_examined: list[str]
    stopped: NotRequired[bool]


@dataclass(frozen=True)
class Conclusions:
    """There are no ``verdicts`` if the rules crash too often for any."""

    audit: Audit
    findings: list[Finding]
    verdicts: Verdicts | None = None
    wording: Wording | None = None
    things: list[Thing] = field(default_factory=list)

    @classmethod
    def of(cls, audit: Audit) -> Self:
        """They follow from its evidence alone."""
        if not audit.sittings:
            return cls(audit, findings_of(audit, None))
        first = audit.sittings[0]
        verdicts = Verdicts(first.run.job.open(), first.evidence, first.careless)
        things = sorted(verdicts.things, key=lambda each: (not each.table, each.kind, each.use))
        return cls(audit, findings_of(audit, verdicts), verdicts, Wording(first, verdicts), things)

    def verdict(self, thing: Thing) -> str | None:
        """The kind of the first finding on it."""
        return next((each.kind for each in self.findings if each.thing == thing), None)

    def summary(self) -> AuditSummary:
        """As JSON data."""
        audit, job, wording = self.audit, self.audit.job, self.wording
        summary = AuditSummary(
            game=job.game,
            pack=pack_title(job),
            options=job.open().settings,
            seed=job.seed,
            seconds=round(audit.seconds, 1),
            findings=[_finding(each) for each in self.findings],
            things=[self._thing(each, wording.name(each)) for each in self.things if wording],
            runs=[each.run.summary for each in audit.sittings],
            not_examined=list(self.not_examined()),
        )
        return {**summary, "stopped": True} if audit.stopped else summary

    def lacks_experiments(self) -> bool:
        """Whether things were chosen, but not one of them has a measured worth."""
        used = [each for each in self.things if each.users]
        return bool(used) and not any(each.without.is_known for each in used)

    def doubt(self) -> str | None:
        """Why a lack of findings would not mean that all is well, as a headline."""
        if not (self.audit.sittings and self.audit.sittings[0].is_sound):
            return "No verdict"
        if self.lacks_experiments():
            return "Too few experiments to judge the cards and actions"
        return None

    def not_examined(self) -> Iterator[str]:
        """What nobody should take it to have cleared."""
        audit, game = self.audit, self.audit.job.open()
        if not (self.verdicts and self.wording):
            yield "Anything but crashes: no bot can learn the game until those are mended."
            return
        if audit.stopped:
            yield "Whatever was still to come when it was stopped."
        for sitting in audit.sittings:
            if not sitting.is_sound:
                yield (
                    f"Strength and fairness with {sitting.players} players: the bot did not learn "
                    "to do better than random play there. Run kibitz train first."
                )
        if audit.left_out:
            yield f"Matches of {_counts(audit.left_out)} players."
        if len(audit.sittings) > 1:
            others = sorted(each.players for each in audit.sittings[1:])
            yield f"Cards and actions, in matches of {_counts(others)} players."
        wide = STRONG * self.verdicts.swing
        if self.lacks_experiments():
            yield "The worth of any card or action: there were too few experiments. Add minutes."
        elif vague := [t for t in self.things if t.users and 2 * t.without.error > wide]:
            names = _listed([self.wording.name(each) for each in vague], "and")
            yield f"The exact worth of {names}. More minutes would narrow their intervals."
        if unrivalled := [t for t in self.things if t.table and t.users and not t.choices]:
            names = _listed([self.wording.name(each) for each in unrivalled], "or")
            yield f"Whether {names} is useless: its only rival was a pass."
        for table in sorted({each.withheld_by for each in self.things if each.withheld_by}):
            withheld = [self.wording.name(t) for t in self.things if t.withheld_by == table]
            yield f"{_listed(withheld, 'and')}, which no row of {table} gives to a player."
        tables = {table for table, _ in rows_of(game).values()} - {t.table for t in self.things}
        if unchosen := sorted(
            tables - {t for t, row in rows_of(game).values() if self._is_faction(row["id"])}
        ):
            yield f"The rows of {_listed(unchosen, 'and')}, as no player chooses among them."
        if options := [name for name in game.settings if name != "turn_seconds"]:
            yield f"Other values of the options {_listed(options, 'and')}."
        yield "Combinations of cards, deals between players, and whatever the bot never thought of."
        yield "Whether it is fun."

    def _is_faction(self, name: object) -> bool:
        return name in self.audit.sittings[0].run.tally.factions

    def _thing(self, thing: Thing, name: str) -> ThingSummary:
        return ThingSummary(
            id=thing.use.id,
            name=name,
            table=thing.table,
            offered=thing.offered,
            choices=thing.choices,
            pick_rate=thing.pick_rate,
            worth=_measured(thing.without),
            forced=_measured(thing.always),
            verdict=self.verdict(thing),
        )


def _finding(finding: Finding) -> FindingSummary:
    moment = finding.moment
    return FindingSummary(
        kind=finding.kind,
        subject=finding.subject,
        text=finding.text,
        evidence=finding.evidence,
        advice=finding.advice,
        players=len(finding.job.bots),
        replay=finding.job.command(f"--match={moment[0]}") if moment else None,
    )


def _measured(cost: Cost) -> Measured | None:
    if not cost.is_known:
        return None
    return Measured(cost=cost.mean, ci=[cost.at_least(), cost.at_most()], experiments=cost.pairs)


def _counts(players: list[int]) -> str:
    return _listed([*map(str, players)], "or", most=len(players))


def _listed(names: list[str], joint: str, most: int = MOST_NAMED) -> str:
    names = list(dict.fromkeys(names))
    if len(names) > most:
        names = [*names[: most - 1], f"{len(names) - most + 1} more"]
    return f" {joint} ".join(filter(None, [", ".join(names[:-1]), names[-1]]))
