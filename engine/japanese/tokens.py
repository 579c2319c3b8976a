"""Many reviews as one run of words, so that each later step is a few array operations for them all."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from operator import attrgetter

import numpy as np

from engine.analysis import Span
from engine.arrays import Bools, Ints
from engine.japanese.text import normalise, split_sentences
from engine.japanese.words import Segmenter, Word

Splitter = Callable[[str], Iterable[Span]]
"""Gives the sentences of normalised text that are to be read."""


@dataclass
class Tokens:
    """A `BOUNDARY` word closes each sentence. Arrays have one item a word unless they say otherwise."""

    words: list[Word]
    start: Ints
    end: Ints
    """`start` and `end` are offsets into the word's review, as it was sent."""
    sentence: Ints
    review: Ints
    sentence_bounds: Ints
    """Sentence i is words [bounds[i], bounds[i + 1])."""
    review_bounds: Ints
    sentence_spans: list[Span]

    def __len__(self) -> int:
        return len(self.words)

    @cached_property
    def keys(self) -> list[str]:
        return list(map(attrgetter("key"), self.words))

    @cached_property
    def kinds(self) -> str:
        return "".join(map(attrgetter("kind"), self.words))

    @cached_property
    def codes(self) -> Ints:
        return np.fromiter(map(attrgetter("code"), self.words), np.int64, len(self))

    def of_kind(self, kinds: str) -> Bools:
        wanted = np.zeros(128, np.bool_)
        wanted[list(kinds.encode())] = True
        return wanted[np.frombuffer(self.kinds.encode(), np.uint8)]

    def word_at(self, review: int, offset: int) -> int:
        """The first word of the review that ends after this offset."""
        low, high = self.review_bounds[review : review + 2]
        return int(low + np.searchsorted(self.end[low:high], offset, side="right"))


def tokenise(segmenter: Segmenter, texts: Sequence[str], split: Splitter = split_sentences) -> Tokens:
    words: list[Word] = []
    spans: list[Span] = []
    starts: list[int] = []
    sentence_bounds, review_bounds = [0], [0]
    moved: list[tuple[slice, list[int]]] = []
    for text in texts:
        regular, origins = normalise(text)
        for start, end in split(regular):
            words += segmenter.sentence(regular[start:end])
            starts.append(start)
            spans.append((origins[start], origins[end]) if origins else (start, end))
            sentence_bounds.append(len(words))
        if origins:
            moved.append((slice(review_bounds[-1], len(words)), origins))
        review_bounds.append(len(words))

    by_sentence, by_review = np.array(sentence_bounds), np.array(review_bounds)
    sentence = np.repeat(np.arange(len(spans)), np.diff(by_sentence))
    review = np.repeat(np.arange(len(texts)), np.diff(by_review))
    lengths = np.fromiter(map(attrgetter("length"), words), np.int64, len(words))
    before = np.cumsum(lengths) - lengths
    word_start = before + (np.array(starts, np.int64) - before[by_sentence[:-1]])[sentence]
    word_end = word_start + lengths
    for part, origins in moved:
        word_start[part], word_end[part] = np.take(origins, (word_start[part], word_end[part]))
    return Tokens(words, word_start, word_end, sentence, review, by_sentence, by_review, spans)
