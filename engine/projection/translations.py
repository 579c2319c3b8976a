"""The paper's section 2: lexical translation probabilities, and the pairs that choose each other."""

from typing import NamedTuple

import numpy as np

from engine.arrays import Floats, Ints
from engine.projection.corpus import Side
from engine.projection.word_alignment import Links

LEAST_COUNT = 0.5
"""A pair must have been linked once, more likely than not."""


class Translation(NamedTuple):
    """`source` and `target` index the sides' keys."""

    source: int
    target: int
    forward: float
    """p(target | source): the share of the source word's links that lead to this word."""
    backward: float
    links: float


def mutual_translations(source: Side, target: Side, links: Links) -> list[Translation]:
    """The pairs in which each word is the other's likeliest translation."""
    codes = source.words[links.source] * len(target.keys) + target.words[links.target]
    pairs, pair = np.unique(codes, return_inverse=True)
    counts = np.bincount(pair, links.weight).astype(float)
    sources, targets = np.divmod(pairs, max(len(target.keys), 1))
    mutual = np.intersect1d(_likeliest(sources, counts), _likeliest(targets, counts))
    kept = mutual[counts[mutual] >= LEAST_COUNT]
    columns = (sources, targets, _shares(sources, counts), _shares(targets, counts), counts)
    return list(map(Translation._make, zip(*(column[kept].tolist() for column in columns), strict=True)))


def _likeliest(words: Ints, counts: Floats) -> Ints:
    """For each word, the index of its commonest pair."""
    order = np.lexsort((-counts, words))
    return order[np.diff(words[order], prepend=-1) > 0]


def _shares(words: Ints, counts: Floats) -> Floats:
    shares: Floats = counts / np.bincount(words, counts)[words]
    return shares
