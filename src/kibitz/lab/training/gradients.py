"""How to change each weight so that a batch is predicted better.

Prospects are held to their targets by cross-entropy. The log-likelihoods of the actions that were
tried in one state are held to their advantages, so noise in those averages out.
"""

from typing import Any

import numpy as np
from scipy.sparse import csc_array
from scipy.special import expit

from kibitz.bots.expert.learnt_bot import SHARPNESS
from kibitz.lab.training.experience import Experience

Weights = dict[str, Any]

POLICY_WEIGHT = 0.02
LARGEST_MISS = 2.0
"""In logits. A worse miss pulls no harder."""
LARGEST_ADVANTAGE = 6.0


class FirstLayer:
    """That of a batch, before its bias: ``raw``. ``sums`` are the rows of the tokens."""

    def __init__(self, weights: Weights, sums: Any, batch: Experience) -> None:
        self.raw = batch.states @ sums
        if len(batch.thing_states):
            pools = len(weights["pool"]) // sums.shape[1]
            self.pools = batch.thing_states * pools + batch.thing_owners % pools
            self.sized = batch.things @ sums
            self.sized += weights["thing_bias"]
            np.maximum(self.sized, 0, out=self.sized)
            self.pooled = _added_up(self.sized, self.pools, len(batch) * pools)
            self.pooled = self.pooled.reshape(len(batch), -1)
            self.raw += self.pooled @ weights["pool"]


def gradients(
    weights: Weights, tokens: Any, batch: Experience, spread: float
) -> tuple[Weights, float]:
    """Those of the loss for one state on average, and that loss. ``tokens`` are by features.

    The batch's mean is taken off the first layer, so that what all states share is only a bias.
    """
    sums = tokens @ weights["features"]
    start = FirstLayer(weights, sums, batch)
    first = np.maximum(start.raw + (weights["bias"] - start.raw.mean(0)), 0)
    second = np.maximum(first @ weights["second"] + weights["second_bias"], 0)
    logits = second @ weights["out"] + weights["out_bias"]
    loss = float((np.logaddexp(0, logits) - batch.targets * logits).sum()) / logits.size
    to_logits = (expit(logits) - batch.targets) / np.float32(logits.size)
    to_second = to_logits @ weights["out"].T * (second > 0)
    found = {"out": second.T @ to_logits, "out_bias": to_logits.sum(0)}
    found |= {"second": first.T @ to_second, "second_bias": to_second.sum(0)}
    to_first, to_sums = to_second @ weights["second"].T, 0

    if len(batch.fork_sizes):
        forks = np.repeat(np.arange(len(batch.fork_sizes)), batch.fork_sizes)
        contexts = batch.forks @ sums
        contexts += (first @ weights["mix"] + weights["mix_bias"])[batch.fork_states]
        layer = batch.answers @ sums
        layer += contexts.take(forks, 0)
        np.maximum(layer, 0, out=layer)
        to_appeal, policy_loss = _of_the_policy(layer @ weights["pick"], batch, spread)
        loss, found["pick"] = loss + policy_loss, to_appeal @ layer
        to_layer = (layer > 0) * to_appeal[:, None]
        to_contexts = _added_up(to_layer, forks, len(contexts))
        to_sums = (batch.answers.T @ to_layer + batch.forks.T @ to_contexts) * weights["pick"]
        to_background = _added_up(to_contexts, batch.fork_states, len(batch)) * weights["pick"]
        found |= {"mix": first.T @ to_background, "mix_bias": to_background.sum(0)}
        to_first += to_background @ weights["mix"].T

    to_first *= first > 0
    found["bias"] = to_first.sum(0)
    to_first -= to_first.mean(0)
    to_sums += batch.states.T @ to_first
    if len(batch.thing_states):
        found["pool"] = start.pooled.T @ to_first
        to_sized = (to_first @ weights["pool"].T).reshape(-1, sums.shape[1]).take(start.pools, 0)
        to_sized *= start.sized > 0
        found["thing_bias"] = to_sized.sum(0)
        to_sums += batch.things.T @ to_sized
    found["features"] = tokens.T @ to_sums
    return found, loss


def _added_up(rows: Any, places: Any, count: int) -> Any:
    """So many rows, each the sum of those that have its place."""
    ones = (np.ones(len(rows), rows.dtype), places, np.arange(len(rows) + 1))
    return csc_array(ones, (count, len(rows))) @ rows


def _of_the_policy(appeal: Any, batch: Experience, spread: float) -> tuple[Any, float]:
    sizes, starts = batch.fork_sizes, batch.fork_sizes.cumsum() - batch.fork_sizes
    logs = appeal - np.repeat(np.logaddexp.reduceat(appeal, starts), sizes)
    wanted = np.clip(
        batch.advantages() * (SHARPNESS / spread), -LARGEST_ADVANTAGE, LARGEST_ADVANTAGE
    )
    misses = batch.less_their_mean(batch.actions @ logs - wanted)
    pulls = np.clip(misses, -LARGEST_MISS, LARGEST_MISS)
    share = POLICY_WEIGHT / len(misses)
    to_logs = batch.actions.T @ batch.less_their_mean(pulls * share)
    to_appeal = to_logs - np.exp(logs) * np.repeat(np.add.reduceat(to_logs, starts), sizes)
    return to_appeal.astype(appeal.dtype), share * float((pulls * (misses - pulls / 2)).sum())
