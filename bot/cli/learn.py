"""`kuchikomi learn`: teaches the translator that `run` and `translate` use."""

import argparse
from pathlib import Path
from sqlite3 import Connection

from bot import teaching
from bot.config import database_path, environment
from engine.errors import InputError
from engine.example import Example
from engine.gold import read_gold
from engine.learning.report import WordReport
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
    taught = teaching.prepare(db, Translator(), gold)
    if taught is None:
        print("Nothing new to learn.")
        return
    with transaction(db):
        taught.save(db)
    print(f"{'examples':>8}  {'changed':>7}  {'before':>6}  {'after':>6}  word")
    for word in taught.words:
        print(_line(word))
    print(f"Learned from {len(taught.examples):,} examples in all. `kuchikomi learn --undo` takes this back.")


def _line(word: WordReport) -> str:
    before, after = ("-" if share is None else f"{share:.3f}" for share in (word.accuracy_before, word.accuracy_after))
    return f"{word.examples:>8}  {word.changed:>7}  {before:>6}  {after:>6}  {word.word}"


def _undo(db: Connection) -> None:
    if fresh := teaching.refit(db, Translator(), back=1):
        fresh.save(db)
    if not lessons.undo(db):
        raise InputError("nothing has been learned, so there is nothing to undo")
    print("Undid the last `learn`.")
