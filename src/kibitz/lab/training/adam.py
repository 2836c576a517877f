"""Adam, in which each feature's row has one pace, and rare features are held back."""

from math import sqrt

import numpy as np

from kibitz.bots.expert.network import Floats

WARMING_STEPS = 20
DECAY = 0.02
MOMENTUM = 0.9
MEMORY = 0.99


class Adam:
    """Changes the ``weights`` in place. Rows may be added to their ``features``."""

    def __init__(self, weights: dict[str, Floats]) -> None:
        self.weights, self.steps = weights, 0
        self._momenta = {name: np.zeros_like(each) for name, each in weights.items()}
        self._squares = {name: np.zeros_like(each) for name, each in weights.items()}
        self._squares["features"] = np.zeros((len(weights["features"]), 1), np.float32)

    def add_features(self, count: int) -> None:
        """With weights of 0."""
        for arrays in (self.weights, self._momenta, self._squares):
            arrays["features"] = np.pad(arrays["features"], ((0, count), (0, 0)))

    def step(self, gradients: dict[str, Floats], rate: float, sizes: Floats, paces: Floats) -> None:
        """``sizes`` are how large each feature usually is. The gradients are used up."""
        self.steps += 1
        rate *= min(1.0, self.steps / WARMING_STEPS) * sqrt(1 - MEMORY**self.steps)
        for name, gradient in gradients.items():
            weights, momentum, square = self.weights[name], self._momenta[name], self._squares[name]
            momentum *= MOMENTUM
            momentum += gradient
            if name == "features":
                pulls = np.einsum("ij,ij->i", gradient, gradient) / sizes**2 / len(weights.T)
                square += (1 - MEMORY) * (pulls[:, None] - square)
                root = np.sqrt(square)
                scale = (root + root.mean() + 1e-7) * (sizes / paces)[:, None]
            else:
                square += (1 - MEMORY) * (gradient * gradient - square)
                scale = np.sqrt(square) + 1e-6
            weights *= 1 - rate * DECAY
            weights -= np.multiply(momentum, (1 - MOMENTUM) * rate / scale, out=gradient)
