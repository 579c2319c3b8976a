"""The pipeline, from reviews to translated opinions."""

import copy
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import Self

import numpy as np

from engine.analysis import MAX_REVIEW_LENGTH, METHODS, Analysis, Explanation, Method, RelatedWord
from engine.arrays import Floats, Ints, softmax
from engine.corrections import correct
from engine.datafiles import DATA, data_version, load_arrays
from engine.disambiguation.chooser import SenseChooser, default_scores
from engine.disambiguation.linear import Evidence, LinearModel
from engine.disambiguation.nouns import NounChooser
from engine.errors import InputError, TextTooLongError
from engine.learning.lessons import Lessons, extend_lexicon
from engine.lexicon import Lexicon
from engine.opinions.assembly import Assembler, decide, without_opinions
from engine.opinions.extraction import Extraction, Extractor, batches
from engine.opinions.reader import Reader, Reading

UNTRAINED_HANDICAP = 3.0
"""How far below the best shipped sense a typed one starts. Its examples must raise it."""


class Translator:
    """Finds and translates the opinions in Japanese reviews. One instance serves any number of threads."""

    def __init__(self, method: Method = "default", lessons: Lessons | None = None, data: Path = DATA) -> None:
        if method not in METHODS:
            raise InputError(f"unknown method {method!r}: choose from {', '.join(METHODS)}")
        self.method, self.data = method, data
        self.extractor = self._shipped_extractor = Extractor(data)
        self.reader = Reader.load(data)
        self._nouns = NounChooser(self.extractor.glossary, self.extractor.vocabulary)
        self.chooser = SenseChooser(data, self._nouns)
        self.model = LinearModel.from_arrays(load_arrays(data, "senses"))
        self._take(lessons)

    @property
    def lexicon(self) -> Lexicon:
        return self.extractor.lexicon

    @cached_property
    def data_version(self) -> str:
        return data_version(self.data)

    def translate(self, text: str) -> Analysis:
        return self._analyse([text])[0]

    def translate_many(self, texts: Iterable[str]) -> Iterator[Analysis]:
        """Several times faster a review than `translate`. Takes its input a batch at a time."""
        for batch in batches(texts):
            yield from self._analyse(batch)

    def explain(self, text: str) -> list[Explanation]:
        """The related words and the paper's scores for each opinion of `translate(text)`."""
        opinions = self.translate(text).opinions
        found = self.extractor.extract([text])
        view = self.chooser.paper_view(found, np.arange(len(found.matches)), self.method)
        related: list[list[RelatedWord]] = [[] for _ in found.matches]
        pairs, weights = view.related, view.related.weights(self.method)
        for at in np.argsort(-weights, kind="stable"):
            word, numbers = found.terms.items[pairs.term[at]].written, (pairs.distance[at], pairs.foa[at], weights[at])
            related[pairs.owner[at]].append(
                RelatedWord(word, list(view.translations[at]), *(n.item() for n in numbers))
            )
        explanations = []
        for opinion in opinions:
            match = found.match_at(0, opinion.start, opinion.end)
            if match is None:  # a taught span that the lexicon cannot match
                explanations.append(Explanation(opinion, [], {}))
                continue
            senses = [sense.id for sense in found.entries[match].senses]
            scores = dict(zip(senses, view.scores[match].tolist(), strict=False))
            explanations.append(Explanation(opinion, related[match], scores))
        return explanations

    def taught(self, lessons: Lessons | None) -> Self:
        """A cheap copy that answers by these lessons, in place of any that this one has."""
        other = copy.copy(self)
        other._take(lessons)
        return other

    def using(self, method: Method) -> Self:
        """A cheap copy that chooses senses by another method."""
        other = copy.copy(self)
        other.method = method
        return other.taught(self.lessons)

    def _take(self, lessons: Lessons | None) -> None:
        """The paper's methods use no labels, so they learn nothing."""
        self.lessons = lessons if self.method == "default" else None
        self.extractor = self._shipped_extractor
        if self.lessons:
            self.extractor = self.extractor.with_lexicon(extend_lexicon(self.lexicon, self.lessons.examples))

    def _analyse(self, texts: Sequence[str]) -> list[Analysis]:
        if (longest := max(map(len, texts))) > MAX_REVIEW_LENGTH:
            raise TextTooLongError(f"a review has {longest:,} characters; the limit is {MAX_REVIEW_LENGTH:,}")
        found = self.extractor.extract(texts)
        if not found.matches:
            return without_opinions(found)
        reading = self.reader.read(found)
        sense_shares = self._sense_shares(found, reading)
        decisions = decide(found, reading, sense_shares, *self.reader.judge(reading, sense_shares))
        analyses = Assembler(found, decisions, self._nouns).analyses()
        if self.lessons:
            return [correct(analysis, self.lessons.about(analysis), self.lexicon) for analysis in analyses]
        return analyses

    def _sense_shares(self, found: Extraction, reading: Reading) -> Floats:
        shares, matches = found.has_sense.astype(np.float32), found.ambiguous
        if self.method == "default":
            shares[matches] = softmax(self.sense_scores(found, reading, matches)[0])
        else:
            shares[matches] = self.chooser.paper_view(found, matches, self.method).shares
        return shares

    def sense_scores(self, found: Extraction, reading: Reading, matches: Ints) -> tuple[Floats, Evidence]:
        """The default method's scores for the senses of these matches, and what they rest on."""
        evidence = self.chooser.evidence(found, reading, matches)
        scores = default_scores(found, reading, matches, evidence, self.model)
        if self.lessons:
            entries = [found.entries[match] for match in matches.tolist()]
            typed = found.by_sense([sense.typed for entry in found.entries for sense in entry.senses])[matches] > 0
            best = np.where(typed, -UNTRAINED_HANDICAP, scores).max(axis=1, keepdims=True)
            scores = np.where(typed, best - UNTRAINED_HANDICAP, scores)
            scores += self.lessons.adjustment.scores(entries, evidence)
        return scores, evidence
