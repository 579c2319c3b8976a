"""The paper's tables 1 to 4 on our data: python -m benchmarks.projection.tables DATA"""

import argparse
import csv
from collections import Counter
from collections.abc import Mapping
from itertools import combinations
from pathlib import Path

from benchmarks.projection.dictionaries import Dictionary, chinese_japanese, english_russian
from benchmarks.projection.experiment import Experiment, eflomal_links
from engine.arrays import code
from engine.projection.classification import VOTES, classify
from engine.projection.languages import Language
from engine.projection.opinion_words import OpinionWords
from engine.projection.tables import NEGATIVE, POSITIVE, read_labelled
from engine.projection.word_alignment import align

JUDGEMENTS = Path(__file__).with_name("judgements.tsv")
"""Model-labelled, without sight of which lexicon held a word or with what label. `neither` is no opinion word."""
SAMPLE = 200

Lexicons = Mapping[str, Mapping[str, str]]


def build(experiment: Experiment, dictionary: Dictionary) -> Lexicons:
    merged = experiment.projector()
    links = align(merged.source, merged.target)
    projected = {
        "projected": experiment.projector(merged=False).project(links),
        "merged": merged.project(links),
        "merged, eflomal": merged.project(eflomal_links(merged.source, merged.target)),
    }
    return {
        "dictionary": dictionary.translate(experiment.lexicon.labels, experiment.target, filtered=False),
        "dictionary, filtered": dictionary.translate(experiment.lexicon.labels, experiment.target, filtered=True),
    } | {name: {row.word: row.label for row in rows} for name, rows in projected.items()}


def print_sizes(lexicons: Lexicons, language: str) -> None:
    """A sample is the words with the lowest hashes, so that lexicons which share words share judgements."""
    with JUDGEMENTS.open(encoding="utf-8") as file:
        judged = {
            row["word"]: row["label"] for row in csv.DictReader(file, delimiter="\t") if row["language"] == language
        }
    print("\nTables 1 and 3: positive, negative, total, precision")
    unjudged = set()
    for name, lexicon in lexicons.items():
        sample = set(sorted(lexicon, key=code)[:SAMPLE])
        unjudged |= sample - judged.keys()
        right = [judged[word] == lexicon[word] for word in sample & judged.keys()]
        print(f"{name:42}{_counts(lexicon)}{sum(right) / max(len(right), 1):7.3f} of {len(right)}")
    union = {word: label for name in ("dictionary", "projected", "merged") for word, label in lexicons[name].items()}
    print(f"{'union, without eflomal':42}{_counts(union)}")
    if unjudged:
        print(f"Not in {JUDGEMENTS.name}:", *sorted(unjudged, key=code))


def print_overlaps(lexicons: Lexicons) -> None:
    print("\nTable 2: words that two lexicons share, with the same label")
    for one, other in combinations(lexicons, 2):
        print(f"{f'{one} & {other}':42}{_counts(dict(lexicons[one].items() & lexicons[other].items()))}")


def print_classification(lexicons: Lexicons, labelled: Path, language: Language) -> None:
    print("\nTable 4: micro precision, accuracy, macro recall, macro F1")
    reviews = read_labelled(labelled, "text", list(VOTES))
    for name, lexicon in lexicons.items():
        for method, scores in classify(reviews, OpinionWords(lexicon.items(), language)).items():
            figures = (scores.micro_precision, scores.accuracy, scores.macro_recall, scores.macro_f1)
            print(f"{name:22}{method:24}", *(f"{figure:.3f}" for figure in figures))


def _counts(lexicon: Mapping[str, str]) -> str:
    labels = Counter(lexicon.values())
    return f"{labels[POSITIVE]:7,}{labels[NEGATIVE]:7,}{len(lexicon):7,}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of corpora and lexicons")
    parser.add_argument("--mueller", type=Path, default=Path("/usr/share/dictd/mueller7.dict.dz"))
    args = parser.parse_args()
    for source, target, dictionary in (("en", "ru", english_russian(args.mueller)), ("zh", "ja", chinese_japanese())):
        experiment = Experiment.load(args.data, source, target)
        print(f"\n{source} to {target}\n{'source lexicon':42}{_counts(experiment.lexicon.labels)}")
        lexicons = build(experiment, dictionary)
        print_sizes(lexicons, target)
        print_overlaps(lexicons)
        if (labelled := args.data / f"labelled-{target}.tsv.gz").exists():
            print_classification(lexicons, labelled, experiment.target)


if __name__ == "__main__":
    main()
