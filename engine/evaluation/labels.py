"""The written examples of `data/examples`, and the labels of `data/labels`, which know their texts only by hash."""

import hashlib
import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from engine.analysis import Span
from engine.datafiles import read_tables
from engine.example import Example

SENSE_COLUMNS = ("hash", "start", "end", "word", "sense")


class LabelledOpinion(NamedTuple):
    start: int
    end: int
    target: Span | None
    polarity: int
    aspect: str


@dataclass
class LabelledReview:
    text: str
    opinions: list[LabelledOpinion]


def text_hash(text: str) -> str:
    return hashlib.sha256(text.encode("utf-8", "surrogatepass")).hexdigest()[:12]


def read_sense_labels(folder: Path, sentences: Iterable[str]) -> list[Example]:
    """Labels whose sentence is not among `sentences` are passed over."""
    texts = {text_hash(text): text for text in sentences}
    rows = read_tables(folder, SENSE_COLUMNS)
    return [
        Example(texts[key], int(start), int(end), word, sense=sense)
        for key, start, end, word, sense in rows
        if key in texts
    ]


def read_written_examples(folder: Path) -> list[Example]:
    return [
        Example(re.sub("[【】]", "", marked), marked.index("【"), marked.index("】") - 1, word, sense=sense)
        for word, sense, marked in read_tables(folder, ("word", "sense", "text"))
    ]


def read_review_labels(folder: Path, reviews: Iterable[str]) -> list[LabelledReview]:
    texts = {text_hash(text): text for text in reviews}
    rows = read_tables(folder, ("hash", "opinions"))
    return [_review(texts[key], opinions) for key, opinions in rows if key in texts]


def read_written_reviews(folder: Path) -> list[LabelledReview]:
    """Sentences written for what the corpus is thin in. These are our own, so they are kept as text."""
    return [_review(text, opinions) for text, opinions in read_tables(folder, ("text", "opinions"))]


def _review(text: str, opinions: str) -> LabelledReview:
    return LabelledReview(text, list(map(_opinion, opinions.split())))


def _opinion(written: str) -> LabelledOpinion:
    """As in `3-5:0-2:-1:room`: span, target or nothing, polarity, aspect."""
    span, target, polarity, aspect = written.split(":")
    return LabelledOpinion(*_span(span), _span(target) if target else None, int(polarity), aspect)


def _span(written: str) -> Span:
    start, end = written.split("-")
    return int(start), int(end)
