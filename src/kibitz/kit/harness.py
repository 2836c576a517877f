"""One harness for every game: seeded matches, with each contract checked along the way."""

from dataclasses import dataclass
from typing import Any

from kibitz.bots import Sight, make_bot
from kibitz.engine import SPECTATOR, Action, Chance, Log, ScriptedChance, SeededChance, State, play
from kibitz.engine.actions import answered
from kibitz.engine.chance import RecordedChance
from kibitz.engine.state import next_seat
from kibitz.kit.check_choices import check_choices
from kibitz.kit.check_copies import check_copies
from kibitz.kit.check_odds import check_odds
from kibitz.kit.check_secrets import check_resampled_alike, check_secrets
from kibitz.kit.trial import HarnessError, Trial, require
from kibitz.kit.words import Words
from kibitz.library.games import AnyGame

MOST_MOVES = 20_000
THOROUGH_MOVES = 30
"""Every move is checked up to here, and then one in ``SPOT_CHECKS``."""
SPOT_CHECKS = 8
FORECASTS_A_MATCH = 2
JOIN = {"join": True}


@dataclass
class Coverage:
    """How much a run of the harness got to check."""

    moves: int = 0
    checked: int = 0
    forecasts: int = 0
    joins: int = 0


def check_game(
    game: AnyGame, seats: int | None = None, matches: int = 4, seed: int = 0
) -> Coverage:
    """Play seeded matches, and raise ``HarnessError`` at the first contract that is broken.

    Every other match is purely random; in the rest, half the moves are greedy, to get further.
    """
    coverage = Coverage()
    for number in range(matches):
        match = _Match(game, seats or game.least_players() + game.refereed, seed, number, coverage)
        try:
            match.play()
            match.replay()
        except Exception as error:
            what = str(error) if isinstance(error, HarnessError) else repr(error)
            moves = [(seat, action) for seat, action, _ in match.moves]
            raise HarnessError(
                f"{what}\n{game.id}, seed {seed}, match {number}, after {len(moves)} moves. "
                f"The latest, by seat: {moves[-5:]}"
            ) from error
    return coverage


class _Match:
    def __init__(
        self, game: AnyGame, seats: int, seed: int, number: int, coverage: Coverage
    ) -> None:
        self.game = game
        self.roster = game.roster(seats)
        self.chance = SeededChance(seed, number)
        names = ["random", "greedy"][: 1 + number % 2]
        self.bots = [make_bot(name, game.heuristic(), self.chance) for name in names]
        self.words = Words(game)
        self.coverage = coverage
        self.forecasts = 0
        self.moves: list[tuple[int, Action, list[int]]] = []
        self.opening = RecordedChance(self.chance)
        self.log = Log()

    def play(self) -> None:
        self.state = state = self.game.start(self.roster, self.opening, self.log)
        check_resampled_alike(state, self.game.start(self.roster, self.chance, Log()), SPECTATOR)
        while state.result is None:
            require(len(self.moves) < MOST_MOVES, "The match does not end.")
            room = len(state.players()) + self.game.refereed < self.game.max_seats
            if self.game.late_join and room and self.chance.happens(1, 8):
                self._join(state)
            else:
                self._move(state)
        self.words.check_events(self.log.events)
        self.words.check(f"ending.{state.result.ending}", {})
        payoffs = state.result.payoffs
        require(len(payoffs) == len(state.roster), "The result needs a payoff for each seat.")
        require(all(0 <= payoff <= 1 for payoff in payoffs), "Payoffs run from 0 to 1.")
        for copy in (state.clone(), self.game.load(state.dump())):
            require(copy.dump() == state.dump(), "A copy of the finished match differs from it.")

    def _join(self, state: State[Any]) -> None:
        dice = RecordedChance(self.chance)
        self.moves.append((len(state.roster), JOIN, []))
        state.join(dice, self.log)
        self.moves[-1][2].extend(drawn for _, drawn in dice.draws)
        self.coverage.joins += 1

    def _move(self, state: State[Any]) -> None:
        chance = self.chance
        seat = next_seat(state, chance)
        action = answered(state, seat, chance.pick(self.bots).decide(Sight(state, seat)))
        trial = Trial(state, seat, action, chance.below(2**31))
        self.moves.append((seat, action, []))
        expected = None
        if len(self.moves) <= THOROUGH_MOVES or chance.happens(1, SPOT_CHECKS):
            check_copies(trial)
            check_choices(trial, chance, self.words)
            check_secrets(trial, chance)
            self._check_interruptions(state, seat, chance)
            expected = trial.run(state.clone()).record()
            self.coverage.checked += 1
        if self.forecasts < FORECASTS_A_MATCH and chance.happens(1, 3) and check_odds(trial):
            self.forecasts += 1
            self.coverage.forecasts += 1
        outcome = trial.run(state)
        require(expected in (None, outcome.record()), "A clone plays on unlike the state itself.")
        self.moves[-1][2].extend(outcome.draws)
        self.log.events.extend(outcome.log.events)
        self.coverage.moves += 1

    def _check_interruptions(self, state: State[Any], seat: int, chance: Chance) -> None:
        log, late, quitter = Log(), state.clone(), state.clone()
        late.time_out(seat, chance, log)
        quitter.resign(state.players()[0], chance, log)
        self.words.check_events(log.events)
        for after in (late, quitter):
            require(
                after.result or after.acting(), "After a timeout or a resignation, nobody acts."
            )

    def replay(self) -> None:
        log = Log()
        opening = ScriptedChance(drawn for _, drawn in self.opening.draws)
        state = self.game.start(self.roster, opening, log)
        for seat, action, draws in self.moves:
            if action is JOIN:
                state.join(ScriptedChance(draws), log)
            else:
                play(state, seat, action, ScriptedChance(draws), log)
        require(state.dump() == self.state.dump(), "The same actions and dice end differently.")
        require(repr(log.events) == repr(self.log.events), "The same match has other events.")
