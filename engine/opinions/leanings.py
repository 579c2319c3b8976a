"""Words whose polarity is set by their noun, from `data/leanings.tsv`: 人が少ない praises, and 肉が少ない complains."""

import re
from functools import cache
from pathlib import Path

import numpy as np

from engine.arrays import Floats, Ints
from engine.datafiles import read_table
from engine.japanese.forms import Forms
from engine.japanese.terms import Terms
from engine.japanese.tokens import Tokens
from engine.japanese.vocabulary import Vocabulary
from engine.opinions.match import Match

ALIKE = 0.62
"""The cosine from which a noun that is not listed leans as the nearest listed one does."""
_SUBJECT_GAP = re.compile(r"p?[D,J]{0,3}[px]?")  # が, and then とても or 非常に


class Leanings:
    def __init__(self, data: Path, forms: Forms, vocabulary: Vocabulary) -> None:
        rows = read_table(data / "leanings.tsv", ("word", "praise", "complaint"))
        self.nouns = {word: (praise.split(), complaint.split()) for word, praise, complaint in rows}
        self._forms, self._vocabulary = forms, vocabulary
        self._vectors = cache(self._noun_vectors)

    def read(self, tokens: Tokens, terms: Terms, matches: list[Match]) -> Ints:
        """For each match, 1 or -1 where its noun sets its polarity, and otherwise 0."""
        leanings = np.zeros(len(matches), np.int64)
        for at, match in enumerate(matches):
            if (word := match.entry.word) in self.nouns and (noun := _described(tokens, terms, match)) is not None:
                likeness = self._vectors(word) @ terms.vectors[noun]
                if likeness[nearest := likeness.argmax()] >= ALIKE:
                    leanings[at] = 1 if nearest < len(self.nouns[word][0]) else -1
        return leanings

    def _noun_vectors(self, word: str) -> Floats:
        praise, complaint = self.nouns[word]
        return np.stack([self._vocabulary.phrase_vector(self._forms.keys(noun)) for noun in praise + complaint])


def _described(tokens: Tokens, terms: Terms, match: Match) -> int | None:
    """The noun just before the word (種類の多い朝食), or else just after it (大きいベッド)."""
    own = int(np.searchsorted(terms.first, match.first))
    for before in range(own - 1, max(own - 3, -1), -1):  # 非常 may stand between
        gap = _SUBJECT_GAP.fullmatch(tokens.kinds, terms.end[before], match.first)
        if gap and terms.is_noun[before] and tokens.keys[terms.end[before]] not in ("に", "を", "で", "と", "から"):
            return before
    after = int(np.searchsorted(terms.first, match.end))
    return after if after < len(terms.first) and terms.first[after] == match.end and terms.is_noun[after] else None
