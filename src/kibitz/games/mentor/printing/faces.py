"""The faces and backs of the cards. A card's text is made from its columns in the pack."""

from collections.abc import Callable

from kibitz.engine.printing import CARD, GREY, WHITE, Art, Box, Mark, Picture, Say, Text, disc, tint
from kibitz.games.mentor import schema
from kibitz.games.mentor.printing.portraits import portrait
from kibitz.games.mentor.rules.terms import SUBJECT_NAMED

ICONS = "icons.svg"
HUES = {
    "maths": "#2160b8",
    "chinese": "#bd2b2b",
    "english": "#7443b8",
    "science": "#22793d",
    "society": "#8f5e17",
    "art": "#b83280",
    "sport": "#0b7784",
    "all": "#4a4f59",
    "skill": "#31509e",
    "assistant": "#a5560d",
    "environment": "#2c7440",
    "special": "#97307a",
    "student": "#a5560d",
    "deck": "#2c5a4a",
    "V": "#c2410c",
    "A": "#1d6fb8",
    "R": "#7b3fb3",
    "K": "#22793d",
}
PAPER, HEART = "#fffaf0", "#d6336c"
CORNERS = {"V": (2.5, 2.5), "A": (49.5, 2.5), "R": (2.5, 72.5), "K": (49.5, 72.5)}
ABILITIES = {"cures": "#b3261e", "inspires": "#8a6000", "looks": "#1d4f91"}
PERK_PICTURES = {
    "halfway": "replace",
    "die_bonus": "die",
    "look_discount": "looks",
    "style_free": "interest",
    "imprint_power": "medal",
}


