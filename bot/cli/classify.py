"""`kuchikomi classify`: measure a lexicon by classifying labelled reviews."""

import argparse
import json
from dataclasses import asdict
from pathlib import Path

from engine.projection.classification import VOTES, classify
from engine.projection.languages import LANGUAGES
from engine.projection.perceptron import FOLDS, SEED
from engine.projection.tables import read_labelled, read_opinion_words


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "labelled", type=Path, metavar="LABELLED", help="a TSV with the columns text and label (positive or negative)"
    )
    parser.add_argument("--lexicon", type=Path, required=True, help="a TSV with the columns word and label")
    parser.add_argument("--language", choices=LANGUAGES, type=str.lower, required=True)
    parser.add_argument("--json", action="store_true", help="print the figures as JSON")


def run(args: argparse.Namespace) -> None:
    lexicon = read_opinion_words(args.lexicon, LANGUAGES[args.language](), list(VOTES))
    labelled = read_labelled(args.labelled, "text", list(VOTES))
    methods = classify(labelled, lexicon)
    if args.json:
        setup = {"reviews": len(labelled), "words": len(lexicon.labels), "folds": FOLDS, "seed": SEED}
        print(json.dumps(setup | {"methods": {method: asdict(scores) for method, scores in methods.items()}}))
        return
    print(f"{len(labelled):,} reviews, {len(lexicon.labels):,} words; perceptrons by {FOLDS} folds, seed {SEED}\n")
    print(f"{'method':24}{'micro P':>9}{'accuracy':>10}{'macro R':>9}{'macro F1':>10}{'ties':>7}")
    for method, scores in methods.items():
        print(
            f"{method.replace('_', ' '):24}{scores.micro_precision:9.3f}{scores.accuracy:10.3f}"
            f"{scores.macro_recall:9.3f}{scores.macro_f1:10.3f}{scores.ties:7d}"
        )
