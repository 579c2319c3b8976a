"""Writes feedback rows as JSONL or CSV, for the terminal and the chat alike."""

import codecs
import csv
from collections.abc import Iterable, Iterator
from typing import Any

import orjson

from engine.files.safe_cells import protect_cell
from storage.feedback import FIELDS

FORMATS = ("jsonl", "csv")


class _Echo:
    """A file for `csv.writer` whose `write` hands the line back."""

    def write(self, line: str) -> bytes:
        return line.encode()


def header(format: str) -> bytes:
    """What each file starts with. Excel reads CSV as UTF-8 only after a byte order mark."""
    return codecs.BOM_UTF8 + ",".join(FIELDS).encode() + b"\r\n" if format == "csv" else b""


def encode(rows: Iterable[dict[str, Any]], format: str) -> Iterator[bytes]:
    """One whole record at a time, so that a file can be split between any two."""
    if format == "jsonl":
        return (orjson.dumps(row, option=orjson.OPT_APPEND_NEWLINE) for row in rows)
    writer = csv.writer(_Echo())
    return (writer.writerow([protect_cell(v) if isinstance(v, str) else v for v in row.values()]) for row in rows)
