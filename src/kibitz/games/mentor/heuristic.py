"""Advice for the bots. They get only imagined worlds, and advise each seat on what it has seen."""

from math import exp, sqrt
from typing import Final, final

from kibitz.engine.chance import Chance
from kibitz.engine.choices import Answers
from kibitz.engine.heuristic import Heuristic
from kibitz.games.mentor.advice import Adviser
from kibitz.games.mentor.assisting import aids_in, hearing, project
from kibitz.games.mentor.cards import Aid, Lesson, Skill
from kibitz.games.mentor.match import Match
from kibitz.games.mentor.orders import ALONE, ASSIST
from kibitz.games.mentor.position import NAMING, SCORING
from kibitz.games.mentor.prospects import add_prospects, card_worth, lead, perk_worth, taught, time_left
from kibitz.games.mentor.teaching import subjects_on_offer, why_not_teach

FEW_GUESSES: Final = 5
W: Final = [0.45, 0.3, 0.15, 0.5, 1.0, 1.0, 2.0, 200.0, 5.0, 0.3]


def aid_answers(aid: Aid) -> Answers:
    """The action that calls on this help."""
    return [ALONE] if aid.assistant is None else [ASSIST, aid.assistant, aid.abilities]


@final
class MentorHeuristic(Heuristic[Match]):
    """``greedy`` takes the best immediate gain; ``mcts`` searches the best few."""

    def __init__(self) -> None:
        super().__init__(simulations=int(W[7]), playout=0, breadth=int(W[8]), exploration=W[9])

    def suggest(self, state: Match, seat: int, chance: Chance, most: int) -> list[Answers]:
        if state.phase == SCORING:
            return [aid_answers(hearing(state).best_aid())]
        # A search asks often, and its many worlds make up for fewer guesses in each.
        adviser = Adviser(state, seat, len(state.rules.students) if most == 1 else FEW_GUESSES)
        ideas = adviser.subjects() if state.phase == NAMING else adviser.actions()
        return [idea.answers for idea in ideas[:most]]

    def evaluate(self, state: Match) -> list[float]:
        points = _outlook(state)
        doubt = W[5] + W[6] * sqrt(0.0 if state.phase == SCORING and state.semester == state.rules.semesters else time_left(state))
        best = max(points)
        odds = [exp((each - best) / doubt) for each in points]
        total = sum(odds)
        return [each / total for each in odds]


def _outlook(state: Match) -> list[float]:
    points = [float(score) for score in state.scores]
    seats = len(points)
    scoring = state.phase == SCORING
    semesters = time_left(state)
    here = semesters - (state.rules.semesters - state.semester)
    for desk in state.desks:
        if scoring and desk.number < state.focus:
            continue
        room = 0 if scoring else state.room_at(desk)
        subject = desk.subject
        if desk.lessons:
            if subject is None:
                subject = subjects_on_offer(state)[0]
                if desk.known_to(state.mover):
                    top = -9.0
                    for each in subjects_on_offer(state):
                        v = lead(project(state, desk, desk.student, each), room, state.mover, seats)
                        if v > top:
                            top, subject = v, each
            add_prospects(points, project(state, desk, desk.student, subject), room, 1.0)
        if room:
            for seat in range(seats):
                if desk.known_to(seat):
                    best = 0.0
                    for card in state.hands[seat]:
                        if isinstance(card, Lesson):
                            for each in card.subjects if subject is None else [subject]:
                                if card.covers(each):
                                    before = project(state, desk, desk.student, each)
                                    after = taught(before, state.talents[seat].attempt(card, each), aids_in(state, each))
                                    best = max(best, lead(after, room - 1, seat, seats) - lead(before, room, seat, seats))
                    points[seat] += W[1] * best + W[3] * here
    for seat in range(seats):
        for perk in state.talents[seat].perks:
            points[seat] += W[4] * perk_worth(perk) * semesters
        for card in state.hands[seat]:
            points[seat] += W[2] * card_worth(card) * min(1.0, semesters)
    if not scoring:
        points[state.mover] += W[0] * (state.points - 1)
    return points
