"""What a round of learning changes, word by word."""

from collections import Counter
from dataclasses import dataclass

from engine.analysis import Analysis
from engine.arrays import one_thread
from engine.example import Example
from engine.learning.adjustment import FEWEST_ROWS, cross_validated, right_answers
from engine.learning.fit import learn, read_cases, remember
from engine.learning.regression import by_word
from engine.translator import Translator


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
    with one_thread():
        accuracy = _cross_validate(translator, [example for example in before if example in kept], new)
    counts = Counter(example.word for example in new).most_common()
    return [WordReport(word, count, changed[word], *accuracy.get(word, (None, None))) for word, count in counts]


def _said(analysis: Analysis, example: Example) -> tuple[str, int] | None:
    opinion = analysis.opinion_at(example.start, example.end)
    return (opinion.translation, opinion.polarity) if opinion else None


def _cross_validate(translator: Translator, old: list[Example], new: list[Example]) -> dict[str, tuple[float, float]]:
    """Each new example is answered by a model fitted without it, and by one fitted without any new example."""
    lessons = remember(translator, old + new)
    old_cases = by_word(read_cases(translator, lessons, lessons.examples[: len(old)]))
    new_cases = by_word(read_cases(translator, lessons, lessons.examples[len(old) :]))
    earlier = {entry.word: cases for entry, cases in old_cases.items()}
    accuracy = {}
    for entry, cases in new_cases.items():
        if len(cases) >= FEWEST_ROWS:
            own = earlier.get(entry.word, [])
            accuracy[entry.word] = right_answers(own, cases) / len(cases), cross_validated(own, cases) / len(cases)
    return accuracy
