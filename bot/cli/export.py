"""`kuchikomi export`: the rows that an admin's /export sends."""

import argparse
import os
import sys
from contextlib import nullcontext
from datetime import date
from pathlib import Path

from bot import export
from bot.config import database_path, environment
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
    with (
        opened(path) as db,
        open(args.output, "wb", opener=_open_privately) if args.output else nullcontext(sys.stdout.buffer) as output,
    ):
        records = export.encode(feedback.rows(db, feedback.Filter(args.status, args.since, args.until)), format)
        first = next(records, b"")
        output.write(export.header(format) + first)
        output.writelines(records)
    if not first:
        print("kuchikomi: there is no feedback to export", file=sys.stderr)


def _open_privately(name: str, flags: int) -> int:
    """An older file keeps its own mode unless that is changed. /dev/stdout must keep it."""
    descriptor = os.open(name, flags, 0o600)
    if Path(name).is_file() and not Path(name).is_symlink():
        os.fchmod(descriptor, 0o600)
    return descriptor
