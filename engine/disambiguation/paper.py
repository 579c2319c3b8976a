"""The paper's unsupervised method: related words, weighted by distance and FOA, vote through their translations."""

from dataclasses import dataclass
from functools import lru_cache, partial
from pathlib import Path

import numpy as np

from engine.analysis import Method
from engine.arrays import Floats, Ints, SparseTable, code, pair_codes, ranges
from engine.datafiles import load_arrays, unpack_names
from engine.disambiguation import equations
from engine.lexicon import Entry
from engine.opinions.extraction import Extraction

REACH = 20
"""Related words on each side. Only text with no punctuation has more in a sentence."""
TRANSLATIONS = 3
"""How many of a related word's translations vote."""
UNSPOKEN_SUBJECT = "飯店"
"""Votes alone where no related word has a translation. A tie would go to the first sense, often the commonest."""


@dataclass
class Related:
    """The related words of some matches: the other terms of their sentences. Arrays have one item a pair."""

    matches: Ints
    """One item a match. `owner` is an index into this."""
    owner: Ints
    term: Ints
    distance: Ints
    foa: Floats
    mu: Floats

    def weights(self, method: Method) -> Floats:
        """Association_S, as each column of the paper's table 5 has it."""
        if method in ("pmi", "pmi-exp"):
            return np.ones(len(self.term))
        if method == "pmi-exp-d":
            return equations.association_s(self.mu, self.distance)
        return equations.association_s(self.mu, self.distance, self.foa)


def related_terms(found: Extraction, matches: Ints) -> tuple[Ints, Ints]:
    """Pairs of an index into `matches` and a term of that match's sentence."""
    tokens, terms = found.tokens, found.terms
    first, end = found.first[matches], found.end[matches]
    bounds = np.searchsorted(terms.first, tokens.sentence_bounds)
    sentence, own = tokens.sentence[first], np.searchsorted(terms.first, first)
    owner, term = ranges(np.maximum(bounds[sentence], own - REACH), np.minimum(bounds[sentence + 1], own + REACH + 1))
    apart = (terms.end[term] <= first[owner]) | (terms.first[term] >= end[owner])
    return owner[apart], term[apart]


def feature_codes(found: Extraction, matches: Ints, owner: Ints, term: Ints) -> Ints:
    """What the table of Jaccard coefficients knows each pair by."""
    words = np.array([code(found.entries[match].word) for match in matches.tolist()], np.int64)
    return pair_codes(words[owner], found.terms.codes[term])


def _association_t(pmi: Floats, method: Method) -> Floats:
    return pmi if method == "pmi" else equations.pmi_exp(pmi)


class Paper:
    """PMI between a sense and a Chinese word is stored factored, as the product of a vector for each."""

    def __init__(self, data: Path) -> None:
        self._jaccard = SparseTable(**load_arrays(data, "jaccard"))
        association = load_arrays(data, "association")
        senses, self._words = unpack_names(association["senses"]), unpack_names(association["words"])
        self._sense_vectors, self._word_vectors = association["sense_vectors"], association["word_vectors"]
        self._word_rows = lru_cache(maxsize=4096)(self._find_words)
        self._sense_rows = lru_cache(maxsize=1024)(partial(Entry.sense_rows, rows=senses))

    def relate(self, found: Extraction, matches: Ints) -> Related:
        owner, term = related_terms(found, matches)
        # A word of the same bunsetsu counts as one step away, since E[k] = 0 leaves μ undefined.
        distance = np.maximum(found.tree.distance(found.end[matches][owner] - 1, found.terms.end[term] - 1), 1)
        foa = equations.foa(self._jaccard[feature_codes(found, matches, owner, term)], found.terms.aspects[term] > 0)
        return Related(matches, owner, term, distance, foa, equations.decay_rate(distance, owner))

    def scores(
        self, found: Extraction, related: Related, translations: list[tuple[str, ...]], weights: Floats, method: Method
    ) -> Floats:
        """Equation 1 for each sense of `related.matches`. `translations` and `weights` go by related word."""
        senses = np.zeros(found.has_sense[related.matches].shape, np.int64)
        entries = [found.entries[match] for match in related.matches.tolist()]
        senses[found.has_sense[related.matches]] = [row for entry in entries for row in self._sense_rows(entry)]
        words = np.frombuffer(b"".join(map(self._word_rows, translations)), np.int64).reshape(-1, TRANSLATIONS)
        pair, slot = np.nonzero(words)
        owner, sense_vectors = related.owner[pair], self._sense_vectors[senses]
        pmi = np.einsum("psd,pd->ps", sense_vectors[owner], self._word_vectors[words[pair, slot]])
        sizes = np.count_nonzero(words, axis=1)[pair]
        scores = equations.translation_scores(_association_t(pmi, method), weights[pair], sizes, owner, len(senses))
        unspoken = sense_vectors @ self._word_vectors[self._words.get(UNSPOKEN_SUBJECT, 0)]
        return np.where(np.bincount(owner, minlength=len(senses))[:, None], scores, _association_t(unspoken, method))

    def _find_words(self, translations: tuple[str, ...]) -> bytes:
        rows = [self._words[word] for word in translations if word in self._words]
        return np.array((rows + [0] * TRANSLATIONS)[:TRANSLATIONS], np.int64).tobytes()
