"""How often each method chooses the sense that a gold file gives (the paper's section 4)."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import astuple, dataclass
from importlib.metadata import version
from typing import NamedTuple

import numpy as np

from engine.analysis import METHODS, Analysis, Span
from engine.datafiles import read_tables
from engine.disambiguation.equations import LAMBDA
from engine.errors import InputError
from engine.evaluation.labels import SENSE_COLUMNS, read_written_examples, text_hash
from engine.evaluation.significance import RESAMPLES, SAMPLE_SHARE, SAMPLES
from engine.evaluation.tables import SEED, Tables, tabulate
from engine.example import Example
from engine.translator import Translator

COMMONEST = "commonest"
CALIBRATION_BINS = 10


class Answer(NamedTuple):
    """What a method made of a row. Whole opinions would take several times the memory."""

    predicted: str | None
    confidence: float
    sentence: Span


@dataclass
class Mistake:
    text: str
    start: int
    end: int
    word: str
    expected: str
    predicted: str | None
    """Both are sense ids, or translations where the row has no id. None if no opinion was found there."""


@dataclass
class Evaluation(Tables):
    calibration_error: float | None
    errors: list[Mistake]
    """Both are the default method's."""
    passed_over: int
    """Rows that are about something other than the choice of translation."""
    rows_in_shipped_training: int
    rows_in_lessons: int
    """The default method has seen these rows' sentences, so its accuracy on them says nothing about new ones."""
    signature: str


def evaluate(translator: Translator, gold: Sequence[Example]) -> Evaluation:
    """`translator` has the default method, with any lessons."""
    examples = [example for example in gold if example.kind in ("sense", "typed")]
    if not examples:
        raise InputError("nothing to evaluate: the file has no approved row of kind sense or typed")
    texts = [example.text for example in examples]
    answers = {
        method: list(map(_answer, examples, translator.using(method).translate_many(texts))) for method in METHODS
    }
    right = {COMMONEST: _is_commonest(examples)}
    right |= {method: list(map(_is_right, examples, given)) for method, given in answers.items()}
    marked = list(zip(examples, answers["default"], right["default"], strict=True))
    lessons = translator.lessons.examples if translator.lessons else []
    return Evaluation(
        **vars(tabulate(examples, right)),
        calibration_error=calibration_error(
            [(answer.confidence, hit) for _, answer, hit in marked if answer.predicted]
        ),
        errors=[_mistake(example, answer) for example, answer, hit in marked if not hit],
        passed_over=len(gold) - len(examples),
        rows_in_shipped_training=_count_seen(examples, answers["default"], _shipped_hashes(translator)),
        rows_in_lessons=_count_seen(examples, answers["default"], {text_hash(lesson.text) for lesson in lessons}),
        signature=_signature(translator, examples, lessons),
    )


def calibration_error(answers: Sequence[tuple[float, bool]]) -> float | None:
    """The expected gap between confidence and accuracy, over bins of equal width. None with no answers."""
    if not answers:
        return None
    confidence, right = np.array(answers).T
    bins = np.minimum(confidence * CALIBRATION_BINS, CALIBRATION_BINS - 1).astype(np.int64)
    return float(np.abs(np.bincount(bins, confidence - right)).sum() / len(answers))


def _answer(example: Example, analysis: Analysis) -> Answer:
    """From the opinion that overlaps the example's span."""
    opinion = analysis.opinion_at(example.start, example.end)
    if opinion is None:
        return Answer(None, 0.0, (0, len(example.text)))
    return Answer(opinion.sense if example.sense else opinion.translation, opinion.confidence, opinion.sentence)


def _expected(example: Example) -> str:
    return example.sense or example.chosen or ""


def _is_right(example: Example, answer: Answer) -> bool:
    return answer.predicted == _expected(example)


def _mistake(example: Example, answer: Answer) -> Mistake:
    return Mistake(example.text, example.start, example.end, example.word, _expected(example), answer.predicted)


def _is_commonest(examples: list[Example]) -> list[bool]:
    """Equation 10: the baseline always answers with the sense that the word most often has in this file."""
    counts = Counter((example.word, _expected(example)) for example in examples)
    commonest = dict(answer for answer, _ in reversed(counts.most_common()))
    return [commonest[example.word] == _expected(example) for example in examples]


def _shipped_hashes(translator: Translator) -> set[str]:
    labels = read_tables(translator.data / "labels" / "senses", SENSE_COLUMNS)
    written = read_written_examples(translator.data / "examples")
    return {key for key, *_ in labels} | {text_hash(example.text) for example in written}


def _count_seen(examples: list[Example], answers: list[Answer], trained_on: set[str]) -> int:
    """A row may hold a whole review, of which training saw only the sentence with the word."""
    return sum(
        text_hash(example.text) in trained_on or text_hash(example.text[slice(*answer.sentence)]) in trained_on
        for example, answer in zip(examples, answers, strict=True)
    )


def _signature(translator: Translator, examples: list[Example], lessons: list[Example]) -> str:
    """All that the figures depend on: two reports can be compared if theirs agree."""
    parts = {
        "version": version("kuchikomi"),
        "data": translator.data_version,
        "lessons": _fingerprint(lessons) if lessons else "none",
        "gold": _fingerprint(examples),
        "lambda": LAMBDA,
        "samples": f"{SAMPLES}x{SAMPLE_SHARE}",
        "bootstrap": RESAMPLES,
        "seed": SEED,
    }
    return "|".join(f"{name}:{value}" for name, value in parts.items())


def _fingerprint(examples: list[Example]) -> str:
    return text_hash(ascii([astuple(example) for example in examples]))
