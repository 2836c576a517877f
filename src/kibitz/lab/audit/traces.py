"""What a use changes in a state. A card that does nothing changes only what all of its kind do."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from math import sqrt
from typing import Any

from kibitz.engine.state import MEMORY
from kibitz.lab.audit.uses import Use

FEWEST_TRACES = 25
FEWEST_PEERS = 3
MARKED = 0.2
"""A change that follows this share more of a thing's uses is plainly its effect."""
MOST_IDLE = 1 / 3
"""If more of a kind seem to do nothing at once, their effects come later."""


@dataclass
class Traces:
    """How often each use was followed, and how often by each kind of change."""

    uses: Counter[Use] = field(default_factory=Counter)
    changes: Counter[tuple[Use, str]] = field(default_factory=Counter)

    def count(self, uses: frozenset[Use], seat: int, before: Any, after: Any) -> None:
        """From the dumps of the states around a move."""
        seats, found = len(before["roster"]), set[str]()
        for name in before.keys() - {MEMORY}:
            old, new = before[name], after.get(name)
            if isinstance(old, list) and isinstance(new, list) and len(old) == len(new) == seats:
                for at, pair in enumerate(zip(old, new, strict=True)):
                    found.update(_changes(f"{name} {'own' if at == seat else 'other'}", *pair))
            else:
                found.update(_changes(name, old, new))
        self.uses.update(uses)
        self.changes.update((use, change) for use in uses for change in found)

    def idle_among(self, peers: Sequence[Use]) -> set[Use]:
        """Those that bring about nothing more often than nearly all the others do."""
        known = [each for each in peers if self.uses[each] >= FEWEST_TRACES]
        if len(known) <= FEWEST_PEERS:
            return set()
        kinds = {change for use, change in self.changes if use in known}
        gaps = {use: [self._gap(use, change, known) for change in kinds] for use in known}
        quiet = [use for use in known if all(excess < MARKED for excess, _ in gaps[use])]
        if len(quiet) > MOST_IDLE * len(known):
            quiet = [use for use in quiet if any(is_absent for _, is_absent in gaps[use])]
        idle = {use for use in quiet if all(excess <= 0 for excess, _ in gaps[use])}
        return idle if len(quiet) <= MOST_IDLE * len(known) else set()

    def _gap(self, use: Use, change: str, known: list[Use]) -> tuple[float, bool]:
        """How much commoner it surely is after this use than after others; and if it is absent."""
        rates = {each: self.changes[each, change] / self.uses[each] for each in known}
        own, others = rates.pop(use), sorted(rates.values())
        usual = others[len(others) // 5]
        doubt = 3 * sqrt(max(usual * (1 - usual), 1e-3) / self.uses[use])
        return own - 1.5 * usual - doubt, usual > 0.5 and own < usual / 4


def _changes(path: str, old: Any, new: Any) -> Iterator[str]:
    if old == new:
        return
    if isinstance(old, dict) and isinstance(new, dict):
        for key in old.keys() | new.keys():
            yield from _changes(f"{path} {key}", old.get(key), new.get(key))
    elif isinstance(old, list) and isinstance(new, list):
        if len(old) != len(new):
            yield f"{path} {'longer' if len(new) > len(old) else 'shorter'}"
        else:
            for pair in zip(old, new, strict=True):
                yield from _changes(path, *pair)
    elif isinstance(old, int | float) and isinstance(new, int | float):
        yield f"{path} {'up' if new > old else 'down'}"
    else:
        yield path
