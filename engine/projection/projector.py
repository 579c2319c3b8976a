"""The paper's method, from sentence pairs to a lexicon in the target language."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from tqdm import tqdm

from engine.arrays import Bools
from engine.projection.corpus import number_words
from engine.projection.languages import Language, Word
from engine.projection.opinion_words import OpinionWords
from engine.projection.translations import mutual_translations
from engine.projection.word_alignment import Links

LISTED = "\t"
"""Begins the key of a word of the source lexicon, which no word of a text can."""


class Pair(NamedTuple):
    source: str
    target: str
    subset: str = ""


class Evidence(NamedTuple):
    """A word of the source lexicon that chose a target word, and was chosen by it, in one subset."""

    source: str
    forward: float
    backward: float
    links: float


@dataclass
class Projected:
    word: str
    label: str
    evidence: list[Evidence]
    """Strongest first."""

    @property
    def count(self) -> float:
        return sum(evidence.links for evidence in self.evidence)

    @property
    def sources(self) -> list[str]:
        return list(dict.fromkeys(evidence.source for evidence in self.evidence))


class Projector:
    """Words are normalised before alignment, not after as in the paper: a small corpus needs the pooled counts."""

    def __init__(
        self, pairs: Sequence[Pair], lexicon: OpinionWords, language: Language, progress: bool = False
    ) -> None:
        self._lexicon, self._language = lexicon, language
        sources = tqdm(pairs, "reading the source side", disable=not progress)
        self.source = number_words(self._source_words(pair.source) for pair in sources)
        targets = tqdm(pairs, "reading the target side", disable=not progress)
        self.target = number_words(language.words(pair.target) for pair in targets)
        numbers: dict[str, int] = {}
        subsets = [numbers.setdefault(pair.subset, len(numbers)) for pair in pairs]
        self._subset_of_word = np.repeat(np.array(subsets, np.int64), self.source.lengths)

    def project(self, links: Links) -> list[Projected]:
        """Each subset's list, merged, commonest word first."""
        labels = self._majority_labels(links)
        found: dict[str, list[Evidence]] = defaultdict(list)
        for subset in self._subsets(links):
            for source, target, *figures in mutual_translations(self.source, self.target, subset):
                key, word = self.source.keys[source], self.target.spellings[target]
                if self._label(key) == labels.get(word) and self._language.is_fit(word):
                    found[word].append(Evidence(key.removeprefix(LISTED), *figures))
        rows = [
            Projected(word, labels[word], sorted(evidence, key=lambda item: -item.links))
            for word, evidence in found.items()
        ]
        return sorted(rows, key=lambda row: (-round(row.count, 1), row.word))

    def _majority_labels(self, links: Links) -> dict[str, str]:
        """The target words that have most of their links, in all subsets together, from words of one label.

        This settles two labels, and drops a word that is an opinion only by chance: работа is "work", but mostly "job".
        """
        names, label = np.unique([self._label(key) for key in self.source.keys], return_inverse=True)
        targets, agreeing = self.target.words[links.target], links.weight * self._agree_in_negation(links)
        codes, claim = np.unique(targets * len(names) + label[self.source.words[links.source]], return_inverse=True)
        words, labels = np.divmod(codes, len(names))
        most = np.bincount(claim, agreeing) * 2 > np.bincount(targets, links.weight)[words]
        return {
            self.target.spellings[word]: name
            for word, name in zip(words[most], names[labels[most]].tolist(), strict=True)
            if name
        }

    def _label(self, key: str) -> str:
        return self._lexicon.labels[key.removeprefix(LISTED)] if key.startswith(LISTED) else ""

    def _agree_in_negation(self, links: Links) -> Bools:
        """A link that is negated on one side only is no evidence: "unhelpful" is не помогать, and not помогать."""
        agree: Bools = self.source.negated[links.source] == self.target.negated[links.target]
        return agree

    def _source_words(self, text: str) -> Iterator[Word]:
        for word, entry in self._lexicon.find(self._lexicon.language.words(text)):
            yield word._replace(key=LISTED + entry) if entry else word

    def _subsets(self, links: Links) -> Iterator[Links]:
        kept = np.flatnonzero(self._agree_in_negation(links))
        subsets = self._subset_of_word[links.source[kept]]
        order = np.argsort(subsets, kind="stable")
        for part in np.split(kept[order], np.flatnonzero(np.diff(subsets[order])) + 1):
            yield Links(links.source[part], links.target[part], links.weight[part])
