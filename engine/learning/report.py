"""What a round of learning changes, word by word."""

from collections import Counter
from dataclasses import dataclass

from engine.analysis import Analysis
from engine.arrays import one_thread
from engine.example import Example, by_text
from engine.learning.adjustment import FEWEST_ROWS, cross_validated, right_answers
from engine.learning.fit import by_entry, learn, read_cases, remember
from engine.translator import Translator


@dataclass
class WordReport:
    word: str
    examples: int
    """How many of its examples are new in this round."""
    changed: int
    """How many of those were answered otherwise before."""
    dropped: int
    """How many of its earlier examples are unlearned in this round."""
    accuracy_before: float | None
    accuracy_after: float | None
    """On the new examples about its senses: as things stood, and cross-validated. None with too few of them."""


def report(translator: Translator, before: list[Example], after: list[Example]) -> list[WordReport]:
    """The words whose examples differ between `before` and `after`, those with the most new ones first."""
    known, kept = set(before), set(after)
    new = [example for example in dict.fromkeys(after) if example not in known]
    old = [example for example in before if example in kept]
    lessons = remember(translator, old + new)
    student = translator.using("default").taught(lessons)
    changed = _changed(student.taught(learn(translator, before)), student, new)
    with one_thread():
        accuracy = _cross_validate(student, lessons.examples[: len(old)], lessons.examples[len(old) :])
    added = Counter(example.word for example in new)
    dropped = Counter(example.word for example in before if example not in kept)
    return [
        WordReport(word, added[word], changed[word], dropped[word], *accuracy.get(word, (None, None)))
        for word in dict(added.most_common()) | dropped
    ]


def _changed(earlier: Translator, later: Translator, examples: list[Example]) -> Counter[str]:
    grouped = by_text(examples)
    answers = zip(grouped.values(), earlier.translate_many(grouped), later.translate_many(grouped), strict=True)
    return Counter(one.word for own, old, now in answers for one in own if _said(old, one) != _said(now, one))


def _said(analysis: Analysis, example: Example) -> tuple[str, int] | None:
    opinion = analysis.opinion_at(example.start, example.end)
    return (opinion.translation, opinion.polarity) if opinion else None


def _cross_validate(student: Translator, old: list[Example], new: list[Example]) -> dict[str, tuple[float, float]]:
    """Each new example is answered by a model fitted without it, and by one fitted without any new example."""
    earlier = by_entry(student, old)
    accuracy = {}
    for entry, examples in by_entry(student, new).items():
        if len(examples) >= FEWEST_ROWS:
            own, cases = read_cases(student, earlier.get(entry, [])), read_cases(student, examples)
            accuracy[entry.word] = right_answers(own, cases) / len(cases), cross_validated(own, cases) / len(cases)
    return accuracy
