"""Learning from examples: remembering each, and adjusting the linear model around its shipped weights."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from engine.arrays import one_thread
from engine.example import Example
from engine.japanese.tokens import tokenise
from engine.japanese.words import NEGATION
from engine.learning.adjustment import adjust
from engine.learning.cases import locate
from engine.learning.lessons import Lessons
from engine.learning.regression import Case, split_cases
from engine.lexicon import Entry
from engine.opinions.frames import NEGATED, read_frame
from engine.translator import Translator


def learn(translator: Translator, examples: Iterable[Example]) -> Lessons:
    """Lessons from the shipped data and these examples alone: the same examples always give the same lessons."""
    lessons = remember(translator, examples)
    with one_thread():
        student = translator.using("default").taught(lessons)
        words = (read_cases(student, own) for own in by_entry(student, lessons.examples).values())
        return replace(lessons, adjustment=adjust(words, translator.model.width))


def remember(translator: Translator, examples: Iterable[Example]) -> Lessons:
    """Lessons that answer the examples as taught, but do not yet carry them over to other sentences."""
    shipped = translator.using("default").taught(None)
    prepared = [_with_negation(shipped, _in_its_sentence(shipped, example)) for example in examples]
    return Lessons(translator.data_version, prepared, adjust([], translator.model.width))


def by_entry(student: Translator, examples: list[Example]) -> dict[Entry, list[Example]]:
    """The examples about each word's senses. A case takes 2 kB, so cases are read one word at a time."""
    grouped: dict[Entry, list[Example]] = {}
    for batch in locate(student.extractor, (example for example in examples if example.kind in ("sense", "typed"))):
        for match, example in zip(batch.matches, batch.examples, strict=True):
            grouped.setdefault(batch.found.entries[match], []).append(example)
    return grouped


def read_cases(student: Translator, examples: list[Example]) -> list[Case]:
    cases: list[Case] = []
    for batch in locate(student.extractor, examples):
        scores, evidence = student.sense_scores(batch.found, student.reader.read(batch.found), np.array(batch.matches))
        cases += split_cases(evidence, [batch.found.entries[match] for match in batch.matches], batch.senses, scores)
    return cases


def _in_its_sentence(translator: Translator, example: Example) -> Example:
    """A gold row may hold several sentences, and may name a sense without its translation."""
    spans = tokenise(translator.extractor.segmenter, [example.text]).sentence_spans
    start, end = next((span for span in spans if span[0] <= example.start < span[1]), (0, len(example.text)))
    entry = translator.lexicon.entries.get(example.word)
    sense = entry and entry.find(example.sense)
    return replace(
        example,
        text=example.text[start:end],
        start=example.start - start,
        end=min(example.end, end) - start,
        chosen=sense.translation if sense and example.kind == "sense" else example.chosen,
    )


def _with_negation(translator: Translator, example: Example) -> Example:
    """芯 reported as a complaint in 芯がない is learned as 芯ない: else 芯がある would be the complaint."""
    if example.kind != "missed" or example.word in translator.lexicon.entries:
        return example
    tokens = tokenise(translator.extractor.segmenter, [example.text])
    first, end = tokens.word_at(0, example.start), tokens.word_at(0, example.end - 1) + 1
    if end >= len(tokens):  # the span is in no sentence
        return example
    frame, _ = read_frame(translator.extractor.grammar.roles(tokens), first, end)
    return replace(example, word=example.word + NEGATION) if frame in NEGATED else example
