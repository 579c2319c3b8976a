"""One language's half of a parallel corpus, as numbers."""

from array import array
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.arrays import Bools, Floats, Ints
from engine.projection.languages import Word


@dataclass
class Side:
    """Sentence i is the words [bounds[i], bounds[i + 1])."""

    words: Ints
    negated: Bools
    bounds: Ints
    keys: list[str]
    spellings: list[str]
    """For each key, the dictionary form that the corpus uses most: 綺麗 for 奇麗."""

    @cached_property
    def lengths(self) -> Ints:
        return np.diff(self.bounds)

    @cached_property
    def frequencies(self) -> Floats:
        """Each key's share of the words."""
        return np.bincount(self.words) / len(self.words)


def number_words(sentences: Iterable[Iterable[Word]]) -> Side:
    """Sentences are taken one at a time, so only their numbers stay in memory."""
    numbers: dict[str, int] = {}
    uses: Counter[tuple[str, str]] = Counter()
    words, negated, bounds = array("q"), array("b"), array("q", [0])
    for sentence in sentences:
        for word in sentence:
            words.append(numbers.setdefault(word.key, len(numbers)))
            negated.append(word.negated)
            uses[word.key, word.base] += 1
        bounds.append(len(words))
    spellings = dict(pair for pair, _ in reversed(uses.most_common()))
    return Side(
        np.array(words, np.int64),
        np.array(negated, np.bool_),
        np.array(bounds, np.int64),
        list(numbers),
        [spellings[key] for key in numbers],
    )
