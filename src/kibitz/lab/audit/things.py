"""Each card, piece and action of a game, with all that was measured of it."""

from collections import Counter, defaultdict
from collections.abc import Container
from dataclasses import dataclass, field, replace
from math import sqrt

from kibitz.lab.audit.census import Census, Restriction
from kibitz.lab.audit.costs import Cost
from kibitz.lab.audit.experiments import Evidence
from kibitz.lab.audit.uses import Rows, Use, UseReader, rows_of
from kibitz.lab.tally import WIN
from kibitz.library.games import AnyGame

MOST_WORDS = 24
"""A field with more different answers than this, none of them items, is not one of actions."""
MOSTLY = 0.5
"""If this share of a table's rows can be chosen, the others are meant to be."""
LEAST_DEMAND = 0.05


@dataclass(frozen=True)
class Thing:
    """An item is judged where it first comes up: a card in being bought, not in being played."""

    use: Use
    table: str | None
    """The pack's table of an item, or else its family. An action has none."""
    offered: float
    """The share of the matches in which it could be taken."""
    offered_at_random: float
    choices: int = 0
    picks: int = 0
    even: float = 0.0
    """Its picks if it were as good as the others of its kind."""
    demand: float = 1.0
    """How much of their even share the other items of its kind get, up to all of it."""
    users: int = 0
    users_won: float = 0.0
    without: Cost = field(default_factory=Cost)
    always: Cost = field(default_factory=Cost)
    is_plain: bool = True
    """Whether it is neither a mere number, nor what the game offers as a way to pass."""
    withheld_by: str | None = None
    """The table that equips the players with its kind, if none of its rows names this one."""

    @property
    def kind(self) -> str:
        """Those of one kind are each other's peers."""
        return self.table or f"{self.use.family}/"

    @property
    def due(self) -> float:
        """Its picks if it were taken as readily as the rest of its kind."""
        return self.even * self.demand

    @property
    def favour(self) -> float:
        """Above 1, it gets more than its due."""
        return self.picks / max(self.due, LEAST_DEMAND * self.even) if self.even else 1.0

    @property
    def pick_rate(self) -> float | None:
        """Where there was a choice."""
        return self.picks / self.choices if self.choices else None


def swing_of(evidence: Evidence) -> float:
    """Twice the standard deviation of a seat's payoff: 1 in an even game for two."""
    seats = evidence.tally.seats.values()
    variance = sum(each.squares / each.played - each.mean() ** 2 for each in seats) / len(seats)
    least = 1e-3 if evidence.tally.unit() == "chips" else 0.5
    return max(least, 2 * sqrt(max(0.0, variance)) / WIN)


def things_of(game: AnyGame, evidence: Evidence, careless: Census) -> list[Thing]:
    """Also those that only ``careless`` play came across, and those that nobody did."""
    census, rows, swing = evidence.census, rows_of(game), swing_of(evidence)
    marks = census.marks + careless.marks

    def thing(use: Use) -> Thing:
        users, is_item = census.bites[Restriction(use, False)], _is_item(use, marks, rows)
        return Thing(
            use=use,
            table=(rows[use.id][0] if use.id in rows else use.family) if is_item else None,
            offered=census.offered[use.id] / max(1, census.matches),
            offered_at_random=careless.offered[use.id] / max(1, careless.matches),
            choices=census.choices[use],
            picks=census.picks[use],
            even=census.even[use] / WIN,
            users=users,
            users_won=census.users_won[use] / WIN / max(1, users),
            without=Cost.of(evidence.trials.get(Restriction(use, False)), swing),
            always=Cost.of(evidence.trials.get(Restriction(use, True)), swing),
            is_plain=not use.id.lstrip("-").isdigit()
            and (
                ("earnest", use.key) in marks
                or not census.offered[use.id] + careless.offered[use.id]
            ),
        )

    met = [thing(use) for use in _uses_met(game, census, careless)]
    met = [replace(each, demand=_demand_for_peers(each, met)) for each in met]
    unmet = _rows_unmet(met, marks, rows) + _refused_actions(
        met, census.refusals + careless.refusals
    )
    return met + [
        replace(each, withheld_by=_withholder(each, met, rows)) for each in map(thing, unmet)
    ]


def _demand_for_peers(thing: Thing, met: list[Thing]) -> float:
    peers = [
        each for each in met if thing.table and each.table == thing.table and each is not thing
    ]
    even = sum(each.even for each in peers)
    return min(1.0, sum(each.picks for each in peers) / even) if even else 1.0


def _is_item(use: Use, marks: Counter[tuple[str, str]], rows: Container[str]) -> bool:
    return ("item", use.id) in marks or use.id in rows


def _uses_met(game: AnyGame, census: Census, careless: Census) -> list[Use]:
    marks, firsts, rows = (
        census.marks + careless.marks,
        census.firsts + careless.firsts,
        rows_of(game),
    )
    uses = sorted(
        {*firsts, *census.choices}, key=lambda use: (-firsts[use], -census.picks[use], use)
    )
    if UseReader(game).has_own_uses:
        uses = [use for use in uses if ("named", use.key) in marks]
    words = Counter(use[:2] for use in uses if not _is_item(use, marks, rows))
    found: dict[str, Use] = {}
    for use in uses:
        if not _is_item(use, marks, rows):
            if words[use[:2]] <= MOST_WORDS:
                found.setdefault(use.key, use)
        elif not use.gives_up():
            found.setdefault(use.id, use)
    return sorted(found.values())


def _rows_unmet(met: list[Thing], marks: Counter[tuple[str, str]], rows: Rows) -> list[Use]:
    chosen = {each.use.id: each for each in met if ("on_board", each.use.id) not in marks}
    unmet = []
    for table in dict.fromkeys(table for table, _ in rows.values()):
        ids = [name for name, (its_table, _) in rows.items() if its_table == table]
        roles = Counter(chosen[name].use[:2] for name in ids if name in chosen)
        if roles.total() >= MOSTLY * len(ids):
            [(role, _)] = roles.most_common(1)
            unmet += [Use(*role, name) for name in ids if name not in chosen]
    return unmet


def _withholder(thing: Thing, met: list[Thing], rows: Rows) -> str | None:
    """Heroes whose rows list all the weapons that were met explain why a monster's was not."""
    peers = {each.use.id for each in met if each.table == thing.table}
    listed: dict[str, set[str]] = defaultdict(set)
    for table, row in rows.values():
        for cell in row.values() if table != thing.table else []:
            listed[table].update(map(str, cell if isinstance(cell, list | dict) else [cell]))
    sources = [table for table, names in listed.items() if thing.table and peers <= names]
    if any(thing.use.id in listed[table] for table in sources):
        return None
    return next(iter(sources), None)


def _refused_actions(met: list[Thing], refusals: Counter[tuple[str, str, str]]) -> list[Use]:
    roles = {each.use.family: each.use.action for each in met if each.table is None}
    known = {each.use.id for each in met}
    wanted = {(family, name) for family, name, reason in refusals if reason != "gm_only"}
    return [
        Use(roles[f], f, name) for f, name in sorted(wanted) if f in roles and name not in known
    ]
