"""Every action, in the order in which they are offered, and the match as the engine sees it."""

from typing import Final, final

from kibitz.engine import GM, Ask, Chance, Forecast, Log, Menu, Move
from kibitz.games.szilank.rules import characters, checks, rolls
from kibitz.games.szilank.rules.adventure import CLOSE, GO_ON, SCENE, next_scene, welcome
from kibitz.games.szilank.rules.assigning import ASSIGN, PROPOSE
from kibitz.games.szilank.rules.challenges import CANCEL, POSE
from kibitz.games.szilank.rules.free_rolls import ANSWER, CALL, DICE, WITHDRAW
from kibitz.games.szilank.rules.gm_edits import AMEND, REVISE, REVISE_PART
from kibitz.games.szilank.rules.parts import ADD_PART, EDIT_PART, REMOVE_PART
from kibitz.games.szilank.rules.real_dice import ALLOW, REAL_ANSWER, REAL_ROLL
from kibitz.games.szilank.rules.remedies import DROP, LOWER, RESTORE, WAIVE
from kibitz.games.szilank.rules.sending import SEND, SEND_ONE
from kibitz.games.szilank.rules.situation import situation
from kibitz.games.szilank.rules.state import Position
from kibitz.games.szilank.rules.terms import TEAMWORK

ACTIONS: Final = [
    *(characters.CREATE, characters.PICK, characters.EDIT, characters.GIVE, characters.RETIRE),
    *(POSE, SEND, SEND_ONE, AMEND, REVISE, CANCEL),
    *(ADD_PART, EDIT_PART, REVISE_PART, REMOVE_PART, ASSIGN, PROPOSE, LOWER, WAIVE, DROP, RESTORE),
    *(rolls.ROLL, rolls.ROLL_PART, REAL_ROLL, rolls.SECRET_ROLL, rolls.REVEAL, ALLOW),
    *(DICE, CALL, ANSWER, REAL_ANSWER, WITHDRAW),
    *(SCENE, GO_ON, CLOSE),
]
MENU: Final = Menu(ACTIONS)


def awaited(position: Position, seat: int) -> list[str]:
    """What the table waits for the seat to do, if anything."""
    if seat in position.left:
        return []
    wanted = _awaited_of_owner(position, seat)
    if seat != GM:
        return wanted
    challenge = position.pending()
    if challenge is not None:
        reason = rolls.holdup(position)
        if reason == "gap_open":
            wanted.extend(["lower", "waive", "drop"])
        elif reason in ("nobody_can", "no_parts"):
            wanted.append("cancel")
    elif not any(awaited(position, player) for player in position.players()):
        wanted.append("scene" if position.characters and next_scene(position) else "close")
    return wanted


def _awaited_of_owner(position: Position, seat: int) -> list[str]:
    own = [character.name for character in position.owned_by(seat)]
    if not own:
        return ["pick"] if seat != GM and characters.on_offer(position, seat) else []
    wanted = ["answer"] if any(call.name in own for call in position.calls) else []
    challenge = position.pending()
    if challenge is None:
        return [*wanted, "go_on"] if position.resting and seat != GM else wanted
    if any(check.name in own for check in rolls.due(position)):
        wanted.extend(["roll", "roll_part", "assign", "propose", "send"])
    elif challenge.kind == TEAMWORK:
        job = position.job(challenge)
        if any(job.is_overloaded(name) for name in own):
            wanted.extend(["assign", "propose"])
    return wanted


@final
class Match(Position):
    """A Szilánk table."""

    def may_act(self, seat: int) -> bool:
        return bool(awaited(self, seat))

    def may_intervene(self, seat: int) -> bool:
        return True

    def situation(self, seat: int) -> object:
        return situation(self, seat)

    def choose(self, seat: int, ask: Ask) -> Move:
        return MENU.choose(self, seat, ask, awaited(self, seat))

    def apply(self, seat: int, action: Move, chance: Chance, log: Log) -> None:
        if seat in self.left:  # they are back, or the seat has a new holder
            self.left.remove(seat)
        action.carry_out(chance, log)
        rolls.settle(self, log)

    def forecast(self, seat: int, action: Move) -> list[Forecast]:
        return action.forecast()

    def join(self, chance: Chance, log: Log) -> None:
        super().join(chance, log)
        if self.adventure:
            welcome(self, len(self.roster) - 1, log)

    def resign(self, seat: int, chance: Chance, log: Log) -> None:
        """The GM takes over the seat's characters. An adventure ends with its last player."""
        if seat in self.left:
            return
        log.say("resigned", seat=seat)
        self.left.append(seat)
        for character in self.owned_by(seat):
            characters.hand_over(character, GM, log)
        if self.adventure and len(self.left) == len(self.players()):
            self.win("abandoned", [])

    def guess(self, viewer: int, chance: Chance) -> None:
        """A hidden target is any of the named ones, and a secret die any face."""
        numbers, challenge = self.numbers, self.challenge
        for recap in self.past:
            if recap.secret:
                recap.grade = chance.pick([checks.SUCCESS, checks.FAILURE])
        if challenge is None:
            return
        if challenge.hidden:
            targets = list(numbers.targets.values())
            challenge.target = chance.pick(targets)
            for part in challenge.parts:
                part.target = chance.pick(targets) + part.lowered
        made = [(challenge.roll, challenge.target)]
        for roll, target in [*made, *[(part.roll, part.standard()) for part in challenge.parts]]:
            if roll is not None and (roll.secret or roll.hidden):
                roll.die = checks.throw(numbers, chance) if roll.secret else roll.die
                roll.margin = checks.margin(roll.die, roll.value, target)
                roll.grade = checks.grade(numbers, roll.margin) if roll.secret else roll.grade

    def uses(self, seat: int, answers: dict[str, object]) -> list[str]:
        """The action, and who is sent. A job's parts are all done, so none is a choice."""
        sent = answers.get("members")
        names = sent if isinstance(sent, list) else []
        return [f"type/{answers['type']}", *[f"members/{name}" for name in names]]

    def metrics(self) -> dict[str, int | bool]:
        figures: dict[str, int | bool] = {
            f"passed/{recap.title}": checks.is_success(recap.grade)
            for recap in self.past
            if recap.scene
        }
        last = self.challenge
        if last is not None and last.done and last.kind == TEAMWORK:
            job = self.job(last)
            figures["hours"], figures["hours_saved"] = job.hours(), job.solo_hours() - job.hours()
        return figures
