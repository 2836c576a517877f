"""Fitting a network to the latest self-play."""

from collections import deque
from math import sqrt
from typing import Any

import numpy as np
from scipy.sparse import csr_array, vstack

from kibitz.bots.expert.network import Network
from kibitz.bots.expert.outline import Outline
from kibitz.bots.expert.tokens import APART, features_in
from kibitz.lab.training.adam import Adam
from kibitz.lab.training.experience import WITH_TOKENS, Experience, together
from kibitz.lab.training.gradients import FirstLayer, gradients

WIDTH = 64
SECOND_WIDTH = 32
BATCH = 256
REUSE = 4
"""How often each state is learnt from."""
FADING = 0.88
"""With each round, a state is so much less likely to be learnt from again."""
KEPT_ROUNDS = 24
KEPT_TOKENS = 60_000_000
FIRST_RATE = 6e-3
SLOWING_ROUNDS = 30
FIRST_NOISE = 0.25
"""How much a layer varies from state to state at first."""
CROWDING = 0.3
"""A feature's pace falls with this power of how many others its slot has at once."""
AVERAGED = 0.08
"""The network that plays is an average over about this share of the steps so far."""
LEAST_SPREAD = 0.01
"""Smaller differences between actions are mostly the network's noise."""
MOST_FEATURES = 12_000
MEASURED_STATES = 512


def untrained(outline: Outline, seed: int) -> Network:
    """One that knows no feature yet."""
    chance, outputs, pools = np.random.default_rng(seed), 2 * outline.seats, outline.seats + 1
    weights = {
        "features": np.zeros((0, WIDTH)),
        "thing_bias": chance.normal(0.1, 0.2, WIDTH),
        "pool": chance.normal(0, 0.4 / sqrt(WIDTH), (pools * WIDTH, WIDTH)),
        "bias": chance.normal(0.1, 0.2, WIDTH),
        "second": chance.normal(0, sqrt(2 / WIDTH), (WIDTH, SECOND_WIDTH)),
        "second_bias": np.full(SECOND_WIDTH, 0.1),
        "out": chance.normal(0, 0.05, (SECOND_WIDTH, outputs)),
        "out_bias": np.zeros(outputs),
        "mix": chance.normal(0, sqrt(1 / WIDTH), (WIDTH, WIDTH)),
        "mix_bias": np.full(WIDTH, 0.1),
        "pick": chance.normal(0, 0.3, WIDTH),
    }
    return Network([], {name: each.astype(np.float32) for name, each in weights.items()}, outline)


