"""The accuracy and coverage figures of docs/figures.md: python -m benchmarks.accuracy CORPORA"""

import argparse
from collections import Counter
from pathlib import Path
from statistics import fmean

from engine.build.corpora import Corpora
from engine.datafiles import DATA, load_arrays
from engine.evaluation.coverage import adjective_coverage, target_coverage
from engine.evaluation.labels import LabelledOpinion, LabelledReview, read_review_labels, read_sense_labels
from engine.evaluation.parsing import head_accuracy, read_treebank
from engine.evaluation.reviews import score_reviews
from engine.evaluation.senses import evaluate
from engine.gold import read_gold
from engine.japanese.parser import Parser
from engine.network import Network
from engine.translator import Translator

RAREST_SENSE = 5
"""A sense with fewer rows is too noisy for the mean over senses."""


def show(name: str, figures: dict[str, float]) -> None:
    print(f"{name}:", ", ".join(f"{measure} {value:.3f}" for measure, value in figures.items()), flush=True)


def senses(translator: Translator, corpora: Corpora) -> None:
    """The first, third and so on of the gold rows were used in development."""
    sets = {path.stem: read_gold(path)[1::2] for path in corpora.paths("gold/*-words.jsonl")}
    sets["other words"] = read_sense_labels(DATA / "labels" / "senses-test", corpora.sentences)
    for name, examples in sets.items():
        result = evaluate(translator, examples)
        rows = Counter((example.word, example.sense) for example in examples)
        wrong = Counter((mistake.word, mistake.expected) for mistake in result.errors)
        per_sense = fmean(1 - wrong[word, sense or ""] / n for (word, sense), n in rows.items() if n >= RAREST_SENSE)
        default = {"default per sense": per_sense, "calibration error": result.calibration_error or 0}
        show(f"{name} ({len(examples)} rows, {len(result.words)} words)", result.micro.accuracy | default)


def reviews(translator: Translator, corpora: Corpora) -> None:
    gold = [
        LabelledReview(
            row["text"], [LabelledOpinion(*map(one.get, LabelledOpinion._fields)) for one in row["opinions"]]
        )
        for row in corpora.rows("gold/reviews.jsonl")
    ]
    products = [line.split("\t")[1] for line in corpora.lines("projection/parallel-ja-zh.tsv.gz")]
    texts = {"reviews-test": corpora.reviews, "restaurants-test": corpora.sentences, "products-test": products}
    sets = {"gold reviews": gold} | {name: read_review_labels(DATA / "labels" / name, texts[name]) for name in texts}
    for name, labelled in sets.items():
        analyses = translator.translate_many(review.text for review in labelled)
        show(f"{name} ({len(labelled)})", score_reviews(labelled, analyses))


def parsing(translator: Translator, corpora: Corpora) -> None:
    parser, extractor = Parser(Network(load_arrays(DATA, "parser"))), translator.extractor
    for name in ("web-test", "gsd-test"):
        treebank = read_treebank(extractor.segmenter, corpora.rows(f"treebanks/{name}.jsonl.gz"))
        given, raw = (head_accuracy(parser, extractor.vocabulary, treebank, gold_chunks=gold) for gold in (True, False))
        show(name, {"heads given gold chunks": given, "from raw text": raw})


def coverage(translator: Translator, corpora: Corpora) -> None:
    adjectives, targets = (measure(translator, corpora.sentences) for measure in (adjective_coverage, target_coverage))
    show("coverage", {"adjectives": adjectives.share, "targets": targets.share})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    corpora, translator = Corpora(parser.parse_args().corpora), Translator()
    print("data version", translator.data_version)
    for measure in (senses, reviews, parsing, coverage):
        measure(translator, corpora)


if __name__ == "__main__":
    main()
