"""What a round of learning changes, word by word."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from engine.analysis import Analysis
from engine.disambiguation.linear import LinearModel
from engine.example import Example
from engine.learning.fit import adjust, learn, read_cases, remember
from engine.learning.regression import Case, join_cases
from engine.translator import Translator

FOLDS = 5
FEWEST_ROWS = 10


@dataclass
class WordReport:
    word: str
    examples: int
    """How many of its examples are new in this round."""
    changed: int
    """How many of those were answered otherwise before."""
    accuracy_before: float | None
    accuracy_after: float | None
    """On the new examples about its senses: as things stood, and cross-validated. None with too few of them."""


def report(translator: Translator, before: list[Example], after: list[Example]) -> list[WordReport]:
    """The words that have examples in `after` which `before` lacks, those with the most first."""
    known, kept = set(before), set(after)
    new = [example for example in dict.fromkeys(after) if example not in known]
    earlier = translator.using("default").taught(learn(translator, before))
    later = earlier.taught(remember(translator, after))
    texts = [example.text for example in new]
    answers = zip(new, earlier.translate_many(texts), later.translate_many(texts), strict=True)
    changed = Counter(example.word for example, old, now in answers if _said(old, example) != _said(now, example))
    accuracy = _cross_validate(translator, [example for example in before if example in kept], new)
    counts = Counter(example.word for example in new).most_common()
    return [WordReport(word, count, changed[word], *accuracy.get(word, (None, None))) for word, count in counts]


def _said(analysis: Analysis, example: Example) -> tuple[str, int] | None:
    opinion = analysis.opinion_at(example.start, example.end)
    return (opinion.translation, opinion.polarity) if opinion else None


def _cross_validate(translator: Translator, old: list[Example], new: list[Example]) -> dict[str, tuple[float, float]]:
    """Each new example is answered by a model fitted without it, and by one fitted without any new example."""
    lessons = remember(translator, old + new)
    old_cases = list(read_cases(translator, lessons, lessons.examples[: len(old)]))
    by_word: dict[str, list[Case]] = {}
    for case in read_cases(translator, lessons, lessons.examples[len(old) :]):
        by_word.setdefault(case.entry.word, []).append(case)
    accuracy = {}
    for word, cases in by_word.items():
        if len(cases) < FEWEST_ROWS:
            continue
        own = [case for case in old_cases if case.entry.word == word]
        held_out = 0
        for fold in range(FOLDS):
            others = [case for at, case in enumerate(cases) if at % FOLDS != fold]
            held_out += _right(adjust(translator, own + others), cases[fold::FOLDS])
        accuracy[word] = _right(adjust(translator, own), cases) / len(cases), held_out / len(cases)
    return accuracy


def _right(adjustment: LinearModel, cases: list[Case]) -> int:
    scores = adjustment.scores([case.entry for case in cases], join_cases(cases))
    best = (scores + np.stack([case.head_start for case in cases])).argmax(axis=1)
    return int((best == [case.sense for case in cases]).sum())
