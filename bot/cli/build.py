"""`kuchikomi build`: makes the shipped models again."""

import argparse
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

from engine.build.corpora import Corpora
from engine.datafiles import DATA
from engine.errors import InputError

STEPS = ("vectors", "parser", "forms", "jaccard", "association", "reader", "senses")
"""Each is a module of `engine.build`, and may read what those before it wrote."""
LIBRARIES = ("ja_ginza", "scipy", "torch", "transformers")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("corpora", type=Path, help="the folder that holds corpora/ and treebanks/")
    parser.add_argument("--from", dest="first", choices=STEPS, default=STEPS[0], help="skip the steps before this one")
    parser.add_argument("--data", type=Path, default=DATA, help="a copy of engine/data to build in (default: that one)")
    parser.add_argument("--seed", type=int, default=1)


def run(args: argparse.Namespace) -> None:
    corpora = Corpora(args.corpora)
    corpora.check()
    if not (args.data / "lexicon").is_dir():
        raise InputError(f"{args.data} has no lexicon folder: --data takes a copy of engine/data")
    if missing := [name for name in LIBRARIES if not find_spec(name)]:
        raise InputError(f"build needs {', '.join(missing)}: in the checkout, run pip install '.[build]'")
    for step in STEPS[STEPS.index(args.first) :]:
        getattr(import_module(f"engine.build.{step}"), f"build_{step}")(corpora, args.data, args.seed)