class Learner:
    """Features of large numbers learn more slowly, so any scale will do."""

    def __init__(self, start: Network, seed: int, rounds_before: int = 0) -> None:
        self.rounds, self.deference = rounds_before, start.deference
        self._start, self._chance = start, np.random.default_rng(seed)
        self._rows = {name: row for row, name in enumerate(start.names)}
        self._token_numbers: dict[str, int] = {}
        self._tokens: Any = csr_array((0, len(self._rows)), dtype=np.float32)
        self._weights = {name: each.copy() for name, each in start.weights.items()}
        self._smoothed = {name: each.copy() for name, each in start.weights.items()}
        self._adam = Adam(self._weights)
        self._sizes = self._paces = np.ones(len(self._rows), np.float32)
        self._centre = np.zeros_like(start.weights["bias"])
        """The mean of the first layer, which is taken off it in learning."""
        self._kept: deque[Experience] = deque(maxlen=KEPT_ROUNDS)
        self._spread = start.spread

    def network(self) -> Network:
        """As it is now."""
        weights = {name: each.copy() for name, each in self._smoothed.items()}
        weights["bias"] -= self._centre
        return Network(list(self._rows), weights, self._start.outline, self._spread, self.deference)

    def learn(self, parts: list[tuple[Experience, list[str]]]) -> None:
        """From one more round. Each part comes with the texts of its tokens."""
        self._admit(sorted({text for _, texts in parts for text in texts} - {*self._token_numbers}))
        tokens = len(self._token_numbers)
        for part, texts in parts:
            part.renumber(np.array([self._token_numbers[each] for each in texts], np.int32), tokens)
        latest = together([part for part, _ in parts])
        if not len(latest):
            return
        for each in self._kept:
            each.widen(tokens)
        self._kept.append(latest)
        while sum(each.size() for each in self._kept) > max(KEPT_TOKENS, latest.size()):
            self._kept.popleft()
        self._measure(self._some(latest, MEASURED_STATES))
        shares = [min(1, REUSE * (1 - FADING) * FADING**age) for age in range(len(self._kept))]
        kept = zip(reversed(self._kept), shares, strict=True)
        drawn = together([self._some(each, int(share * len(each)) + 1) for each, share in kept])
        steps = 1 + len(drawn) // BATCH
        rate = FIRST_RATE / sqrt(1 + self.rounds / SLOWING_ROUNDS)
        order = np.resize(self._chance.permutation(len(drawn)), (steps, min(BATCH, len(drawn))))
        for chosen in order:
            batch = drawn.of_states(np.sort(chosen))
            found, _ = gradients(self._weights, self._tokens, batch, self._spread)
            self._adam.step(found, rate, self._sizes, self._paces)
        share = steps / (steps + AVERAGED * self._adam.steps)
        for name, weights in self._weights.items():
            self._smoothed[name] += share * (weights - self._smoothed[name])
        self._centre = self._mean_layer(self._smoothed, self._some(drawn, 4 * MEASURED_STATES))
        self.rounds += 1

    def _some(self, whole: Experience, count: int) -> Experience:
        if count >= len(whole):
            return whole
        return whole.of_states(np.sort(self._chance.choice(len(whole), count, replace=False)))

    def _mean_layer(self, weights: dict[str, Any], some: Experience) -> Any:
        return FirstLayer(weights, self._tokens @ weights["features"], some).raw.mean(0)

    def _admit(self, texts: list[str]) -> None:
        known, sizes, columns, ends = len(self._rows), [], [], [0]
        for text in texts:
            self._token_numbers[text] = len(self._token_numbers)
            for name, size in features_in(text):
                if name in self._rows or len(self._rows) < MOST_FEATURES:
                    columns.append(self._rows.setdefault(name, len(self._rows)))
                    sizes.append(size)
            ends.append(len(columns))
        count, added = len(self._rows), len(self._rows) - known
        self._tokens.resize((self._tokens.shape[0], count))
        new = csr_array((np.array(sizes, np.float32), columns, ends), (len(texts), count))
        self._tokens = vstack([self._tokens, new], "csr")
        self._adam.add_features(added)
        self._smoothed["features"] = np.pad(self._smoothed["features"], ((0, added), (0, 0)))
        largest = abs(self._tokens[:, known:]).max(0).toarray() if added else []
        self._sizes = np.append(self._sizes, np.maximum(1, largest)).astype(np.float32)

    def _measure(self, some: Experience) -> None:
        """Follow the sizes of the features and of the advantages."""
        states, things, *others = (getattr(some, name) @ self._tokens for name in WITH_TOKENS)
        varying = states.power(2).sum(0) - len(some) * states.mean(0) ** 2
        squares = varying + sum(each.power(2).sum(0) for each in (things, *others))
        present = sum((each != 0).sum(0) for each in (states, things, *others))
        sizes = np.sqrt(np.maximum(1, squares / np.maximum(1, present)), dtype=np.float32)
        shrunk = np.where(present > 0, 0.9 * self._sizes, self._sizes)
        self._sizes = np.maximum(sizes, shrunk if self._adam.steps else 1)
        slots = np.unique([name.partition(APART)[0] for name in self._rows], return_inverse=True)[1]
        commonest = np.ones(len(slots))
        np.maximum.at(commonest, slots, present)
        crowds = np.maximum(1, np.bincount(slots, present)[slots] / commonest[slots])
        self._paces = (crowds**-CROWDING / self._sizes).astype(np.float32)
        if self._adam.steps == 0 and self._start.names:
            mean = self._mean_layer(self._weights, some)
            self._weights["bias"] += mean
            self._smoothed["bias"] += mean
        elif self._adam.steps == 0:
            self._stir(varying / len(some), present)
            self._stir(things.power(2).sum(0) / max(1, things.shape[0]), present)
        if len(some.action_worths):
            self._spread += 0.3 * (float(np.abs(some.advantages()).mean()) * 1.5 - self._spread)
            self._spread = max(self._spread, LEAST_SPREAD)

    def _stir(self, squares: Any, present: Any) -> None:
        """Give the commoner of the features that have such mean squares their first weights."""
        stir = FIRST_NOISE / sqrt(max(1.0, float((squares * self._paces**2).sum())))
        scales = (squares > 0) * (present > 20) * self._paces
        noise = self._chance.normal(0, stir, self._weights["features"].shape)
        self._weights["features"] += noise * scales[:, None]
