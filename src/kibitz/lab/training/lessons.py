"""What is noted of a match, for a network to learn from."""

from typing import Final, final

from kibitz.bots.expert.proposing import Fork, Proposal
from kibitz.bots.expert.reading import Reading


@final
class Moment:
    """A state as one seat imagined it, before or after a move of its own."""

    def __init__(self, reading: Reading) -> None:
        self.reading: Final = reading
        self.seats = [reading.viewer]
        """Those that know all that it shows."""
        self.promise: list[float] = []
        """Its prospects, by the network."""
        self.proposals: list[Proposal] = []
        self.worths: list[float] = []
        self.best: list[float] | None = None
        """The prospects of its best action, if those were found exactly."""


@final
class Rows:
    """Lists of numbers, end to end."""

    def __init__(self) -> None:
        self.numbers: Final[list[int]] = []
        self.sizes: Final[list[int]] = []

    def add(self, row: list[int]) -> None:
        """One more."""
        self.numbers.extend(row)
        self.sizes.append(len(row))


@final
class Lessons:
    """Each *state* has a target, things and forks. Each *fork* has answers. All these have tokens.

    Each tried *action* has a worth, and takes one answer at each of some forks.
    """

    def __init__(self) -> None:
        self.states: Final = Rows()
        self.targets: Final[list[list[float]]] = []
        self.things: Final = Rows()
        self.thing_states: Final[list[int]] = []
        self.thing_owners: Final[list[int]] = []
        self.forks: Final = Rows()
        self.fork_states: Final[list[int]] = []
        self.fork_sizes: Final[list[int]] = []
        self.answers: Final = Rows()
        self.actions: Final = Rows()
        self.action_states: Final[list[int]] = []
        self.action_worths: Final[list[float]] = []
        self.moves = 0

    def add(self, moment: Moment, target: list[float]) -> None:
        """A state, and any actions that were tried in it."""
        state, reading = len(self.targets), moment.reading
        self.states.add(reading.tokens)
        self.targets.append(target)
        for thing in reading.things:
            self.things.add(thing.tokens)
            self.thing_states.append(state)
            self.thing_owners.append(thing.owner)
        firsts: dict[Fork, int] = {}
        for at, proposal in enumerate(moment.proposals):
            for fork in proposal.forks:
                if fork not in firsts:
                    firsts[fork] = self._add_fork(fork, state)
            picks = proposal.picks
            self.actions.add([firsts[fork] + picks[n] for n, fork in enumerate(proposal.forks)])
            self.action_states.append(state)
            self.action_worths.append(moment.worths[at])

    def _add_fork(self, fork: Fork, state: int) -> int:
        self.forks.add(fork.context)
        self.fork_states.append(state)
        self.fork_sizes.append(len(fork.rows))
        for row in fork.rows:
            self.answers.add(row)
        return len(self.answers.sizes) - len(fork.rows)
