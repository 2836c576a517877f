"""What happened, as data with an audience. The words are in the catalogues: ``event.<key>``."""

from collections.abc import Iterable
from typing import Final, final

from kibitz.engine.items import plain

SPECTATOR: Final = -1
"""The viewer who holds no seat."""


@final
class Event:
    """A message key and its arguments, for ``only`` some seats or for all ``but`` some."""

    def __init__(
        self,
        key: str,
        args: dict[str, object],
        only: list[int] | None = None,
        but: list[int] | None = None,
    ) -> None:
        self.key: Final = key
        self.args: Final = args
        self.only: Final = only
        self.but: Final = but

    def reaches(self, viewer: int, referee: bool = False) -> bool:
        """Whether the viewer is told. A referee hears every whisper, so needs no cover for one."""
        if self.only is not None:
            return referee or viewer in self.only
        if self.but is not None:
            return not referee and viewer not in self.but
        return True

    def __repr__(self) -> str:
        return f"Event({self.key!r}, {self.args!r})"


@final
class Log:
    """Collects the events of an action. In playouts it is not ``on``, and drops them.

    Rules that care for speed test ``log.on`` first, to skip building the arguments.
    """

    def __init__(self, on: bool = True) -> None:
        self.on: Final = on
        self.events: list[Event] = []
        self.revealed = False

    def say(self, key: str, /, **args: object) -> None:
        """Tell everybody."""
        if self.on:
            self.events.append(Event(key, _plain_args(args)))

    def whisper(self, seats: Iterable[int], key: str, /, **args: object) -> None:
        """Tell only these seats and the referee."""
        if self.on:
            self.events.append(Event(key, _plain_args(args), only=list(seats)))

    def say_to_others(self, seats: Iterable[int], key: str, /, **args: object) -> None:
        """Tell everybody who misses a whisper to these seats."""
        if self.on:
            self.events.append(Event(key, _plain_args(args), but=list(seats)))

    def reveal(self) -> None:
        """Mark an action whose outcome depends on a secret, so that it cannot be taken back.

        Not needed when the secret itself moves or turns face up: the engine sees that.
        """
        self.revealed = True


def _plain_args(args: dict[str, object]) -> dict[str, object]:
    return {name: plain(value) for name, value in args.items()}


SILENT: Final = Log(on=False)
