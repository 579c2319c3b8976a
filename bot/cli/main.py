"""Finds the subcommand, runs it, and turns bad input into one line on standard error."""

import argparse
import importlib
import io
import os
import sys
from collections.abc import Sequence

from engine.errors import InputError

COMMANDS = {
    "translate": "translate the opinions in reviews",
    "run": "run the Telegram bot",
    "export": "write users' votes and admins' decisions",
    "backup": "copy the database, even while the bot runs",
    "learn": "learn from approved feedback or a gold file",
    "evaluate": "measure every method on a gold file",
    "build": "rebuild the shipped models from corpora",
    "project": "carry an opinion lexicon into another language",
    "classify": "measure a lexicon by classifying labelled reviews",
    "propose": "list opinion words and translations that the lexicon lacks",
}


def parse(argv: Sequence[str]) -> argparse.Namespace:
    """Only the command that was asked for is imported, so `translate` never pays for Telegram."""
    parser = argparse.ArgumentParser(prog="kuchikomi", description="What Japanese reviews say, in Traditional Chinese.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, summary in COMMANDS.items():
        subparser = commands.add_parser(name, help=summary, description=summary)
        if name in argv[:1]:
            module = importlib.import_module(f"bot.cli.{name}")
            module.configure(subparser)
            subparser.set_defaults(run=module.run)
    return parser.parse_args(argv)


def main(argv: Sequence[str] | None = None) -> int:
    argv = sys.argv[1:] if argv is None else argv
    if "build" not in argv[:1]:
        # The engine uses one BLAS thread, so starting others would only slow the start.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    try:
        args = parse(argv)
        return args.run(args) or 0
    except BrokenPipeError:  # as in `| head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except (InputError, OSError) as error:
        print(f"kuchikomi: {_describe(error)}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130


def _describe(error: Exception) -> str:
    return f"{error.filename}: {error.strerror}" if isinstance(error, OSError) and error.filename else str(error)
