"""Text files, and the tables in them, whatever their encoding and separator."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

import charset_normalizer

from engine.files.errors import MalformedLineError, UnreadableFileError

SEPARATORS = "\t,;|"
NO_SEPARATOR = "\x1f"
"""For a table of one column, in which 1,000円 is often left unquoted."""
THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}[円人名件])")
SAMPLE_ROWS = 200
SAMPLE_CHARACTERS = 1_000_000


def decode(data: bytes) -> str:
    """Left to consider every encoding, charset-normalizer misreads one short cp932 file in eight."""
    match = charset_normalizer.from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp932"], threshold=1.0).best()
    if match is None:
        raise UnreadableFileError("the file is not text in UTF-8, UTF-16 or Shift_JIS: save it as UTF-8")
    return str(match)


def find_separator(text: str, separators: str = SEPARATORS) -> str:
    """The separator that splits most rows, and splits them most evenly.

    `csv.Sniffer` counts characters line by line, so a title or a line break in a cell defeats it.
    """
    sample = THOUSANDS.sub("", text[:SAMPLE_CHARACTERS])

    def evenness(separator: str) -> int:
        widths = _sample_widths(sample, separator)
        split = Counter(width for width in widths if width > 1)
        is_small_table_under_title = len(widths) > 2 and min(widths[-2:]) > 1 and len(split) == 1
        return max(split.values()) if split.total() * 2 > len(widths) or is_small_table_under_title else 0

    best = max(separators, key=evenness)
    return best if evenness(best) else NO_SEPARATOR


def read_rows(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    """Each row that holds anything, with the line on which it starts."""
    # Programs that write tabs seldom quote, and a review may begin with a quotation mark.
    literal = separator in ("\t", NO_SEPARATOR) and not _is_well_quoted(text, separator)
    reader = csv.reader(
        io.StringIO(text, newline=""),
        delimiter=separator,
        quoting=csv.QUOTE_NONE if literal else csv.QUOTE_MINIMAL,
        strict=True,
    )
    line = 1
    try:
        for row in reader:
            if any(map(str.strip, row)):
                yield line, row
            line = reader.line_num + 1
    except csv.Error as error:
        raise MalformedLineError(line, f"a quotation mark is unmatched or a cell is too long ({error})") from error


def read_table(text: str, separator: str) -> Iterator[list[str]]:
    """Like `read_rows`, but refuses a row that spills past the others: half of its review would be lost."""
    widths = [width for width in _sample_widths(text, separator) if width > 1] or [1]
    width = max(widths[0], Counter(widths).most_common(1)[0][0])
    for line, row in read_rows(text, separator):
        if any(map(str.strip, row[width:])):
            raise MalformedLineError(
                line, f"{len(row)} cells where other rows have {width}: put text that holds {separator!r} in quotes"
            )
        yield row


def _sample_widths(text: str, separator: str) -> list[int]:
    widths: list[int] = []
    rows = csv.reader(io.StringIO(text[:SAMPLE_CHARACTERS], newline=""), delimiter=separator)
    with suppress(csv.Error):  # reading the whole file will name the line
        widths.extend(islice((len(row) for row in rows if any(map(str.strip, row))), SAMPLE_ROWS))
    return widths


def _is_well_quoted(text: str, separator: str) -> bool:
    if '"' in text:
        try:
            for _ in csv.reader(io.StringIO(text, newline=""), delimiter=separator, strict=True):
                pass
        except csv.Error:
            return False
    return True
