"""The TSV files that projection reads and writes: parallel text, word lists and labelled reviews."""

import gzip
import io
import zlib
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from engine.errors import InputError
from engine.files import delimited
from engine.files.errors import MalformedLineError
from engine.files.limits import MEGABYTE
from engine.projection.languages import Language
from engine.projection.opinion_words import OpinionWords
from engine.projection.projector import Pair, Projected

MAX_TABLE_BYTES = 200 * MEGABYTE
"""After unpacking: about half a million sentence pairs."""
GZIP_SIGNATURE = b"\x1f\x8b"
POSITIVE, NEGATIVE = "positive", "negative"
PROJECTED_COLUMNS = ("word", "label", "sources", "p_target_given_source", "p_source_given_target", "count")

NumberedRow = tuple[int, list[str]]


def read_pairs(path: Path, source: str, target: str, subset: str | None = None) -> list[Pair]:
    """A row that is translated into only one of the two languages is passed over."""
    rows = _read(path, [source, target] + ([subset] if subset else []))
    if pairs := [Pair(*cells[:2], *map(str.lower, cells[2:])) for _, cells in rows if cells[0] and cells[1]]:
        return pairs
    raise InputError(f"{path}: no row has text in both {source} and {target}")


def read_opinion_words(path: Path, language: Language, labels: Sequence[str] = ()) -> OpinionWords:
    """Any label will do, unless `labels` are given."""
    return OpinionWords(read_labelled(path, "word", labels), language)


def read_labelled(path: Path, column: str, labels: Sequence[str]) -> list[tuple[str, str]]:
    """Each row's cell in `column`, with its label in lower case."""
    rows = []
    for line, (text, label) in _read(path, [column, "label"]):
        if not text or not label:
            raise InputError(f"{path}: line {line}: no {'label' if text else column}")
        if labels and label.lower() not in labels:
            raise InputError(f"{path}: line {line}: the label is {label!r:.40}, not {' or '.join(labels)}")
        rows.append((text, " ".join(label.lower().split())))
    if not rows:
        raise InputError(f"{path}: there are no rows under the header")
    return rows


def format_projected(lexicon: Iterable[Projected]) -> str:
    """The probabilities are those of the first source word, in the subset where it has most links."""
    lines = ["\t".join(PROJECTED_COLUMNS)]
    for row in lexicon:
        best = row.evidence[0]
        figures = (f"{best.forward:.3f}", f"{best.backward:.3f}", str(max(1, round(row.count))))
        lines.append("\t".join((row.word, row.label, ",".join(row.sources), *figures)))
    return "\n".join(lines) + "\n"


def _read(path: Path, columns: Sequence[str]) -> list[NumberedRow]:
    """Corpora are seldom quoted, and their sentences may begin with a quotation mark. Spreadsheets do quote."""
    try:
        text = delimited.decode(_unpack(path))
        lines = enumerate(io.StringIO(text, newline=None), 1)
        try:
            return _select(((number, line.split("\t")) for number, line in lines if line.strip()), columns)
        except InputError:
            separator = delimited.find_separator(text)
            if separator == delimited.NO_SEPARATOR:
                raise
            return _select(delimited.read_rows(text, separator), columns)
    except InputError as error:
        raise InputError(f"{path}: {error}") from error


def _unpack(path: Path) -> bytes:
    with path.open("rb") as file:
        try:
            is_packed = file.peek(2).startswith(GZIP_SIGNATURE)
            data = (gzip.GzipFile(fileobj=file) if is_packed else file).read(MAX_TABLE_BYTES + 1)
        except (gzip.BadGzipFile, EOFError, zlib.error) as error:
            raise InputError(f"the gzip file is damaged ({error})") from error
    if len(data) > MAX_TABLE_BYTES:
        raise InputError(f"the file is larger than {MAX_TABLE_BYTES // MEGABYTE} MB, once unpacked")
    return data


def _select(rows: Iterator[NumberedRow], columns: Sequence[str]) -> list[NumberedRow]:
    header = _find_header(rows, columns)
    positions = [header.index(column.lower()) for column in columns]
    selected = []
    for line, cells in rows:
        if len(cells) < len(header) or any(map(str.strip, cells[len(header) :])):
            raise MalformedLineError(line, f"{len(cells)} cells where the header has {len(header)}")
        selected.append((line, [cells[position].strip() for position in positions]))
    return selected


def _find_header(rows: Iterator[NumberedRow], columns: Sequence[str]) -> list[str]:
    first: list[str] = []
    for _, cells in rows:
        header = [cell.strip().lower() for cell in cells]
        first = first or header
        if all(column.lower() in header for column in columns):
            while not header[-1]:
                header.pop()
            return header
    raise InputError(f"the header must name {', '.join(columns)}, but it is {', '.join(first)!r:.80}")
