"""A bot's suggestion, with what speaks for it. All of it comes from the seat's ``Sight``."""

from collections.abc import Iterator, Mapping, Sequence
from statistics import fmean
from typing import Any

from kibitz.bots import Sight
from kibitz.engine import Action, Chance, Heuristic, Log, SeededChance, State, play
from kibitz.engine.actions import answered, sample_actions
from kibitz.engine.choices import ScriptedAsk
from kibitz.engine.events import SILENT
from kibitz.engine.packs import PackFiles
from kibitz.engine.time_limit import within
from kibitz.library import open_game
from kibitz.tables import choices
from kibitz.tables.coaching.judge import Judge
from kibitz.tables.seat_bots import bot_for

TRIALS = 32
ALTERNATIVES = 8
"""How many other actions are looked at, when the bot's own would end the table."""
LONGEST_STREAK = 200
"""After so many loaded draws they turn fair, or a rule that rerolls ones would never end."""
PLAYOUT_MOVES = 8000
SEARCH_SECONDS = 1.4
ODDS_SECONDS = 0.4
PLAYOUT_SECONDS = 0.6
"""With the two before, this leaves an answer within 3 seconds."""

Told = dict[str, Any]
"""An event's ``key`` and ``args``."""


def advise(
    game_id: str,
    options: Mapping[str, object],
    pack: PackFiles,
    fields: dict[str, Any],
    seat: int,
    bot: str = "expert",
) -> dict[str, Any] | None:
    """What the bot would do in a seat that is to act. None if the game has no advice there."""
    game = open_game(game_id, options, pack)
    sight, heuristic, chance = Sight(game.load(fields), seat), game.heuristic(), SeededChance(0)
    world = sight.imagine(chance)
    if heuristic.breadth and not heuristic.suggest(world, seat, chance, 1):
        return None
    ask = bot_for(bot, world, seat, chance, SEARCH_SECONDS).decide(sight)
    found = _first_fit(
        sight, world, _candidates(world, seat, heuristic, answered(world, seat, ask))
    )
    if found is None:
        return None
    action, trials = found
    odds = within(ODDS_SECONDS, lambda: choices.odds(world, seat, action))
    events, unsettled = _foresee(trials, [each["event"] for each in odds])
    return {
        "action": action,
        "events": events,
        "unsettled": unsettled,
        "odds": odds,
        "prospects": None if world.is_referee(seat) else _prospects(sight, world, action),
    }


def _candidates(
    world: State[Any], seat: int, heuristic: Heuristic[Any], best: Action
) -> Iterator[Action]:
    """The bot's action, and then others, each as the game would recommend it to a person."""

    def for_bots() -> Iterator[Action]:
        yield best
        chance = SeededChance(3)
        if suggested := heuristic.suggest(world, seat, chance, ALTERNATIVES):
            yield from (answered(world, seat, ScriptedAsk(each)) for each in suggested)
        else:
            yield from sample_actions(world, seat, chance, ALTERNATIVES)

    for action in for_bots():
        if (recommended := heuristic.recommend(world, seat, action)) is not None:
            yield recommended


def _first_fit(
    sight: Sight, world: State[Any], candidates: Iterator[Action]
) -> tuple[Action, list["_TriedAction"]] | None:
    """The first action that does not throw the match away, and how it went when it was tried.

    A referee has nothing to win, so gets none that can end the match. A player gets one that is
    sure to end it with nothing for them only if there is no other.
    """
    last_resort = None
    for action in candidates:
        chance = SeededChance(1)
        trials = [
            _TriedAction(sight, action, chance, loaded) for loaded in (0, -1, *[None] * TRIALS)
        ]
        if world.is_referee(sight.seat):
            if all(trial.result is None for trial in trials):
                return action, trials
        elif all(trial.result and not trial.result.payoffs[sight.seat] for trial in trials):
            last_resort = last_resort or (action, trials)
        else:
            return action, trials
    return last_resort


def _foresee(
    trials: list["_TriedAction"], forecast: Sequence[str]
) -> tuple[list[Told], Told | None]:
    """The events that the action is sure to begin with, and the main one that is not settled.

    That one has only the arguments that neither dice nor secrets were seen to change.
    """
    first = trials[0].heard()
    sure = min(trial.before_dice for trial in trials)
    while any(trial.heard()[:sure] != first[:sure] for trial in trials):
        sure -= 1
    rests = [trial.heard()[sure:] for trial in trials]
    keys = [*(event["key"] for event in first[sure : sure + 1]), *forecast]
    agreed = [event for key in keys if (event := _agreed(key, rests))]
    return first[:sure], max(agreed, key=lambda event: len(event["args"]), default=None)


def _agreed(key: str, trials: list[list[Told]]) -> Told | None:
    found = [[event["args"] for event in events if event["key"] == key] for events in trials]
    if not all(found):
        return None
    same = {
        name: value
        for name, value in found[0][0].items()
        if all(args[0].get(name) == value for args in found)
    }
    return {"key": key, "args": same}


class _TriedAction(Chance):
    """The action, tried in an imagined world.

    ``loaded`` dice always show their first face, or with -1 their last, so that what is merely
    very likely is not taken for certain.
    """

    def __init__(self, sight: Sight, action: Action, fair: Chance, loaded: int | None) -> None:
        world = sight.imagine(fair)
        self._seat, self._referee = sight.seat, world.is_referee(sight.seat)
        self._fair, self._loaded = fair, loaded
        self._log = Log()
        self._draws = 0
        self.before_dice = 0
        """How many events the seat heard before anything was drawn."""
        play(world, sight.seat, action, self, self._log)
        self.result = world.result
        if not self._draws:
            self.before_dice = len(self.heard())

    def below(self, count: int) -> int:
        if not self._draws:
            self.before_dice = len(self.heard())
        self._draws += 1
        if self._loaded is None or self._draws > LONGEST_STREAK:
            return self._fair.below(count)
        return self._loaded % count

    def heard(self) -> list[Told]:
        heard = [event for event in self._log.events if event.reaches(self._seat, self._referee)]
        return [{"key": event.key, "args": event.args} for event in heard]


def _prospects(sight: Sight, world: State[Any], action: Action) -> dict[str, Any] | None:
    judge, chance = Judge(world.game, TRIALS, PLAYOUT_MOVES, PLAYOUT_SECONDS), SeededChance(2)

    def played() -> State[Any]:
        after = sight.imagine(chance)
        play(after, sight.seat, action, chance, SILENT)
        return after

    after = judge.rate(played)
    if after is None or not any(after):  # nothing is there to be won
        return None
    # Playouts from before would make much the same move, and differ only by their noise.
    before = judge.rate(lambda: sight.imagine(chance)) if judge.has_an_opinion(world) else None
    rated = {
        "before": before and round(before[sight.seat], 3),
        "after": round(after[sight.seat], 3),
    }
    if judge.chips:
        rated["chips"] = round(fmean(chips[sight.seat] for chips in judge.chips), 1)
    return rated
