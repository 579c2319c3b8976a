"""`kuchikomi export`: the rows that an admin's /export sends."""

import argparse
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from datetime import date
from pathlib import Path
from typing import BinaryIO

from bot import export
from bot.config import database_path, environment
from engine.files.atomic import replacing
from storage import feedback
from storage.connection import opened, refuse_to_overwrite


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--format", type=str.lower, choices=export.FORMATS, help="default: jsonl, or csv for a .csv")
    parser.add_argument("--output", type=Path, metavar="FILE", help="default: standard output")
    parser.add_argument("--status", type=str.lower, choices=feedback.STATUSES, help="only rows with this status")
    parser.add_argument("--since", type=day, metavar="YYYY-MM-DD", help="only rows from this day on (UTC)")
    parser.add_argument("--until", type=day, metavar="YYYY-MM-DD", help="only rows up to this day, inclusive")


def day(text: str) -> date:
    """argparse names this function in its error."""
    return date.fromisoformat(text)


def run(args: argparse.Namespace) -> None:
    path = database_path(environment())
    format = args.format or ("csv" if args.output and args.output.suffix.lower() == ".csv" else "jsonl")
    if args.output:
        refuse_to_overwrite(path, args.output)
    with opened(path) as db, _private(args.output) if args.output else nullcontext(sys.stdout.buffer) as output:
        records = export.encode(feedback.rows(db, feedback.Filter(args.status, args.since, args.until)), format)
        first = next(records, b"")
        output.write(export.header(format) + first)
        output.writelines(records)
    if not first:
        print("kuchikomi: there is no feedback to export", file=sys.stderr)


@contextmanager
def _private(path: Path) -> Iterator[BinaryIO]:
    """A file that only its owner can read. It takes an older one's place only when it is whole."""
    mask = os.umask(0o077)
    try:
        with replacing(path) as file:
            yield file
    finally:
        os.umask(mask)
