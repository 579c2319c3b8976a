"""The pipeline, from reviews to translated opinions."""

import copy
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import Self

import numpy as np

from engine.analysis import MAX_REVIEW_LENGTH, METHODS, Analysis, Explanation, Method
from engine.arrays import Floats, Ints, one_thread, softmax
from engine.corrections import correct
from engine.datafiles import DATA, data_version, load_arrays
from engine.disambiguation.chooser import SenseChooser, default_scores
from engine.disambiguation.linear import Evidence, LinearModel
from engine.disambiguation.nouns import NounChooser
from engine.disambiguation.reasons import Reasons, reasons_by_end
from engine.errors import InputError, TextTooLongError
from engine.japanese.text import is_chinese
from engine.learning.lessons import Lessons, extend_lexicon
from engine.lexicon import Lexicon
from engine.opinions.assembly import Assembler, add_sentences
from engine.opinions.decisions import Decisions, decide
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
        reasons: dict[int, Reasons] = {}
        for found in self.extractor.parts([text]):
            reasons |= reasons_by_end(found, self.chooser.paper_view(found, np.arange(len(found.matches)), self.method))
        # A span that was taught, but that the lexicon cannot match, has no reasons.
        return [Explanation(opinion, *reasons.get(opinion.end, ([], {}))) for opinion in opinions]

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
        analyses = [Analysis(text, [], []) for text in texts]
        with one_thread():
            for found in self.extractor.parts(texts):
                add_sentences(analyses, found.tokens)
                if found.matches:
                    assembler = Assembler(found, self._decide(found), self._nouns, self.extractor.leanings.nouns)
                    assembler.add_opinions(analyses)
        for analysis in analyses:
            if analysis.opinions and is_chinese(analysis.text):
                analysis.opinions.clear()
        if self.lessons:
            return [correct(analysis, self.lessons.about(analysis), self.lexicon) for analysis in analyses]
        return analyses

    def _decide(self, found: Extraction) -> Decisions:
        reading = self.reader.read(found)
        sense_shares = self._sense_shares(found, reading)
        return decide(found, reading, sense_shares, *self.reader.judge(reading, sense_shares))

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
