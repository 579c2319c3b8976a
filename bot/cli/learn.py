"""`kuchikomi learn`: teaches the translator that `run` and `translate` use."""

import argparse
import sys
from pathlib import Path
from sqlite3 import Connection

from bot import teaching
from bot.config import database_path, environment
from bot.wording import printable
from engine.errors import InputError
from engine.example import Example
from engine.gold import read_gold
from engine.learning.report import WordReport
from engine.lexicon import Lexicon
from engine.translator import Translator
from storage import lessons
from storage.connection import create, opened, transaction


def configure(parser: argparse.ArgumentParser) -> None:
    source = parser.add_mutually_exclusive_group()
    source.add_argument("gold", nargs="?", type=Path, metavar="GOLD", help="default: the approved feedback")
    source.add_argument("--undo", action="store_true", help="go back to the answers before the last `learn`")


def run(args: argparse.Namespace) -> None:
    path = database_path(environment())
    gold = read_gold(args.gold) if args.gold else None
    if gold == []:
        print(f"Nothing to learn: {args.gold} has no approved rows.")
        return
    if gold:
        create(path)
    with opened(path) as db:
        if args.undo:
            _undo(db)
        else:
            _learn(db, gold)


def _learn(db: Connection, gold: list[Example] | None) -> None:
    shipped = Translator()
    _warn_of_unknown_senses(gold or [], shipped.lexicon)
    taught = teaching.prepare(db, shipped, gold)
    if taught is None:
        print("Nothing new to learn.")
        return
    with transaction(db):
        taught.save(db)
    print(f"{'examples':>8}  {'changed':>7}  {'dropped':>7}  {'before':>6}  {'after':>6}  word")
    for word in taught.words:
        print(_line(word))
    print(f"Learned from {len(taught.examples):,} examples in all. `kuchikomi learn --undo` takes this back.")


def _warn_of_unknown_senses(gold: list[Example], lexicon: Lexicon) -> None:
    """A misspelt id would otherwise pass for a row that was learned."""
    unknown = [
        row
        for row in gold
        if row.kind == "sense"
        and not row.chosen
        and not (row.word in lexicon.entries and lexicon.entries[row.word].find(row.sense))
    ]
    if unknown:
        first = printable(f"{unknown[0].word}, {unknown[0].sense}")
        print(
            f"kuchikomi: rows that teach nothing, as the lexicon lacks their word or sense: {len(unknown):,} "
            f"(the first is {first})",
            file=sys.stderr,
        )


def _line(word: WordReport) -> str:
    before, after = ("-" if share is None else f"{share:.3f}" for share in (word.accuracy_before, word.accuracy_after))
    return f"{word.examples:>8}  {word.changed:>7}  {word.dropped:>7}  {before:>6}  {after:>6}  {printable(word.word)}"


def _undo(db: Connection) -> None:
    if fresh := teaching.refit(db, Translator(), back=1):
        fresh.save(db)
    if not lessons.undo(db):
        raise InputError("nothing has been learned, so there is nothing to undo")
    print("Undid the last `learn`.")
