"""Reads labelled examples from a gold file or an export, in JSONL or CSV."""

import io
import json
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from engine.analysis import MAX_REVIEW_LENGTH
from engine.errors import InputError
from engine.example import KINDS, Example, Kind
from engine.files import delimited
from engine.files.errors import MalformedLineError
from engine.files.safe_cells import restore_cell

Fields = Mapping[str, Any]

REQUIRED = ("text", "start", "end", "word")
ANSWERS: dict[Kind, tuple[str, ...]] = {
    "sense": ("sense",),
    "typed": ("chosen",),
    "not-opinion": (),
    "polarity": ("polarity",),
    "missed": ("chosen", "polarity"),
}
WHOLE_NUMBER = re.compile(r"\s*([+-]?\d{1,9})(\.0*)?\s*")
"""pandas writes 1.0 in a column that has gaps."""


def read_gold(path: str | Path) -> list[Example]:
    """The file's examples, in order. A row with a `status` other than `approved` is skipped."""
    try:
        text = delimited.decode(Path(path).read_bytes())
        is_json = text.lstrip()[:1] in ("{", "[", "") or Path(path).suffix.lower() == ".jsonl"
        rows = _json_rows(text) if is_json else _csv_rows(text)
        return [_example(line, fields) for line, fields in rows if _is_approved(fields)]
    except InputError as error:
        raise InputError(f"{path}: {error}") from error


def _json_rows(text: str) -> Iterator[tuple[int, Fields]]:
    for line, row in enumerate(io.StringIO(text, newline=None), 1):  # `splitlines` would split at U+2028 too
        if row.strip():
            try:
                fields = json.loads(row)  # orjson refuses the lone surrogates that a review may hold
            except (ValueError, RecursionError):
                fields = None
            if not isinstance(fields, dict):
                raise MalformedLineError(line, "not a JSON object; each line must hold one")
            yield line, fields


def _csv_rows(text: str) -> Iterator[tuple[int, Fields]]:
    rows = delimited.read_rows(text, delimited.find_separator(text))
    for _, cells in rows:
        header = [cell.strip().lower() for cell in cells]
        if set(REQUIRED) <= set(header):
            break
    else:
        raise InputError(f"neither JSONL nor CSV with the columns {', '.join(REQUIRED)}")
    for line, cells in rows:
        if any(cells[len(header) :]):
            raise MalformedLineError(line, f"{len(cells)} cells where the header has {len(header)}")
        yield line, dict.fromkeys(header, "") | dict(zip(header, map(restore_cell, cells), strict=False))


def _is_approved(fields: Fields) -> bool:
    return str(fields.get("status", "approved")).strip().lower() == "approved"


def _example(line: int, fields: Fields) -> Example:
    try:
        return _parse({name: value for name, value in fields.items() if value not in (None, "")})
    except InputError as error:
        raise MalformedLineError(line, str(error)) from error


def _parse(fields: Fields) -> Example:
    kind = (_word(fields, "kind") or "sense").lower()
    if kind not in KINDS:
        raise InputError(f"kind is {kind!r}, not one of {', '.join(KINDS)}")
    if missing := [name for name in REQUIRED + ANSWERS[kind] if not str(fields.get(name, "")).strip()]:
        raise InputError(f"no {' and no '.join(missing)}")

    text, start, end = fields["text"], _number(fields, "start"), _number(fields, "end")
    if not isinstance(text, str) or len(text) > MAX_REVIEW_LENGTH:
        raise InputError(f"text is not a string of at most {MAX_REVIEW_LENGTH:,} characters")
    if not 0 <= start < end <= len(text):
        raise InputError(f"start {start} and end {end} mark nothing in a text of {len(text)} characters")
    polarity = _number(fields, "polarity") if "polarity" in fields else None
    if polarity not in (None, -1, 0, 1):
        raise InputError(f"polarity is {polarity}, not 1, -1 or 0")
    word, sense, chosen = (_word(fields, name) for name in ("word", "sense", "chosen"))
    return Example(text, start, end, word, kind, sense or None, chosen or None, polarity)


def _word(fields: Fields, name: str) -> str:
    value = fields.get(name, "")
    if not isinstance(value, str):
        raise InputError(f"{name} is not a string")
    return value.strip()


def _number(fields: Fields, name: str) -> int:
    if match := WHOLE_NUMBER.fullmatch(str(fields[name])):
        return int(match[1])
    raise InputError(f"{name} is {fields[name]!r:.40}, not a whole number")
