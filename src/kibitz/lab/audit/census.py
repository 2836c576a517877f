"""What was on offer in some matches, what was picked, and what was refused."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cache
from typing import Any, NamedTuple

from kibitz.engine import Chance, State, plain
from kibitz.lab.audit.options import Option, explained, options_of
from kibitz.lab.audit.uses import Use, UseReader, is_pass
from kibitz.lab.matches import Outcome
from kibitz.lab.tally import WIN

Moment = tuple[int, int]
"""A match's number, and a move of it."""


class Restriction(NamedTuple):
    """A player must use this whenever they can; or may not, while there is anything else."""

    use: Use
    forced: bool


@dataclass
class Census:
    """Over all players' decisions. A use is a *choice* where it has a rival other than a pass."""

    matches: int = 0
    decisions: int = 0
    """Those with more than one action."""
    choices: Counter[Use] = field(default_factory=Counter)
    picks: Counter[Use] = field(default_factory=Counter)
    even: Counter[Use] = field(default_factory=Counter)
    """In parts of ``WIN``: its picks if it were as good as the others of its kind."""
    lost_to: Counter[tuple[Use, Use]] = field(default_factory=Counter)
    """How much of that was in decisions at which the second was picked."""
    firsts: Counter[Use] = field(default_factory=Counter)
    """In how many matches it was the first way in which its id came up."""
    offered: Counter[str] = field(default_factory=Counter)
    """In how many matches, by id."""
    bites: Counter[Restriction] = field(default_factory=Counter)
    """How many players it would have held back."""
    users_won: Counter[Use] = field(default_factory=Counter)
    refusals: Counter[tuple[str, str, str]] = field(default_factory=Counter)
    """By field, id and reason."""
    marks: Counter[tuple[str, str]] = field(default_factory=Counter)
    """What a key or an id has been seen to be: ``named``, ``item``, ``on_board`` or ``earnest``."""
    examples: dict[tuple[str, object], Moment] = field(default_factory=dict)
    """The first of each: a use that ``won`` or was ``left``, an id ``refused``, a ``winner``."""


class CensusTaker:
    """Follows one match after another."""

    def __init__(self, reader: UseReader, chance: Chance) -> None:
        self.census, self._reader, self._chance = Census(), reader, chance
        self.bitten: dict[tuple[int, Restriction], int] = {}
        """For each seat, the first of its moves in this match that a restriction forbids."""
        self._offered: set[str] = set()
        self._number = 0

    def begin(self, number: int) -> None:
        """Another match."""
        self.bitten, self._offered, self._number = {}, set(), number

    def count(self, state: State[Any], seat: int, chosen: Option, move: int) -> int:
        """A decision. Returns among how many different actions, as far as those were listed."""
        census, uses = self.census, self._reader.uses
        options = [*options_of(state, seat, self._chance), chosen]
        kinds = {(uses(state, seat, each.fields), is_pass(each)) for each in options}
        picked, earnest = uses(state, seat, chosen.fields), {each for each, no in kinds if not no}
        available = frozenset().union(*(each for each, _ in kinds))
        in_earnest = frozenset().union(*earnest)
        census.marks.update(("earnest", use.key) for use in in_earnest)
        self._note_offers(available)
        self._note_refusals(state, seat, chosen, move)
        if (breadth := len({repr(each.answers()) for each in options})) > 1:
            census.decisions += 1
        everything = {each for each, _ in kinds}
        even_share = cache(lambda role, keen: _even_share(role, earnest if keen else everything))
        for use in available - frozenset.intersection(*everything):
            self.bitten.setdefault((seat, Restriction(use, use not in picked)), move)
            others = earnest if use in in_earnest else everything
            if any(use not in each for each in others):
                self._count_choice(use, picked, even_share(use[:2], use in in_earnest))
        return breadth

    def end(self, outcome: Outcome) -> None:
        """The match that was followed."""
        census, reader, winners = self.census, self._reader, outcome.result.winners
        census.matches += 1
        census.offered.update(self._offered)
        for (seat, restriction), move in self.bitten.items():
            census.bites[restriction] += 1
            if not restriction.forced:
                census.users_won[restriction.use] += round(WIN * outcome.payoffs[seat])
            kind = "left" if restriction.forced else "won" if seat in winners else "used"
            census.examples.setdefault((kind, restriction.use), (outcome.number, move))
        for seat in winners:
            for winner in (str(seat), outcome.state.faction(seat)):
                census.examples.setdefault(("winner", winner), (outcome.number, 0))
        census.examples.setdefault(("ending", outcome.result.ending), (outcome.number, 0))
        seen = {"named": reader.named, "item": reader.items, "on_board": reader.on_boards}
        for mark, names in seen.items():
            for name in names:
                census.marks[mark, name] = 1

    def _count_choice(self, use: Use, picked: frozenset[Use], even: int) -> None:
        census = self.census
        census.choices[use] += 1
        census.even[use] += even
        if use in picked:
            census.picks[use] += 1
        else:
            for other in picked:
                census.lost_to[use, other] += even

    def _note_offers(self, available: frozenset[Use]) -> None:
        items = self._reader.items
        new = [each for each in available if each.id not in self._offered]
        wanted = [each for each in new if each.id not in items or not each.gives_up()]
        self.census.firsts.update(wanted)
        self._offered.update(each.id for each in wanted)

    def _note_refusals(self, state: State[Any], seat: int, chosen: Option, move: int) -> None:
        for family, value, reason in explained(state, seat, chosen.answers()).refused:
            if not isinstance(value, int):
                name = str(plain(value))
                self.census.refusals[family, name, reason] += 1
                self.census.examples.setdefault(("refused", name), (self._number, move))


def _even_share(role: tuple[str, str], kinds: set[frozenset[Use]]) -> int:
    """Of a decision, for each use in this role. All that has none counts as one more."""
    peers = [{each for each in kind if each[:2] == role} for kind in kinds]
    return WIN // (len(set().union(*peers)) + (not all(peers)))
