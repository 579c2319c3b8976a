"""How often each method chooses the sense that a gold file gives (the paper's section 4)."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import astuple, dataclass
from importlib.metadata import version

import numpy as np

from engine.analysis import METHODS, Opinion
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
    answers = {method: _answers(translator.using(method), examples) for method in METHODS}
    right = {COMMONEST: _is_commonest(examples)}
    right |= {method: list(map(_is_right, examples, opinions)) for method, opinions in answers.items()}
    marked = list(zip(examples, answers["default"], right["default"], strict=True))
    hashes = list(map(_hashes, examples, answers["default"]))
    lessons = translator.lessons.examples if translator.lessons else []
    return Evaluation(
        **vars(tabulate(examples, right)),
        calibration_error=calibration_error([(opinion.confidence, hit) for _, opinion, hit in marked if opinion]),
        errors=[_mistake(example, opinion) for example, opinion, hit in marked if not hit],
        passed_over=len(gold) - len(examples),
        rows_in_shipped_training=_count_seen(hashes, _shipped_hashes(translator)),
        rows_in_lessons=_count_seen(hashes, {text_hash(lesson.text) for lesson in lessons}),
        signature=_signature(translator, examples, lessons),
    )


def calibration_error(answers: Sequence[tuple[float, bool]]) -> float | None:
    """The expected gap between confidence and accuracy, over bins of equal width. None with no answers."""
    if not answers:
        return None
    confidence, right = np.array(answers).T
    bins = np.minimum(confidence * CALIBRATION_BINS, CALIBRATION_BINS - 1).astype(np.int64)
    return float(np.abs(np.bincount(bins, confidence - right)).sum() / len(answers))


def _answers(translator: Translator, examples: list[Example]) -> list[Opinion | None]:
    """The opinion that overlaps each example's span."""
    analyses = translator.translate_many(example.text for example in examples)
    return [
        analysis.opinion_at(example.start, example.end) for example, analysis in zip(examples, analyses, strict=True)
    ]


def _expected(example: Example) -> str:
    return example.sense or example.chosen or ""


def _predicted(example: Example, opinion: Opinion | None) -> str | None:
    if opinion is None:
        return None
    return opinion.sense if example.sense else opinion.translation


def _is_right(example: Example, opinion: Opinion | None) -> bool:
    return _predicted(example, opinion) == _expected(example)


def _mistake(example: Example, opinion: Opinion | None) -> Mistake:
    place = example.text, example.start, example.end, example.word
    return Mistake(*place, _expected(example), _predicted(example, opinion))


def _is_commonest(examples: list[Example]) -> list[bool]:
    """Equation 10: the baseline always answers with the sense that the word most often has in this file."""
    counts = Counter((example.word, _expected(example)) for example in examples)
    commonest = dict(answer for answer, _ in reversed(counts.most_common()))
    return [commonest[example.word] == _expected(example) for example in examples]


def _shipped_hashes(translator: Translator) -> set[str]:
    labels = read_tables(translator.data / "labels" / "senses", SENSE_COLUMNS)
    written = read_written_examples(translator.data / "examples")
    return {key for key, *_ in labels} | {text_hash(example.text) for example in written}


def _hashes(example: Example, opinion: Opinion | None) -> set[str]:
    """A row may hold a whole review, of which training saw only the sentence with the word."""
    sentence = example.text[slice(*opinion.sentence)] if opinion else example.text
    return {text_hash(example.text), text_hash(sentence)}


def _count_seen(rows: list[set[str]], trained_on: set[str]) -> int:
    return sum(not hashes.isdisjoint(trained_on) for hashes in rows)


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
