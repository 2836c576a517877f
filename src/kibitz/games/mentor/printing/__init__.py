"""Enlightening Mentor on paper: both decks, the tokens, the rules and a score sheet."""

from collections.abc import Sequence

from kibitz.engine.printing import (
    CARD,
    SEATS,
    Art,
    Component,
    Cutouts,
    Leaflet,
    Mark,
    Piece,
    Printer,
    Say,
    Section,
    Table,
    Text,
    disc,
    passages,
)
from kibitz.games.mentor.printing.faces import HUES, ICONS, Faces
from kibitz.games.mentor.rules.terms import SUBJECT_NAMED
from kibitz.games.mentor.schema import MOST_SEATS, Pack

OWNER = 18
MARKER = 26


class MentorPrinter(Printer):
    """Enough for the largest table."""

    def __init__(self, pack: Pack) -> None:
        self._pack = pack

    def components(self, say: Say) -> Sequence[Component]:
        pack, faces = self._pack, Faces(self._pack, say, lambda row: self.part(row, "flavour"))
        students = [
            Piece(faces.student(row), 1, faces.back("student"), row=row, label=f"student.{row.id}")
            for row in pack.students
        ]
        cards = [
            Piece(faces.card(row), row.copies, faces.back("deck"), row=row, label=f"card.{row.id}")
            for row in pack.cards()
        ]
        arrivals = sum(row.copies for row in pack.specials if row.effect == "enrol")
        desks = min(max(pack.class_sizes) + arrivals, len(pack.students))
        lessons = max(pack.class_sizes) * pack.lessons_per_student
        owners = [Piece(_owner(seat), lessons) for seat in range(MOST_SEATS)]
        markers = [Piece(_marker(subject, say), desks) for subject in SUBJECT_NAMED]
        return [
            self._rules(say),
            Cutouts(say("print.students"), CARD, students),
            Cutouts(say("print.deck"), CARD, cards),
            Cutouts(say("print.owners"), (OWNER, OWNER), owners),
            Cutouts(say("print.markers"), (MARKER, MARKER), markers),
        ]

    def _rules(self, say: Say) -> Leaflet:
        pack = self._pack
        sizes = Table(
            [say("print.players"), *range(2, MOST_SEATS + 1)],
            [[say("print.students"), *pack.class_sizes]],
        )
        actions = [
            [say(f"print.action.{name}"), cost, say(f"print.action.{name}.text")]
            for name, cost in [*pack.costs, ("special", say("print.as_printed"))]
        ]
        header = [say(f"print.column.{each}") for each in ("action", "points", "effect")]
        rows = [[say("mentor.semester", semester=at + 1)] for at in range(pack.semesters)]
        seats = [say("print.teacher", number=seat + 1) for seat in range(MOST_SEATS)]
        score = Table(["", *seats], [*rows, [say("print.total")]], form=True)
        return Leaflet(
            say("print.rules"),
            [
                Section(say("print.setup.title"), [say("print.setup.text"), sizes]),
                Section(
                    say("print.turn.title"),
                    [say("print.turn.text"), Table(header, actions)],
                ),
                Section(
                    say("mentor.key"), [say(f"mentor.legend.{it}") for it in ("student", "lesson")]
                ),
                *passages(say, ["semester", "judging", "points"]),
                Section(say("mentor.score"), [score]),
            ],
        )


def _owner(seat: int) -> list[Mark]:
    number = Text(0, 0, OWNER, OWNER, str(seat + 1), 18, bold=True, colour=SEATS[seat])
    return [disc(2, 2, OWNER - 4, SEATS[seat], 1), number]


def _marker(subject: str, say: Say) -> list[Mark]:
    hue = HUES[subject]
    return [
        disc(1.5, 1.5, MARKER - 3, hue, 0.8),
        Art(8.5, 4, 9, 9, ICONS, subject, colour=hue),
        Text(4, 13.5, 18, 4, say(f"subject.{subject}"), 8.5, bold=True, colour=hue),
        Text(7, 17.7, 12, 3.6, say(f"print.second.{subject}"), 7.5, colour=hue, optional=True),
    ]
