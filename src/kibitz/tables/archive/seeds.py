"""Checking a match's dice against its seeds, and each seed against the hash shown beforehand."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from pydantic import TypeAdapter, ValidationError

from kibitz.engine import InputError
from kibitz.tables.archive.format import Count, FiledEntry, Hex, MatchFile
from kibitz.tables.dice import SecretDice, seed_hash

RESEEDED = "reseeded"
IMPORTED = "imported"
"""The event of a match that goes on under a new seed, as its old one stayed on another server."""

_SWAP = TypeAdapter(tuple[Hex, Count, Hex])


class MismatchError(InputError):
    """A match file that is well formed, and does not add up."""

    def __init__(self, *details: str) -> None:
        super().__init__("tampered", details[-1])  # pickling passes the code in again


@dataclass
class Stretch:
    """The entries from ``first`` to ``last``, whose dice came from one seed."""

    seed_hash: str
    first: int
    last: int = 0
    seed: str | None = None
    entries: list[FiledEntry] = field(default_factory=list, repr=False)

    @property
    def draws(self) -> int:
        """How many the file lists."""
        return sum(len(entry.dice or ()) for entry in self.entries)


def swap_in(kind: str, events: Iterable[tuple[str, Any]]) -> tuple[str, Any] | None:
    """The key and the arguments of the event by which an entry ends a seed's use, if it does."""
    if kind not in ("undo", "reseed"):  # any other's events are the game's own
        return None
    return next((event for event in events if event[0] in (RESEEDED, IMPORTED)), None)


def check_dice(match: MatchFile) -> list[Stretch]:
    """Each seed's stretch of the log. Those with a ``seed`` are checked, undone rolls and all."""
    stretches, drawn = [Stretch(match.seed_hash, 0)], 0
    for entry in match.entries:
        stretch = stretches[-1]
        stretch.entries.append(entry)
        stretch.last = entry.seq
        if swap := swap_in(entry.kind, ((event.key, event.args) for event in entry.events)):
            key, args = swap
            old, until, new = _swap(entry, args, "seed" if key == RESEEDED else "old_hash")
            if key == RESEEDED:
                stretch.seed = old
            elif old != stretch.seed_hash:
                raise MismatchError(f"Entry {entry.seq} names a seed that was not in use.")
            _check(stretch, drawn, until)
            stretches.append(Stretch(new, entry.seq + 1, entry.seq))
            drawn = until
    stretches[-1].seed = match.seed
    _check(stretches[-1], drawn, match.drawn)
    return stretches


def _swap(entry: FiledEntry, args: dict[str, Any], old: str) -> tuple[str, int, str]:
    try:
        if len(args) == 3:
            given = (args.get(old), args.get("drawn"), args.get("seed_hash"))
            return _SWAP.validate_python(given, strict=True)
    except ValidationError:
        pass
    raise MismatchError(f"Entry {entry.seq} changes the seed, but does not say how.")


def _check(stretch: Stretch, drawn: int, until: int | None) -> None:
    if stretch.seed is None:
        return
    if seed_hash(stretch.seed) != stretch.seed_hash:
        raise MismatchError(
            f"The seed of entries {stretch.first} to {stretch.last} does not have the hash "
            f"{stretch.seed_hash}, which was shown for it."
        )
    dice = SecretDice(stretch.seed, drawn)
    for entry in stretch.entries:
        for number, ways, result in entry.dice or ():
            if number != dice.drawn:
                raise MismatchError(f"Entry {entry.seq} has draw {number}, not {dice.drawn}.")
            if ways == 0:
                raise MismatchError(f"Entry {entry.seq} draws one of no things.")
            if (true := dice.below(ways)) != result:
                raise MismatchError(
                    f"Entry {entry.seq} says that draw {number}, from 0 to {ways - 1}, "
                    f"was {result}. The seed gives {true}."
                )
    if dice.drawn != until:
        raise MismatchError(f"The log has {dice.drawn} draws by entry {stretch.last}, not {until}.")