class Faces:
    """Draws the cards of a pack. They are read at a table online too, so their type is large."""

    def __init__(self, pack: schema.Pack, say: Say, flavour: Callable[[object], str]) -> None:
        self._pack, self._say, self._flavour = pack, say, flavour

    def back(self, deck: str) -> list[Mark]:
        """Mostly white, and with no edge to miss."""
        hue = HUES[deck]
        return [
            Box(7, 7, 49, 72, line=tint(hue, 0.5), weight=0.5, radius=4),
            disc(18.5, 22, 26, hue),
            Art(23, 26.5, 17, 17, ICONS, "enrol" if deck == "student" else "inspires", colour=hue),
            Text(10, 53, 43, 12, self._say(f"print.back.{deck}"), 12, bold=True, colour=hue),
        ]

    def student(self, row: schema.StudentRow) -> list[Mark]:
        """Styles, a face, the subjects that they love and are numb in, and the thresholds."""
        marks = [
            *_ground(row.styles, f"{row.low}/{row.high}"),
            Picture(16, 3, 31, 27.9, otherwise=portrait(row.id, 16, 3, 31)),
            *self._names("student", row, 31.5),
        ]
        side = 6.5 if self._flavour(row) else 9.5
        for at, (name, subjects) in enumerate((("interest", row.interests), ("numb", row.numb))):
            y, across = 49.5 + at * (side + 1.3), min(side, 45 / max(1, len(subjects)) - 0.6)
            marks.append(
                Art(4, y + side / 2 - 3.2, 6.4, 6.4, ICONS, name, colour=(HEART, GREY)[at])
            )
            for place, subject in enumerate(subjects):
                x = 13 + place * (across + 0.6)
                marks += _badge(subject, x, y + (side - across) / 2, across, is_pale=at == 1)
        return [*marks, Text(4, 64.5, 55, 7.5, "", 9, below=self._flavour(row), marked=True)]

    def card(self, row: schema.CardRow) -> list[Mark]:
        """A card of the education deck."""
        say, costs = self._say, self._pack.costs
        if isinstance(row, schema.LessonRow):
            return self._lesson(row)
        if isinstance(row, schema.SpecialRow):
            texts = [say(f"mentor.special.{row.effect}")]
            return self._effect(row, "special", row.cost, row.effect, texts)
        if isinstance(row, schema.AssistantRow):
            comma = say("mentor.comma")
            cures = comma.join(say(f"subject.{each}") for each in row.cures)
            texts = [
                say("mentor.aid.styles", styles=comma.join(row.styles)) if row.styles else "",
                say("mentor.aid.cures", subjects=cures) if cures else "",
                say("mentor.can.inspires") if row.inspires else "",
                say("mentor.aid.price", price=row.price) if row.price else say("mentor.aid.free"),
            ]
            return self._effect(row, "assistant", costs.assistant, "assistant", texts)
        bonuses = {name: value for name, value in row if name not in schema.CardRow.model_fields}
        bonuses = {name: value for name, value in bonuses.items() if value}
        texts = [say(f"mentor.perk.{name}", amount=value) for name, value in bonuses.items()]
        if isinstance(row, schema.EnvironmentRow):
            return self._effect(row, "environment", costs.environment, "environment", texts)
        first = next(iter(bonuses), "imprint_power")
        return self._effect(row, "skill", costs.skill, PERK_PICTURES.get(first, first), texts)

    def _lesson(self, row: schema.LessonRow) -> list[Mark]:
        say, subjects = self._say, _short(row.subjects)
        powers = ["x" if each is None else str(each) for each in (row.interested, row.uninterested)]
        abilities = [each for each in ABILITIES if getattr(row, each)]
        texts = [say(f"mentor.can.{each}") for each in abilities]
        texts += [] if row.styles else [say("print.style_free")]
        texts += [] if row.imprintable or subjects == ["all"] else [say("print.no_imprint")]
        height = 29 if texts or self._flavour(row) else 38.5
        marks = [*_ground(row.styles, "/".join(powers)), *self._names("card", row, 14.3)]
        for at, name in enumerate(abilities):
            x, colour = 31.5 + (at - len(abilities) / 2) * 10.5 + 0.5, ABILITIES[name]
            marks += [
                Box(x, 3.2, 9.5, 9.5, fill=tint(colour, 0.18), radius=4.75),
                Art(x + 1.5, 4.7, 6.5, 6.5, ICONS, name, colour=colour),
            ]
        named = " · ".join(say(f"subject.{each}") for each in subjects)
        return [
            *marks,
            Box(2.5, 32, 58, height, fill=tint(HUES[subjects[0]], 0.16), radius=3),
            Picture(2.5, 32, 58, height - 9, otherwise=_badges(subjects, 32, height - 9)),
            Text(4, 32 + height - 9, 55, 8.5, named, 12, bold=True),
            Text(3, 61.5, 57, 10.5, " ".join(texts), 10, below=self._flavour(row), marked=True),
        ]

    def _effect(
        self, row: schema.CardRow, kind: str, cost: int, picture: str, texts: list[str]
    ) -> list[Mark]:
        hue, name = HUES[kind], self._say(f"mentor.kind.{kind}")
        own = row.id if kind == "assistant" else picture
        emblem = Art(22.5, 34, 18, 18, ICONS, own, colour=hue, otherwise=picture)
        return [
            Box(0, 0, *CARD, fill=PAPER),
            Box(2.5, 2.5, 58, 11, fill=hue, radius=3),
            Text(5.5, 3.5, 42, 9, name, 14, bold=True, colour=WHITE, align="left"),
            Box(50.3, 3.6, 8.8, 8.8, fill=WHITE, radius=4.4),
            Text(51, 3.6, 7.4, 8.8, str(cost), 16, bold=True),
            *self._names("card", row, 14.3),
            Box(2.5, 32, 58, 22, fill=tint(hue, 0.14), radius=3),
            Picture(2.5, 32, 58, 22, otherwise=[emblem]),
            Text(
                3.5,
                55,
                56,
                28,
                " ".join(filter(None, texts)),
                14,
                below=self._flavour(row),
                marked=True,
            ),
        ]

    def _names(self, table: str, row: schema.NamedRow, y: float) -> list[Mark]:
        first, second = self._say(f"{table}.{row.id}"), row.chinese_name
        if self._say.language.startswith("zh") and second:
            first, second = second, row.name
        return [
            Text(3, y, 57, 11 if second else 17, first, 18, bold=True, serif=True),
            Text(3, y + 11, 57, 6, second, 13, colour=GREY, optional=True),
        ]


def _short(subjects: list[str]) -> list[str]:
    return ["all"] if len(subjects) == len(SUBJECT_NAMED) else subjects


def _ground(styles: str, figure: str) -> list[Mark]:
    """Each style has its own corner, and the figures go between the lower two."""
    marks: list[Mark] = [Box(0, 0, *CARD, fill=PAPER)]
    for style, (x, y) in CORNERS.items():
        marks.append(
            Box(x, y, 11, 11, fill=HUES[style] if style in styles else "#f1ebdf", radius=3)
        )
        marks += [Text(x, y, 11, 11, style, 20, bold=True, colour=WHITE)] * (style in styles)
    return [*marks, Text(14.5, 72, 34, 12, figure, 27, bold=True)]


def _badges(subjects: list[str], top: float, height: float) -> list[Mark]:
    across = min(19, height - 3, 55 / len(subjects) - 1)
    left, y = 32 - len(subjects) * (across + 1) / 2, top + 1 + (height - across) / 2
    return [
        mark
        for at, subject in enumerate(subjects)
        for mark in _badge(subject, left + at * (across + 1), y, across)
    ]


def _badge(subject: str, x: float, y: float, across: float, is_pale: bool = False) -> list[Mark]:
    hue, inset = HUES[subject], 0.15 * across
    side, ink = across - 2 * inset, hue if is_pale else WHITE
    return [
        Box(x, y, across, across, fill=tint(hue, 0.2) if is_pale else hue, radius=across / 2),
        Art(x + inset, y + inset, side, side, ICONS, subject, colour=ink),
    ]
