"""The array shapes that the engine passes about, and the few operations on them that numpy lacks."""

import zlib
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import cache
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import ThreadpoolController

Ints = NDArray[np.int64]
Floats = NDArray[np.floating[Any]]
Bools = NDArray[np.bool_]


def one_thread() -> AbstractContextManager[object]:
    """Our matrices are small: a second BLAS thread only spins, which doubles the CPU time."""
    limit: AbstractContextManager[object] = _thread_pools().limit(limits=1, user_api="blas")
    return limit


@cache
def _thread_pools() -> ThreadpoolController:
    return ThreadpoolController()


def code(name: str) -> int:
    """A number for a name that, unlike `hash`, is the same in every process."""
    return zlib.crc32(name.encode("utf-8", "surrogatepass"))


def pair_codes(left: Ints, right: Ints) -> Ints:
    """One number for two. Overflow wraps, which is all that a hash needs."""
    return left * 0x2545F4914F6CDD1D + right


def ranges(starts: Ints, ends: Ints) -> tuple[Ints, Ints]:
    """Every range laid end to end, as (which range, value): [2, 4) and [7, 8) give [0, 0, 1] and [2, 3, 7]."""
    sizes = ends - starts
    owner = np.repeat(np.arange(len(sizes)), sizes)
    return owner, np.arange(len(owner)) + (ends - np.cumsum(sizes))[owner]


def softmax(scores: Floats) -> Floats:
    odds = np.exp(scores - scores.max(axis=-1, keepdims=True))
    shares: Floats = odds / odds.sum(axis=-1, keepdims=True)
    return shares


def unit(vectors: Floats) -> Floats:
    """Rows scaled to length 1. A row of zeros stays so."""
    scaled: Floats = vectors / (np.sqrt(np.einsum("...i,...i", vectors, vectors))[..., None] + 1e-9)
    return scaled


@dataclass(frozen=True)
class SparseTable:
    """Numbers looked up by code, many at a time. An absent code has 0. Only the low 32 bits of a code count."""

    codes: NDArray[np.int32]
    values: Floats

    @classmethod
    def of(cls, codes: Ints, values: Floats) -> Self:
        short = codes.astype(np.int32)
        order = np.argsort(short)
        return cls(short[order], values[order].astype(np.float32))

    def __getitem__(self, codes: Ints) -> Floats:
        if not len(self.codes):
            return np.zeros(codes.shape, np.float32)
        short = codes.astype(np.int32)
        at = np.searchsorted(self.codes[:-1], short)
        found: Floats = self.values[at] * (self.codes[at] == short)
        return found
