"""Lessons as sparse arrays, from which a learner takes batches."""

from dataclasses import dataclass
from struct import pack
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, vstack

from kibitz.lab.training.lessons import Lessons

Numbers = NDArray[np.intp]

WITH_TOKENS = ("states", "things", "forks", "answers")
"""Each is a matrix, with a column for each token."""
BY_STATE = ("thing_states", "fork_states", "action_states")
COUNTS = ("thing_owners", "fork_sizes")


@dataclass
class Experience:
    """Things, forks and actions are in the order of their states; answers, of their forks."""

    states: Any
    things: Any
    forks: Any
    answers: Any
    actions: Any
    """Actions by answers."""
    targets: NDArray[np.float32]
    thing_states: Numbers
    thing_owners: Numbers
    fork_states: Numbers
    fork_sizes: Numbers
    action_states: Numbers
    action_worths: NDArray[np.float32]

    def __len__(self) -> int:
        return len(self.targets)

    def size(self) -> int:
        """In tokens."""
        return sum(getattr(self, name).nnz for name in WITH_TOKENS)

    def renumber(self, numbers: Numbers, tokens: int) -> None:
        """Give each token the number at its place."""
        for name in WITH_TOKENS:
            old = getattr(self, name)
            rows = (old.data, numbers[old.indices], old.indptr)
            setattr(self, name, csr_array(rows, (old.shape[0], tokens)))

    def widen(self, tokens: int) -> None:
        """Make room for tokens that it does not have."""
        for name in WITH_TOKENS:
            matrix = getattr(self, name)
            matrix.resize((matrix.shape[0], tokens))

    def of_states(self, chosen: Numbers) -> "Experience":
        """Just these states, which must be in rising order."""
        things, thing_states = _belonging(self.thing_states, chosen)
        forks, fork_states = _belonging(self.fork_states, chosen)
        actions, action_states = _belonging(self.action_states, chosen)
        sizes = self.fork_sizes[forks]
        answers = _spans((self.fork_sizes.cumsum() - self.fork_sizes)[forks], sizes)
        taken = self.actions[actions]
        ways = (taken.data, answers.searchsorted(taken.indices), taken.indptr)
        return Experience(
            states=self.states[chosen],
            things=self.things[things],
            forks=self.forks[forks],
            answers=self.answers[answers],
            actions=csr_array(ways, (len(actions), len(answers))),
            targets=self.targets[chosen],
            thing_states=thing_states,
            thing_owners=self.thing_owners[things],
            fork_states=fork_states,
            fork_sizes=sizes,
            action_states=action_states,
            action_worths=self.action_worths[actions],
        )

    def advantages(self) -> NDArray[np.float32]:
        """How far each action's worth is above the mean of those that were tried with it."""
        return self.less_their_mean(self.action_worths)

    def less_their_mean(self, figures: NDArray[np.float32]) -> NDArray[np.float32]:
        """A figure for each action, less the mean of its state's."""
        states = self.action_states
        means = np.bincount(states, figures)[states] / np.bincount(states)[states]
        centred: NDArray[np.float32] = (figures - means).astype(figures.dtype)
        return centred


def packed(lessons: Lessons, outputs: int) -> tuple[Experience, Numbers]:
    """With only the tokens that occur, and which those are."""
    rows = [getattr(lessons, name) for name in WITH_TOKENS]
    tokens = [_array(each.numbers) for each in rows]
    used = np.flatnonzero(np.bincount(np.concatenate(tokens)))
    numbers = np.zeros(used.max(initial=0) + 1, np.int32)
    numbers[used] = np.arange(len(used))
    matrices = {
        name: _matrix(numbers[found], each.sizes, len(used))
        for name, found, each in zip(WITH_TOKENS, tokens, rows, strict=True)
    }
    answers = len(lessons.answers.sizes)
    experience = Experience(
        actions=_matrix(_array(lessons.actions.numbers), lessons.actions.sizes, answers),
        targets=np.array(lessons.targets, np.float32).reshape(-1, outputs),
        action_worths=np.array(lessons.action_worths, np.float32),
        **matrices,
        **{name: _array(getattr(lessons, name)) for name in (*BY_STATE, *COUNTS)},
    )
    return experience, used


def together(parts: list[Experience]) -> Experience:
    """One after another. They must have the same tokens."""
    firsts = np.cumsum([0, *map(len, parts)])
    answers = np.cumsum([0, *(each.answers.shape[0] for each in parts)])
    actions = [
        csr_array((old.data, old.indices + first, old.indptr), (old.shape[0], answers[-1]))
        for old, first in zip([each.actions for each in parts], answers, strict=False)
    ]
    joined = {name: vstack([getattr(each, name) for each in parts], "csr") for name in WITH_TOKENS}
    for name in ("targets", "action_worths", *COUNTS):
        joined[name] = np.concatenate([getattr(each, name) for each in parts])
    for name in BY_STATE:
        joined[name] = np.concatenate([getattr(e, name) + firsts[n] for n, e in enumerate(parts)])
    return Experience(actions=vstack(actions, "csr"), **joined)


def _array(numbers: list[int]) -> Any:
    return np.frombuffer(pack(f"{len(numbers)}i", *numbers), np.int32)


def _matrix(columns: Any, sizes: list[int], width: int) -> Any:
    ends = np.cumsum(_array([0, *sizes]), dtype=np.int32)
    return csr_array((np.ones(len(columns), np.int8), columns, ends), (len(sizes), width))


def _belonging(owners: Numbers, chosen: Numbers) -> tuple[Numbers, Numbers]:
    """What belongs to the chosen, and the place among them of each one's owner."""
    chosen = chosen.astype(owners.dtype)
    starts = owners.searchsorted(chosen)
    sizes = owners.searchsorted(chosen, "right") - starts
    return _spans(starts, sizes), np.repeat(np.arange(len(chosen)), sizes)


def _spans(starts: Numbers, sizes: Numbers) -> Any:
    return np.repeat(starts - (sizes.cumsum() - sizes), sizes) + np.arange(sizes.sum())
