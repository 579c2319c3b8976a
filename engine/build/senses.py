"""Fits the default method's linear model."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np
from tqdm import tqdm

from engine.build.corpora import Corpora
from engine.build.labels import sense_examples
from engine.build.output import save_arrays
from engine.disambiguation.chooser import SenseChooser
from engine.disambiguation.nouns import NounChooser
from engine.example import Example
from engine.learning.cases import locate
from engine.learning.regression import Case, fit_model, split_cases
from engine.opinions.extraction import Extractor
from engine.opinions.reader import Reader

PENALTY, BALANCE = 0.15, 0.3


def build_senses(corpora: Corpora, data: Path, seed: int) -> None:
    fit_senses(data, sense_examples(corpora, data))


def fit_senses(data: Path, examples: list[Example]) -> None:
    cases = list(tqdm(_read_cases(data, examples), desc="senses", total=len(examples), mininterval=5))
    save_arrays(data, "senses", fit_model(cases, len(cases[0].vector), PENALTY, BALANCE).to_arrays())


def _read_cases(data: Path, examples: Iterable[Example]) -> Iterator[Case]:
    extractor, reader = Extractor(data), Reader.load(data)
    chooser = SenseChooser(data, NounChooser(extractor.glossary, extractor.vocabulary))
    for batch in locate(extractor, examples):
        evidence = chooser.evidence(batch.found, reader.read(batch.found), np.array(batch.matches))
        entries = [batch.found.entries[match] for match in batch.matches]
        yield from split_cases(evidence, entries, batch.senses, np.zeros_like(evidence.paper))
