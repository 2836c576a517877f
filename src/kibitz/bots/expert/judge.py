"""Saying how each seat stands in a state, by a network and by the game's own opinion."""

from math import exp, log
from typing import Any, Final, final

from kibitz.bots.expert.reading import Reader, Reading
from kibitz.bots.expert.things import Thing
from kibitz.bots.expert.tokens import BLANK
from kibitz.bots.payoffs import evaluated, evaluates, won
from kibitz.engine.heuristic import Heuristic
from kibitz.engine.state import PLAYER, State

FIRST_THING: Final = -1
"""An evaluator keeps things in rows that are counted from its end, and tokens from its start."""
MOST_THINGS: Final = 8_000
LEAD_WEIGHT: Final = 0.2
"""How much a lead in points counts beside the payoff. It tells apart moves that luck would blur."""


@final
class Judge:
    """*Prospects* are each seat's payoff, and then each seat's lead in points, all from 0 to 1.

    :param evaluator: runs the network on the reader's tokens.
    :param usual_lead: the lead in points that counts as 0.73; or 0, if there are no points.
    """

    def __init__(
        self, evaluator: Any, reader: Reader, heuristic: Heuristic[Any], usual_lead: float
    ) -> None:
        self.evaluator: Final = evaluator
        self.reader: Final = reader
        self.heuristic: Final = heuristic
        self.usual_lead: Final = usual_lead
        self.seats: Final = reader.seats
        self._has_opinion: Final = evaluates(heuristic)
        self._stamp: object = object()
        self._rows = FIRST_THING

    def read(self, world: State[Any], viewer: int, for_answers: bool = False) -> Reading:
        """That of an unfinished state."""
        reading = self.reader.read(world, viewer, for_answers)
        tokens = reading.tokens
        if self._has_opinion:
            slot = self.reader.roots[viewer].part("opinion")
            for seat, share in enumerate(evaluated(world, self.heuristic)):
                odds = log((share + 0.001) / (1.001 - share))
                coarse = round(odds * 4)
                own = slot.of_seat((seat - viewer) % self.seats)
                tokens.append(own.scaled(coarse, 0.25))
                tokens.append(own.scaled(round((odds - coarse / 4) * 512), 1 / 512))
        return reading

    def viewer_after(self, world: State[Any], mover: int) -> int:
        """Whose eyes to judge a move by. If nothing is hidden, a state is always the next player's.

        That halves what there is to learn.
        """
        if world.knows_all(mover) and not world.may_act(mover):
            for seat, role in enumerate(world.roster):
                if role == PLAYER and world.may_act(seat) and world.knows_all(seat):
                    return seat
        return mover

    def prospects(self, readings: list[Reading]) -> list[list[float]]:
        """For each of these states."""
        logits = self.evaluator.prospects(self._first_layer(readings))
        return [self._by_seat(each, readings[at].viewer) for at, each in enumerate(logits)]

    def payoffs(self, world: State[Any]) -> list[float]:
        """What each seat may expect of an unfinished state, on average over the players' views."""
        viewers = {self.viewer_after(world, seat) for seat in world.players()}
        found = self.prospects([self.read(world, viewer) for viewer in sorted(viewers)])
        return [sum([each[seat] for each in found], 0.0) / len(found) for seat in range(self.seats)]

    def background(self, reading: Reading) -> Any:
        """What a state adds to each of its answers."""
        return self.evaluator.background(self._first_layer([reading]))

    def appeal(self, background: Any, context: list[int], answers: list[list[int]]) -> list[float]:
        """The logit of each answer to one question."""
        logits: list[float] = self.evaluator.appeal(
            background, context, _interleaved(answers), len(answers)
        )
        return logits

    def forget(self) -> None:
        """What it has made of things. Sums round by their order, so each match starts afresh."""
        self._stamp, self._rows = object(), FIRST_THING
        self.reader.forget()

    def _first_layer(self, readings: list[Reading]) -> Any:
        if self._rows < FIRST_THING - MOST_THINGS:
            self._stamp, self._rows = object(), FIRST_THING
        new: list[Thing] = []
        count = len(readings)
        tokens = [BLANK] * (count * max([len(each.tokens) + len(each.things) for each in readings]))
        for first, reading in enumerate(readings):
            at = first
            for token in reading.tokens:
                tokens[at] = token
                at += count
            for thing in reading.things:
                if thing.stamp is not self._stamp:
                    thing.stamp, thing.row = self._stamp, self._rows - len(new)
                    new.append(thing)
                tokens[at] = thing.row
                at += count
        if new:
            told = _interleaved([each.tokens for each in new])
            self.evaluator.size_up(told, [each.owner for each in new], self._rows)
            self._rows -= len(new)
        return self.evaluator.first_layer(tokens, count)

    def _by_seat(self, logits: list[float], viewer: int) -> list[float]:
        """The network's outputs, which are counted from the viewer, as prospects."""
        seats = self.seats
        return [
            squashed(logits[half + (seat - viewer) % seats])
            for half in (0, seats)
            for seat in range(seats)
        ]

    def at_the_end(self, state: State[Any]) -> list[float]:
        """The prospects of a match that has ended, or that has been given up."""
        result = state.result
        payoffs = [0.0] * self.seats if result is None else won(result, state.game.cooperative)
        leads = leads_in(state) if self.usual_lead else []
        return [*payoffs, *([squashed(each / self.usual_lead) for each in leads] or payoffs)]

    def worth(self, prospects: list[float], seat: int) -> float:
        """What a seat goes by."""
        return (1 - LEAD_WEIGHT) * prospects[seat] + LEAD_WEIGHT * prospects[self.seats + seat]


def leads_in(state: State[Any]) -> list[float]:
    """How far each seat's points are above its rivals' mean; or none, if there are no points."""
    result = state.result
    if (result is not None and result.unit == "chips") or state.game.cooperative:
        return []
    scores: Any = result.scores if result is not None else None
    scores = scores or getattr(state, "scores", None)
    players = state.roster.count(PLAYER)
    if not isinstance(scores, list) or len(scores) != players or players != len(state.roster):
        return []
    if not all(isinstance(each, (int, float)) for each in scores):
        return []
    total = sum(scores)
    return [float(each - (total - each) / max(1, players - 1)) for each in scores]


def squashed(logit: float) -> float:
    """From 0 to 1."""
    return 1 / (1 + exp(-max(-30.0, logit)))


def _interleaved(rows: list[list[int]]) -> list[int]:
    """The first token of each row, then the second of each, and so on. Short rows are padded."""
    count = len(rows)
    tokens = [BLANK] * (count * max([0, *[len(row) for row in rows]]))
    for first, row in enumerate(rows):
        at = first
        for token in row:
            tokens[at] = token
            at += count
    return tokens
