"""All the matches of a game with secrets, as the sequences of choices that lead to each ending."""

from typing import Any, Final, final

from kibitz import jsons
from kibitz.bots.expert.keys import first_trails, longer_trails, view_key
from kibitz.bots.payoffs import won
from kibitz.engine.state import State
from kibitz.errors import GameError, TooLargeToSolve
from kibitz.lab.solving.outcomes import Explorer, Outcome, Way

LONGEST_MATCH: Final = 500


@final
class Decision:
    """All the moments that a seat cannot tell apart: an information set.

    A seat's *sequences* are its actions at each of its decisions, from 1; 0 is before any of them.
    """

    def __init__(self, view: bytes, after: int, depth: int, first: int, count: int) -> None:
        self.view: Final = view
        self.after: Final = after
        """The sequence that leads here."""
        self.depth: Final = depth
        self.first: Final = first
        self.count: Final = count


@final
class _Moment:
    def __init__(
        self,
        state: State[Any],
        likelihood: float,
        trails: list[bytes],
        sequences: list[int],
        moves: int,
    ) -> None:
        self.state: Final = state
        self.likelihood: Final = likelihood
        self.trails: Final = trails
        self.sequences: Final = sequences
        self.moves: Final = moves


@final
class Tree:
    """Where several seats may act, each is as likely to be first, as in a simulation."""

    def __init__(self, game: Any, roster: tuple[str, ...], explorer: Explorer) -> None:
        self.decisions: Final[list[dict[bytes, Decision]]] = [{} for _ in roster]
        """By seat and by trail."""
        self.depths: Final = [[0] for _ in roster]
        """By seat and by sequence: how many choices it holds."""
        self.ending_sequences: Final[list[list[int]]] = []
        self.ending_likelihoods: Final[list[float]] = []
        self.ending_payoffs: Final[list[list[float]]] = []
        self._explorer: Final = explorer
        self._unexplored: Final[list[_Moment]] = []
        for outcome in _merged(explorer.set_ups(game, roster), True):
            trails = first_trails(outcome.state, outcome.events)
            self._reach(_Moment(outcome.state, outcome.likelihood, trails, [0] * len(roster), 0))
        while self._unexplored:
            moment = self._unexplored.pop()
            acting = moment.state.acting()
            for seat in acting:
                self._explore(moment, seat, moment.likelihood / len(acting))

    def _reach(self, moment: _Moment) -> None:
        result = moment.state.result
        if result is not None:
            self.ending_sequences.append(moment.sequences)
            self.ending_likelihoods.append(moment.likelihood)
            self.ending_payoffs.append(won(result, moment.state.game.cooperative))
        elif moment.moves == LONGEST_MATCH:
            raise TooLargeToSolve(f"it has secrets, and may last over {LONGEST_MATCH} moves")
        else:
            self._unexplored.append(moment)

    def _explore(self, moment: _Moment, seat: int, likelihood: float) -> None:
        ways = self._explorer.ways(moment.state, seat)
        first = self._decision(moment, seat, ways).first
        for number, way in enumerate(ways):
            sequences = moment.sequences.copy()
            sequences[seat] = first + number
            for outcome in _merged(way.outcomes, False):
                state, trails = outcome.state, moment.trails
                if state.result is None:
                    trails = longer_trails(trails, seat, way.action, outcome.events, state)
                reached = likelihood * outcome.likelihood
                self._reach(_Moment(state, reached, trails, sequences, moment.moves + 1))

    def _decision(self, moment: _Moment, seat: int, ways: list[Way]) -> Decision:
        decision = self.decisions[seat].get(moment.trails[seat])
        if decision is None:
            depths, after = self.depths[seat], moment.sequences[seat]
            view = view_key(moment.state, seat, [way.answers for way in ways])
            decision = Decision(view, after, depths[after], len(depths), len(ways))
            self.decisions[seat][moment.trails[seat]] = decision
            depths.extend([decision.depth + 1] * len(ways))
        if decision.count != len(ways):
            raise GameError("What a seat is offered depends on a secret. Run kibitz check.")
        return decision


def _merged(outcomes: list[Outcome], forgetting: bool) -> list[Outcome]:
    """Shuffles that only swap copies come to the same. Trails make zones' memories needless."""
    if len(outcomes) == 1 and not forgetting:
        return outcomes
    distinct: dict[bytes, Outcome] = {}
    for outcome in outcomes:
        if forgetting:
            outcome.state.drop_memories()
        told = [[event.key, event.args, event.only, event.but] for event in outcome.events]
        same = distinct.setdefault(jsons.dumps([outcome.state.dump(), told]), outcome)
        if same is not outcome:
            same.likelihood += outcome.likelihood
    return list(distinct.values())
