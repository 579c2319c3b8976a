"""Pairs up the sentences of translated reviews, in place of the paper's Microsoft Bilingual Sentence Aligner.

It follows that aligner's plan (Moore, 2002): align by length, learn a dictionary from the result, and align again
by length and words.
"""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from tqdm import tqdm

from engine.projection.corpus import Side, number_words
from engine.projection.languages import Language
from engine.projection.projector import Pair
from engine.projection.translations import mutual_translations
from engine.projection.word_alignment import align

BEAD_COSTS = {(1, 1): 0.0, (1, 0): 4.0, (0, 1): 4.0, (2, 1): 3.0, (1, 2): 3.0, (2, 2): 6.0, (3, 1): 5.5, (1, 3): 5.5}
"""How unlikely it is, in nats, that so many sentences of the source become so many of the target."""
LENGTH_VARIANCE = 0.06
"""Gale and Church's figure, for lengths measured in average sentences so that it suits any script."""
WORST_LENGTH_COST = 9.0
WORD_KEPT = 0.75
"""The chance that a word's dictionary translation is in the translated sentence."""
LEAST_DICTIONARY_COUNT = 2.5
"""A pair seen once or twice may be the very mistake that the second pass is there to mend."""
BAND = 15
"""How many sentences the alignment may stray from the diagonal, which keeps a long document's work linear."""

Bead = tuple[range, range]
"""Sentences that translate each other, numbered through the whole corpus."""


@dataclass
class _Half:
    """All the documents in one language."""

    language: Language
    sentences: list[str]
    documents: list[range]
    lengths: list[float]
    """In average sentences of the source language."""
    known: list[frozenset[int]]
    """The dictionary entries of which each sentence holds this language's word."""

    def text(self, sentences: range) -> str:
        return " ".join(self.sentences[sentences.start : sentences.stop])

    def words(self, groups: Sequence[range]) -> Side:
        return number_words(self.language.words(self.text(group)) for group in groups)


def align_sentences(
    documents: Sequence[Pair], source: Language, target: Language, progress: bool = False
) -> list[Pair]:
    """The sentence pairs of the documents. A sentence that the translator dropped or added is left out."""
    left = _split([document.source for document in documents], source)
    right = _split([document.target for document in documents], target)
    for half in (left, right):
        average = sum(half.lengths) / max(len(left.sentences), 1) or 1
        half.lengths = [length / average for length in half.lengths]

    def beads(gains: Mapping[int, float], stage: str) -> list[list[Bead]]:
        both = tqdm(list(zip(left.documents, right.documents, strict=True)), stage, disable=not progress)
        return [list(_best_path(left, right, document, gains))[::-1] for document in both]

    by_length = [bead for document in beads({}, "aligning sentences by length") for bead in document]
    by_words = beads(_learn_dictionary(left, right, by_length), "aligning sentences by words")
    return [
        Pair(left.text(ours), right.text(theirs), document.subset)
        for document, found in zip(documents, by_words, strict=True)
        for ours, theirs in found
    ]


def _split(texts: Sequence[str], language: Language) -> _Half:
    sentences: list[str] = []
    bounds = [0]
    for text in texts:
        sentences += language.sentences(text)
        bounds.append(len(sentences))
    documents = [range(start, end) for start, end in pairwise(bounds)]
    return _Half(language, sentences, documents, [len(text) for text in sentences], [frozenset()] * len(sentences))


def _learn_dictionary(left: _Half, right: _Half, beads: Sequence[Bead]) -> dict[int, float]:
    """Fills in each half's `known`, and returns what finding an entry on both sides proves: more, the rarer it is."""
    source, target = left.words([ours for ours, _ in beads]), right.words([theirs for _, theirs in beads])
    pairs = mutual_translations(source, target, align(source, target))
    pairs = [pair for pair in pairs if pair.links >= LEAST_DICTIONARY_COUNT]
    for half, keys in ((left, [source.keys[p.source] for p in pairs]), (right, [target.keys[p.target] for p in pairs])):
        entries = {key: entry for entry, key in enumerate(keys)}
        half.known = [
            frozenset(entries[word.key] for word in half.language.words(sentence) if word.key in entries)
            for sentence in half.sentences
        ]
    uses = Counter(entry for known in right.known for entry in known)
    return {entry: max(0.0, math.log(WORD_KEPT * len(right.known) / (uses[entry] or 1))) for entry in range(len(pairs))}


def _best_path(left: _Half, right: _Half, document: Bead, gains: Mapping[int, float]) -> Iterator[Bead]:
    """The cheapest run of beads through one document, last first."""
    ours, theirs = document
    if not ours or not theirs:
        return
    slope = len(theirs) / len(ours)
    best = {(0, 0): (0.0, 0, 0)}
    for i in range(len(ours) + 1):
        for j in range(max(0, int((i - 1) * slope) - BAND), min(len(theirs), int((i + 1) * slope) + BAND) + 1):
            steps = [
                (
                    best[i - a, j - b][0] + cost + _mismatch(left, right, (ours[i - a : i], theirs[j - b : j]), gains),
                    a,
                    b,
                )
                for (a, b), cost in BEAD_COSTS.items()
                if (i - a, j - b) in best
            ]
            if steps:
                best[i, j] = min(steps)
    i, j = len(ours), len(theirs)
    while i or j:
        _, a, b = best[i, j]
        if a and b:
            yield ours[i - a : i], theirs[j - b : j]
        i, j = i - a, j - b


def _mismatch(left: _Half, right: _Half, bead: Bead, gains: Mapping[int, float]) -> float:
    """Minus the log odds that these sentences translate each other, by their lengths and their words."""
    if not all(bead):
        return 0.0
    ours, theirs = (slice(sentences.start, sentences.stop) for sentences in bead)
    one, other = sum(left.lengths[ours]), sum(right.lengths[theirs])
    by_length = min(WORST_LENGTH_COST, (one - other) ** 2 / (LENGTH_VARIANCE * (one + other)))
    here, there = frozenset().union(*left.known[ours]), frozenset().union(*right.known[theirs])
    return by_length - len(here ^ there) * math.log(1 - WORD_KEPT) / 2 - sum(gains[entry] for entry in here & there)
