"""Times every feature and prints Markdown tables: python -m benchmarks.speed CORPORA [PART ...]

It needs Linux, whose /proc tells a running bot's memory. Every bot talks to a server on loopback.
"""

import argparse
import os
import platform
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from benchmarks.speed import building, learning, projection, reviews, sentences, traffic, votes
from benchmarks.speed.inputs import Inputs
from benchmarks.speed.shell import Shell
from engine.build.corpora import Corpora
from engine.errors import InputError

PARTS: dict[str, Callable[[Inputs, Shell], str]] = {
    "sentences": sentences.report,
    "traffic": traffic.report,
    "reviews": reviews.report,
    "learning": learning.report,
    "projection": projection.report,
    "votes": votes.report,
    "build": building.report,
}
USUAL_PARTS = [part for part in PARTS if part != "build"]
METHOD = (
    "Times of the command line include its start-up; those of Python and the bot do not. "
    "Memory is the resident peak of the largest process, with the pages of the dictionary that it has mapped. "
    "Growth is the time at ten times the size over the time at the usual size."
)


def parse() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpora", type=Path, help="the folder that holds corpora/ and projection/")
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"{', '.join(PARTS)} (default: all but build)")
    parser.add_argument("--scale", type=float, default=1.0, help="a share of the usual sizes, for a quick trial")
    args = parser.parse_args()
    if unknown := [part for part in args.parts if part not in PARTS]:
        parser.error(f"there is no part {unknown[0]!r}: choose from {', '.join(PARTS)}")
    if not 0.01 <= args.scale <= 1:
        parser.error("--scale must be from 0.01 to 1")
    return args


def main() -> None:
    args = parse()
    inputs = Inputs(Corpora(args.corpora.resolve()), args.scale)
    inputs.corpora.check()
    cores = len(os.sched_getaffinity(0))
    print(f"Measured on {cores} {platform.machine()} cores with Python {platform.python_version()}. {METHOD}")
    for part in args.parts or USUAL_PARTS:
        with tempfile.TemporaryDirectory() as folder:
            print(f"\n{PARTS[part](inputs, Shell(Path(folder)))}", flush=True)


if __name__ == "__main__":
    try:
        main()
    except InputError as error:
        sys.exit(str(error))
