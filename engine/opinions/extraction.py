"""Everything that is read off the Japanese before any choice is made (the paper's sections 3.1, 3.2 and 3.4)."""

import copy
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from pathlib import Path
from typing import Self

import numpy as np

from engine.analysis import Span
from engine.arrays import Bools, Ints
from engine.datafiles import load_arrays
from engine.glossary import Glossary
from engine.japanese.forms import Forms
from engine.japanese.parser import Parser, Tree
from engine.japanese.terms import TermFinder, Terms
from engine.japanese.text import normalise, split_sentences
from engine.japanese.tokens import Splitter, Tokens, tokenise
from engine.japanese.vocabulary import Embedded, Vocabulary
from engine.japanese.words import Segmenter
from engine.lexicon import Entry, Lexicon, read_entries
from engine.network import Network
from engine.opinions.frames import Grammar
from engine.opinions.leanings import Leanings
from engine.opinions.match import Match
from engine.opinions.matching import Matcher

BATCH_LENGTH = 4000
"""Characters in a batch: enough to spread the cost of each numpy call, few enough to stay in the CPU's cache."""
LONGEST_PART = 5000
"""A longer review is batched alone and read in parts, so that memory does not grow with it."""


def batches(texts: Iterable[str]) -> Iterator[list[str]]:
    batch: list[str] = []
    length = 0
    for text in texts:
        if batch and len(text) > LONGEST_PART:
            yield batch
            batch, length = [], 0
        batch.append(text)
        length += len(text) + 1
        if length >= BATCH_LENGTH:
            yield batch
            batch, length = [], 0
    if batch:
        yield batch


@dataclass
class Extraction:
    """A batch of reviews. `first`, `end` and `stop` are the fields of `matches`, as arrays."""

    texts: Sequence[str]
    tokens: Tokens
    embedded: Embedded
    tree: Tree
    terms: Terms
    roles: str
    """A letter for each word: see `frames`."""
    matches: list[Match]
    first: Ints
    end: Ints
    stop: Ints
    leanings: Ints
    """For each match, the polarity that its noun sets, or 0."""

    @cached_property
    def entries(self) -> list[Entry]:
        return [match.entry for match in self.matches]

    @cached_property
    def has_sense(self) -> Bools:
        """Senses are laid out one match a row, padded to the widest. This tells senses from padding."""
        counts = np.array([len(entry.senses) for entry in self.entries], np.int64)
        return np.arange(counts.max(initial=1)) < counts[:, None]

    @cached_property
    def ambiguous(self) -> Ints:
        """The matches that have several senses."""
        return np.flatnonzero(self.has_sense.sum(axis=1) > 1)

    def by_sense(self, values: Sequence[int] | Ints) -> Ints:
        """One value for each sense of each match, in order, laid out as `has_sense` is."""
        padded = np.zeros(self.has_sense.shape, np.int64)
        padded[self.has_sense] = values
        return padded

    def match_at(self, review: int, start: int, end: int) -> int | None:
        """The first match that overlaps these offsets."""
        index = int(np.searchsorted(self.end, self.tokens.word_at(review, start), side="right"))
        if index == len(self.matches):
            return None
        word = self.first[index]
        return index if self.tokens.review[word] == review and self.tokens.start[word] < end else None


class Extractor:
    def __init__(self, data: Path) -> None:
        self.segmenter = Segmenter()
        forms = Forms(self.segmenter, data)
        self.glossary = Glossary(data, forms)
        self.vocabulary = Vocabulary(data)
        self._parser = Parser(Network(load_arrays(data, "parser")))
        self.grammar = Grammar(data)
        self.leanings = Leanings(data, forms, self.vocabulary)
        self._terms = TermFinder(data, self.glossary)
        self.lexicon = Lexicon(read_entries(data), forms)
        self._matcher = Matcher(self.lexicon, self.glossary)

    def with_lexicon(self, lexicon: Lexicon) -> Self:
        other = copy.copy(self)
        other.lexicon, other._matcher = lexicon, Matcher(lexicon, self.glossary)
        return other

    def parts(self, batch: Sequence[str]) -> Iterator[Extraction]:
        """One extraction of a batch or, of one very long review, one for each run of its sentences."""
        if len(batch[0]) <= LONGEST_PART:
            yield self.extract(batch)
            return
        sentences = split_sentences(normalise(batch[0])[0])
        for _, part in groupby(sentences, key=lambda sentence: sentence[0] // BATCH_LENGTH):
            yield self.extract(batch, _only(list(part)))

    def extract(self, texts: Sequence[str], split: Splitter = split_sentences) -> Extraction:
        tokens = tokenise(self.segmenter, texts, split)
        embedded = self.vocabulary.embed(tokens)
        tree = self._parser.parse(tokens, embedded)
        roles = self.grammar.roles(tokens)
        matches = self._matcher.find(tokens, roles)
        terms = self._terms.find(tokens, embedded, _predicates(tokens, matches))
        leanings = self.leanings.read(tokens, terms, matches)
        first, end, stop = np.array([match[:3] for match in matches], np.int64).reshape(-1, 3).T
        return Extraction(texts, tokens, embedded, tree, terms, roles, matches, first, end, stop, leanings)


def _only(sentences: list[Span]) -> Splitter:
    return lambda regular: sentences


def _predicates(tokens: Tokens, matches: list[Match]) -> Iterator[int]:
    """Matches that follow a noun without being part of it: コスパ最高, 駅目の前."""
    kinds = tokens.kinds
    for first, end, *_ in matches:
        after_noun = kinds[first - 1] in "NSs" and kinds[end] not in "NSCs"
        if after_noun and (tokens.words[first].is_adjective or kinds[end] != "p" or "p" in kinds[first:end]):
            yield first
