"""Training a `Network` with torch."""

import math
import random
from collections.abc import Callable, Sequence
from typing import TypeVar

import torch
from tqdm import tqdm

from engine.arrays import Floats, Ints
from engine.datafiles import Arrays
from engine.network import Network, Tensor

Batch = TypeVar("Batch")


class Trainee(Network):
    """A network whose weights are tensors, created when first used."""

    def __init__(self, dropout: float, seed: int, start: Arrays | None = None) -> None:
        super().__init__({name: torch.tensor(weight, requires_grad=True) for name, weight in (start or {}).items()})
        self._dropout = dropout
        torch.manual_seed(seed)

    def weight(self, name: str, shape: tuple[int, ...]) -> Tensor:
        if name not in self.weights:
            spread = {"matrix": 0.7 / math.sqrt(shape[0]), "table": 0.03, "bias": 0}[name.rpartition(".")[2]]
            self.weights[name] = (torch.randn(shape) * spread).requires_grad_()
        return self.weights[name]

    def constant(self, array: Floats) -> Tensor:
        return torch.from_numpy(array)

    def take(self, rows: Tensor, indices: Ints) -> Tensor:
        return rows.index_select(0, torch.from_numpy(indices.ravel())).reshape(*indices.shape, *rows.shape[1:]).clone()

    def mean(self, rows: Tensor, bounds: Ints) -> Tensor:
        sizes = torch.from_numpy(bounds).diff()
        return (
            rows.new_zeros(len(sizes), rows.shape[1]).index_add(0, torch.repeat_interleave(sizes), rows)
            / sizes[:, None]
        )

    def softmax(self, scores: Tensor) -> Tensor:
        return scores.softmax(-1)

    def activate(self, values: Tensor) -> Tensor:
        return values.relu()

    def dropout(self, values: Tensor) -> Tensor:
        """Drawing random numbers would take most of a step, so a few rows of them are shuffled and used again."""
        masks = (torch.rand(64, values.shape[-1]) > self._dropout) / (1 - self._dropout)
        return values * masks[torch.randint(64, values.shape[:-1])]

    def fit(
        self, loss: Callable[[Batch], Tensor], batches: Sequence[Batch], *, epochs: int, rate: float, name: str
    ) -> Arrays:
        """AdamW, warming up and then cooling to nothing. Returns the weights."""
        loss(batches[0])
        weights = list(self.weights.values())
        optimiser = torch.optim.AdamW(weights, rate, weight_decay=0.08, fused=True)
        order = random.Random(torch.initial_seed())
        steps = [batch for _ in range(epochs) for batch in order.sample(batches, len(batches))]
        for step, batch in enumerate(tqdm(steps, desc=name, unit=" batches", mininterval=5)):
            optimiser.param_groups[0]["lr"] = rate * min(20 * (step + 1) / len(steps), 1 - step / len(steps))
            optimiser.zero_grad()
            loss(batch).backward()
            torch.nn.utils.clip_grad_norm_(weights, 2)
            optimiser.step()
        return {key: weight.detach().numpy() for key, weight in self.weights.items()}
