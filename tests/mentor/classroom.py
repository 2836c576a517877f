"""A match that a test arranges by hand: plain students and lessons, and the real other cards."""

import pytest

from kibitz.engine import Chance, IllegalAction, Log, SeededChance, next_question, play
from kibitz.games.mentor.game import Mentor

STUDENTS = """id,name,low,high,styles,interests,numb
keen,Keen,3,7,VK,maths art,
numb,Numb,2,5,K,science,maths science art
reader,Reader,2,4,R,chinese,
blank,Blank,1,2,,maths,
""" + "".join(f"extra_{n},Extra,3,9,A,sport,\n" for n in range(8))

LESSONS = """id,name,copies,subjects,styles,interested,uninterested,cures,inspires,looks,imprintable
sums,Sums,20,maths,V,2,1,,,,
shapes,Shapes,6,maths art,K,3,2,,,,
essay,Essay,6,chinese,R,4,x,,,,
lecture,Lecture,4,maths science art,A,4,4,,,,
anything,Anything,2,all,V,1,1,,,,
tutoring,Tutoring,2,all,,1,1,,,yes,no
interview,Interview,1,maths art,A,1,1,,,yes,no
rarity,Rarity,1,sport,A,1,1,,,,
"""

SPECIALS = """id,name,copies,effect,cost
home_visit,Home Visit,3,peek,0
open_day,Open Day,1,reveal,0
new_arrival,New Arrival,1,enrol,1
lost_and_found,Lost and Found,2,recover,1
exchange,Student Exchange,1,replace,2
"""

OWN = Mentor().pack_files
SKILLS = OWN["skills.csv"] + "passion,Passion,,1,,,,,,yes,,,\n"
TABLES = {
    "students": STUDENTS,
    "lessons": LESSONS,
    "assistants": OWN["assistants.csv"] + "firefly,Firefly,,1,4,,,yes\n",
    "skills": SKILLS,
    "specials": SPECIALS,
}
PLAIN = Mentor(pack=OWN | {f"{name}.csv": text for name, text in TABLES.items()})


class LoadedDie(Chance):
    """The next draw shows ``face``, if one is given. Shuffles are seeded."""

    def __init__(self, face):
        self.face, self.rest = face, SeededChance(0)

    def below(self, count):
        face, self.face = self.face, None
        return self.rest.below(count) if face is None else face - 1


class Classroom:
    """Seat 0 is to act. The first desks hold ``students``, and every seat holds ``hand``."""

    def __init__(
        self, seats=2, students=("keen", "numb", "reader", "blank"), game=PLAIN, hand=("sums",) * 4
    ):
        self.game = game
        self.cards = {card.id: card for card in game.numbers.cards}
        self.state = state = game.start(game.roster(seats), SeededChance(1), Log())
        named = {student.id: student for student in game.numbers.students}
        order = [*students, *(name for name in named if name not in students)]
        for desk in state.desks:
            desk.student = named[order.pop(0)]
        state.newcomers = [named[name] for name in order]
        for seat in range(seats):
            self.deal(seat, *hand)
        self.events = []

    def deal(self, seat, *names):
        """Make these the seat's hand. Copies come out of the deck while it has them."""
        state = self.state
        state.deck += state.hands[seat]
        state.hands[seat] = [self.cards[name] for name in names]
        for card in state.hands[seat]:
            if card in state.deck:
                state.deck.remove(card)

    def act(self, kind, die=None, **fields):
        log = Log()
        play(self.state, self.state.mover, {"type": kind, **fields}, LoadedDie(die), log)
        self.events = log.events

    def play(self, name, die=None, **fields):
        """The mover plays this card, with a full turn's points, as if it were their only one."""
        self.deal(self.state.mover, name, *fields.get("payment", []))
        if "imprint" in fields:
            self.state.hands[self.state.mover].append(self.cards[fields["imprint"]])
        self.state.points = 2
        self.act(self.cards[name].kind, die, card=name, **fields)

    def teach(self, name, desk, subject="maths"):
        """Land a lesson."""
        self.play(name, die=6, desk=desk)
        if self.view()["phase"] == "naming":
            self.act("subject", subject=subject)

    def fill(self, desk):
        """The mover lands Sums on this student until they are full."""
        for _ in range(5 - len(self.state.desk(desk).lessons)):
            self.teach("sums", desk)

    def end_turn(self):
        extra = self.hand()[4:]
        self.act("end", **({"discards": extra} if extra else {}))

    def refusal(self, kind, **fields):
        with pytest.raises(IllegalAction) as refused:
            self.act(kind, **fields)
        return refused.value.code

    def question(self, kind, **fields):
        return next_question(self.state, self.state.mover, {"type": kind, **fields})

    def view(self, seat=0):
        return self.state.view(seat)

    def details(self, seat=0):
        return self.game.presenter().details(self.state, seat)

    def hand(self, seat=None):
        seat = self.state.mover if seat is None else seat
        return self.view(seat)["hands"][seat]

    def students(self, viewer):
        return [desk["student"] for desk in self.view(viewer)["desks"]]

    def report(self, desk):
        return next(each for each in self.view()["reports"] if each["desk"]["number"] == desk)

    def powers(self, desk):
        return [verdict["power"] for verdict in self.report(desk)["desk"]["verdicts"]]
