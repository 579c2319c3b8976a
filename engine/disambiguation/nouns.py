"""The meaning of a noun that has several: お風呂 is 浴室 beside トイレ and 浴池 beside 温泉; はし is 箸, 橋 or 端."""

from functools import lru_cache

import numpy as np

from engine.arrays import Floats
from engine.glossary import Glossary, Meaning
from engine.japanese.vocabulary import Vocabulary
from engine.opinions.extraction import Extraction

REACH = 40
"""Words on each side, within the review."""
UNRELATED, UNRELATED_ELSEWHERE = 0.45, 0.8
"""The cosine below which a word says nothing about a cue. In another sentence, it must be nearly the cue itself."""
USUAL_MEANING_LEAD = 0.02

_CLOSENESS = (1 / (3 + abs(np.arange(-REACH, REACH + 1)))).astype(np.float32)


class NounChooser:
    """Each nearby word votes for a meaning by how like that meaning's closest cue it is."""

    def __init__(self, glossary: Glossary, vocabulary: Vocabulary) -> None:
        self._forms, self._vocabulary = glossary.forms, vocabulary
        self._cues = lru_cache(maxsize=256)(self._cue_vectors)

    def choose(self, found: Extraction, term: int) -> Meaning | None:
        meanings = found.terms.items[term].meanings
        if len(meanings) < 2:
            return meanings[0] if meanings else None
        tokens, first, end = found.tokens, int(found.terms.first[term]), int(found.terms.end[term])
        review = tokens.review[first]
        low, high = (
            max(first - REACH, tokens.review_bounds[review]),
            min(first + REACH, tokens.review_bounds[review + 1]),
        )
        closeness = _CLOSENESS[low - first + REACH : high - first + REACH].copy()
        closeness[first - low : end - low] = 0
        likeness = (self._cues(tuple(meanings)) @ found.embedded.vectors[low:high].T).max(axis=1)
        unrelated = np.where(tokens.sentence[low:high] == tokens.sentence[first], UNRELATED, UNRELATED_ELSEWHERE)
        votes = (np.maximum(likeness - unrelated, 0) / (1 - unrelated)) ** 2 @ closeness
        votes[0] += USUAL_MEANING_LEAD
        return meanings[int(votes.argmax())]

    def _cue_vectors(self, meanings: tuple[Meaning, ...]) -> Floats:
        """Meanings by cues by dimensions, padded with zeros."""
        cues = [meaning.cues.split() for meaning in meanings]
        vectors = np.zeros((len(cues), max(map(len, cues)) + 1, self._vocabulary.dimensions), np.float32)
        for meaning, words in enumerate(cues):
            for slot, cue in enumerate(words):
                vectors[meaning, slot] = self._vocabulary.phrase_vector(self._forms.keys(cue))
        return vectors
