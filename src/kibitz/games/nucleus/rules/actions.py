"""Every action, in the order in which they are offered, and the match as the engine sees it."""

from typing import Any, Final, final

from kibitz.engine import COMPUTER, GM, SILENT, Ask, Chance, Forecast, Log, Menu, Move, State
from kibitz.games.nucleus.rules import characters
from kibitz.games.nucleus.rules.acting import ACT
from kibitz.games.nucleus.rules.action_points import MARK
from kibitz.games.nucleus.rules.ammunition import AMMO, RESTOCK
from kibitz.games.nucleus.rules.conditions import AFFLICT
from kibitz.games.nucleus.rules.cooldowns import COOLDOWN
from kibitz.games.nucleus.rules.defending import DEFEND, DEFEND_ALL, DEFEND_UP_TO
from kibitz.games.nucleus.rules.enemies import DELEGATE, HIDE, ONE_SHOT, SPAWN, STAGE
from kibitz.games.nucleus.rules.fighters import Body
from kibitz.games.nucleus.rules.fights import BEGIN, CLOSE, END_FIGHT, REST, begin_fight, end_match
from kibitz.games.nucleus.rules.free_rolls import ANSWER, CALL, ROLL, SECRET_ROLL
from kibitz.games.nucleus.rules.gm_edits import CANCEL, DURATION, LIFT, MODIFIER, SET, SHIFT
from kibitz.games.nucleus.rules.real_dice import ALLOW_DICE, REAL_DIE
from kibitz.games.nucleus.rules.ripostes import RIPOSTE
from kibitz.games.nucleus.rules.rounds import (
    NEXT_ROUND,
    RESET,
    SET_ROUND,
    after_action,
    all_have_finished,
    awaited_fighters,
)
from kibitz.games.nucleus.rules.stances import STANCE
from kibitz.games.nucleus.rules.state import Position
from kibitz.games.nucleus.rules.terms import ENEMY, PARTY, STATS
from kibitz.games.nucleus.schema import GUESS_SPREAD, plain_scores

ACTIONS: Final = [
    *(ACT, DEFEND, RIPOSTE, ANSWER, ROLL, DEFEND_ALL, STANCE, MARK, COOLDOWN, AMMO),
    *(characters.PICK, characters.ENTER, characters.CREATE),
    *(characters.REWRITE, characters.REMOVE, characters.TAKE),
    *(NEXT_ROUND, RESET, BEGIN, END_FIGHT, REST, CLOSE, ONE_SHOT, STAGE, SPAWN, characters.ASSIGN),
    *(CALL, SECRET_ROLL, SET, SET_ROUND, MODIFIER, AFFLICT, DURATION, LIFT, CANCEL),
    *(HIDE, DELEGATE, ALLOW_DICE, REAL_DIE),
]
NARROWER: Final = [DEFEND_UP_TO, characters.REVISE, RESTOCK, SHIFT]
"""Each does a part of another's work, and so overwrites nothing that its sender had not seen."""
MENU: Final = Menu([*ACTIONS, *NARROWER])


def awaited(position: Position, seat: int) -> list[str]:
    """The actions that the table waits for from a seat. Bots take no others."""
    names = []
    if position.attacks or position.openings or position.calls:
        own = [each.id for each in position.fighters if each.seat == seat]
        if any(each.target in own for each in position.attacks):
            names.append("defend")
        if any(each.fighter in own for each in position.openings):
            names.append("riposte")
        if any(each.fighter in own for each in position.calls):
            names.append("answer")
    if awaited_fighters(position, seat):
        names.append("act")
    if seat == GM and not position.fighting:
        names.append("one_shot")
    elif seat == GM and all_have_finished(position):
        names.append("next_round")
    return names


@final
class Match(Position):
    """A table of Projet Nucleus: one fight, or a GM's run of them."""

    def may_act(self, seat: int) -> bool:
        return bool(awaited(self, seat))

    def may_intervene(self, seat: int) -> bool:
        return self.roster[seat] != COMPUTER

    def choose(self, seat: int, ask: Ask) -> Move:
        return MENU.choose(self, seat, ask, None if ask.manual else awaited(self, seat))

    def apply(self, seat: int, action: Move, chance: Chance, log: Log) -> None:
        action.carry_out(chance, log)
        after_action(self, log)

    def forecast(self, seat: int, action: Move) -> list[Forecast]:
        return action.forecast()

    def clock_key(self, seat: int) -> int:
        """All that a player does in one round is one turn."""
        return self.round

    def situation(self, seat: int) -> object:
        """The round of a fight; and for a player, what has been spent for their characters in it.

        Fighters, attacks, openings and calls need no mention, as actions name them by id.
        """
        own = [] if seat == GM else self.commanded_by(seat)
        return self.fighting, self.round, [(each.id, each.spent) for each in own if each.spent]

    def resign(self, seat: int, chance: Chance, log: Log) -> None:
        """The GM minds a leaver's characters. A one-off fight ends with its last player."""
        log.say("resigned", seat=seat)
        theirs = self.commanded_by(seat)
        for fighter in theirs:
            characters.hand_over(fighter, GM, log)
        if theirs and self.last_round and all(each.seat == GM for each in self.side(PARTY)):
            end_match(self, "resignation")

    def after_undo(self, undone: State[Any]) -> None:
        """Ids are not taken back, so that an old button cannot answer a new attack."""
        if isinstance(undone, Position):
            self.issued = max(self.issued, undone.issued)

    def hides_from(self, viewer: int) -> bool:
        if viewer == GM:
            return False
        if any(call.hidden for call in self.calls):
            return True
        return any(not each.shows("body", viewer) for each in self.fighters)

    def knows_all(self, viewer: int) -> bool:
        """No bot brings an enemy into a one-off fight, so the pack's secrets play no part in it."""
        return not self.hides_from(viewer) and (self.last_round > 0 or viewer == GM)

    def guess(self, viewer: int, chance: Chance) -> None:
        scores = plain_scores(self.numbers.pack.plain_stat)
        for fighter in self.fighters:
            if not fighter.shows("body", viewer):
                fighter.body = Body({stat: chance.pick(scores) for stat in STATS}, [])
        for call in self.calls:
            if call.hidden:
                call.modifier = chance.between(-GUESS_SPREAD, GUESS_SPREAD)

    def uses(self, seat: int, answers: dict[str, object]) -> list[str]:
        return [f"{name}/{answers[name]}" for name in ("do", "defence") if name in answers]

    def rehearsal(self) -> "Match | None":
        """The fight that is on, or the one that is prepared, as a one-off."""
        if self.result is not None or not (self.standing(PARTY) and self.standing(ENEMY)):
            return None
        copy = self.clone()
        copy.calls = []
        if not copy.players():  # somebody has to be there to win it
            copy.join(Chance(), SILENT)
        if not copy.fighting:
            begin_fight(copy, SILENT)
        copy.last_round = self.last_round or copy.round + self.numbers.pack.round_limit - 1
        return copy

    def metrics(self) -> dict[str, int | bool]:
        found: dict[str, int | bool] = {"rounds": self.round}
        for fighter in self.side(PARTY):
            found[f"fell/{fighter.name}"] = fighter.hp == 0
        return found
