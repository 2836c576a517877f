"""Scoring (M16 to M23, M30): the class, each student in it, each lesson, and who wins.

The match, its previews, the bots and the calculator all use ``Assessment``.
"""

from typing import Final, cast, final

from kibitz.engine import Log
from kibitz.games.mentor.rules.bonuses import Attempt
from kibitz.games.mentor.rules.cards import UNAIDED, Aid, Student
from kibitz.games.mentor.rules.desks import Award, Desk, Report, Taught, Verdict
from kibitz.games.mentor.rules.looking import turn_over
from kibitz.games.mentor.rules.state import Position
from kibitz.games.mentor.rules.terms import Subject

# Why a lesson worked, or did not
EFFECTIVE: Final = "effective"
WRONG_STYLE: Final = "wrong_style"
NO_POWER: Final = "no_power"
TOO_WEAK: Final = "too_weak"
NUMB: Final = "numb"

# What became of the student
FAILED: Final = "failed"
ENLIGHTENED: Final = "enlightened"
OUTSTANDING: Final = "outstanding"


def score_class(position: Position, log: Log) -> bool:
    """Go on scoring, desk by desk. False if that stops for somebody to pick an assistant."""
    while position.focus <= len(position.desks):
        desk = position.desk(position.focus)
        turn_over(desk, log)
        if desk.lessons:
            hearing = Hearing(position)
            while len(desk.verdicts) < len(desk.lessons):
                owner = desk.lessons[len(desk.verdicts)].seat
                if owner not in position.resigned and hearing.offers_a_choice():
                    position.mover = owner
                    return False
                hearing.decide(UNAIDED, log)
            _award_points(position, desk, hearing.so_far, log)
        position.focus += 1
    return True


def _award_points(position: Position, desk: Desk, end: "Assessment", log: Log) -> None:
    outcome = end.outcome()
    awards = end.awards(outcome)
    report = Report(
        position.semester, desk.copy(), end.interested, end.total, end.threshold(), outcome, awards
    )
    position.reports.append(report)
    if log.on:
        log.say("scored", student=desk.student, outcome=outcome, total=end.total)
    for award in awards:
        position.scores[award.seat] += award.points
        if log.on:
            log.say("awarded", seat=award.seat, reason=award.reason, points=award.points)


def best_scorers(position: Position) -> list[int]:
    """Who wins after the last semester."""
    seats = position.remaining()
    best = max([position.scores[seat] for seat in seats])
    return [seat for seat in seats if position.scores[seat] == best]


