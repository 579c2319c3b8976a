"""Reading `engine/data`: text tables that people edit, and arrays that `kuchikomi build` makes."""

import sys
import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.errors import InputError

DATA = Path(__file__).parent / "data"
Arrays = dict[str, NDArray[Any]]


def read_table(path: Path, columns: Sequence[str]) -> Iterator[list[str]]:
    """The rows of a TSV file under its header. Editors trim trailing tabs, so a short row is filled up."""
    header, *lines = path.read_text("utf-8-sig").split("\n")
    if header.split("\t") != list(columns):
        raise InputError(f"{path}: the first line must name the columns {', '.join(columns)}")
    for number, line in enumerate(lines, 2):
        fields = list(map(sys.intern, line.split("\t")))
        if len(fields) > len(columns):
            raise InputError(f"{path}, line {number}: {len(fields)} fields, but there are {len(columns)} columns")
        if line.strip():
            yield fields + [""] * (len(columns) - len(fields))


def read_tables(folder: Path, columns: Sequence[str]) -> Iterator[list[str]]:
    for path in sorted(folder.glob("*.tsv")):
        yield from read_table(path, columns)


def load_arrays(data: Path, name: str) -> Arrays:
    """A built file. Weights are stored at half precision and computed with at single."""
    with np.load(data / "built" / f"{name}.npz") as stored:
        return {key: array.astype(np.float32) if array.dtype == np.float16 else array for key, array in stored.items()}


def pack_names(names: Sequence[str]) -> NDArray[np.uint8]:
    return np.frombuffer("\n".join(names).encode(), np.uint8)


def unpack_names(packed: NDArray[np.uint8]) -> dict[str, int]:
    """Each name with its row."""
    names = packed.tobytes().decode().split("\n")
    return dict(zip(names, range(len(names)), strict=True))


def data_version(data: Path) -> str:
    """A checksum of every file that an answer depends on."""
    checksum = 0
    for pattern in ("*.tsv", "lexicon/*.tsv", "glossary/*.tsv", "built/*"):
        for path in sorted(data.glob(pattern)):
            checksum = zlib.crc32(path.read_bytes(), checksum)
    return f"{checksum:08x}"
