"""Word vectors, and the rows by which the networks know words and parts of speech."""

from dataclasses import dataclass
from itertools import repeat
from operator import attrgetter
from pathlib import Path

import numpy as np

from engine.arrays import Floats, Ints, unit
from engine.datafiles import load_arrays, unpack_names
from engine.japanese.tokens import Tokens

VECTOR_SCALE = 250
"""Vectors have length 1 and are stored as bytes, times this."""


@dataclass
class Embedded:
    """Words as numbers. Row 0 stands for any word or tag that the vocabulary lacks."""

    rows: Ints
    tags: Ints
    vectors: Floats

    def common(self, count: int) -> Ints:
        """The rows of the `count` commonest words, and 0 for the rest."""
        return self.rows * (self.rows < count)


class Vocabulary:
    """Words are listed commonest first."""

    def __init__(self, data: Path) -> None:
        arrays = load_arrays(data, "vectors")
        self.rows = unpack_names(arrays["words"])
        self.tags = unpack_names(arrays["tags"])
        self._vectors = arrays["vectors"]
        self.dimensions: int = self._vectors.shape[1]

    def vectors(self, rows: Ints) -> Floats:
        vectors: Floats = np.multiply(self._vectors[rows], 1 / VECTOR_SCALE, dtype=np.float32)
        return vectors

    def phrase_vector(self, keys: list[str]) -> Floats:
        """The direction of some words together. All zeros if none is known."""
        return unit(self.vectors(np.array([self.rows.get(key, 0) for key in keys], np.int64)).sum(axis=0))

    def embed(self, tokens: Tokens) -> Embedded:
        rows = np.fromiter(map(self.rows.get, tokens.keys, repeat(0)), np.int64, len(tokens))
        tags = np.fromiter(map(self.tags.get, map(attrgetter("tag"), tokens.words), repeat(0)), np.int64, len(tokens))
        return Embedded(rows, tags, self.vectors(rows))
