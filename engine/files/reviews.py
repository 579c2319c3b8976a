"""Reads the reviews out of a TXT, CSV, TSV or XLSX file."""

import io
import re
from collections import defaultdict
from collections.abc import Iterable
from itertools import islice
from pathlib import PurePath

from engine.analysis import MAX_REVIEW_LENGTH
from engine.errors import TextTooLongError
from engine.files import delimited
from engine.files.columns import choose_reviews
from engine.files.errors import FileTooLargeError, NoReviewsError, UnreadableFileError
from engine.files.header import Row
from engine.files.limits import MAX_CELLS, MAX_FILE_BYTES, MAX_REVIEWS, MAX_ROWS, MEGABYTE
from engine.files.wording import HIRAGANA, has_japanese, is_review_heading

SUFFIXES = (".txt", ".csv", ".tsv", ".xlsx")
ZIP_SIGNATURE = b"PK\x03\x04"
OLE_SIGNATURE = b"\xd0\xcf\x11\xe0"


def read_reviews(data: bytes, name: str, column: str | None = None) -> list[str]:
    """The reviews in the file called `name`, in order, without the empty ones.

    `column` is a heading, a number from 1, or one of the names in an `AmbiguousColumnError`. Several may be
    joined with +.
    """
    if len(data) > MAX_FILE_BYTES:
        raise FileTooLargeError(f"the file is larger than {MAX_FILE_BYTES // MEGABYTE} MB: split it")
    reviews = _read(data, PurePath(name).suffix.lower(), column)
    if len(reviews) > MAX_REVIEWS:
        raise FileTooLargeError(f"the file holds more than {MAX_REVIEWS:,} reviews: split it")
    for number, review in enumerate(reviews, 1):
        if len(review) > MAX_REVIEW_LENGTH:
            raise TextTooLongError(f"review {number} is longer than {MAX_REVIEW_LENGTH:,} characters")
    if not has_japanese(reviews):
        raise NoReviewsError("the file holds no Japanese reviews")
    return reviews


def _read(data: bytes, suffix: str, column: str | None) -> list[str]:
    if data.startswith(OLE_SIGNATURE):
        raise UnreadableFileError("the file is an old XLS workbook or has a password: save it as plain XLSX")
    if suffix and suffix not in SUFFIXES:
        raise UnreadableFileError(f"{suffix!r} files are not read: save the reviews as TXT, CSV, TSV or XLSX")
    if suffix == ".xlsx" or data.startswith(ZIP_SIGNATURE):
        from engine.files.workbook import read_sheets  # openpyxl takes a fifth of a second to import

        return choose_reviews(_gather(read_sheets(data)), column)

    text = delimited.decode(data)
    lines = list(islice(filter(None, map(str.strip, io.StringIO(text, newline=None))), MAX_REVIEWS + 1))
    is_table = suffix in (".csv", ".tsv") or column is not None or _has_header(lines)
    # Excel's "Unicode Text" is a table with tabs, in a .txt file.
    separator = delimited.find_separator(text, delimited.SEPARATORS if is_table else "\t")
    if not is_table and separator == delimited.NO_SEPARATOR:
        return lines
    return choose_reviews(_gather(("", row) for row in delimited.read_table(text, separator)), column)


def _has_header(lines: list[str]) -> bool:
    """On the first line, or on the second under a title. There, 良かった点 is more likely part of a review."""
    top = [*lines[:1], *(line for line in lines[1:2] if not HIRAGANA.search(line))]
    return any(is_review_heading(cell.strip('" ')) for line in top for cell in re.split("[,;|]", line))


def _gather(rows: Iterable[tuple[str, list[str]]]) -> dict[str, list[Row]]:
    """Keeps what each sheet's rows hold, and stops as soon as a limit is passed."""
    sheets = defaultdict(list)
    row_count = cell_count = 0
    for sheet, cells in rows:
        cell_count += len(cells) or 1
        if cell_count > MAX_CELLS:
            raise FileTooLargeError(f"the file has more than {MAX_CELLS:,} cells: keep only the reviews")
        if row := {position: _tidy(cell) for position, cell in enumerate(cells) if cell and not cell.isspace()}:
            sheets[sheet].append(row)
            row_count += 1
            if row_count > MAX_ROWS:
                raise FileTooLargeError(f"the file has more than {MAX_ROWS:,} rows: split it")
    return sheets


def _tidy(cell: str) -> str:
    """Files that were joined have a byte order mark at each seam."""
    return cell.removeprefix("\ufeff").strip().replace("\r\n", "\n").replace("\r", "\n")
