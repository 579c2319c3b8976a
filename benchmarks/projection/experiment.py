"""What the projection benchmarks share: the data, and eflomal as the aligner to beat."""

from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Self

import numpy as np

from engine.projection.corpus import Side
from engine.projection.languages import LANGUAGES, Language
from engine.projection.opinion_words import OpinionWords
from engine.projection.projector import Pair, Projector
from engine.projection.tables import read_opinion_words, read_pairs
from engine.projection.word_alignment import Links

CORPORA = {("en", "ru"): "parallel-en-ru.tsv.gz", ("zh", "ja"): "parallel-ja-zh.tsv.gz"}


@dataclass
class Experiment:
    pairs: list[Pair]
    lexicon: OpinionWords
    target: Language

    @classmethod
    def load(cls, data: Path, source: str, target: str) -> Self:
        pairs = read_pairs(data / CORPORA[source, target], source, target, "domain")
        return cls(pairs, read_opinion_words(data / f"lexicon-{source}.tsv", LANGUAGES[source]()), LANGUAGES[target]())

    def projector(self, merged: bool = True) -> Projector:
        pairs = self.pairs if merged else [pair._replace(subset="") for pair in self.pairs]
        return Projector(pairs, self.lexicon, self.target)


def eflomal_links(source: Side, target: Side) -> Links:
    """The links that eflomal, with its defaults, finds in both directions. Their union makes a smaller lexicon."""
    import eflomal  # type: ignore[import-untyped]

    with TemporaryDirectory() as folder:
        paths = Path(folder, "forward"), Path(folder, "backward")
        eflomal.Aligner().align(_lines(source), _lines(target), *map(str, paths))
        forward, backward = (path.read_text().splitlines() for path in paths)
    links = [
        (sentence, *map(int, link.split("-")))
        for sentence, (one, other) in enumerate(zip(forward, backward, strict=True))
        for link in sorted(set(one.split()) & set(other.split()))
    ]
    sentences, rows, columns = np.array(links).T
    return Links(source.bounds[sentences] + rows, target.bounds[sentences] + columns, np.ones(len(links)))


def _lines(side: Side) -> list[str]:
    return [" ".join(map(str, side.words[start:end])) for start, end in pairwise(side.bounds)]
