"""What a bot is, and the little that it is given."""

from collections.abc import Callable
from typing import Any, Final, final

from kibitz.engine.chance import Chance
from kibitz.engine.choices import Answers, Ask, RandomAsk
from kibitz.engine.state import State


@final
class Sight:
    """One seat's knowledge of a match. Every state that it hands out has made-up secrets.

    ``trail`` sums up what the seat has seen and done, if somebody has kept track of that. Likewise
    ``streak`` is how many moves it has just made in a row.
    """

    def __init__(
        self, state: State[Any], seat: int, trail: bytes | None = None, streak: int = 0
    ) -> None:
        self._state: Final = state
        self.seat: Final = seat
        self.trail = trail
        self.streak = streak

    def imagine(self, chance: Chance) -> State[Any]:
        """A world that fits the seat's view, for the bot to play on in."""
        return self._state.resample(self.seat, chance)

    def sees_all(self) -> bool:
        """Whether every world that the seat can imagine is the same."""
        return self._state.knows_all(self.seat)

    def glance(self, chance: Chance) -> State[Any]:
        """Such a world, only to be read. Where nothing is hidden, it costs no copy."""
        return self._state if self._state.knows_all(self.seat) else self.imagine(chance)


class Bot:
    """Plays a seat by answering the game's questions."""

    def __init__(self, chance: Chance) -> None:
        self.chance: Final = chance
        self.imagined = 0
        """How many moves it tried out for its last decision."""
        self.wants_a_trail = False

    def forget(self) -> None:
        """Another match begins, which must owe nothing to the last."""

    def decide(self, sight: Sight) -> Ask:
        """Think, and return who answers this one action. Pass that to ``State.choose``."""
        raise NotImplementedError

    def decide_within(
        self, sight: Sight, allows: Callable[[Answers], bool], allowed: list[Answers]
    ) -> Answers:
        """Its action under a restriction. ``allowed`` has some that obey it, and at least one."""
        return self.chance.pick(allowed)


@final
class RandomBot(Bot):
    """Answers each question at random."""

    def __init__(self, chance: Chance) -> None:
        super().__init__(chance)
        self.ask: Final = RandomAsk(chance)

    def decide(self, sight: Sight) -> Ask:
        return self.ask
