"""`kuchikomi backup`: a consistent copy of the database, even while the bot writes to it."""

import argparse
from pathlib import Path

from bot.config import database_path, environment
from engine.errors import InputError
from storage.connection import back_up, opened, refuse_to_overwrite


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="where to write the copy; an older one is replaced")


def run(args: argparse.Namespace) -> None:
    path = database_path(environment())
    refuse_to_overwrite(path, args.file)
    if args.file.is_dir() or not args.file.parent.is_dir():
        raise InputError(f"cannot write {args.file}: name a file in a folder that exists")
    with opened(path) as db:
        back_up(db, args.file)
    print(f"Backed up {path} to {args.file}")
