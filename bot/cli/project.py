"""`kuchikomi project`: carry an opinion lexicon into another language through parallel reviews."""

import argparse
import sys
from collections import Counter
from pathlib import Path

from engine.errors import InputError
from engine.files.atomic import replacing
from engine.projection.languages import LANGUAGES
from engine.projection.projector import Projector
from engine.projection.sentence_alignment import align_sentences
from engine.projection.tables import format_projected, read_opinion_words, read_pairs
from engine.projection.word_alignment import LONGEST_SENTENCE, align, alignable


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("parallel", type=Path, metavar="PARALLEL", help="a TSV, gzipped or not, headed by languages")
    parser.add_argument("--lexicon", type=Path, required=True, help="a TSV with the columns word and label")
    parser.add_argument("--source", choices=LANGUAGES, type=str.lower, required=True, help="the lexicon's language")
    parser.add_argument("--target", choices=LANGUAGES, type=str.lower, required=True, help="the language wanted")
    parser.add_argument("--merge-by", metavar="COLUMN", help="project each value's rows apart, and merge the lists")
    parser.add_argument("--documents", action="store_true", help="each cell is a whole review: align sentences first")
    parser.add_argument("--output", type=Path, required=True, help="the TSV to write")


def run(args: argparse.Namespace) -> None:
    if args.source == args.target:
        raise InputError("--source and --target must be different languages")
    if args.output.resolve() in (args.parallel.resolve(), args.lexicon.resolve()):
        raise InputError("--output would overwrite an input: give it another name")
    source, target = LANGUAGES[args.source](), LANGUAGES[args.target]()
    with replacing(args.output) as output:
        pairs = read_pairs(args.parallel, args.source, args.target, args.merge_by)
        lexicon = read_opinion_words(args.lexicon, source)
        if args.documents:
            pairs = align_sentences(pairs, source, target, progress=True)
        projector = Projector(pairs, lexicon, target, progress=True)
        projected = projector.project(align(projector.source, projector.target, progress=True))
        output.write(format_projected(projected).encode())

    if skipped := len(pairs) - len(alignable(projector.source, projector.target)):
        hint = "" if args.documents else " (--documents splits whole reviews)"
        _say(f"Passed over {skipped:,} pairs with no words, or more than {LONGEST_SENTENCE}, on a side{hint}.")
    labels = ", ".join(f"{count:,} {label}" for label, count in Counter(row.label for row in projected).most_common())
    _say(f"Wrote {len(projected):,} words to {args.output}: {labels or 'no word of the lexicon has a translation'}.")


def _say(message: str) -> None:
    print(message, file=sys.stderr)
