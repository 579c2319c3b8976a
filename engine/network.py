"""The layers of the two small networks.

They use only what numpy arrays and torch tensors share, so the code that answers is the code that was trained:
`kuchikomi build` runs it on a subclass of `Network` whose weights are tensors.
"""

from typing import Any, TypeAlias

import numpy as np

from engine.arrays import Floats, Ints, softmax

Tensor: TypeAlias = Any

NEVER = -1e4
"""The score of a slot that only pads an array."""


class Network:
    """Named weights. A layer's size is given where it is used, and is what training creates it with."""

    def __init__(self, weights: dict[str, Tensor]) -> None:
        self.weights = weights

    def weight(self, name: str, shape: tuple[int, ...]) -> Tensor:
        return self.weights[name]

    def constant(self, array: Floats) -> Tensor:
        return array

    def take(self, rows: Tensor, indices: Ints) -> Tensor:
        return rows.take(indices, axis=0)

    def mean(self, rows: Tensor, bounds: Ints) -> Tensor:
        """The mean of each run of rows, [bounds[i], bounds[i + 1]). No run is empty."""
        return np.add.reduceat(rows, bounds[:-1]) / np.diff(bounds).astype(np.float32)[:, None]

    def softmax(self, scores: Tensor) -> Tensor:
        return softmax(scores)

    def activate(self, values: Tensor) -> Tensor:
        return np.maximum(values, 0, out=values)

    def dropout(self, values: Tensor) -> Tensor:
        """Nothing, except in training."""
        return values

    def embed(self, name: str, indices: Ints, count: int, size: int) -> Tensor:
        return self.take(self.weight(f"{name}.table", (count, size)), indices)

    def linear(self, name: str, values: Tensor, size: int) -> Tensor:
        return values @ self.weight(f"{name}.matrix", (values.shape[-1], size))

    def affine(self, name: str, values: Tensor, size: int) -> Tensor:
        result = self.linear(name, values, size)
        result += self.weight(f"{name}.bias", (size,))
        return result

    def gather(self, name: str, states: Tensor, indices: Ints, size: int) -> Tensor:
        """One row from several: row i reads the states `indices[i]`, side by side."""
        side_by_side = self.take(states, indices).reshape(len(indices), indices.shape[1] * states.shape[1])
        return self.affine(name, side_by_side, size)

    def convolve(self, name: str, states: Tensor, neighbours: Ints) -> Tensor:
        """A residual layer in which each state reads its neighbours."""
        return states + self.dropout(self.activate(self.gather(name, states, neighbours, states.shape[1])))


def window(offsets: tuple[int, ...], first: Ints, last: Ints) -> Ints:
    """For each item, the items at these offsets from it, held within its own [first, last]."""
    beside = np.arange(len(first))[:, None] + offsets
    held: Ints = np.minimum(np.maximum(beside, first[:, None]), last[:, None])
    return held
