"""Speed of word alignment, and accuracy of sentence alignment: python -m benchmarks.projection.aligners DATA"""

import argparse
import os
import random
import time
import tracemalloc
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import numpy as np

from benchmarks.projection.experiment import CORPORA, Experiment, eflomal_links
from engine.projection.corpus import Side
from engine.projection.projector import Pair
from engine.projection.sentence_alignment import align_sentences
from engine.projection.word_alignment import Links, align

COPIES = 10
SENTENCES_PER_DOCUMENT = 8


def time_aligner(name: str, aligner: Callable[[Side, Side], Links], source: Side, target: Side) -> None:
    wall, processor = time.perf_counter(), sum(os.times()[:4])
    aligner(source, target)
    print(f"{name:28}{time.perf_counter() - wall:6.1f} s{sum(os.times()[:4]) - processor:6.1f} s of CPU")


def measure_memory(name: str, source: Side, target: Side) -> None:
    tracemalloc.start()
    align(source, target)
    print(f"{name:28}{tracemalloc.get_traced_memory()[1] / 1e6:6.0f} MB at most")
    tracemalloc.stop()


def enlarged(side: Side) -> Side:
    """Each copy has words of its own, which is the worst case: real text repeats itself."""
    words = np.concatenate([side.words + copy * len(side.keys) for copy in range(COPIES)])
    bounds = np.concatenate([[0], np.cumsum(np.tile(side.lengths, COPIES))])
    return replace(side, words=words, bounds=bounds, keys=side.keys * COPIES)


def measure_sentence_alignment(experiment: Experiment, drop: float) -> None:
    """Joins pairs of single sentences into documents, and drops each sentence from either side with this chance."""
    source, target = experiment.lexicon.language, experiment.target
    whole = [
        pair._replace(source=ours[0], target=theirs[0], subset="")
        for pair in experiment.pairs
        if len(ours := source.sentences(pair.source)) == len(theirs := target.sentences(pair.target)) == 1
    ]
    chance = random.Random(0)
    documents, expected = [], Counter[Pair]()
    for start in range(0, len(whole), SENTENCES_PER_DOCUMENT):
        kept = [
            Pair(*(text if chance.random() >= drop else "" for text in pair[:2]))
            for pair in whole[start : start + SENTENCES_PER_DOCUMENT]
        ]
        expected.update(pair for pair in kept if pair.source and pair.target)
        documents.append(Pair("\n".join(pair.source for pair in kept), "\n".join(pair.target for pair in kept)))
    started = time.perf_counter()
    found = Counter(align_sentences(documents, source, target))
    right = (found & expected).total()
    figures = f"precision {right / found.total():.3f}, recall {right / expected.total():.3f}"
    print(f"{len(documents):,} documents, {drop:.0%} dropped: {figures}, {time.perf_counter() - started:.1f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of corpora and lexicons")
    data = parser.parse_args().data
    for languages in CORPORA:
        experiment = Experiment.load(data, *languages)
        projector = experiment.projector()
        print(f"\n{' to '.join(languages)}, {len(experiment.pairs):,} pairs")
        sides = projector.source, projector.target
        time_aligner("eflomal", eflomal_links, *sides)
        for name, (source, target) in {"ours": sides, f"ours, {COPIES} times the pairs": map(enlarged, sides)}.items():
            time_aligner(name, align, source, target)
            measure_memory(name, source, target)
        for drop in (0, 0.05):
            measure_sentence_alignment(experiment, drop)


if __name__ == "__main__":
    main()