@final
class Assessment:
    """A student partway through their lessons. One more lesson gives a new assessment.

    :param halfway_seats: a bit for each teacher who meets students halfway.
    """

    def __init__(
        self, student: Student, subject: Subject, full_match_bonus: int, halfway_seats: int
    ) -> None:
        self.student: Final = student
        self.subject: Final = subject
        self.full_match_bonus: Final = full_match_bonus
        self.halfway_seats: Final = halfway_seats
        self.is_met_halfway = False
        self.numb = student.numb & subject.bit != 0
        self.interested = student.interests & subject.bit != 0
        self.total = 0
        self.verdicts: list[Verdict] = []

    def judge(self, attempt: Attempt, aid: Aid) -> Verdict:
        """How this lesson would do next (M17, M18)."""
        styles = self.student.styles
        printed = attempt.interested if self.interested else attempt.uninterested
        match = self.full_match_bonus if styles and attempt.styles & styles == styles else 0
        verdict = Verdict(attempt.seat, printed, attempt.bonus, match, aid.cost)
        if not attempt.style_free and (attempt.styles | aid.styles) & styles == 0:
            verdict.reason = WRONG_STYLE
        elif printed is None:
            verdict.reason = NO_POWER
        elif (power := printed + attempt.bonus + match - aid.cost) < 1:
            verdict.reason = TOO_WEAK
        elif self.numb and not (attempt.cures or aid.cures):
            verdict.reason = NUMB
        else:
            verdict.reason, verdict.power = EFFECTIVE, power
            verdict.cures = self.numb
            verdict.inspires = not self.interested and (attempt.inspires or aid.inspires)
        return verdict

    def after(self, verdict: Verdict) -> "Assessment":
        """The student once that lesson is given: perhaps cured, perhaps inspired (M19)."""
        later = Assessment(self.student, self.subject, self.full_match_bonus, self.halfway_seats)
        meets_halfway = self.halfway_seats != 0 and self.halfway_seats >> verdict.seat & 1 != 0
        later.is_met_halfway = self.is_met_halfway or (meets_halfway and verdict.power > 0)
        later.numb = self.numb and not verdict.cures
        later.interested = self.interested or verdict.inspires
        later.total = self.total + verdict.power
        later.verdicts = [*self.verdicts, verdict]
        return later

    def threshold(self) -> int:
        """The total that enlightens the student (M20, M30)."""
        low, high = self.student.low, self.student.high
        if self.interested:
            return low
        return (low + high + 1) // 2 if self.is_met_halfway else high

    def outcome(self) -> str:
        """What the lessons so far make of the student (M20)."""
        if self.total < self.threshold():
            return FAILED
        return OUTSTANDING if self.interested and self.total >= self.student.high else ENLIGHTENED

    def awards(self, outcome: str) -> list[Award]:
        """Every point that the lessons earn if this is the outcome (M21 to M23)."""
        awards = []
        teachers = self._teachers()
        if outcome == FAILED:
            for seat in teachers:
                if self._missed(seat):
                    awards.append(Award(seat, "missed", -1))
        else:
            points = 2 if outcome == OUTSTANDING else 1
            most = 0
            for seat in teachers:
                most = max(most, self._given(seat))
            for seat in teachers:
                if given := self._given(seat):
                    awards.append(Award(seat, "reached", points))
                    if given == most:
                        awards.append(Award(seat, "most", points))
        for verdict in self.verdicts:
            if verdict.cures:
                awards.append(Award(verdict.seat, "cured", 1))
        return awards

    def _teachers(self) -> list[int]:
        seats: list[int] = []
        for verdict in self.verdicts:
            if not any(seat == verdict.seat for seat in seats):  # compiled, faster than ``in``
                seats.append(verdict.seat)
        return seats

    def _given(self, seat: int) -> int:
        return sum(verdict.power for verdict in self.verdicts if verdict.seat == seat)

    def _missed(self, seat: int) -> bool:
        return any(verdict.seat == seat and verdict.power == 0 for verdict in self.verdicts)


def untaught(position: Position, student: Student, subject: Subject) -> Assessment:
    """A student before their first lesson is judged."""
    halfway_seats = 0
    for bonuses in position.bonuses:
        if bonuses.halfway:
            halfway_seats |= 1 << bonuses.seat
    return Assessment(student, subject, position.numbers.full_match_bonus, halfway_seats)


def aids_in(position: Position, subject: Subject) -> list[Aid]:
    """Every way to be helped in a subject, with the assistants on the table."""
    return [
        aid
        for assistant in position.assistants
        for aid in assistant.aids
        if not aid.cures or assistant.cures_in(subject)
    ]


def handy_aid(assessment: Assessment, attempt: Attempt, aids: list[Aid]) -> Aid:
    """The cheapest help that makes a lesson work, if it needs any. It looks no further ahead."""
    best = UNAIDED
    if aids:
        power = assessment.judge(attempt, UNAIDED).power
        if power == 0:
            for aid in aids:
                if (aided := assessment.judge(attempt, aid).power) > power:
                    best, power = aid, aided
    return best


