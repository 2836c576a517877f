"""A face for any student, so that a new row in the pack needs no drawing."""

from kibitz.engine.printing import INK, Box, Mark, Shape

SKINS = ["#f8d7b8", "#f0c096", "#dda273", "#b87a4e", "#8d5a38"]
HAIRS = ["#2b211c", "#2b211c", "#4a2f1f", "#7a4423", "#1f2a3a"]
SHIRTS = ["#d9534f", "#2b7bba", "#3f9b63", "#e69a28", "#8a5bc0", "#1a9aa5", "#d45d9b"]
WALLS = ["#ffe6ad", "#d5ecf7", "#dcf0d5", "#f9dcd9", "#e8def7"]
FRINGES = [
    "M27 46c-6-38 52-38 46 0-4-6-7-10-8-15-9 8-25 9-34 7z",
    "M27 46c-5-38 51-38 46 0l-3-10H30z",
    "M27 46c-6-38 52-38 46 0-10-3-19-9-23-17-4 8-13 14-23 17z",
    "M28 42l-3-17 9 2 3-12 9 6 7-10 5 10 10-5 1 12 8 1-5 13-5-9H33z",
]
HAIRDOS = [
    "",
    "",
    "M25 44c-4 14-3 24 2 28h46c5-4 6-14 2-28z",
    "M21 38a9 12 0 1 0 1 0zM78 38a9 12 0 1 0 1 0z",
    "M50 5a9 9 0 1 0 1 0z",
]
MOUTHS = ["M43 58q7 7 14 0", "M45 60q5 2 10-1", "M43 57q7 11 14 0z"]
GLASSES = "M41 42a7 7 0 1 0 .1 0zM59 42a7 7 0 1 0 .1 0zM48 49h4"


def portrait(student: str, x: float, y: float, width: float) -> list[Mark]:
    """The same id always gives the same face. It is nine tenths as high as it is wide."""
    scale, seed = width / 100, 7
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

    hair = pick(HAIRS)
    wall = Box(x, y, width, 90 * scale, fill=pick(WALLS), radius=2)
    shapes = [
        filled(pick(HAIRDOS), hair),
        filled("M18 90c0-30 64-30 64 0z", pick(SHIRTS)),
        filled("M28 47a22 23 0 1 0 44 0a22 23 0 1 0-44 0z", pick(SKINS)),
        filled(pick(FRINGES), hair),
        drawn("M41 48v2M59 48v2", 4.5),
        drawn(pick(MOUTHS)),
        drawn(pick(["", "", GLASSES])),
    ]
    return [wall, *(shape for shape in shapes if shape.path)]
