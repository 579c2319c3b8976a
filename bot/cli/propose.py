"""`kuchikomi propose`: list opinion words and translations that the lexicon lacks, for a maintainer to accept."""

import argparse
from pathlib import Path

from engine.lexicon import read_entries
from engine.projection.classification import VOTES
from engine.projection.languages import Chinese
from engine.projection.proposals import format_proposals, propose
from engine.projection.tables import read_opinion_words, read_pairs


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("parallel", type=Path, metavar="PARALLEL", help="a TSV with the columns ja and zh")
    parser.add_argument("--lexicon", type=Path, required=True, help="Chinese opinion words, as word and label")
    parser.add_argument("--merge-by", metavar="COLUMN", help="project each value's rows apart, and merge the lists")


def run(args: argparse.Namespace) -> None:
    pairs = read_pairs(args.parallel, "zh", "ja", args.merge_by)
    chinese = read_opinion_words(args.lexicon, Chinese(), list(VOTES))
    print(format_proposals(propose(pairs, chinese, read_entries(), progress=True)), end="")
