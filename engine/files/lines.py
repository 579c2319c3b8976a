"""Reads reviews from a stream, one to a line, as they arrive."""

import io
import re
from codecs import BOM_UTF8
from collections.abc import Iterator

from engine.analysis import MAX_REVIEW_LENGTH

CHUNK_BYTES = 256 * 1024
LONGEST_LINE_BYTES = 4 * (MAX_REVIEW_LENGTH + 2)
"""So many bytes are too long a review, whatever characters they spell."""
SURROGATE = re.compile("[\ud800-\udfff]")
ENCODED_SURROGATE = re.compile(b"\xed[\xa0-\xbf][\x80-\xbf]")
REPLACEMENT = "\ufffd"


def read_lines(stream: io.BufferedIOBase) -> Iterator[list[bytes]]:
    """The lines that have arrived, in groups: one when a person types, thousands when a file is piped in.

    A line ends at LF or CRLF and nowhere else. Of an overlong line, only enough is kept to refuse it.
    """
    unfinished = b""
    is_first = True
    while chunk := stream.read1(CHUNK_BYTES):
        *lines, unfinished = (unfinished + (chunk.removeprefix(BOM_UTF8) if is_first else chunk)).split(b"\n")
        unfinished, is_first = unfinished[:LONGEST_LINE_BYTES], False
        if lines:
            yield [line.removesuffix(b"\r") for line in lines]
    if unfinished:
        yield [unfinished]


def decode_damaged(line: bytes) -> str:
    """One U+FFFD for each byte that is not UTF-8, and for each half of an emoji, so that offsets keep their count."""
    return replace_surrogates(ENCODED_SURROGATE.sub(REPLACEMENT.encode(), line).decode(errors="surrogateescape"))


def replace_surrogates(text: str) -> str:
    """A lone surrogate cannot be written as UTF-8. Its replacement takes the same single place."""
    return SURROGATE.sub(REPLACEMENT, text)
