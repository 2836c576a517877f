"""A student's face, put together from the same parts as at the online table."""

import re
from functools import cache
from pathlib import Path

from kibitz.engine.printing import INK, Box, Mark, Shape

SCRIPT = Path(__file__).parents[1] / "web" / "portrait.js"


@cache
def _parts() -> dict[str, list[str]]:
    lists = re.findall(r"^const ([A-Z]+) = (.*?);$", SCRIPT.read_text("utf-8"), re.S | re.M)
    return {name: re.findall(r'"(.*?)"', listed) for name, listed in lists}


def portrait(student: str, x: float, y: float, width: float) -> list[Mark]:
    """The same id always gives the same face. It is nine tenths as high as it is wide."""
    parts, scale, seed = _parts(), width / 100, 7
    for letter in student:
        seed = (seed * 31 + ord(letter)) % 999983

    def pick(choices: list[str]) -> str:
        nonlocal seed
        seed = seed * 48271 % 2147483647
        return choices[(seed >> 8) % len(choices)]

    def filled(path: str, colour: str) -> Shape:
        return Shape(path, fill=colour, x=x, y=y, scale=scale)

    def drawn(path: str, weight: float = 2) -> Shape:
        return Shape(path, line=INK, weight=weight * scale, x=x, y=y, scale=scale)

    hair = pick(parts["HAIRS"])
    wall = Box(x, y, width, 90 * scale, fill=pick(parts["WALLS"]), radius=2)
    shapes = [
        filled(pick(parts["HAIRDOS"]), hair),
        filled("M18 90c0-30 64-30 64 0z", pick(parts["SHIRTS"])),
        filled("M28 47a22 23 0 1 0 44 0a22 23 0 1 0-44 0z", pick(parts["SKINS"])),
        filled(pick(parts["FRINGES"]), hair),
        drawn("M41 48v2M59 48v2", 4.5),
        drawn(pick(parts["MOUTHS"])),
        drawn(pick(["", "", *parts["GLASSES"]])),
    ]
    return [wall, *(shape for shape in shapes if shape.path)]
