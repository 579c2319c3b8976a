"""Association_T (sections 3.3 and 3.6.1): PMI between each sense and each Chinese word of the glossary."""

import re
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import opencc
from scipy import sparse
from tqdm import tqdm

from engine.arrays import Floats
from engine.build.corpora import Corpora
from engine.build.output import save_arrays
from engine.datafiles import pack_names
from engine.disambiguation import equations
from engine.glossary import Glossary
from engine.japanese.forms import Forms
from engine.japanese.words import Segmenter
from engine.lexicon import read_entries

RANK = 32
SMOOTHING = 1.0
LONGEST_WORD = 5


def build_association(corpora: Corpora, data: Path, seed: int) -> None:
    senses = {
        name: [sense.translation, *sense.synonyms.split()]
        for entry in read_entries(data)
        if len(entry.senses) > 1
        for name, sense in zip(entry.sense_names, entry.senses, strict=True)
    }
    glossary = Glossary(data, Forms(Segmenter(), data))
    meanings = (meaning for listed in glossary.words.values() for meaning in listed)
    words = sorted({word for meaning in meanings for word in meaning.translations.split()})
    segments = list(_segments(corpora))
    has_sense, has_word = _occurrences(segments, list(senses.values())), _occurrences(segments, [[w] for w in words])
    together = (has_sense.T @ has_word).toarray()
    by_chance = np.outer(has_sense.sum(axis=0), has_word.sum(axis=0)) / len(segments)
    sense_vectors, word_vectors = _factor(equations.pmi(together + SMOOTHING, by_chance + SMOOTHING))
    names = {"senses": pack_names(["", *senses]), "words": pack_names(["", *words])}
    save_arrays(data, "association", names | {"sense_vectors": sense_vectors, "word_vectors": word_vectors})


def _segments(corpora: Corpora) -> Iterator[str]:
    """The Chinese corpora in Taiwan's characters and wording, cut at punctuation."""
    to_taiwan = opencc.OpenCC("s2twp")
    for review in tqdm(corpora.lines("corpora/zh-*.txt.gz"), desc="association", unit=" reviews", mininterval=5):
        yield from re.findall(r"\w+", to_taiwan.convert(review))


def _occurrences(segments: list[str], groups: list[list[str]]) -> sparse.csr_array:
    """Segments by groups: 1 where the segment has any word of the group."""
    columns: dict[str, list[int]] = {}
    for column, group in enumerate(groups):
        for word in group:
            columns.setdefault(word, []).append(column)
    cells = [
        (row, column)
        for row, segment in enumerate(segments)
        for column in {
            column
            for start in range(len(segment))
            for length in range(1, LONGEST_WORD + 1)
            for column in columns.get(segment[start : start + length], ())
        }
    ]
    return sparse.csr_array((np.ones(len(cells)), np.array(cells).T), shape=(len(segments), len(groups)))


def _factor(pmi: Floats) -> tuple[Floats, Floats]:
    """Two thin matrices whose product is near `pmi`, each under a row of zeros for unknown names."""
    left, strengths, right = np.linalg.svd(pmi, full_matrices=False)
    scale, padding = np.sqrt(strengths[:RANK]), ((1, 0), (0, 0))
    return np.pad(left[:, :RANK] * scale, padding), np.pad(right[:RANK].T * scale, padding)
