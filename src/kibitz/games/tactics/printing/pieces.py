"""Piece cards, and everything that stands on the board."""

from itertools import cycle, islice

from kibitz.engine.printing import (
    GREY,
    SEATS,
    WHITE,
    Art,
    Box,
    Mark,
    Picture,
    Piece,
    Say,
    Text,
    card_frame,
    disc,
    tint,
)
from kibitz.games.tactics.rules.numbers import Kind, Mechanic, Numbers
from kibitz.games.tactics.schema import COLUMNS, ROWS, Pack

TOKEN = 23
ICONS = "icons.svg"
DICE = (4, 6, 8, 10, 12, 20, 100, 1000)
BONUSES = ("attack", "range", "defence", "move")
BALLOONS = 12
SLEEPERS = 4
HUE = "#55606e"


def how_to_roll(low: int, high: int, say: Say) -> str:
    """Real dice on which each number of the range is as likely."""
    if low == high:
        return say("print.roll.fixed", low=low)
    span = high - low + 1
    sides = next(each for each in DICE if each >= span)
    die = f"d{sides}{low - 1:+}".removesuffix("+0").replace("-", "\N{MINUS SIGN}")
    return say("print.roll.exact" if sides == span else "print.roll.again", die=die, high=high)


def piece_card(kind: Kind, say: Say) -> list[Mark]:
    """Its numbers, its ability, and how to roll its attack."""
    course = say(f"course.{kind.course}") if kind.course else say("tactics.common")
    marks: list[Mark] = [
        card_frame(HUE),
        Text(6, 4.5, 51, 8.5, say(f"kind.{kind.id}"), 12, bold=True),
        Text(6, 13, 51, 4, f"{course} \N{MULTIPLICATION SIGN} {kind.copies}", 7.5, colour=GREY),
        Picture(
            5.5,
            19,
            26,
            28,
            otherwise=[disc(5.5, 20, 26, HUE, 0.3), _figure(kind, 6.5, 20.5, 24, HUE)],
        ),
    ]
    stats = {
        "life": str(kind.life),
        "attack": f"{kind.attack_min}\N{EN DASH}{kind.attack_max}",
        "range": str(kind.range),
        "defence": f"{kind.defence}%",
        "move": str(kind.move),
    }
    for at, (stat, value) in enumerate(stats.items()):
        y = 18.5 + at * 5.9
        marks += [
            Art(32.5, y + 0.6, 4, 4, ICONS, stat, colour=HUE),
            Text(37, y, 10.5, 5.2, say(f"tactics.{stat}"), 6.5, colour=GREY, align="left"),
            Text(47.5, y, 10.5, 5.2, value, 10, bold=True, align="right"),
        ]
    notes = [how_to_roll(kind.attack_min, kind.attack_max, say), _penalty(kind, say)]
    marks += [
        Box(5.5, 49.5, 52, 8.5, fill=tint(HUE, 0.1), radius=1.5),
        Text(6.5, 49.8, 50, 7.9, "\n".join(filter(None, notes)), 7.5),
    ]
    if kind.mechanic is Mechanic.NONE:
        faint = tint(HUE, 0.25)
        marks.append(Art(23, 62, 17, 17, ICONS, kind.course, colour=faint, otherwise="crosshair"))
    else:
        name = say(f"ability.{kind.ability.id}")
        marks += [
            Art(6, 59.5, 5, 5, ICONS, _glyph(kind), colour=HUE),
            Text(12, 59.5, 45, 5, name, 9, bold=True, align="left"),
            Text(6, 65, 51, 16, _ability(kind, say), 7.5, align="left"),
        ]
    return marks


def armies(numbers: Numbers, say: Say) -> list[Piece]:
    """Round for the first player and square for the second. Copies are numbered, to track life."""
    return [
        Piece(
            [
                _base(seat),
                _figure(kind, 4, 1.8, 15, SEATS[seat]),
                Box(1.5, 16.4, 20, 5.4, fill=WHITE, line=SEATS[seat], weight=0.2, radius=1),
                Text(2, 16.5, 19, 5.2, say(f"kind.{kind.id}"), 6),
                Box(1, 1, 5, 5, fill=SEATS[seat], radius=2.5),
                Text(1, 1, 5, 5, str(number), 8, bold=True, colour=WHITE),
            ]
        )
        for seat in range(2)
        for kind in numbers.kinds
        for number in range(1, min(kind.copies, numbers.army_size) + 1)
    ]


def markers(pack: Pack, numbers: Numbers, say: Say) -> list[Piece]:
    """Each map's obstacles, and a marker for whatever an ability leaves behind."""
    found = []
    for place in pack.maps:
        own = [row.id for row in pack.obstacles if row.map == place.id]
        for name in islice(cycle(own), max(place.most_obstacles, 2 * place.starting_pairs)):
            art = Art(3, 1, 17, 17, "obstacles.svg", name, otherwise="unknown")
            found.append(Piece([art, _label(say(f"obstacle.{name}"))]))
    if any(kind.mechanic is Mechanic.SPLASH for kind in numbers.kinds):
        sleep = Art(5.5, 3.5, 12, 12, ICONS, "sleep", colour=HUE)
        found.append(Piece([sleep, _label(say("tactics.asleep"))], SLEEPERS))
    for kind in numbers.kinds:
        copies = {
            Mechanic.TRAIL: BALLOONS,
            Mechanic.SPOTTER: min(kind.copies, numbers.army_size),
            Mechanic.RALLY: 1,
            Mechanic.BLACKOUT: 1,
        }.get(kind.mechanic)
        for colour in SEATS[:2] if copies else ():
            glyph = "balloon" if kind.mechanic is Mechanic.TRAIL else _glyph(kind)
            art = Art(5.5, 3.5, 12, 12, ICONS, glyph, colour=colour)
            found.append(Piece([art, _label(say(f"ability.{kind.ability.id}"))], copies or 0))
    return found


def _base(seat: int) -> Box:
    colour = SEATS[seat]
    return Box(1.5, 1.5, 20, 20, fill=tint(colour), line=colour, weight=0.7, radius=(10, 2)[seat])


def _figure(kind: Kind, x: float, y: float, size: float, colour: str) -> Art:
    return Art(x, y, size, size, "pieces.svg", kind.id, colour=colour, otherwise="unknown")


def _label(text: str) -> Text:
    return Text(1, 17.3, TOKEN - 2, 5, text, 6)


def _glyph(kind: Kind) -> str:
    return (
        "solar" if kind.mechanic is Mechanic.RALLY and kind.ability.attack else kind.mechanic.value
    )


def _penalty(kind: Kind, say: Say) -> str:
    if not kind.penalty:
        return ""
    span = "from" if kind.penalty_to >= ROWS + COLUMNS else "between"
    return say(
        f"penalty.{'at' if kind.penalty_from == kind.penalty_to else span}",
        penalty=kind.penalty,
        penalty_from=kind.penalty_from,
        penalty_to=kind.penalty_to,
    )


def _ability(kind: Kind, say: Say) -> str:
    ability = kind.ability
    names = (*BONUSES, "reach", "attack_min", "attack_max", "chance", "share", "amount")
    numbers = {name: getattr(ability, name) for name in names}
    bonuses = ", ".join(say(f"bonus.{stat}", **numbers) for stat in BONUSES if numbers[stat])
    text = say(f"mechanic.{kind.mechanic.value}", bonuses=bonuses, count=ability.turns, **numbers)
    if kind.mechanic is Mechanic.SPLASH:
        text += f" {how_to_roll(ability.attack_min, ability.attack_max, say)}"
    return text
