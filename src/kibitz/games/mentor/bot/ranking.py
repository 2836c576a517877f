"""Ranking a seat's actions by what each gains at once, from what that seat has seen."""

from typing import Final, cast, final

from kibitz.engine import Answers
from kibitz.games.mentor.bot.outlook import Outlook
from kibitz.games.mentor.bot.worth import card_worth
from kibitz.games.mentor.rules.actions import why_not_play
from kibitz.games.mentor.rules.cards import Card, Effect, Lesson, Skill, Special
from kibitz.games.mentor.rules.desks import Desk
from kibitz.games.mentor.rules.looking import LOOK, look_cost, why_not_look
from kibitz.games.mentor.rules.skills import payment_due, why_not_imprint
from kibitz.games.mentor.rules.specials import why_not_target
from kibitz.games.mentor.rules.state import Position
from kibitz.games.mentor.rules.teaching import (
    SUBJECT,
    face_needed,
    subjects_on_offer,
    why_not_teach,
)
from kibitz.games.mentor.rules.turns import DRAW, END, SWAP, why_not_draw, why_not_swap

GLIMPSE: Final = 0.45
"""The points in knowing one more student."""
HASTE: Final = 0.11
"""The points, for each round gone by, in bringing a student one lesson nearer to being full."""
SHARED_CARD: Final = 0.2
"""The points in having an assistant or an environment in play, beyond what it does at once."""
GOOD_LESSON: Final = 0.3
POOR_CARD: Final = 1.1


@final
class Candidate:
    """An action, and the points that it gains for each action point."""

    def __init__(self, value: float, answers: Answers) -> None:
        self.value: Final = value
        self.answers: Final = answers


def _minus_value(candidate: Candidate) -> float:
    return -candidate.value


