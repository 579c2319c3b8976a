"""Trains the reader on labelled reviews (targets, polarity, aspects) and on sense examples, together."""

import random
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import torch
from torch.nn.functional import cross_entropy

from engine.analysis import ASPECTS
from engine.arrays import Ints
from engine.build.corpora import Corpora
from engine.build.labels import sense_examples
from engine.build.output import save_arrays
from engine.build.plain_sentences import plain_sentences
from engine.build.pretraining import pretrain
from engine.build.training import Trainee
from engine.datafiles import pack_names
from engine.evaluation.labels import LabelledReview, read_review_labels, read_written_reviews
from engine.example import Example
from engine.learning.cases import Located, locate
from engine.network import Tensor
from engine.opinions.extraction import Extraction, Extractor, batches
from engine.opinions.reader import VERDICTS, Reader, Reading

EPOCHS = 9
WRITTEN_REPEATS = 3
"""Written sentences are short and few, but hold the constructions that the corpus is thin in."""
EXAMPLES_PER_SENSE = 200
UNKNOWN_SHARE = 0.08
UNLABELLED = -100


@dataclass
class ReviewBatch:
    found: Extraction
    verdicts: Ints
    aspects: Ints
    targets: Ints
    """A row a match: the target's offsets, or 0 and 0 for none."""


def build_reader(corpora: Corpora, data: Path, seed: int) -> None:
    extractor = Extractor(data)
    reviews = read_review_labels(data / "labels" / "reviews", corpora.reviews + corpora.sentences)
    reviews += list(plain_sentences(reviews, extractor.segmenter, extractor.lexicon, seed))
    reviews += WRITTEN_REPEATS * read_written_reviews(data / "examples" / "reviews")
    examples = sense_examples(corpora, data)
    random.Random(seed).shuffle(reviews)
    random.Random(seed).shuffle(examples)
    examples = list(_first_of_each_sense(examples))
    lessons: list[ReviewBatch | Located] = [
        *_review_batches(extractor, reviews),
        *locate(extractor, examples),
    ]
    names = ["", *(name for entry in extractor.lexicon if len(entry.senses) > 1 for name in entry.sense_names)]
    trainee = Trainee(dropout=0.2, seed=seed, start=pretrain(corpora, data, seed))
    hider = np.random.default_rng(seed)
    reader = Reader(trainee, {name: row for row, name in enumerate(names)})

    def loss(batch: ReviewBatch | Located) -> Tensor:
        embedded = batch.found.embedded
        shown = hider.random(len(embedded.rows)) > UNKNOWN_SHARE
        reading = reader.read(replace(batch.found, embedded=replace(embedded, rows=embedded.rows * shown)))
        if isinstance(batch, Located):
            return cross_entropy(reading.sense_scores[batch.matches], torch.tensor(batch.senses))
        verdicts, aspects = reader.judge(reading, reading.sense_scores.detach().softmax(-1))
        return (
            2 * cross_entropy(verdicts, torch.from_numpy(batch.verdicts))
            + cross_entropy(aspects, torch.from_numpy(batch.aspects))
            + _target_loss(batch, reading)
        )

    weights = trainee.fit(loss, lessons, epochs=EPOCHS, rate=4e-3, name="reader")
    save_arrays(data, "reader", weights | {"senses": pack_names(names)})


def _first_of_each_sense(examples: list[Example]) -> Iterator[Example]:
    """The linear model makes better use of a sense's thousandth example, and in far less time."""
    seen = Counter[tuple[str, str | None]]()
    for example in examples:
        seen[example.word, example.sense] += 1
        if seen[example.word, example.sense] <= EXAMPLES_PER_SENSE:
            yield example


def _review_batches(extractor: Extractor, reviews: list[LabelledReview]) -> Iterator[ReviewBatch]:
    labelled = iter(reviews)
    for texts in batches(review.text for review in reviews):
        found = extractor.extract(texts)
        count = len(found.matches)
        batch = ReviewBatch(
            found, np.zeros(count, np.int64), np.full(count, UNLABELLED), np.zeros((count, 2), np.int64)
        )
        for review in range(len(texts)):
            for opinion in next(labelled).opinions:
                if (match := found.match_at(review, opinion.start, opinion.end)) is not None:
                    batch.verdicts[match] = VERDICTS.index(opinion.polarity)
                    batch.aspects[match] = ASPECTS.index(opinion.aspect)
                    batch.targets[match] = opinion.target or (0, 0)
        yield batch


def _target_loss(batch: ReviewBatch, reading: Reading) -> Tensor:
    """The right slot is the noun that holds the target's last character, or slot 0 for no target."""
    tokens, terms, end = batch.found.tokens, batch.found.terms, batch.targets[:, 1:]
    starts, ends = tokens.start[terms.first[reading.nouns]], tokens.end[terms.end[reading.nouns] - 1]
    right = (reading.nouns >= 0) & (starts < end) & (end <= ends)
    right[:, 0] = end[:, 0] == 0
    slots = np.where(right.any(axis=1) & (batch.aspects != UNLABELLED), right.argmax(axis=1), UNLABELLED)
    return cross_entropy(reading.target_scores, torch.from_numpy(slots))