@final
class Hearing:
    """The student who is being scored, at their first lesson without a verdict (M16)."""

    def __init__(self, position: Position) -> None:
        desk = position.desk(position.focus)
        subject = cast("Subject", desk.subject)
        self.desk: Final = desk
        self.aids: Final = aids_in(position, subject)
        self.rivals: Final = len(position.roster) - 1
        self.attempts: Final = [
            position.bonuses[taught.seat].attempt(taught.lesson, subject) for taught in desk.lessons
        ]
        self.so_far = untaught(position, desk.student, subject)
        for verdict in desk.verdicts:
            self.so_far = self.so_far.after(verdict)

    def verdict(self, aid: Aid) -> Verdict:
        """How the lesson would do with this help."""
        return self.so_far.judge(self.attempts[len(self.so_far.verdicts)], aid)

    def decide(self, aid: Aid, log: Log) -> None:
        """Give the lesson that verdict, and go on to the next."""
        desk, verdict = self.desk, self.verdict(aid)
        place, seat = len(desk.verdicts), verdict.seat
        lesson = desk.lessons[place].lesson
        desk.lessons[place] = Taught(lesson, seat, aid)
        desk.verdicts.append(verdict)
        self.so_far = self.so_far.after(verdict)
        if log.on:
            if aid.assistant is not None:
                log.say("assisted", seat=seat, assistant=aid.assistant, cost=aid.cost)
            log.say("judged", seat=seat, card=lesson, reason=verdict.reason, power=verdict.power)

    def ending(self, aid: Aid) -> Assessment:
        """The student with this help, if each later lesson gets what is best for its owner."""
        return self._played_out(self.so_far.after(self.verdict(aid)))

    def best_aid(self) -> Aid:
        """The help that leaves the lesson's owner furthest ahead, and then the most power."""
        return self._best(self.so_far, self.aids)[0]

    def offers_a_choice(self) -> bool:
        """Whether an assistant could do anything for the lesson's owner but waste power."""
        if not self.aids:
            return False
        if self._helpful(self.so_far):
            return True
        return self.verdict(UNAIDED).power > 0 and self.best_aid() is not UNAIDED

    def _helpful(self, assessment: Assessment) -> list[Aid]:
        """The cheapest aid that makes the next lesson work, and the cheapest that inspires."""
        attempt = self.attempts[len(assessment.verdicts)]
        handy = handy_aid(assessment, attempt, self.aids)
        helpful = [] if handy is UNAIDED else [handy]
        if not attempt.inspires:
            inspiring = [
                a for a in self.aids if a.inspires and assessment.judge(attempt, a).inspires
            ]
            if inspiring:
                helpful.append(min(inspiring, key=_cost))
        return helpful

    def _played_out(self, assessment: Assessment) -> Assessment:
        for place in range(len(assessment.verdicts), len(self.attempts)):
            if helpful := self._helpful(assessment):
                return self._best(assessment, helpful)[1]
            assessment = assessment.after(assessment.judge(self.attempts[place], UNAIDED))
        return assessment

    def _best(self, assessment: Assessment, aids: list[Aid]) -> tuple[Aid, Assessment]:
        attempt = self.attempts[len(assessment.verdicts)]
        best, tried = UNAIDED, [assessment.judge(attempt, UNAIDED)]
        best_power, best_ending = tried[0].power, self._played_out(assessment.after(tried[0]))
        best_lead = self._lead(best_ending, attempt.seat)
        for aid in aids:
            verdict = assessment.judge(attempt, aid)
            if any(verdict.does_as(other) for other in tried):
                continue
            tried.append(verdict)
            ending = self._played_out(assessment.after(verdict))
            lead = self._lead(ending, attempt.seat)
            if lead > best_lead or (lead == best_lead and verdict.power > best_power):
                best, best_power, best_ending, best_lead = aid, verdict.power, ending, lead
        return best, best_ending

    def _lead(self, ending: Assessment, seat: int) -> int:
        """A seat's points against the average rival's, times the number of rivals."""
        return sum(
            award.points * (self.rivals if award.seat == seat else -1)
            for award in ending.awards(ending.outcome())
        )


def _cost(aid: Aid) -> int:
    return aid.cost
