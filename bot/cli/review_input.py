"""Where `translate` gets its reviews: an argument, a file or standard input."""

import argparse
import io
import os
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import cast

from bot.cores import Review
from engine.analysis import MAX_REVIEW_LENGTH
from engine.errors import InputError, TextTooLongError
from engine.files.lines import decode_damaged, read_lines, replace_surrogates

TOO_LONG = f"a review may have at most {MAX_REVIEW_LENGTH:,} characters"


class ReviewInput:
    """Iterates over groups of numbered reviews. An overlong line is reported and passed on, to keep its place."""

    def __init__(self, args: argparse.Namespace) -> None:
        if args.column is not None and args.file is None:
            raise InputError("--column picks a column of --file, which was not given")
        self.refused = 0
        self._has_warned = False
        self._texts = None
        if args.file is not None:
            self._texts = _read_file(args.file, args.column)
        elif args.text is not None:
            self._texts = [self._check_argument(args.text)]

    def __iter__(self) -> Iterator[list[Review]]:
        if self._texts is not None:
            yield list(enumerate(self._texts, 1))
            return
        if sys.stdin is None:
            raise InputError("standard input is closed: give TEXT or --file")
        if sys.stdin.isatty():
            print("Type one review on each line. Ctrl-D ends.", file=sys.stderr)
        first = 1
        for lines in read_lines(cast(io.BufferedIOBase, sys.stdin.buffer)):
            yield [(number, self._check_line(number, line)) for number, line in enumerate(lines, first)]
            first += len(lines)

    def _check_argument(self, text: str) -> str:
        if len(text) > MAX_REVIEW_LENGTH:
            raise TextTooLongError(f"the text is too long: {TOO_LONG}")
        if "." in text and os.path.isfile(text):  # noqa: PTH113  # pathlib raises on text too long for a name
            raise InputError(f"{text} is a file: to read the reviews in it, put --file before its name")
        if (mended := replace_surrogates(text)) != text:
            self._warn_of_damage("the text")
        return mended

    def _check_line(self, number: int, line: bytes) -> str:
        try:
            text = line.decode()
        except UnicodeDecodeError:
            text = decode_damaged(line)
            if len(text) <= MAX_REVIEW_LENGTH:
                self._warn_of_damage(f"line {number}")
        if len(text) > MAX_REVIEW_LENGTH:
            self.refused += 1
            print(f"kuchikomi: line {number} is too long and was skipped: {TOO_LONG}", file=sys.stderr)
        return text

    def _warn_of_damage(self, where: str) -> None:
        if not self._has_warned:
            self._has_warned = True
            print(
                f"kuchikomi: {where} is not valid UTF-8; from here on, U+FFFD stands for each bad byte or "
                "lone surrogate (--file also reads Shift_JIS and UTF-16)",
                file=sys.stderr,
            )


def _read_file(path: Path, column: str | None) -> list[str]:
    # Only a file pays for importing its readers.
    from engine.files.errors import AmbiguousColumnError, AmbiguousHeaderError
    from engine.files.limits import MAX_FILE_BYTES
    from engine.files.reviews import read_reviews

    with path.open("rb") as file:
        data = file.read(MAX_FILE_BYTES + 1)
    try:
        return read_reviews(data, path.name, column)
    except AmbiguousColumnError as error:
        joined = "" if isinstance(error, AmbiguousHeaderError) else ", or several with + between them"
        raise InputError(f"{path}: {error}; pick one with --column{joined}") from error
    except InputError as error:
        raise InputError(f"{path}: {error}") from error
