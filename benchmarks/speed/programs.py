"""Small users of the Python API, and the baselines: python -m benchmarks.speed.programs PROGRAM FILE...

Each loads what it needs and returns the work to time. Each does its own importing, to be charged for no other's memory.
"""

import json
import sys
import time
from collections import deque
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from engine.translator import Translator

Work = Callable[[], object]
WARM_UP = "部屋は広くて、朝食も美味しかったです。"


def fugashi(file: Path) -> Work:
    from fugashi import Tagger

    tagger, texts = Tagger(), _lines(file)
    tagger(WARM_UP)
    return lambda: _drain([word.feature for word in tagger(text)] for text in texts)


def ginza(file: Path) -> Work:
    import spacy

    parser, texts = spacy.load("ja_ginza"), _lines(file)
    parser(WARM_UP)
    return lambda: _drain(parser.pipe(texts))


def translate(file: Path) -> Work:
    translator, texts = _translator(), _lines(file)
    return lambda: _drain(map(translator.translate, texts))


def translate_many(file: Path) -> Work:
    translator, texts = _translator(), _lines(file)
    return lambda: _drain(translator.translate_many(texts))


def summarise(file: Path) -> Work:
    from engine.summary import summarise

    translator, texts = _translator(), _lines(file)
    return lambda: summarise(translator.translate_many(texts))


def learn(gold: Path) -> Work:
    from engine.gold import read_gold
    from engine.learning.fit import learn

    translator = _translator()
    return lambda: learn(translator, read_gold(gold))


def evaluate(gold: Path) -> Work:
    from engine.evaluation.senses import evaluate
    from engine.gold import read_gold

    translator = _translator()
    return lambda: evaluate(translator, read_gold(gold))


def project(parallel: Path, lexicon: Path) -> Work:
    from engine.projection.languages import LANGUAGES
    from engine.projection.projector import Projector
    from engine.projection.tables import read_opinion_words, read_pairs
    from engine.projection.word_alignment import align

    words, russian = read_opinion_words(lexicon, LANGUAGES["en"]()), LANGUAGES["ru"]()

    def work() -> object:
        projector = Projector(read_pairs(parallel, "en", "ru", "domain"), words, russian)
        return projector.project(align(projector.source, projector.target))

    return work


def classify(labelled: Path, lexicon: Path) -> Work:
    from engine.projection.classification import VOTES, classify
    from engine.projection.languages import LANGUAGES
    from engine.projection.tables import read_labelled, read_opinion_words

    words = read_opinion_words(lexicon, LANGUAGES["ru"](), list(VOTES))
    return lambda: classify(read_labelled(labelled, "text", list(VOTES)), words)


def _translator() -> "Translator":
    from engine.translator import Translator

    translator = Translator()
    translator.translate(WARM_UP)
    return translator


def _lines(file: Path) -> list[str]:
    return file.read_text(encoding="utf-8").splitlines()


def _drain(results: Iterable[object]) -> None:
    deque(results, maxlen=0)


def main(program: str, *files: str) -> None:
    work = globals()[program](*map(Path, files))
    started, cpu_started = time.perf_counter(), time.process_time()
    work()
    print(json.dumps({"seconds": time.perf_counter() - started, "cpu_seconds": time.process_time() - cpu_started}))


if __name__ == "__main__":
    main(*sys.argv[1:])
