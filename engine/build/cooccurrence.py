"""PMI as the paper counts it (section 3.6.1): over segments of Chinese text, cut at punctuation."""

import re
from collections.abc import Iterable, Sequence

import numpy as np
from scipy import sparse
from tqdm import tqdm

from engine.arrays import Floats
from engine.disambiguation import equations

SMOOTHING = 2
"""Added to the observed and to the expected count, so that a pair with little evidence has a PMI near 0."""
LONGEST_WORD = 5


def counted_pmi(reviews: Iterable[str], senses: Sequence[Sequence[str]], words: Sequence[str]) -> Floats:
    """Senses by words. A sense is given as its synonyms. A repeated segment counts once."""
    segments = list(dict.fromkeys(segment for review in reviews for segment in re.findall(r"\w+", review)))
    found = _occurrences(segments, [*senses, *([word] for word in words)])
    has_sense, has_word = found[:, : len(senses)], found[:, len(senses) :]
    together = (has_sense.T @ has_word).toarray()
    by_chance = np.outer(has_sense.sum(axis=0), has_word.sum(axis=0)) / len(segments)
    return equations.pmi(together + SMOOTHING, by_chance + SMOOTHING)


def _occurrences(segments: list[str], groups: Sequence[Sequence[str]]) -> sparse.csr_array:
    """Segments by groups: 1 where the segment has any word of the group."""
    columns: dict[str, list[int]] = {}
    for column, group in enumerate(groups):
        for word in group:
            columns.setdefault(word, []).append(column)
    cells = [
        (row, column)
        for row, segment in enumerate(tqdm(segments, desc="association", unit=" segments", mininterval=5))
        for column in {
            column
            for start in range(len(segment))
            for length in range(1, LONGEST_WORD + 1)
            for column in columns.get(segment[start : start + length], ())
        }
    ]
    places = np.array(cells, np.int64).reshape(-1, 2).T
    return sparse.csr_array((np.ones(len(cells)), places), shape=(len(segments), len(groups)))
