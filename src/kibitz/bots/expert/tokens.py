"""What the network is told of one value in one place, such as "a rival's archer has 12 life".

A *feature* is a name with a number. A *token* is a bundle of features that is made once, so that
reading a state costs one look-up a value. Names do not depend on the pack's order, and a card is
told by its numbers as well as by its id, so what was learnt outlasts an edit.
"""

from math import isfinite, log2
from sys import intern
from typing import Any, Final, final

from kibitz.bots.expert.attributes import LONGEST_WORD, Rows, attributes, shared_words, word
from kibitz.engine.items import Item

BLANK: Final = 0
"""The token with no features."""
KNOTS: Final = [0, 1, 2, 3, 4, 6, 8, 11, 16, 23, 32, 45, 64, 90, *[2**n for n in range(7, 64)]]
"""A number is shared between the two of these that it lies between."""
APART: Final = "|"
"""In a feature's name, it parts the path of its slot from the rest."""
EXACT_UP_TO: Final = 128
MOST_COUNTED: Final = 200
MOST_COPIES: Final = 24


@final
class Lexicon:
    """The tokens that this process has made. Each is known by its features, as lines of text.

    Those of token n are also in ``names`` and ``sizes``, from ``ends[n]`` up to ``ends[n + 1]``.
    """

    def __init__(self, rows: Rows) -> None:
        self.rows: Final = rows
        self.texts: Final = [""]
        self.names: Final[list[str]] = []
        self.sizes: Final[list[float]] = []
        self.ends: Final = [0, 0]
        self._numbers: Final = {"": BLANK}

    def token(self, paths: list[str], features: dict[str, float]) -> int:
        """The number of the token that has these features under each of these paths."""
        lines = [
            f"{path}{APART}{name}\t{size:.4g}" for path in paths for name, size in features.items()
        ]
        text = "\n".join(lines)
        number = self._numbers.setdefault(text, len(self.texts))
        if number == len(self.texts):
            self.texts.append(text)
            for name, size in features_in(text):
                self.names.append(intern(name))
                self.sizes.append(size)
            self.ends.append(len(self.names))
        return number


def features_in(text: str) -> list[tuple[str, float]]:
    """Those of a token."""
    lines = [line.rpartition("\t") for line in text.split("\n") if line]
    return [(line[0], float(line[2])) for line in lines]


@final
class Slot:
    """A place in a state, as one seat sees it. Its ``paths`` name it, from general to specific."""

    def __init__(self, lexicon: Lexicon, paths: list[str], viewer: int, seats: int) -> None:
        self.lexicon: Final = lexicon
        self.paths: Final = paths
        self.viewer: Final = viewer
        self.seats: Final = seats
        self._tokens: Final[dict[object, int]] = {}
        self._counts: Final[list[int]] = []
        self._names: Final[dict[object, int]] = {}
        self._matches: Final[dict[object, int]] = {}
        self._copies: Final[dict[object, list[int]]] = {}
        self._parts: Final[dict[object, Slot]] = {}
        self._variants: Final[dict[object, Slot]] = {}

    def part(self, name: object) -> "Slot":
        """The slot of something inside what is here."""
        slot = self._parts.get(name)
        if slot is None:
            slot = self._parts[name] = self._with([f"{path}/{word(name)}" for path in self.paths])
        return slot

    def variant(self, kind: object) -> "Slot":
        """This slot for one kind of thing, which shares what is learnt of all kinds."""
        slot = self._variants.get(kind)
        if slot is None:
            slot = self._with([*self.paths[-2:], f"{self.paths[-1]}:{word(kind)}"])
            self._variants[kind] = slot
        return slot

    def of_seat(self, offset: int) -> "Slot":
        """The slot for the seat so many places after the viewer."""
        if offset == 0:
            return self.part("own")
        return self.part("rival") if self.seats == 2 else self.part("rival").variant(offset)

    def token(self, value: object) -> int:
        """For a bool, a number, a word, an item or a member of an enum."""
        token = self._tokens.get(value)
        if token is None:
            if isinstance(value, (int, float)) and _rounded(value) != value:
                return self.token(_rounded(value))
            if isinstance(value, str) and len(value) > LONGEST_WORD:
                return BLANK
            token = self._tokens[value] = self.lexicon.token(self.paths, self._features(value))
        return token

    def count(self, number: int) -> int:
        """For a number of things, which cannot be a seat."""
        counts = self._counts
        number = min(number, MOST_COUNTED)
        while len(counts) <= number:
            counts.append(self.token(len(counts) + 0.0))
        return counts[number]

    def name(self, number: object) -> int:
        """For a number that is only a name, such as a column's."""
        token = self._names.get(number)
        if token is None:
            token = self._names[number] = self.token(str(number))
        return token

    def match(self, one: object, other: object) -> int:
        """For what two items have in common. It is ``BLANK`` if they have nothing."""
        token = self._matches.get((one, other))
        if token is None:
            features = shared_words(one, other, self.lexicon.rows)
            token = self._matches[one, other] = self.lexicon.token(self.paths[:1], features)
        return token

    def scaled(self, steps: int, step: float) -> int:
        """For just a quantity, of so many steps. Several such tokens add up."""
        token = self._tokens.get((steps, step))
        if token is None:
            token = self._tokens[steps, step] = self.lexicon.token(self.paths, {"#": steps * step})
        return token

    def copies(self, value: object, count: int) -> int:
        """For so many of one value."""
        tokens = self._copies.get(value)
        if tokens is None:
            if isinstance(value, str) and len(value) > LONGEST_WORD:
                return BLANK
            tokens = self._copies[value] = []
        count = min(count, MOST_COPIES)
        while len(tokens) < count:
            times = len(tokens) + 1
            features = {name: size * times for name, size in self._features(value).items()}
            features[f"={word(value)}x{min(times, 3)}"] = 1.0
            tokens.append(self.lexicon.token(self.paths, features))
        return tokens[count - 1]

    def _with(self, paths: list[str]) -> "Slot":
        return Slot(self.lexicon, paths, self.viewer, self.seats)

    def _features(self, value: object) -> dict[str, float]:
        if isinstance(value, (int, float)):
            features = _of_number(value)
            if isinstance(value, int) and not isinstance(value, bool) and 0 <= value < self.seats:
                features[f"@{(value - self.viewer) % self.seats}"] = 1.0  # it may be a seat
            return features
        features = {f"={word(value)}": 1.0}
        if isinstance(value, Item):
            features[f"<{type(value).__name__}"] = 1.0
            for name, held in attributes(value, self.lexicon.rows):
                for each in held:
                    if isinstance(each, (int, float)) and not isinstance(each, bool):
                        features[f".{name}#"] = float(each)
                    features[f".{name}={word(each)}"] = 1.0
        return features


def _rounded(number: Any) -> object:
    """To two figures, so that large numbers and fractions make few tokens."""
    if isinstance(number, int) and abs(number) <= EXACT_UP_TO:
        return number
    return float(f"{number:.2g}") if isfinite(number) else 0


def _of_number(number: Any) -> dict[str, float]:
    size, sign = float(abs(number)), "-" if number < 0 else ""
    features = {"#": float(number)} if size < 1000 else {f"{sign}#log": log2(size)}
    above = next((place for place, knot in enumerate(KNOTS) if knot > size), 0)
    if above:
        low, high = KNOTS[above - 1], KNOTS[above]
        features[f"~{sign}{low}"] = (high - size) / (high - low)
        features[f"~{sign}{high}"] = (size - low) / (high - low)
    return {name: share for name, share in features.items() if share}
