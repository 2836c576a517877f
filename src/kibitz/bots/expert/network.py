"""What was learnt: a small network that says how each seat stands, and which answers look good."""

from dataclasses import dataclass
from struct import pack

import numpy as np
import scipy  # it loads `sparse` at first use, which a server that only finds files never pays for
from numpy.typing import NDArray

from kibitz.bots.expert.outline import Outline
from kibitz.bots.expert.tokens import Lexicon

Floats = NDArray[np.float32]

_ZERO = np.zeros((), np.float32)


@dataclass(frozen=True, eq=False)
class Network:
    """The ``weights`` have a row of ``features`` for each of the ``names``.

    The rows of a thing are summed, and those sums are added up for each owner. ``pool`` makes of
    that a part of the first layer, and the state's own rows are the rest. ``second`` and ``out``
    make of the first layer each seat's payoff, and then each seat's lead in points, counted from
    the viewer. ``mix`` makes of it a background, to which an answer's rows are added; ``pick``
    weighs that sum.
    """

    names: list[str]
    weights: dict[str, Floats]
    outline: Outline
    spread: float = 0.05
    """How much the worth of an action usually differs from that of its rivals."""
    deference: float = 4.0
    """In logits: the head start of the game's own first suggestion. It shrinks as this learns."""


class Evaluator:
    """Runs a network on the tokens of one lexicon. It sums each token's rows only once."""

    def __init__(self, network: Network, lexicon: Lexicon) -> None:
        self._lexicon, self._weights = lexicon, network.weights
        self._rows = {name: row for row, name in enumerate(network.names)}
        self._sums: Floats = np.zeros((1024, len(network.weights["bias"])), np.float32)
        self._ones = np.ones(4096, np.float32)
        self._pools = np.hstack(np.split(network.weights["pool"], network.outline.seats + 1))
        self._things = 0
        self._parsed = 0

    def size_up(self, tokens: list[int], owners: list[int], row: int) -> None:
        """Put what some things add to the first layer in this row, which is below 0, and on down.

        From then on, a thing's row stands for it as a token would. ``tokens`` are interleaved.
        """
        count, sized = len(owners), self._sum(tokens, len(owners))
        sized += self._weights["thing_bias"]
        by_owner = np.maximum(sized, _ZERO, out=sized).dot(self._pools).reshape(-1, sized.shape[1])
        pools = len(by_owner) // count
        if count - row > self._things:
            self._grow(len(self._sums) - self._things, 2 * (count - row))
        picks = [at * pools + owner % pools for at, owner in enumerate(owners)]
        self._sums[row : row - count : -1] = by_owner.take(picks, 0)

    def first_layer(self, tokens: list[int], count: int) -> Floats:
        """For so many states, whose tokens are interleaved."""
        weights, layer = self._weights, self._sum(tokens, count)
        layer += weights["bias"]
        return np.maximum(layer, _ZERO, out=layer)

    def prospects(self, first_layer: Floats) -> list[list[float]]:
        """As logits."""
        weights = self._weights
        second = np.maximum(first_layer.dot(weights["second"]) + weights["second_bias"], _ZERO)
        logits: list[list[float]] = (second.dot(weights["out"]) + weights["out_bias"]).tolist()
        return logits

    def background(self, first_layer: Floats) -> Floats:
        """What one state adds to each of its answers."""
        found: Floats = first_layer.dot(self._weights["mix"]) + self._weights["mix_bias"]
        return found

    def appeal(
        self, background: Floats, context: list[int], tokens: list[int], count: int
    ) -> list[float]:
        """The logit of each of so many answers, whose tokens are interleaved."""
        layer = self._sum(tokens, count)
        layer += background + self._sum(context, 1) if context else background
        logits: list[float] = (
            np.maximum(layer, _ZERO, out=layer).dot(self._weights["pick"]).tolist()
        )
        return logits

    def _sum(self, tokens: list[int], count: int) -> Floats:
        if self._parsed < len(self._lexicon.texts):
            self._sum_new_tokens()
        places = np.frombuffer(pack(f"{len(tokens)}n", *tokens), np.intp)  # twice np.array's speed
        length = len(tokens) // count
        if length > len(self._ones):
            self._ones = np.ones(length, np.float32)
        rows = self._sums.take(places, 0).reshape(length, -1)
        sums: Floats = self._ones[:length].dot(rows).reshape(count, -1)
        return sums

    def _sum_new_tokens(self) -> None:
        lexicon, first = self._lexicon, self._parsed
        self._parsed = len(lexicon.texts)
        if self._parsed > len(self._sums) - self._things:
            self._grow(2 * self._parsed, self._things)
        start, ends = lexicon.ends[first], np.array(lexicon.ends[first:])
        rows = np.array([self._rows.get(name, -1) for name in lexicon.names[start:]], np.intp)
        known = np.flatnonzero(rows >= 0)
        sizes = np.array(lexicon.sizes[start:], np.float32)[known]
        features = self._weights["features"]
        shape = (len(ends) - 1, len(features))
        tokens = scipy.sparse.csr_array(
            (sizes, rows[known], known.searchsorted(ends - start)), shape
        )
        self._sums[first : self._parsed] = tokens @ features

    def _grow(self, tokens: int, things: int) -> None:
        room = np.zeros((tokens + things - len(self._sums), self._sums.shape[1]), np.float32)
        between = len(self._sums) - self._things
        self._sums = np.vstack([self._sums[:between], room, self._sums[between:]])
        self._things = things