@final
class Ranking:
    """Ranks for one seat. An unknown student is taken as any of ``guesses`` unseen ones."""

    def __init__(self, position: Position, seat: int, guesses: int) -> None:
        self.position: Final = position
        self.seat: Final = seat
        self.seats: Final = len(position.roster)
        self.hand: Final = position.hands[seat]
        self.candidates: Final[list[Candidate]] = []
        self.useful: Final[list[Card]] = []
        unknown = [desk.student for desk in position.desks if not desk.known_to(seat)]
        self.outlook: Final = Outlook(position, seat, (position.newcomers + unknown)[:guesses])

    def subjects(self) -> list[Candidate]:
        """The subjects for a first lesson, best first."""
        position = self.position
        desk = position.desk(position.focus)
        for subject in subjects_on_offer(position):
            follow_ups = sum(
                1 for card in self.hand if isinstance(card, Lesson) and card.covers(subject)
            )
            self._add(
                self.outlook.standing(desk, subject) + 0.1 * follow_ups, [SUBJECT.name, subject]
            )
        return sorted(self.candidates, key=_minus_value)

    def actions(self) -> list[Candidate]:
        """Actions for a turn, best first."""
        position, seat = self.position, self.seat
        cards = [card for place, card in enumerate(self.hand) if card not in self.hand[:place]]
        self._weigh_lessons([card for card in cards if isinstance(card, Lesson)])
        for card in cards:
            if not isinstance(card, Lesson) and why_not_play(position, seat, card) is None:
                self._weigh_card(card)
        if why_not_look(position, seat) is None and (desk := self._stranger()) is not None:
            self._add(GLIMPSE / max(1, look_cost(position, seat)), [LOOK.name, desk.number])
        self._weigh_new_cards()
        extra = len(self.hand) - position.numbers.hand_size
        if not any(candidate.value > 0 for candidate in self.candidates):
            self._add(0.0, [END.name, self._worst(self.hand, extra)] if extra > 0 else [END.name])
        return sorted(self.candidates, key=_minus_value)

    def _add(self, value: float, answers: Answers) -> None:
        self.candidates.append(Candidate(value, answers))

    def _weigh_lessons(self, lessons: list[Lesson]) -> None:
        position, sides = self.position, self.position.numbers.die_sides
        lands = max(0, sides + 1 - face_needed(position, self.seat)) / sides
        haste = HASTE * position.turns[-1] / self.seats
        fresh_weighed = False
        for desk in position.desks:
            known = desk.known_to(self.seat)
            if not known and not desk.lessons:  # all of these are alike
                if fresh_weighed or position.points == 0:
                    continue
                fresh_weighed = True
            for lesson in lessons:
                if why_not_teach(position, lesson, desk) is not None:
                    continue
                gain = self.outlook.gain(lesson, desk)
                if gain > GOOD_LESSON:
                    self.useful.append(lesson)
                if lesson.cost <= position.points:
                    gain += haste * len(desk.lessons)
                    gain += GLIMPSE if lesson.looks and not known else 0.0
                    self._add(lands * gain / lesson.cost, [lesson.kind, lesson, desk.number])

    def _weigh_card(self, card: Card) -> None:
        if isinstance(card, Skill):
            self._weigh_skill(card)
        elif isinstance(card, Special):
            self._weigh_special(card)
        else:
            gain = self.outlook.lasting_gain(card) + SHARED_CARD
            self._add(gain / card.cost, [card.kind, card])

    def _weigh_skill(self, skill: Skill) -> None:
        position = self.position
        if skill in position.bonuses[self.seat].cards and not skill.imprint_power:
            return
        answers: Answers = [skill.kind, skill]
        rest = self.hand.copy()
        rest.remove(skill)
        imprint: Lesson | None = None
        if skill.imprint_power:
            lessons = [cast("Lesson", card) for card in rest if why_not_imprint(card) is None]
            imprint = max(lessons, key=_breadth)
            rest.remove(imprint)
            answers.append(imprint)
        if due := payment_due(position, self.seat):
            answers.append(self._worst(rest, due))
        self._add((self.outlook.lasting_gain(skill, imprint) - 0.3 * due) / skill.cost, answers)

    def _weigh_special(self, special: Special) -> None:
        position, effect = self.position, special.effect
        cost = max(special.cost, 0.1)
        if effect is Effect.PEEK:
            if (desk := self._stranger()) is not None:
                self._add(GLIMPSE / cost, [special.kind, special, desk.number])
        elif effect is Effect.REVEAL:
            known = sum(1 for each in position.desks if each.known_to(self.seat))
            looks = sum(len(each.seen_by) for each in position.desks if not each.face_up)
            if known < len(position.desks):
                self._add((looks / self.seats - known + 0.01) / cost, [special.kind, special])
        elif effect is Effect.RECOVER:
            best = max(position.discards, key=card_worth)
            self._add(0.25 * card_worth(best) / cost, [special.kind, special, best])
        elif effect is Effect.ENROL:
            self._add(0.05 / cost, [special.kind, special])
        else:
            for each in position.desks:
                subject = each.subject
                if subject and why_not_target(position, self.seat, special, each) is None:
                    loss = self.outlook.standing(each, subject) + 0.3 * len(each.lessons)
                    self._add(-loss / cost, [special.kind, special, each.number])

    def _weigh_new_cards(self) -> None:
        position = self.position
        if why_not_draw(position, self.seat) is None:
            self._add(0.2 if len(self.hand) < position.numbers.hand_size else 0.08, [DRAW.name])
        if why_not_swap(position, self.seat) is None:
            poor = [card for card in self.hand if self._keep(card) < POOR_CARD]
            if poor:
                self._add(0.07 * len(poor), [SWAP.name, poor])

    def _stranger(self) -> Desk | None:
        """The unknown student whom it would be best to know: one that the hand could teach."""
        position = self.position
        best: Desk | None = None
        best_fit = -1.0
        for desk in position.desks:
            if not desk.known_to(self.seat) and position.room_at(desk):
                fit = 0.6 * len(desk.lessons)
                for card in self.hand:
                    if isinstance(card, Lesson) and why_not_teach(position, card, desk) is None:
                        fit += 1
                if fit > best_fit:
                    best, best_fit = desk, fit
        return best

    def _keep(self, card: Card) -> float:
        """How much the seat would mind losing a card."""
        position = self.position
        if isinstance(card, Lesson):
            for desk in position.desks:
                if why_not_teach(position, card, desk) is None:
                    return card_worth(card) + (1.0 if card in self.useful else 0.0)
            return 0.0
        if isinstance(card, Skill) and card in position.bonuses[self.seat].cards:
            return 0.0
        return card_worth(card)

    def _worst(self, cards: list[Card], count: int) -> list[Card]:
        return sorted(cards, key=self._keep)[:count]


def _breadth(lesson: Lesson) -> int:
    return len(lesson.subjects)
